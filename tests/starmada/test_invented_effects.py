"""Each effect that no printed rule has, with scripted dice and hand calculations; and what is refused."""

import icepool
import pytest
from icepool import d6

from hexfleet.editing.manual import manual
from hexfleet.engine.dice import ScriptedDice
from hexfleet.rules.inventions import InventionError
from hexfleet.rulesets.starmada import shipyard
from hexfleet.rulesets.starmada.play.helm import helm_of
from hexfleet.rulesets.starmada.play.usage import VOLLEYS, counting
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.rulesets.starmada.ships.design import checks
from hexfleet.rulesets.starmada.tools.odds_command import odds
from hexfleet.rulesets.starmada.tools.shipyard_page import TOOLS
from hexfleet.support.errors import IllegalActionError, InputError
from hexfleet.support.json_data import to_json_data
from tests.starmada import building
from tests.starmada.building import battery
from tests.starmada.staging import Battle, ship, shots
from tests.starmada.test_captain import ALL_ROUND, gap, move, targets
from tests.starmada.test_odds import agree_with_the_live_game, exactly


def does(effect, **fields):
    return {"does": effect, **fields}


def ion(*effects, **fields):
    return {"invented.ability.ion": {"name": "Ion", "effects": list(effects), **fields}}


def gizmo(*effects, **fields):
    return {"invented.equipment.gizmo": {"name": "Gizmo", "effects": list(effects), **fields}}


def duel(*effects, gun="9, 4+, Ion", red=None, **fields):
    """The plain target's track is H, E, H, nothing, H, nothing."""
    return Battle(ship(gun, **fields), red, rules=ion(*effects))


def on(need):
    return d6.map(lambda face: int(face >= need))


# One mount of a 4+, 2/1/1 weapon at medium range, against shields 2.
@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([does("add_dice", dice="rof"), does("multiply_dice", dice="rof")], (5 @ on(4)) @ on(3)),
        ([does("add_dice", dice="rof", amount=-4)], on(4) @ on(3)),
        ([does("multiply_dice", when={"bands": ["short"]})], (2 @ on(4)) @ on(3)),
        ([does("multiply_dice", when={"target_is": "shielded"})], ((2 @ on(4)) @ on(3)) * 2),
        ([does("roll_for_dice")], ((2 @ on(4)) @ on(3)) @ icepool.Die([0, 1, 1, 2, 2, 3])),
        ([does("reroll", which="ones")], (2 @ d6.reroll([1], depth=1).map(lambda face: int(face >= 4))) @ on(3)),
        ([does("critical", face=5, extra=2)], (2 @ icepool.Die([0, 0, 0, 1, 3, 3])) @ on(3)),
        ([does("critical", roll="pen")], (2 @ on(4)) @ icepool.Die([0, 0, 1, 1, 1, 2])),
        ([does("roll_again", times=1)], (2 @ icepool.Die([0, 0, 0, 1, 1, 1 + on(4)])) @ on(3)),
        ([does("need_limit", limit="at_most")], (2 @ on(4)) @ on(2)),
        ([does("modifier", roll="pen", amount=-2)], (2 @ on(4)) @ on(5)),
    ],
)
def test_damage_dice_agree_with_icepool(effects, expected):
    found = odds(weapon="9, 4+, 2/1/1, ion", range=5, shields=2, rules=ion(*effects)).data["damage_dice"]
    assert found["distribution"] == exactly(dict(zip(expected.outcomes(), expected.probabilities(), strict=True)))


def test_an_endless_chain_has_its_mean():
    # Each die scores 1/2 + 1/6, and earns another 1 time in 3.
    effects = ion(does("roll_again", face=5), does("critical"))
    assert odds(weapon="9, 4+, Ion", range=5, rules=effects).data["hits"]["mean"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("effects", "target", "empty_hits_hull"),
    [
        ([does("critical"), does("track_result")], {"hull": 3}, False),
        ([does("roll_again", times=1), does("no_saves")], {"hull": 2, "equipment": "Armor Plating"}, False),
        ([does("add_dice"), does("extra_loss", system="engines")], {"hull": 2, "engines": 2}, True),
        ([does("add_dice"), does("track_result", result="engines")], {"hull": 2, "engines": 2}, True),
        ([does("add_dice")], {"hull": 2, "equipment": "Gizmo"}, False),
    ],
)
def test_hull_lost_and_kills_agree_with_every_roll_of_the_live_game(effects, target, empty_hits_hull):
    rules = ion(*effects) | gizmo(does("system_save", result="hull")) | {"damage.empty_hits_hull": empty_hits_hull}
    agree_with_the_live_game(Battle(ship("9, 4+, Ion"), ship(**target), rules=rules), target)


