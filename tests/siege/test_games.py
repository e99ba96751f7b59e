"""Whole games: the shared conformance suite, and what the captain puts to use."""

import random
from functools import cache
from itertools import pairwise

import pytest

import hexfleet
from hexfleet.bots.lookup import make_bot
from hexfleet.engine.choices import random_pick
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.rulesets.sfb.plugin import SFB
from hexfleet.rulesets.sfb.variants.modules import MODULES
from hexfleet.testing.conformance import check_playout

STANDARD = dict.fromkeys(("siege.panels", "siege.displacement", "siege.fast_beams", "siege.high_elevator"), False)
OPTIONS = {"siege.wave_notice": "declared", "x-tech.phaser_overloads": True, "siege.heavy_quantums": False}
PLAYOUTS = [
    ("sfb/siege-duel", "captain", 1, {"game.turn_limit": 4}),
    ("sfb/siege-duel", "random", 2, {"game.turn_limit": 2, "movement.plotted": True}),
    ("sfb/siege-base", "captain", 3, STANDARD | OPTIONS | {"game.turn_limit": 3}),
    ("sfb/siege-fleet", "captain", 4, {"game.turn_limit": 1}),
]


@cache
def played(number):
    scenario, bots, seed, rules = PLAYOUTS[number]
    return check_playout(scenario, bots.split(","), seed, rules, probes=3)


@cache
def fought(scenario, seed, idle=""):
    """Captains play, but for an `idle` seat, which takes its forms as they come and gives no order."""
    game = hexfleet.new_game(scenario, seed=seed, rules={"game.turn_limit": 6})
    while not game.finished:
        seat = game.waiting[0]
        action = game.suggest(seat)
        game.act(seat, type(action)() if seat == idle else action)
    return game


def games_until(wanted, found_in):
    """As few games as show all that is wanted, so that no test hangs on what one seed happens to do."""
    later = [(f"sfb/siege-{name}", seed) for seed in range(2, 8) for name in ("duel", "fleet")]
    plans = [("sfb/siege-fleet", 1), ("sfb/siege-duel", 1, "Andromedan"), ("sfb/siege-base", 1, "Federation"), *later]
    left = set(wanted)
    for plan in plans:
        if left:
            left -= found_in(fought(*plan))
    return left


def events(game):
    return [logged.event for entry in game.entries for logged in entry.events]


@pytest.mark.parametrize("number", range(len(PLAYOUTS)), ids=[" ".join(playout[:2]) for playout in PLAYOUTS])
def test_playout(number):
    assert played(number).finished


def test_every_event_occurs():
    kinds = [kind for name in ("x-tech", "andromedan", "siege") for kind in MODULES[name].types if kind in SFB.events]
    tags = {kind.__struct_config__.tag for kind in kinds}
    # Between captains a regeneration system is seldom strained that far, so test_federation.py stages it.
    tags.remove("shields-failed")
    tags -= {event["type"] for number in range(len(PLAYOUTS)) for event in events(played(number))}
    assert games_until(tags, lambda game: {event["type"] for event in events(game)}) == set()


def test_a_shipped_scenario_reaches_the_disruptor_leak_and_the_wave_against_plasma():
    left = {"leak", "plasma"}
    for seed in range(5, 15):
        told = events(fought("sfb/siege-alliance", seed)) if left else []
        left -= {"leak" for event in told if event.get("cause") == "disruptor fire"}
        for spread, after in pairwise(told):
            burnt = after["type"] == "damaged" and "lasma" in after["unit"]
            left -= {"plasma"} if burnt and after["unit"] in spread.get("struck", ()) else set()
    assert not left


def test_the_captain_uses_every_system():
    def used(game):
        found = set()
        for event in events(game):
            found |= {f"{shot['weapon']} {shot['mode']}" for shot in event.get("shots", ())}
            found |= {f"{event['type']} {event.get('unit', '').partition(' ')[0]}"}
        for entry in game.entries[1:]:
            found |= {act["do"].replace(":", " ").split()[0] for act in entry.action.get("acts", ())}
            found |= {f"fast {name}" for name, plan in entry.action.get("plans", {}).items() if "fast" in plan.values()}
        return found

    wanted = {f"{name} standard" for name in ("quantum", "emitter", "phaser-V", "TRH", "TRL", "POD", "POD phaser")}
    wanted |= {"quantum overload", "phaser-1X pulse", "launched Inchon", "launched Peregrine"}
    wanted |= {"cloak-switched Bastogne", "fast Bastogne", "fast Dominion"}
    wanted |= {"wave", "jump", "displace", "pods-launch", "pods-order", "point-defence"}
    assert games_until(wanted, used) == set()


def test_answers_built_at_random_are_legal_in_a_close_fight():
    game, rng = hexfleet.new_game("sfb/siege-duel", seed=5, rules=OPTIONS | {"game.turn_limit": 4}), random.Random(1)
    while not game.finished:
        seat = game.waiting[0]
        action, built = game.suggest(seat), game.decision(seat).build(random_pick(rng))
        game.engine.check(seat, built)
        if hasattr(action, "acts"):
            action.acts, action.fire = built.acts, built.fire
        game.act(seat, action)
    assert all(line.text for line in game.log("Federation"))


def test_the_options_show_only_in_the_siege():
    def keys(name):
        return {rule.key for rule in SFB.options(SFB.scenarios[name])}

    assert keys("sfb/siege-duel") - keys("sfb/duel") >= {*STANDARD, *OPTIONS}


def test_a_siege_ship_brings_its_rules_into_another_scenario():
    scenario = SFB.customise(SFB.scenarios["sfb/duel"], {"ships": {"Ironfang": "Lictor"}})
    kit = SFB.kit(scenario, SFB.rules.override({"game.turn_limit": 2}))
    engine = Engine.start(SFB, kit, scenario.seats, SeededDice(1))
    assert (engine.state.world.units["Ironfang"].shields, kit.setup.modules) == ([10] * 6, ["siege"])
    engine.play_out({seat: make_bot(SFB, kit, "captain", seat) for seat in scenario.seats})
    assert engine.state.result
