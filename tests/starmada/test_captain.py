"""The captain: its map, what it expects of an enemy, the clock, and each system that takes some skill to use."""

import random
from functools import partial

import pytest
from msgspec.structs import replace

from hexfleet.engine.dice import SeededDice
from hexfleet.fleets import hexes
from hexfleet.fleets.paths import reach
from hexfleet.rulesets.starmada.bots import map_arrays
from hexfleet.rulesets.starmada.bots.appraisal import Appraisal
from hexfleet.rulesets.starmada.bots.captain import captain
from hexfleet.rulesets.starmada.bots.courses import courses_of
from hexfleet.rulesets.starmada.bots.enemy_orders import respect_for
from hexfleet.rulesets.starmada.bots.features import features
from hexfleet.rulesets.starmada.bots.prediction import Predictor
from hexfleet.rulesets.starmada.bots.skill import CAPTAIN, ENSIGN, LIEUTENANT, SYSTEMS
from hexfleet.rulesets.starmada.bots.stance import Stance
from hexfleet.rulesets.starmada.model.actions import Orders
from hexfleet.rulesets.starmada.model.setup import Terrain
from hexfleet.rulesets.starmada.play.helm import follow, helm_of
from tests.starmada.building import battery
from tests.starmada.staging import PASS, Battle, ship

ALL_ROUND = "ABCDEF"


def advice(battle, skill=CAPTAIN, seed=1):
    bot = captain(battle.kit, random.Random(seed), skill=skill)
    return bot(battle.engine.decision("Blue"), partial(battle.engine.view, "Blue"))


def forgetting(system):
    assert system in SYSTEMS
    return replace(CAPTAIN, forgets=frozenset({system}))


def move(battle, skill=CAPTAIN, seed=1, red=()):
    battle.engine.act("Blue", advice(battle, skill, seed))
    battle.act("Red", "orders", plots=list(red))


def play_out(battle, skill=CAPTAIN):
    """Red does nothing."""
    while battle.step:
        if "Blue" in battle.state.waiting:
            battle.engine.act("Blue", advice(battle, skill, battle.state.turn))
        else:
            battle.act("Red", PASS[battle.step])


def targets(battle, skill=CAPTAIN):
    battle.until("fire")
    return [at for shot in advice(battle, skill).shots for at in shot.at]


def gap(battle):
    return hexes.distance(battle.blue.at, battle.red.at)


def rocky(seed):
    rng = random.Random(seed)
    spots = [hexes.from_offset(column, row) for column in range(1, 16) for row in range(1, 13)]
    return Terrain(15, 12, frozenset(rng.sample(spots, 20 * seed))), rng


@pytest.mark.parametrize("seed", range(4))
def test_the_chart_agrees_with_the_rules_on_range_bearing_sight_and_ways_round(seed):
    terrain, rng = rocky(seed)
    drawn = map_arrays.MapArrays(terrain, ())
    cells = [map_arrays.hex_of(int(key)) for key in drawn.keys]
    assert len(cells) == 15 * 12 - 20 * seed and all(map(terrain.is_open, cells))
    for origin in rng.sample(cells, 4):
        key, steps = map_arrays.key_of(*origin), reach([origin], terrain.is_open)
        offsets = drawn.keys - key + map_arrays.ORIGIN
        assert map_arrays.DISTANCE[offsets].tolist() == [hexes.distance(origin, at) for at in cells]
        assert map_arrays.BEARING[offsets].tolist() == [
            at != origin and hexes.bearing(origin, at) // 15 for at in cells
        ]
        assert drawn.sight(key).tolist() == [hexes.in_sight(origin, at, terrain.solid) for at in cells]
        assert drawn.steps(key)[:-1].tolist() == [steps.get(at, 1000 + hexes.distance(origin, at)) for at in cells]


@pytest.mark.parametrize("equipment", ["", "Primitive Controls", "Gravatic Engines"])
def test_every_plot_that_it_weighs_is_legal_and_ends_where_it_thinks(equipment):
    battle = Battle(ship(equipment=equipment, at="0202", facing=2), asteroids="0302 0403 0204")
    helm, start = helm_of(battle.blue, battle.kit.rules), (*battle.blue.at, 2)
    courses = courses_of(map_arrays.MapArrays(battle.kit.terrain, ()), helm, start)
    assert courses.plot(0) == "" and len(courses.keys) > 5
    for n in range(len(courses.keys)):
        assert follow(helm, battle.kit.terrain, start, courses.plot(n), "")[-1].pose == courses.pose(n)


