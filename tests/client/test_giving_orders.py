"""Orders at the table: what is sent is what is shown, once, after any warning, and a reload loses none of it."""

import pytest
from playwright.sync_api import expect

import hexfleet
from hexfleet.engine.contract import OrderWarning
from hexfleet.engine.engine import Engine, pack
from tests.client.hands import (
    button,
    click_again,
    cut_off,
    held_back,
    middle,
    press,
    sent,
    sit_down,
    take_seats,
)
from tests.frontier.bench import Bench
from tests.server.playing import store_game


def plot_box(page):
    return page.get_by_label("Plot", exact=True)


def test_a_typed_plot_that_is_too_long_is_refused_and_never_sent_as_another(page, server, settle):
    sit_down(page, server, "starmada/duel", alone=True)
    orders = sent(page, "/actions")
    plot_box(page).fill("4P4")
    press(page, "Send orders")
    settle(page)
    expect(page.locator(".refusal")).to_contain_text("cannot plot")
    page.reload()
    expect(plot_box(page)).to_have_value("4P4")
    expect(page.locator(".refusal")).to_contain_text("cannot plot")
    plot_box(page).fill("2p1")
    expect(page.locator(".refusal")).to_be_empty()
    press(page, "Send orders")
    expect(page.locator(".prompt")).to_contain_text("Waiting for")
    assert [order["action"]["plots"][0]["move"] for order in orders] == ["2P1"]


def type_and_press(page, settle, target):
    """The reply about a typed plot is drawn between the press and the release."""
    settle(page)
    with held_back(page, "**/queries/plot"):
        plot_box(page).fill("2")
        page.mouse.move(*middle(target))
        page.mouse.down()
    settle(page)
    page.mouse.up()


def test_the_first_press_after_typing_a_plot_counts_though_the_panel_is_drawn_meanwhile(page, server, settle):
    sit_down(page, server, "starmada/duel", alone=True)
    type_and_press(page, settle, button(page, "Forward"))
    expect(plot_box(page)).to_have_value("3")


def test_a_press_on_a_counter_counts_though_the_board_is_drawn_meanwhile(page, server, settle):
    sit_down(page, server, "starmada/duel", alone=True)
    type_and_press(page, settle, page.locator(".hex-counter[data-id=B1] .sm-plate"))
    expect(page.get_by_label("Whose record sheet")).to_have_value("B1")


def test_a_double_click_picks_no_second_hex_when_the_view_has_moved(page, server, settle):
    sit_down(page, server, "starmada/duel", alone=True)
    settle(page)
    ship = page.locator(".hex-counter[data-id=A1] .sm-plate")
    page.mouse.click(*middle(ship))
    page.locator(".stage").press("Shift+ArrowUp")
    click_again(page)
    settle(page)
    expect(plot_box(page)).to_have_value("")
    page.mouse.down()
    page.mouse.up()
    expect(plot_box(page)).not_to_have_value("")


@pytest.fixture
def warned(monkeypatch):
    """Every plot that turns draws a warning."""

    def warnings(engine, seat, action):
        turning = any("P" in plot.move for plot in action.plots)
        return [OrderWarning("It turns its back.", "movement")] if turning else []

    monkeypatch.setattr(Engine, "warnings", warnings)


@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_a_warning_is_shown_beside_the_button_and_must_be_confirmed(new_page, server, check_page, warned, phone):
    page = new_page(warnings=True, phone=phone)
    sit_down(page, server, "starmada/duel", alone=True)
    orders, note, asked = sent(page, "/actions"), page.locator(".order-notes .warnings"), page.get_by_role("dialog")
    plot_box(page).fill("1P")
    expect(note).to_be_in_viewport(ratio=1)
    plot_box(page).fill("1")
    expect(note).to_have_count(0)
    plot_box(page).fill("2P")
    expect(note).to_contain_text("It turns its back.")
    check_page(page, f"warning-note-{'phone' if phone else 'wide'}")

    press(page, "Send orders")
    expect(asked).to_contain_text("It turns its back.")
    click_again(page, button(page, "Send anyway"))
    check_page(page, f"warning-dialog-{'phone' if phone else 'wide'}")
    expect(button(page, "Change the order")).to_be_focused()
    asked.get_by_role("button", name="Rule: movement").click()
    expect(page.locator("dialog .cited")).to_have_attribute("id", "movement")
    page.keyboard.press("Escape")
    press(page, "Change the order")
    expect(plot_box(page)).to_have_value("2P")
    assert not orders
    press(page, "Send orders")
    press(page, "Send anyway")
    expect(page.locator(".prompt")).to_contain_text("Waiting for")
    assert len(orders) == 1
    expect(note).to_have_count(0)


