"""Definitions drawn at random from the workshop's menus: each is refused at a field, or works everywhere."""

import math
import os
import random
from collections import Counter

import pytest

from hexfleet.bots.lookup import make_bot
from hexfleet.editing import drafts
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.formats.forms import form_of
from hexfleet.rules.inventions import InventionError
from hexfleet.rulesets.starmada.play.usage import counting
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.rulesets.starmada.ships.effects.definitions import Ability, Equipment
from hexfleet.support.errors import InputError
from tests.starmada.building import battery
from tests.starmada.staging import Battle, ship, shots

# Raise it for a longer search.
SEEDS = int(os.environ.get("HEXFLEET_INVENTIONS", "30"))
SAMPLES = 300


def drawn(control, rng):
    match control.type:
        case "group":
            # Most conditions are left alone, or hardly any effect would ever apply.
            odds = 0.9 if control.tag else 0.2
            fields = {each.key: drawn(each, rng) for each in control.fields if rng.random() < odds}
            return fields | ({control.tag_field: control.tag} if control.tag else {})
        case "variant":
            return drawn(rng.choice(control.fields), rng)
        case "list":
            return [drawn(control.item, rng) for _ in range(rng.randint(control.least, max(control.least, 2)))]
        case "choice":
            return rng.choice(control.choices).value
        case "whole":
            return rng.randint(control.least, control.most)
    return ""


def invented(kind, name, rng):
    """Rule values that hold one definition with no fault."""
    (menu,) = [field.item for field in form_of(kind).fields if field.key == "effects"]
    while True:
        effects = [drawn(menu, rng) for _ in range(rng.randint(1, 4))]
        rules = {f"invented.{kind.kind}.{name.lower()}": {"name": name, "effects": effects}}
        try:
            STARMADA.rules.override(rules)
        except InventionError as error:
            assert all(fault.field.startswith("effects.") for fault in error.faults)
        else:
            return rules


@pytest.mark.parametrize("seed", range(SEEDS))
def test_it_is_stated_drawn_and_played_to_the_end(seed):
    rng, workshop = random.Random(seed), STARMADA.workshop()
    rules = STARMADA.rules.override(invented(Equipment if seed % 3 == 2 else Ability, "Whim", rng))
    (invention,) = rules.all_inventions
    assert all(len(sentence) > 10 for sentence in workshop.in_words(invention, rules))
    assert all(len(c.values) == len(graph.xs) for graph in workshop.graphs(invention, rules) for c in graph.curves)
    kit = STARMADA.kit(drafts.read_draft(workshop.trial(invention, rules)), rules.override({"battle.turns": 4}))
    engine = Engine.start(STARMADA, kit, kit.seats, SeededDice(seed))
    names = [("captain", "random"), ("random", "captain")][seed % 2]
    bots = {seat: make_bot(STARMADA, kit, name, seed) for seat, name in zip(kit.seats, names, strict=True)}
    with counting(engine.state.world) as used:
        while not engine.state.result:
            seat = engine.state.waiting[0]
            action = bots[seat](engine.decision(seat), lambda seat=seat: engine.view(seat))
            engine.warnings(seat, action)
            engine.act(seat, action)
            assert all(STARMADA.narrate(kit, event).text for event, _ in engine.table.events)
    assert not used["Opponent", "Whim"]


@pytest.mark.parametrize(("kind", "effect"), [("ability", "split_fire"), ("equipment", "no_crew")])
def test_a_trial_gives_an_effect_something_to_work_on(kind, effect):
    rules = STARMADA.rules.override({f"invented.{kind}.whim": {"effects": [{"does": effect}]}})
    kit = STARMADA.kit(drafts.read_draft(STARMADA.workshop().trial(rules.all_inventions[0], rules)), rules)
    engine = Engine.start(STARMADA, kit, kit.seats, SeededDice(1))
    bots = {seat: make_bot(STARMADA, kit, "captain", 1) for seat in kit.seats}
    with counting(engine.state.world) as used:
        engine.play_out(bots)
    assert used["Inventor", "Whim"]


