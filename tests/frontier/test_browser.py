"""Frontier Space War, played in Chromium by its controls alone."""

import re

import pytest
from playwright.sync_api import expect

import hexfleet
from hexfleet.engine.engine import pack
from tests.client.hands import catalogue
from tests.frontier.bench import Bench, force
from tests.frontier.test_maps import MAP
from tests.server.playing import store_game

HOME, BORDER, W = "Aurum Throne", "Westmarch", "Wolfsbane"


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).first.click()


def system(page, name):
    return page.locator(f'[data-system="{name}"]')


def tag(page, name):
    return page.locator(f'[data-about="{name}"] .tag')


def start(page, scenario, **seats):
    page.goto(f"/new/frontier/{scenario}")
    for seat, player in seats.items():
        page.get_by_label(seat).select_option(player)
    press(page, "Start the game")
    page.wait_for_url("**/games/*")


@pytest.mark.long_for("phone")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_a_whole_game_from_the_home_page(new_page, check_page, settle, phone):
    page, size = new_page(phone=phone), "phone" if phone else "wide"
    first_contact = catalogue(page, "frontier").get_by_role("link", name="First Contact")
    first_contact.wait_for()
    check_page(page, f"catalogue-{size}")
    first_contact.click()
    page.get_by_label("Goths").select_option("random")
    page.get_by_label("Turn limit").fill("5")
    check_page(page, f"new-game-{size}")
    press(page, "Start the game")

    expect(page.locator(".orders [data-pointed]")).to_have_text("Accept placing")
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
    expect(page.locator(".verdict h2")).to_have_text(re.compile("You win|You lose|A draw"))
    expect(page.get_by_role("link", name="Next: Empire and Rebels")).to_be_visible()
    check_page(page, f"over-{size}")
    page.goto("/")
    expect(page.locator(".saved-games")).to_contain_text(re.compile("Won by|Drawn"))


@pytest.fixture
def sit(server, page, settle):
    """Opens a position laid out by hand, with every seat at this screen. Gives a way to read the stored world."""

    def open_table(bench):
        game = hexfleet.new_game("frontier/five-player", rules=dict(bench.kit.rules))
        game.states[-1] = pack(bench.state)
        game_id, tokens = store_game(server.service.store, game)
        page.goto("/static/icon.svg")
        saved = {"version": 1, "id": game_id, "tokens": tokens, "opened": 0}
        page.evaluate("game => localStorage.setItem(`hexfleet.game.${game.id}`, JSON.stringify(game))", saved)
        page.goto(f"/games/{game_id}")

        def world():
            settle(page)
            return server.service.store.load(game_id).game.engine.state.world

        return world

    return open_table


def test_the_game_goes_on_after_a_reload_and_a_restart(start_server, new_page):
    server = start_server()
    page = new_page(url=server.url)
    start(page, "first-contact")
    press(page, "Accept placing")
    press(page, "Build", exact=True)
    expect(page.locator(".prompt")).to_contain_text("end your movement")
    server.stop()
    expect(page.locator(".offline")).to_be_visible()
    start_server(int(server.url.rpartition(":")[2]))
    expect(page.locator(".offline")).to_be_hidden(timeout=20_000)
    page.goto("/")
    page.locator(".saved-games").get_by_role("link").click()
    expect(page.locator(".prompt")).to_contain_text("end your movement")
    expect(page.locator(".log")).to_contain_text("Vesper builds")


@pytest.mark.long
def test_two_people_share_a_screen_and_can_undo_replay_export_and_import(page, check_page, tmp_path):
    start(page, "two-player", Rebels="")
    page.locator(".ideology").get_by_role("button", name="Soviets").click()
    check_page(page, "ally")
    press(page, "Ally with the Soviets")
    page.get_by_role("button", name="Accept placing").wait_for()
    system(page, "Pallium").click()
    system(page, HOME).click()
    press(page, "Confirm placing")
    expect(page.get_by_role("alert")).to_contain_text("Pallium has none")
    system(page, BORDER).click()
    system(page, "Pallium").click()
    press(page, "Confirm placing")
    expect(page.locator(".prompt")).to_contain_text("Rebels to play")
    press(page, "Accept placing")
    expect(page.locator(".prompt")).to_contain_text("Imperials to play")
    expect(system(page, "Pallium")).to_contain_text("Flagship")

    press(page, "Clear")
    press(page, "Build nothing")
    press(page, "Undo")
    expect(page.locator(".prompt")).to_contain_text("Build at your Fortresses")
    page.get_by_label("Replay").fill("0")
    expect(system(page, "Pallium")).not_to_contain_text("Flagship")
    press(page, "Back to now")
    expect(system(page, "Pallium")).to_contain_text("Flagship")

    page.locator(".log-summary", has_text="collect").last.click()
    page.locator(".log .cite").last.click()
    expect(page.locator("dialog .cited")).to_contain_text("A large system pays 3")
    check_page(page, "rule")
    page.keyboard.press("Escape")
    press(page, "Menu")
    with page.expect_download() as download:
        press(page, "Export the game")
    download.value.save_as(tmp_path / "game.json")
    first = page.url
    page.goto("/")
    page.get_by_label("Record").set_input_files(tmp_path / "game.json")
    expect(system(page, "Pallium")).to_contain_text("Flagship")
    assert page.url != first


