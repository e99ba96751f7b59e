"""The shipyard, in Chromium."""

import io

import pypdf
from playwright.sync_api import expect

from tests.starmada.test_formats import DRAKE, LATER, SHEET


def tile(page, key):
    return page.locator(f".yard-tile[data-key={key}] > b")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def saved(yard, kind="ships"):
    return yard.api.get(f"/library/starmada/{kind}").json()


def test_designing_a_ship(yard, check_page):
    page = yard()
    # Three lasers take 49.5 SU. ORat is 49.5 x 14/9 + 36 = 113, and DRat 18.
    expect(tile(page, "combat_rating")).to_have_text("45")
    # All three bear dead ahead. They hit on 3+ at range 1 and on 5+ at range 9, and shields 1 stop one die in six.
    readings = page.locator(".yard-plot title")
    expect(readings.first).to_contain_text("Range 1. shields 0: 2, shields 1: 1.67")
    expect(readings.last).to_contain_text("Range 9. shields 0: 1, shields 1: 0.83")
    press(page, "More hull")
    expect(tile(page, "drat")).to_have_text("21")
    press(page, "Arc C of mount 1 of battery a")
    expect(tile(page, "orat")).to_have_text("126")

    press(page, "Abilities…")
    for ability in ("Anti-Ship", "Anti-Fighter", "Repeating"):
        page.get_by_label(ability, exact=True).check()
    check_page(page, "shipyard-abilities")
    press(page, "Done")
    expect(page.locator(".yard-remarks")).to_contain_text("Anti-Fighter cannot be combined with Anti-Ship")
    press(page, "Remove Anti-Fighter from battery a")
    expect(page.locator(".yard-remarks")).to_have_count(0)

    press(page, "Equipment…")
    page.get_by_label("Search").fill("mass dr")
    page.get_by_label("Mass Driver", exact=True).check()
    press(page, "Done")
    page.get_by_label("Cost", exact=True).fill("20")
    page.get_by_label("Maintenance", exact=True).fill("7/2")
    expect(tile(page, "cost")).to_have_text("21")
    expect(tile(page, "maintenance")).to_have_text("8/2")
    tile(page, "orat").click()
    expect(page.locator(".yard-sum tr").first).to_contain_text("stand-in")

    name = "<img src=x> & Co"
    page.get_by_label("Class", exact=True).fill(name)
    page.once("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect(page.get_by_label("Class", exact=True)).to_have_value(name)
    press(page, "Save weapon")
    press(page, "+ From the weapon library")
    page.get_by_role("button", name="Keel Railgun").click()
    expect(page.locator(".sm-diagram li")).to_have_count(2)
    check_page(page, "shipyard-design")
    press(page, "Save")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    with page.expect_download() as download:
        press(page, "Record sheet")
    assert name in pypdf.PdfReader(io.BytesIO(download.value.path().read_bytes())).pages[0].extract_text()

    press(page, "Library")
    press(page, f"Duplicate {name}")
    page.get_by_label(f"Compare {name} copy").check()
    page.get_by_label("Compare Vigil").check()
    check_page(page, "shipyard-library")
    press(page, "Compare the ticked ships")
    expect(page.get_by_role("row", name="Hull 7 10")).to_be_visible()
    check_page(page, "shipyard-compare")
    assert [len(saved(yard, kind)) for kind in ("ships", "weapons")] == [2, 1]


def test_two_tabs_never_silently_lose_an_edit(yard):
    first = yard()
    press(first, "Save")
    expect(first.get_by_text("Saved", exact=True)).to_be_visible()
    second = yard()
    press(second, "Library")
    press(second, "Open Pathfinder")
    press(second, "More engines")
    press(second, "Save")
    expect(second.get_by_text("Saved", exact=True)).to_be_visible()

    press(first, "More hull")
    press(first, "Save")
    press(first, "Keep both")
    expect(first.get_by_text("Saved", exact=True)).to_be_visible()
    ships = [item["body"]["ship"] for item in saved(yard)]
    assert [(s["name"], s["hull"], s["engines"]) for s in ships] == [("Pathfinder", 6, 6), ("Pathfinder copy", 7, 5)]


def test_importing_a_post_and_building_a_fleet_on_a_phone(yard, check_page):
    page = yard(phone=True)
    check_page(page, "shipyard-phone")
    press(page, "Import…")
    page.get_by_label("Cards or TOML").fill(f"Look!\n[code]{DRAKE.replace('123', '99')}[/code]\n{LATER['Nova'][0]}")
    press(page, "Read it")
    expect(page.get_by_role("dialog")).to_contain_text("prints a combat rating of 99")
    expect(page.get_by_role("dialog")).to_contain_text("Nova Edition")
    check_page(page, "shipyard-import-phone")
    press(page, "Add 1 to the library")
    expect(page.get_by_role("button", name="Open Heron")).to_be_visible()

    press(page, "Fleets")
    page.get_by_label("Add a ship").select_option(label="Heron class Light Cruiser")
    press(page, "More Heron")
    expect(page.locator(".yard-totals b")).to_have_text(["2", "246", "4 EP", "1 EP"])
    press(page, "Save fleet")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    check_page(page, "shipyard-fleet-phone")
    with page.expect_download() as download:
        press(page, "Force list")
    assert '"Heron","Light Cruiser","Marsh League",2,123' in download.value.path().read_text("utf-8-sig")
    press(page, "Export…")
    expect(page.get_by_label("Exported text")).to_have_value(
        DRAKE + "Ships in fleet: 2\nVBAM: Cost 2, Maint 1/8, DV 5, AS 6, AF 3, CR 4, CC 2\n"
    )


def test_a_file_and_the_campaigns_rules(yard):
    page = yard()
    press(page, "Import…")
    page.get_by_label("Or a file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": SHEET.encode("utf-16")}
    )
    press(page, "Edit Heron")
    expect(tile(page, "combat_rating")).to_have_text("123")
    press(page, "Remove battery b")
    line = page.get_by_role("region", name="VBAM line")
    expect(line).to_contain_text("Long-Range")
    press(page, "Campaign…")
    page.get_by_label("Range definer").select_option(label="12 and 15")
    expect(line).not_to_contain_text("Long-Range")
    for text, words in (("ratings.drat = 4", "Unknown rule key"), ("rating.drat_per_hull = 4", "are in force")):
        page.get_by_label("House rules").set_input_files(
            {"name": f"{len(text)}.toml", "mimeType": "text/plain", "buffer": text.encode()}
        )
        expect(page.get_by_role("dialog")).to_contain_text(words)
    expect(tile(page, "drat")).to_have_text("90")


def test_the_library_refuses_what_is_not_a_ship(server):
    for body in ({"ship": {"name": "A", "hull": 0}}, {"ship": {"name": "A", "hull": 1}, "version": 2}, [], {}):
        assert server.api.post("/library/starmada/ships", json={"body": body}).is_client_error
