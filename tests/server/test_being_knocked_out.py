"""A player who is knocked out, or attacked in frames that the table skips, is shown it and told."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect

import hexfleet
from tests.client.hands import button, press
from tests.server.playing import Seats

FIVE = "frontier/five-player"


def play(game, until):
    while not (game.finished or until(game)):
        game.act(game.waiting[0], game.suggest(game.waiting[0]))
    return game


@cache
def seed_for(scenario):
    """With more than two seats, one under which the game goes on well after a seat is knocked out."""
    for seed in range(2, 20):
        game = hexfleet.new_game(scenario, seed=seed)
        if len(game.seats) == 2:
            return seed
        fall = play(game, lambda game: game.eliminated).entries[-1].number
        if not play(game, at_entry(fall + (200 if scenario == FIVE else 10))).finished:
            return seed
    raise AssertionError(f"No seat of {scenario} is knocked out early.")


def begun(scenario):
    return hexfleet.new_game(scenario, seed=seed_for(scenario))


@cache
def first_fall(scenario):
    """The first seat to be knocked out, and the entry in which it is."""
    game = play(begun(scenario), lambda game: game.eliminated)
    assert not game.finished
    return game.eliminated[0], game.entries[-1].number


def at_entry(number):
    return lambda game: game.entries[-1].number >= number


def play_on(server, game, until):
    """In one write, as when the bots run ahead of a page."""
    return server.service.change(game.id, lambda stored: play(stored.game, until)).game


def sit(page, game, *seats):
    page.goto("/static/icon.svg")
    tokens = {seat: game.tokens[seat] for seat in seats}
    kept = {"version": 1, "id": game.id, "tokens": tokens, "together": True}
    page.evaluate("game => localStorage.setItem(`hexfleet.game.${game.id}`, JSON.stringify(game))", kept)
    page.goto(game.path)
    page.locator(".seats li").first.wait_for(state="attached")


def test_the_attacks_on_a_seat_are_those_of_its_log(server):
    seat, fall = first_fall(FIVE)
    game = Seats(server, game=play(begun(FIVE), at_entry(fall + 30)))
    frames = game.get(seat, f"/log?to={fall}").json()["frames"]
    lines = [(frame["number"], line["event"]) for frame in frames for line in frame["lines"]]
    lines = lines[: [event["type"] for _, event in lines].index("eliminated") + 1]
    fall = lines[-1][0]
    own = f"{seat.lower()}."
    attacks = [(n, e["system"]) for n, e in lines if e["type"] == "battle-began" and own in str(e["defenders"])]
    found = game.get(seat, f"/incidents?after={frames[0]['number']}").json()["incidents"]
    assert attacks
    for frame, system in attacks:
        assert any(each["first"] <= frame <= each["last"] and system in each["text"] for each in found)
    assert [each["last"] for each in found if each["final"]] == [fall] == [found[-1]["last"]]
    assert found[-1]["text"].endswith("That was your last Capital.")
    assert game.get(seat, f"/incidents?after={fall}").json()["incidents"] == []
    assert game.get(None, "/incidents").status_code == 401
    assert seat in [each["seat"] for each in game.get(None, "/summary").json()["seats"] if each["eliminated"]]


@pytest.mark.parametrize("scenario", ["starmada/skirmish", "starblazers/skirmish", "sfb/melee"])
def test_every_ship_that_a_seat_loses_is_an_incident(server, scenario):
    played = play(begun(scenario), lambda game: False)
    ruleset, kit, world = played.setting.ruleset, played.setting.kit, played.engine.state.world
    units = [*world.units.values(), *world.gone] if ruleset.id == "sfb" else world.ships.values()
    ships = {
        "sfb": lambda unit: unit.id if kit.of(unit).role == "ship" else "",
        "starmada": lambda ship: kit.records[ship.id].name,
        "starblazers": lambda ship: kit.name(ship.id),
    }[ruleset.id]
    lost = {ships(unit): unit.seat for unit in units if unit.fate == "destroyed" and ships(unit)}
    game = Seats(server, game=played)
    told = {seat: game.get(seat, "/incidents").text for seat in played.seats}
    assert lost
    for name, seat in lost.items():
        assert [each for each in told if name in told[each]] == [seat]
    assert played.result.ending in ruleset.endings


def test_a_seat_with_a_webhook_is_told_that_it_is_out(shared, mock):
    seat, fall = first_fall(FIVE)
    game = Seats(shared, game=play(begun(FIVE), at_entry(fall - 1)))
    game.put(seat, "/webhook", {"service": "ntfy", "url": f"{mock.url}/hook"}).raise_for_status()
    title = play_on(shared, game, at_entry(fall)).setting.scenario.title
    assert mock.next()[2].decode() == f"You have been knocked out of {title}, as {seat}. The table shows how."


@pytest.mark.long
def test_a_table_that_the_game_has_run_ahead_of_stops_at_the_knockout(server, page, check_page, settle):
    seat, fall = first_fall(FIVE)
    game = Seats(server, game=play(begun(FIVE), at_entry(fall - 20)))
    sit(page, game, seat)
    settle(page)
    now = play_on(server, game, at_entry(fall + 150))
    assert not now.finished
    expect(page.locator(".verdict")).to_contain_text(re.compile("You are out.*That was your last Capital"))
    knocked_out = page.locator(".log .line.current", has_text="now out of the game")
    expect(knocked_out).to_be_in_viewport()
    check_page(page, "knocked-out")

    page.goto("/")
    expect(page.locator(".saved-games .badge.hot")).to_have_text("Knocked out")
    page.locator(".saved-games a").click()
    press(page, "Watch the rest")
    expect(knocked_out).to_have_count(0)
    expect(page.locator(".log")).to_have_attribute("data-frame", re.compile(r"\d"))
    press(page, "Skip")
    expect(page.locator(".missed")).to_contain_text("You are out.")
    expect(page.locator(".bar > .badge")).to_have_text(f"Turn {now.turn}")
    expect(page.locator(".seats .own")).to_contain_text("you, out")
    press(page, "Menu")
    page.get_by_role("button", name="Players and links").click()
    expect(page.get_by_role("listitem", name=seat).last).to_contain_text("Knocked out")
    assert "Concede" not in page.locator("dialog").text_content()

    page.reload()
    expect(page.locator(".missed")).to_contain_text("That was your last Capital.")
    expect(page.locator(".verdict")).to_have_count(0)
    press(page, "Menu")
    assert "Concede" not in page.locator("dialog .menu-choices").text_content()


@pytest.mark.long
def test_one_of_two_at_a_screen_sees_their_end_before_the_other_plays_on(server, page, settle):
    seat, fall = first_fall(FIVE)
    other = play(begun(FIVE), lambda game: False).result.winners[0]
    game = Seats(server, game=play(begun(FIVE), lambda game: other in game.waiting))
    sit(page, game, seat, other)
    settle(page)
    play_on(server, game, lambda game: at_entry(fall + 5)(game) and other in game.waiting)
    expect(page.locator(".verdict h2")).to_have_text(f"{seat}: you are out")
    press(page, "Go to now")
    expect(page.locator(".prompt")).to_contain_text(f"{other} to play")


@pytest.mark.long
def test_a_player_who_comes_back_after_the_end_sees_their_own_first(server, new_page):
    seat, _ = first_fall("sfb/melee")
    played = play(begun("sfb/melee"), lambda game: False)
    page = new_page(phone=True)
    sit(page, Seats(server, game=played), seat)
    expect(page.locator(".verdict")).to_contain_text(re.compile("You are out.*nothing left on the map"))
    press(page, "Go to the end")
    expect(page.locator(".verdict")).to_contain_text(f"Victory for {played.result.winners[0]}, in turn {played.turn}: ")


@pytest.mark.long
def test_attacks_that_were_skipped_are_listed_and_can_be_watched(server, page, settle):
    seat = play(begun(FIVE), lambda game: False).result.winners[0]
    game = Seats(server, game=play(begun(FIVE), at_entry(6)))
    sit(page, game, seat)
    settle(page)
    page.goto("/static/icon.svg")
    play_on(server, game, at_entry(450))
    found = game.get(seat, "/incidents").json()["incidents"]
    page.goto(game.path)
    press(page, f"All {len(found)}")
    expect(page.locator(".incidents li")).to_have_text([f"{each['text']}Watch" for each in found])
    page.locator(".incidents button").first.click()
    expect(page.locator(".log")).to_have_attribute("data-frame", str(found[0]["last"]))
    expect(button(page, "Back to now")).to_be_hidden()
    page.reload()
    settle(page)
    expect(page.locator(".missed")).to_be_empty()


@pytest.mark.long
def test_the_loser_is_told_only_once_the_last_battle_has_been_played(server, new_page):
    whole = play(begun("frontier/first-contact"), lambda game: False)
    [loser] = whole.eliminated
    game = Seats(server, game=play(begun("frontier/first-contact"), at_entry(whole.entries[-1].number - 1)))
    page = new_page(motion=True)
    sit(page, game, loser)
    page.locator(".log .line").first.wait_for(state="attached")
    # What the side of the table says as each round's dice are put on the board.
    page.evaluate(
        """() => {
            window.seen = [];
            const side = document.querySelector(".side");
            const note = () => document.querySelector(".caption .die") && seen.push(side.textContent);
            new MutationObserver(note).observe(document.body, {subtree: true, childList: true});
        }"""
    )
    play_on(server, game, lambda game: False)
    expect(page.locator(".verdict")).to_contain_text("You lose")
    expect(page.locator(".missed")).to_contain_text("You are out.")
    seen = page.evaluate("seen")
    assert seen and not [text for text in seen if re.search("You are out|has fallen|victory", text)]
