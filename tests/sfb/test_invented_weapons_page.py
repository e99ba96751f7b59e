"""An invented direct-fire weapon and an invented seeking weapon, by the controls in Chromium."""

import pytest
from playwright.sync_api import expect

from hexfleet.rulesets.sfb.ships.design_files import FOLDER
from hexfleet.rulesets.sfb.tools.editor import tables_of
from hexfleet.support.json_data import to_json_data
from tests.client.hands import take_seats
from tests.fleets.test_shipyard_pages import menu, save
from tests.sfb.inventing import HARPOON, LANCE, carrier, rules_with
from tests.sfb.test_browser import press
from tests.sfb.test_gunnery_page import first_impulse


def duel(page, server):
    """Ours has two of each weapon, and faces a station that cannot jam or launch, at range 5."""
    design = carrier(LANCE, 2)
    design.weapons.insert(1, carrier(HARPOON, 2).weapons[0])
    design.weapons = [spec for spec in design.weapons if spec.type != "photon"]
    ours = {"name": "Ours", "design": design.name, "hex": "2020", "heading": "A"}
    theirs = {"name": "Theirs", "design": "Bastion", "hex": "2015", "heading": "D", "status": 0}
    lost = {"sensor": 5, "shuttle": 2}
    sides = [{"seat": "Blue", "ships": [ours]}, {"seat": "Red", "ships": [theirs | {"damage": lost}]}]
    scenario = {"ruleset": "sfb", "side": sides, "ship": to_json_data(tables_of([design]))}
    body = {"scenario": scenario, "rules": rules_with(LANCE, HARPOON), "bots": {"Red": "captain"}}
    created = server.api.post("/games", json=body).json()
    take_seats(page, created["id"], {"Blue": created["seats"][0]["token"]})


@pytest.mark.long_for("phone")
@pytest.mark.parametrize("size", ["wide", "phone"])
def test_invented_weapons_are_armed_fired_and_launched_by_hand(new_page, server, check_page, size):
    page = new_page(phone=size == "phone")
    duel(page, server)
    press(page, "Attack")
    expect(page.get_by_label("2 × ion lance")).to_have_value(":surge")
    check_page(page, f"sfb-invented-form-{size}")
    first_impulse(page)
    page.get_by_role("checkbox", name="ion lance #1").check()
    # It hits 4 times in 6, for 150% of 8, or for a quarter of that as a needle.
    expect(page.locator(".sfb-odds")).to_contain_text("Mean damage 8.0")
    page.get_by_label("Mode of ion lance #1").select_option("needle")
    expect(page.locator(".sfb-odds")).to_contain_text("Mean damage 2.0")
    expect(page.locator(".sfb-odds")).to_contain_text("67% to get through")
    check_page(page, f"sfb-invented-fire-{size}")
    press(page, "Actions")
    check_page(page, f"sfb-invented-launch-{size}")
    press(page, "Launch harpoon #1")
    press(page, "Fire and step")
    expect(page.locator(".log")).to_contain_text("Ours launches Harpoon 1, at speed 16.")
    expect(page.locator(".log")).to_contain_text("ion lance, surge, needle")
    page.reload()
    expect(page.locator(".stage .hex-counter.sfb-drone")).to_have_count(1)
    press(page, "Step", exact=True)
    press(page, "Sheet", exact=True)
    expect(page.locator(".sfb-weapons li", has_text="harpoon #1")).to_contain_text("1 round")
    check_page(page, f"sfb-invented-sheet-{size}")


@pytest.mark.long
def test_a_printed_weapon_is_copied_in_the_workshop_and_tried(page, check_page):
    page.goto("/workshop/sfb")
    page.locator(".offers.printed").get_by_role("button", name="quantum").click()
    expect(page.locator("main")).to_contain_text("It is armed over 2 turns running, with 3 and 3 warp power.")
    check_page(page, "sfb-workshop-quantum")
    press(page, "Try it")
    expect(page.get_by_label("× My quantum")).to_be_visible()
    check_page(page, "sfb-workshop-trial")


@pytest.mark.long
def test_an_invented_weapon_is_mounted_in_the_shipyard_and_lost_on_the_damage_page(
    start_server, new_page, check_page, tmp_path
):
    page = new_page(url=start_server().url)
    page.goto("/workshop/sfb")
    page.locator(".offers.printed").get_by_role("button", name="drone rack").click()
    expect(page.locator("main")).to_contain_text("In flight it counts as a drone, and 4 damage destroys it.")
    check_page(page, "sfb-workshop-seeker")
    press(page, "Save, and design a ship with it")
    page.get_by_role("button", name="New", exact=True).click()
    press(page, "Warden", exact=True)
    menu(page, "Type of weapon 1").select_option("My drone rack")
    expect(page.get_by_role("region", name="Points")).to_contain_text("Ready to fight")
    expect(page.get_by_role("region", name="Sheet")).to_contain_text("My drone rack #4")
    save(page)
    check_page(page, "sfb-shipyard-invented")

    path = tmp_path / "ship.toml"
    path.write_text((FOLDER / "warden.toml").read_text().replace('"photon"', '"My drone rack", invented = true'))
    page.goto("/tools/sfb/damage")
    page.get_by_label("Or your own ship file").set_input_files(path)
    expect(page.locator(".sfb-weapons")).to_contain_text("My drone rack #1")
    page.get_by_label("Your own rolls").fill("3")
    press(page, "Allocate the volley")
    expect(page.get_by_role("alert").first).to_contain_text("no invented weapon called 'My drone rack'")
    press(page, "Use house rules")
    menu(page, "House rules").select_option(label="My inventions")
    page.reload()
    press(page, "Allocate the volley")
    expect(page.locator(".sfb-volley")).to_contain_text("My drone rack #")
    check_page(page, "sfb-damage-invented")
