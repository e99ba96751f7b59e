"""Each ability and each piece of equipment in play. The dice are scripted, and every one of them must be rolled.

Unless a test says otherwise the target is five hexes ahead, with hull 10, engines 5 and no shields, and its damage
track is H, E, H, nothing, H, nothing.
"""

import pytest

from hexfleet import IllegalActionError
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.rulesets.starmada.shipyard import Defenses
from tests.starmada.building import battery
from tests.starmada.staging import Battle, ship, shots


def volley(weapon, dice, *, mounts="AB", firer="", at="", **target):
    battle = Battle(ship(battery(weapon, mounts), equipment=firer), ship(at=at, **target))
    battle.fire(*["B1"] * len(mounts.split()), dice=dice)
    return battle


def refusal(battle, *targets):
    """Why Blue may not fire. Red's ship must be armed, so that the Combat phase is reached."""
    battle.until("fire")
    with pytest.raises(IllegalActionError) as refused:
        battle.query("odds", shots=shots("A1", targets))
    return refused.value.rule


ARMED = "18, 4+"
ALL_ROUND = battery(ARMED, "ABCDEF")
SHORT, MEDIUM, LONG = "1013", "1010", "1007"


@pytest.mark.parametrize(
    ("abilities", "firer", "target", "needs"),
    [
        ("", "", "", (3, 4, 5)),
        ("Inverted Range Modifiers", "", "", (5, 4, 3)),
        ("Doubled Range Modifiers", "", "", (2, 4, 6)),
        ("No Range Modifiers", "", "", (4, 4, 4)),
        ("", "Advanced Sensors", "", (2, 3, 4)),
        ("Doubled Range Modifiers", "Advanced Sensors", "", (2, 3, 5)),
        ("", "Long Range Sensors", "", (3, 4, 4)),
        ("", "", "ECM", (4, 5, 6)),
        ("", "Electronic Warfare System", "ECM", (3, 4, 5)),
        ("", "", "Stealth Generator", (4, 5, None)),
        ("Minimum Range", "", "", (None, 4, 5)),
        ("Carronade", "", "", (3, 4, None)),
        ("Anti-Fighter", "", "", (None, None, None)),
        ("Anti-Ship", "", "", (3, 4, 5)),
    ],
)
def test_the_roll_needed_in_each_band(abilities, firer, target, needs):
    for hexes, need in zip((("1014", "1012"), ("1011", "1009"), ("1008", "1006")), needs, strict=True):
        for at in hexes:
            battle = Battle(ship(f"9, 4+, {abilities}", equipment=firer), ship(at=at, equipment=target))
            assert battle.query("targets", unit="A1")[0]["B1"].get("need") == need, at


@pytest.mark.parametrize(
    ("weapon", "conditions", "dice", "hits", "damage_dice"),
    [
        ("9, 4+, 2/2/2", {"shields": 2}, [4, 3, 3, 2, 4, 4], 1, 2),
        ("9, 4+, Re-Rolls To-Hit Dice", {}, [3, 4, 4], 1, 1),
        ("9, 4+, Must Re-Roll To-Hit Dice", {}, [6, 3], 0, 0),
        ("9, 4+, 1/2/1, Re-Rolls PEN Dice", {"shields": 2}, [4, 3, 2, 3, 4, 4], 1, 2),
        ("9, 4+, 1/2/1, Must Re-Roll PEN Dice", {"shields": 2}, [4, 3, 2, 2], 1, 0),
        ("9, 4+, Repeating", {}, [4, 6, 3, 4, 4], 2, 2),
        ("9, 4+, 1/2/1, Halves Shields", {"shields": 5}, [4, 3, 2, 4], 1, 1),
        ("9, 4+, Ignores Shields", {"shields": 5}, [4, 4], 1, 1),
        ("9, 4+, 1/2/1, Non-Penetrating", {}, [4, 1, 2, 4], 1, 1),
        ("9, 4+, 1/2/1, Non-Penetrating", {"shields": 2}, [4, 3, 4, 4], 1, 1),
        ("9, 4+, 1/3/1, Non-Penetrating", {"shields": 5}, [4, 6, 6, 6, 4], 1, 1),
        ("9, 5+, 3/1/1", {"at": LONG, "equipment": "ECM"}, [6, 5, 6, 4], 1, 1),
        ("9, 4+, 1/3/1", {"equipment": "Point-Defense System"}, [4, 2, 3, 5, 6], 1, 1),
        ("9, 4+", {"shields": 3, "at": SHORT, "firer": "Carronade"}, [3, 3, 6], 1, 1),
        ("9, 4+", {"shields": 3, "firer": "Carronade"}, [4, 3], 1, 0),
        ("9, 4+, 1/2/1, Energy", {"shields": Defenses(kinetic=1, energy=4, ballistic=2)}, [4, 4, 5, 6], 1, 1),
        ("9, 4+, 1/2/1, Kinetic", {"shields": Defenses(kinetic=1, energy=4, ballistic=2)}, [4, 1, 2, 6], 1, 1),
        ("9, 4+, 1/2/1, Ballistic", {"shields": Defenses(kinetic=1, energy=1, ballistic=3)}, [4, 3, 4, 6], 1, 1),
        ("9, 4+, 1/2/1", {"shields": Defenses(kinetic=1, energy=4, ballistic=2)}, [4, 2, 3, 6], 1, 1),
        ("9, 4+, 2/1/1, Concentrated", {"mounts": "AB AB"}, [4, *[6] * 4], 4, 4),
        ("9, 4+, 2/1/1, Concentrated", {"mounts": "AB AB"}, [3], 0, 0),
    ],
)
def test_from_the_to_hit_roll_to_the_damage_dice(weapon, conditions, dice, hits, damage_dice):
    event = volley(weapon, dice, **conditions).last("volley")
    assert (event.hits, event.effect) == (hits, damage_dice)


