"""Fates, survivors and starting damage in Chromium."""

import pytest
from playwright.sync_api import expect

import hexfleet
from tests.builder.test_builder_pages import draft, status
from tests.fleets.battles import conceded, damaged, fought
from tests.fleets.test_campaign_battles import encounter
from tests.running_server import RunningServer
from tests.server.playing import store_game


def open_finished(page, server, game):
    game_id, tokens = store_game(server.service.store, game)
    page.goto(f"/games/{game_id}" + "".join(f"#seat={token}" for token in tokens.values()))
    return game_id


def ships_of(server, page):
    header = server.api.get(f"/games/{page.url.split('/')[4].partition('#')[0]}/export").json()["header"]
    return {s["name"]: s.get("damage", {}) for side in header["scenario"]["setup"]["sides"] for s in side["ships"]}


@pytest.mark.long_for("sfb/squadron-True", "starblazers/skirmish-False")
@pytest.mark.parametrize(
    ("scenario", "phone"), [("starmada/carriers", False), ("sfb/squadron", True), ("starblazers/skirmish", False)]
)
def test_a_finished_battle_lists_its_ships_and_they_fight_on(new_page, server, check_page, scenario, phone):
    game, page = fought(scenario), new_page(phone=phone)
    ships = hexfleet.ship_outcomes(game)
    del game.bots[game.seats[0]]
    game_id = open_finished(page, server, game)
    listed = page.get_by_role("region", name="The ships")
    for ship in ships:
        row = listed.get_by_role("row").filter(has=page.get_by_role("rowheader", name=ship.name))
        expect(row.get_by_role("cell").first).to_have_text(ship.fate.title())
    check_page(page, f"fates-{scenario.partition('/')[0]}")
    page.get_by_role("button", name="Fight on with the survivors").dblclick()
    page.wait_for_url(lambda url: game_id not in url)
    expect(page.locator(".prompt")).not_to_contain_text("Game over")
    assert ships_of(server, page) == {s.name: s.damage for s in ships if s.fate in ("active", "escaped")}
    check_page(page, f"survivors-{scenario.partition('/')[0]}")
    page.go_back()
    expect(page.get_by_role("button", name="Join the next battle")).to_be_visible()


def test_a_watcher_is_told_of_a_side_that_starts_afresh_and_gets_a_game_of_their_own(page, server):
    game = fought("starmada/duel")
    (wreck,) = [ship for ship in hexfleet.ship_outcomes(game) if ship.fate == "destroyed"]
    game_id = open_finished(page, server, game)
    expect(page.get_by_text(f"No ship survived for {wreck.seat}.")).to_be_visible()
    page.get_by_role("button", name="Fight on with the survivors").click()
    page.wait_for_url(lambda url: game_id not in url)
    assert [name for name, damage in ships_of(server, page).items() if not damage] == [wreck.name]


@pytest.mark.long
def test_guests_fight_on_from_their_seats_and_a_watching_guest_is_not_offered_it(new_page, tmp_path):
    shared = RunningServer(tmp_path / "hexfleet.db", public_url="https://games.example/", rate_limit=0)
    try:
        game_id, tokens = store_game(shared.service.store, conceded(damaged("starmada/duel", {"engines": 5})))
        page, friend = new_page(url=shared.url), new_page(url=shared.url)
        fight_on = page.get_by_role("button", name="Fight on with the survivors")
        page.goto(f"/games/{game_id}")
        expect(page.get_by_role("link", name="Open in the builder")).to_be_visible()
        expect(fight_on).to_have_count(0)
        friend.goto(f"/games/{game_id}#seat={tokens['Dominion']}")
        expect(friend.get_by_role("region", name="The ships")).to_be_visible()
        page.goto("/")
        page.goto(f"/games/{game_id}#seat={tokens['Concord']}")
        fight_on.click()
        expect(page.locator(".prompt")).to_contain_text("Steadfast cannot move or turn")
        friend.goto("/")
        expect(friend.get_by_text("Next battle", exact=True)).to_be_visible()
    finally:
        shared.stop()


def test_the_builder_opens_the_survivors_and_edits_their_damage(page, server, check_page):
    game = fought("starmada/duel")
    (left,) = [ship for ship in hexfleet.ship_outcomes(game) if ship.fate != "destroyed"]
    open_finished(page, server, game)
    page.get_by_role("link", name="Open in the builder").click()
    page.get_by_role("button", name=f"{left.name} {left.design}, damaged").click()
    page.locator(".builder-damage summary").click()
    hull = page.get_by_role("spinbutton", name="Hull")
    expect(hull).to_have_value(str(left.damage["hull"]))
    check_page(page, "builder-damage")

    def damage():
        return next(s.get("damage") for side in draft(page)["sides"] for s in side["ships"] if s["name"] == left.name)

    page.get_by_role("button", name="Repair it all").click()
    assert damage() is None
    hull.fill("99")
    expect(page.locator(".builder-damage .problem").first).not_to_be_empty()
    hull.fill("2")
    page.get_by_role("checkbox", name="Mount b1").check()
    page.reload()
    expect(status(page)).to_contain_text("Ready to play")
    assert damage() == {"hull": 2, "mount b1": 1}


def test_an_encounter_shows_the_ships_that_are_left_in_place_of_points(page, server, check_page):
    game = hexfleet.new_game(encounter("starmada", ["Vigil", "Kestrel"], ["Pike"], terrain="asteroids"), seed=1)
    open_finished(page, server, game)
    expect(page.locator(".scoreboard")).to_contain_text("Blue 2 shipsRed 1 shipTurn 1 of 30")
    check_page(page, "encounter")
