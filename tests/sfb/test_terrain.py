"""Planets, suns and asteroids."""

import pytest
from playwright.sync_api import expect

import hexfleet
from hexfleet.fleets.hexes import from_offset
from hexfleet.rulesets.sfb.model.state import Act
from hexfleet.rulesets.sfb.plugin import SFB
from hexfleet.support.errors import IllegalActionError, InputError
from hexfleet.testing.conformance import check_playout
from tests.sfb.fight import Fight

PLAYOUTS = [(["captain", "random"], 4), (["captain", "random"], 7)]


def among(speed=0, ships=("A Warden 2020 A", "B Warden 2010 D"), **places):
    fight = Fight(*ships, modules=["terrain"], extra={"terrain": places})
    return fight.allocate(A={"speed": speed}).to(1)


@pytest.mark.parametrize("kind", ["planets", "suns"])
def test_a_planet_or_sun_blocks_fire(kind):
    fight = among(**{kind: ["2015"]})
    assert not fight.engine.decision("A").solutions
    with pytest.raises(IllegalActionError, match="hides B from A"):
        fight.order(fight.shot("A", "phaser-1", "B"))
    assert among(**{kind: ["2115"]}).engine.decision("A").solutions


def test_each_asteroid_hex_on_the_line_is_a_point_of_ecm():
    fight = among(asteroids=["2020", "2016", "2015", "2014", "2010", "2115"])
    aim = fight.kit.sensors.aim(fight.kit, fight.world, fight["A"], fight["B"])
    # Three between and the two at the ends (P3.33). The one off the line does not count.
    assert (aim.net, aim.shift) == (5, 2)


def test_a_plot_into_a_planet_sheers_off_and_is_dropped():
    fight = among(16, planets=["2019"]).order(A="ahead ahead ahead", until=2)
    assert (fight.where("A"), fight["A"].secret.course) == ("1920 A", [])
    assert [event.hex for event in fight.seen("sheered-off")] == ["2019"]


def test_a_unit_with_no_way_round_loses_its_move_and_turns():
    fight = among(16, planets=["2019", "1920", "2120"]).order(A="ahead", until=2)
    assert fight.where("A") == "2020 B"


def test_a_ship_left_to_itself_goes_round():
    fight = among(16, planets=["2017"], asteroids=["2015", "1915"]).to(20)
    assert not fight.seen("sheered-off")
    assert not fight.seen("pelted")
    assert fight.where("A").endswith("A")


@pytest.mark.parametrize(("speed", "die", "damage"), [(14, 6, 10), (15, 6, 15), (25, 2, 0), (16, 3, 3), (26, 2, 5)])
def test_asteroids_strike_the_front_shield(speed, die, damage):
    fight = among(speed, asteroids=["2019"]).order(A="ahead", dice=[die], until=3)
    assert [event.amount for event in fight.seen("pelted")] == [damage]
    assert [(event.side, event.amount) for event in fight.seen("struck")] == [(1, damage)] * bool(damage)


def test_asteroids_are_safe_at_speed_6():
    fight = among(6, asteroids=["2019"]).order(A="ahead", until=7)
    assert (fight.where("A"), fight.seen("pelted")) == ("2019 A", [])


@pytest.mark.parametrize(
    ("places", "words"),
    [
        ({"planets": ["2020"]}, "A starts in 2020, inside a planet"),
        ({"asteroids": ["9999"]}, "off a map of 42 by 30"),
        ({"suns": ["15"]}, "four digits"),
        ({"suns": ["0101"], "asteroids": ["0101"]}, "0101 holds two kinds"),
    ],
)
def test_bad_terrain_is_refused(places, words):
    with pytest.raises(InputError, match=words):
        among(**places)


def test_the_shoals_conform():
    # The captain keeps clear of planets and asteroids, so the tests above stage those hazards.
    for bots, seed in PLAYOUTS:
        assert check_playout("sfb/shoals", bots, seed, {"game.turn_limit": 4}, probes=3).finished


def test_a_torpedo_whose_first_move_is_into_a_planet_is_lost():
    fight = among(0, ("A Shade 2020 A", "B Warden 2617 D"), planets=["2019"]).order(
        Act("A", "plasma:0", "torpedo", "B")
    )
    assert [event.unit for event in fight.seen("crashed")] == ["Plasma-R 1"]
    assert "Plasma-R 1" in fight.told("crashed")[0]


@pytest.mark.long
def test_the_board_shows_the_terrain_and_offers_no_way_into_it(page, check_page):
    game = hexfleet.new_game("sfb/shoals", seed=1)
    for seat in game.seats:
        game.act(seat, game.suggest(seat))
    reach = SFB.queries()["plot"](game.setting.kit, game.view("Blue"), {"unit": "Resolute"})["reach"]
    assert from_offset(18, 19) in reach
    assert from_offset(18, 20) not in reach
    page.goto("/new/sfb/shoals")
    page.get_by_role("button", name="Start the game").click()
    page.get_by_role("button", name="Allocate").click()
    expect(page.locator(".hex-ground title", has_text="Planet")).to_have_count(3)
    expect(page.locator(".hex-ground title", has_text="Sun")).to_have_count(1)
    page.locator(".sfb-status").wait_for()
    check_page(page, "sfb-shoals")


def test_a_bomb_cannot_be_beamed_into_a_planet():
    fight = Fight("A Warden 2020 A", "B Warden 2010 D", modules=["terrain"], extra={"terrain": {"planets": ["2018"]}})
    targets = fight.allocate(A={"transporter": 1}).to(1).offers("A")["beam-bomb"].targets
    assert ("2018" in targets, "2017" in targets) == (False, True)


def test_a_nimble_ship_takes_one_off_the_die():
    # P3.221: a 6 at speed 16 counts as a 5.
    fight = among(16, ("A Stoat 2020 A", "B Warden 2010 D"), asteroids=["2019"]).order(A="ahead", dice=[6], until=3)
    assert [event.amount for event in fight.seen("pelted")] == [10]


def test_erratic_manoeuvres_add_their_six_hexes_to_the_speed():
    # P3.222.
    fight = Fight("A Warden 2020 A", "B Warden 2010 D", modules=["terrain"], extra={"terrain": {"asteroids": ["2019"]}})
    fight.allocate(A={"speed": 4, "erratic": "on"}).to(1).order(Act("A", "erratic"), A="ahead", dice=[6], until=9)
    assert [(event.speed, event.amount) for event in fight.seen("pelted")] == [(10, 10)]


def test_asteroids_wear_plasma_down_as_phasers_do():
    # P3.24: a 4 at speed 32 is 15 points, which take 7 off the warhead. Its own ECCM covers the one hex of clutter.
    fight = among(0, ("A Wraith 2020 A", "B Warden 2016 D"), asteroids=["2019"])
    assert fight.order(Act("A", "plasma:0", "torpedo", "B"), dice=[4]).to(6).seen("impact")[0].amount == 30 - 7


def test_a_planet_breaks_the_lock_that_launches_and_tractors_need():
    # P2.322.
    ships = ("A Reaver 2020 A", "B Warden 2018 D")
    wanted = {"drone:11", "tractor-2"}
    assert [wanted & set(among(0, ships, planets=[at]).offers("A")) for at in ("2019", "2219")] == [set(), wanted]
