"""Each warning is given, what it says then happens, and a sound order gets none."""

import pytest

from hexfleet.fleets import hexes
from hexfleet.rulesets.starblazers.model.world import Order
from hexfleet.rulesets.starblazers.play import combat, flights, orders
from hexfleet.rulesets.starblazers.play.aiming import aim
from hexfleet.rulesets.starblazers.play.boarding import board
from hexfleet.rulesets.starblazers.play.damage import settle
from hexfleet.rulesets.starblazers.play.forms import Orders
from hexfleet.rulesets.starblazers.play.hazards import hazards, place
from hexfleet.rulesets.starblazers.play.helm import Course, Move
from hexfleet.rulesets.starblazers.play.morale import end_turn
from hexfleet.rulesets.starblazers.play.movement import MoveStep
from hexfleet.rulesets.starblazers.play.ramming import ram
from hexfleet.rulesets.starblazers.play.sequence import FormStep
from hexfleet.rulesets.starblazers.play.targeting import fire_form
from tests.starblazers.staging import Stage, gun, ship

at = hexes.from_label
FAR = ship("4025")


def warned(stage, step, action):
    step.check(stage.table, "Blue", action)
    return [warning.text for warning in step.warnings(stage.table, "Blue", action)]


def of_form(stage, name, *given, about=None):
    return warned(stage, FormStep(name, ("Blue",), about), Orders([Order(*order) for order in given]))


def of_move(stage, speed, path):
    return warned(stage, MoveStep("Blue"), Move({"A1": Course(speed, path)}))


def sail(stage, speed, path, *then, dice=()):
    stage.table.state.stack.append(step := MoveStep("Blue"))
    stage.run(lambda table: step.apply(table, "Blue", Move({"A1": Course(speed, path)})), *then, dice=dice)


def test_a_turn_that_costs_a_charged_special_weapon_its_shot():
    stage = Stage([ship(special=["SW1"])], [ship("1802")])
    stage.a.charged = 1
    assert of_move(stage, 2, "FF") == []
    assert of_move(stage, 2, "FFR") == [
        "Ship 1 turns too late for its charged special weapon to fire this turn, at Ship 2 or any other. "
        "It stays charged."
    ]
    sail(stage, 2, "FFR")
    assert (fire_form(stage.table, "Blue").lines, stage.a.charged) == ([], 1)
    assert stage.log()[0].endswith("It has turned too late for its charged special weapon to fire this turn.")


def test_a_turn_with_no_target_to_lose_is_routine():
    stage = Stage([ship(special=["SW1"])], [FAR])
    stage.a.charged = 1
    assert of_move(stage, 2, "FFR") == []


def test_a_speed_too_high_to_fire():
    stage = Stage([ship("1025", speed=12, launchers=[{"type": "M3"}])], [ship("1005")])
    assert of_move(stage, 12, "F" * 12) == []
    assert of_move(stage, 13, "F" * 13) == [
        "At speed 13, Ship 1 cannot fire at Ship 2 or any other moving ship. It could at 12."
    ]
    sail(stage, 13, "F" * 13)
    assert not fire_form(stage.table, "Blue").lines
    assert stage.log()[0].endswith("That is too fast to fire at a moving ship. The dash takes 24 special power.")


def test_leaving_the_map_even_with_no_course_given():
    stage = Stage([ship("1003", keep=7), ship("2020")], [FAR], {"battle.morale": False})
    # It is worth 100 for its hull and 20 for its PRF.
    assert warned(stage, MoveStep("Blue"), Move()) == [
        "Ship 1 leaves the map, for good. The enemy scores 60 points, and you lose the 7 that it could earn."
    ]
    sail(stage, 6, "F" * 6)
    assert stage.log()[1] == "Ship 1 leaves the battle. Red scores 60."


@pytest.mark.parametrize(
    ("fleet", "warning", "ending"),
    [
        ([ship("1003", vital=True), ship("2020")], "It is vital, so Blue loses the battle.", "objective"),
        ([ship("1003")], "That leaves Blue with no ships, which loses the battle.", "no ships left"),
    ],
)
def test_leaving_the_map_and_losing_by_it(fleet, warning, ending):
    stage = Stage(fleet, [FAR])
    assert of_move(stage, 6, "F" * 6)[-1].endswith(warning)
    sail(stage, 6, "F" * 6, end_turn)
    assert (stage.table.state.result.winners, stage.table.state.result.ending) == (("Red",), ending)