def test_a_lasting_effect_starts_next_turn_is_renewed_and_wears_off():
    battle = duel(does("no_damage"), does("lasting", amount=2, turns=2))
    battle.until("fire")
    (chance,) = battle.query("odds", shots=shots("A1", ["B1"]))["B1"]["lasting"]
    assert chance == {"name": "Ion", "effect": "has 2 MP less for the next 2 turns", "chance": pytest.approx(1 / 2)}
    speeds = []
    for face in (4, 4, 1, 1):
        battle.fire("B1", dice=[face])
        speeds.append(helm_of(battle.red, battle.kit.rules).mp)
    assert (speeds, battle.red.hull) == ([3, 3, 3, 5], 10)
    assert "1 hit, 1 Ion die. Ion: Red 1 has 2 MP less for the next 2 turns." in battle.log()


@pytest.mark.parametrize(
    ("ailment", "trigger", "needs"),
    [("marked", "hit", (3, 4)), ("shields_down", "hit", (4, 3)), ("blinded", "firing", (5, 4))],
)
def test_an_ailment_changes_the_next_turns_rolls(ailment, trigger, needs):
    battle = duel(does("lasting", ailment=ailment, trigger=trigger), red=ship(shields=3))
    battle.fire("B1", dice=[4, 1])
    battle.until("fire")
    found = battle.query("targets", unit="A1")[0]["B1"]
    assert (found["need"], found["pen_need"]) == needs


def test_a_fire_burns_in_the_next_end_phase_only():
    battle = duel(does("lasting", ailment="burning", amount=2))
    battle.fire("B1", dice=[4, 4])
    assert battle.red.hull == 10
    battle.fire(None, dice=[1, 2])
    battle.fire(None)
    assert (battle.red.hull, battle.red.engines) == (9, 4) and "Red 1 burns from Ion: 2 damage dice." in battle.log()


def test_a_weapon_that_does_no_damage_is_credited_with_none():
    dealt = []
    for effects in ([does("lasting")], [does("lasting"), does("no_damage")]):
        battle = duel(*effects)
        battle.until("fire")
        engine = battle.engine.copy(ScriptedDice([6] * 9))
        engine.act("Blue", STARMADA.read_action({"type": "fire", "shots": shots("A1", ["B1"])}))
        dealt.append(sum(blow.amount for blow in STARMADA.blows(battle.kit, [e for e, _ in engine.table.events])))
    assert dealt == [1, 0]


def test_ammunition_runs_out():
    battle = duel(does("ammunition", shots=2), gun=battery("9, 4+, Ion", "AB AB"))
    battle.fire("B1", dice=[1])
    battle.fire("B1", "B1", dice=[1, 1])
    with pytest.raises(IllegalActionError, match="an Ion mount fires only 2 times") as refused:
        battle.fire("B1")
    assert refused.value.rule == "invented.ability.ion" and [each.mount for each in battle.decision.mounts] == [1]


def test_a_limit_on_firing_follows_the_ships_move():
    battle = duel(does("cannot_fire", when={"firer_is": "moving"}))
    battle.orders("1")
    assert battle.state.turn == 2
    battle.orders()
    assert battle.step == "fire"


def test_a_blast_catches_the_next_hex_and_warns_of_a_friend():
    battle = Battle([ship("9, 4+, Ion"), ship(at="1012")], rules=ion(does("area_fire", radius=1)))
    (warning,) = battle.warnings("fire", shots=shots("A1", ["1011"]))
    assert "Your Ion fire around 1012 will also attack your own Blue 2" in warning
    battle.fire("1011", dice=[4, 1, 4, 1])
    assert [each.hull for each in battle.world.ships.values()] == [10, 9, 9]


def test_a_backfire_at_short_range_costs_hull_with_no_save():
    risk = does("backfire", need=4, harm="hull", amount=2, when={"bands": ["short"]})
    battle = duel(risk, equipment="Armor Plating", hull=2)
    battle.fire("B1", dice=[1])
    battle.orders("2")
    assert "a chance of 50.00% to destroy it" in battle.warnings("fire", shots=shots("A1", ["B1"]))[0]
    battle.fire("B1", dice=[1, 4])
    assert battle.blue.fate == "destroyed" and "The Ion Gun of Blue 1 backfires: 2 hull hits." in battle.log()