CHARTS = {"High": (1, 2, 2, 3, 3, 3), "Medium": (1, 1, 2, 2, 3, 3), "Low": (1, 1, 1, 2, 2, 3)}


@pytest.mark.parametrize("grade", CHARTS)
def test_variable_dice(grade):
    for face, dice in enumerate(CHARTS[grade], 1):
        assert volley(f"9, 4+, {grade} Variable ROF", [face, *[4] * dice, *[1] * dice]).red.hull == 10 - dice
        assert (
            volley(f"9, 4+, {grade} Variable PEN", [4, face, *[2] * dice, *[1] * dice], shields=1).red.hull == 10 - dice
        )
        assert volley(f"9, 4+, {grade} Variable DMG", [4, face, *[1] * dice]).red.hull == 10 - dice


@pytest.mark.parametrize(("kind", "counts"), [("Range-Based", (6, 4, 2)), ("Inverted Range-Based", (2, 4, 6))])
def test_range_based_dice(kind, counts):
    for at, dice in zip((SHORT, MEDIUM, LONG), counts, strict=True):
        assert volley(f"9, 4+, 2/1/1, {kind} ROF", [*[6] * dice, *[1] * dice], at=at).red.hull == 10 - dice
        assert volley(f"9, 4+, 1/2/1, {kind} PEN", [6, *[1] * dice], at=at).red.hull == 10 - dice
        assert volley(f"9, 4+, 1/1/2, {kind} DMG", [6, *[1] * dice], at=at).red.hull == 10 - dice


@pytest.mark.parametrize(
    ("abilities", "target", "dice", "left"),
    [
        ("", "", [1, 2, 4], (9, 4, 10)),
        ("No Hull Damage", "", [1, 2, 3], (10, 4, 10)),
        ("Extra Hull Damage", "", [1, 2, 4], (6, 4, 10)),
        ("Extra Crew Casualties", "", [1, 4, 4], (9, 5, 7)),
        ("Extra Crew Casualties", "Robotic Controls", [1, 4, 4], (9, 5, None)),
        ("Piercing", "", [2], (10, 2, 10)),
        ("Piercing", "Armor Plating", [1, 4, 5, 6], (9, 5, 10)),
        ("", "Armor Plating (4)", [1, 1, 1, 2, 3, 6], (9, 5, 10)),
        ("", "Hardened Engines", [2, 2, 2, 4, 5, 6], (10, 4, 10)),
        ("", "High Performance Engines", [2, 4, 4], (10, 3, 10)),
        ("", "High Performance Engines", [2, 2, 2], (10, 0, 10)),
        ("", "Advanced Construction", [3, 5, 6], (9, 5, 10)),
        ("", "Primitive Construction", [2, 6, 3], (8, 4, 10)),
    ],
)
def test_what_three_damage_dice_do(abilities, target, dice, left):
    red = volley(f"9, 4+, 1/1/3, {abilities}", [4, *dice], equipment=target).red
    assert (red.hull, red.engines, red.crew) == left


