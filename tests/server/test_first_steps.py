"""What a new player meets: the home page, the links between pages, and the guided start."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_one_click_starts_a_guided_game_and_the_guide_can_be_put_away(page, check_page):
    page.goto("/")
    expect(page.locator(".cover svg")).to_have_count(5)
    assert page.evaluate("[...document.styleSheets].every(sheet => !sheet.href.includes('/rulesets/'))")
    with page.expect_request(lambda request: request.url.endswith("/v1/games")) as created:
        press(page, "Learn to play Starmada X")
    assert created.value.post_data_json["bots"] == {"Dominion": "ensign"}
    guide, pointed = page.locator(".guide"), page.locator("[data-pointed]")
    expect(page.locator('[data-mark="hexes reach"] [data-pointed]')).to_be_attached()
    page.locator('[data-id="A1"]').click()
    expect(pointed).to_have_text("Send orders")
    check_page(page, "guide")

    press(page, "Hide the guide")
    expect(pointed).to_have_count(0)
    expect(page.get_by_role("button", name="Guide", exact=True)).to_be_focused()
    page.reload()
    expect(page.locator(".sheet")).to_be_visible()
    page.get_by_role("button", name="Send orders").wait_for()
    expect(guide).to_be_hidden()
    press(page, "Guide")
    expect(guide).to_contain_text("1/2")
    press(page, "Next tip")
    press(page, "Send orders")
    # The game, not the player, had put the sheet in front.
    expect(page.locator(".log")).to_be_visible()
    expect(guide).not_to_contain_text("Plot in secret")

    page.get_by_role("button", name="Zoom in").click(click_count=5)
    expect(page.locator(".hex-edge-arrow", has_text="Iron Oath")).to_be_visible()


def test_a_games_pages_link_to_each_other(new_page):
    page = new_page(phone=True)
    page.goto("/manual/starblazers")
    ways = page.get_by_role("navigation", name="This game")
    expect(ways.locator("[aria-current]")).to_have_text("Manual")
    assert ways.get_by_role("link").evaluate_all("links => links.map(link => link.getAttribute('href'))") == [
        "/scenarios#starblazers",
        "/generate/starblazers",
        "/tour/starblazers",
        "/manual/starblazers",
        "/tools/starblazers/shipyard",
        "/tools/starblazers/tables",
        "/build/starblazers",
        "/rules/starblazers",
        "/lab?scenario=starblazers",
    ]
