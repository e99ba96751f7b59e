"""The captain's plan for a turn, its shuttles and its reserve power, each in a position that calls for it."""

import random

import pytest

from hexfleet.authoring import distance, from_label, in_sight
from hexfleet.rulesets.sfb.bots.admiral.factory import admiral
from hexfleet.rulesets.sfb.bots.admiral.foresight import with_forms_announced
from hexfleet.rulesets.sfb.bots.captain.courses import flown, variations
from hexfleet.rulesets.sfb.model.state import POINT, Act
from hexfleet.rulesets.sfb.play.movement.course import Pose, steps_from
from hexfleet.rulesets.sfb.play.orders.decision import Orders
from hexfleet.rulesets.sfb.plugin import SFB
from hexfleet.rulesets.sfb.variants.web.caster import line_of
from tests.sfb.fight import Fight, facing
from tests.sfb.test_captain import ask, command
from tests.sfb.test_captain_skills import disarm, empty


def test_with_empty_tubes_and_no_front_shield_it_turns_before_the_enemy_can_fire_again():
    """The Reaver fired on impulse 32, and can fire on impulse 8. Below speed 5 the Warden would not have moved."""
    fight = Fight("A Warden 2015 A", "B Reaver 2012 D", speed=4)
    empty(fight, "A")
    for mount in fight["B"].mounts:
        mount.fired = fight.world.clock
    fight["A"].shields[0], fight["A"].straight = 0, 9
    plan = ask(fight).plans["A"]
    assert (plan["direction"], plan["speed"] >= 5) == ("forward", True)


@pytest.mark.parametrize("mode", [1, 2, 4])
def test_every_variation_of_a_course_can_be_flown(mode):
    course = flown(Pose((5, 5), 0, mode, False), ["left", *["ahead"] * (mode - 1), "left", "slip-right"], False, 10)
    found = list(variations(course, mode, False, 6))
    assert len(found) >= 6
    for each in found:
        assert all(move in steps_from(pose, mode) for move, pose in zip(each.moves, each.poses, strict=False))
        assert each.poses == flown(each.poses[0], each.moves, False).poses


@pytest.mark.parametrize(("speed", "launched"), [(6, True), (16, False)])
def test_only_a_slow_ship_sends_its_shuttles_out(speed, launched):
    fight = facing(12, plan={"speed": speed} | {f"weapon-{n}": "overload-14" for n in range(4)})
    assert any(act.do == "launch Shuttle" for act in ask(fight).acts) == launched


def test_it_overloads_from_its_batteries_as_it_fires():
    """At range 2 an overload adds 4 damage to a disruptor that hits 5 times in 6, for 2 of the 3 points."""
    fight = facing(2, "Reaver")
    disarm(fight["B"])
    orders = ask(fight)
    assert [act.option for act in orders.acts if act.do.startswith("boost")] == ["overload"]


def test_it_feeds_its_phasers_from_its_batteries():
    fight = facing(2)
    fight["A"].secret.capacitor = POINT
    disarm(fight["B"])
    orders = ask(fight)
    assert "capacitor" in [act.do for act in orders.acts]
    fight.engine.check("A", orders)
    assert len(orders.fire) > 4 + 2


def test_two_phaser_3s_are_enough_for_a_drone_at_range_1():
    """Each does at least 3, and the toughest drone takes 6."""
    fight = facing(8, theirs="Reaver")
    fight["A"].boxes["tractor"] = 0
    fight.act("B", Orders(acts=[Act("B", "drone:11", "IV", "A")], until=2))
    list(command(fight))
    shots = [shot.weapon for event in fight.seen("fired") if event.target == "Drone 1" for shot in event.shots]
    assert (shots, fight["Drone 1"].fate) == (["phaser-3"] * 2, "destroyed")


def test_it_casts_web_between_itself_and_a_slow_ships_overloads():
    hot = {f"weapon-{n}": "overload-16" for n in range(4)}
    fight = Fight("A Orbweaver 2020 A", "B Warden 2013 D", modules=["web"]).allocate(B={"speed": 4} | hot).to(1)
    (cast,) = (act for act in ask(fight).acts if act.do.startswith("cast"))
    wall = line_of(from_label(cast.target), cast.option)
    assert not in_sight(fight["A"].at, fight["B"].at, wall)
    assert distance(wall[2], fight["B"].at) <= 4


def test_the_admiral_foresees_that_a_captain_will_jam_as_it_closes():
    fight = Fight("A Warden 2022 A", "B Reaver 2010 D", speed=12)
    view, rng = fight.engine.view("A"), random.Random(0)
    foreseen = with_forms_announced(admiral(SFB, fight.kit, rng).imagine(view, rng), view, rng).units["B"]
    assert (foreseen.ecm + foreseen.eccm >= 4, view.world.units["B"].ecm) == (True, 0)
