"""The captain and the rungs below it, in staged positions."""

import random

import pytest
from msgspec.structs import replace

from hexfleet.fleets import hexes
from hexfleet.rulesets.starblazers.bots import grid
from hexfleet.rulesets.starblazers.bots.answers import best_answers
from hexfleet.rulesets.starblazers.bots.captain import answer
from hexfleet.rulesets.starblazers.bots.features import features
from hexfleet.rulesets.starblazers.bots.firepower import Firepower, poses_of
from hexfleet.rulesets.starblazers.bots.prediction import predict
from hexfleet.rulesets.starblazers.bots.raids import RaidPlan
from hexfleet.rulesets.starblazers.bots.reach import reach_from, reach_of
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.bots.weights import CAPTAIN, ENSIGN, LIEUTENANT
from hexfleet.rulesets.starblazers.model.world import Order, Pose
from hexfleet.rulesets.starblazers.play.aiming import aim
from hexfleet.rulesets.starblazers.play.helm import MoveDecision, advance, fault_in, handling_of, trace
from hexfleet.rulesets.starblazers.play.orders import form_groups, orders_form
from hexfleet.rulesets.starblazers.play.raking import is_astern
from hexfleet.rulesets.starblazers.play.targeting import fire_form
from tests.starblazers.staging import Stage, gun, ship

GUNS = {"batteries": gun("G", 3, "fore") * 2}
ZONE = {"name": "the buoy", "at": "3014", "radius": 2, "points": 100}


def situation(stage, first="Red", turn=1, habits=CAPTAIN):
    stage.world.first = first
    return Situation(stage.kit, stage.world, turn, "Blue", habits=habits)


def moved(stage, **how):
    """Blue's first ship, after the move that the bot gives it."""
    handling = handling_of(stage.kit, stage.a)
    course = answer(situation(stage, **how), MoveDecision({"A1": handling})).courses["A1"]
    assert not fault_in(handling, course)
    stage.passage = trace(stage.kit, stage.a, handling, course)
    advance(stage.a, course.speed, stage.passage)
    return stage.a


def orders(stage, form=orders_form, **how):
    action = answer(situation(stage, **how), form(stage.table, "Blue"))
    form(stage.table, "Blue").check(stage.kit, action)
    return action.orders


def test_its_arrays_of_courses_end_where_the_rules_say():
    stage = Stage([ship("2014", size=6)], [ship()])
    for stage.a.facing in range(6):
        handling = handling_of(stage.kit, stage.a)
        reach = reach_of(handling, stage.a.facing, (2, 8), 2, 1)
        for n in range(len(reach.paths)):
            passage, start = trace(stage.kit, stage.a, handling, reach.course(n)), grid.cell(stage.a.at)
            assert passage.path[-1] == (*grid.hex_of(start + reach.end[n]), reach.facing[n])
            assert passage.trail == [grid.hex_of(start + step) for step in reach.trail[:, n] if step > -100_000]
            assert passage.stresses == reach.stresses[n]


def test_its_reckoning_of_fire_is_the_rules():
    """It adds 9% of the target's hull, and of 10 more boxes, for the critical of a precision salvo."""
    stage, rng = Stage([ship("2014", batteries=gun("G", 3, "fore"))], [ship(hull=900)]), random.Random(0)
    for _ in range(300):
        stage.b.at = rng.choice(list(hexes.within(stage.a.at, rng.choice([3, 17]))))
        for each in (stage.a, stage.b):
            each.facing, each.speed = rng.randrange(6), rng.choice([0, 3, 6, 9, 13])
        ships = [stage.a, stage.b]
        boxes, _ = Firepower(stage.kit, stage.world, ships, 1).volleys(poses_of(ships))
        shot, salvo = (aim(stage.table, Order("A1", "turret:0", do, "B1")) for do in ("fire", "precision"))
        critical = salvo.criticals * 0.09 * 910 if salvo else 0
        assert boxes[0, 1] == pytest.approx(shot.chance / 100 * (shot.percent / 100 * 15 + critical) if shot else 0)


@pytest.mark.parametrize(("habits", "rakes"), [(CAPTAIN, True), (LIEUTENANT, True), (ENSIGN, False)])
def test_it_gets_astern_when_it_moves_second_and_the_ensign_does_not(habits, rakes):
    stage = Stage([ship("2019", 0, 8, **GUNS)], [ship("2013", 3, 8, **GUNS)])
    assert is_astern(moved(stage, habits=habits), stage.b) == rakes