def test_a_double_click_offers_an_alliance_to_one_faction(page, server, settle):
    bench = Bench("move", {"Westmarch": "I.cruiser"}).act("move", done=True)
    game = hexfleet.new_game("frontier/five-player", rules=dict(bench.kit.rules))
    game.states[-1] = pack(bench.state)
    game.bots = {seat: "captain" for seat in game.setting.scenario.seats if seat != "Goths"}
    game_id, tokens = store_game(server.service.store, game)
    take_seats(page, game_id, {"Goths": tokens["Goths"]})
    orders, offers = sent(page, "/actions"), page.get_by_role("button", name="Offer to ally")
    expect(offers).to_have_count(4)
    offers.first.click()
    expect(offers).to_have_count(3)
    settle(page)
    click_again(page, offers.first)
    settle(page)
    assert [order["action"]["type"] for order in orders] == ["offer-alliance"]


def test_no_control_outlives_its_decision_and_fire_waits_for_the_captains_choices(page, server, settle):
    sit_down(page, server, "starblazers/skirmish")
    with held_back(page, "**/queries/courses"):
        press(page, "Send orders")
        expect(page.locator(".prompt")).to_contain_text("Move your ships")
        expect(page.locator(".orders button")).to_have_count(0)
    settle(page)
    expect(page.locator(".refusal")).to_be_empty()
    while "Declare fire" not in page.locator(".prompt").text_content():
        press(page, "Suggest")
        settle(page)
        page.locator(".orders .primary").click()
        settle(page)
    page.evaluate("sessionStorage.clear()")
    with held_back(page, "**/suggestion"):
        page.reload()
        expect(button(page, "Fire")).to_be_disabled()
    expect(button(page, "Fire")).to_be_enabled()
    press(page, "Clear")
    settle(page)
    page.reload()
    expect(button(page, "Fire")).to_be_enabled()
    expect(button(page, "Clear")).to_have_count(0)


@pytest.mark.long_for("frontier/two-player-5", "sfb/cruel-voltage-9", "sfb/siege-duel-3", "starblazers/carriers-4")
@pytest.mark.parametrize(
    ("scenario", "decisions"),
    [("frontier/two-player", 5), ("starblazers/carriers", 4), ("sfb/siege-duel", 3), ("sfb/cruel-voltage", 9)],
)
def test_each_half_made_order_is_the_same_after_a_reload(page, server, settle, scenario, decisions):
    sit_down(page, server, scenario)
    checks, orders = sent(page, "/check"), sent(page, "/actions")
    for _ in range(decisions):
        expect(button(page, "Suggest")).to_be_enabled()
        press(page, "Suggest")
        settle(page)
        shown, previewed = page.locator(".orders").inner_text(), checks[-1]
        page.reload()
        settle(page)
        assert page.locator(".orders").inner_text() == shown
        page.locator(".orders .primary").click()
        settle(page)
        assert orders[-1] == previewed


def test_the_build_panel_comes_after_a_break_and_the_error_goes_with_its_cause(page, server, settle):
    sit_down(page, server, "frontier/first-contact")
    page.route("**/queries/purchases", lambda route: route.abort(), times=1)
    press(page, "Accept placing")
    button(page, "Build").wait_for()
    with cut_off(page):
        press(page, "Build")
        expect(page.locator(".refusal")).to_contain_text("cannot be reached")
    expect(page.locator(".refusal")).to_be_empty()
    expect(page.locator(".toast")).to_have_text("The server is back. Try that again.")
    press(page, "Build")
    expect(page.locator(".prompt")).to_contain_text("end your movement")


def test_a_refusal_in_the_shop_goes_when_the_squadron_changes(page, server, settle):
    sit_down(page, server, "sfb/cruel-voltage")
    draft, shop = page.get_by_role("button", name="Draft the"), button(page, "Build for me")
    while not draft.or_(shop).first.wait_for() and not shop.count():
        draft.first.click()
        settle(page)
    press(page, "Commit")
    expect(page.locator(".refusal")).to_contain_text("SP3001")
    press(page, "Build for me")
    expect(page.locator(".refusal")).to_be_empty()


def test_the_undo_key_does_nothing_behind_a_dialog(page, server, settle):
    sit_down(page, server, "starmada/duel", alone=True)
    undos = sent(page, "/undo")
    press(page, "Send orders")
    expect(button(page, "Undo")).to_be_enabled()
    press(page, "Rules")
    page.get_by_role("dialog").wait_for()
    page.keyboard.press("Control+z")
    settle(page)
    assert not undos
    page.keyboard.press("Escape")
    page.keyboard.press("Control+z")
    expect(plot_box(page)).to_be_visible()
    assert len(undos) == 1
