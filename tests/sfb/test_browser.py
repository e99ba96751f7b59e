"""Star Fleet Battles, played in Chromium by its controls alone."""

import pytest
from playwright.sync_api import expect

from hexfleet.rulesets.sfb.ships.design_files import FOLDER


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).first.click()


def start(page, scenario):
    page.goto(f"/new/sfb/{scenario}")
    press(page, "Start the game")
    page.get_by_role("button", name="Allocate").wait_for()


def pick_hex(page, label):
    box = page.locator(".hex-grid").evaluate(
        """(grid, label) => {
            const text = [...grid.querySelectorAll("text")].find((each) => each.textContent === label);
            const point = new DOMPoint(text.getAttribute("x"), Number(text.getAttribute("y")) + 16);
            const {x, y} = point.matrixTransform(grid.getScreenCTM());
            return {x, y};
        }""",
        label,
    )
    (page.touchscreen.tap if page.viewport_size["width"] < 500 else page.mouse.click)(box["x"], box["y"])


def go_on(page, settle):
    page.locator(".orders .primary:enabled").click()
    settle(page)


@pytest.mark.long_for("wide")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_the_teaching_game_from_the_form_to_the_first_shots(new_page, check_page, settle, phone):
    page, size = new_page(phone=phone), "phone" if phone else "wide"
    # The guided start is against the ensign, which closes head on. The captain would keep its distance.
    page.goto("/new/sfb/academy")
    page.get_by_role("combobox", name="Raider", exact=True).select_option("ensign")
    press(page, "Start the game")
    expect(page.locator(".guide")).to_contain_text("Spend your power")
    # 36 power, less 4 for the ship's running, 4 to hold the photons and 20 to move, leaves 8 for shield #1.
    expect(page.locator(".sfb-meter")).to_contain_text("Speed 20 · 0 of 36 left")
    if phone:
        check_page(page, "sfb-energy")
    page.get_by_label("4 × photon").select_option(":overload-16")
    expect(page.locator(".sfb-meter")).to_contain_text("5 over budget")
    expect(page.get_by_role("button", name="Allocate")).to_be_disabled()
    press(page, "Attack")
    press(page, "Allocate")

    expect(page.locator(".sfb-status")).to_contain_text("Turn mode 4, free to turn · 16 hexes left")
    pick_hex(page, "1517")
    expect(page.locator(".sfb-status")).to_contain_text("Plotted to impulse 6")
    press(page, "Turn right")
    expect(page.locator(".sfb-status")).to_contain_text("3 straight before it can turn")
    expect(page.get_by_role("button", name="Turn left")).to_be_disabled()
    press(page, "Back", exact=True)
    expect(page.locator(".sfb-status")).to_contain_text("Plotted to impulse 6")
    press(page, "Pursue")
    while not page.locator(".sfb-gun", has_text="photon").count():
        go_on(page, settle)
    expect(page.locator(".guide")).to_contain_text("Choose your moment")
    while "Close enough" not in page.locator(".guide").text_content():
        assert "Reload" not in page.locator(".guide").text_content(), "The first turn ended before range 4."
        go_on(page, settle)
    press(page, "All weapons")
    expect(page.locator(".sfb-odds")).to_contain_text("to get through")
    expect(page.locator(".sfb-odds")).to_contain_text("Strikes shield #")
    check_page(page, f"sfb-fire-{size}")
    go_on(page, settle)
    # If the enemy jams or lays a mine first, the same fire is offered again.
    if "Resolute fires" not in page.locator(".log").text_content():
        go_on(page, settle)
    expect(page.locator(".log")).to_contain_text("Resolute fires on Snapjaw")
    press(page, "Sheet", exact=True)
    page.locator(".sheet").get_by_role("button", name="Snapjaw").click()
    expect(page.locator(".sheet")).to_contain_text("Jackal frigate")
    if not phone:
        page.locator(".sfb-gauges button").last.click()
        expect(page.get_by_role("dialog")).to_contain_text("Turn mode")
    check_page(page, f"sfb-sheet-{size}")


@pytest.mark.long
def test_a_whole_animated_game_by_suggestion_and_its_replay(new_page, check_page, settle):
    page = new_page(motion=True)
    page.goto("/new/sfb/academy")
    page.get_by_label("Turn limit").fill("1")
    page.get_by_label("Cadet: Resolute").select_option("Maul")
    check_page(page, "sfb-new-game")
    press(page, "Start the game")
    page.get_by_role("button", name="Allocate").wait_for()
    while "Game over" not in page.locator(".prompt").text_content():
        press(page, "Suggest")
        settle(page)
        go_on(page, settle)
        if "fires on" in page.locator(".log").text_content():
            page.emulate_media(reduced_motion="reduce")
    expect(page.locator(".orders")).to_contain_text("Victory points")
    # The game ended before the lessons of turn 2 could come up.
    expect(page.locator(".guide")).to_contain_text("Photons take two turns to arm")
    page.locator(".replay input").fill("0")
    expect(page.locator('[data-id="Resolute"]')).to_have_attribute(
        "aria-label", "Resolute: Cadet's Maul, 1218, heading B, speed 12"
    )


