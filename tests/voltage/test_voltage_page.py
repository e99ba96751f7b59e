"""Cruel Voltage, played in Chromium by its controls alone."""

import pytest
from playwright.sync_api import expect

from hexfleet.rulesets.sfb.ships.design_files import FOLDER


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).first.click()


def go_on(page, settle):
    page.locator(".orders .primary:enabled").click()
    settle(page)


def follow_the_captain(page, settle):
    press(page, "Suggest")
    settle(page)
    go_on(page, settle)


def click_until(page, wanted, control):
    """The bots answer in their own time, so wait for one control or the other."""
    while True:
        wanted.or_(control).first.wait_for()
        if wanted.count():
            return
        yield control.first


@pytest.mark.long
def test_from_the_draft_to_the_first_turn(page, check_page, settle):
    page.goto("/new/sfb/cruel-voltage")
    page.get_by_label("Prime Team").check()
    page.get_by_label("Always chooses first").select_option("first")
    page.get_by_label("Year").fill("185")
    expect(page.get_by_label("Turn limit")).to_have_count(0)
    check_page(page, "voltage-new")
    press(page, "Start the game")
    draft = page.get_by_role("button", name="Draft the")
    draft.first.wait_for()
    check_page(page, "voltage-draft")
    for control in click_until(page, page.get_by_role("button", name="Build for me"), draft):
        control.click()
        settle(page)

    page.locator(".cv-card").get_by_role("button", name="Buy").nth(1).click()
    page.locator(".cv-card").get_by_role("button", name="Buy").nth(1).click()
    page.get_by_label("Shields refit").check()
    press(page, "More T-bombs")
    expect(page.locator(".orders")).to_contain_text("Commander's Options: 4 of")
    expect(page.locator(".cv-faults")).to_contain_text("(SP3001.451) Only one ship may be of the")
    press(page, "Commit")
    for rule in (".45)", ".451)", ".452)"):
        expect(page.locator(".refusal")).to_contain_text(f"(SP3001{rule}")
    check_page(page, "voltage-shop")
    page.reload()
    expect(page.locator(".sfb-meter")).to_contain_text("2 of 5 ships")
    press(page, "Build for me")
    expect(page.locator(".sfb-meter")).to_contain_text("5 of 5 ships")
    expect(page.locator(".cv-faults li")).to_have_count(0)
    press(page, "Commit")

    expect(page.get_by_role("button", name="Fly ")).to_have_count(10)
    check_page(page, "voltage-pool")
    press(page, "Fly ")
    page.get_by_role("button", name="Enter", exact=True).wait_for()
    press(page, "More row")
    check_page(page, "voltage-entry")
    go_on(page, settle)
    page.get_by_role("button", name="Allocate").wait_for()
    expect(page.locator(".cv-gauge")).to_contain_text("Round 1 of 5, turn 1 of 6")
    expect(page.locator(".stage .hex-counter")).to_have_count(5)
    follow_the_captain(page, settle)
    page.get_by_role("button", name="Pursue").wait_for()
    expect(page.locator(".cv-gauge")).to_contain_text("Exit ")
    press(page, "Plot for home")
    expect(page.locator(".orders")).to_contain_text("This plot gets home.")
    check_page(page, "voltage-battle")


@pytest.mark.long
def test_the_monster_on_a_phone(new_page, check_page, settle):
    page = new_page(phone=True)
    page.goto("/new/sfb/cruel-voltage-short")
    page.get_by_label("Blue", exact=False).first.select_option("captain")
    page.locator("label", has=page.locator("b", has_text="Monster")).locator("select").select_option("")
    press(page, "Start the game")
    page.get_by_role("combobox", name="PF 1").select_option("Spark")
    press(page, "PF 1 heading C")
    check_page(page, "voltage-monster-entry")
    go_on(page, settle)
    page.get_by_role("button", name="Allocate").wait_for()
    go_on(page, settle)
    expect(page.locator(".orders")).to_contain_text("has announced speed")
    expect(page.locator(".sfb-meter")).to_contain_text("Speed 24")
    go_on(page, settle)
    page.get_by_label("High energy turn").select_option("het-D")
    expect(page.locator(".sfb-status")).to_contain_text("Plotted to impulse 2")
    check_page(page, "voltage-monster-helm")
    go_on(page, settle)
    press(page, "Log")
    expect(page.locator(".log")).to_contain_text("Magneto makes a high energy turn to heading D")
    expect(page.locator(".log")).to_contain_text("generates Spark 1, and launches it on heading C")


@pytest.mark.long
def test_a_users_own_pool_and_a_concession(new_page, check_page, settle):
    page = new_page(phone=True)
    page.goto("/new/sfb/cruel-voltage-short")
    names = ("warden", "reaver", "wraith", "maul", "halcyon", "picket")
    page.get_by_label("Your own ships").set_input_files([FOLDER / f"{name}.toml" for name in names])
    for name in names:
        page.get_by_label(f"{name.title()},").check()
    page.get_by_label("Always chooses first").select_option("first")
    press(page, "Start the game")
    expect(page.get_by_role("button", name="Fly Warden")).to_be_visible()
    check_page(page, "voltage-pool-phone")
    press(page, "Concede")
    settle(page)
    press(page, "Fly Warden")
    page.get_by_role("button", name="Enter", exact=True).wait_for()
    check_page(page, "voltage-entry-phone")
    press(page, "Log")
    expect(page.locator(".log")).to_contain_text("Blue concedes")
