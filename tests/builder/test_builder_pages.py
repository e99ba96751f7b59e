"""Building scenarios in Chromium, by mouse, by touch and by keyboard."""

import importlib
import re
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import hexfleet
from hexfleet.engine import registry
from tests.builder.test_placed_forces import BOTH, LINE
from tests.client.hands import catalogue

SFB_SHIP = Path(hexfleet.__file__).parent / "rulesets" / "sfb" / "data" / "ships" / "warden.toml"

# A hex's centre on the screen, worked out from the grid's own measures: 45 units a column, 30 root 3 a row.
HEX = """([column, row]) => {
  const point = new DOMPoint(45 * column, 30 * Math.sqrt(3) * (row - (column % 2) / 2));
  const { x, y } = point.matrixTransform(document.querySelector('.stage > g').getScreenCTM());
  return [x, y];
}"""


def spot(page, label):
    return page.evaluate(HEX, [int(label[:2]), int(label[2:])])


def press(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).last.click()


def draft(page):
    return page.evaluate("JSON.parse(localStorage.getItem('hexfleet.draft.' + location.pathname.split('/')[3])).file")


def status(page):
    return page.locator(".builder-status")


def save_as(page, name, button="Save"):
    page.locator(".tools").get_by_role("button", name=button).click()
    page.get_by_role("dialog").get_by_label("Name").fill(name)
    page.keyboard.press("Enter")


@pytest.mark.long
def test_a_starmada_battle_is_built_from_nothing_by_mouse_and_played(page, server, check_page):
    own = {"name": "Vigil", "type": "Tug", "hull": 3, "engines": 2}
    item = server.api.post("/library/starmada/ships", json={"body": {"ship": own}}).json()
    catalogue(page, "starmada").get_by_role("link", name="Builder").click()
    expect(page.get_by_role("heading", name="Start from one of ours")).to_be_visible()
    page.get_by_role("link", name="Start from blank").click()
    expect(status(page)).to_contain_text("Blue has no ships.")

    press(page, "Add ships: Blue")
    press(page, "Add Vigil")
    check_page(page, "builder-picker")
    page.get_by_label("From").select_option(label="Your ships")
    press(page, "Add Vigil")
    press(page, "Done")
    press(page, "Add ships: Red")
    page.get_by_label("From").select_option(label="Dominion, from Skirmish")
    press(page, "Add all", exact=False)
    press(page, "Done")
    expect(status(page)).to_contain_text("Ready to play")
    blue = draft(page)["sides"][0]["ships"]
    assert [ship["design"] for ship in blue] == ["Vigil", "Vigil 2"]

    page.mouse.move(*spot(page, blue[0]["at"]))
    page.mouse.down()
    page.mouse.move(*spot(page, "1212"), steps=3)
    page.mouse.up()
    press(page, "Turn right")
    moved = draft(page)["sides"][0]["ships"][0]
    assert (moved["at"], moved["facing"]) == ("1212", blue[0]["facing"] + 1)

    press(page, "Map")
    press(page, "Scatter asteroids")
    press(page, "Planet")
    page.mouse.click(*spot(page, "1213"))
    expect(status(page)).to_contain_text("Valiant is inside a planet at 1212.")
    press(page, "Show")
    check_page(page, "builder-starmada")
    page.reload()
    expect(status(page)).to_contain_text("Valiant is inside a planet")
    press(page, "Undo")
    press(page, "Undo")
    expect(status(page)).to_contain_text("Ready to play")
    assert not draft(page)["map"]["planets"]

    press(page, "Victory")
    page.get_by_label("Turn limit").fill("3")
    page.locator("summary", has_text="Valiant").click()
    page.get_by_label("Vital").first.check()
    expect(page.locator(".terms")).to_contain_text("If Valiant is destroyed or loses all its crew")
    check_page(page, "builder-victory")
    save_as(page, "Tug <b>of</b> war", "Play")
    page.wait_for_url(re.compile("/new/starmada/saved/"))
    expect(page.get_by_text("The battle ends after 3 turns")).to_be_visible()
    press(page, "Start the game")
    expect(page.get_by_role("img", name=re.compile("Valiant.* in 1212.* Vital"))).to_be_visible()
    expect(catalogue(page, "starmada").get_by_role("link", name="Tug <b>of</b> war Yours")).to_be_visible()
    server.api.delete(f"/library/starmada/ships/{item['id']}")


