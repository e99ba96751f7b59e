"""The board and its panels read at a glance: seekers, the legend, the prompt and a big ship's weapons."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import sent
from tests.sfb.test_browser import press
from tests.sfb.test_special_systems_page import battle, first_impulse, open_tab, set_speed, step


def test_a_dreadnoughts_weapons_are_in_sight_together_and_are_ticked_by_type(page, server, check_page, settle):
    page.set_viewport_size({"width": 1280, "height": 720})
    battle(page, server, "Patton", reach=3)
    set_speed(page, 0)
    first_impulse(page, "Fire")
    # It has five quantum torpedoes, three emitters, ten phaser-Vs, two phaser-1s and two phaser-Gs.
    expect(page.locator(".sfb-gun")).to_have_count(5)
    expect(page.locator(".sfb-mount")).to_have_count(22)
    expect(page.locator(".sfb-odds")).to_contain_text("Strikes shield #1")
    expect(page.locator(".sfb-gauges button", has_text="Theirs").locator("path.struck")).to_have_count(1)
    assert page.locator(".orders").evaluate("pane => pane.scrollHeight <= pane.clientHeight")

    page.get_by_role("checkbox", name="Every phaser-1X").check()
    page.get_by_label("Mode of 2 × phaser-1X").select_option("pulse")
    press(page, "Set each phaser-1X")
    page.get_by_label("Mode of phaser-1X #2").select_option("standard")
    page.get_by_role("checkbox", name="phaser-G #1").check()
    press(page, "Fewer shots of phaser-G #1")
    check_page(page, "sfb-dreadnought")
    orders = sent(page, "/actions")
    step(page, settle)
    modes = [shot["mode"] for shot in orders[0]["action"]["fire"]]
    assert modes == ["pulse", "pulse", "standard", *["standard"] * 3]


@pytest.mark.long
def test_on_a_phone_a_dreadnoughts_weapons_borrow_room_from_the_board(new_page, server, check_page):
    page = new_page(phone=True)
    battle(page, server, "Patton", reach=3)
    set_speed(page, 0)
    first_impulse(page, "Fire")
    expect(page.locator(".sfb-odds")).to_contain_text("Strikes shield #1")
    check_page(page, "sfb-dreadnought-phone")
    assert page.locator(".orders").evaluate("pane => pane.scrollHeight <= pane.clientHeight + 1")
    lent = page.locator(".board").bounding_box()["height"]
    open_tab(page, "Helm")
    assert 180 <= lent < page.locator(".board").bounding_box()["height"]


@pytest.mark.long
def test_seekers_are_counted_tracked_and_explained(page, server, check_page, settle):
    battle(page, server, "Reaver", reach=12)
    set_speed(page, 0)
    first_impulse(page)
    for rack in (1, 2):
        press(page, f"Launch a drone from rack-A #{rack}")
    step(page, settle, 5)
    drones = page.locator(".stage .hex-counter.sfb-drone")
    expect(drones.first).to_have_attribute("aria-label", re.compile("heading A, speed \\d+, after Theirs"))
    expect(page.locator(".stage .hex-count:visible")).to_have_text(re.compile("2"))
    # The two are in one hex and after one ship, so they share a line.
    expect(page.locator(".stage .sfb-track-line:not(.unsure)")).to_have_count(1)
    open_tab(page, "Fire")
    legend = page.get_by_role("list", name="Legend")
    for words in ("Drone", "To its target", "Shields: whole", "Firing arc", "Line of fire"):
        expect(legend).to_contain_text(words)
    open_tab(page, "Stops")
    expect(legend).not_to_contain_text("Firing arc")
    check_page(page, "sfb-seekers")


@pytest.mark.long
def test_no_instruction_names_what_cannot_be_done(page, server):
    battle(page, server, "Warden", reach=12)
    set_speed(page, 8)
    expect(page.locator(".sfb-track span .moves")).to_have_count(8)
    set_speed(page, 0)
    press(page, "Allocate")
    expect(page.locator(".sfb-status")).to_contain_text("It is at speed 0")
    expect(page.locator(".stage .hex-lit")).to_have_count(0)
    expect(page.locator(".orders")).not_to_contain_text("lit hex")

    # At range 12 a phaser-3 scores only on a 1, which the station's jamming rules out.
    press(page, "Step", exact=True)
    expect(page.locator(".sfb-gun", has_text="phaser-3")).to_contain_text("0.0 a shot")
    press(page, "All weapons")
    expect(page.get_by_role("checkbox", name="Every phaser-1")).to_be_checked()
    expect(page.get_by_role("checkbox", name="Every phaser-3")).not_to_be_checked()

    def prompt(**decision):
        nothing = {"moment": "action", "reasons": [], "helms": [], "solutions": [], "offers": []}
        call = "async (asked) => (await import('/rulesets/sfb/panels/orders-prompt.js')).ordersPrompt(asked)"
        return tuple(page.evaluate(call, nothing | decision).values())

    still, moving = ({"impulses": impulses, "hets": [], "tacs": 0} for impulses in ([], [32]))
    assert prompt(moment="helm", helms=[still]) == ("Nothing of yours moves, so run on.", "")
    assert prompt(helms=[still]) == ("Run on.", "")
    assert prompt(helms=[moving], solutions=[{}]) == ("Fire, steer or run on.", "")
    opening = "The range from Resolute to Snapjaw is opening, at 6."
    assert prompt(reasons=[opening], helms=[moving], solutions=[{}], offers=[{}]) == (
        f"{opening} Give your orders.",
        "",
    )
    launches = [f"Broodmother launches Drone {n}, at speed 20." for n in (1, 2)]
    assert prompt(reasons=["It is impulse 20.", *launches], helms=[moving], solutions=[{}], offers=[{}]) == (
        f"{launches[0]} Fire, act, steer or run on.",
        f"{launches[1]} It is impulse 20.",
    )
