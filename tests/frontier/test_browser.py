"""Frontier Space War, played in Chromium by its controls alone."""

import pytest
from playwright.sync_api import expect


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).first.click()


def system(page, name):
    return page.locator(f'[data-system="{name}"]')


def start(page, scenario, **seats):
    page.goto(f"/new/frontier/{scenario}")
    for seat, player in seats.items():
        page.get_by_label(seat).select_option(player)
    press(page, "Start the game")
    page.wait_for_url("**/games/*")


@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_a_whole_game_from_the_home_page(new_page, check_page, settle, phone):
    page, size = new_page(phone=phone), "phone" if phone else "wide"
    page.goto("/")
    page.get_by_role("link", name="First Contact").wait_for()
    check_page(page, f"home-{size}")
    page.get_by_role("link", name="First Contact").click()
    page.get_by_label("Goths").select_option("random")
    page.get_by_label("Turn limit").fill("5")
    check_page(page, f"new-game-{size}")
    press(page, "Start the game")

    press(page, "Accept placing")
    page.get_by_role("button", name="Build", exact=True).wait_for()
    page.locator(".yard > button").first.click()
    check_page(page, f"build-{size}")
    press(page, "Build", exact=True)
    page.get_by_role("button", name="End movement").wait_for()
    system(page, "Halcyon").click()
    expect(page.locator(".prompt")).to_contain_text("send these from Halcyon")
    check_page(page, f"move-{size}")
    press(page, "Cancel")

    while "Game over" not in page.locator(".prompt").text_content():
        if page.get_by_role("button", name="End movement").count() or page.locator(".battle").count():
            press(page, "Suggest")
            settle(page)
        page.locator(".orders .primary:enabled").first.click()
        settle(page)
    check_page(page, f"over-{size}")
