"""Clocks as people meet them: choosing one, the time left, the reminder, and running out."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.client.hands import press, take_seats
from tests.server.playing import eventually
from tests.server.timing import Timed


@pytest.mark.long
def test_a_clock_is_chosen_counted_down_and_explained_when_it_runs_out(server, clock, new_page, check_page):
    page = new_page()
    page.clock.install(time=datetime(2001, 1, 1))
    page.goto("/new/frontier/first-contact")
    page.get_by_label("Time for each move").select_option(label="Another time…")
    page.get_by_label("How long").fill("40")
    page.get_by_label("Counted in").select_option("hours")
    page.reload()
    expect(page.get_by_label("How long")).to_have_value("40")
    check_page(page, "clock-choice")
    press(page, "Start the game")

    timer, word = page.get_by_role("timer"), page.locator(".clock-word")
    expect(timer).to_contain_text("1 d 1")
    expect(word).to_be_empty()
    # The page must count by itself. The server's clock stands still, so any news from it would set the page's back.
    page.route("**/api/v1/games/**", lambda route: route.abort())
    page.clock.fast_forward(int(30.5 * 3600 * 1000))
    expect(timer).to_contain_text("has 9 hours left")
    expect(word).to_have_text("You have less than 10 hours left. Then a bot makes your move.")
    check_page(page, "clock-reminder")
    page.unroute("**/api/v1/games/**")

    game_id = page.url.rpartition("/")[2]
    clock.now += 40 * 3600
    server.service.timekeeper.wake()
    expect(word).to_contain_text("Your time ran out, so a bot made your move.")
    expect(page.locator(".log-panel")).to_contain_text("Imperials ran out of time, so a bot made the move.")
    check_page(page, "clock-ran-out")
    press(page, "Hide the word about your time")
    expect(word).to_be_empty()

    page.goto("/")
    expect(page.locator(".saved-games li")).to_contain_text("Your time ran out on your last move.")
    expect(timer).to_contain_text("1 d 1")
    check_page(page, "clock-home")
    server.service.remove(game_id)


def test_a_player_on_a_phone_is_told_that_they_forfeited(server, clock, new_page, check_page):
    game, page = Timed(server, clock, on_timeout="forfeit"), new_page(phone=True)
    take_seats(page, game.id, {"Imperials": game.tokens["Imperials"]})
    expect(page.get_by_role("timer")).to_be_visible()
    check_page(page, "clock-phone")
    game.wait(100)
    expect(page.locator(".clock-word")).to_contain_text("Your time ran out, so you have forfeited the game.")
    expect(page.locator(".verdict")).to_contain_text("Imperials ran out of time.")
    check_page(page, "clock-forfeit-phone")


def test_the_home_page_shows_the_time_left_in_a_campaigns_battle(server, clock, raids, page):
    campaign = Timed(server, clock, "raids/two", seconds=9000)
    campaign.act("Red", {"type": "raid", "method": "board"})
    eventually(lambda: campaign.get("Red", "/battles").json()["battles"])
    page.goto("/")
    page.evaluate(
        """async ([id, Red]) => (await import("/static/lib/my-games.js"))
            .updateMyGame(id, (game) => (game.tokens = {Red}))""",
        [campaign.id, campaign.tokens["Red"]],
    )
    page.reload()
    expect(page.locator(".saved-games li")).to_contain_text("Your move in a battle")
    expect(page.locator(".timer.own")).to_contain_text("has 2 hours left")
    server.service.remove(campaign.id)