@pytest.mark.parametrize(("plot", "expected"), [("", "1005"), ("B", "1001"), ("2", "1013"), ("R", "0607")])
def test_it_expects_an_enemy_to_go_on_as_it_has(plot, expected):
    battle = Battle(ship("9, 4+", at="1028"), ship("9, 4+", at="1005"))
    for _ in range(3):
        battle.orders(red=plot)
    view = battle.engine.view("Blue")
    poses = Predictor(Appraisal(battle.kit, view, view.turn), "Red", random.Random(1)).forecast(20).poses["B1"]
    assert sum(hexes.label(pose[:2]) == expected for pose in poses) >= 12


def test_a_trail_is_short_and_tells_nothing_of_a_hidden_move():
    battle = Battle(ship(at="1028"), ship(equipment="Cloaking Device"), rules={"cloak.hidden_movement": True})
    for _ in range(4):
        battle.orders(red="1")
    assert [hexes.label(pose[:2]) for pose in battle.engine.view("Blue").ships["B1"].trail] == ["1011", "1012", "1013"]
    for _ in range(2):
        battle.orders(red={"move": "P2", "cloak": True}, dice=[6])
    seen = battle.engine.view("Blue").ships["B1"]
    assert (seen.trail, seen.unseen, hexes.label(seen.at)) == ((), 2, "1014")


@pytest.mark.parametrize("skill", [CAPTAIN, LIEUTENANT, ENSIGN])
@pytest.mark.parametrize("engines", [2, 6])
def test_every_rung_finds_its_way_out_of_a_bay_and_round_a_wall(skill, engines):
    wall = [f"12{row:02}" for row in range(9, 20)] + ["1109", "1009", "1119", "1019"]
    blue = ship(battery("9, 3+, 2/1/2", "AB AB"), at="1014", facing=1, engines=engines)
    red = ship(hull=3, engines=0, at="1814")
    battle = Battle(blue, red, asteroids=" ".join(wall), rules={"battle.turns": 20}, dice=SeededDice(1))
    play_out(battle, skill)
    assert battle.red.fate == "destroyed"


def test_it_grows_careful_with_a_lead_and_bold_without_one_as_time_runs_out():
    def caution(lead, turn):
        battle = Battle(ship("9, 4+"), ship("9, 4+"))
        battle.world.points["Blue" if lead > 0 else "Red"], battle.blue.fired = abs(lead), (turn - 1,)
        view = battle.engine.view("Blue")
        return Stance(Appraisal(battle.kit, view, turn), view, "Blue").caution

    assert caution(-20, 10) < caution(0, 10) < caution(0, 2) < caution(20, 2) < caution(20, 10)


@pytest.mark.parametrize(("leader", "fights"), [("Blue", False), ("Red", True)])
def test_in_the_last_turn_it_keeps_a_lead_or_goes_for_the_kill_that_it_needs(leader, fights):
    blue = ship(battery("6, 4+, 2/1/2", ALL_ROUND), hull=2, at="1018", points=50)
    battle = Battle(
        blue, ship(battery("6, 4+, 2/1/2", ALL_ROUND), hull=2, engines=0, points=50), rules={"battle.turns": 1}
    )
    battle.world.points[leader] = 30
    move(battle)
    assert (gap(battle) <= 6 and battle.step == "fire") == fights


def test_in_the_last_turn_it_fires_for_a_kill_and_not_for_damage():
    def chosen(turns):
        dear, cheap = ship(battery("9, 3+, 3/1/2", "AB " * 8), hull=12), ship(hull=2, at="1009")
        return set(targets(Battle(ship(battery("9, 3+", "AB " * 6)), [dear, cheap], rules={"battle.turns": turns})))

    assert (chosen(10), chosen(1)) == ({"B1"}, {"B2"})


def test_the_ensign_fires_at_what_is_nearest():
    battle = Battle(ship(battery("9, 3+", "AB AB")), [ship(), ship("9, 3+", hull=1, at="1009")])
    assert (targets(battle, ENSIGN), targets(battle)) == (["B1", "B1"], ["B2", "B2"])


def test_a_mount_that_must_rest_is_not_spent_on_fighters_with_a_ship_coming():
    blue = ship(battery("9, 3+, 1/2/3, Slow Recharge", ALL_ROUND))
    battle = Battle(blue, ship("9, 4+", equipment="Fighter Bay", at="1003"))
    battle.fly("B1-fighter-1", to="1010")
    assert (targets(battle), targets(battle, forgetting("waiting"))) == ([], ["B1-fighter-1"])


