"""The log at the table: folding, following, paging, pointing, and the keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import press, take_seats
from tests.log.games import play, played
from tests.server.playing import Seats


def sit(page, server, staged):
    game = Seats(server, game=staged)
    take_seats(page, game.id, {staged.waiting[0]: game.tokens[staged.waiting[0]]})
    return game


def test_a_volley_opens_to_its_dice_and_its_names_light_the_board(server, page, check_page):
    staged = played("starmada/carriers", 47)
    game = sit(page, server, staged)
    expect(page.locator(".log .heading").first).to_have_attribute("aria-expanded", "false")
    expect(page.locator(".log .die:visible")).to_have_count(0)
    expect(page.locator(".log-recap:visible")).to_contain_text(f"Turn {staged.turn - 1} in brief: ")
    expect(page.locator(".log [tabindex='0'], .log [role=tree] button:not([tabindex='-1'])")).to_have_count(1)

    item = page.locator(
        ".log-item:visible", has=page.locator(".log-summary", has_text=re.compile(r"loses \d hull"))
    ).first
    row, name = item.locator(".log-summary"), item.locator(".log-summary .log-name").first
    name.hover()
    expect(page.locator(".stage .pointed").first).to_be_attached()
    page.mouse.move(0, 0)
    expect(page.locator(".stage .pointed")).to_have_count(0)
    row.focus()
    page.keyboard.press("ArrowRight")
    expect(name).to_be_focused()
    expect(page.locator(".stage .pointed").first).to_be_attached()
    page.keyboard.press("Enter")
    expect(item.locator(".die").first).to_be_visible()
    expect(item.locator(".cite").first).to_be_visible()
    check_page(page, "log-opened")

    # Two turns later, what the player opened is still open and has the focus.
    words = row.text_content()
    now = server.service.change(game.id, lambda stored: play(stored.game, 72)).game
    expect(page.locator(".log .heading").last).to_contain_text(f"Turn {now.turn}")
    assert now.turn > staged.turn + 1
    expect(page.locator(".log-item", has_text=words).locator(".die").first).to_be_visible()
    expect(page.locator(".log .log-summary:focus-within")).to_have_text(words)


@pytest.mark.long
def test_the_whole_log_is_there_through_paging_replay_and_unfolding(server, new_page, check_page):
    page, staged = new_page(phone=True), played("frontier/three-player", 240)
    game = sit(page, server, staged)
    press(page, "Log")
    page.locator(".log-turn").last.locator(".heading").scroll_into_view_if_needed()
    page.locator(".log .log-name:visible").last.tap()
    expect(page.locator(".stage .pointed").first).to_be_attached()
    turns = page.locator(".log-turn").count()
    press(page, "Show earlier")
    expect(page.locator(".log-turn").nth(turns)).to_be_attached()
    frames = [entry for entry in staged.entries if entry.visible(staged.waiting[0])]
    round_frame = next(n for n, e in enumerate(frames) if any(each.event["type"] == "round" for each in e.events))
    page.get_by_label("Replay").fill(str(round_frame))
    expect(page.locator(".log")).to_have_attribute("data-frame", str(round_frame))
    expect(page.locator(".log .current:visible").last).to_be_in_viewport()
    check_page(page, "log-replay")
    page.get_by_label("Replay").fill("0")
    expect(page.get_by_role("button", name="Show earlier")).to_be_hidden()

    press(page, "Unfold")
    shown = page.locator(".log .line:visible").locator(".log-lead, .log-title").all_text_contents()
    assert shown == ["Set-up", *(line.text for line in staged.log())]
    page.reload()
    press(page, "Log")
    expect(page.get_by_role("button", name="Unfold")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".log [aria-expanded=false]")).to_have_count(0)
    expect(page.locator(".log .die").first).to_be_visible()

    def name_player(stored):
        stored.metadata.seat_access[staged.seats[0]].name = "<b>Ada</b>"

    server.service.change(game.id, name_player)
    page.reload()
    expect(page.locator(".log")).to_contain_text(re.compile(r"Turn \d+: the Imperials[^(.]* \(<b>Ada</b>\)"))


# Notes what the log says whenever it changes, and whether the ship is still on the board.
WATCHING = """ship => {
    const log = document.querySelector(".log");
    window.seen = [];
    const note = () => seen.push([log.textContent, Boolean(document.querySelector(`.stage [data-id="${ship}"]`))]);
    new MutationObserver(note).observe(log, {subtree: true, childList: true});
}"""


@pytest.mark.long
def test_the_log_does_not_give_away_what_the_board_has_yet_to_play(server, new_page):
    whole = played("starmada/duel", 500)
    last = whole.entries[-1]
    [out] = [each.event for each in last.events if each.event["type"] == "ship-out"]
    page, staged = new_page(motion=True), played("starmada/duel", last.number)
    game = sit(page, server, staged)
    page.evaluate(WATCHING, out["ship"])
    server.service.change(game.id, lambda stored: play(stored.game, 500))
    expect(page.locator(".prompt")).to_contain_text("Game over")

    seen = page.evaluate("seen")
    afloat = [text for text, on_board in seen if on_board]
    assert len(set(afloat)) > 1, "the volleys appear one at a time"
    assert not [text for text in afloat if "is destroyed" in text or "victory" in text]
    assert "is destroyed" in seen[-1][0] and "victory" in seen[-1][0]
