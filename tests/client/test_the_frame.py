"""How the table's side shares its height, and the prompt."""

import pytest
from playwright.sync_api import expect

from tests.client.hands import button, press, sit_down

TALL = """orders => {
    const filler = orders.insertBefore(document.createElement("div"), orders.firstChild);
    filler.style.height = "2000px";
}"""
SCROLLERS = """orders => [...orders.querySelectorAll("*")].filter(each =>
    /auto|scroll/.test(getComputedStyle(each).overflowY) && each.scrollHeight > each.clientHeight + 1).length"""


def height(page, selector):
    return page.locator(selector).bounding_box()["height"]


@pytest.mark.long
def test_long_orders_have_the_room_and_the_button_and_the_log_stay_in_sight(server, page, settle):
    sit_down(page, server, "starblazers/comet")
    settle(page)
    press(page, "Log")
    page.locator(".orders").evaluate(TALL)
    for width, tall, share in ((1440, 900, 0.75), (1280, 720, 0.68), (390, 844, 0.64)):
        page.set_viewport_size({"width": width, "height": tall})
        expect(page.locator(".orders .actions .primary")).to_be_in_viewport(ratio=1)
        expect(page.locator(".side")).to_have_attribute("data-tab", "orders" if width == 390 else "log")
        expect(page.locator(".log-panel")).to_be_in_viewport(ratio=0.99)
        assert height(page, ".orders") > share * height(page, ".side")
        assert height(page, ".log-panel") > 30
        assert page.locator(".orders").evaluate(SCROLLERS) == 0

    press(page, "Expand this panel")
    assert height(page, ".orders") > 0.55 * 844
    press(page, "Shrink this panel")
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(page.locator(".side")).to_have_attribute("data-tab", "log")
    press(page, "Expand this panel")
    assert height(page, ".log-panel") > 0.6 * height(page, ".side")
    expect(page.locator(".orders .actions .primary")).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_a_prompt_folds_its_detail(server, page):
    sit_down(page, server, "campaign/border-war")
    detail = page.locator(".prompt .detail")
    expect(detail).to_be_hidden()
    button(page, "Details ▾").press("Enter")
    expect(detail).to_be_visible()
    press(page, "Your ships at Meridian")
    expect(detail).to_contain_text("Any system will do")
    press(page, "Details ▴")
    expect(detail).to_be_hidden()
