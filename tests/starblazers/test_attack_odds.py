"""The odds shown before firing, against the rules' own dice and against icepool."""

from fractions import Fraction

import pytest
from icepool import Die, d10

from hexfleet.engine.contract import State, Table
from hexfleet.engine.dice import SeededDice
from hexfleet.fleets import hexes
from hexfleet.rulesets.starblazers.model.world import Order
from hexfleet.rulesets.starblazers.play.orders import form_groups
from hexfleet.rulesets.starblazers.play.sequence import PARTS, FormStep, SequenceStep
from hexfleet.rulesets.starblazers.play.view import view_of
from hexfleet.rulesets.starblazers.play.visibility import copy_of
from hexfleet.rulesets.starblazers.tools import attack_odds
from hexfleet.rulesets.starblazers.tools.queries import odds
from hexfleet.support.errors import InputError
from tests.starblazers.staging import Stage, gun, ship

FIRE = next(place for place, (step, _) in enumerate(PARTS) if step == 13) + 1


def launchers(*kinds, count=1):
    return [{"type": kind, "count": count} for kind in kinds]


def shown(stage, orders):
    stage.run(form_groups, orders=[])
    stage.table.state.stack[:] = [SequenceStep(FIRE), FormStep("fire", ("Blue",))]
    view = view_of(stage.table, "Blue")
    view.seat, view.turn = "Blue", 1
    given = [dict(zip(("unit", "slot", "do", "target"), order, strict=True)) for order in orders]
    return {answer.target: answer for answer in odds(stage.kit, view, {"orders": given})}


def spread_of(answer):
    return {int(amount): p for amount, p in answer.damage["distribution"].items()}


def played(stage, orders, dice):
    """The hull that each ship has lost after the steps of fire."""
    table = Table(stage.kit, State(copy_of(stage.world), [], {}, 1), dice)
    table.world.orders = [Order(*order) for order in orders]
    for table.world.step, part in PARTS[FIRE:]:
        if table.world.step <= 19:
            part(table)
    return {each.id: each.damage - stage.world.ships[each.id].damage for each in table.world.ships.values()}


def agrees_with_play(stage, orders, games=400):
    """Each mean is within four standard errors of what the rules give, on dice that no estimate has used."""
    answers, dice = shown(stage, orders), SeededDice(77)
    losses = [played(stage, orders, dice) for _ in range(games)]
    for target, answer in answers.items():
        mean = answer.damage["mean"]
        variance = sum((amount - mean) ** 2 * p for amount, p in spread_of(answer).items())
        error = (variance / games + (variance / answer.trials if answer.trials else 0)) ** 0.5
        assert sum(each[target] for each in losses) / games == pytest.approx(mean, abs=4 * error)
        assert sum(spread_of(answer).values()) == pytest.approx(1)
    return answers


def chance(percent):
    return Die({1: percent, 0: 100 - percent})


def exactly(die):
    return pytest.approx({int(n): float(Fraction(die.quantity(n), die.denominator())) for n in die if die.quantity(n)})


def test_a_group_defends_and_its_fire_is_drawn_off_by_salvoes_at_its_other_ships():
    group = [ship("1005", defence=1, hull=40, systems=["acacbi"]), ship("1004", defence=2, missile_defence=1)]
    stage = Stage([ship(launchers=launchers("M3", "AMM", "M4", "T1"), batteries=gun("G", 2))], group)
    stage.world.ships["B2"].damage, stage.b.facing = 60, 3
    targets = ["B1", "B1", "B2", "B2"]
    orders = [*(("A1", f"launcher:{n}", "fire", at) for n, at in enumerate(targets)), ("A1", "turret:0", "fire", "B1")]

    def kill_one(left):
        weights = [count * weight for count, weight in zip(left, (1, 10, 4, 1), strict=True)]
        fewer = {(*left[:n], left[n] - 1, *left[n + 1 :]): weight for n, weight in enumerate(weights) if weight}
        return Die(fewer)

    left = Die([(4, 1, 4, 4)])
    # One shot at 40%, and three from a ship whose damage takes 10 off.
    for tenths in (4, 3, 3, 3):
        left = left.map(lambda now, t=tenths: Die([kill_one(now), now], times=[t, 10 - t]), star=False)
    first = left.map(lambda m3, amm, *_: (m3 @ chance(60)) * 3 + (amm @ chance(50)) * 30, star=True)
    second = left.map(lambda _, __, m4, t1: (m4 @ chance(50)) * 6 + (t1 @ chance(60)) * 3, star=True)
    answers = agrees_with_play(stage, orders)
    total = first + (2 @ chance(45)) * 5
    assert spread_of(answers["B1"]) == exactly(total.clip(None, 40))
    assert spread_of(answers["B2"]) == exactly(second)
    assert answers["B1"].kill == pytest.approx(float(total.probability(">=", 40)))
    assert answers["B1"].note == "Exact, after 4 defence shots of its command group."


