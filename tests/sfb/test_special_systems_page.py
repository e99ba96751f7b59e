"""Each special system, used by its controls in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.client.hands import take_seats
from tests.sfb.test_browser import pick_hex, press


def battle(page, server, ours, theirs="Bastion", reach=4, also=(), **more):
    """Ours faces an enemy that has no weapon ready."""
    blue = [{"name": "Ours", "design": ours, "hex": "2018", "heading": "A", "speed": 0, "status": 3}, *also]
    red = [{"name": "Theirs", "design": theirs, "hex": f"20{18 - reach:02}", "heading": "D", "status": 0}]
    if theirs == "Bastion":
        # A launch of theirs would add a stop to the impulse.
        red[0]["damage"] = {"shuttle": 2}
    scenario = {"ruleset": "sfb", "side": [{"seat": "Blue", "ships": blue}, {"seat": "Red", "ships": red}], **more}
    created = server.api.post("/games", json={"scenario": scenario, "bots": {"Red": "captain"}}).json()
    take_seats(page, created["id"], {"Blue": created["seats"][0]["token"]})


def set_speed(page, speed):
    page.get_by_role("slider", name="Warp movement").fill(str(speed))


def buy(page, group, line, count):
    more = page.get_by_role("button", name=f"More {line}", exact=True)
    if not more.is_visible():
        page.locator(".orders summary", has_text=group).last.click()
    for _ in range(count):
        more.click()


def first_impulse(page, tab="Actions"):
    press(page, "Allocate")
    press(page, "Step", exact=True)
    expect(page.locator(".prompt")).to_contain_text("It is impulse 1.")
    open_tab(page, tab)


def open_tab(page, name):
    page.locator(f'[data-key="tab {name}"]').click()


def step(page, settle, times=1):
    for _ in range(times):
        page.locator('[data-key="step"]').click()
        settle(page)


@pytest.mark.long_for("phone", "wide")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_a_web_is_cast_on_the_board(new_page, server, check_page, settle, phone):
    page = new_page(phone=phone)
    battle(page, server, "Orbweaver", reach=6)
    set_speed(page, 0)
    first_impulse(page)
    press(page, "Cast a web from web-caster #1")
    check_page(page, f"sfb-web-aim-{'phone' if phone else 'wide'}")
    pick_hex(page, "2015")
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("Ours casts web 1 of strength 16 across")
    expect(page.locator(".stage .hex-path text", has_text="+3")).to_have_count(1)
    expect(page.locator(".stage .sfb-web.slack")).to_have_count(1)
    step(page, settle, 4)
    expect(page.locator(".stage .hex-path text", has_text="16")).to_have_count(1)
    # Each of its three hexes is drawn as three threads across and three round.
    assert page.locator(".stage .sfb-web:not(.slack)").get_attribute("d").count("M") == 18
    open_tab(page, "Fire")
    page.get_by_role("checkbox", name="phaser-1 #1").check()
    expect(page.locator(".sfb-odds")).to_contain_text("each shot that gets through loses 3")
    check_page(page, f"sfb-web-{'phone' if phone else 'wide'}")


@pytest.mark.long
def test_web_is_laid_from_an_asteroid(page, server, check_page, settle):
    battle(page, server, "Orbweaver", reach=12, terrain={"asteroids": ["2018", "2016"]})
    set_speed(page, 4)
    buy(page, "Web", "Hexes of web to lay", 1)
    check_page(page, "sfb-web-form")
    first_impulse(page)
    press(page, "Start laying web")
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("Ours lays web 1 in 2018")


@pytest.mark.long
def test_a_ship_is_frozen_and_shot(page, server, check_page, settle):
    battle(page, server, "Gaoler")
    set_speed(page, 0)
    buy(page, "Weapons", "New stasis fields", 1)
    first_impulse(page)
    press(page, "Freeze with SFG #1")
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("stasis")
    check_page(page, "sfb-stasis")


@pytest.mark.long
def test_a_mauler_takes_its_batteries_in_the_same_orders(page, server, check_page, settle):
    battle(page, server, "Sunderer")
    set_speed(page, 0)
    first_impulse(page)
    press(page, "Batteries to mauler #1")
    open_tab(page, "Fire")
    page.get_by_role("checkbox", name="mauler #1").check()
    expect(page.locator(".sfb-odds")).to_contain_text("range 4")
    check_page(page, "sfb-mauler")
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("Ours fires on Theirs at range 4")


@pytest.mark.long
def test_a_pulsar_goes_on_pulsing_and_a_rack_launches(page, server, check_page, settle):
    battle(page, server, "Arbiter", reach=8)
    set_speed(page, 0)
    first_impulse(page)
    press(page, "Launch from plasma-D #1")
    open_tab(page, "Fire")
    page.get_by_role("checkbox", name="PPD #1").check()
    expect(page.locator(".sfb-odds")).to_contain_text("for all 4 pulses")
    check_page(page, "sfb-pulsar-aim")
    step(page, settle, 2)
    expect(page.locator(".log")).to_contain_text("The pulsar of Ours pulses at Theirs")
    expect(page.locator(".log")).to_contain_text("Ours launches Plasma-D 1")
    check_page(page, "sfb-pulsar")


def test_a_scout_lends_to_a_friend(page, server, check_page, settle):
    friend = {"name": "Pal", "design": "Warden", "hex": "2316", "heading": "A", "speed": 0}
    battle(page, server, "Lookout", reach=9, also=[friend])
    set_speed(page, 0)
    buy(page, "Electronic warfare", "Points to lend", 6)
    first_impulse(page)
    page.get_by_label("Lend to a friend: how").select_option("4/2")
    check_page(page, "sfb-scout-offers")
    press(page, "Lend to a friend")
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("Ours gives 4 ECM and 2 ECCM to Pal.")
    check_page(page, "sfb-scout")


@pytest.mark.long
def test_a_scatter_pack_is_launched_and_opens(page, server, check_page, settle):
    battle(page, server, "Quiver", reach=16)
    set_speed(page, 0)
    first_impulse(page)
    press(page, "Launch a scatter-pack of 6")
    for _ in range(12):
        if not page.locator(".log", has_text="is a scatter-pack").count():
            step(page, settle)
    expect(page.locator(".log")).to_contain_text("Shuttle 1 is a scatter-pack, and releases Drone")
    check_page(page, "sfb-scatter-pack")


@pytest.mark.long
def test_a_fighter_starts_a_dogfight(page, server, check_page, settle):
    def side(seat, ship, craft, rows, heading):
        units = zip((ship, craft), ("Bastion", craft), rows, strict=True)
        ships = [{"name": n, "design": d, "hex": f"20{row}", "heading": heading, "status": 0} for n, d, row in units]
        return {"seat": seat, "ships": ships}

    sides = [side("Blue", "Ours", "Shrike", (25, 19), "A"), side("Red", "Theirs", "Hornet", (12, 18), "D")]
    created = server.api.post(
        "/games", json={"scenario": {"ruleset": "sfb", "side": sides}, "bots": {"Red": "captain"}}
    )
    take_seats(page, created.json()["id"], {"Blue": created.json()["seats"][0]["token"]})
    first_impulse(page)
    page.locator(".orders").get_by_role("button", name="Shrike").first.click()
    press(page, "Start a dogfight")
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("Shrike draws Hornet into a dogfight.")
    check_page(page, "sfb-dogfight")


@pytest.mark.long
def test_every_special_weapon_is_fitted_in_the_editor_and_taken_to_battle(page, check_page):
    page.goto("/tools/sfb/shipyard")
    press(page, "New", exact=True)
    page.locator("dialog").get_by_role("button", name="Quiver", exact=True).click()
    for weapon in ("web-caster", "PPD", "mauler", "SFG", "plasma-D", "special-sensor"):
        page.get_by_role("combobox", name="Kind of weapon to add").select_option(weapon)
        press(page, "Add a weapon", exact=True)
    page.get_by_role("textbox", name="Web", exact=True).fill("2")
    expect(page.get_by_role("textbox", name="Scatter-packs ready at the start")).to_have_value("1")
    check_page(page, "sfb-special-editor")
    press(page, "Fight this ship", exact=True)
    press(page, "Start the battle", exact=True)
    page.wait_for_url("**/games/**")
    expect(page.locator(".orders")).to_contain_text("New stasis fields")
    check_page(page, "sfb-special-form")
    press(page, "Allocate")
    expect(page.locator(".log")).to_contain_text("announces speed")
