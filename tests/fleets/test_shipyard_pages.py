"""The editors of Star Fleet Battles and Star Blazers, in the browser."""

import pytest
from playwright.sync_api import expect

from hexfleet.editing import drafts
from tests.fleets.test_shipyards import catalogue, stock


@pytest.fixture
def yard(start_server, new_page):
    server = start_server()

    def open_yard(game, **how):
        page = new_page(url=server.url, **how)
        page.on("dialog", lambda asked: asked.accept())
        page.goto(f"/tools/{game}/shipyard")
        return page

    open_yard.api = server.api
    return open_yard


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def menu(page, name):
    return page.get_by_role("combobox", name=name, exact=True)


def save(page):
    press(page, "Save")
    expect(page.locator(".toast")).to_contain_text("Saved")


@pytest.mark.long
def test_a_cruiser_is_entered_from_its_sheet_and_fought(yard, check_page):
    page, inputs = yard("sfb"), 0
    typed = {"Class": "Warder", "Type": "heavy cruiser", "Empire": "Meridian Compact", "BPV": "12x", "Crew units": 42}
    typed |= {
        "Boarding parties": 10,
        "Explosion": 18,
        "Shield #1": 30,
        "Shield #2": 25,
        "Shield #3": 21,
        "Shield #4": 20,
    }
    typed |= {"Left warp": 15, "Impulse": 4, "Reactor": 2, "Battery": 3, "Emergency": 1, "Auxiliary": 2}
    typed |= {"Forward hull": 10, "Aft hull": 6, "Excess": 6, "Lab": 6, "Transporter": 3, "Tractor": 2, "Shuttle": 4}
    typed |= {"Probe": 1, "Sensor": "6 6 5 4 2 7", "Scanner": "0, 0, 1, 2, 5, 9", "Damage control": "4 4 4 2 2 0"}
    for name, value in typed.items():
        field(page, name).fill(str(value))
    weapons = [
        ("photon", 4, "FA"),
        ("phaser-1", 2, "FH"),
        ("phaser-1", 2, "LS"),
        ("phaser-1", 2, "RS"),
        ("phaser-3", 2, ""),
    ]
    for n, (kind, count, arc) in enumerate(weapons, 1):
        inputs += menu(page, "Kind of weapon to add").input_value() != kind
        menu(page, "Kind of weapon to add").select_option(kind)
        press(page, "Add a weapon")
        field(page, f"Number of weapon {n}").fill(str(count))
        if arc and n > 1:
            menu(page, f"Arc of weapon {n}").select_option(arc)
        inputs += 2 + bool(arc)
    # At five seconds each, that is under four minutes.
    assert inputs + len(typed) == 44
    press(page, "Pick the arc of weapon 1 on a diagram")
    page.get_by_role("checkbox", name="Arc LF").click()
    page.get_by_role("checkbox", name="Row 4").press("Space")
    expect(page.locator("dialog [role=status]")).to_have_text("Arc: LF+ROW4")
    check_page(page, "sfb-arc-picker")
    page.get_by_role("checkbox", name="Row 4").click()
    page.get_by_role("checkbox", name="Arc RF").click()
    press(page, "Done")

    expect(field(page, "BPV")).to_have_accessible_description(
        "Its BPV must be a whole number from 0 to 9999, not '12x'."
    )
    expect(field(page, "Sensor")).to_have_attribute("aria-invalid", "true")
    save(page)
    field(page, "BPV").fill("128")
    page.reload()
    field(page, "Sensor").fill("")
    field(page, "Sensor").press_sequentially("6 6 5 4 2 0")
    expect(page.get_by_role("region", name="Power", exact=True)).to_contain_text(
        "top speed is 31, and while arming them 17"
    )
    save(page)
    check_page(page, "sfb-shipyard")
    (item,) = yard.api.get("/library/sfb/ships").json()
    wanted = {
        key: value for key, value in stock("sfb", "Warden").items() if key not in ("notes", "provenance", "silhouette")
    }
    assert item["body"]["ship"] == [wanted | {"name": "Warder"}]
    press(page, "Fight this ship")
    press(page, "Start the battle")
    page.wait_for_url("**/games/**")
    expect(page.locator(".sfb-name").first).to_contain_text("Warder")


@pytest.mark.long_for("sfb", "starblazers")
@pytest.mark.parametrize("game", ["sfb", "starblazers"])
def test_every_stock_ship_opens_and_saves_unchanged(yard, settle, game):
    page, ships = yard(game), [row["ship"] for fleet in catalogue(game)["fleets"] for row in fleet["ships"]]
    # One of each kind, with each set of systems.
    ships = list(
        {(s.get("kind"), *s.get("modules", ()), *s.get("systems", ()), "craft" in s): s for s in ships}.values()
    )
    for ship in ships:
        press(page, "New")
        page.locator("dialog").get_by_role("button", name=ship["name"], exact=True).click()
        expect(page.get_by_role("textbox").first).to_have_value(f"{ship['name']} copy")
        settle(page)
        expect(page.locator(".yard-fault")).to_have_count(0)
        press(page, "Save")
        expect(page.locator(".toast")).to_have_text(f"Saved {ship['name']} copy.")
    ship_type = drafts.get_ruleset(game).builder().ship_type
    saved = {item["name"]: ship_type.saved_ship(item["body"]) for item in yard.api.get(f"/library/{game}/ships").json()}
    assert saved == {(name := f"{ship['name']} copy"): ship | {"name": name} for ship in ships}