def test_a_large_attack_is_still_exact_with_all_its_defence():
    group = [ship("1005", hull=5000, defence=20, systems=["acacbi"]), ship("1004", hull=5000, defence=20)]
    stage = Stage([ship(launchers=launchers("M3", "M4", "M6", count=4))] * 2, group)
    orders = [(f"A{s}", f"launcher:{n}", "fire", f"B{1 + (n % 4 == 0)}") for s in (1, 2) for n in range(12)]
    assert [answer.trials for answer in agrees_with_play(stage, orders, 200).values()] == [0, 0]


def test_one_kind_of_missile_in_bulk_matches_the_closed_form():
    stage = Stage([ship(launchers=launchers("M3", count=12))] * 5, [ship("1005", hull=5000, defence=100)])
    (answer,) = shown(
        stage, [(f"A{s + 1}", f"launcher:{n}", "fire", "B1") for s in range(5) for n in range(12)]
    ).values()
    # 240 missiles, less 40% of 100 shots, hit at 60% for 3.
    assert (answer.trials, answer.damage["mean"]) == (0, pytest.approx(200 * 0.6 * 3))


def test_a_blast_is_counted_for_every_ship_that_it_can_catch():
    stage = Stage([ship(special=["SW4"]), ship("1004", hull=500)], [ship("1005", hull=500), ship("1005", hull=500)])
    stage.a.charged = 1
    answers = agrees_with_play(stage, [("A1", "special:0", "spread:2", "B1")])
    assert spread_of(answers["B1"]) == spread_of(answers["B2"]) == exactly(chance(80) * (10 @ d10))
    assert spread_of(answers["A2"]) == exactly(chance(80) * (2 @ Die({1: 1, 0: 5})) * ((10 @ d10) // 2))


@pytest.mark.parametrize(("distance", "exact"), [(2, True), (1, False)])
def test_cannon_craft_within_reach_of_the_defences_are_estimated_and_say_so(distance, exact):
    stage = Stage([ship(craft=[{"type": "Albatross"}])], [ship("1020", defence=6)])
    stage.aloft("A1-1", "anti-ship", hexes.step(stage.b.at, 0, distance))
    answer = agrees_with_play(stage, [("A1-1", "attack", "weapon", "B1")])["B1"]
    # Six craft, less 40% of six shots, hit at 50% for 8.
    assert answer.damage["mean"] == pytest.approx(24 if exact else 14.4, rel=0.05)
    assert answer.note.startswith("Exact." if exact else "Estimated from 2,000 trials.")


def test_strafing_that_can_sink_a_defender_makes_an_estimate():
    group = [ship("1005", systems=["acacbi"]), ship("1004", size=2, hull=2, defence=8)]
    stage = Stage([ship(craft=[{"type": "Merlin"}], launchers=launchers("M3"))], group)
    stage.aloft("A1-1", "attack", stage.world.ships["B2"].at)
    answers = agrees_with_play(stage, [("A1-1", "attack", "lasers", "B2"), ("A1", "launcher:0", "fire", "B1")])
    assert [bool(answers[target].trials) for target in ("B1", "B2")] == [True, False]


def test_an_attack_past_the_limit_of_work_is_estimated_with_its_defence(monkeypatch):
    monkeypatch.setattr(attack_odds, "EXACT_NANOSECONDS", 10)
    stage = Stage([ship(launchers=launchers("M3", "M4"))], [ship("1005", defence=5)])
    answer = agrees_with_play(stage, [("A1", f"launcher:{n}", "fire", "B1") for n in (0, 1)])["B1"]
    assert answer.note.startswith("Estimated from 2,000 trials, after 5 defence shots of its own. The mean is good to")


def test_a_battle_past_the_limit_is_refused_before_any_work():
    stage = Stage([ship(batteries=[{"type": "G", "count": 12}] * 12)] * 10, [ship("1005")] * 40)
    with pytest.raises(InputError, match="up to 50,000 pairs"):
        shown(stage, [])
