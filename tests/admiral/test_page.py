"""The admiral as an opponent in the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.frontier.test_browser import press


@pytest.mark.long
def test_it_is_chosen_on_the_new_game_page_and_plays_its_turn(page):
    page.goto("/new/frontier/first-contact")
    rungs = page.locator(".bot-notes dt")
    expect(rungs.first).to_have_text("Random")
    assert [f"{rung} bot" for rung in rungs.all_inner_texts()] == page.get_by_label("Goths").inner_text().split("\n")[
        1:
    ]
    expect(page.locator(".bot-notes .chosen dt")).to_have_text("Captain")
    page.get_by_label("Goths").select_option(label="Admiral bot")
    expect(page.locator(".bot-notes .chosen dt")).to_have_text("Admiral")
    with page.expect_request(lambda request: request.url.endswith("/games") and request.method == "POST") as created:
        press(page, "Start the game")
    assert created.value.post_data_json["bots"] == {"Goths": "admiral"}
    press(page, "Accept placing")
    press(page, "Build", exact=True)
    press(page, "End movement")
    expect(page.get_by_role("region", name="Log")).to_contain_text(re.compile("Goth [^.]* from Cinder to "))
