"""The battle and the table roller, used in Chromium by their controls alone."""

import pytest
from playwright.sync_api import expect

from hexfleet.fleets import hexes
from tests.client.hands import take_seats


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def click_hex(page, label):
    q, r = hexes.from_offset(int(label[:2]), int(label[2:]))
    on_screen = (
        "(layer, at) => { const p = new DOMPoint(...at).matrixTransform(layer.getScreenCTM()); return [p.x, p.y] }"
    )
    page.mouse.click(*page.locator(".hex-units").evaluate(on_screen, [45 * q, 30 * 3**0.5 * (r + q / 2)]))


def ready(page, settle):
    settle(page)
    page.locator(".orders:not([aria-busy=true]) .primary").wait_for()
    return page.locator(".orders .primary").text_content()


def start(page, scenario, turns):
    page.goto(f"/new/starblazers/{scenario}")
    page.get_by_label("Turns").fill(str(turns))
    press(page, "Start the game")
    expect(page.locator(".prompt")).to_contain_text("Write orders")


@pytest.mark.long_for("phone", "wide")
@pytest.mark.parametrize(("phone", "scenario"), [(False, "skirmish"), (True, "carriers")], ids=["wide", "phone"])
def test_a_whole_battle(new_page, check_page, settle, phone, scenario):
    page = new_page(phone=phone)
    start(page, scenario, 2)
    # Only a game's first scenario starts with the guide.
    expect(page.locator(".guide")).to_be_visible(visible=scenario == "skirmish")
    seen = set()
    while (confirm := ready(page, settle)) and "Game over" not in page.locator(".prompt").text_content():
        if confirm in ("Send orders", "Move"):
            press(page, "Suggest")
            ready(page, settle)
        if confirm not in seen:
            seen.add(confirm)
            check_page(page, f"blazers-{scenario}-{confirm.split()[0]}")
        page.locator(".orders .primary").click()
    check_page(page, f"blazers-{scenario}-end")
    assert {"Send orders", "Move", "Fire"} <= seen
    assert ("Fly" in seen) == (scenario == "carriers")


def test_orders_are_given_on_the_board(page, check_page, settle):
    start(page, "skirmish", 3)
    expect(page.locator(".guide")).to_contain_text("Hold the beacon")
    expect(page.locator("[data-pointed]")).to_have_text("Send orders")
    page.locator(".orders .chips").get_by_role("button", name="Swift").click()
    page.get_by_role("combobox", name="Special power").select_option(label="Tactical warp (10)")
    press(page, "Send orders")
    expect(page.get_by_text("choose a hex on the map that is within reach")).to_be_visible()
    click_hex(page, "1212")
    expect(page.locator(".orders")).to_contain_text("To 1212")
    press(page, "Send orders")
    expect(page.locator(".prompt")).to_contain_text("Move your ships")
    ready(page, settle)
    press(page, "Fewer speed")
    ready(page, settle)
    # Three hexes ahead of the flagship. The others keep their places beside it.
    click_hex(page, "0819")
    ready(page, settle)
    click_hex(page, "0618")
    expect(page.locator(".orders")).to_contain_text("Ends in 0917")
    check_page(page, "blazers-steering")
    press(page, "Move")
    expect(page.locator(".log")).to_contain_text("Steadfast moves to 0819 at speed 3")
    expect(page.locator(".log")).to_contain_text("Swift warps to")