def test_the_log_and_a_warning_cite_the_invention_and_not_the_printed_rule_that_is_like_it():
    battle = duel(does("backfire", need=2, harm="hull", amount=2), hull=2)
    battle.until("fire")
    order = STARMADA.read_action({"type": "fire", "shots": shots("A1", ["B1"])})
    assert [warning.rule for warning in battle.engine.warnings("Blue", order)] == ["invented.ability.ion"]
    battle.fire("B1", dice=[1, 1])
    told = [STARMADA.narrate(battle.kit, battle.seen(tag)[0]) for tag in ("volley", "backfire")]
    assert [each.rule for each in told] == ["invented.ability.ion"] * 2


def test_equipment_works_until_its_box_is_lost_and_is_lost_for_the_next_battle():
    effects = [does("hit_save", need=4), does("incoming_modifier"), does("extra_movement"), does("move_cost")]
    battle = Battle(ship("9, 4+"), ship(equipment="gizmo"), rules=gizmo(*effects, box=True))
    helm = helm_of(battle.red, battle.kit.rules)
    assert (helm.mp, helm.sideslip, battle.kit.records["B1"].track[3]) == (6, 1, "Q")
    with counting(battle.world) as used:
        battle.fire("B1", dice=[5, 4])
        battle.fire("B1", dice=[5, 3, 4])
        battle.fire("B1", dice=[4, 1])
    assert (battle.red.hull, helm_of(battle.red, battle.kit.rules).mp) == (9, 5)
    assert used == {("Red", "Gizmo"): 2, ("Blue", VOLLEYS): 3} and "(range 5, Gizmo -1)" in battle.log()
    assert list(STARMADA.ships(battle.kit, battle.world, battle.events))[1].damage["gizmo"] == 1


def test_only_the_volleys_in_which_it_applies_are_counted():
    battle = duel(does("modifier", when={"last_turn": "same_target"}))
    with counting(battle.world) as used:
        for _ in range(3):
            battle.fire("B1", dice=[1])
    assert used == {("Blue", "Ion"): 2, ("Blue", VOLLEYS): 3}


def test_the_captain_rests_a_mount_only_if_that_pays():
    def second_shot(times):
        battle = duel(does("multiply_dice", times=times, when={"last_turn": "rested"}))
        battle.fire("B1", dice=[1])
        return targets(battle)

    assert (second_shot(1), second_shot(5)) == (["B1"], [])


def test_the_captain_holds_a_shot_that_costs_more_than_it_gains():
    def fired(need):
        return targets(duel(does("backfire", need=need, harm="hull"), red=ship("9, 4+")))

    assert (fired(6), fired(2)) == (["B1"], [])


def test_the_captain_spreads_a_lasting_effect():
    effects = ion(does("no_damage"), does("lasting", ailment="burning", trigger="hit", turns=3))
    battle = Battle(ship(battery("9, 3+, 3/1/1, Ion", "AB AB")), [ship(), ship(at="1009")], rules=effects)
    assert sorted(targets(battle)) == ["B1", "B2"]


def test_the_captain_moves_to_suit_its_conditions():
    def after_moving(effect):
        battle = duel(effect, gun=battery("9, 4+, Ion", ALL_ROUND), red=ship(engines=0))
        move(battle)
        return battle

    assert after_moving(does("cannot_fire", when={"firer_is": "moving"})).blue.moved == 0
    assert gap(after_moving(does("multiply_dice", times=4, when={"bands": ["long"]}))) > 6
    assert gap(after_moving(does("multiply_dice", times=4, when={"bands": ["short"]}))) <= 3


RULES = ion(does("multiply_dice", when={"bands": ["long"]}), factor=2, excludes=["piercing"]) | gizmo(
    does("hull_slots", faces=[6]), drat_factor=4, space=30, space_in="su"
)


