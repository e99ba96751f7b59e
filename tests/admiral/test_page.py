"""The admiral as an opponent in the browser."""

import re

from playwright.sync_api import expect

from tests.frontier.test_browser import press


def test_it_is_chosen_on_the_new_game_page_and_plays_its_turn(page):
    page.goto("/new/frontier/first-contact")
    page.get_by_label("Goths").select_option(label="Admiral bot")
    with page.expect_request(lambda request: request.url.endswith("/games") and request.method == "POST") as created:
        press(page, "Start the game")
    assert created.value.post_data_json["bots"] == {"Goths": "admiral"}
    press(page, "Accept placing")
    press(page, "Build", exact=True)
    press(page, "End movement")
    expect(page.get_by_role("region", name="Log")).to_contain_text(re.compile("From Cinder to .*Goth"))