@pytest.mark.parametrize("vital", [False, True])
def test_a_fleeing_ship_leaves_without_a_warning_unless_it_is_vital(vital):
    stage = Stage([ship("1003", vital=vital), ship("2020")], [FAR])
    stage.a.fleeing = True
    assert bool(warned(stage, MoveStep("Blue"), Move())) == vital


def test_a_course_from_which_the_edge_cannot_be_avoided():
    stage = Stage([ship("1109", speed=8, size=20)], [FAR])
    assert of_move(stage, 6, "F" * 6) == []
    assert of_move(stage, 8, "F" * 8) == ["From 1101 at speed 8, no course keeps Ship 1 on the map next turn."]


def test_stress_rocks_mines_and_dust():
    ground = {"asteroids": ["1019", "1018"], "dust": [{"at": "1013"}]}
    stage = Stage([ship("1020", batteries=gun("G"))], [ship("1010")], map=ground)
    place(stage.table, "Red", "orbital", at("1016"), 2)
    place(stage.table, "Red", "stealth", at("1015"), 2)
    assert of_move(stage, 7, "F" * 7) == [
        "Ship 1 enters 2 asteroid hexes: a 75% chance of a hit, for 4d10 each.",
        "Ship 1 enters the mines in 1016: a 75% chance of a hit.",
        "Ship 1 ends in dust: a 50% chance that its radar is out and it cannot fire this turn.",
    ]
    assert of_move(stage, 7, "RFRFLFFFFF") == ["Ship 1 makes 2 stress turns: a 36% chance of a critical hit."]
    # The second rock hits for 4; one known mine goes off for 2; the radar fails.
    sail(stage, 7, "F" * 7, hazards, settle, dice=[3, 4, 1, 1, 1, 1, 3, 4, 6, 4, 4, 5])
    assert (stage.a.damage, aim(stage.table, Order("A1", "turret:0", "fire", "B1"))) == (6, None)


def test_a_crowded_hex():
    stage = Stage([ship("1011", size=5, speed=1), *[ship(size=5, speed=0)] * 5], [FAR])
    # 16 over is -1, so a die of 3 to 6 gives a risk on 1, 2, 3 and 2 faces: 8 in 36.
    (warning,) = of_move(stage, 1, "F")
    assert "hex 1010 is 16 points over the stacking limit" in warning
    assert "22.2% chance of stress or a collision" in warning
    sail(stage, 1, "F", hazards, dice=[1] * 6)
    assert "16 points over the limit" in stage.log()[-1]


def carrier(craft, foe=FAR, **setup):
    return Stage([ship(craft=[{"type": craft}])], [foe], **setup)


def test_a_launch_starts_with_the_mission_for_its_weapon_and_says_what_each_can_do():
    options = orders.orders_form(carrier("Osprey").table, "Blue").lines[0].options
    assert (options[0].do, options[0].help) == (
        "anti-ship",
        "It fires its AT2 at ships, stations and installations. It may ram.",
    )
    assert options[2].help == "It fires its AT2 at installations, and its lasers at craft and ships of class 1 to 2."


@pytest.mark.parametrize(
    ("craft", "mission", "foe", "useless"),
    [
        ("Osprey", "attack", {}, True),
        ("Osprey", "bombing", {}, True),
        ("Osprey", "anti-ship", {"armour": 1}, True),
        ("Merlin", "attack", {}, True),
        ("Osprey", "anti-ship", {}, False),
        ("Osprey", "bombing", {"kind": "station"}, False),
    ],
)
def test_a_mission_with_nothing_to_attack(craft, mission, foe, useless):
    stage = carrier(craft, ship(**foe))
    assert bool(of_form(stage, "orders", ("A1-1", "launch", mission))) == useless
    stage.run(flights.launch, orders=[("A1-1", "launch", mission)])
    shot = aim(stage.table, Order("A1-1", "attack", "weapon", "B1"))
    assert bool(shot and shot.percent) != useless


def test_fighters_and_scouts_launch_without_a_warning():
    stage = carrier("Merlin", ship("4025", craft=[{"type": "Dirk"}]))
    assert [of_form(stage, "orders", ("A1-1", "launch", each)) for each in ("attack", "escort", "recon")] == [[]] * 3