@pytest.mark.parametrize(("results", "boxes"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_halves_hull_damage_counts_across_mounts_and_starts_again_each_turn(results, boxes):
    battle = volley("9, 4+, Halves Hull Damage", [4] * results + [1] * results, mounts="AB " * results)
    battle.fire("B1", dice=[4, 1])
    assert battle.red.hull == 10 - boxes


def test_shield_and_weapon_hits_and_their_saves():
    # The track is H, E, H, D, H, a.
    split = Defenses(kinetic=0, energy=3, ballistic=1)
    battle = Battle(
        ship("9, 4+, 2/1/2, Kinetic"),
        ship(battery(ARMED, "AB AB"), shields=split, equipment="Redundant Shielding,Armored Gun Batteries"),
    )
    battle.fire("B1", dice=[4, 4, 4, 4, 6, 6, 5, 4, 5, 4])
    assert (battle.red.shields, battle.red.mounts) == ((0, 2, 0), (0, 1))


def test_damage_is_simultaneous():
    battle = Battle(ship("9, 4+", hull=1, engines=0), ship("9, 4+", hull=1, engines=0))
    battle.fire("B1", red=["A1"], dice=[4, 1, 4, 1])
    assert (battle.blue.fate, battle.red.fate, battle.state.result.winners) == ("destroyed", "destroyed", ())
    # Shields that the first mount knocks down still stop the second. The track is H, E, H, S.
    assert volley("9, 4+", [4, 4, 2, 4, 1], mounts="AB AB", shields=1).red.shields == (0,)


def test_a_ship_with_no_crew_is_out_of_action():
    battle = volley("9, 4+, 1/1/2, Extra Crew Casualties, No Hull Damage", [4, 1, 1], hull=2)
    assert (battle.red.fate, battle.red.hull, battle.state.result.ending) == ("crewless", 2, "annihilation")
    assert battle.world.points == {"Blue": 7, "Red": 0}


@pytest.mark.parametrize(
    ("at", "arcs"),
    [
        ("1012", "AB"),
        ("1113", "B"),
        ("1214", "BD"),
        ("1215", "D"),
        ("1216", "DF"),
        ("1117", "F"),
        ("1018", "EF"),
        ("0917", "E"),
        ("0815", "C"),
        ("0913", "A"),
    ],
)
def test_arcs_and_fixed_mounts(at, arcs):
    rows = ("AB", "BD", "DF", "EF", "CE", "AC")
    battle = Battle(ship(battery("9, 4+", "A B C D E F"), battery("9, 4+, Fixed Mount", " ".join(rows))), ship(at=at))
    bearing = [
        name
        for name, row in zip([*"ABCDEF", *rows], battle.query("targets", unit="A1"), strict=True)
        if "need" in row["B1"]
    ]
    assert bearing == [*arcs, *[arcs] * (len(arcs) == 2)]


def test_refusals_cite_their_rules():
    escort = ship(ALL_ROUND, at="1020")
    battle = Battle(ship("9, 4+", "3, 4+"), [ship(), escort, ship(at="1015")])
    assert [refusal(battle, *at) for at in (["B2"], [None, "B1"], ["B3"], ["A1"], [["B1", "B1"]])] == [
        "arcs",
        "range",
        "range",
        "fire",
        "split-fire",
    ]


@pytest.mark.parametrize("terrain", [{"asteroids": "1012"}, {"planet": "1113"}])
def test_terrain_blocks_sight(terrain):
    assert Battle(ship("9, 4+"), **terrain).query("targets", unit="A1")[0]["B1"]["rule"] == "sight"


def test_indirect_fire_takes_the_range_of_its_path():
    battle = Battle(ship("15, 4+, Indirect"), asteroids="1012")
    battle.fire("B1", dice=[3])
    assert (battle.last("volley").distance, battle.last("volley").hits) == (6, 0)
    walled = Battle(ship("6, 4+, Indirect"), asteroids="0912 1012 1112 0913 1113")
    assert walled.query("targets", unit="A1")[0]["B1"]["rule"] == "sight"


def test_a_sunburst_blocks_sight_for_one_turn():
    battle = Battle(ship("9, 4+", equipment="Sunbursts (1)"))
    battle.task(sunburst="1012")
    battle.orders()
    assert (battle.state.turn, battle.step, battle.blue.working) == (3, "orders", {})
    battle.orders()
    assert battle.step == "fire"


def test_concentrated_banks_roll_once_for_each_target():
    battle = Battle(ship(battery("9, 4+, Concentrated", "AB AB AB")), [ship(), ship(at="1009")])
    battle.fire("B1", "B2", "B1", dice=[4, 1, 1, 3])
    assert [battle.world.ships[each].hull for each in ("B1", "B2")] == [8, 10]


def test_split_fire():
    battle = Battle(ship("9, 4+, 3/1/1, Rapid Target Acquisition"), [ship(), ship(at=SHORT)])
    battle.fire(["B1", "B2"], dice=[4, 4, 1, 1, 3, 1])
    assert [battle.world.ships[each].hull for each in ("B1", "B2")] == [8, 9]


def test_a_large_mount_takes_two_hits_and_is_worse_after_one():
    # Blue's track is H, E, H, a.
    battle = Battle(ship("9, 4+, Large"), ship("9, 4+", shields=2))
    battle.fire(red=["A1"], dice=[4, 4])
    odds = battle.query("targets", unit="A1")[0]["B1"]
    assert (battle.blue.mounts, odds["need"], odds["pen_need"]) == ((1,), 5, 4)
    battle.fire(red=["A1"], dice=[4, 4])
    assert refusal(battle, "B1") == "damage"


@pytest.mark.parametrize(("ability", "ready"), [("Slow Recharge", [False, True]), ("Expendable", [False, False])])
def test_mounts_that_cannot_fire_every_turn(ability, ready):
    battle = Battle(ship(f"9, 4+, {ability}"), ship(ARMED))
    battle.fire("B1", dice=[1])
    for expected in ready:
        battle.orders()
        assert ("Blue" in battle.state.waiting, battle.engine.view("Red").resting["A1"] == []) == (expected, expected)


def test_tracking_is_a_flat_bonus_lost_to_a_gap_or_a_new_target():
    battle = Battle(ship("9, 4+, Tracking"), [ship(), ship(at="1009")])
    needs = []
    for target in ("B1", "B1", "B1", "B2", "B2", None, "B2"):
        battle.fire(target, dice=[1] * bool(target))
        needs.append(target and battle.last("volley").rolls[0].need)
    assert needs == [4, 3, 3, 4, 3, None, 4]


def test_volatile_mounts_hurt_their_own_ship_whatever_its_shields():
    battle = Battle(ship(battery("9, 4+, Volatile", "AB AB AB"), shields=5))
    battle.fire("B1", "B1", "B1", dice=[4, 1, 1, 1, 4, 5, 6, 1, 3])
    assert (battle.blue.hull, battle.red.hull) == (8, 9)


def test_flash_attacks_everything_in_the_hex():
    battle = Battle([ship("9, 4+, 2/1/1, Flash"), ship(at="1010")], ship(equipment="Fighter Bay"))
    assert refusal(battle, "B1") == "flash"
    battle.fire("1010", dice=[4, 1, 1, 4, 4, 1, 1, 4, 5])
    assert [battle.world.ships[each].hull for each in ("A2", "B1")] == [9, 8]
    assert battle.world.flights["B1-fighter-1"].size == 5


@pytest.mark.parametrize(
    ("hidden", "move", "save", "hull"),
    [(False, "3", [3], 9), (False, "3", [4], 10), (False, "P", [], 9), (True, "3", [], 9)],
)
def test_flash_against_a_cloaked_ship(hidden, move, save, hull):
    battle = Battle(ship("9, 4+, Flash"), ship(equipment="Cloaking Device"), rules={"cloak.hidden_movement": hidden})
    battle.orders("", {"move": move, "cloak": True}, dice=[6])
    battle.fire("1013" if move == "3" else "1010", dice=[4, *save, *[1] * (hull < 10)])
    assert (battle.red.hull, battle.red.cloaked, battle.engine.view("Blue").ships["B1"].at) == (
        hull,
        True,
        battle.red.at,
    )


def test_odds_give_nothing_away_about_a_hidden_ship():
    battle = Battle(ship("9, 4+, Flash"), ship(equipment="Cloaking Device"), rules={"cloak.hidden_movement": True})
    battle.orders("", {"move": "3", "cloak": True}, dice=[6])
    assert [battle.query("odds", shots=shots("A1", [at])) for at in ("1010", "1013")] == [{}, {}]


@pytest.mark.parametrize(("faces", "total"), [([1, 3], 4), ([4, 5], 2), ([6, 2], 2), ([6, 6], 0)])
def test_gravimetric_fire_sets_back_the_hyperspace_total(faces, total):
    battle = Battle(ship("9, 4+, 1/1/2, Gravimetric"), ship(equipment="Hyperdrive"))
    battle.orders("", {"jump": True})
    battle.fire(dice=[6])
    battle.orders("", {"jump": True})
    battle.fire("B1", dice=[4, *faces, 1])
    assert (battle.last("set-back").total, battle.red.hyperspace, battle.red.hull) == (total, total + 1, 10)
    assert "1 hit, 2 Gravimetric dice" in battle.log()


@pytest.mark.parametrize(("weapon", "dealt"), [("9, 4+, 1/1/2", 2), ("9, 4+, 1/1/2, Gravimetric", 0)])
def test_gravimetric_dice_are_not_damage_dealt(weapon, dealt):
    # One hit on a ship with no shields gives the weapon's two DMG dice.
    battle = volley(weapon, [4, 2, 4])
    assert battle.last("volley").effect == 2
    assert [ship.damage_dealt for ship in STARMADA.outcome(battle.kit, battle.world, battle.seen("volley"))] == [
        dealt,
        0,
    ]


@pytest.mark.parametrize(
    ("equipment", "dice", "locked"), [("", [2, 3], True), ("", [2, 2], False), (",LRS", [2, 2, 1], True)]
)
def test_primitive_sensors_need_a_lock_each_turn(equipment, dice, locked):
    battle = Battle(ship("9, 4+", equipment="Primitive Sensors" + equipment), ship(ARMED))
    assert refusal(battle, "B1") == "sensor-lock"
    battle.task(lock="B1", dice=dice)
    battle.orders()
    assert ("Blue" in battle.state.waiting) == locked
    battle.task()
    assert refusal(battle, "B1") == "sensor-lock"


def test_the_chance_of_a_lock():
    enemies = [ship(at="1008"), ship(at="1002"), ship(at="1020")]
    battle = Battle(ship(equipment="Primitive Sensors"), enemies, asteroids="1017")
    assert battle.query("locks", unit="A1") == {"B1": pytest.approx(21 / 36)}


def test_the_owner_chooses_what_is_lost():
    # Red's track is Ha, E, H, Q, H, Q.
    battle = Battle(
        ship("9, 4+, 1/1/2"),
        ship(battery(ARMED, "AB EF"), equipment="Hyperdrive,ECM,Cargo Bay (2),Hangar Bay,Launch Bay"),
    )
    battle.orders("", {"jump": True})
    battle.fire("B1", dice=[5, 1, 4])
    with pytest.raises(IllegalActionError, match="must cross off 1 from battery a, not 2"):
        battle.act("Red", "losses", losses=[{"ship": "B1", "mounts": [0, 1], "equipment": ["hyperdrive"]}])
    battle.act("Red", "losses", losses=[{"ship": "B1", "mounts": [0], "equipment": ["hyperdrive"]}], automatic=True)
    assert (battle.red.mounts, battle.red.hyperspace) == ((0, 1), None)
    assert "Red 1 crosses off Gun AB and Hyperdrive." in battle.log()
    battle.fire("B1", dice=[5, 4, 4])
    assert (battle.step, sorted(battle.red.working)) == (
        "orders",
        ["electronic_countermeasures", "hangar_bay", "launch_bay"],
    )


def test_lost_equipment_stops_working():
    battle = Battle(ship("9, 4+, Flash"), ship(equipment="Cloaking Device"))
    battle.orders("", {"cloak": True}, dice=[6])
    battle.fire("1010", dice=[4, 4])
    assert (battle.red.cloaked, battle.red.working) == (False, {})


def test_the_log_explains_a_volley():
    log = volley("9, 4+, 1/1/2, Piercing", [6, 1], at=LONG, equipment="ECM").log()
    assert (
        "Blue 1 fires 1 × Gun [Piercing] at Red 1 (range 8, long range -1, Countermeasures -1): 1 hit, 2 damage dice."
        in log
    )
    assert "Red 1 loses 2 hull, and has 8 hull left." in log
