"""Each study's design and analysis must recover the truth of a made-up game whose answer is known."""

import math
import random

import numpy as np
import pytest

from hexfleet.lab.intervals import Estimate
from hexfleet.lab.studies.fitting import Softmax
from hexfleet.lab.studies.frontier.study import FACTION_STUDY
from hexfleet.lab.studies.journal import StudySettings
from hexfleet.lab.studies.report import study_html
from hexfleet.lab.studies.run import StudyResult
from hexfleet.lab.studies.starmada import cells
from hexfleet.lab.studies.starmada.study import ABILITIES, verdict
from hexfleet.lab.studies.voltage.study import VOLTAGE


def results_of(study, play, scale):
    rng, rows = random.Random(1), []
    for wave in range(study.waves):
        rows += [{"wave": wave} | trial | play(trial, rng) for trial in study.trials(wave, rows, rng, scale)]
    return StudyResult(study, StudySettings(study.id, 1, 1, 1, scale), rows, study.findings(rows))


def holds(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]


def test_logistic_regression_gives_the_log_odds_and_their_textbook_error():
    won = np.array([1.0] * 750 + [0.0] * 250)
    fit = Softmax(np.ones((1000, 1)), np.column_stack([won, 1 - won]))
    assert fit.weights[0, 0] == pytest.approx(math.log(3), abs=1e-3)
    assert fit.covariance[0, 0] == pytest.approx(1 / 750 + 1 / 250, rel=1e-3)


def battle(trial, rng, truth):
    """The mean margin is not the curve that the study fits."""
    rival = (8 + 16 * trial["guess"]) * math.exp(trial["tilt"])
    ours = 8 + 16 * truth
    margin = 2.4 * (ours - rival) / (ours + rival) + rng.gauss(0, 0.1)
    uses = 5 * (trial["ability"] != "gravimetric")
    return {"fixed": 8, "units": 16, "rival": rival, "margin": margin, "won": 0.5, "uses": uses, "chances": 5}


def test_the_ability_study_finds_a_wrong_price_from_far_away():
    truths = cells.prices() | {"none": 1, "twice": 2, "flash": 1.0, "tracking": 2.4, "gravimetric": 0}
    found = results_of(ABILITIES, lambda t, rng: battle(t, rng, truths[t["ability"]]), 0.1).findings.data
    abilities = {each["id"]: each for each in found["abilities"]}
    assert len(abilities) == 28
    for name, ability in abilities.items():
        assert ability["worth"]["open"]["value"] == pytest.approx(truths[name], rel=0.12, abs=0.06)
    wrong = {name: each["verdict"] for name, each in abilities.items() if each["verdict"] != "about right"}
    assert wrong == {"flash": "too dear", "gravimetric": "seldom in play", "tracking": "too cheap"}


def test_a_price_that_is_right_in_one_setting_alone_depends():
    assert verdict(1.0, [Estimate(1.0, 0.95, 1.05), Estimate(0.5, 0.45, 0.55)]) == "depends"


def test_the_voltage_study_finds_the_even_point():
    def game(trial, rng):
        # At 150 volts and 5 PFs each seat wins a third. Away from there, one of them wins less.
        v, p = math.log2(trial["volts"] / 150), trial["pfs"] - 5
        [outcome] = rng.choices(["A", "B", "Monster", "draw"], [math.exp(-2 * v), 1, math.exp(0.7 * p), 0.02])
        scored = [[200, 100], [100, 150]]
        return {"outcome": outcome, "winner": "Blue", "high": 100, "low": 0, "lost": 300, "scored": scored}

    result = results_of(VOLTAGE, game, 1)
    found = result.findings.data
    assert holds(found["most_even"]["volts"], 150) and found["most_even"]["volts"]["high"] <= 175
    assert found["most_even"]["pfs"]["value"] == 5 and found["most_even_within_rules"]["pfs"]["value"] == 3
    assert (150, 5) in [(cell["volts"], cell["pfs"]) for cell in found["finalists"]]
    # A lead of 100 is cut by 50.
    assert found["why"]["swing_back"] == 0.5
    assert study_html(result).count("<svg") == 2


CREDITS = {"battleship": 5, "battlecruiser": 4, "cruiser": 3, "destroyer": 2, "frigate": 1, "monitor": 0.75}
CREDITS |= {"attack_cruiser": 3, "heavy_gunship": 10, "devastator": 2, "katusha": 2, "fighter": 1 / 3, "fortress": 5}


def war(trial, rng):
    if trial["part"] == "shipped":
        return {"winner": "Goths", "ally": "goths"}
    if trial["part"] == "shuffled":
        return {"winner": trial["homes"][2].title()}
    sides = zip(trial["order"], trial.get("gifts", [{}, {}]), trial.get("psi", [[], []]), strict=True)
    first, second = (
        sum(CREDITS[unit] * n for unit, n in gift.items()) + 10 * (faction == "soviets") + 8 * ("black" in psi)
        for faction, gift, psi in sides
    )
    return {"winner": trial["order"][rng.random() > 1 / (1 + math.exp(-0.5 - 0.1 * (first - second)))].title()}


def test_the_frontier_study_parts_unit_from_faction_and_faction_from_realm():
    found = results_of(FACTION_STUDY, war, 2).findings.data
    truths = {"heavy_gunship": 2, "monitor": 0.25}
    for unit in found["units"]:
        assert unit["worth_for_cost"]["value"] == pytest.approx(truths.get(unit["id"], 1), abs=0.3), unit["id"]
    for weapon in found["psi_weapons"]:
        assert weapon["worth"]["value"] == pytest.approx(8 * (weapon["id"] == "black"), abs=2.5)
    assert [rate["value"] for rate in found["shuffled"]["by_realm"].values()] == [0, 0, 1, 0, 0]
    assert {rate["value"] for rate in (*found["shuffled"]["by_faction"].values(), *found["shuffled"]["by_turn"])} == {
        0.2
    }
    # The mean of 1 / (1 + exp(-1.5)) and 1 / (1 + exp(-0.5)).
    assert holds(found["duels"]["by_faction"]["soviets"], 0.72)


@pytest.mark.parametrize("study", [VOLTAGE, FACTION_STUDY], ids=lambda study: study.id)
def test_the_smallest_run_still_has_findings(study):
    row = {"outcome": "draw", "winner": "", "high": 0, "low": 0, "lost": 0, "scored": [[0, 0]]}
    result = results_of(study, lambda trial, rng: row, 0.0001)
    assert len(result.rows) <= 11 and "Worth more" not in " ".join(result.findings.summary)
