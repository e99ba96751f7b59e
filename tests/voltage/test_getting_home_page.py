"""What Cruel Voltage's pages say of prices and of the way home is what then happens."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import press


def start(page, scenario, **fields):
    page.goto(f"/new/sfb/{scenario}")
    page.get_by_label("Always chooses first").select_option("first")
    for label, value in fields.items():
        page.get_by_label(label).fill(value)
    press(page, "Start the game")


@pytest.mark.long
def test_the_speed_that_the_gauge_asks_for_gets_the_ship_home(new_page, check_page, settle):
    page = new_page(warnings=True)
    start(page, "cruel-voltage-short", **{"Turns in that round": "1"})
    page.get_by_role("button", name="Fly ").first.click()
    press(page, "Enter")
    gauge = page.locator(".cv-gauge")
    expect(gauge).to_contain_text("at speed")
    least = int(re.search(r"at speed (\d+)", gauge.inner_text())[1])
    # It faces inward from the edge, and so needs more than the one column.
    assert least > 1
    speed = page.get_by_role("slider", name="Warp movement")
    speed.fill(str(least - 1))
    expect(page.locator(".order-notes .warnings")).to_contain_text(f"can fly only {least - 1} in this last turn")
    check_page(page, "voltage-too-slow")
    speed.fill(str(least))
    expect(page.locator(".order-notes .warnings")).to_have_count(0)
    press(page, "Allocate")
    expect(page.locator(".order-notes .warnings")).to_contain_text("will be on the map when the round ends")
    press(page, "Plot for home")
    expect(page.locator(".orders")).to_contain_text("This plot gets home.")
    expect(page.locator(".order-notes .warnings")).to_have_count(0)
    expect(page.locator(".orders .problem")).to_have_count(0)
    check_page(page, "voltage-home")
    while not page.get_by_role("button", name="Fly ").count():
        page.locator(".orders .primary:enabled").or_(page.get_by_role("button", name="Fly ")).first.wait_for()
        settle(page)
        for run in page.locator(".orders .primary:enabled").all():
            run.click()
    expect(page.locator(".cv-gallery")).to_contain_text("got away with Blue")


@pytest.mark.long
def test_the_shop_charges_its_cards_price_and_forgets_a_mended_fault(page, check_page, settle):
    start(page, "cruel-voltage")
    draft, build = page.get_by_role("button", name="Draft the"), page.get_by_role("button", name="Build for me")
    while draft.or_(build).first.wait_for() or not build.count():
        draft.first.click()
        settle(page)
    card = page.locator(".cv-card", has_text="fast drones").first
    price = card.locator("header b").inner_text().removesuffix(" BPV")
    card.get_by_role("button", name="Buy").click()
    expect(page.locator(".sfb-meter")).to_contain_text(f"{price} of 1,050 BPV")
    build.click()
    expect(page.locator(".sfb-meter")).to_contain_text("5 of 5 ships")
    page.get_by_role("button", name=re.compile("^Buy ")).first.click()
    press(page, "Commit")
    expect(page.locator(".refusal")).to_contain_text("over the limit")
    check_page(page, "voltage-over")
    page.get_by_role("button", name="Return it").last.click()
    expect(page.locator(".orders")).not_to_contain_text("over the limit")
