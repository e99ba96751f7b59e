"""Who holds a seat, as people meet it: invitations, cleared storage, watching, visitors and many windows."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import catalogue, lose_reply, press, take_seats
from tests.server.playing import PLACE, Seats
from tests.server.test_browser import menu


def prompt(page):
    return expect(page.locator(".prompt"))


@pytest.fixture
def hosting(server, page):
    """A game whose two seats are at the host's screen, with the dialog of players open."""
    game = Seats(server)
    take_seats(page, game.id, game.tokens)
    press(page, "Send them a seat")
    return game


def invite(page, seat):
    page.locator("dialog").get_by_role("listitem", name=seat).get_by_role("button", name="Invite a friend").dblclick()
    return page.get_by_label(f"Invitation for {seat}", exact=True).input_value()


@pytest.mark.long
def test_a_host_who_checks_an_invitation_keeps_nothing_of_that_seat(hosting, page, new_page, check_page):
    link = invite(page, "Goths")
    for checker, answer in ((page.context.new_page(), "Leave it for my friend"), (new_page(), "Only watch")):
        checker.goto(link)
        expect(checker.locator("dialog")).to_contain_text("An invitation to play Goths")
        check_page(checker, "invitation-checked")
        press(checker, answer)
        checker.close()

    friend = new_page(phone=True)
    friend.goto(link)
    lose_reply(friend, "**/invitation")
    press(friend, "Take the seat")
    expect(friend.locator("dialog")).to_contain_text("cannot be reached")
    friend.reload()
    expect(friend.locator(".seats")).to_contain_text("Gothsyou")
    expect(page.locator("dialog").get_by_role("listitem", name="Goths")).to_contain_text("Joined")
    assert hosting.get("Goths").status_code == 401
    assert hosting.chat("Imperials") == ["Goths is offered to a new player.", "The invitation to Goths was taken."]

    hosting.act("Imperials", PLACE)
    page.goto(link)
    prompt(page).to_contain_text("Waiting for Goths")
    # The friend may come back by the same link, and use their own on another device. A stranger can do neither.
    friend.goto(link)
    prompt(friend).to_contain_text("Goths to play")
    menu(friend, "Players and links")
    friend.get_by_text("Your own link, for your other devices").click()
    check_page(friend, "own-link-phone")
    laptop = new_page()
    laptop.goto(link)
    expect(laptop.locator(".toast")).to_contain_text("has been taken")
    laptop.goto(friend.get_by_label("Your own link", exact=True).input_value())
    prompt(laptop).to_contain_text("Goths to play")


def test_an_inviter_takes_the_seat_back(hosting, page, new_page):
    link = invite(page, "Imperials")
    press(page, "Play it here after all")
    expect(page.locator("dialog").get_by_role("listitem", name="Imperials")).to_contain_text("This screen")
    page.keyboard.press("Escape")
    prompt(page).to_contain_text("Imperials to play")
    (friend := new_page()).goto(link)
    expect(friend.locator(".toast")).to_contain_text("taken or replaced")


def test_seats_outlast_the_clearing_of_script_storage_and_without_them_the_page_says_so(hosting, page, check_page):
    invite(page, "Goths")
    for address in ("/", hosting.path):
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
        page.goto(address)
        expect(page.locator(".saved-games, .prompt")).to_contain_text("Imperials")
    prompt(page).to_contain_text("Imperials to play")
    menu(page, "Players and links")
    expect(page.locator("dialog").get_by_role("listitem", name="Goths")).to_contain_text("Make a new invitation")

    page.context.clear_cookies()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".banner:not(.missed)")).to_contain_text("You are watching")
    press(page, "Is a seat yours?")
    expect(page.locator("dialog")).to_contain_text("ask the host for a new invitation")
    check_page(page, "watching")


def test_a_link_that_a_script_sent_works_and_can_be_made_the_players_alone(server, page):
    game = Seats(server)
    page.goto(f"{game.path}#seat={game.tokens['Imperials']}")
    prompt(page).to_contain_text("Imperials to play")
    assert game.get("Imperials").status_code == 200
    press(page, "Make it mine alone")
    expect(page.locator(".banner:not(.missed)")).to_be_empty()
    assert game.get("Imperials").status_code == 401
    page.reload()
    prompt(page).to_contain_text("Imperials to play")


def test_a_seat_that_two_browsers_kept_under_the_first_release_goes_to_the_friend(server, page, new_page):
    game, friend = Seats(server, "sfb/melee"), new_page()
    game.post("Red", "/join")
    take_seats(friend, game.id, {"Red": game.tokens["Red"]})
    expect(friend.locator(".banner:not(.missed)")).to_contain_text("Make it mine alone")
    take_seats(page, game.id, {seat: game.tokens[seat] for seat in ("Blue", "Red")})
    menu(page, "Players and links")
    expect(page.locator("dialog").get_by_role("listitem", name="Red")).to_contain_text("Joined")
    assert game.tokens["Red"] not in page.evaluate("JSON.stringify(localStorage)")


