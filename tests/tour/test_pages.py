"""The generator, a tour and the home page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import catalogue


def win(server, page):
    """The enemy of the battle on this page gives up."""
    page.wait_for_url(re.compile("/games/"))
    page.locator(".verdict, .stage .hex-counter").first.wait_for()

    def give_up(stored):
        stored.game.concede(next(iter(stored.game.bots)))

    server.service.change(page.url.rpartition("/")[2], give_up)
    expect(page.get_by_role("heading", name="You win")).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def begin_tour(page, game, name):
    page.goto(f"/tour/{game}")
    page.get_by_label("The squadron's name").fill(name)
    press(page, "Begin the tour")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def test_a_mission_is_given_up_and_its_damage_repaired(new_page, check_page):
    page = new_page(phone=True)
    begin_tour(page, "starmada", "<i>Night</i> Errand")
    press(page, "Take this mission")
    page.get_by_role("link", name="Back to the tour").click()
    press(page, "Withdraw the squadron")
    page.get_by_role("dialog").get_by_role("button", name="Withdraw").click()
    expect(page.get_by_label("The last mission")).to_contain_text("was hit as it left the field")
    check_page(page, "tour-phone")
    funds, repair = page.locator(".funds"), page.get_by_role("button", name=re.compile("^Repair for")).first
    left = int(funds.text_content()) - int(repair.text_content().split()[-1])
    repair.dblclick()
    expect(funds).to_have_text(str(left))
    # The cookie brings the tour back to a browser whose storage was cleared.
    page.evaluate("localStorage.clear()")
    page.goto("/")
    expect(page.get_by_label("Continue")).to_contain_text("Mission 2 of 8")
    expect(page.locator(".saved-tours li")).to_contain_text("Starmada X")
    page.get_by_role("link", name="Continue").click()
    expect(funds).to_have_text(str(left))


@pytest.mark.long_for("sfb", "starblazers", "starmada")
@pytest.mark.parametrize("game", ["starmada", "sfb", "starblazers"])
def test_a_generated_battle_keeps_its_choices_and_starts_as_shown(page, server, check_page, settle, game):
    catalogue(page, game).get_by_role("link", name="Quick battle").click()
    page.get_by_label("Points a side").fill("7")
    expect(page.get_by_role("alert")).to_contain_text("the cheapest warship")
    expect(page.get_by_role("button", name="Fight")).to_have_count(0)
    press(page, "Large")
    page.get_by_label("Mission").select_option("convoy")
    press(page, "Take this side")
    settle(page)
    shown = page.locator(".briefing").inner_text()
    page.reload()
    expect(page.locator(".briefing")).to_have_text(shown, use_inner_text=True)
    check_page(page, f"generator-{game}")
    title, seat = (
        page.locator(".briefing h2").text_content(),
        page.locator(".briefed-side.side-1").get_attribute("aria-label"),
    )
    press(page, "Fight")
    page.wait_for_url(re.compile("/games/"))
    made = server.api.get(f"/games/{page.url.rpartition('/')[2]}/summary").json()
    assert (made["title"], [each["seat"] for each in made["seats"] if not each["bot"]]) == (title, [seat])


@pytest.mark.long
def test_a_whole_tour_ends_with_its_service_record_and_the_home_page_marks_it(new_page, server, check_page):
    page, stranger = new_page(), new_page()
    begin_tour(page, "starblazers", "The Far Pickets")
    stranger.goto(page.url)
    expect(stranger.get_by_text("private to its player")).to_be_visible()
    stranger.goto("/")
    stranger.goto(page.get_by_label("The tour's link").input_value())
    expect(stranger.get_by_role("heading", level=1)).to_have_text("The Far Pickets")
    assert "#" not in stranger.url
    for number in range(1, 9):
        expect(page.get_by_role("heading", name=f"Choose mission {number} of 8")).to_be_visible()
        with page.expect_request(re.compile("/missions$")):
            press(page, "Take this mission")
            if (anyway := page.get_by_role("button", name="Sail anyway")).count():
                anyway.click()
        win(server, page)
        page.get_by_label("The result").get_by_role("link", name="Back to the tour").click()
    expect(page.get_by_label("Service record")).to_contain_text("Star of the Fleet")
    check_page(page, "service-record")

    page.goto("/")
    press(page, "Learn to play Starmada")
    win(server, page)
    page.goto("/")
    expect(page.locator('[data-game="starmada"]')).to_contain_text("★ 1 of ")
    expect(catalogue(page, "starblazers")).to_contain_text("Tour completed: Star of the Fleet")
    expect(page.locator("#starmada a.scenario").first).to_contain_text("Beat the ")
    page.go_back()
    expect(page.get_by_role("heading", name="Your tours")).to_be_visible()
    expect(page.get_by_role("link", name="Continue")).to_be_hidden()
    check_page(page, "home-beaten")
    press(page, "Delete The Far Pickets")
    press(page, "Delete the tour")
    expect(page.get_by_role("heading", name="Your tours")).to_be_hidden()