def test_it_keeps_its_speed_up_under_fire_even_where_it_wants_to_be():
    stage = Stage([ship("3014", 0, 4, **GUNS)], [ship("3008", 3, 8, **GUNS)], zone=ZONE | {"radius": 4})
    assert moved(stage, first="Blue").speed > 3 and stage.kit.in_zone(stage.a.at)


def test_it_expects_an_enemy_to_go_on_as_it_has_been():
    def guess(*wake):
        stage = Stage([ship("2024")], [ship("2010", 3, wake[-1][2])])
        stage.b.wake = [Pose(hexes.from_label(at), facing, speed) for at, facing, speed in wake]
        poses, steady, _ = predict(situation(stage, "Blue"))
        return hexes.label(grid.hex_of(poses.cell[0, 0])), steady[0]

    still, trust_in_still = guess(*[("2010", 3, 0)] * 3)
    faster, trust_in_straight = guess(("2002", 3, 1), ("2005", 3, 3), ("2010", 3, 5))
    _, trust_in_weaving = guess(("2408", 0, 8), ("2206", 4, 8), ("2010", 3, 8))
    assert (still, faster) == ("2010", "2017")
    assert min(trust_in_still, trust_in_straight) > 5 * trust_in_weaving


def test_it_finds_the_way_out_of_a_bay_of_asteroids():
    bay = [f"{c}{r:02}" for c in range(16, 23) for r in range(9, 20) if c >= 20 or r in (9, 10, 18, 19)]
    stage = Stage([ship("1814", 2, 0, **GUNS)], [ship("4214", 0, 0)], map={"asteroids": bay})
    for turn in range(1, 8):
        moved(stage, turn=turn)
        assert stage.kit.asteroids.isdisjoint(stage.passage.trail)
    assert hexes.distance(stage.a.at, stage.b.at) <= 5


@pytest.mark.parametrize(("turn", "warps"), [(11, False), (12, True)])
def test_it_jumps_to_the_zone_on_the_last_turn(turn, warps):
    stage = Stage([ship("1014", systems=["warp"])], [ship("4002")], zone=ZONE)
    assert [(order.do, order.to) for order in orders(stage, turn=turn)] == [("warp", stage.kit.zone)] * warps


@pytest.mark.parametrize(("damage", "closes"), [(0, False), (90, True)])
def test_it_keeps_a_safe_lead_out_of_reach_but_finishes_a_beaten_foe(damage, closes):
    stage = Stage([ship("2014", **GUNS)], [ship("3414", 5, **GUNS)])
    stage.world.held["Blue"], stage.b.damage = 50, damage
    assert (hexes.distance(moved(stage, turn=9).at, stage.b.at) < 14) == closes


@pytest.mark.parametrize(("enemy", "warps"), [("0402", True), ("3604", False)])
def test_it_delivers_a_ship_by_warp_only_out_of_the_enemys_reach(enemy, warps):
    stage = Stage([ship("1024", systems=["warp"], deliver=100)], [ship(enemy)], zone=ZONE)
    assert [order.do for order in orders(stage)] == ["warp"] * warps


@pytest.mark.parametrize(("enemy_score", "turn", "arrives"), [(0, 1, True), (400, 1, False), (400, 11, True)])
def test_it_holds_back_a_delivery_that_would_end_the_battle_in_defeat(enemy_score, turn, arrives):
    stage = Stage([ship("3022", 0, 8, deliver=300), ship("0502")], [ship("0524")], zone=ZONE)
    stage.world.held["Red"] = enemy_score
    assert stage.kit.in_zone(moved(stage, turn=turn).at) == arrives


def test_it_delivers_a_ship_too_fast_to_be_shot():
    stage = Stage([ship("3024", 0, 10, size=2, hull=30, deliver=300)], [ship("3012", 3, 8, **GUNS)], zone=ZONE)
    assert moved(stage).speed >= 13 and stage.kit.in_zone(stage.a.at)


