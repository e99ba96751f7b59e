"""The home page's ways to play, the catalogue, and the menu of all pages."""

import re

import pytest
from playwright.sync_api import expect

from hexfleet.engine.registry import rulesets
from tests.client.hands import catalogue, press, sent
from tests.server.playing import Seats

WAYS = ["Quick battle", "Tour", "Campaign", "Friends", "Workshop"]


def expect_ways_on_the_first_screen(page):
    expect(page.locator(".way-card h3")).to_have_text(WAYS)
    for each in page.locator(".game-card .button, .way-card .button").all():
        expect(each).to_be_in_viewport(ratio=1)


def test_one_click_starts_a_battle_which_the_first_screen_then_offers_to_continue(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto("/")
    expect_ways_on_the_first_screen(page)
    games = sent(page, "/v1/games")
    page.get_by_role("button", name="Quick battle: Starmada X").dblclick()
    expect(page.locator(".prompt")).to_contain_text("to play")
    assert [list(body["bots"].values()) for body in games] == [["ensign"]]
    battle = page.url
    page.get_by_role("button", name="All pages").focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="Continue")).to_be_in_viewport()
    assert battle.endswith(page.get_by_role("link", name="Continue").get_attribute("href"))
    expect_ways_on_the_first_screen(page)


@pytest.mark.long
def test_a_phone_with_many_games_finds_a_scenario_for_a_friend(server, new_page, check_page):
    page = new_page(phone=True)
    page.goto("/#sfb")
    page.wait_for_url("**/scenarios#sfb")
    expect(page.get_by_role("heading", name="Star Fleet Battles")).to_be_in_viewport()
    for game in [Seats(server) for _ in range(5)]:
        remember = "async ([id, tokens]) => (await import('/static/lib/my-games.js')).remember(id, tokens)"
        page.evaluate(remember, [game.id, game.tokens])
    page.goto("/")
    expect(page.locator(".saved-games li")).to_have_count(3)
    expect(page.locator(".way-tiles .button")).to_have_text(["Learn", *WAYS])
    expect(page.locator(".way-tiles")).to_be_in_viewport(ratio=1)
    press(page, "Show all 5 games")
    expect(page.locator(".saved-games li")).to_have_count(5)

    press(page, "Friends")
    check_page(page, "home-friends")
    page.get_by_role("link", name="Invite a friend").click()
    page.get_by_label("Search the scenarios").fill("five REALMS")
    expect(page.locator(".scenario:visible")).to_have_count(1)
    page.locator(".scenario:visible").click()
    seats = page.locator(".new-game .card").first.get_by_role("combobox")
    expect(seats).to_have_count(5)
    assert [each.input_value() for each in seats.all()] == ["", "", "captain", "captain", "captain"]
    page.go_back()
    expect(page.get_by_label("Search the scenarios")).to_have_value("five REALMS")


@pytest.mark.long
def test_a_guest_is_offered_what_needs_no_key_and_sees_a_third_partys_game(
    launch, sealed_bids, new_page, check_page, monkeypatch
):
    monkeypatch.setattr("hexfleet.server.http.routes.catalogue.rulesets", lambda: [*rulesets(), sealed_bids])
    page = new_page(url=launch(public_url="https://games.example", rate_limit=0).url)
    page.goto("/")
    expect(page.locator(".hero")).to_contain_text("open the link that a friend sent you")
    expect(page.get_by_role("link", name=f"Read the rules of {sealed_bids.title}")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Learn to play|Quick battle"))).to_have_count(0)
    check_page(page, "home-guest")
    expect(catalogue(page, "bids").locator(".scenario")).to_have_count(len(sealed_bids.scenarios))