def staged(rng):
    """A battle in its second turn's fire, with invented rules on both ships, and a legal plan for two mounts."""
    while True:
        rules = invented(Ability, "Whim", rng) | invented(Equipment, "Sight", rng) | invented(Equipment, "Hide", rng)
        rules["damage.empty_hits_hull"] = rng.random() < 0.5
        printed = rng.choice(["", "", ", Piercing", ", Repeating", ", Concentrated", ", Halves Hull Damage", ", Large"])
        gun = battery(
            f"{rng.choice([6, 9, 15])}, {rng.randint(3, 5)}+, {rng.randint(1, 2)}/1/2, Whim{printed}", "AB AB"
        )
        target = {"hull": 6, "engines": rng.randint(1, 2), "shields": rng.randint(0, 5)}
        armor = rng.choice(["", ",Armor Plating", ",Hardened Engines", ",Point-Defense System"])
        try:
            battle = Battle(
                ship(gun, equipment="Sight", hull=4),
                ship(equipment=f"Hide{armor}", **target),
                rules=rules,
                dice=SeededDice(0),
            )
        except InputError:
            continue
        battle.orders()
        blue, red = battle.blue, battle.red
        if battle.step != "fire" or battle.state.turn != 1:
            continue
        battle.state.turn, blue.moved, red.moved = 2, rng.randint(0, 1), rng.randint(0, 1)
        blue.hull, red.hull = rng.choice([2, 4]), rng.choice([3, 6])
        at = "1010" if battle.kit.records["A1"].mounts[0].gun.area else "B1"
        blue.fired, blue.tracked, blue.mounts = (rng.randint(0, 1), 0), ((at,), ()), (1, blue.mounts[1])
        plan = shots("A1", [at if at in ready.targets else None for ready in battle.decision.mounts])
        if len(plan) == 2:
            return battle, plan


@pytest.mark.parametrize("seed", range(SEEDS))
def test_its_exact_odds_agree_with_the_live_resolver(seed):
    battle, plan = staged(random.Random(seed))
    odds, own = battle.query("odds", shots=plan).get("B1"), battle.query("backfire", shots=plan).get("A1")
    action, dice, seen = STARMADA.read_action({"type": "fire", "shots": plan}), SeededDice(seed), Counter()
    for _ in range(SAMPLES):
        future = battle.engine.copy(dice)
        future.act("Blue", action)
        blue, red = future.state.world.ships.values()
        events = [event for event, _ in future.table.events]
        volleys = [event for event in events if type(event).__name__ == "Volley" and not event.harmless]
        ailing = {event.ailment for event in events if type(event).__name__ == "Afflicted" and event.ship == "B1"}
        seen.update(hull=battle.red.hull - red.hull, dice=sum(each.effect for each in volleys), kill=bool(red.fate))
        seen.update(own=battle.blue.hull - blue.hull, ailing=bool(ailing or red.fate))

    def agrees(key, chances):
        mean = sum(int(n) * p for n, p in chances.items())
        spread = math.sqrt(SAMPLES * sum((int(n) - mean) ** 2 * p for n, p in chances.items()))
        # A rare outcome is too lumpy for the normal curve, so one of the largest is allowed for.
        return abs(seen[key] - SAMPLES * mean) <= 4 * spread + min(6, max(map(int, chances))) * (spread > 0) + 1e-6

    assert agrees("own", own["hull_lost"]["distribution"] if own else {0: 1})
    if odds is None:
        assert not seen["dice"]
    elif "too_big" not in odds:
        assert agrees("hull", odds["hull_lost"]["distribution"]) and agrees("dice", odds["damage_dice"]["distribution"])
        assert agrees("kill", {0: 1 - odds["kill"], 1: odds["kill"]})
        if len(lasting := odds.get("lasting", [])) == 1 and not odds["kill"]:
            assert agrees("ailing", {0: 1 - lasting[0]["chance"], 1: lasting[0]["chance"]})