def test_building_moving_and_a_battle_by_keyboard_with_the_odds_shown(page, sit, check_page):
    world = sit(Bench("income", {W: "G.fort 5 G.monitor", "Vesper": "I.fort I.fortress I.frigate", "Cinder": "G.fort"}))

    def key(target):
        target.focus()
        page.keyboard.press("Enter")

    key(page.get_by_role("button", name="Clear"))
    page.get_by_role("button", name="Build nothing").wait_for()
    key(system(page, "Vesper"))
    key(page.locator(".menu").get_by_role("button", name="Frigate"))
    expect(page.locator(".purse")).to_contain_text("18 of 19 left")
    expect(page.locator(".menu").get_by_role("button", name="Battleship")).to_be_disabled()
    key(page.get_by_role("button", name="Build", exact=True))
    page.get_by_role("button", name="End movement").wait_for()

    key(system(page, "Vesper"))
    expect(tag(page, "Cinder")).to_have_text("71%")  # 34/64 + 30/64 x 6/16
    key(page.get_by_role("button", name="Fewer Imperial Frigate"))
    expect(tag(page, "Cinder")).to_have_text("38%")
    key(page.get_by_role("button", name="More Imperial Frigate"))
    expect(tag(page, "Cinder")).to_have_text("71%")
    key(system(page, "Cinder"))
    key(page.get_by_role("button", name="End movement and fight 1 battle"))
    expect(page.locator(".orders")).to_contain_text("53% they lose one47% you lose one")
    check_page(page, "deploy")
    key(page.get_by_role("button", name="Fight a round"))
    expect(page.locator(".log .dice").first.locator(".die")).to_have_count(3)
    assert world().forces["Cinder"] != force("2 I.frigate G.fort")


def test_psi_weapons_are_carried_lent_and_fired(page, sit, check_page):
    psi = {"I.green": BORDER, "I.orange": HOME, "I.black": HOME, "G.red": W}
    world = sit(Bench("move", {HOME: "I.capital I.monitor I.frigate", BORDER: "I.cruiser", W: "G.frigate"}, psi=psi))
    system(page, BORDER).click()
    press(page, "Wait for the Soviets")
    expect(page.locator(".prompt")).to_contain_text("Soviets to play")
    press(page, "Accept")
    page.get_by_role("button", name="End movement").wait_for()
    system(page, HOME).click()
    press(page, "More Imperial Monitor")
    expect(page.locator(".picker .chosen")).to_have_count(2)
    check_page(page, "psi-move")
    system(page, "Ledger").click()
    assert world().psi["imperials.orange"] == "Ledger"
    press(page, "End movement")
    page.get_by_role("button", name="Hold fire").wait_for()
    system(page, W).click()
    page.locator(".menu").get_by_role("button", name="Red").click()
    check_page(page, "psi-strike")
    press(page, "Strike (56%)")  # a d8 beats a d6 in 27 of 48
    expect(page.locator(".log")).to_contain_text("Striking the Goth Red weapon at Wolfsbane")
    assert world().loans[0].host == "soviets"


def test_weapons_that_work_from_anywhere_stay_behind_and_say_so(page, sit):
    weapons = dict.fromkeys(["I.yellow", "I.purple"], BORDER)
    world = sit(Bench("move", {BORDER: "2 I.cruiser I.fort"}, psi=weapons))
    press(page, f"From {BORDER}")
    purple = page.get_by_role("checkbox", name="Purple")
    expect(purple).to_be_disabled()
    expect(page.locator(".orders")).to_contain_text("Goes, since no ship stays to hold it")
    press(page, "Fewer Imperial Cruiser")
    expect(purple).not_to_be_checked()
    press(page, W)
    assert world().psi == {"imperials.yellow": W, "imperials.purple": BORDER}


def test_the_zoom_buttons_cover_no_system(page, sit):
    sit(Bench("move", {BORDER: "I.cruiser"}))()
    for width, height in ((1440, 900), (1280, 720), (1000, 900)):
        page.set_viewport_size({"width": width, "height": height})
        press(page, "Show the whole board")
        left = page.locator(".zoom").bounding_box()["x"]
        edges = page.locator(".system").evaluate_all("all => all.map(each => each.getBoundingClientRect().right)")
        assert max(edges) < left


