"""Invented abilities and equipment in the shipyard and at the table, in Chromium."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.release.test_examples import blocks
from tests.starmada.test_battle_page import press

INVENTED = tomllib.loads(blocks("invention-files.md", "toml")[0])["rules"]["invented"]
ION, DECOYS = INVENTED["ability"]["ion_charge"], INVENTED["equipment"]["decoy_drones"]
RULES = {"invented.ability.ion_charge": ION, "invented.equipment.decoy_drones": DECOYS}


@pytest.mark.long_for("phone")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_a_lasting_effect_is_forecast_logged_and_shown_on_the_sheet(start_server, new_page, check_page, settle, phone):
    server, size = start_server(), "phone" if phone else "wide"
    gun = {"name": "Ion gun", "range": 12, "to_hit": 3, "rof": 3, "abilities": ["Ion Charge"], "mounts": ["AB"] * 3}
    designs = [
        {"name": "Zapper", "hull": 10, "engines": 4, "batteries": [gun]},
        {"name": "Hulk", "hull": 20, "engines": 1, "equipment": ["Decoy Drones"]},
    ]
    sides = [
        {"seat": "Us", "ships": [{"design": "Zapper", "at": "1014", "facing": 0}]},
        {"seat": "Them", "ships": [{"design": "Hulk", "at": "1008", "facing": 3}]},
    ]
    scenario = {
        "ruleset": "starmada",
        "title": "Ions",
        "designs": designs,
        "sides": sides,
        "house_rules": {"rules": RULES},
    }
    created = server.api.post("/games", json={"scenario": scenario, "bots": {"Them": "ensign"}}).json()
    page = new_page(url=server.url, phone=phone)
    page.goto("/")
    kept = {"version": 1, "id": created["id"], "tokens": {"Us": created["seats"][0]["token"]}, "opened": 0}
    page.evaluate("game => localStorage.setItem(`hexfleet.game.${game.id}`, JSON.stringify(game))", kept)
    page.goto(f"/games/{created['id']}")
    press(page, "Send orders")
    expect(page.locator(".prompt")).not_to_contain_text("Plot ")
    settle(page)
    forecast = page.locator(".sm-forecast")
    if not forecast.count():
        page.locator(".hex-counter[data-id=B1] .sm-plate").click(force=True)
    expect(forecast).to_contain_text("it has 2 MP less for the next 2 turns")
    check_page(page, f"starmada-invented-fire-{size}")
    page.locator(".orders .primary").click()
    expect(page.locator(".log")).to_contain_text("Ion Charge: Hulk has 2 MP less for the next 2 turns.")
    expect(page.locator(".log").get_by_label("Rule: invented.ability.ion_charge")).to_have_count(1)
    settle(page)
    check_page(page, f"starmada-invented-log-{size}")
    press(page, "Sheet")
    page.get_by_label("Whose record sheet").select_option("A1")
    expect(page.locator(".sm-sheet")).to_contain_text("3 of 4 shots left")
    page.get_by_label("Whose record sheet").select_option("B1")
    expect(page.locator(".sm-sheet")).to_contain_text("Ion Charge: it has 2 MP less, in turns 2 to 3.")
    check_page(page, f"starmada-invented-sheet-{size}")
    page.get_by_label("Whose record sheet").select_option("A1")
    press(page, "Ion Charge")
    expect(page.get_by_text("A mount fires 4 times in a battle.").last).to_be_visible()


@pytest.mark.long
def test_the_shipyard_marks_a_ships_inventions(start_server, new_page, check_page, settle):
    server = start_server()
    item = server.api.post("/library/starmada/house-rules", json={"body": {"name": "Ions", "rules": RULES}}).json()
    page = new_page(url=server.url)
    page.goto(f"/tools/starmada/shipyard?rules={item['id']}")
    for opener, name in (("Abilities…", "Ion Charge"), ("Equipment…", "Decoy Drones")):
        press(page, opener)
        page.get_by_label(name, exact=True).check()
        page.keyboard.press("Escape")
    settle(page)
    check_page(page, "starmada-invented-shipyard")
    page.get_by_label("Rules in force").select_option(index=0)
    expect(page.get_by_role("region", name="Battery a")).to_contain_text(
        "Ion Charge is an invented rule that is not in"
    )
    check_page(page, "starmada-invented-missing")
    press(page, "Remove Ion Charge from battery a")
    press(page, "Remove Decoy Drones")
    expect(page.get_by_text("is an invented rule")).to_have_count(0)