@pytest.mark.parametrize("facing", range(6))
def test_the_answer_that_it_fears_rakes_whenever_the_enemy_could(facing):
    """Against a search of every course of the enemy's, by the rules' own arcs."""
    stage, rng = Stage([ship("2014", 0, 8, **GUNS)], [ship("2014", facing, 10, **GUNS)]), random.Random(facing)
    (threat,) = predict(situation(stage, "Blue")).threats.values()
    theirs, start, rakes = reach_from(facing, threat.searches), stage.b.at, 0
    ours = reach_of(handling_of(stage.kit, stage.a), 0, [8], 3)
    cells = ours.end + grid.cell(rng.choice(list(hexes.ring(start, 8))))
    answers = best_answers([threat], 5, False, ours, cells)

    def raked(at, heading):
        stage.b.at, stage.b.facing = grid.hex_of(at), int(heading)
        shot = stage.b.at != stage.a.at and aim(stage.table, Order("B1", "turret:0", "fire", "A1"))
        return bool(shot) and shot.percent > 100

    for n in range(0, len(cells), 3):
        stage.a.at, stage.a.facing = grid.hex_of(cells[n]), int(ours.facing[n])
        ends = zip(theirs.end + grid.cell(start), theirs.facing, strict=True)
        if any(hexes.distance(grid.hex_of(at), stage.a.at) <= 4 and raked(at, heading) for at, heading in ends):
            rakes += 1
            assert raked(answers.cell[0, n], answers.facing[0, n])
    assert rakes


@pytest.mark.parametrize("wave", [False, True])
def test_it_keeps_a_frail_ship_out_of_a_wave_that_has_yet_to_move(wave):
    stage = Stage([ship("2420", 0, 4, size=2, hull=30, **GUNS)], [ship("2404", 3, 8, systems=["magnetron"])])
    stage.b.wave = wave
    assert (hexes.distance(moved(stage, first="Blue").at, stage.b.at) > 16) == wave


@pytest.mark.parametrize(("speed", "target"), [(12, "B1"), (13, "B2")])
def test_its_bombers_pass_over_a_ship_that_is_too_fast_to_hit(speed, target):
    stage = Stage([ship(craft=[{"type": "Osprey"}])], [ship("1004", 0, speed, hull=30), ship("1810", hull=200)])
    stage.aloft("A1-1", "anti-ship", stage.a.at)
    now = situation(stage)
    assert RaidPlan(now).target(stage.world.squadrons["A1-1"], now.seen).id == target


def test_it_aims_at_the_ship_whose_loss_spoils_the_fleets_morale():
    stage = Stage([ship(batteries=gun("G", 3))], [ship("1007", 3), ship("1013", 0, flagship=True)])
    assert [order.target for order in orders(stage, fire_form)] == ["B2"]


@pytest.mark.parametrize(("other", "launches"), [("3020", 0), ("1011", 2)])
def test_it_holds_its_missiles_until_they_can_swamp_the_defence(other, launches):
    armed = {"launchers": [{"type": "M3"}]}
    stage = Stage([ship(**armed), ship(other, **armed)], [ship("1005", defence=9)])
    assert len(orders(stage, fire_form)) == launches


@pytest.mark.parametrize(("damage", "given"), [(100, []), (280, ["unlink"])])
def test_it_disbands_a_group_whose_damage_would_put_a_sound_leader_to_flight(damage, given):
    stage = Stage([ship(hull=200, systems=["acacbi"], special=["SW1"]), ship("1011", hull=300, prf=1)], [ship("3020")])
    stage.run(form_groups)
    stage.world.ships["A2"].damage, stage.a.charged = damage, 1
    assert [order.do for order in orders(stage)] == given


def test_it_sends_a_picket_to_an_empty_zone_by_smite():
    stage = Stage([ship("0514", systems=["smite-2"]), ship("0614", size=1)], [ship("0502")], zone=ZONE)
    assert [(order.do, order.target, order.to) for order in orders(stage)] == [("smite-ship", "A2", stage.kit.zone)]


def test_the_features_are_even_in_a_mirror_and_follow_damage():
    stage = Stage([ship(**GUNS)], [ship("2020", **GUNS)])
    even = features(stage.kit, stage.world, 1)
    assert even["Blue"] == even["Red"]
    stage.world.ships["B1"] = replace(stage.b, damage=40)
    found = features(stage.kit, stage.world, 1)
    assert all(found["Blue"][name] > found["Red"][name] for name in ("strength", "hull", "guns", "lead"))
