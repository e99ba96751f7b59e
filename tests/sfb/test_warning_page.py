"""What the table shows of stakes and of a drastic energy form."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import press


@pytest.mark.long
def test_a_stake_is_marked_and_self_destruction_is_named_on_the_button(new_page, check_page):
    page = new_page(warnings=True)
    page.goto("/new/sfb/siege-base")
    press(page, "Start the game")
    expect(page.locator(".stage .hex-stake")).to_have_count(1)
    expect(page.get_by_role("img", name="Anchorage")).to_have_attribute("aria-label", re.compile("Scores 160 for"))
    page.goto("/new/sfb/siege-duel")
    press(page, "Start the game")
    page.locator("summary", has_text="Last resorts").click()
    page.get_by_label("Self-destruct").select_option(":on")
    press(page, "Allocate and self-destruct")
    expect(page.get_by_role("dialog")).to_contain_text("Bastogne destroys itself")
    check_page(page, "sfb-self-destruct")
    press(page, "Change the order")
    page.get_by_label("Self-destruct").select_option(":off")
    expect(page.get_by_role("button", name="Allocate", exact=True)).to_be_enabled()