def test_a_design_is_priced_converted_and_printed_with_them():
    plain = building.review("12, 4+", hull=6)
    found = building.review("12, 4+, ion", hull=6, equipment="GIZMO", rules=RULES)
    # The mount takes 12 × 2 ÷ 4 × 3 = 18 SU, and its ORat is 18 × 17 ÷ 12.
    assert (plain.free_space - found.free_space, found.orat - plain.orat, found.drat) == (18 + 30, 25.5, 4 * 12)
    assert [slot.count("H") for slot in found.damage_track] == [0, 0, 0, 0, 0, 1] and not found.faults + found.warnings
    assert (plain.vbam.range_class, found.vbam.range_class, found.vbam.dv > plain.vbam.dv) == ("", "Long-Range", True)
    assert shipyard.pdf(found.design, RULES).startswith(b"%PDF")
    assert TOOLS["catalogue"]({"rules": RULES})["abilities"][-1]["effect"] == "At long range, DMG is multiplied by 2."
    assert "Gizmo" in str(
        next(each for each in manual(STARMADA, STARMADA.rules.override(RULES)) if each.id == "equipment")
    )


@pytest.mark.parametrize("form", ["toml", "drake", "spreadsheet"])
def test_a_file_keeps_them_and_its_ship_cannot_fight_without_their_rules(form):
    rules = RULES | gizmo(does("hit_save"), box=True)
    design = building.review("12, 4+, Ion", equipment="Gizmo", rules=rules).design
    text = shipyard.write(design, form, rules)
    assert shipyard.parse(text, rules).ships[0].ship == design and design.invented == ("Gizmo", "Ion")
    faults = shipyard.review(shipyard.parse(text).ships[0]).faults
    assert len(faults) == 2 and all("Choose the house rules that define it" in fault for fault in faults)


def test_an_unmarked_name_that_the_rules_lack_is_pointed_out_before_a_battle():
    sides = [{"seat": seat, "ships": [{"design": "Test"}]} for seat in ("Blue", "Red")]
    draft = {"sides": sides, "designs": [to_json_data(building.ship("9, 4+, Ion"))]}
    advice = [STARMADA.builder().inspect(draft, STARMADA.rules.override(rules)).advice for rules in ({}, RULES)]
    assert ["Ion" in str(each) for each in advice] == [True, False]


@pytest.mark.parametrize(
    ("gun", "rules", "words"),
    [
        ("9, 4+, Ion, Piercing", RULES, "Ion cannot be combined with Piercing."),
        ("9, 4+, Ion, Repeating", ion(does("roll_again")), "their effects contradict"),
        ("9, 4+, Ion, Anti-Ship", ion(does("cannot_fire", when={"target": "starship"})), "never let it fire"),
        (
            "9, 4+, 3/3/3, Ion, Range-Based ROF",
            ion(*(does("multiply_dice", dice=d, times=6) for d in ("pen", "dmg"))),
            "2916",
        ),
    ],
)
def test_abilities_that_do_not_go_together_are_a_fault_of_the_design(gun, rules, words):
    with pytest.raises(InputError, match=words):
        Battle(ship(gun), rules=rules)


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        (ion(does("roll_again", roll="pen", face=1)), "effects.0.times"),
        (ion(does("reroll"), does("reroll", which="successes", when={"bands": ["long"]})), "effects.1"),
        (ion(does("no_damage"), does("extra_loss")), "effects.1"),
        (ion(does("cannot_fire")), "effects.0.when"),
        (ion(does("cannot_fire", when={"last_turn": "rested"})), "effects.0.when"),
        (ion(does("rest"), does("modifier", when={"last_turn": "same_target"})), "effects.1.when"),
        (ion(does("multiply_dice", when={"target": "small_craft"})), "effects.0.when.target"),
        (ion(does("multiply_dice", times=6), does("multiply_dice", times=3)), "effects.1.times"),
        (ion(*(does("multiply_dice", dice=dice, times=4) for dice in ("rof", "pen", "dmg"))), "effects.2"),
        # Each chain of dice is 36 long with its re-roll, and 6 without.
        (ion(does("roll_again", face=1), does("reroll"), does("roll_again", roll="pen", face=2)), "effects.2"),
        (ion(does("area_fire"), does("backfire", when={"target": "starship"})), "effects.1"),
        (ion(does("lasting", trigger="firing", when={"target_is": "still"}), does("area_fire")), "effects.1"),
        (gizmo(name="hull", box=True), "name"),
        (ion(*[does("modifier")] * 9), "effects"),
        (ion(does("modifier", amount=0)), "effects.0.amount"),
        (ion(excludes=["Nonesuch"]), "excludes.0"),
        (ion(name="Peircing"), "name"),
        (ion(name="Ion, Mk 2"), "name"),
        (gizmo(does("no_crew"), box=True), "box"),
    ],
)
def test_it_is_refused_at_its_field(rules, field):
    with pytest.raises(InventionError) as refused:
        STARMADA.rules.override(rules)
    assert refused.value.faults[0].field == field