@pytest.mark.long
def test_a_quick_stroke_leaves_no_gaps_and_every_builder_explains_its_map(page):
    legend = page.get_by_role("list", name="Legend")
    page.goto("/build/starmada?from=starmada/duel")
    press(page, "Map")
    press(page, "Asteroids")
    page.mouse.move(*spot(page, "1202"))
    page.mouse.down()
    page.mouse.move(*spot(page, "1208"))
    page.mouse.up()
    assert sorted(draft(page)["map"]["asteroids"]) == [f"120{row}" for row in range(2, 9)]
    expect(legend).to_contain_text("Asteroids")
    for scenario, words in {
        "starblazers/skirmish": "Dust",
        "frontier/first-contact": "Capital",
        "campaign/border-war": "Restricted lane",
    }.items():
        page.goto(f"/build/{scenario.split('/')[0]}?from={scenario}")
        expect(legend).to_contain_text(words)


@pytest.mark.long
def test_star_blazers_on_a_phone_is_exported_with_house_rules_and_imported(new_page, server, check_page, cli, tmp_path):
    server.api.post("/library/starblazers/house-rules", json={"body": {"name": "Brief", "rules": {"battle.turns": 1}}})
    page = new_page(phone=True)
    page.goto("/build/starblazers?from=starblazers/skirmish")
    expect(status(page)).to_contain_text("Ready to play")
    first = draft(page)["sides"][0]["ships"][0]
    page.touchscreen.tap(*spot(page, first["at"]))
    page.touchscreen.tap(*spot(page, "0816"))
    page.get_by_role("button", name="Turn left").tap()
    moved = draft(page)["sides"][0]["ships"][0]
    assert (moved["at"], moved["facing"]) == ("0816", (first.get("facing", 0) - 1) % 6)
    finger = page.context.new_cdp_session(page)
    for kind, labels in (("Start", ["0816"]), ("Move", ["0916"]), ("Move", ["1015"]), ("End", [])):
        points = [dict(zip("xy", spot(page, label), strict=True)) for label in labels]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.get_by_label("Hex", exact=True)).to_have_value("1015")
    press(page, "Undo")
    check_page(page, "builder-phone-ship")

    page.get_by_role("button", name="Show the whole board").tap()
    page.get_by_role("button", name="Map", exact=True).tap()
    for brush, label in (("Zone", "2212"), ("Mines", "2806"), ("Dust", "1904")):
        page.get_by_role("button", name=brush, exact=True).tap()
        page.touchscreen.tap(*spot(page, label))
    press(page, "Options")
    page.get_by_label("House rules", exact=False).first.select_option(label="Brief")
    press(page, "Menu")
    with page.expect_download() as download:
        press(page, "Export as one file")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    written = tomllib.loads(path.read_text("utf-8"))
    assert written["house_rules"] == {"name": "Brief", "rules": {"battle.turns": 1}}
    assert (written["zone"]["at"], written["sides"][0]["mines"][0]["at"]) == ("2212", "2806")
    assert cli("play", path, "--seed", 1, "--json").json["turns"] == 1

    page.goto("/build/starblazers")
    expect(page.get_by_role("heading", name="Unsaved drafts")).to_be_visible()
    page.get_by_label("Import a scenario file").set_input_files(path)
    expect(page.get_by_role("img", name=re.compile(f"{first['name']}, .* in 0816"))).to_be_visible()
    press(page, "Options")
    expect(page.locator(".rules-picker option:checked")).to_have_text("Brief (this scenario's copy)")


