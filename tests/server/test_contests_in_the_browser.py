"""Leagues, tables and fleets as people use them, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.client.hands import press
from tests.server.clubroom import League
from tests.server.members import Member
from tests.server.test_browser import menu
from tests.server.test_tables import own_ship


@pytest.fixture
def club(launch, new_page, request):
    """Gives a new player, and a page on which they are signed in."""
    server = launch(**getattr(request, "param", {}))

    def sign_in(name, phone=False):
        player, page = Member(server, name), new_page(url=server.url, phone=phone)
        page.goto("/static/icon.svg")
        page.evaluate("token => localStorage.setItem('hexfleet.player-token', token)", player.token)
        return player, page

    return sign_in


def link(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def standings(page):
    return page.locator(".standings tbody tr")


@pytest.mark.long
def test_a_league_of_four_plays_its_first_round(club, check_page):
    ann, bob, cat, dan = pages = [club(name, phone=name == "Bob")[1] for name in ("Ann", "Bob", "<b>Cat</b>", "Dan")]
    ann.goto("/leagues/new?scenario=starmada/duel")
    ann.get_by_label("Name", exact=True).fill("Winter duels")
    ann.get_by_label("Swap sides").uncheck()
    check_page(ann, "league-new")
    ann.get_by_role("button", name="Open it for entries").dblclick()
    expect(ann.locator(".lead").get_by_role("status")).to_have_text("Taking entries: 1 of 4 players.")
    bob.goto("/leagues")
    expect(bob.locator(".contest-list > li")).to_have_count(1)
    for page in pages[1:]:
        page.goto(ann.url)
        press(page, "Enter the league")
        expect(page.get_by_role("button", name="Enter the league")).to_have_count(0)
    league = ann.url
    # Nobody starts it, and the organiser's page follows by itself.
    expect(ann.locator(".ship-lines")).to_contain_text("Concord against Dan Your move")
    expect(bob.locator(".ship-lines")).to_contain_text("Concord against <b>Cat</b>")
    check_page(bob, "league-round-phone")

    for winner, loser in ((ann, dan), (cat, bob)):
        for page in (winner, loser):
            page.locator(".ship-lines").get_by_role("link", name="Play").click()
            press(page, "Send orders")
            expect(page.get_by_role("button", name="Send orders")).to_have_count(0)
        expect(loser.locator(".banner")).to_contain_text("Round 1: finish by")
        menu(loser, "Concede")
        press(loser, "Concede the game")
        expect(winner.locator(".verdict")).to_contain_text("Your rating: 1578 (+78)")
        link(winner, "Back to the league")
        expect(winner).to_have_url(league)

    expect(ann.locator(".lead").get_by_role("status")).to_contain_text("Round 2 of 3")
    expect(standings(ann).locator("th")).to_have_text(["Ann 1578?", "<b>Cat</b> 1578?", "Bob 1422?", "Dan 1422?"])
    expect(standings(ann).locator("td > b")).to_have_text(["1", "1", "0", "0"])
    check_page(ann, "league-standings")
    bob.goto(league)
    expect(bob.locator(".ship-lines")).to_contain_text("against Dan")
    check_page(bob, "league-standings-phone")


@pytest.mark.long
def test_a_table_is_posted_joined_and_fought_with_fleets_that_were_brought(club, check_page):
    (player, ann), (_, bob) = club("Ann"), club("Bob", phone=True)
    ann.goto("/tables")
    link(ann, "Post a table or a challenge")
    ann.get_by_label("Game").first.select_option("starmada")
    ann.get_by_label("Bring your own fleet").check()
    ann.get_by_label("Points for each fleet").fill("400")
    ann.get_by_label("Allow only some stock ships").check()
    for navy in ("Meridian Concord", "Tarn Dominion"):
        ann.get_by_label(navy, exact=True).check()
    ann.get_by_label("Time for each move").select_option("1 day")
    ann.get_by_label("Note").fill("Beginners welcome")
    ann.reload()
    expect(ann.get_by_label("Tarn Dominion", exact=True)).to_be_checked()
    check_page(ann, "table-new")
    ann.get_by_role("button", name="Post the table").dblclick()
    expect(ann.locator(".lead")).to_contain_text("Choose your fleet.")
    table = re.search("/tables/.*", ann.url)[0]
    own_ship(player, table, "Kestrel", name="Nightjar")
    ann.reload()
    cost = {each["name"]: each["points"] for each in player.get(table + "/ships")["ships"]}

    for _ in range(2):
        press(ann, "Add Vigil")
    expect(ann.locator(".fleet-total")).to_contain_text(f"{2 * cost['Vigil'] - 400} over the limit")
    expect(ann.get_by_role("button", name="Hand it in")).to_be_disabled()
    press(ann, "Fewer Vigil")
    ann.get_by_label("Add ships from").select_option("Your ships")
    press(ann, "Add Nightjar")
    ann.reload()
    expect(ann.locator(".fleet-total")).to_have_text(f"{cost['Vigil'] + cost['Kestrel']} of 400 points")
    check_page(ann, "table-fleet")
    press(ann, "Hand it in")
    expect(ann.locator(".fleet-picker h2")).to_have_text("Your fleet Handed in")

    bob.goto("/tables")
    expect(bob.locator(".contest-list > li")).to_contain_text("Own fleets, 400 points")
    check_page(bob, "tables-phone")
    press(bob, "Join Duel")
    bob.get_by_label("Add ships from").select_option("Tarn Dominion")
    press(bob, "Add Maul")
    expect(bob.locator(".fleet-total")).to_have_text(f"{cost['Maul']} of 400 points")
    expect(bob.locator("body")).not_to_contain_text("Nightjar")
    check_page(bob, "table-fleet-phone")
    press(bob, "Hand it in")
    for page in (ann, bob):
        expect(page.locator(".forces")).to_contain_text(re.compile("Vigil.*Nightjar.*Maul"))
    check_page(ann, "table-revealed")
    link(bob, "Go to the game")
    expect(bob.locator(".prompt")).to_contain_text("to play")


@pytest.mark.long
def test_a_player_on_another_page_is_told_of_a_challenge_and_of_a_start(club, check_page):
    (ann, page), (bob, _) = club("Ann", phone=True), club("W" * 30)
    table = ann.open_table(clock={"move_seconds": 3600})
    page.clock.install()
    page.goto("/manual/starmada")
    page.wait_for_load_state("networkidle")
    bob.open_table(challenge=ann.id)
    page.clock.fast_forward(15_000)
    expect(page.locator(".toast")).to_contain_text(f"{bob.name} challenges you to Duel.")
    expect(page).to_have_title(re.compile("^● You are challenged · "))
    game = bob.post(table + "/join")["game"]
    page.clock.fast_forward(15_000)
    expect(page.locator(".site-links .badge")).to_have_text(["1 waiting for you"] * 2)
    expect(page).to_have_title(re.compile("^● Your turn in 1 game, You are challenged · [^●]*$"))
    link(page, "Open it")
    expect(page).to_have_url(re.compile(game))
    expect(page.get_by_role("timer")).to_contain_text(["Ann (Concord)", f"{bob.name} (Dominion)"])
    check_page(page, "named-clocks-phone")


@pytest.mark.long_for("shared")
@pytest.mark.parametrize("club", [{"public_url": "https://games.example"}], ids=["shared"], indirect=True)
def test_a_long_name_leaves_the_points_in_sight_and_a_removed_player_is_told(club):
    (ann, _), (bob, page) = club("Ann"), club("W" * 30, phone=True)
    league = League([ann, bob])
    page.goto("/")
    expect(page.locator(".players-games li")).to_contain_text(["Spring: round 1 ends in 16 minutes"] * 2)
    page.goto(league.path)
    points = standings(page).locator("td > b").first.bounding_box()
    assert points["x"] + points["width"] < 390
    ann.server.api.delete(f"/host/players/{bob.id}", headers=ann.server.as_host).raise_for_status()
    expect(page.locator(".visitor")).to_contain_text("This device has been signed out.")
    expect(standings(page)).to_have_count(0)


@pytest.mark.long
def test_the_home_page_says_who_won_a_league_until_it_is_dismissed(club):
    (ann, _), (bob, page) = club("Ann"), club("Bob")
    league = League([ann, bob], swap_sides=False)
    page.goto("/")
    row = page.locator(".contest-list > li").filter(has_text="Spring")
    expect(row).to_contain_text("Round 1 of 1")
    league.play_round()
    page.reload()
    expect(row).to_contain_text("Won by Ann.")
    press(page, "Dismiss")
    expect(row).to_have_count(0)


@pytest.mark.long
def test_a_challenge_is_declined_and_then_accepted_from_the_home_page(club, check_page):
    (first, ann), (second, bob) = club("Ann", phone=True), club("Bob")
    for answer in ("Decline", "Accept"):
        ann.goto(f"/tables/new?scenario=starmada/duel&challenge={second.id}")
        expect(ann.get_by_role("button", name="Send the challenge")).to_be_visible()
        check_page(ann, "challenge-phone")
        press(ann, "Send the challenge")
        expect(ann.locator(".lead").get_by_role("status")).to_have_text("Waiting for Bob to accept.")
        bob.goto("/")
        expect(bob.locator(".contest-list > li")).to_contain_text("Ann challenges you.")
        check_page(bob, "challenge-home")
        press(bob, answer)
        if answer == "Decline":
            expect(ann.locator(".lead").get_by_role("status")).to_have_text("Closed. Bob declined.")
    for page in (ann, bob):
        expect(page).to_have_url(re.compile("/games/"))
    game = ann.url.rpartition("/")[2]
    for player in (first, second):
        player.move(game)
    second.concede(game)
    for page, change in ((ann, "1578 (+78)"), (bob, "1422 (−78)")):
        page.goto("/ratings")
        expect(page.locator(".contest-list")).to_contain_text(change)
    names = ["Admiral bot", "Ann", "Lieutenant bot", "Bob"]
    assert [each for each in standings(ann).locator("th").all_text_contents() if each in names] == names
    check_page(ann, "ratings-phone")
    check_page(bob, "ratings")