def test_a_volatile_mount_holds_a_shot_that_is_likelier_to_hurt_its_own_ship():
    # A backfire is 1 in 3. Against shields of 5 a hit gets through 1 time in 12, and against none 1 in 2.
    def fired(shields, skill=CAPTAIN):
        return bool(targets(Battle(ship("9, 4+, Volatile"), ship("9, 4+", shields=shields)), skill))

    assert (fired(0), fired(5), fired(5, forgetting("recoil"))) == (True, False, True)


def test_a_tracking_mount_stays_on_its_target():
    battle = Battle(ship("9, 4+, Tracking"), [ship(), ship(at="1009")])
    battle.fire("B2", dice=[1])
    assert targets(battle) == ["B2"]


def test_it_lines_a_fixed_mount_up_on_the_row():
    battle = Battle(ship("12, 3+, Fixed Mount", at="1317"), ship(engines=0))
    move(battle)
    assert battle.step == "fire" and hexes.bearing(battle.blue.at, battle.red.at, battle.blue.facing) == 0


def test_it_fires_indirect_weapons_from_cover():
    def sheltered(skill):
        red = ship(battery("12, 4+", ALL_ROUND), engines=0)
        battle = Battle(
            ship(battery("12, 3+, 3/1/1, Indirect", ALL_ROUND), at="1316", engines=4), red, asteroids="1012"
        )
        move(battle, skill)
        return battle.state.waiting == ("Blue",) and battle.step == "fire"

    assert (sheltered(CAPTAIN), sheltered(forgetting("firing_from_cover"))) == (True, False)


def test_it_brings_a_gravimetric_weapon_to_bear_on_a_ship_that_is_charging():
    battle = Battle(ship(battery("6, 3+, Gravimetric", "EF")), ship(engines=0, equipment="Hyperdrive"))
    battle.red.hyperspace = 5
    move(battle, red=[{"ship": "B1", "jump": True}])
    assert battle.step == "fire" and targets(battle) == ["B1"]


def test_it_flashes_the_hex_of_a_cloaked_ship():
    battle = Battle(ship("9, 3+, Flash"), ship(equipment="Cloaking Device"))
    battle.orders(red={"cloak": True}, dice=[6])
    assert (targets(battle), targets(battle, forgetting("area_fire"))) == (["1010"], [])


def test_an_escort_covers_the_ship_that_fighters_will_attack():
    def distance_to_charge(skill):
        escort = ship(battery("3, 3+, 3/1/1, Anti-Fighter", ALL_ROUND), at="1522", facing=5, engines=6)
        battle = Battle([escort, ship(engines=0, at="1018")], ship(engines=0, equipment="Fighter Bay"))
        move(battle, skill)
        return hexes.distance(battle.blue.at, hexes.from_label("1019"))

    assert 1 <= distance_to_charge(CAPTAIN) <= 3


def test_it_boards_with_just_the_squads_that_it_needs():
    battle = Battle(ship(equipment="Marines (10)", at="1012"), ship(hull=4))
    battle.until("tasks")
    (task,) = advice(battle).tasks
    assert (task.board, task.squads) == ("B1", 4)
    assert not advice(battle, ENSIGN).tasks[0].board


def test_it_lights_a_sunburst_toward_an_enemy_that_outguns_it():
    battle = Battle(ship(equipment="Sunbursts (2)"), ship("9, 3+"))
    battle.until("tasks")
    assert advice(battle).tasks[0].sunburst == "1014"


def test_the_admiral_respects_an_enemy_whose_moves_the_captain_would_have_made():
    def respect(red):
        battle = Battle(ship("9, 4+", at="1024"), ship("9, 4+", at="1402"), dice=SeededDice(1))
        for _ in range(2):
            battle.until("orders")
            battle.engine.act("Red", red(battle.engine.decision("Red"), partial(battle.engine.view, "Red")))
            battle.act("Blue", "orders")
        battle.until("orders")
        return respect_for(battle.kit, battle.engine.view("Blue"), "Red", random.Random(1))

    kit = Battle(ship("9, 4+", at="1024"), ship("9, 4+", at="1402")).kit
    assert respect(lambda *_: Orders()) < 0.4 < respect(captain(kit, random.Random(2)))


def test_the_features_count_fire_that_is_about_to_be_exchanged():
    def red_hull(facing):
        battle = Battle(ship(battery("9, 3+, 2/1/2", "AB AB"), facing=facing), ship(battery("9, 4+", ALL_ROUND)))
        battle.until("fire")
        return features(battle.kit, battle.state)["Red"]["hull"]

    assert red_hull(0) < red_hull(3) - 0.2
