"""Pricing Starmada's abilities and equipment. benchmarks/pricing.py checks the known answers more closely."""

import math
import random
from statistics import fmean, stdev

import pytest

from hexfleet.fleets.pricing.trials import TRIAL_SEATS, PriceSubject
from hexfleet.lab.pricing.fighting import fight
from hexfleet.lab.pricing.question import make_question
from hexfleet.lab.pricing.search import TrialOrder
from hexfleet.rulesets.starmada.plugin import STARMADA
from hexfleet.rulesets.starmada.ships.design.catalogue import entries
from hexfleet.rulesets.starmada.ships.design.ratings import rating_of
from hexfleet.rulesets.starmada.tools.trial_ships import TYPICAL, tracks_by_lot

INVENTIONS = """format = "hexfleet-rules"
version = 1
[invented.ability.nothing]
name = "Nothing"
factor = 3
[invented.ability.twice]
name = "Twice"
effects = [{ does = "multiply_dice", dice = "rof", times = 2 }]
"""


def trials_of(kind, name, setting="", rules=None):
    subject = PriceSubject(kind=kind, name=name, setting=setting)
    return make_question(STARMADA, subject, STARMADA.rules.override(rules or {})).trials


@pytest.mark.long_for("nothing-1-True")
@pytest.mark.parametrize(("name", "worth", "seldom"), [("nothing", 1, True), ("twice", 2, False)])
def test_the_known_answers_come_out_of_play(cli, tmp_path, name, worth, seldom):
    (rules := tmp_path / "rules.toml").write_text(INVENTIONS)
    asked = ("--ability", name, "--rules", rules, "--setting", "open", "--battles", 40, "--workers", 1, "--json")
    found = cli("price", "starmada", *asked).json
    low, high = found["interval"]
    # So few battles place it within about a tenth, and a change of the bots must not fail this by chance.
    assert found["factor"] == pytest.approx(worth, rel=0.25)
    assert low < found["factor"] < high
    assert found["use"]["too_seldom"] is seldom
    assert not (seldom and found["is_price"])


def test_the_listed_factor_and_the_limits_on_design_have_no_part_in_a_battle():
    order = TrialOrder(0, 7, 2.0, 0.2, "North")
    odd = {"factor.indirect": 40, "limits.range": 3, "limits.hull": 2}
    printed, changed = (fight(trials_of("ability", "indirect", "mixed", r), order, "captain") for r in ({}, odd))
    assert printed == changed


def test_at_its_listed_factor_the_two_squadrons_have_equal_ratings():
    for kind, name in (("ability", "High Variable DMG"), ("equipment", "Stealth Generator")):
        trials, ratios = trials_of(kind, name, "open"), []
        for seed in range(20):
            kit = trials.battle(random.Random(seed), trials.listed, 0, "South").kit
            ratings = [rating_of(record.design, STARMADA.rules) for record in kit.records.values()]
            ratios.append(sum(ratings[:3]) / sum(ratings[3:]))
        assert fmean(ratios) == pytest.approx(1, abs=0.015)


def test_every_printed_rule_makes_legal_ships_at_both_ends_of_the_range():
    for kind in ("ability", "equipment"):
        for number, entry in enumerate(entries(kind).values()):
            trials = trials_of(kind, entry.name, "mixed")
            guess = (trials.least, trials.most)[number % 2]
            assert trials.battle(random.Random(number), guess, 0.2, "South").kit.faults == []


def test_a_track_by_lot_has_the_exact_share_of_weapon_entries():
    # Three ships of hull 9 with 5 mounts each have 2 × 15 ÷ 9 entries, where rounding up would give 6.
    squadron = [TYPICAL.ship([TYPICAL.battery(5)])] * 3
    counts = [str(tracks_by_lot(squadron, STARMADA.rules, random.Random(seed))).count("a") for seed in range(300)]
    assert set(counts) == {3, 4}
    assert fmean(counts) == pytest.approx(10 / 3, abs=0.08)


def test_luck_has_a_mean_of_zero_even_in_a_lopsided_battle():
    trials = trials_of("ability", "High Variable PEN", "open")
    lucks = [fight(trials, TrialOrder(0, seed, 1.0, 0, TRIAL_SEATS[seed % 2]), "captain").luck for seed in range(24)]
    assert {"special", "plain", "Variable PEN", "track: hull", "track: lots"} <= lucks[0].keys()
    for name in lucks[0]:
        column = [luck.get(name, 0) for luck in lucks]
        assert abs(fmean(column)) < 4 * stdev(column) / math.sqrt(len(column)), name


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--ability", "Flsh"), "Flash"),
        (("--ability", " "), "Name the ability"),
        (("--equipment", "Flash"), "needs its house rules"),
        (("--ability", "Flash", "--setting", "nebula"), "mixed"),
        (("--ability", "Flash", "--rules", "missing.toml"), "missing.toml"),
    ],
)
def test_bad_input_is_refused(cli, words, cause):
    reply = cli("price", "starmada", *words)
    assert reply.code == 2
    assert cause in reply.err
