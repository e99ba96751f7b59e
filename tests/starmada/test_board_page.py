"""What a Starmada battle shows at each decision: its prompt, its legend and its weapons."""

import pytest
from playwright.sync_api import expect

import hexfleet
from hexfleet.support.json_data import to_json_data
from tests.client.hands import take_seats
from tests.client.test_hex_board import boxes, within
from tests.server.playing import Seats
from tests.starmada import building

UNEXPLAINED = """() => {
    const classes = (selector) => [...document.querySelectorAll(selector)].map((mark) => mark.getAttribute("class"));
    const marks =
        ":is(.hex-lit, .hex-path:has(.line[d*=L]), .hex-arc, .sm-ghost, .sm-sunburst, .sm-shield, .hex-stake)";
    const explained = classes(`.board-legend ${marks}`);
    return classes(`.stage ${marks}`).filter((each) => !explained.includes(each));
}"""
LINES = """prompt => {
    const range = document.createRange();
    range.selectNodeContents(prompt);
    return range.getClientRects().length;
}"""


def open_game(page, settle, stored, seat):
    take_seats(page, stored.id, {seat: stored.tokens[seat]})
    page.locator(".orders .primary").wait_for()
    settle(page)


def against_a_hulk(server, ship):
    sides = (("Blue", ship), ("Red", building.ship(name="Hulk", engines=0, hull=20)))
    fleets = {seat: {"ships": [{"ship": to_json_data(each)}]} for seat, each in sides}
    return Seats(server, "starmada/custom", bots={"Red": "captain"}, extras={"fleets": fleets})


@pytest.mark.long
def test_each_decision_has_a_short_true_prompt_and_a_legend_for_every_mark(page, server, settle):
    page.set_viewport_size({"width": 1280, "height": 720})

    def check(stored, seat):
        open_game(page, settle, stored, seat)
        prompt = page.locator(".prompt strong + span")
        assert prompt.evaluate(LINES) <= 2
        words = prompt.text_content()
        for asked, mark in (("dotted", ".dots"), ("in red", ".hex-lit.bad"), ("arrow", ".sm-facing")):
            assert asked not in words or page.locator(f".stage {mark}").count(), words
        assert all(within(dots, *boxes(page, ".stage")) for dots in boxes(page, ".stage .dots"))
        assert page.evaluate(UNEXPLAINED) == []
        return words

    game, unseen = hexfleet.new_game("starmada/carriers", seed=1), {"orders", "tasks", "flight", "fire", "losses"}
    while unseen:
        seat = game.waiting[0]
        action = game.suggest(seat)
        if (kind := to_json_data(action)["type"].replace("fly", "flight")) in unseen:
            unseen.remove(kind)
            check(Seats(server, game=game), seat)
        game.act(seat, action)

    hulk = building.ship(name="The Everlasting Glory of the Seven Suns", engines=0)
    assert "cannot move or turn" in check(against_a_hulk(server, hulk), "Blue")


@pytest.mark.long
@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, {"width": 390, "height": 780}], ids=["wide", "phone"])
def test_all_of_a_big_ships_mounts_are_in_sight(page, server, settle, check_page, size):
    page.set_viewport_size(size)
    guns = [building.battery("18, 4+, 1/1/1", "AB AB AB ABC ABD ABCDEF", name) for name in ("Lance", "Gun", "Laser")]
    game = against_a_hulk(server, building.ship(*guns, name="Giant", hull=20, engines=9, waive_space=True))
    while (decision := game.get("Blue").json()["decision"])["type"] != "fire":
        game.act("Blue", {"type": "orders", "plots": [{"ship": "A1", "move": "9"}]}, decision["id"]).raise_for_status()
    open_game(page, settle, game, "Blue")
    expect(page.locator(".sm-aim select")).to_have_count(18)
    check_page(page, f"starmada-big-ship-{size['width']}")
    (orders,), (buttons,) = boxes(page, ".orders"), boxes(page, ".orders .actions")
    assert all(within(mount, orders | {"bottom": buttons["top"]}) for mount in boxes(page, ".sm-aim select"))