def test_the_roller_on_a_phone(new_page, check_page):
    page = new_page(phone=True)
    page.goto("/tools/starblazers/tables")
    page.get_by_role("combobox", name="Table").select_option("ramming")
    page.get_by_label("Target at rest (-5)").check()
    page.get_by_label("Your own 1d10").fill("8")
    press(page, "Roll 1d10")
    expect(page.get_by_role("status")).to_contain_text("1d10: 8 -5 = 3")
    expect(page.get_by_role("status")).to_contain_text("Ramming: damage")
    expect(page.get_by_label("Your own 1d10")).to_have_value("")
    check_page(page, "blazers-roller")
    page.get_by_role("combobox", name="Table").select_option("criticals")
    page.get_by_label("Your own 1d100").fill("00")
    press(page, "Roll 1d100")
    expect(page.get_by_role("status")).to_contain_text("Magazine hit")
    check_page(page, "blazers-roller-criticals")
    # A typed class takes the place of a row that was picked before it.
    page.get_by_role("combobox", name="Table").select_option("warp")
    page.get_by_role("combobox", name="Row").select_option(label="Heavy bomber")
    page.get_by_role("spinbutton", name="Class").fill("3")
    press(page, "Look up")
    expect(page.get_by_role("status")).to_contain_text("Most hexes: 25")
    page.get_by_role("combobox", name="Game").select_option("sfb")
    page.get_by_role("combobox", name="Table").select_option("phaser-1")
    page.get_by_role("spinbutton", name="Range").fill("1")
    page.get_by_label("Your own 1d6").fill("2")
    press(page, "Roll 1d6")
    expect(page.get_by_role("status")).to_contain_text("Range 1: 7")


def test_a_suggested_mine_drop_can_be_moved_by_picking_a_hex(page):
    page.goto("/manual/starblazers")
    chosen = page.evaluate(
        """async () => {
            const {OrdersPanel} = await import("/rulesets/starblazers/panels/orders.js");
            const nothing = () => {};
            const option = {do: "orbital", label: "Lay", reach: [{centre: [5, 2], least: 0, most: 2}]};
            const lines = [{unit: "A1", slot: "mines", label: "Mines", options: [option]}];
            const panel = new OrdersPanel({
                moment: {decision: {stage: "craft", columns: 12, rows: 12, lines}, signal: {aborted: false}},
                board: {highlight: nothing, paths: nothing},
                table: {orders: document.createElement("div"), keep: nothing, kept: nothing, preview: nothing,
                    prompt: nothing},
                fixed: {squadrons: {}}, drawCounters: nothing, afloat: () => [], unit: nothing,
                name: (id) => id, where: () => [5, 2],
            });
            panel.suggest({orders: [{unit: "A1", slot: "mines", do: "orbital", to: [5, 2]}]});
            panel.pick([5, 3], null);
            return panel.form.chosen.get(lines[0]).to;
        }"""
    )
    assert chosen == [5, 3]


@pytest.mark.long
def test_the_stakes_the_missions_the_odds_and_a_forfeited_shot_are_shown(new_page, server, check_page, settle):
    def placed(design, name, at, **more):
        return {"design": design, "name": name, "at": at} | more

    depot = {"name": "Depot", "fleet": "gamilon", "kind": "installation", "class": 5, "hull": 900, "defence": 3}
    edf = [placed("Bulwark", "Stalwart", "1020", vital=True), placed("Haven", "Roost", "1221", prize=70)]
    gamilon = [placed("Depot", "North", "1011"), placed("Depot", "East", "1110")]
    sides = [{"seat": "EDF", "ships": edf}, {"seat": "Gamilon", "ships": gamilon}]
    scenario = {"ruleset": "starblazers", "sides": sides, "designs": [depot | {"systems": ["acacbi"]}]}
    made = server.api.post("/games", json={"scenario": scenario, "bots": {"Gamilon": "captain"}}).json()
    page = new_page(warnings=True)
    take_seats(page, made["id"], {"EDF": made["seats"][0]["token"]})
    expect(page.locator(".stage .hex-stake")).to_have_class(["hex-stake vital", "hex-stake points"])
    page.get_by_text("How the battle is won").click()
    expect(page.locator(".sb-terms")).to_contain_text("EDF loses, whatever the score, if Stalwart is destroyed")

    page.get_by_role("combobox", name="Special power").select_option(label="Charge the special weapon (30)")
    page.locator(".orders .chips").get_by_role("button", name="Roost").click()
    page.get_by_role("combobox", name="Osprey 2").select_option(label="Launch: escort (E)")
    expect(page.locator(".orders")).to_contain_text("It fires its lasers at craft. It cannot use its AT2.")
    expect(page.locator(".order-notes .warnings")).to_contain_text("no enemy that it can hurt with its AT2")
    check_page(page, "blazers-missions")
    page.get_by_role("combobox", name="Osprey 2").select_option(label="No order")
    for confirm in ("Send orders", "Move", "Fire", "Send orders"):
        expect(page.locator(".orders .primary")).to_have_text(confirm)
        ready(page, settle)
        if confirm == "Fire":
            expect(page.locator(".sb-odds")).to_contain_text("Exact, after 6 defence shots of its command group.")
            check_page(page, "blazers-odds")
        press(page, confirm)

    expect(page.locator(".orders")).to_contain_text("Stalwart is charged.")
    page.locator(".orders .chips").get_by_role("button", name="Stalwart").click()
    press(page, "Face north-east")
    press(page, "Move")
    expect(page.get_by_role("dialog")).to_contain_text("too late for its charged special weapon")
    check_page(page, "blazers-warning")
    press(page, "Send anyway")
    expect(page.locator(".log")).to_contain_text("It has turned too late for its charged special weapon")


