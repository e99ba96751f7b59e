"""Run with pytest, once the package is installed."""

from hexfleet.authoring import Engine, ScriptedDice, check_definitions, check_events_occur, check_playout, hexes
from hexfleet_salvage.model import HOLE, Tug, Wreck
from hexfleet_salvage.ruleset import SALVAGE
from hexfleet_salvage.steps import Plot


def test_the_game_conforms():
    check_definitions(SALVAGE)
    games = [
        check_playout(scenario, ["captain", "random"], seed, probes=5)
        for seed, scenario in enumerate(SALVAGE.scenarios)
    ]
    games.append(check_playout("salvage/two-crews", ["admiral", "captain"], 3, {"turns": 1}))
    check_events_occur(SALVAGE, games)


def after_a_turn_on_a_liner(ring, *rolls, turns=8):
    """One tug of each crew stays put on a liner, which is worth 6 and needs a 4."""
    scenario = SALVAGE.scenarios["salvage/two-crews"]
    kit = SALVAGE.kit(scenario, SALVAGE.rules.override({"turns": turns}))
    engine = Engine.start(SALVAGE, kit, scenario.seats, ScriptedDice(rolls))
    world, at = engine.state.world, hexes.step(HOLE, 0, ring)
    world.tugs = {f"{crew} 1": Tug(crew, at) for crew in scenario.seats}
    world.wrecks = {"liner": Wreck("liner", at)}
    for crew in scenario.seats:
        engine.act(crew, Plot({}))
    return engine.state


def test_the_highest_roll_takes_a_wreck_if_it_is_high_enough_and_not_tied():
    assert after_a_turn_on_a_liner(3, 4, 5).world.haul == {"Magpies": 0, "Jackdaws": 6}
    assert after_a_turn_on_a_liner(3, 3, 2).world.haul == {"Magpies": 0, "Jackdaws": 0}
    assert after_a_turn_on_a_liner(3, 6, 6).world.haul == {"Magpies": 0, "Jackdaws": 0}


def test_the_pull_takes_a_tug_but_not_its_salvage():
    world = after_a_turn_on_a_liner(1, 4, 1, 2, 3).world
    assert (list(world.tugs), world.haul["Magpies"]) == (["Jackdaws 1"], 6)


def test_level_crews_are_parted_by_their_tugs():
    assert after_a_turn_on_a_liner(1, 1, 1, 2, 3, turns=1).result.winners == ("Jackdaws",)
    assert after_a_turn_on_a_liner(1, 1, 1, 3, 3, turns=1).result.winners == ()


def test_a_wreck_drifts_clockwise_and_falls_every_third_turn():
    kit = SALVAGE.kit(SALVAGE.scenarios["salvage/two-crews"], SALVAGE.rules)
    top = hexes.step(HOLE, 0)
    assert kit.drifted(top, 2) == hexes.step(HOLE, 1)
    assert kit.drifted(top, 3) == HOLE
