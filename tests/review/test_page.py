"""The report at the table, the review's page, Try again and Play from here, in a browser."""

import re

import pytest
from playwright.sync_api import expect

import hexfleet
from tests.client.hands import press
from tests.server.playing import Seats

POINT_BLANK = """
format = "hexfleet-scenario"
version = 1
ruleset = "starmada"
title = "Point blank"
rules = { "battle.turns" = 1 }
map = { columns = 12, rows = 12 }
sides = [
  { seat = "Blue", ships = [{ design = "Maul", name = "Patience", at = "0608", facing = 0 }] },
  { seat = "Red", ships = [{ design = "Maul", name = "Haste", at = "0606", facing = 3 }] },
]
"""


def fire_held(folder):
    """Like ships, nose to nose for one turn. Blue holds its fire, which loses what was an even battle."""
    (path := folder / "point-blank.toml").write_text(POINT_BLANK, "utf-8")
    game = hexfleet.new_game(path, seed=1, bots={"Red": "captain"})
    for seat in game.seats:
        game.act(seat, {"type": "orders"})
    game.act("Blue", {"type": "fire"})
    while not game.finished:
        game.act(game.waiting[0], game.suggest(game.waiting[0]))
    return game


@pytest.mark.long_for("phone")
@pytest.mark.parametrize("screen", ["wide", "phone"])
def test_a_lost_battle_is_reviewed_tried_again_and_played_on(new_page, server, check_page, settle, tmp_path, screen):
    game, page = Seats(server, game=fire_held(tmp_path)), new_page(phone=screen == "phone")
    page.goto(f"/games/{game.id}#seat={game.tokens['Blue']}")
    expect(page.get_by_role("group", name="The score after each turn")).to_be_visible()
    verdict, board = (page.locator(part).bounding_box() for part in (".verdict", ".board"))
    assert verdict["y"] + verdict["height"] <= board["y"] + 1 and board["height"] > 250
    page.locator(".verdict").get_by_role("link", name="Review the game").click()
    expect(page.locator(".review-panel")).to_have_attribute("data-done", "", timeout=120_000)
    assert page.locator(".board").bounding_box()["y"] == page.locator(".board-area").bounding_box()["y"]
    start, decisions, dice, result = (
        int(text.replace("−", "-").rstrip("%"))
        for text in page.get_by_role("group", name="What decided it").locator("td").all_inner_texts()[:4]
    )
    assert start + decisions + dice == result == 0

    page.locator("[data-key='mistake 3']").click()
    expect(page.locator(".differences .played")).to_contain_text("holds its fire")
    expect(page.locator(".differences .better")).to_contain_text("at Haste")
    expect(page.locator(".mistake-card .reason")).to_contain_text(
        re.compile(r"Blue would deal [\d.]+ damage instead of 0")
    )
    expect(page.locator(".order-arrows .better .shot")).to_have_count(1)
    settle(page)
    check_page(page, f"review-{screen}")

    page.locator(".mistake-card").get_by_role("button", name="Try again").click()
    press(page, "Fill in what was played")
    page.locator(".orders .actions .primary").click()
    expect(page.locator(".attempt")).to_contain_text("Not yet")
    page.reload()
    press(page, "Try another")
    page.locator(".row", has_text="Everything at").get_by_role("button").click()
    page.locator(".orders .actions .primary").dblclick()
    expect(page.locator(".attempt h2")).to_have_text("Solved")
    check_page(page, f"try-again-{screen}")
    page.go_back()
    expect(page.locator(".mistake-card")).to_be_visible()

    page.keyboard.press("Home")
    expect(page.get_by_role("region", name="This position")).to_contain_text("The start")
    press(page, "Play from here")
    page.get_by_role("dialog").get_by_role("combobox", name="Blue").select_option("random")
    page.get_by_role("dialog").get_by_role("combobox", name="Red").select_option("")
    page.get_by_role("button", name="Start the game").dblclick()
    expect(page.locator(".prompt")).to_contain_text("Red to play")
    expect(page.locator(".banner")).to_contain_text("Played on from turn 1, with new dice.")
    page.goto(f"{page.url}/review")
    expect(page.locator("main")).to_contain_text("still being played")


@pytest.mark.long
def test_the_tables_replay_plays_on_from_a_frame_of_the_seats_own_log(page, server, tmp_path):
    game = Seats(server, game=fire_held(tmp_path))
    page.goto(f"/games/{game.id}#seat={game.tokens['Blue']}")
    expect(page.locator(".verdict")).to_be_visible()
    # Blue never saw Red's plot, which is entry 2, so its frame 2 is its own fire, which is entry 3.
    page.get_by_label("Replay", exact=True).fill("2")
    press(page, "Play from here")
    press(page, "Start the game")
    page.get_by_role("link", name="The first game").click()
    expect(page.get_by_label("Position", exact=True)).to_have_value("3")
