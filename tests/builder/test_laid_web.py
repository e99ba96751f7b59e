"""Laying web in Star Fleet Battles' scenario builder."""

import pytest
from playwright.sync_api import expect

from hexfleet.editing import drafts
from tests.builder.test_builder_pages import draft, press, spot, status


def loose_ends(file):
    return [remark.at for remark in drafts.review(file).advice if "anchor" in remark.text]


def test_an_end_is_anchored_by_an_asteroid_or_a_weaver_and_a_ring_needs_neither():
    file = drafts.from_shipped("sfb/snare")
    assert loose_ends(file) == []
    file["web"][0]["hexes"].pop()
    assert loose_ends(file) == ["1812"]
    weaver, enemy = (side["ships"][0] for side in file["side"])
    enemy["hex"] = "1812"
    assert loose_ends(file) == ["1812"]
    enemy["hex"], weaver["hex"] = "3809", "1812"
    assert loose_ends(file) == []
    file["web"][0]["hexes"] = ["3019", "3120", "3121", "3021", "2921", "2920"]
    assert loose_ends(file) == []


@pytest.mark.long
def test_web_is_drawn_cut_given_a_strength_and_follows_its_side(page, check_page):
    def webs():
        return [(web["seat"], " ".join(web["hexes"])) for web in draft(page).get("web", [])]

    def paint(*hexes):
        for at in hexes:
            page.mouse.click(*spot(page, at))

    page.goto("/build/sfb?from=sfb/snare")
    expect(page.locator(".stage .sfb-web")).to_have_count(1)
    press(page, "Map")
    press(page, "Web")
    page.get_by_label("Laid by").select_option(label="Red")
    # It grows from either end.
    paint("2024", "2025", "2023", "2026")
    expect(page.locator("main")).to_contain_text("Web 2 has no anchor in 2023")
    paint("2022")
    assert webs()[1] == ("Red", "2022 2023 2024 2025 2026")
    page.get_by_role("region", name="Web 2").get_by_label("Strength").fill("20")
    expect(page.locator("main")).not_to_contain_text("has no anchor")
    expect(status(page)).to_contain_text("Ready to play")
    check_page(page, "builder-web")
    assert drafts.playable_scenario(draft(page)).setup["extra"]["web"][1]["strength"] == 20

    press(page, "Erase")
    paint("1811")
    assert webs()[:2] == [("Blue", "1809 1810"), ("Blue", "1812 1813")]
    press(page, "Fleets")
    page.get_by_role("textbox", name="Side 1").fill("Weavers")
    assert [seat for seat, _ in webs()] == ["Weavers", "Weavers", "Red"]
    press(page, "Map")
    press(page, "Clear the map")
    assert webs() == []
