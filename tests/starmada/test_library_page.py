"""In Chromium: saving, deleting and importing in the shipyard change nothing else unasked, and a price is the price."""

import re

import pytest
from playwright.sync_api import expect

from tests.starmada.test_formats import DRAKE
from tests.starmada.test_shipyard_page import press, saved, tile


def names(yard, kind="ships"):
    """As the library lists them, which must be as their own cards give them."""
    assert all(item["name"] == item["body"][kind[:-1]]["name"] for item in saved(yard, kind))
    return [item["name"] for item in saved(yard, kind)]


def is_saved(page):
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()


@pytest.mark.long
def test_a_fleet_changes_with_its_ship_only_when_asked_and_outlasts_it(yard, check_page):
    page = yard()
    press(page, "Save")
    is_saved(page)
    press(page, "Fleets")
    page.get_by_label("Add a ship").select_option(label="Pathfinder class Frigate")
    press(page, "More Pathfinder")
    points = page.locator(".yard-totals b").nth(1)
    expect(points).to_have_text("90")
    press(page, "Save fleet")
    is_saved(page)

    press(page, "Design")
    press(page, "More hull")
    expect(tile(page, "combat_rating")).to_have_text("50")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("The fleet New fleet (from 90 to 100 points) will change")
    check_page(page, "shipyard-follows")
    press(page, "Save it over the old one")
    is_saved(page)

    press(page, "Library")
    press(page, "Delete Pathfinder")
    expect(page.get_by_role("dialog")).to_contain_text("The fleet New fleet will keep a copy of it, as it is now.")
    press(page, "Delete")
    expect(page.get_by_role("button", name="Open Pathfinder")).to_have_count(0)
    press(page, "Fleets")
    expect(points).to_have_text("100")
    is_saved(page)
    press(page, "Design")
    expect(page.get_by_text("Deleted from your library")).to_be_visible()
    press(page, "New")
    press(page, "Save it again")
    expect(tile(page, "combat_rating")).to_have_text("45")
    assert [item["body"]["ship"]["hull"] for item in saved(yard)] == [7]


def test_a_name_that_is_taken_is_replaced_or_numbered_as_the_player_says(yard):
    page = yard()
    for answer in ("", "Keep both", "Replace it"):
        press(page, "More ROF of battery a")
        for save in ("Save weapon", "Save"):
            press(page, save)
            if answer:
                press(page, answer)
            expect(page.locator(".toast")).to_contain_text("Pathfinder" if save == "Save" else "Laser")
        is_saved(page)
        press(page, "New")
        if not answer:
            press(page, "More PEN of battery a")
        else:
            press(page, "More DMG of battery a")
    assert (names(yard), names(yard, "weapons")) == (["Pathfinder", "Pathfinder (2)"], ["Laser", "Laser (2)"])
    assert [item["body"]["weapon"].get("dmg") for item in saved(yard, "weapons")] == [2, None]


def test_importing_a_fleets_cards_keeps_its_numbers_and_doubles_no_ship(yard, check_page):
    page = yard(phone=True)
    cards = f"{DRAKE}Ships in fleet: 3\n\n{DRAKE.replace('Heron', 'Egret')}"
    press(page, "Import…")
    page.get_by_label("Cards or TOML").fill(cards)
    page.get_by_label("Fleet name").fill("Marsh Patrol")
    press(page, "Add 2 to the library")
    expect(page.get_by_role("button", name="Open Heron")).to_be_visible()

    press(page, "Import…")
    page.get_by_label("Cards or TOML").fill(cards.replace("Hull: 5", "Hull: 6 5", 1))
    expect(page.get_by_role("dialog")).to_contain_text("It is in your library already.")
    expect(page.get_by_label("You have another Heron")).to_contain_text("Keep both: add Heron (2)")
    check_page(page, "shipyard-import-clash-phone")
    press(page, "Add 1 to the library")
    expect(page.get_by_role("button", name="Open Heron (2)")).to_be_visible()
    assert names(yard) == ["Egret", "Heron", "Heron (2)"]
    fleets = {
        item["name"]: [(each["ship"]["name"], each.get("count", 1)) for each in item["body"]["fleet"]["ships"]]
        for item in saved(yard, "fleets")
    }
    assert fleets == {"Imported fleet": [("Heron (2)", 3), ("Egret", 1)], "Marsh Patrol": [("Heron", 3), ("Egret", 1)]}


@pytest.mark.long
def test_the_new_game_page_prices_a_fleet_as_the_game_fields_it(yard, check_page):
    page = yard()
    press(page, "Save")
    is_saved(page)
    press(page, "Campaign…")
    rules = {"name": "r.toml", "mimeType": "text/plain", "buffer": b"rating.drat_per_hull = 8"}
    page.get_by_label("House rules").set_input_files(rules)
    expect(tile(page, "combat_rating")).to_have_text("90")
    yard.api.post(
        "/library/starmada/house-rules", json={"body": {"name": "Frail", "rules": {"rating.drat_per_hull": 0.5}}}
    )

    # ORat is 113. DRat is 18 by the book, and a quarter of that under the set.
    for house_rules, points in (("None", 45), ("Frail", 23)):
        page.goto("/new/starmada/skirmish")
        page.get_by_label("Concord fleet").select_option(label="Pathfinder class Frigate (45)")
        page.get_by_role("combobox", name="House rules").select_option(label=house_rules)
        chosen = page.locator(".yard-fleets option:checked")
        expect(chosen.first).to_have_text(f"Pathfinder class Frigate ({points})")
        expect(page.locator(".victory")).to_contain_text(
            f"The worth of the ships of Concord is {points} for Pathfinder."
        )
        theirs, terms = chosen.last.text_content(), page.locator(".victory li").all_text_contents()
        check_page(page, "new-game-fleets")
        press(page, "Start the game")
        expect(page.locator(".prompt")).to_contain_text("Plot Pathfinder")
        game = re.search("/games/[^/?#]+", page.url)[0]
        ships = yard.api.get(f"{game}/board").json()["board"]["ships"]
        assert ships.pop("A1")["rating"] == points
        assert theirs == f"The scenario's own ships ({sum(each['rating'] for each in ships.values())})"
        assert yard.api.get(f"{game}/victory").json() == terms


def test_giving_a_bay_traits(yard, check_page):
    page = yard()
    press(page, "Equipment…")
    page.get_by_label("Striker Bay", exact=True).check()
    press(page, "Done")
    press(page, "Traits of Striker Bay")
    page.get_by_label("Bomber", exact=True).check()
    check_page(page, "shipyard-traits-picker")
    press(page, "Done")
    press(page, "+ A bay with other traits")
    # A bay adds 60 to an ORat of 113, and one of bombers 1.6 times that.
    expect(tile(page, "orat")).to_have_text("269")
    expect(page.get_by_role("region", name="Flights")).to_contain_text("5+ and DMG 2 against starships")
    check_page(page, "shipyard-traits")
    press(page, "Remove Striker Bay 2")
    expect(tile(page, "orat")).to_have_text("209")


def test_the_new_game_page_tells_a_stock_ship_from_a_saved_one_of_its_name(yard):
    page = yard()
    page.get_by_label("Class", exact=True).fill("Kestrel")
    page.get_by_label("Type", exact=True).fill("Destroyer")
    press(page, "Save")
    is_saved(page)
    page.goto("/new/starmada/skirmish")
    kestrels = page.get_by_label("Concord fleet").locator("option", has_text="Kestrel")
    expect(kestrels).to_have_text(["Kestrel class Destroyer (45)", "Kestrel class Destroyer, stock (104)"])
