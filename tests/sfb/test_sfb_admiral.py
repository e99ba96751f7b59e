"""The admiral: repeatable, blind to secrets, legal in every scenario, and sharper than the captain."""

import random

import pytest

from hexfleet.bots.lookup import make_bot
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine, pack
from hexfleet.rulesets.sfb.bots.admiral.factory import admiral
from hexfleet.rulesets.sfb.model.state import POINT, Load, Secret
from hexfleet.rulesets.sfb.play.orders.decision import Orders
from hexfleet.rulesets.sfb.plugin import SFB
from hexfleet.testing.conformance import check_playout
from tests.sfb.fight import Fight, facing


def answer(engine, seat, budget, seed=0):
    bot = admiral(SFB, engine.kit, random.Random(seed), budget)
    action = bot(engine.decision(seat), lambda: engine.view(seat))
    engine.check(seat, action)
    assert bot.spent <= budget
    return action, bot


def captains_answer(engine, seat, seed=0):
    return make_bot(SFB, engine.kit, "captain", seed)(engine.decision(seat), lambda: engine.view(seat))


def start(name, rules=None):
    scenario = SFB.scenarios[name]
    kit = SFB.kit(scenario, SFB.rules_for(scenario).override(rules or {}))
    return Engine.start(SFB, kit, scenario.seats, SeededDice(1))


def test_it_repeats_and_is_blind_to_secrets():
    fight = facing(6, plan={"speed": 12}, their_plan={"speed": 12})
    before = pack(fight.engine.state)
    action, bot = answer(fight.engine, "A", 300)
    assert bot.played >= 4
    assert pack(fight.engine.state) == before

    fight["B"].secret = Secret(
        loads=[Load()] * 12, bay=fight["B"].secret.bay, course=["left"], funds={"reinforce": 600}
    )
    fight.world.bridges["B"].until = 9
    fight.dice.next += [6] * 50
    again, second = answer(fight.engine, "A", 300)
    # The work follows every turn of every future, so it would show a difference that the action hid.
    assert (again, second.spent, second.played) == (action, bot.spent, bot.played)


def test_it_fires_torpedoes_through_a_down_shield_that_the_captain_lets_go():
    """The captain holds its photons for a good share of their best damage. Here it cannot close on a very valuable
    enemy that lies at range 11 with no shields, where each photon hits on 1 or 2 for 8 inside."""
    fight = Fight("A Warden 2029 A", "B Warden 2018 A").allocate().to(2)
    fight.kit.worth["B"] = 1000
    fight["B"].shields = [0] * 6
    for mount in fight["B"].mounts:
        mount.lost = 1
    photons = {fight.mount("A", "photon", n) for n in (1, 2, 3, 4)}
    fired = [{shot.mount for shot in answer(fight.engine, "A", budget)[0].fire} & photons for budget in (1, 300)]
    assert fired == [set(), photons]


def test_in_a_future_every_shot_does_its_mean_damage():
    """Six phaser-1s at range 4 do 23/6 each."""
    fight = facing(4)
    shots = [fight.shot("A", "phaser-1", "B", number=n) for n in range(1, 7)]
    for seed in range(3):
        future = admiral(SFB, fight.kit, random.Random(0)).imagine(fight.engine.view("A"), random.Random(seed))
        future.state.world.units["B"].secret.funds.clear()
        future.act("A", Orders(fire=shots, until=2))
        future.act("B", Orders(until=2))
        assert future.state.world.units["B"].shields[0] == 30 - 23


def test_it_does_not_fill_in_the_same_form_twice():
    fight = Fight("A Warden 2022 A", "B Reaver 2010 D", speed=12)
    plans = [answer(fight.engine, "A", 1, seed)[0].plans["A"] for seed in range(6)]
    assert len({(plan["speed"], plan["ecm"], plan["eccm"]) for plan in plans}) >= 3


def test_a_future_knows_which_tubes_were_seen_to_fire():
    """Photons take two turns to arm, so one fired in turn 1 is half armed in turn 2."""
    fight = facing(12)
    fight.order(fight.shot("B", "photon", "A")).turn().to(1)
    view = fight.engine.view("A")
    future = admiral(SFB, fight.kit, random.Random(0)).imagine(view, random.Random(0))
    loads = future.state.world.units["B"].secret.loads
    assert [loads[fight.mount("B", "photon", n)].ready for n in (1, 2, 3, 4)] == [False, True, True, True]


def test_a_future_gives_a_damaged_enemy_no_more_than_its_batteries_and_capacitor_hold():
    fight = Fight("A Warden 2029 A", "B Reaver 2009 D")
    fight["B"].boxes["battery"] = 1
    for mount in fight["B"].mounts[4:9]:
        mount.lost = 0
    future = admiral(SFB, fight.kit, random.Random(0)).imagine(fight.engine.view("A"), random.Random(0))
    # One battery and two phaser-2s are left.
    secret = future.state.world.units["B"].secret
    assert (secret.battery, secret.capacitor) == (POINT, 2 * POINT)


def test_a_future_gives_a_power_plant_to_an_enemy_that_has_already_allocated():
    fight = Fight("A Warden 2029 A", "B Reaver 2009 D")
    fight.act("A", captains_answer(fight.engine, "A"))
    future = admiral(SFB, fight.kit, random.Random(0)).imagine(fight.engine.view("B"), random.Random(0))
    assert future.state.waiting == ("A", "B")


@pytest.mark.parametrize(
    ("name", "rules"), [*((name, {}) for name in SFB.scenarios), ("sfb/duel", {"movement.plotted": True})]
)
def test_it_searches_and_plays_legally(name, rules):
    """In every seat, with no search until the second turn, and then until it has searched."""
    engine, searches = start(name, rules), 0
    small = name.endswith(("academy", "/duel", "cloak", "shoals"))
    first_turn = 1 if name.endswith(("academy", "siege-fleet")) or "voltage" in name else 2
    while not searches and not engine.state.result:
        seat = engine.state.waiting[0]
        budget = 1 if engine.state.turn < first_turn else 150 if small else 300 if "voltage" in name else 500
        action, bot = answer(engine, seat, budget, engine.state.acted[seat])
        # The largest battle is too dear to play on, and is only foreseen.
        searches += bool(bot.spent if name.endswith("siege-fleet") else bot.played)
        engine.act(seat, action)
    assert searches


def test_it_plays_a_short_duel_through_the_conformance_suite():
    check_playout("sfb/duel", ["admiral:60", "captain"], 1, {"game.turn_limit": 2}, probes=1)