@pytest.mark.long
def test_a_fighter_is_designed_carried_and_tested_in_the_lab(yard, check_page):
    page = yard("sfb")
    for blank in ("Base", "X-ship", "Andromedan", "Gunboat (PF)", "Fighter"):
        press(page, "New")
        press(page, blank)
        expect(page.get_by_role("region", name="Sheet")).to_be_visible()
        state = "Ready for a carrier" if blank == "Fighter" else "Ready to fight"
        expect(page.get_by_role("region", name="Points")).to_contain_text(state)
    field(page, "Class").fill("F.1")
    field(page, "BPV").fill("7")
    menu(page, "Kind of weapon to add").select_option("photon")
    press(page, "Add a weapon")
    expect(page.get_by_role("group", name="weapon 1")).to_contain_text("no power to arm a photon")
    menu(page, "Type of weapon 1").select_option("phaser-3")
    save(page)
    press(page, "New")
    press(page, "Warden")
    menu(page, "Carry a craft").select_option("F.1")
    press(page, "More F.1")
    expect(page.locator(".yard-chief")).to_contain_text("142")
    press(page, "Test it in the lab")
    press(page, "Open the lab")
    page.wait_for_url(lambda url: "/lab?" in url)
    expect(page.locator(".forces")).to_contain_text("Warden copy")
    page.reload()
    expect(page.locator(".forces dt").first).to_have_text("Blue142 points")
    check_page(page, "sfb-lab-from-shipyard")


@pytest.mark.long
def test_a_star_blazers_station_on_a_phone_and_a_fleet_in_a_saved_scenario(yard, check_page):
    page = yard("starblazers", phone=True)
    press(page, "New")
    press(page, "Station")
    field(page, "Class name").fill("<b>Keep</b>")
    menu(page, "Kind of battery to add").select_option("G")
    press(page, "Add a battery")
    field(page, "Barrels of battery 1").fill("13")
    page.get_by_role("checkbox", name="Stealth (SSS)").check()
    expect(page.locator(".yard-fault")).to_have_count(2)
    check_page(page, "starblazers-shipyard-phone")
    page.get_by_role("checkbox", name="Stealth (SSS)").uncheck()
    press(page, "Remove battery 1")
    field(page, "Defence shots").fill("5")
    # 300 of hull, and 2 for each shot.
    expect(page.locator(".yard-headline")).to_have_text("310 PointsReady to fight")
    save(page)
    press(page, "Fleets")
    menu(page, "Add a ship").select_option(label="<b>Keep</b>")
    press(page, "More <b>Keep</b>")
    expect(page.locator(".yard-totals")).to_contain_text("620")
    press(page, "Save fleet")
    expect(page.locator(".toast")).to_have_text("Saved New fleet.")
    check_page(page, "starblazers-fleets-phone")
    draft = drafts.from_shipped("starblazers/skirmish")
    saved = yard.api.post("/library/starblazers/scenario", json={"body": draft}).json()
    page.goto(f"/new/starblazers/saved/{saved['id']}")
    menu(page, "Gamilon fleet").select_option(label="New fleet (620)")
    expect(page.locator(".forces dt").last).to_have_text("Gamilon620 points")
    press(page, "Start the game")
    page.wait_for_url("**/games/**")


@pytest.mark.long
def test_a_fighter_that_came_with_its_carrier_joins_the_library_on_a_phone(yard, check_page):
    wasp = stock("sfb", "Hornet") | {"name": "Wasp"}
    carrier = {key: value for key, value in stock("sfb", "Hive").items() if key != "carried"}
    body = {"ship": [carrier | {"name": "Nest", "craft": {"Wasp": 2}}, wasp]}
    yard.api.post("/library/sfb/ships", json={"body": body}).raise_for_status()
    page = yard("sfb", phone=True)
    press(page, "Library")
    press(page, "Open Nest")
    page.get_by_role("group", name="weapon 5").scroll_into_view_if_needed()
    check_page(page, "sfb-shipyard-phone")
    page.get_by_role("button", name="Add it to the library").dblclick()
    expect(page.get_by_role("button", name="Add it to the library")).to_have_count(0)
    saved = yard.api.get("/library/sfb/ships").json()
    assert [item["body"]["ship"] for item in saved if item["name"] != "Nest"] == [[wasp]]