@pytest.mark.long
def test_the_siege_is_changed_by_keyboard_and_sent_to_the_lab(page):
    page.goto("/build/sfb?from=sfb/siege-base")
    expect(status(page)).to_contain_text("Ready to play")
    page.get_by_role("button", name="Bastogne").press("Enter")
    page.locator(".stage").focus()
    for key in ("ArrowUp", "ArrowUp", "Enter", "r"):
        page.keyboard.press(key)
    ship = draft(page)["side"][0]["ships"][0]
    assert (ship["hex"], ship["heading"]) == ("0519", "C")
    page.keyboard.press("Delete")
    assert "Patton" not in [design["name"] for design in draft(page)["ship"]]
    page.keyboard.press("Control+z")
    assert draft(page)["side"][0]["ships"][0] == ship

    page.get_by_role("button", name="Map", exact=True).press("Enter")
    page.get_by_role("button", name="Sun").press("Enter")
    page.locator(".stage").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert (draft(page)["terrain"]["suns"], draft(page)["modules"][-1]) == (["0819"], "terrain")
    # On the way to 150, which is too many, the box holds 15.
    before = draft(page)
    page.get_by_label("Columns").press_sequentially("150")
    page.keyboard.press("Tab")
    expect(page.locator(".toast")).to_contain_text("“Columns” was not changed.")
    assert draft(page)["rules"] == before["rules"]
    page.get_by_label("Columns").fill("30")
    expect(status(page)).to_contain_text("Anchorage is off the map, at 3210.")
    page.get_by_role("button", name="Fit everything to the map").press("Enter")
    expect(status(page)).to_contain_text("Ready to play")
    was, now = ({s["name"]: s for side in file["side"] for s in side["ships"]} for file in (before, draft(page)))
    assert now["Anchorage"] == was["Anchorage"] | {"hex": "2810"}
    assert all(now[name] == ship for name, ship in was.items() if ship["hex"] < "31")
    press(page, "Menu")
    press(page, "Send to the lab")
    page.get_by_role("dialog").get_by_label("Name").fill("A narrow siege")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/lab\?scenario=sfb/saved/"))
    expect(page.locator("option:checked", has_text="A narrow siege")).to_have_count(1)


def test_cruel_voltage_takes_a_users_ship_into_a_pool(page, check_page, tmp_path):
    (path := tmp_path / "mine.toml").write_text(SFB_SHIP.read_text("utf-8").replace('"Warden"', '"Homebrew"'), "utf-8")
    page.goto("/build/sfb?from=sfb/cruel-voltage-short")
    press(page, "Add your ships")
    page.get_by_label("Add a ship file to the library").set_input_files(path)
    press(page, "Add Homebrew")
    press(page, "Done")
    page.get_by_role("checkbox", name="Homebrew").check()
    expect(status(page)).to_contain_text("This game needs a pool of 6 ships, and it has 1.")
    page.locator("summary", has_text="Basalt Hold").click()
    for number in range(5):
        page.locator("details[open]").get_by_role("checkbox").nth(number).check()
    expect(status(page)).to_contain_text("Ready to play")
    check_page(page, "builder-voltage")


@pytest.mark.long
def test_a_star_map_is_drawn_and_then_generated(page, settle, check_page):
    page.goto("/build/frontier?from=blank")
    expect(status(page)).to_contain_text("The map needs stars.")
    for x, y in ((250, 450), (500, 300), (750, 450)):
        page.mouse.click(x, y)
    stars = page.locator(".system")
    press(page, "Owner")
    stars.nth(0).click()
    expect(status(page)).to_contain_text("The Soviets have no home on the map.")
    press(page, "Soviets")
    stars.nth(2).click()
    expect(status(page)).to_contain_text("Ready to play")
    press(page, "Line")
    stars.nth(1).press("Enter")
    stars.nth(2).press("Enter")
    expect(status(page)).to_contain_text("No chain of jump lines connects")
    press(page, "Undo")
    press(page, "Move")
    stars.nth(1).click()
    page.get_by_label("Name").fill("Midway")
    page.get_by_label("Objective").check()
    chart = draft(page)["map"]
    assert [system.get("capital") for system in chart["systems"]] == [True, None, True]
    assert all("Midway" in line for line in chart["lines"])

    press(page, "Factions")
    page.get_by_label("Goths, played by").select_option(label="Soviets")
    press(page, "Map")
    expect(page.get_by_role("checkbox", name="Goths")).to_be_checked()
    press(page, "Generate")
    expect(stars).to_have_count(3 * (5 + 4) + 1)
    expect(page.get_by_role("row", name="Systems 5 5 5")).to_be_attached()
    expect(page.get_by_text("Even homes", exact=True)).to_be_attached()
    press(page, "Try it", exact=False)
    expect(page.get_by_role("row", name="Wins by this home")).to_be_attached()
    press(page, "Stop the trial")
    check_page(page, "builder-generated")
    press(page, "Ships")
    press(page, "More battleship")
    assert "2 battleship" in draft(page)["rules"]["start.everyone"]
    page.get_by_label("Goths, placed by").select_option(label="You, here")
    expect(page.get_by_text("They cost")).to_be_attached()
    stars.last.press("Enter")
    press(page, "More flagship here")
    press(page, "More extra fortress here")
    press(page, "Map")
    page.get_by_label("Name").fill("constructor")
    press(page, "Ships here")
    placed = draft(page)["forces"]["goths"]
    assert placed["constructor"] == {"flagship": 1, "fortress": 1}
    assert [sum(units.get(unit, 0) for units in placed.values()) for unit in ("flagship", "battleship")] == [1, 2]
    page.set_viewport_size({"width": 390, "height": 780})
    settle(page)
    check_page(page, "builder-phone-frontier")
    save_as(page, "Three corners", "Play")
    press(page, "Start the game")
    page.wait_for_url(re.compile("/games/"))
    expect(stars).to_have_count(28)
    expect(page.locator("[data-system='constructor'] title")).to_contain_text("Goth Flagship")


