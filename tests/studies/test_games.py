"""The studies' games are the ones that their methods describe."""

import random

import pytest

from hexfleet.lab.studies.frontier import wars
from hexfleet.lab.studies.starmada import cells
from hexfleet.lab.studies.voltage import games
from hexfleet.lab.studies.watching import watch
from hexfleet.rulesets.frontier.play.steps.production import Built
from hexfleet.rulesets.frontier.play.steps.turn import TurnBegan
from hexfleet.rulesets.sfb.variants.voltage.figures import game_figures

BATTLE = {"ability": "tracking", "setting": "open", "wave": 0, "guess": 2.0, "tilt": 0, "seat": "North", "seed": 1}


def test_the_squadrons_differ_only_in_the_main_battery_and_the_price_plays_no_part():
    battle = cells.trials_of("tracking", "open").battle(random.Random(1), 2.0, 0, "North")
    records, (secondary, special, plain) = battle.kit.records.values(), battle.strengths
    guns = {seat: [b for r in records if r.seat == seat for b in r.design.batteries] for seat in battle.kit.seats}
    assert sum(len(battery.mounts) for battery in guns["North"] if battery.abilities == ("Tracking",)) == special
    assert not any(battery.abilities for battery in guns["South"])
    assert sum(len(battery.mounts) for battery in guns["South"]) == plain == secondary + 2 * special
    assert len({(r.design.hull, r.design.engines, r.design.shields, r.points, r.rating) for r in records}) == 1


@pytest.mark.parametrize("seat", ["South", "North"])
def test_the_margin_is_for_the_side_with_the_ability(seat):
    # It meets a squadron that has only half a secondary battery.
    row = cells.play(BATTLE | {"guess": 0, "tilt": -0.7, "seat": seat})
    assert row["rival"] < row["fixed"] and row["won"] == 1 and row["margin"] > 0.5
    assert row["uses"] < row["chances"]


def test_seven_pfs_are_the_most_that_a_house_rule_and_rule_72_give():
    terms = game_figures(games.rules_at(150, 7))
    assert (terms.volts, terms.pfs) == (150, 7)


@pytest.mark.parametrize("part", ["blind", "dealt"])
def test_a_voltage_games_row_adds_up(part):
    row = games.play({"part": part, "volts": 40, "pfs": 1, "seed": 1})
    voltage = sum(a - b for a, b in row["scored"])
    assert abs(voltage) >= 40 and row["outcome"] == "AB"[voltage < 0] and row["low"] <= voltage <= row["high"]


def test_the_blind_monster_sees_no_voltage_and_the_game_keeps_it():
    scenario = games.SFB.scenarios[games.SCENARIO]
    kit = games.SFB.kit(scenario, games.rules_at(600, 2))
    engine = games.Engine.start(games.SFB, kit, scenario.seats, games.SeededDice(1))
    games.voltage_state(engine.state.world).voltage = 90
    monster = games._blind(lambda decision, look: games.voltage_state(look().world).voltage)
    assert monster(None, lambda: engine.view("Monster")) == 0
    assert games.voltage_state(engine.state.world).voltage == 90


def test_the_duel_map_is_the_same_from_each_end():
    def across(name):
        side, place = name.split()
        return f"{ {'West': 'East', 'East': 'West', 'North': 'South', 'South': 'North'}[side] } {place}"

    starmap = wars.twin_realms()
    lines, kinds = (
        set(map(frozenset, starmap.lines)),
        {s.name: (s.size, s.capital, s.fortress) for s in starmap.systems},
    )
    assert lines == {frozenset(map(across, line)) for line in lines}
    assert kinds == {across(name): kind for name, kind in kinds.items()}


def test_a_duel_has_its_gifts_its_order_of_turns_and_no_psi_for_sale():
    gifts = [{"heavy_gunship": 4, "fortress": 2}, {"cruiser": 2, "fighter": 6}]
    trial = {"part": "psi", "order": ["soviets", "imperials"], "gifts": gifts, "psi": [["black"], []], "seed": 1}
    engine, bots = wars.start(trial)
    world = engine.state.world

    def total(key):
        return sum(force.get(key, 0) for force in world.forces.values())

    # Each also has two Fortresses and two Cruisers of its own.
    keys = ("soviets.heavy_gunship", "soviets.fortress", "imperials.fortress", "imperials.cruiser", "imperials.fighter")
    assert list(map(total, keys)) == [4, 4, 2, 4, 6]
    assert world.psi == {"soviets.black": "West Capital"}
    happened = list(watch(engine, bots))
    assert next(event for event in happened if isinstance(event, TurnBegan)).factions == ["soviets"]
    assert engine.state.turn > 2 and not any(event.psi for event in happened if isinstance(event, Built))
    assert sum(system.fortress for system in wars.twin_realms().systems) == 4


def test_a_shuffled_game_moves_the_factions_and_their_turns():
    homes = ["goths", "imperials", "aquarians", "soviets", "capitalists"]
    engine, _ = wars.start({"part": "shuffled", "homes": homes, "order": homes[::-1], "seed": 1})
    assert engine.kit.capitals["goths"] == "Aurum Throne" and engine.kit.capitals["imperials"] == "Nachtheim"
    assert engine.state.world.seats == [faction.title() for faction in homes[::-1]]
