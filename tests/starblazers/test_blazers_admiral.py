"""The admiral: repeatable, blind to secrets, legal in every scenario, and sharper than the captain."""

import random

import pytest

from hexfleet.bots.lookup import make_bot
from hexfleet.engine.contract import State
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine, pack
from hexfleet.fleets.hexes import step
from hexfleet.rulesets.starblazers.bots.admiral import StarBlazersAdmiral
from hexfleet.rulesets.starblazers.model.events import Fired
from hexfleet.rulesets.starblazers.play.forms import Orders
from hexfleet.rulesets.starblazers.play.sequence import PARTS, SequenceStep
from hexfleet.rulesets.starblazers.plugin import STARBLAZERS
from hexfleet.testing.conformance import check_playout
from tests.starblazers.staging import Stage, gun, ship


def answer(engine, seat, budget):
    bot = StarBlazersAdmiral(engine.kit, random.Random(0), budget)
    action = bot(engine.decision(seat), lambda: engine.view(seat))
    engine.check(seat, action)
    assert bot.spent <= budget
    return action, bot


def captains_answer(engine, seat):
    return make_bot(STARBLAZERS, engine.kit, "captain", 0)(engine.decision(seat), lambda: engine.view(seat))


def start(name):
    scenario = STARBLAZERS.scenarios[name]
    kit = STARBLAZERS.kit(scenario, STARBLAZERS.rules_for(scenario))
    return Engine.start(STARBLAZERS, kit, scenario.seats, SeededDice(1))


def test_it_repeats_and_is_blind_to_hidden_ships():
    engine = start("starblazers/submarine-hunt")
    while engine.state.waiting != ("EDF",) or engine.state.world.step != 8:
        engine.act(engine.state.waiting[0], captains_answer(engine, engine.state.waiting[0]))
    # One submarine is in sight, so that there is a choice to search.
    sighted = engine.state.world.afloat("Cometine")[0]
    sighted.at, sighted.contact = step(engine.state.world.afloat("EDF")[0].at, 1, 8), "detected"
    before = pack(engine.state)
    action, bot = answer(engine, "EDF", 150)
    assert bot.played >= 4
    assert pack(engine.state) == before

    hidden = [each for each in engine.state.world.afloat("Cometine") if each.hidden]
    assert hidden
    for each in hidden:
        each.at, each.facing, each.power = step(each.at, 0, 2), (each.facing + 3) % 6, 0
    engine.state.world.mines = [field for field in engine.state.world.mines if field.known]
    again, second = answer(engine, "EDF", 150)
    assert (again, second.spent, second.played) == (action, bot.spent, bot.played)


def test_a_sampled_game_draws_the_enemys_hidden_fire_when_the_orders_are_revealed():
    engine = start("starblazers/skirmish")
    while (engine.state.turn, engine.state.world.step, engine.state.waiting) != (2, 13, ("Gamilon",)):
        engine.act(engine.state.waiting[0], captains_answer(engine, engine.state.waiting[0]))

    def shots(seed):
        future = Engine.sample(STARBLAZERS, engine.kit, engine.kit.seats, engine.view("Gamilon"), random.Random(seed))
        assert future.state.waiting == ("Gamilon",)
        future = future.copy(SeededDice(0))
        future.act("Gamilon", Orders())
        return [(event.unit, event.target) for event, _ in future.table.events if isinstance(event, Fired)]

    assert shots(1) == shots(1) != shots(2)
    assert {unit[0] for unit, _ in shots(1)} == {"A"}


def test_it_rams_where_the_captain_holds_back():
    """An unharmed picket of 40 boxes meets a battleship at rest with 20 left. Contact is sure, and even light damage,
    half of 40, sinks it. The captain never rams with a ship that carries a great prize, whatever the gain."""
    stage = Stage(
        [ship(size=1, hull=40, prize=70), ship("3020", batteries=gun("A"))],
        [ship(speed=0, size=7, hull=250, batteries=gun("H", 3) * 3), ship("0320", batteries=gun("A"))],
    )
    stage.b.damage, stage.b.counted, stage.b.tested, stage.world.first = 230, 92, 92, "Red"
    ramming = next(place for place, (number, _) in enumerate(PARTS) if number == 11)
    engine = Engine(
        STARBLAZERS, stage.kit, State(stage.world, [SequenceStep(ramming)], {"Blue": 0, "Red": 0}, 1), SeededDice(0)
    )
    engine.advance()
    assert not captains_answer(engine, "Blue").orders
    assert not answer(engine, "Blue", 1)[0].orders
    assert [(order.unit, order.do, order.target) for order in answer(engine, "Blue", 200)[0].orders] == [
        ("A1", "ram", "B1")
    ]


@pytest.mark.parametrize("name", STARBLAZERS.scenarios)
def test_it_searches_and_plays_legally(name):
    """In both seats, with no search until the second turn, and then until it has searched."""
    engine, searches = start(name), 0
    while not searches and not engine.state.result:
        seat = engine.state.waiting[0]
        action, bot = answer(engine, seat, 1 if engine.state.turn < 2 else 40)
        searches += bool(bot.played)
        engine.act(seat, action)
    assert searches


def test_it_plays_a_short_skirmish_through_the_conformance_suite():
    check_playout("starblazers/skirmish", ["admiral:80", "captain"], 1, {"battle.turns": 2}, probes=1)


def test_with_no_budget_it_plays_as_the_captain_and_with_one_it_improves_the_move():
    engine, changed = start("starblazers/skirmish"), False
    while engine.state.turn < 3:
        seat = engine.state.waiting[0]
        usual = captains_answer(engine, seat)
        assert answer(engine, seat, 1)[0] == usual
        if engine.state.turn == 2 and engine.state.world.step == 8:
            action, bot = answer(engine, seat, 120)
            changed |= action != usual and bot.played > 5
        engine.act(seat, usual)
    assert changed
