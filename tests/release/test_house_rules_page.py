"""The house-rules page, the picker and a game's list of differences, in Chromium."""

import tomllib

import pytest
from playwright.sync_api import expect


def box(page, key):
    return page.locator(f'[data-key="{key}"]')


def saved(server, ruleset, name):
    return [item for item in server.api.get(f"/library/{ruleset}/house-rules").json() if item["name"] == name]


@pytest.mark.long
def test_a_stand_in_is_found_replaced_saved_exported_and_played(page, server, check_page, settle, tmp_path):
    page.goto("/rules/starmada")
    page.get_by_role("button", name="Stand-ins").click()
    page.get_by_label("Search every value").fill("boardings")
    expect(page.get_by_text("2 values", exact=True)).to_be_visible()
    expect(page.locator(".value").first).to_contain_text("Stand-in Hexfleet's own rule")

    box(page, "boarding.range").fill("13")
    expect(page.locator(".status .problem")).to_have_text(
        "“Boarding: Range” must be a whole number from 1 to 12, not '13'."
    )
    page.get_by_label("Name").fill("<b>My book</b>")
    with page.expect_response(lambda reply: "/library/" in reply.url and reply.request.method == "POST"):
        page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 12")
    assert not saved(server, "starmada", "<b>My book</b>")
    page.get_by_label("Search every value").fill("cloak")
    page.get_by_role("button", name="Show").click()
    expect(box(page, "boarding.range")).to_be_focused()

    box(page, "boarding.range").fill(" 5 ")
    page.reload()
    expect(page.get_by_label("Search every value")).to_have_value("boarding.range")
    expect(page.get_by_text("1 change, not saved")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("1 change, saved")).to_be_visible()
    assert saved(server, "starmada", "<b>My book</b>")[0]["body"]["rules"] == {"boarding.range": 5}

    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    download.value.save_as(tmp_path / "mine.toml")
    written = tomllib.loads((tmp_path / "mine.toml").read_text("utf-8"))
    assert (written["name"], written["rules"]) == ("<b>My book</b>", {"boarding": {"range": 5}})

    page.get_by_role("button", name="Play").click()
    page.locator("dialog a[href^='/new/starmada/duel']").click()
    expect(page.locator(".rules-picker option:checked")).to_have_text("<b>My book</b>")
    page.get_by_role("button", name="Start the game").click()
    settle(page)
    page.get_by_role("button", name="1 house rule").click()
    expect(page.locator(".differences tbody tr").first).to_have_text("BoardingRange2Stand-in5")
    check_page(page, "house-rules-in-a-game")
    page.goto(page.get_by_role("link", name="Keep these as a set").get_attribute("href"))
    expect(page.get_by_text("1 change, not saved")).to_be_visible()
    expect(box(page, "boarding.range")).to_have_value("5")


def test_a_weapon_table_is_edited_as_a_table(page, server, check_page):
    page.goto("/rules/sfb?q=phaser-3 chart")
    table = page.locator("#group-phaser-3 table")
    expect(table.locator("thead th")).to_have_text(["Range", "0", "1", "2", "3", "4–8", "9–15"])
    box(page, "phaser-3.bands 0 4").fill("7")
    expect(table.locator("thead th").last).to_have_text("8–15")
    page.get_by_role("button", name="Reset phaser-3.bands").click()
    expect(box(page, "phaser-3.bands 0 4")).to_have_value("8")

    box(page, "phaser-3.grid 0 0").fill("6")
    page.keyboard.press("Enter")
    page.keyboard.type("5")
    box(page, "phaser-3.grid 4 4").evaluate(
        """input => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", "2\\t1\\r\\n1\\t1\\r\\n");
            input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }"""
    )
    page.get_by_role("button", name="Drop the last row of phaser-3.grid").click()
    expect(page.get_by_role("alert")).to_contain_text("“Phaser-3: Damage” needs six rows")
    page.get_by_role("button", name="Add a row to phaser-3.grid").click()
    page.get_by_label("Name").fill("Hot phasers")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("1 change, saved")).to_be_visible()
    grid = saved(server, "sfb", "Hot phasers")[0]["body"]["rules"]["phaser-3.grid"]
    assert grid[:2] + grid[4:] == [[6, 4, 4, 3, 1, 1], [5, 4, 4, 2, 1, 0], [4, 3, 2, 0, 2, 1], [4, 3, 2, 0, 2, 1]]
    table.scroll_into_view_if_needed()
    check_page(page, "house-rules-table")


def test_a_file_is_imported_on_a_phone_and_a_gap_in_a_chart_is_named(new_page, server, check_page):
    page = new_page(phone=True)
    page.goto("/rules/starblazers")

    def choose(text):
        file = {"name": "Club night.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.get_by_label("House-rules file").set_input_files(file)

    choose("\r\nbattle.turn = 9\r\n")
    expect(page.get_by_role("alert")).to_contain_text(
        "Club night.toml, line 2: Unknown rule key 'battle.turn'. Did you"
    )
    server.api.post("/library/starblazers/house-rules", json={"body": {"name": "club night"}}).raise_for_status()
    choose("Battle.Turns = 9\r\nstress.row2.chance = 33\r\n")
    expect(page.get_by_text("2 changes, saved")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Club night (2)")
    expect(box(page, "stress.row2.chance")).to_have_value("33")
    box(page, "stress.row2.speed").fill("7-11")
    expect(page.get_by_role("alert")).to_contain_text("has a gap: no row holds 12")
    check_page(page, "house-rules-phone")

    page.get_by_role("button", name="Delete").click()
    page.locator("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No changes", exact=True)).to_be_visible()
    assert not saved(server, "starblazers", "Club night (2)")


def test_no_edit_is_lost_to_a_slow_save_another_tab_or_another_computer(page, server):
    shelf, key = "/library/starmada/house-rules", "factor.flash"
    slow, other = (
        server.api.post(shelf, json={"body": {"name": name, "rules": {key: value}}}).json()["id"]
        for name, value in (("Slow", 4), ("Other", 5))
    )
    page.goto(f"/rules/starmada?set={slow}&q={key}")
    held = []
    page.route(f"**/{slow}", lambda route: (held.append(route), page.evaluate("window.held = true")), times=1)
    box(page, key).fill("2,5")
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_function("() => window.held")
    page.locator(".top select").select_option(other)
    held[0].continue_()
    expect(box(page, key)).to_have_value("5")
    expect(page.get_by_text("1 change, saved")).to_be_visible()
    assert [saved(server, "starmada", name)[0]["body"]["rules"][key] for name in ("Slow", "Other")] == [2.5, 5]

    tab = page.context.new_page()
    tab.goto(page.url)
    box(tab, key).fill("6")
    expect(box(page, key)).to_have_value("6")
    tab.close()

    server.api.delete(f"{shelf}/{other}")
    with page.expect_response("**/check"):
        box(page, key).fill("7")
        page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Use Save a copy")
    page.reload()
    expect(page.get_by_text("1 change, not saved")).to_be_visible()
    expect(box(page, key)).to_have_value("7")