def test_multipliers_that_never_meet_are_not_multiplied_together():
    effects = [does("multiply_dice", times=6, when={"target_is": state}) for state in ("shielded", "unshielded")]
    # It hits 1 time in 2, and there are no shields to stop it.
    assert odds(weapon="9, 4+, Ion", range=5, shields=0, rules=ion(*effects)).data["damage_dice"]["mean"] == 3


def test_equipment_counts_toward_the_limit_on_a_mounts_dice():
    # 27 dice, in chains of 36, of which each counts 3.5 times.
    gun, sight = "9, 4+, 3/3/3, Repeating, Re-Rolls To-Hit Dice", gizmo(does("critical", face=2, extra=3))
    with pytest.raises(InputError, match="3402 damage dice"):
        Battle(ship(gun, equipment="Gizmo"), rules=sight)


@pytest.mark.parametrize("on_the_weapon", [0, 1])
def test_of_two_criticals_the_better_is_used(on_the_weapon):
    criticals = [does("critical"), does("critical", face=4, extra=3)]
    rules = ion(criticals[on_the_weapon]) | gizmo(criticals[1 - on_the_weapon])
    battle = Battle(ship("9, 4+, Ion", equipment="Gizmo"), ship(shields=0), rules=rules)
    battle.until("fire")
    # Half of the rolls hit, and each counts 4 times.
    assert battle.query("odds", shots=shots("A1", ["B1"]))["B1"]["damage_dice"]["mean"] == pytest.approx(2)


@pytest.mark.parametrize(
    ("when", "wasted", "used"),
    [({"last_turn": "same_target"}, ", Slow Recharge", ""), ({"mount_is": "damaged"}, "", ", Large")],
)
def test_a_design_is_warned_of_an_effect_that_its_weapon_can_never_use(when, wasted, used):
    rules = STARMADA.rules.override(ion(does("modifier", when=when)))

    def told(others):
        design = building.ship(battery(f"9, 4+, Ion{others}"))
        return [text for text in checks.warnings(design, rules) if "can never apply" in text]

    assert (len(told(wasted)), told(used)) == (1, [])


def test_a_cheaper_move_is_stated_with_its_floor():
    rules = STARMADA.rules.override(gizmo(does("move_cost", manoeuvre="forward")))
    words = STARMADA.workshop().in_words(rules.all_inventions[0], rules)
    assert words[0] == "A hex forward costs 1 MP less, but no less than 1."


def test_a_graph_has_a_curve_on_which_a_condition_of_two_parts_holds():
    rules = STARMADA.rules.override(ion(does("multiply_dice", when={"last_turn": "rested", "firer_is": "still"})))
    curves = STARMADA.workshop().graphs(rules.all_inventions[0], rules)[0].curves
    assert [curve.values[4] for curve in curves] == pytest.approx([4 / 3, 8 / 3, 4 / 3])


def test_the_workshops_curves_are_the_exact_means():
    rules = STARMADA.rules.override(ion(does("multiply_dice", when={"bands": ["short"]}), does("rest")))
    graphs = {each.title: each.curves for each in STARMADA.workshop().graphs(rules.all_inventions[0], rules)}
    # A 4+, 2/1/2 mount at shields 2 earns 2 × 2/3 × 2 dice, times its chance to hit.
    own, plain = ([curve.values[n] for n in (0, 4, 8)] for curve in graphs["Damage by range"])
    assert (own, plain) == (pytest.approx([32 / 9, 4 / 3, 8 / 9]), pytest.approx([16 / 9, 4 / 3, 8 / 9]))
    assert [curve.values[-1] for curve in graphs["Damage over a battle"]] == pytest.approx([4, 8])


def test_the_graph_of_a_save_shows_the_boxes_that_it_spares():
    rules = STARMADA.rules.override(gizmo(does("system_save", result="engines", need=4)))
    (graph,) = STARMADA.workshop().graphs(rules.all_inventions[0], rules)
    # The track has three H, and one letter for each other system.
    assert [curve.values for curve in graph.curves] == [[3, 0.5, 1, 1, 1], [3, 1, 1, 1, 1]]