def test_a_star_clicked_before_the_game_has_loaded_does_no_harm(page, sit):
    held = []
    page.route("**/log?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/log?*"):
        sit(Bench("move", {BORDER: "I.cruiser"}))
    system(page, BORDER).click(force=True)  # a script error here fails the test
    held[0].continue_()
    system(page, BORDER).click()
    expect(page.locator(".prompt")).to_contain_text(f"send these from {BORDER}")


@pytest.mark.long
def test_white_casualties_retreat_and_alliances(page, sit, check_page):
    systems = {BORDER: "I.fort 2 I.cruiser I.frigate", W: "G.fortress"}
    bench = Bench("move", systems, psi={"I.white": BORDER}).move(
        BORDER, W, "2 I.cruiser I.frigate", "I.white", done=True
    )
    sit(bench)
    press(page, "Make the defender deploy first")
    expect(page.locator(".orders")).to_contain_text("They deploy")

    bench.act("foresee", defender_deploys_first=False).deploy("I.cruiser I.frigate", dice=[1, 1, 9])
    world = sit(bench)
    press(page, "More Imperial Cruiser")
    check_page(page, "casualties")
    press(page, "Lose 1")
    assert world().forces[W] == force("I.cruiser I.frigate G.fortress")
    system(page, BORDER).click()
    press(page, "Undo the attack")
    assert world().forces[BORDER] == force("I.fort 2 I.cruiser I.frigate")

    press(page, "Offer to ally with the Soviets")
    press(page, "Accept")
    assert world().alliances == [("Goths", "Soviets")]


def test_best_of_three_is_named_and_combined_allies_choose_the_fort(page, sit):
    bench = Bench(
        "move", {BORDER: "G.flagship G.cruiser G.frigate I.fort", "Ledger": "G.cruiser C.cruiser"}, active="G"
    )
    bench.world.command["capitalists"] = bench.world.command["goths"]
    sit(bench.act("move", done=True))
    helping = page.locator(".picker").nth(1)
    helping.get_by_role("button", name="More Goth Frigate").click()
    expect(page.locator(".picker").first).to_contain_text("best of 3 d4")

    world = sit(bench.deploy("G.cruiser", helped=[], dice=[8, 1]))
    page.locator(".orders select").select_option("capitalists")
    press(page, "Place Forts")
    assert "capitalists.fort" in world().forces["Ledger"]


def test_a_bots_turn_is_animated_and_the_board_pans_and_zooms(new_page):
    page = new_page(motion=True)
    start(page, "first-contact", Imperials="captain", Goths="")
    press(page, "Accept placing")
    page.locator(".effects .plate").first.wait_for()
    page.get_by_role("button", name="Skip").wait_for(state="detached")
    expect(page.locator(".prompt")).to_contain_text("Goths to play")
    before = system(page, "Shoal").bounding_box()
    page.mouse.move(300, 700)
    page.mouse.down()
    page.mouse.move(400, 650, steps=4)
    page.mouse.up()
    assert system(page, "Shoal").bounding_box()["x"] == pytest.approx(before["x"] + 100, abs=1)
    page.mouse.wheel(0, -200)
    page.wait_for_function(
        "width => document.querySelector('[data-system=Shoal]').getBoundingClientRect().width > width * 1.3",
        arg=before["width"],
    )


def test_a_users_map_is_checked_and_its_names_stay_text(page, tmp_path, check_page):
    name = "<img src=x onerror=alert(1)>"
    starmap = MAP.replace("Soviets", "Imperials").replace("aquarians", "goths").replace("Hôme", name)
    page.goto("/new/frontier/first-contact")
    for text in (starmap.replace('"AWAY"', '"Nowhere"'), starmap):
        page.get_by_label("Your own map").set_input_files(
            {"name": "map.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        )
        press(page, "Start the game")
        if "Nowhere" in text:
            expect(page.locator(".new-game > .actions .problem")).to_contain_text(
                "line 3: The jump line from Middle to Nowhere dangles"
            )
    press(page, "Accept placing")
    press(page, "Build", exact=True)
    expect(page.locator(".log")).to_contain_text(f"{name} builds")
    assert page.locator("main img").count() == 0


@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_the_manual_has_its_tables(new_page, check_page, phone):
    page = new_page(phone=phone)
    page.goto("/manual/frontier#units")
    expect(page.get_by_role("row", name="Katusha")).to_have_count(2)
    expect(page.get_by_role("row", name="Katusha").first).to_contain_text("best of 3 d10")
    check_page(page, f"manual-{'phone' if phone else 'wide'}")


def test_two_fingers_zoom_the_board(new_page):
    page = new_page(phone=True)
    start(page, "first-contact")
    page.get_by_role("button", name="Accept placing").wait_for()
    before = system(page, "Crossroads").bounding_box()["width"]
    touch = page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60)]:
        fingers = [{"x": 195 - gap, "y": 220, "id": 0}, {"x": 195 + gap, "y": 220, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert system(page, "Crossroads").bounding_box()["width"] == pytest.approx(2 * before, rel=0.1)