def test_a_watcher_can_still_take_their_invitation(hosting, page, new_page):
    (friend := new_page()).goto(invite(page, "Imperials"))
    for label in ("Only watch", "Play Imperials", "Take the seat"):
        press(friend, label)
    prompt(friend).to_contain_text("Imperials to play")


@pytest.mark.long
def test_a_game_is_taken_off_the_list_or_deleted_for_everyone(server, page, new_page, check_page):
    hidden, deleted = Seats(server, "starmada/duel"), Seats(server)
    (friend := new_page()).goto(f"{deleted.path}#seat={deleted.tokens['Goths']}")
    for game in (hidden, deleted):
        take_seats(page, game.id, dict([next(iter(game.tokens.items()))]))
    page.goto("/")
    press(page, "Remove First Contact")
    check_page(page, "remove-game")
    press(page, "Delete it for everyone")
    expect(friend.get_by_role("alert")).to_contain_text("There is no game")
    expect(page.locator(".saved-games li")).to_have_count(1)
    page.locator(".saved-games button").click()
    press(page, "Take it off my list")
    expect(page.locator(".saved-games")).to_be_hidden()
    page.reload()
    expect(page.locator(".game-cards")).to_be_visible()
    expect(page.locator(".saved-games")).to_be_hidden()
    assert [game.get(None).status_code for game in (hidden, deleted)] == [200, 404]


@pytest.mark.long
def test_a_visitor_is_not_asked_for_the_key_just_to_look(shared, new_page, settle, check_page):
    draft = shared.api.post("/builder/open", json={"scenario": "sfb/duel"}).json()["draft"] | {"title": "Ambuscade"}
    shared.api.post("/library/sfb/scenario", json={"body": draft}, headers=shared.as_host).raise_for_status()
    page = new_page(url=shared.url, phone=True)
    for address in ("/new/sfb/duel", "/build/sfb", "/rules/sfb", "/tools/starmada/shipyard", "/scenarios", "/"):
        page.goto(address)
        expect(page.locator(".visitor")).to_be_visible()
        settle(page)
        assert (page.locator("dialog").count(), "Ambuscade" in page.content()) == (0, False)
    check_page(page, "visitor-phone")
    press(page, "I am the host")
    page.get_by_label("Host key").fill(shared.key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Learn to play Star Fleet Battles")).to_be_visible()
    expect(catalogue(page, "sfb")).to_contain_text("Ambuscade")
    expect(page.locator(".visitor")).to_have_count(0)


@pytest.mark.long
def test_seven_games_in_sight_all_follow_their_games(server, page):
    games, pages = [Seats(server) for _ in range(7)], [page, *(page.context.new_page() for _ in range(6))]
    for game, each in zip(games, pages, strict=True):
        each.goto(game.path)
        prompt(each).to_contain_text("Waiting for Imperials")
    for game, each in zip(games, pages, strict=True):
        game.act("Imperials", PLACE)
        prompt(each).to_contain_text("Waiting for Goths")


def test_a_player_whose_choice_of_seats_came_second_is_told(server, page):
    game = Seats(server)
    game.post("Goths", "/concede")
    page.goto(f"{game.path}#seat={game.tokens['Imperials']}")
    press(page, "Rematch")
    game.post("Goths", "/rematch", {"swap": True})
    press(page, "Keep our seats")
    expect(page.locator("dialog")).to_contain_text("with the seats changed round. You play Goths.")
    press(page, "Go to the rematch")
    prompt(page).to_contain_text("Waiting for Imperials")


def test_an_open_page_learns_of_a_restore(launch, new_page, cli, tmp_path):
    server = launch()
    game, page, where = Seats(server), new_page(url=server.url), ["--db", server.database, "--data", tmp_path / "data"]
    cli("backup", tmp_path / "b.zip", *where)
    take_seats(page, game.id, {"Imperials": game.tokens["Imperials"]})
    first = page.locator(".dice-line code").text_content()
    game.post("Goths", "/chat", {"text": "Lost words"})
    expect(page.locator(".messages")).to_contain_text("Lost words")
    cli("restore", tmp_path / "b.zip", *where, "--replace")
    # Its next heartbeat would do as well.
    server.service.updates.announce(game.id)
    expect(page.locator(".messages")).to_have_text(re.compile("^The host restored this game"))
    press(page, "Dice and luck")
    expect(page.locator("dialog")).to_contain_text(f"Its hash before was {first}")
    expect(page.locator("dialog")).not_to_contain_text("not as promised")
