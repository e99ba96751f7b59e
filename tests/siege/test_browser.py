"""The Siege, played in Chromium by its controls alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.sfb.test_browser import pick_hex, press


def start(page, scenario, seat):
    page.goto(f"/new/sfb/{scenario}")
    page.get_by_role("button", name="Start the game").wait_for()
    for place, side in enumerate(("Federation", "Andromedan")):
        page.locator(".new-game select").nth(place).select_option("" if side == seat else "captain")
    press(page, "Start the game")
    page.get_by_role("button", name="Allocate").wait_for()


def step(page, settle):
    """To the next impulse, past any stop that a hit or a launch makes within this one."""
    while True:
        page.locator("[data-key=step]").click()
        settle(page)
        if page.locator("[data-moment=action]").count():
            return


def tab(page, name):
    page.locator(f"[data-key='tab {name}']").click()


@pytest.mark.long_for("phone", "wide")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_an_andromedan_sends_out_a_wave_and_commands_its_pods(new_page, check_page, settle, phone):
    page, size = new_page(phone=phone), "phone" if phone else "wide"
    start(page, "siege-duel", "Andromedan")
    page.get_by_label("Temporal wave").select_option(":on")
    expect(page.locator(".sfb-meter")).to_contain_text("from batteries")
    page.get_by_role("slider", name="Warp movement").fill("12")
    check_page(page, f"siege-energy-{size}")
    press(page, "Allocate")
    step(page, settle)
    tab(page, "Actions")
    press(page, "Release a temporal wave of strength 20")
    for _ in range(3):
        step(page, settle)
    # A ring of radius 3 is 18 hexes.
    assert page.locator(".stage .siege-wave").get_attribute("d").count("M") == 18
    check_page(page, f"siege-wave-{size}")

    tab(page, "PODs")
    press(page, "Launch PODs")
    for _ in range(4):
        step(page, settle)
    expect(page.locator(".stage .hex-counter.sfb-pod")).to_have_count(12)
    tab(page, "PODs")
    expect(page.locator(".siege-group").first).to_contain_text(re.compile(r"speed \d+( to \d+)?,"))
    page.get_by_label("Group A: order").select_option("harry")
    press(page, "Same for all groups")
    expect(page.locator(".siege-group").last).to_contain_text("attack at range 8")
    check_page(page, f"siege-pods-{size}")
    step(page, settle)
    tab(page, "PODs")
    expect(page.get_by_label("Group A: order")).to_have_value("harry")
    press(page, "Self-destruct")
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("6 PODs destroy themselves")

    tab(page, "Actions")
    press(page, "Displace itself")
    lit = page.locator("[data-mark='hexes choices'] path")
    expect(lit).to_have_count(1)
    page.locator("[data-key=step]").click()
    expect(page.get_by_text("needs a hex. Pick a lit one")).to_be_visible()
    if not phone:
        expect(page.locator(".sheet")).to_contain_text("on at turn 2, impulse 2")
        expect(page.locator(".sheet")).to_contain_text("0 of 110 stored")
        page.locator(".sfb-gauges button", has_text="Dominion").click()
        expect(page.get_by_role("dialog")).to_contain_text("Attached PODs")
        assert page.get_by_role("dialog").locator(".andro-bar .timer").bounding_box()["height"] > 5
        check_page(page, "siege-sheet-wide")
        page.keyboard.press("Escape")
    here = page.locator(".hex-counter[data-id=Dominion]").get_attribute("aria-label").split(", ")[1]
    pick_hex(page, to := f"{here[:2]}{int(here[2:]) - 4:02}")
    expect(page.locator(".sfb-ordered")).to_contain_text(to)
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("Dominion is displaced")


@pytest.mark.long
def test_a_federation_captain_fires_pulses_and_reads_both_sheets(page, check_page, settle):
    start(page, "siege-duel", "Federation")
    expect(page.locator(".sheet")).to_contain_text("Regeneration")
    expect(page.locator(".sfb-boxes", has_text="regen").last).to_contain_text("86420")
    press(page, "Allocate")
    press(page, "Pursue")
    phaser, pulse = page.get_by_role("checkbox", name="phaser-1X #1"), page.get_by_label("Mode of phaser-1X #1")
    for _ in range(6):
        page.locator("[data-key=run]").click()
        settle(page)
        tab(page, "Fire")
        if phaser.count():
            phaser.check()
            if pulse.count():
                break
            phaser.uncheck()
    press(page, "All weapons")
    press(page, "Set each phaser-1X")
    pulse.select_option("pulse")
    expect(page.get_by_role("group", name="shots of phaser-1X #1")).to_contain_text("2")
    check_page(page, "siege-fire-wide")
    step(page, settle)
    expect(page.locator(".log")).to_contain_text("phaser-1X, pulse")
    page.locator(".sfb-gauges button", has_text="Dominion").click()
    expect(page.get_by_role("dialog")).to_contain_text("Temporal armour")
    check_page(page, "siege-timer-wide")
