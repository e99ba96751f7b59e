"""Two people play a campaign's turn, with a battle on the board, each in a browser of their own."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

import hexfleet
from tests.campaign.test_battles import flashpoint, in_battle
from tests.client.hands import button, press, take_seats
from tests.server.playing import Seats, eventually, whole_record


def test_two_people_play_a_turn_with_a_battle(server, new_page, check_page, settle, tmp_path):
    game = hexfleet.new_game(flashpoint(tmp_path, ["Vigil"] * 2, ["Maul"] * 2), bots={"Green": "captain"})
    game.play_bots()
    campaign = Seats(server, game=game)
    pages = red, blue = new_page(), new_page(phone=True)
    onlooker = new_page()
    for page, seat in zip(pages, ("Red", "Blue"), strict=True):
        take_seats(page, campaign.id, {seat: campaign.tokens[seat]})
        press(page, "Send orders")
    press(red, "On the board")
    for page in pages:
        press(page, "Give the word")

    expect(red.get_by_role("list", name="Battles")).to_contain_text("The battle of Gap, turn 1")
    check_page(red, "campaign-battle-open")
    expect(blue.get_by_role("link", name="Go to the battle")).to_be_visible()
    check_page(blue, "campaign-battle-open-phone")
    onlooker.goto(campaign.path)
    expect(onlooker.locator(".orders")).to_contain_text("nothing for you to fight")

    blue.goto("/")
    expect(blue.locator(".saved-games li")).to_contain_text("Your move in a battle")
    blue.get_by_role("link", name="Flashpoint").click()
    for page in pages:
        page.get_by_role("link", name="Go to the battle").click()
        expect(page.locator(".banner")).to_contain_text("A battle of Flashpoint")
    red.reload()
    for page, seat in zip(pages, ("Red", "Blue"), strict=True):
        expect(page.locator(".prompt")).to_contain_text(f"{seat} to play")
        check_page(page, f"campaign-battle-{seat}")
        page.locator(".orders .actions .primary").click()
        settle(page)
    battle_id = red.url.rpartition("/")[2]
    eventually(lambda: {"Red", "Blue"} <= {e.seat for e in whole_record(server.service.store, battle_id).entries})
    for page in pages:
        press(page, "Menu")
        expect(button(page, "Concede")).to_have_count(0)
        page.get_by_role("button", name="Let the captain fight").click()

    expect(red.locator(".verdict")).to_be_visible(timeout=60_000)
    check_page(red, "campaign-battle-over")
    back = red.locator(".verdict").get_by_role("link", name="Back to the map")
    words = red.locator(".verdict p").last.bounding_box()
    assert back.bounding_box()["y"] >= words["y"] + words["height"]
    back.click()
    blue.locator(".banner").get_by_role("link", name="Back to the map").click()
    for page in pages:
        expect(button(page, "Send orders")).to_be_visible()
        expect(page.locator(".orders")).to_contain_text("settled on the board")
    check_page(red, "campaign-battle-report")
    expect(red.locator(".missed")).to_be_empty()
    ships = server.api.get(f"/games/{battle_id}/ships").json()["ships"]
    left = {s["name"]: s["damage"] for s in ships if s["fate"] in ("active", "escaped")}
    units = server.service.store.load(campaign.id).game.engine.state.world.units.values()
    assert {unit.name: unit.damage for unit in units if unit.seat != "Green"} == left

    press(red, "Menu")
    red.get_by_role("button", name="Battles").click()
    expect(red.get_by_role("link", name="Replay")).to_have_attribute("href", f"/games/{battle_id}")
    red.goto("/")
    expect(red.locator(".saved-games li")).to_have_count(1)


@pytest.mark.long
def test_two_people_at_one_screen_see_both_their_clocks(server, page, check_page, tmp_path):
    draft = tomllib.loads(flashpoint(tmp_path, ["Vigil"] * 3, ["Pike"] * 14).read_text())
    body = {"scenario": draft, "bots": {"Green": "captain"}, "clock": {"move_seconds": 3600}}
    game = server.api.post("/games", json=body).raise_for_status().json()
    tokens = ",".join(each["token"] for each in game["seats"] if each["seat"] != "Green")
    page.goto(f"/games/{game['id']}#seat={tokens}")
    expect(page.get_by_role("dialog").get_by_role("timer")).to_have_count(2)
    check_page(page, "campaign-curtain")
    press(page, "I am playing Red")
    press(page, "Send orders")
    expect(page.get_by_role("dialog").get_by_role("timer")).to_have_count(1)
    press(page, "I am playing Blue")
    press(page, "Send orders")
    press(page, "On the board")
    expect(page.locator(".reserve")).to_contain_text("of yours will wait in reserve")
    check_page(page, "campaign-reserve")
    press(page, "Give the word")
    press(page, "I am playing Red")
    press(page, "Give the word")
    expect(page.locator(".battle-list .timer.own")).to_have_count(2)
    expect(page.locator(".clocks")).to_contain_text("Each battle has its own clock.")
    check_page(page, "campaign-battle-clocks")


@pytest.mark.long
def test_a_battle_names_its_players_and_keeps_the_empires_colours(server, page, settle, tmp_path):
    """The second and third empires fight, so neither has the colour of its place in the battle."""
    game = in_battle(flashpoint(tmp_path, [], ["Maul"], ["Vigil"]))
    campaign = Seats(server, game=game)
    server.service.change(campaign.id, lambda stored: setattr(stored.metadata.seat_access["Green"], "name", "Gwen"))
    page.goto("/static/icon.svg")
    page.evaluate(
        "game => localStorage.setItem(`hexfleet.game.${game.id}`, JSON.stringify(game))",
        {"version": 1, "id": campaign.id, "tokens": {"Blue": campaign.tokens["Blue"]}},
    )
    page.goto(campaign.path)
    battles = page.get_by_role("list", name="Battles")
    expect(battles).to_contain_text(re.compile(r"Blue against Gwen \(Green\)|Gwen \(Green\) against Blue"))
    colours = "all => all.map(each => getComputedStyle(each).color)"
    on_the_map = page.locator(".seats li .ink").evaluate_all(colours)
    assert len(set(on_the_map)) == 3
    battles.get_by_role("link").click()
    expect(page.locator(".scoreboard [class^=side-]")).to_have_count(2)
    settle(page)
    assert page.locator(".scoreboard [class^=side-]").evaluate_all(colours) == on_the_map[1:]
    tones = """all => all.map(each => {
        each.style.color = "var(--tone)";
        return getComputedStyle(each).color;
    })"""
    assert set(page.locator(".stage .hex-counter").evaluate_all(tones)) == set(on_the_map[1:])


@pytest.mark.parametrize(("ruler", "commander"), [("ensign", "ensign"), ("random", "captain")])
def test_a_bots_empire_fights_on_the_board_at_its_own_rank(server, tmp_path, ruler, commander):
    game = in_battle(flashpoint(tmp_path, ["Vigil"] * 2, ["Maul"] * 2))
    game.bots["Blue"] = ruler
    campaign = Seats(server, game=game)
    server.service.bots.wake(campaign.id)
    (battle,) = eventually(lambda: campaign.get("Red", "/battles").json()["battles"])
    seats = server.api.get(f"/games/{battle['id']}/summary").json()["seats"]
    assert {seat["seat"]: seat["bot"] for seat in seats} == {"Red": None, "Blue": commander}