@pytest.mark.long
def test_a_star_map_with_placed_ships_goes_from_a_file_to_the_lab(start_server, new_page, check_page, tmp_path):
    (path := tmp_path / "line.toml").write_text(LINE + BOTH, "utf-16")
    page = new_page(url=start_server().url)
    page.goto("/build/frontier")
    page.get_by_label("Import a scenario file").set_input_files(path)
    expect(status(page)).to_contain_text("Ready to play")
    assert draft(page)["forces"]["goths"] == {"Far Reach": {"attack_cruiser": 2, "fortress": 1}}
    check_page(page, "builder-imported-map")
    press(page, "Menu")
    press(page, "Send to the lab")
    page.get_by_role("dialog").get_by_label("Name").fill("A short line")
    page.keyboard.press("Enter")
    page.get_by_role("spinbutton", name=re.compile("^Games")).fill("6")
    page.get_by_role("spinbutton", name="Seed").fill("1")
    press(page, "Start the run")
    expect(page.locator(".headline")).to_contain_text("of the games", timeout=120_000)
    expect(page.get_by_role("heading", name="A short line")).to_be_visible()
    expect(page.locator(".headline")).not_to_contain_text("crashed")
    check_page(page, "lab-imported-map")


def test_a_game_with_no_builder_part_gets_title_options_and_house_rules(page, server, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "salvage" / "src")
    game = importlib.import_module("hexfleet_salvage.ruleset").SALVAGE
    registry.rulesets()
    monkeypatch.setitem(registry.RULESETS.points, "salvage", SimpleNamespace(value=game, load=lambda: game))
    server.api.post("/library/salvage/house-rules", json={"body": {"name": "Fast", "rules": {"tugs.speed": 3}}})
    page.goto("/build/salvage?from=salvage/three-crews")
    page.get_by_label("Turns").fill("99")
    expect(page.get_by_role("alert").filter(has_text="30")).to_be_visible()
    page.get_by_label("Turns").fill("4")
    page.get_by_label("House rules").first.select_option(label="Fast")
    press(page, "Undo")
    expect(page.locator(".rules-picker option:checked")).to_have_text("None")
    press(page, "Redo")
    save_as(page, "Quick haul")
    expect(page.locator(".bar .badge")).to_have_text("Saved")
    (item,) = server.api.get("/library/salvage/scenario").json()
    assert (item["name"], item["body"]["rules"]["turns"]) == ("Quick haul", 4)
    assert item["body"]["house_rules"] == {"name": "Fast", "rules": {"tugs.speed": 3}}

    # A change made elsewhere is not overwritten.
    server.api.put(f"/library/salvage/scenario/{item['id']}", json={"revision": 1, "body": item["body"]})
    page.get_by_label("Turns").fill("5")
    press(page, "Save")
    press(page, "Save yours as a copy")
    page.get_by_role("dialog").get_by_label("Name").fill("Slower haul")
    page.keyboard.press("Enter")
    expect(page.locator(".bar .badge")).to_have_text("Saved")
    items = server.api.get("/library/salvage/scenario").json()
    assert [each["body"]["rules"]["turns"] for each in items] == [4, 5]

    # Nor is one that was deleted elsewhere taken to be there. Two presses make one save.
    server.api.delete(f"/library/salvage/scenario/{items[1]['id']}")
    page.locator(".tools").get_by_role("button", name="Save").evaluate("button => [button.click(), button.click()]")
    press(page, "Save yours as a copy")
    page.get_by_role("dialog").get_by_label("Name").fill("Last haul")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_contain_text("“Last haul” is saved")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_each_variant_of_star_fleet_battles_that_has_a_title_can_be_ticked(page):
    page.goto("/build/sfb?from=sfb/siege-duel")
    press(page, "Options")
    expect(page.get_by_label("Rules: The Andromedan Siege")).to_be_checked()
    expect(page.get_by_label("Rules: X-technology")).to_have_count(1)
    expect(page.get_by_label("Rules: Andromedans")).to_have_count(1)
