"""Modes of fire, passive fire control, narrow arcs and plasma arming, by the controls in Chromium."""

import tomllib

import pytest
from playwright.sync_api import expect

from hexfleet.rulesets.sfb.ships.design_files import FOLDER
from tests.client.hands import take_seats
from tests.sfb.test_browser import press


def duel(page, server, design, ships=()):
    """Ours faces a station, which cannot move, at range 3."""
    ours = {"name": "Ours", "design": design, "hex": "2018", "heading": "A", "status": 3}
    theirs = {"name": "Theirs", "design": "Bastion", "hex": "2015", "heading": "D", "status": 0}
    # With its sensors and shuttles gone it cannot jam or launch, either of which would have our fire asked again.
    theirs["damage"] = {"sensor": 5, "shuttle": 2}
    sides = [{"seat": "Blue", "ships": [ours]}, {"seat": "Red", "ships": [theirs]}]
    scenario = {"ruleset": "sfb", "side": sides, "ship": list(ships)}
    created = server.api.post("/games", json={"scenario": scenario, "bots": {"Red": "captain"}}).json()
    take_seats(page, created["id"], {"Blue": created["seats"][0]["token"]})


def first_impulse(page):
    press(page, "Allocate")
    press(page, "Step", exact=True)
    expect(page.locator(".prompt")).to_contain_text("It is impulse 1.")


@pytest.mark.long_for("wide")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_a_phaser_fires_at_low_power_on_passive_fire_control(new_page, server, check_page, phone):
    page = new_page(phone=phone)
    duel(page, server, "Warden")
    page.locator("summary", has_text="Ship").click()
    page.get_by_label("Fire control").select_option(":off")
    first_impulse(page)
    page.get_by_role("checkbox", name="phaser-1 #1").check()
    page.get_by_label("Mode of phaser-1 #1").select_option("as phaser-3")
    expect(page.locator(".sfb-odds")).to_contain_text("range 3, passive fire control, effective 6")
    check_page(page, f"sfb-passive-{'phone' if phone else 'wide'}")
    press(page, "Fire and step")
    expect(page.locator(".log")).to_contain_text("Ours fires on Theirs at range 3 (passive fire control, effective 6")


def test_the_risk_of_a_uim_is_shown_and_can_be_declined(page, server, check_page):
    page.set_viewport_size({"width": 1280, "height": 720})
    duel(page, server, "Reaver")
    press(page, "Attack")
    page.get_by_label("4 × disruptor").select_option(":overload")
    first_impulse(page)
    page.get_by_role("checkbox", name="disruptor #1").check()
    expect(page.locator(".sfb-odds")).to_contain_text("The UIM burns out 2 times in 6")
    check_page(page, "sfb-uim")
    page.get_by_label("Mode of disruptor #1").select_option("without UIM")
    expect(page.locator(".sfb-odds")).not_to_contain_text("UIM")


def test_an_arc_of_one_row_is_drawn_as_a_narrow_wedge(page, server, check_page):
    design = tomllib.loads((FOLDER / "warden.toml").read_text().replace('"FH"', '"REAR"'))
    design = {key: value for key, value in design.items() if key not in ("format", "version", "ruleset")}
    duel(page, server, "Sterner", [design | {"name": "Sterner"}])
    press(page, "Sheet", exact=True)
    page.locator(".sfb-weapons li", has_text="REAR").first.hover()
    box = page.locator(".stage .hex-arc path").evaluate("path => [path.getBBox().width, path.getBBox().height]")
    assert 0 < box[0] < box[1] / 5
    check_page(page, "sfb-row-arc")


@pytest.mark.long
def test_reserve_power_launches_a_torpedo_from_a_rolling_delay(page, server, check_page):
    duel(page, server, "Shade")
    page.get_by_label("Plasma-R #1").select_option(":rolling")
    check_page(page, "sfb-plasma-form")
    first_impulse(page)
    press(page, "Actions")
    page.get_by_label("Launch plasma-R #1: how").select_option(label="Type R, for 3 reserve")
    check_page(page, "sfb-plasma-launch")
    press(page, "Launch plasma-R #1")
    press(page, "Step", exact=True)
    expect(page.locator(".log")).to_contain_text("launches Plasma-R 1")


@pytest.mark.long
def test_the_odds_follow_the_reserve_power_that_is_ordered_and_cancelled(page, server):
    duel(page, server, "Warden")
    first_impulse(page)
    page.get_by_role("checkbox", name="photon #1").check()
    press(page, "Actions")
    page.get_by_text("Reserve power, mines").click()
    page.get_by_label("Reserve power to photon #1: how").select_option(label="Overload to 12 (2)")
    press(page, "Reserve power to photon #1", exact=True)
    page.get_by_role("button", name="Fire 1", exact=True).click()
    # It hits 4 times in 6 at range 3.
    expect(page.locator(".sfb-odds")).to_contain_text("Mean damage 8.0")
    page.reload()
    expect(page.locator(".sfb-odds")).to_contain_text("Mean damage 8.0")
    press(page, "Actions")
    press(page, "Cancel")
    page.get_by_role("button", name="Fire 1", exact=True).click()
    expect(page.locator(".sfb-odds")).to_contain_text("Mean damage 5.3")
    press(page, "Fire and step")
    expect(page.locator(".log")).to_contain_text("Ours fires on Theirs at range 3")