@pytest.mark.long
def test_stepping_launching_and_plotting_by_keyboard(page, check_page, settle):
    start(page, "squadron")
    press(page, "Allocate")
    expect(page.locator(".sfb-status")).to_contain_text("hexes left")
    page.locator(".stage").focus()
    for key in ("e", "e", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".sfb-status")).to_contain_text("Plotted to impulse 4")
    press(page, "Step", exact=True)
    expect(page.locator(".prompt")).to_contain_text("It is impulse 1.")
    page.locator(".orders").get_by_role("button", name="Skyhook").click()
    press(page, "Actions")
    press(page, "Launch a Kestrel", exact=True)
    press(page, "Launch a Kestrel", exact=True)
    page.get_by_text("Reserve power, mines").click()
    press(page, "Beam a T-bomb")
    pick_hex(page, "0326")
    check_page(page, "sfb-actions")
    press(page, "Stops")
    page.get_by_label("Damaged boxes").select_option("ask")
    check_page(page, "sfb-stops")
    press(page, "Step", exact=True)
    expect(page.locator(".log")).to_contain_text("Skyhook places T-bomb 1 in 0326")
    # The two fighters share a hex, and so are drawn as one with a count.
    expect(page.locator(".stage .hex-counter[data-id^=Kestrel]")).to_have_count(2)
    expect(page.locator(".stage .hex-counter[data-id^=Kestrel]:visible").first).to_be_visible()
    settle(page)
    press(page, "Stops")
    expect(page.get_by_label("Damaged boxes")).to_have_value("ask")


@pytest.mark.long
def test_a_named_stop_outlasts_an_earlier_one_and_a_course_outlasts_its_quarry(page, settle):
    start(page, "squadron")
    press(page, "Allocate")
    press(page, "Stops")
    page.get_by_label("Also stop, this once, on").select_option("9")
    press(page, "Step", exact=True)
    expect(page.locator(".prompt")).to_contain_text("It is impulse 1.")
    orders = page.locator(".orders")
    orders.get_by_role("button", name="Skyhook").click()
    press(page, "Stops")
    expect(page.get_by_label("Also stop, this once, on")).to_have_value("9")

    def step():
        press(page, "Step", exact=True)
        settle(page)
        while "It is impulse" not in page.locator(".prompt").text_content():
            press(page, "Step", exact=True)
            settle(page)

    press(page, "Actions")
    press(page, "Launch a Kestrel", exact=True)
    step()
    press(page, "Pursue")
    page.get_by_label("Whom").select_option("Kestrel 1")
    press(page, "Actions")
    page.get_by_label("Tractor at 1 a point: target").select_option("Kestrel 1")
    press(page, "Tractor at 1 a point")
    step()
    press(page, "Actions")
    press(page, "Land a craft")
    step()
    expect(page.locator(".log")).to_contain_text("Kestrel 1 lands aboard Skyhook")
    press(page, "Ahead")
    expect(page.locator(".sfb-status")).to_contain_text("Plotted")
    press(page, "Step", exact=True)
    expect(page.locator(".prompt")).to_contain_text("It is impulse 5.")


def test_the_damage_page_keeps_a_sheet_for_an_uploaded_ship(new_page, check_page, tmp_path):
    page = new_page(phone=True)
    page.goto("/tools/sfb/damage")
    text = (FOLDER / "warden.toml").read_text().replace('"Warden"', '"<b>Mine</b>"')
    (tmp_path / "bad.toml").write_text(text.replace('"FH"', '"FZ"'))
    (tmp_path / "good.toml").write_text(text, "utf-16")
    page.get_by_label("Or your own ship file").set_input_files(tmp_path / "bad.toml")
    expect(page.get_by_role("alert")).to_contain_text("bad.toml, line 22: Unknown arc 'FZ'")
    page.get_by_label("Or your own ship file").set_input_files(tmp_path / "good.toml")
    expect(page.get_by_role("heading", name="<b>Mine</b>")).to_be_visible()
    for number, lost in enumerate(("auxiliary, emergency, scanner", "auxiliary, scanner, probe"), 1):
        page.get_by_label("Your own rolls").fill("12 12 12")
        press(page, "Allocate the volley")
        expect(page.locator(".sfb-volley").first).to_contain_text(f"Volley {number}: 3 hits{lost}")
    page.reload()
    expect(page.locator(".sfb-boxes .lost")).to_have_count(6)
    check_page(page, "sfb-damage-page")


def test_running_at_once_keeps_the_move_just_chosen(page):
    start(page, "academy")
    press(page, "Allocate")
    expect(page.get_by_role("button", name="Turn right")).to_be_enabled()
    with page.expect_request("**/actions") as sent:
        page.evaluate("for (const key of ['right', 'run']) document.querySelector(`[data-key=${key}]`).click()")
    assert sent.value.post_data_json["action"]["helm"]["Resolute"]["course"] == ["right"]
