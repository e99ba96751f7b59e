"""Battles, played in Chromium by their controls alone."""

import re

import pytest
from playwright.sync_api import expect

from hexfleet.fleets import hexes
from hexfleet.support.json_data import to_json_data
from tests.starmada import building


def press(page, name, **options):
    page.get_by_role("button", name=name, **{"exact": True} | options).last.click()


def click_hex(page, label):
    q, r = hexes.from_offset(int(label[:2]), int(label[2:]))
    on_screen = (
        "(layer, at) => { const p = new DOMPoint(...at).matrixTransform(layer.getScreenCTM()); return [p.x, p.y] }"
    )
    page.mouse.click(*page.locator(".hex-units").evaluate(on_screen, [45 * q, 30 * 3**0.5 * (r + q / 2)]))


def start(page, scenario, turns=None, **seats):
    page.goto(f"/new/starmada/{scenario}")
    for seat, player in seats.items():
        page.get_by_role("combobox", name=seat, exact=True).select_option(player)
    if turns:
        page.get_by_label("Turns").fill(str(turns))
    press(page, "Start the game")
    expect(page.locator(".prompt")).to_contain_text("Plot ")


def play_on(page, settle, seen=lambda label: None):
    """Take the captain's plots and every default, to the end. `seen` is told each confirming button's first word."""
    confirm, prompt = page.locator(".orders .primary"), page.locator(".prompt")
    while True:
        settle(page)
        page.locator(".orders:not([aria-busy=true]) .primary").wait_for()
        if "Game over" in prompt.text_content():
            return
        if confirm.text_content() == "Send orders":
            press(page, "Suggest")
            settle(page)
            page.locator(".orders:not([aria-busy=true])").wait_for()
        seen(confirm.text_content().split()[0])
        confirm.click()


@pytest.mark.long_for("wide")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_a_whole_duel(new_page, check_page, settle, phone):
    page, size = new_page(phone=phone), "phone" if phone else "wide"
    start(page, "duel")
    plot = page.get_by_label("Plot", exact=True)
    click_hex(page, "0812")
    expect(plot).to_have_value("3")
    page.locator(".sm-facing[data-facing='2']").click()
    expect(plot).to_have_value("3S")
    for _ in range(3):
        press(page, "Forward")
    expect(page.locator(".sm-refused")).to_contain_text("cannot plot 3S3: that takes 6 MP, and it has 5")
    expect(plot).to_have_value("3S2")
    press(page, "Take back a manoeuvre")
    expect(plot).to_have_value("3S1")
    page.reload()
    expect(plot).to_have_value("3S1")
    check_page(page, f"duel-plot-{size}")
    press(page, "Send orders")

    checked = set()

    def seen(label):
        if label == "Fire" and label not in checked:
            if page.get_by_role("button", name="Hold all fire").is_enabled():
                press(page, "Hold all fire")
            expect(page.locator(".sm-forecast")).to_have_count(0)
            page.locator(".hex-counter[data-id=B1] .sm-plate").click(force=True)
            expect(page.locator(".sm-forecast")).to_contain_text("Hull lost")
        if label not in checked:
            checked.add(label)
            check_page(page, f"duel-{label.lower()}-{size}")

    play_on(page, settle, seen)
    assert "Fire" in checked
    expect(page.locator(".log")).to_contain_text("Steadfast moves 3S1 to 0913.")
    press(page, "Sheet")
    crossed_off = 0
    for ship in ("A1", "B1"):
        page.get_by_label("Whose record sheet").select_option(ship)
        crossed_off += page.locator(".sm-boxes .gone").count()
    assert crossed_off
    check_page(page, f"duel-over-{size}")


@pytest.mark.long
def test_flights_and_the_end_phase(page, check_page, settle):
    start(page, "carriers", turns=2, Concord="random", Dominion="")
    checked = set()

    def seen(label):
        if label in ("Move", "End") and label not in checked:
            check_page(page, f"carriers-{label.lower()}")
        checked.add(label)

    play_on(page, settle, seen)
    assert {"Move", "End"} <= checked
    expect(page.locator(".log")).to_contain_text("Hive of Tarn fighters 1 fly to")