@pytest.mark.long_for("phone", "wide")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_a_rake_is_steered_for_priced_and_logged(new_page, server, check_page, settle, phone):
    hulk = {"name": "Hulk", "fleet": "gamilon", "class": 5, "hull": 900, "prf": 1}
    edf = [{"design": "Sentinel", "name": "Vigilant", "at": "1022", "speed": 8}]
    gamilon = [{"design": "Hulk", "name": "Drifter", "at": "1010", "damage": {"navigation bridge": 1, "PRF": 1}}]
    sides = [{"seat": "EDF", "ships": edf}, {"seat": "Gamilon", "ships": gamilon}]
    scenario = {"ruleset": "starblazers", "sides": sides, "designs": [hulk]}
    made = server.api.post("/games", json={"scenario": scenario, "bots": {"Gamilon": "ensign"}}).json()
    page = new_page(phone=phone)
    take_seats(page, made["id"], {"EDF": made["seats"][0]["token"]})
    ready(page, settle)
    press(page, "Send orders")
    expect(page.locator(".orders")).to_contain_text("takes 50% damage from turrets, and 125% from astern.")
    expect(page.locator(".orders")).to_contain_text("Next turn you have 89% odds of moving")
    expect(page.locator('[data-mark="arcs sterns"] .hex-arc')).to_have_count(1)
    for button, times in (("More speed", 5), ("Fewer speed", 3)):
        for _ in range(times):
            press(page, button)
            ready(page, settle)
        expect(page.locator(".orders")).to_contain_text("24 of its 40 special power" if times == 5 else "At speed 10")
        check_page(page, f"blazers-dash-{times}-{phone}")
    press(page, "Move")
    expect(page.locator(".orders .primary")).to_have_text("Fire")
    ready(page, settle)
    # Two barrels of 4 damage, at 45% + 20%, doubled.
    page.get_by_label("Turret 2").select_option(label="Fire at Drifter (200% damage): 65%, mean 10.4")
    expect(page.locator(".orders")).to_contain_text("Raking a ship at speed 0 does 200% damage.")
    check_page(page, f"blazers-rake-{phone}")
    press(page, "Fire")
    expect(page.locator(".log")).to_contain_text("Raking a ship at speed 0 does 200% damage.")


def test_a_launch_past_the_carriers_limit_says_which_order_gave_way(page):
    start(page, "carriers", 2)
    expect(page.locator(".orders")).to_contain_text("Refuge can handle only 2 squadrons a turn.")
    for squadron in ("Merlin 1", "Osprey 2", "Petrel 3"):
        page.get_by_label(squadron).select_option(index=1)
    expect(page.get_by_text("The order for Merlin 1 (AM) is withdrawn.")).to_be_visible()
    expect(page.get_by_label("Merlin 1").locator("option:checked")).to_have_text("No order")


def test_a_form_for_one_ship_names_it(page):
    start(page, "submarine-hunt", 2)
    expect(page.locator(".orders")).to_contain_text("Shepherd")
