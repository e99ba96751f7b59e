"""Every row of the critical hit table, what it does to the ship, and how it is mended."""

import pytest

from hexfleet.rulesets.starblazers.model.world import Cause, Order, OwedCritical
from hexfleet.rulesets.starblazers.play import criticals
from hexfleet.rulesets.starblazers.play.aiming import aim
from hexfleet.rulesets.starblazers.play.defence import defence_shots
from hexfleet.rulesets.starblazers.play.helm import handling_of
from hexfleet.rulesets.starblazers.play.orders import orders_form
from hexfleet.rulesets.starblazers.play.view import view_of
from tests.starblazers.staging import Stage, gun, ship


def hit(*dice, chart="criticals", **changes):
    design = {"batteries": gun("G", 2), "special": ["SW1"], "defence": 3, "missile_defence": 1, "systems": ["warp"]}
    stage = Stage([ship(**design | {"craft": [{"type": "Merlin"}]} | changes)], [ship("1005", 3)])
    stage.a.charged, stage.a.owed = 1, [OwedCritical(chart, Cause("F", "gamilon", 4))]
    stage.choice = stage.run(criticals.resolve, dice=dice)
    return stage


def lost_abilities(stage):
    handling, lines = handling_of(stage.kit, stage.a), orders_form(stage.table, "Blue").lines
    able = {
        "guns": aim(stage.table, Order("A1", "turret:0", "fire", "B1")),
        "special": aim(stage.table, Order("A1", "special:0", "spread:0", "B1")),
        "defence": defence_shots(stage.kit, stage.world, stage.a) == (1, 3),
        "turn": handling.steers,
        "slow": handling.least < 6,
        "warp": any(option.do == "warp" for line in lines for option in line.options),
        "launch": any(line.slot == "launch" for line in lines),
    }
    return " ".join(name for name, can in able.items() if not can)


@pytest.mark.parametrize(
    ("dice", "lost", "repair"),
    [
        ((52, 1, 3), "guns", "time"),
        ((61,), "guns special", "repair"),
        ((62,), "special", "repair"),
        ((63,), "guns special", ""),
        ((66, 3, *[31] * 6), "launch", "time"),
        ((71, 4, *[61] * 6), "launch", ""),
        ((72,), "special", ""),
        ((73, 6), "guns", ""),
        ((91, 3), "turn warp", "navigation_repair"),
        ((91, 4), "turn warp", ""),
        ((92,), "special", ""),
        ((93, 1), "defence", "repair"),
        ((94, 6), "special", ""),
        ((95,), "guns special", "repair"),
        ((96,), "guns special", ""),
        ((97, 2), "special turn slow warp launch", "repair"),
        ((98, 5), "warp", ""),
        ((99,), "special", "repair"),
    ],
)
def test_lasting_effects(dice, lost, repair):
    stage = hit(*dice)
    assert (lost_abilities(stage), stage.a.faults[0].repair) == (lost, repair)
    assert len(view_of(stage.table, "Red").faults["A1"]) == 1


@pytest.mark.parametrize("roll", [51, 64, 65, 100])
def test_fatal_hits(roll):
    assert hit(roll).a.fate == "destroyed"


def test_hull_hits_and_hits_on_what_is_not_there():
    assert [hit(50, 1).a.damage, hit(1, 2).a.damage, hit(62, 1, special=[]).a.damage] == [4, 0, 4]


def test_internal_criticals_roll_again_and_stress_has_its_own_column():
    assert hit(12, 50, 61, chart="internal_criticals").a.faults[0].system == "radar"
    assert hit(7, chart="stress_damage").a.faults[0].system == "battle-bridge"


def test_half_effect_engines_hangars_and_secondary_radar():
    shot = Order("A1", "turret:0", "fire", "B1")
    assert aim(hit(60, 1, 2).table, shot).percent == 50
    assert aim(hit(96, systems=["secondary-radar"]).table, shot).chance == 30
    engine = hit(86, 5)
    assert handling_of(engine.kit, engine.a).most == 5
    assert hit(66, 1, 30, 30, 31, 99, 99, 99).world.squadrons["A1-1"].size == 4


@pytest.mark.parametrize(("face", "seat"), [(4, "Blue"), (5, "Red")])
def test_who_picks_the_battery(face, seat):
    stage = hit(80, face, launchers=[{"type": "M2"}])
    assert stage.choice == (seat, "A1", "battery-destroyed")
    stage.run(criticals.resolve, orders=[("A1", "battery", "battery-destroyed", "launcher:0")])
    assert aim(stage.table, Order("A1", "launcher:0", "fire", "B1")) is None


def turns_of_repair(stage, *faces):
    stage.run(criticals.repair)
    for face in faces:
        assert stage.a.faults
        stage.table.state.turn += 1
        stage.run(criticals.repair, dice=[face] if face else [])
    return stage.a.fate or len(stage.a.faults)


def test_repairs_and_fires():
    assert turns_of_repair(hit(61), 2, 3, 4, 5, 6, 6) == 0
    assert turns_of_repair(hit(91, 1), 4, 4, 3) == 0
    assert turns_of_repair(hit(52, 1, 5), None, None, None) == 0
    assert turns_of_repair(hit(81), 4, 2) == 0
    assert turns_of_repair(hit(85), 4, 3, 2) == "destroyed"


@pytest.mark.parametrize(("damage", "owed"), [(34, 0), (35, 1), (70, 2)])
def test_damage_brings_criticals(damage, owed):
    stage = Stage([ship()], [ship()])
    stage.a.damage = damage
    stage.run(criticals.count_criticals, criticals.count_criticals)
    assert len(stage.a.owed) == owed


def test_the_log_says_what_a_fire_needs_and_what_hangs_on_it():
    stage = hit(81)
    assert stage.log()[-1].endswith(
        "On fire; putting it out needs a roll of 1-3, and the ship explodes if 3 tries fail."
    )
    turns_of_repair(stage, 4, 3, 1)
    assert [line.partition(". ")[2] for line in stage.log()[-2:]] == [
        "On fire: not yet put out; putting it out needs a roll of 1, and the ship explodes if that fails.",
        "On fire: put out.",
    ]