@pytest.mark.long
def test_a_raid_under_cloak_with_animation(new_page, check_page, settle):
    page = new_page(motion=True)
    start(page, "raid", turns=1, Concord="captain", Covenant="")
    page.get_by_label("Cloak", exact=True).check()
    press(page, "Send orders")
    press(page, "↶ Port")
    expect(page.locator(".stage .sm-ghost")).to_have_count(1)
    check_page(page, "raid-pivot")
    play_on(page, settle)
    expect(page.locator(".log")).to_contain_text(re.compile("Hush is cloaked|The cloak of Hush fails"))
    expect(page.locator(".log")).to_contain_text("Needle turns to port")


def test_fight_this_ship(page):
    page.goto("/tools/starmada/shipyard")
    page.get_by_label("Class", exact=True).fill("<b>Bold</b>")
    press(page, "Fight this ship")
    press(page, "Start the battle")
    expect(page.locator(".prompt")).to_contain_text("Plot <b>Bold</b>")
    expect(page.locator(".stage .hex-counter")).to_have_count(2)


def test_sent_orders_stay_on_show_and_come_back_after_an_undo(page, server):
    created = server.api.post("/games", json={"scenario": "starmada/duel"}).json()
    kept = {"version": 1, "id": created["id"], "tokens": {"Concord": created["seats"][0]["token"]}, "opened": 0}
    page.goto("/")
    page.evaluate("game => localStorage.setItem(`hexfleet.game.${game.id}`, JSON.stringify(game))", kept)
    page.goto(f"/games/{created['id']}")
    page.get_by_label("Plot", exact=True).fill("2p1")
    press(page, "Send orders")
    expect(page.locator(".prompt")).to_contain_text("Waiting for Dominion")
    expect(page.locator(".stage .sm-ghost")).to_have_count(1)
    press(page, "Undo")
    expect(page.get_by_label("Plot", exact=True)).to_have_value("2P1")


@pytest.mark.long
def test_split_fire_flash_and_boarding_by_hand(page, check_page, settle):
    raider = building.ship(
        "9, 4+, 2/1/1, Rapid Target Acquisition",
        "9, 4+, Flash",
        name="Raider",
        engines=9,
        equipment="Marines (3),Sunbursts (1)",
        waive_space=True,
    )
    hulk = building.ship(name="Hulk", engines=0, hull=20)
    fleets = {
        "Blue": {"ships": [{"ship": to_json_data(raider)}]},
        "Red": {"ships": [{"ship": to_json_data(hulk), "count": 2}]},
    }
    page.goto("/")
    game = {"scenario": "starmada/custom", "bots": {"Red": "captain"}, "extras": {"fleets": fleets}}
    page.evaluate("async game => (await import('/static/lib/my-games.js')).startGame(game)", game)
    for turn, plot in enumerate(("8", "9", "2"), 1):
        expect(page.locator(".scoreboard")).to_contain_text(f"Turn {turn} ")
        page.get_by_label("Plot", exact=True).fill(plot)
        press(page, "Send orders")
        if turn == 2:
            page.get_by_label("mount 1, shot 1").select_option("at B1")
            page.get_by_label("mount 1, shot 2").select_option("at B2")
            click_hex(page, "1805")
            expect(page.get_by_label("mount 2")).to_have_value("at 1805")
            check_page(page, "split-fire")
            press(page, "Fire 2 of 2")
        if turn == 3:
            press(page, "Hold all fire")
            press(page, "Fire nothing")
            page.get_by_role("button", name="End the turn").wait_for()
            settle(page)
            click_hex(page, "1803")
            press(page, "Fewer squads")
            click_hex(page, "1706")
            page.get_by_text("In 1706").wait_for()
        press(page, "End the turn")
    log = page.locator(".log")
    for words in ("at Hulk 2 (range", "into 1805, and catches nothing", "to Hulk, with 2 squads", "sunburst in 1706"):
        expect(log).to_contain_text(words)


def test_a_carriers_charge_is_written_clear_of_its_name_and_its_stacks_count(new_page):
    page = new_page(phone=True)
    start(page, "carriers")
    page.get_by_label("Charge hyperdrive").check()
    press(page, "Send orders")
    state = page.locator(".hex-names .note", has_text="jump 0/10")
    expect(state).to_be_attached()
    clear = """state => [...document.querySelectorAll(".hex-names :is(.hex-count, .name)")].map((other) => {
        const [a, b] = [state, other].map((text) => text.getBoundingClientRect());
        return a.top > b.bottom || b.top > a.bottom || a.left > b.right || b.left > a.right;
    })"""
    assert set(state.evaluate(clear)) == {True}
