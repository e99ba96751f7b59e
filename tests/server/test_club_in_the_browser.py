"""The club as people meet it, with a browser profile for each device."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import catalogue
from tests.server.members import Member
from tests.server.playing import PLACE, Mock, Seats
from tests.server.test_players import new_tour


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def link_in(page, label):
    """As the proxy would pass it on."""
    return page.get_by_label(label, exact=True).input_value().removeprefix("https://games.example")


@pytest.fixture
def mock():
    """Its own, since a notice may still be on its way when a test ends."""
    yield (service := Mock())
    service.stop()


@pytest.fixture
def club(mock, launch):
    return launch(public_url="https://games.example", webhook_hosts=[mock.url], rate_limit=0)


@pytest.fixture
def device(new_page, club):
    def open_as(member=None, *, host=False, **options):
        page = new_page(url=club.url, **options)
        page.goto("/static/icon.svg")
        kept = {"hexfleet.player-token": member.token if member else "", "hexfleet.host-key": club.key * host}
        page.evaluate("kept => Object.assign(localStorage, kept)", {key: each for key, each in kept.items() if each})
        return page

    return open_as


@pytest.mark.long
def test_a_newcomer_joins_claims_a_seat_and_adds_a_phone_that_is_later_signed_out(club, device, check_page, settle):
    laptop, phone, old = device(), device(phone=True), Seats(club)
    laptop.goto(f"{old.path}#seat={old.tokens['Imperials']}")
    settle(laptop)
    laptop.goto(f"/club#invitation={club.api.get('/host/invitation', headers=club.as_host).json()['code']}")
    laptop.get_by_label("Your name").fill("The h0st")
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_role("alert")).to_contain_text("could be taken for a bot, the host")
    check_page(laptop, "club-join")
    laptop.get_by_label("Your name").fill("<b>Ann</b>")
    laptop.get_by_role("button", name="Join the club").dblclick()
    expect(laptop.locator(".claim")).to_contain_text("seats in 1 game")
    check_page(laptop, "club-claim")
    press(laptop, "Make them mine")
    expect(laptop.locator(".players-games li")).to_contain_text(["Your move"])
    expect(laptop.locator(".saved-games li, .claim")).to_have_count(1)

    laptop.get_by_role("link", name="Club <b>Ann</b>").click()
    press(laptop, "Add a device")
    phone.goto(link_in(laptop, "Your private link"))
    check_page(laptop, "club-add-device")
    press(phone, "I am <b>Ann</b>")
    expect(laptop.locator("dialog")).to_contain_text("is now signed in")
    phone.get_by_role("link", name="Continue").click()
    expect(phone.locator(".prompt")).to_contain_text("Imperials to play")

    laptop.keyboard.press("Escape")
    laptop.get_by_role("button", name=re.compile("Sign out Chrome")).click()
    press(laptop, "Sign it out")
    expect(phone.locator(".banner")).to_contain_text("You are watching")
    phone.goto("/")
    expect(phone.locator(".visitor")).to_be_visible()
    expect(phone.locator(".saved-games li")).to_have_count(0)

    # Safari does this after a week away.
    laptop.evaluate("localStorage.clear()")
    laptop.goto(old.path)
    expect(laptop.locator(".seats .own")).to_contain_text("<b>Ann</b>")


@pytest.mark.long_for("phone", "wide")
@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_two_players_play_share_and_are_looked_after_by_the_host(club, device, mock, check_page, settle, phone):
    def check(page, name):
        # A press that has opened a question is busy until it is answered.
        if not page.locator("dialog").count():
            settle(page)
        check_page(page, f"club-{name}-{'phone' if phone else 'wide'}")

    ann, bob = Member(club, "Ann Okafor-Lindqvist"), Member(club, "Bob")
    anns, bobs, host = device(ann, phone=phone), device(bob, phone=phone), device(host=True, phone=phone)
    anns.goto("/new/frontier/first-contact")
    check(anns, "new-game")
    anns.get_by_role("combobox", name="Goths", exact=True).select_option("")
    press(anns, "Start the game")
    press(anns, "Send them a seat")
    anns.get_by_role("listitem", name="Goths").get_by_role("button", name="Invite a friend").click()
    bobs.goto(link_in(anns, "Invitation for Goths"))
    press(bobs, "Take the seat")
    expect(bobs.locator(".prompt")).to_contain_text("Waiting for Ann Okafor-Lindqvist (Imperials)")
    expect(anns.locator("dialog")).to_contain_text("Bob (Goths)")
    anns.keyboard.press("Escape")
    game = ann.table(ann.games()[0]["id"])
    game.post("Imperials", "/chat", {"text": "Good luck"})
    bobs.locator(".tab-chat").click()
    expect(bobs.locator(".message")).to_contain_text("Ann Okafor-Lindqvist (Imperials)")
    check(bobs, "table")
    press(bobs, "Menu")
    check(bobs, "menu")

    draft = ann.post("/builder/open", {"scenario": "sfb/duel"})["draft"] | {"title": "Ambuscade"}
    ann.post("/library/sfb/scenario", {"body": draft})
    anns.goto("/club")
    anns.get_by_label("Share Ambuscade").check()
    anns.get_by_label("Webhook address").fill(f"{mock.url}/ann")
    press(anns, "Save and send a test")
    assert b"any of your games" in mock.next()[2]
    expect(anns.locator("main").get_by_role("status")).to_contain_text("for all of your games go to Discord")
    check(anns, "me")
    bobs.keyboard.press("Escape")
    press(bobs, "All pages")
    bobs.get_by_role("link", name="Me", exact=True).click()
    press(bobs, "Copy Ambuscade to my library")
    expect(bobs.get_by_label("Share Ambuscade")).not_to_be_checked()
    bobs.get_by_role("link", name="Play Ambuscade").click()
    press(bobs, "Start the game")
    expect(bobs.locator(".bar h1")).to_have_text("Ambuscade")
    bobs.goto("/build/sfb?from=sfb/duel")
    press(bobs, "All pages")
    expect(bobs.get_by_role("group", name="Club").get_by_role("link", name="Me", exact=True)).to_be_visible()
    check(bobs, "builder")

    new_tour(ann)
    ann.post("/me/marks", {"scenarios": {"sfb/duel": "captain"}})
    ann.start(against=bob).post("Imperials", "/concede")
    host.goto("/host")
    press(host, "Remind Ann Okafor-Lindqvist (Imperials)")
    assert b"The host sends a reminder" in mock.next()[2]
    check(host, "host")
    expect(catalogue(anns, "sfb").locator(".beaten")).to_contain_text("Beat the captain")
    anns.goto("/")
    expect(anns.locator(".players-games li")).to_contain_text(["The host has reminded you", "Lost"])
    check(anns, "home")
    anns.get_by_role("link", name="Red Squadron").click()
    expect(anns.get_by_role("heading", name="Red Squadron")).to_be_visible()

    game.act("Imperials", PLACE)
    host.reload()
    host.get_by_role("listitem").filter(has_text="First Contact").get_by_role("button", name="Hand to a bot").click()
    press(host, "Hand it over")
    press(host, "Give back to Bob (Goths)")
    press(host, "Remove Ambuscade")
    press(host, "Remove the game")
    expect(host.locator(".host-games > li")).to_have_count(1)
    press(host, "Remove Bob")
    check(host, "removal")
    press(host, "Remove the player")
    expect(host.get_by_role("region", name="Players")).to_contain_text("Removed")
    bobs.goto("/")
    expect(bobs.locator(".visitor")).to_be_visible()
    press(host, "Restore Bob")
    bobs.goto(link_in(host, "The link for Bob"))
    check(host, "restore")
    press(bobs, "I am Bob")
    expect(bobs.locator(".players-games li")).to_have_count(2)
    host.keyboard.press("Escape")
    old = link_in(host, "The invitation")
    press(host, "Replace the invitation")
    press(host, "Replace it")
    expect(host.get_by_label("The invitation", exact=True)).not_to_have_value(re.compile(f"{old}$"))
    visitor = device(phone=phone)
    visitor.goto(old)
    expect(visitor.get_by_role("alert").first).to_contain_text("This invitation has been replaced")
    check(visitor, "old-invitation")


@pytest.mark.long
def test_the_host_takes_a_name_and_pages_through_the_games(club, device, monkeypatch):
    monkeypatch.setattr("hexfleet.server.play.game_lists.HOST_PAGE", 2)
    club.api.post("/library/sfb/house-rules", json={"body": {"name": "Old", "rules": {}}}, headers=club.as_host)
    for _ in range(3):
        Seats(club)
    desk, phone = device(host=True), device(host=True, phone=True)
    desk.goto("/club")
    desk.get_by_label("Your name").fill("Hilda")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("link", name="Club Hilda")).to_be_visible()
    phone.goto("/club")
    press(phone, "I am Hilda, the host")
    phone.get_by_role("link", name="Club Hilda").click()
    expect(phone.get_by_label("Share Old")).to_be_visible()
    phone.get_by_role("link", name="Host", exact=True).click()
    press(phone, "Next")
    expect(phone.locator(".host-games > li")).to_have_count(1)
    phone.reload()
    press(phone, "Remove First Contact")
    press(phone, "Remove the game")
    expect(phone.locator(".host-games > li")).to_have_count(2)
    phone.goto("/club")
    press(phone, "Sign out here")
    press(phone, "Sign out")
    expect(phone.get_by_role("heading", name="Pick a name")).to_be_visible()


@pytest.mark.long
def test_the_shared_library_is_turned_by_page_and_searched(club, device):
    ann, page = Member(club), device(Member(club), phone=True)
    for n in range(12):
        item = ann.post("/library/sfb/house-rules", body={"name": f"Set {n:02}", "rules": {}})
        ann.do("PUT", f"/library/sfb/house-rules/{item['id']}/sharing", {"shared": True})
    page.goto("/club")
    names = page.get_by_role("region", name="Shared with the club").locator("li b")
    expect(names).to_have_count(10)
    press(page, "Next page of what is shared")
    expect(names).to_have_text(["Set 10", "Set 11"])
    page.get_by_label("Search what is shared").press_sequentially("set 03")
    expect(names).to_have_text(["Set 03"])
    expect(page.get_by_label("Search what is shared")).to_have_value("set 03")