def test_a_shuttle_with_no_marines_to_carry():
    stage = Stage([ship(craft=[{"type": "Pelican", "squadrons": 2}])], [FAR])
    given = [(each, "launch", "shuttle") for each in ("A1-1", "A1-2")]
    assert of_form(stage, "orders", *given) == [
        "Ship 1 Pelican 2 launches empty, since Ship 1 has no marines to spare."
    ]
    stage.run(flights.launch, orders=given)
    assert [each.troops for each in stage.world.aloft()] == [15, 0]


def test_power_spent_for_nothing():
    def spend(do, foe=FAR, rules=None):
        stage = Stage([ship("0101", size=8, special=["SW1"], systems=["magnetron"])], [foe], rules)
        return "".join(of_form(stage, "orders", ("A1", "power", do)))

    assert spend("charge") == spend("wave", ship("2010")) == ""
    assert "This is the last turn" in spend("charge", rules={"battle.turns": 1})
    assert "cannot pierce the armour of any enemy" in spend("charge", ship(armour=2))
    assert "No enemy can come that near" in spend("wave", ship("4025", prf=6))


def test_a_warp_with_a_charged_weapon_into_a_crowd():
    stage = Stage([ship(special=["SW1"], systems=["warp"])], [ship("2010")], map={"asteroids": ["2009"]})
    assert of_form(stage, "orders", ("A1", "power", "warp", "", at("1020"))) == []
    stage.a.charged = 1
    # On its mark 1 time in 6, colliding on 2 in 10. One hex north 1 time in 12, hitting on 2 in 6.
    order = ("A1", "power", "warp", "", at("2010"))
    assert of_form(stage, "orders", order) == [
        "Ship 1 cannot fire its charged special weapon in a turn in which it warps. It stays charged.",
        "Ship 1 has a 3.3% chance to collide with a ship as it comes out.",
        "Ship 1 has a 2.8% chance to hit an asteroid as it comes out.",
    ]
    stage.run(orders.warp, settle, orders=[order], dice=[1, 1, 9, 1, 1, 1, 1])
    assert (stage.a.damage, aim(stage.table, Order("A1", "special:0", "spread:0", "B1"))) == (2, None)


def test_a_vital_ship_that_warps_out():
    stage = Stage([ship(vital=True, systems=["warp"], craft=[{"type": "Osprey"}]), ship()], [FAR])
    stage.a.fleeing = True
    given = [("A1", "power", "warp-out"), ("A1-1", "launch", "anti-ship")]
    assert of_form(stage, "orders", *given) == [
        "Ship 1 Osprey 1 cannot launch, since Ship 1 warps out first.",
        "Ship 1 warps out. It is vital, so Blue loses the battle.",
    ]
    stage.run(orders.warp, flights.launch, end_turn, orders=given)
    assert (stage.world.aloft(), stage.table.state.result.ending) == ([], "objective")


def test_a_flight_too_fast_to_attack():
    stage = carrier("Osprey", ship("1025"))
    stage.aloft("A1-1", "anti-ship", at("1011"), speed=1)
    assert of_form(stage, "craft", ("A1-1", "flight", "fly", "", at("1023"))) == []
    order = ("A1-1", "flight", "fly", "", at("1024"))
    assert of_form(stage, "craft", order) == [
        "Ship 1 Osprey 1 flies 13 hexes, which is too fast to attack Ship 2 this turn. The most is 12."
    ]
    stage.run(flights.fly, orders=[order])
    assert aim(stage.table, Order("A1-1", "attack", "weapon", "B1")) is None


def test_a_squadron_on_its_last_fuel():
    stage = carrier("Osprey", map={"asteroids": ["1012"]})
    squadron = stage.aloft("A1-1", "anti-ship", at("1014"))
    squadron.fuel, stage.a.speed = 1, 10
    assert "cannot land at a speed above 12" in of_move(stage, 13, "RFFFFFFFFFFFFF")[0]
    assert of_form(stage, "craft", ("A1-1", "flight", "land")) == [
        "Ship 1 Osprey 1 flies through 1 asteroid hex: a 33.3% chance of a hit, for 1d4 craft each."
    ]
    assert of_form(stage, "craft") == ["Ship 1 Osprey 1 is on its last turn of fuel. Unless it lands, it will be lost."]
    stage.run(flights.recover)
    assert not squadron.size


