"""Friends in separate browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.playing import PLACE, Seats

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def menu(page, choice):
    press(page, "Menu")
    page.locator(".menu-choices").get_by_role("button", name=choice).click()


def local(link):
    """A link as the proxy would pass it on."""
    assert link.startswith("https://games.example/games/")
    return link.removeprefix("https://games.example")


@pytest.fixture
def sit(new_page, shared, settle):
    def open_seat(game, seat, server=shared, clock=False, **options):
        page = new_page(url=server.url, **options)
        if clock:
            page.clock.install()
        page.goto(f"{game.path}#seat={game.tokens[seat]}")
        settle(page)
        return page

    return open_seat


def test_two_browsers_finish_a_game_with_secret_orders(shared, new_page, settle, check_page, cli, tmp_path):
    host, friend = new_page(url=shared.url), new_page(url=shared.url, phone=True)
    host.goto("/new/starmada/duel")
    host.get_by_role("combobox", name="Dominion", exact=True).select_option("")
    host.get_by_label("Turns").fill("3")
    press(host, "Start the game")
    host.get_by_label("Host key").fill("a guess")
    host.keyboard.press("Enter")
    expect(host.get_by_role("alert").last).to_contain_text("not this server's host key")
    check_page(host, "friends-host-key")
    host.get_by_label("Host key").fill(f" {shared.key} ")
    host.keyboard.press("Enter")

    press(host, "Invite a friend")
    host.get_by_role("listitem", name="Dominion").get_by_role("button", name="Invite a friend").click()
    link = host.get_by_label("Invitation for Dominion", exact=True).input_value()
    check_page(host, "friends-invite")
    host.keyboard.press("Escape")
    promised = host.locator(".dice-line code").text_content()
    friend.goto(local(link))
    expect(friend.locator("dialog")).to_contain_text("You are invited to play Dominion")
    check_page(friend, "friends-invited-phone")
    press(friend, "Take the seat")
    expect(friend.locator(".prompt")).to_contain_text("Dominion to play")
    assert "#" not in friend.url

    # The friend's orders go in while the host's are half made, and neither disturbs nor shows in the other.
    plot = host.get_by_label("Plot", exact=True)
    plot.fill("2P1")
    friend.get_by_label("Plot", exact=True).fill("1S2")
    friend.locator(".orders:not([aria-busy=true])").wait_for()
    press(friend, "Send orders")
    expect(friend.locator(".prompt")).to_contain_text("Waiting for Concord")
    expect(host.locator(".seats .waiting")).to_have_count(1)
    expect(plot).to_have_value("2P1")
    assert "1S2" not in host.content()

    press(friend, "Chat")
    friend.get_by_label("Message", exact=True).fill("Your move, <b>Admiral</b>")
    friend.keyboard.press("Enter")
    expect(host.locator(".tab-chat")).to_have_text("Chat3")
    press(host, "Chat")
    host.get_by_label("Message", exact=True).fill("Patience. I am plotting your doom.")
    host.keyboard.press("Enter")
    expect(friend.locator(".messages")).to_contain_text("plotting your doom")
    expect(host.locator(".messages")).to_contain_text("Your move, <b>Admiral</b>")
    check_page(host, "friends-chat-wide")
    check_page(friend, "friends-chat-phone")
    press(friend, "Orders")
    press(host, "Send orders")
    for page in (host, friend):
        expect(page.locator(".log")).to_contain_text(re.compile("(?=.*1S2)(?=.*2P1)", re.S))

    while not all("Game over" in page.locator(".prompt").text_content() for page in (host, friend)):
        for page in (host, friend):
            settle(page)
            if "to play" in page.locator(".prompt").text_content():
                page.locator(".orders:not([aria-busy=true])").wait_for()
                press(page, "Suggest")
                settle(page)
                page.locator(".orders:not([aria-busy=true]) .primary").click()
                settle(page)
    check_page(friend, "friends-over-phone")

    friend.locator(".orders").get_by_role("button", name="Dice and luck").click()
    expect(friend.locator("dialog")).to_contain_text("This key has the hash that this browser saw")
    expect(friend.locator(".luck figure").first).to_be_visible()
    check_page(friend, "friends-dice-phone")
    with friend.expect_download() as download:
        press(friend, "Export the game")
    download.value.save_as(tmp_path / "game.json")
    assert "Every die came from" in cli("verify", tmp_path / "game.json", "--dice-hash", promised).out
    friend.keyboard.press("Escape")

    first = host.url
    press(friend, "Rematch")
    press(friend, "Change seats")
    expect(friend.locator(".prompt")).to_contain_text("Concord to play")
    press(host, "Join the rematch")
    expect(host.locator(".prompt")).to_contain_text("Dominion to play")
    assert host.url == friend.url != first


@pytest.mark.long
def test_a_sleeping_tab_says_when_it_is_my_turn_and_catches_up(shared, sit, mock, check_page):
    game = Seats(shared)
    page = sit(game, "Goths", clock=True, phone=True)
    expect(page).to_have_title("First Contact · Hexfleet")
    page.evaluate(HIDE, True)
    game.act("Imperials", PLACE)
    page.clock.fast_forward(10_000)
    expect(page).to_have_title("● Your turn · First Contact · Hexfleet")
    expect(page.locator(".prompt")).to_contain_text("Waiting for Imperials")
    page.evaluate(HIDE, False)
    expect(page.locator(".prompt")).to_contain_text("Goths to play")
    # A stream that has gone silent is replaced.
    with page.expect_request("**/events"):
        page.clock.fast_forward(45_000)

    press(page, "Menu")
    check_page(page, "friends-menu-phone")
    press(page, "Turn notices")
    page.get_by_label("Webhook address").fill(f"{mock.url}/mine")
    page.get_by_label("Service").select_option("ntfy")
    press(page, "Save and send a test")
    expect(page.locator("dialog")).to_contain_text("Notices for Goths go to ntfy")
    assert mock.next()[0] == "/mine"
    check_page(page, "friends-notices-phone")
    page.goto("/")
    expect(page.locator(".saved-games")).to_contain_text("Your move")
    # Read at once, since the list's next refresh would put a lost mark back.
    assert page.title() == "● Your turn in 1 game · Hexfleet"


@pytest.mark.long
def test_a_seat_is_relinked_lent_to_a_bot_and_conceded(server, sit, check_page):
    game = Seats(server)
    page, thief = sit(game, "Imperials", server, phone=True), sit(game, "Imperials", server)
    menu(page, "Players and links")
    expect(page.locator("dialog .tip")).to_contain_text("Only this computer can open these links")
    page.get_by_text("A bot, a new player, conceding").click()
    check_page(page, "friends-players-phone")
    press(page, "Replace my link")
    press(page, "Replace the link")
    expect(thief.locator(".toast")).to_contain_text("no longer plays that seat")
    expect(thief.locator(".prompt")).to_contain_text("Waiting for Imperials")

    press(page, "Hand to a bot")
    expect(page.get_by_role("listitem", name="Imperials")).to_contain_text("Bot: captain")
    page.keyboard.press("Escape")
    expect(page.locator(".prompt")).to_contain_text("Waiting for Goths")
    press(page, "Take the seat back")
    expect(page.locator(".orders")).not_to_contain_text("bot is playing")
    menu(page, "Concede")
    press(page, "Concede the game")
    for each in (page, thief):
        expect(each.locator(".prompt")).to_contain_text("Imperials conceded.")


def test_a_friends_secret_order_leaves_my_half_made_one_alone(shared, sit, settle):
    game = Seats(shared, "sfb/duel")
    page = sit(game, "Blue")
    blank = page.locator(".orders").inner_html()
    page.locator(".orders .stepper button:enabled").first.click()
    settle(page)
    half_made = page.locator(".orders").inner_html()
    # The first attempt to catch up is lost on the way.
    page.route("**/log?after=*", lambda route: route.abort(), times=1)
    game.follow_suggestions("Red", 1)
    expect(page.locator(".seats .waiting")).to_have_count(1)
    settle(page)
    assert page.locator(".orders").inner_html() == half_made != blank


def test_a_proxy_whose_server_is_down_is_explained_and_the_order_can_be_sent_again(shared, sit):
    page = sit(Seats(shared, "sfb/duel"), "Blue")
    page.route("**/actions", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    page.locator(".orders .button.primary").last.click()
    expect(page.get_by_text("The server cannot be reached").first).to_be_visible()
    page.unroute("**/actions")
    page.locator(".orders .button.primary").last.click()
    expect(page.locator(".seats .waiting")).to_have_count(1)


@pytest.mark.long
def test_a_link_made_at_the_loopback_address_names_the_network_one(launch, new_page, check_page, monkeypatch):
    # As `--host 0.0.0.0`, though the socket stays on loopback and the addresses are only written into links.
    monkeypatch.setattr("hexfleet.server.http.listening._EVERY_ADDRESS", ("127.0.0.1",))
    monkeypatch.setattr("hexfleet.server.http.listening.is_loopback", lambda host: False)
    monkeypatch.setattr("hexfleet.server.http.listening.network_addresses", lambda: ["192.0.2.7", "192.0.2.8"])
    server = launch()
    assert server.api.post("/games", json={"scenario": "sfb/duel"}).json()["needs"] == "host-key"
    game, port = Seats(server, "frontier/three-player"), server.url.rpartition(":")[2]
    page = new_page(url=server.url)
    page.goto("/static/icon.svg")
    saved = {"version": 1, "id": game.id, "tokens": game.tokens}
    page.evaluate("game => localStorage.setItem(`hexfleet.game.${game.id}`, JSON.stringify(game))", saved)
    page.goto(game.path)
    expect(page.locator(".prompt")).to_contain_text("Imperials to play")
    press(page, "Send them a seat")
    page.get_by_role("listitem", name="Imperials").get_by_role("button", name="Invite a friend").click()
    link = page.get_by_label("Invitation for Imperials", exact=True)
    expect(link).to_have_value(re.compile(f"^http://192.0.2.7:{port}{game.path}#invite="))
    game.tokens["invitation"] = link.input_value().partition("=")[2]
    page.get_by_label("Address in the links").select_option(index=1)
    expect(link).to_have_value(re.compile("^http://192.0.2.8:"))
    check_page(page, "friends-network")
    page.keyboard.press("Escape")
    expect(page.locator(".orders")).to_contain_text("Nobody has taken the invitation for Imperials yet")
    game.post("invitation", "/invitation")
    expect(page.locator(".orders")).not_to_contain_text("Nobody has taken")
    check_page(page, "friends-banner")