def test_mines_with_no_room():
    stage = Stage([ship(mines={"orbital": 4})], [FAR])
    place(stage.table, "Blue", "orbital", at("1009"), 19)
    order = ("A1", "mines", "orbital", "", at("1009"))
    assert of_form(stage, "craft", order) == ["Hex 1009 has no room for 3 of the mines of Ship 1. They will be lost."]
    stage.run(flights.fly, orders=[order])
    assert (stage.world.mines[0].factors, stage.log()[0].endswith("so 3 of them are lost.")) == (20, True)


def test_a_ramming():
    stage = Stage([ship(hull=36, vital=True)], [ship(hull=50, armour=3)], {"ram.desperate_at": 0})
    # Contact on 3 in 10, and then all but light damage, 7 in 10, is 36 or more.
    order = ("A1", "ram", "ram", "B1")
    assert of_form(stage, "ram", order) == [
        "A ramming by Ship 1 can do nothing to the armour of Ship 2.",
        "Ship 1 has a 30% chance to strike Ship 2, and then takes 25 to 75 damage itself, with 36 hull left. "
        "The chance that the ramming destroys it is 21%, which loses the battle.",
    ]
    stage.run(ram, settle, orders=[order], dice=[3, 4])
    assert (stage.a.fate, stage.b.damage) == ("destroyed", 0)


def test_fire_at_armour_and_holding_fire():
    stage = Stage([ship(batteries=gun("G"), launchers=[{"type": "M3"}])], [ship("1005", armour=1), ship("1006")])
    assert of_form(stage, "fire", ("A1", "turret:0", "fire", "B2")) == []
    assert of_form(stage, "fire") == ["Ship 1 has a target, and holds its fire."]
    order = ("A1", "turret:0", "fire", "B1")
    assert of_form(stage, "fire", order) == ["The G fire of Ship 1 cannot pierce the armour of Ship 2."]
    stage.run(combat.direct_fire, settle, orders=[order], dice=[1])
    assert (stage.b.damage, stage.log()[-1]) == (0, "The supra armour of Ship 2 shrugs it off.")


def test_a_blast_that_can_catch_a_friend():
    stage = Stage([ship(special=["SW4"]), ship("1004"), ship("1003")], [ship("1005")])
    stage.a.charged = 1
    # It hits at 80%, and one of two spreads goes north 11 times in 36.
    order = ("A1", "special:0", "spread:2", "B1")
    assert of_form(stage, "fire", order) == [
        "The special weapon of Ship 1 has a 24.4% chance to catch your own Ship 2, in a blast of 50% of 10d10 or more."
    ]
    stage.run(combat.special_fire, settle, orders=[order], dice=[70, *[2] * 10, 1, 4])
    assert stage.world.ships["A2"].damage == 10
    assert "Ship 2 is caught in the blast from Ship 1." in stage.log()


def test_boarders_who_are_outnumbered():
    stage = Stage([ship()], [ship("1009", speed=0)])
    order = ("A1", "marines", "board", "B1")
    assert of_form(stage, "fire", order) == [
        "You will have 15 marines aboard Ship 2, against 30. Boarders cannot be called back."
    ]
    stage.run(board, orders=[order], dice=[1, 1])
    assert (stage.b.boarders, stage.b.troops) == (15, 30)


def test_a_critical_wasted_on_an_empty_launcher():
    stage = Stage([ship()], [ship(batteries=gun("G"), launchers=[{"type": "M3"}])])
    stage.b.loads, about = [0], ("B1", "battery-destroyed")
    assert of_form(stage, "pick", ("B1", "battery", about[1], "turret:0"), about=about) == []
    assert "is empty" in of_form(stage, "pick", ("B1", "battery", about[1], "launcher:0"), about=about)[0]


def test_a_turret_is_offered_defence_only_if_something_can_come_at_its_ship():
    stage = Stage(
        [ship(batteries=gun("A")), ship("3020", batteries=gun("A"))], [ship("1003", launchers=[{"type": "M3"}])]
    )
    assert [(line.unit, line.options[0].do) for line in fire_form(stage.table, "Blue").lines] == [("A1", "defend")]
