"""Pricing: its known answers, its speed, and what each way of cutting the variance gains."""

import time

from benchmarks.figures import Figure, benchmark
from hexfleet.fleets.pricing.trials import TRIAL_SEATS, PriceSubject
from hexfleet.lab.pricing.estimator import TrialPair, fit
from hexfleet.lab.pricing.fighting import fight
from hexfleet.lab.pricing.question import make_question, priced_game
from hexfleet.lab.pricing.run import find_price
from hexfleet.lab.pricing.search import TrialOrder, pairs_of
from hexfleet.lab.studies.starmada.cells import CHECKS

INVENTED = {f"invented.ability.{check['name']}": check for check in CHECKS.values()}


def _question(name, kind="ability", game="starmada", setting="", **how):
    ruleset = priced_game(game)
    rules = ruleset.rules.override(INVENTED if game == "starmada" else {})
    return make_question(ruleset, PriceSubject(kind=kind, name=name, setting=setting), rules, **how)


def _timed(question):
    began = time.process_time()
    price = find_price(question, workers=1)
    seconds = time.process_time() - began
    return price, seconds, f"{price.figure} {price.range}, {price.battles} battles, {seconds:.0f} s"


@benchmark(long=True, trial={"battles": 2})
def known_answers(seed=100_000, battles=2400):
    """An ability with no effect must be worth 1, and one with twice the dice about 2."""
    for check in CHECKS.values():
        price, _, note = _timed(_question(check["name"], seed=seed, battles=battles))
        worth = check["factor"]
        yield Figure(check["name"], price.value, at_least=0.9 * worth, at_most=1.1 * worth, note=note)


@benchmark(long=True)
def known_weapon(seed=100_000):
    """A phaser-1 is the yardstick of Star Fleet Battles' weapons, so it must come out at its own price."""
    price, _, note = _timed(_question("phaser-1", "weapon", "sfb", seed=seed))
    yield Figure(
        "A phaser-1, over its listed price", price.value / price.listed, at_least=0.85, at_most=1.15, note=note
    )


@benchmark(long=True)
def speed(abilities=("Twice the dice", "Indirect", "Volatile", "Slow Recharge"), seed=100_000):
    """The processor time to price an ability to within 10%. The goal is a minute on two cores."""
    for name in abilities:
        price, seconds, note = _timed(_question(name, seed=seed, precision=0.1))
        assert price.stopped_by == "precise"
        yield Figure(name, seconds, "core-seconds", at_most=120, note=note)


@benchmark(long=True)
def ships(game="starmada", names=("Kestrel",), seed=100_000):
    """The fair points of stock ships, over their listed ones."""
    for name in names:
        price, _, note = _timed(_question(name, "ship", game, seed=seed))
        yield Figure(f"{name}, listed at {price.listed:g}", price.value / price.listed, "times", note=note)


@benchmark(long=True)
def coverage(runs=20, seed=100_000):
    """How often the 95% interval of an ability with no effect holds 1, in real battles."""
    questions = (_question("No effect", seed=seed + run, precision=0.1) for run in range(runs))
    found = [find_price(question, workers=1) for question in questions]
    held = sum(price.interval[0] <= 1 <= price.interval[1] for price in found)
    note = f"{held} of {runs}; the mean price is {sum(price.value for price in found) / runs:.3f}"
    yield Figure("Intervals that hold the truth", 100 * held / runs, "%", at_least=85, note=note)


@benchmark(long=True)
def variance(ability="Twice the dice", worth=2.0, setting="", pairs=250, seed=100_000):
    """How many times fewer battles each step needs than counting wins, judged on the same battles."""
    trials = _question(ability, setting=setting).trials
    orders = [
        TrialOrder(0, seed + n, worth, trials.tilt * (-1) ** n, seat) for n in range(pairs) for seat in TRIAL_SEATS
    ]
    battles = [(order, fight(trials, order, "captain")) for order in orders]
    paired = pairs_of(battles)
    steps = {
        "Wins alone": [TrialPair(0, fought.strengths, 2 * fought.won - 1, {}) for _, fought in battles],
        "The margin": [TrialPair(0, fought.strengths, fought.margin, {}) for _, fought in battles],
        "The margin, in pairs": [pair._replace(luck={}) for pair in paired],
        "The margin, in pairs, less luck": paired,
    }
    found = {step: fit(rows, worth, trials.least, trials.most) for step, rows in steps.items()}
    for step, each in found.items():
        gain = (found["Wins alone"].margin / each.margin) ** 2
        yield Figure(step, gain, "times", note=f"{each.value:.3f} ± {each.margin:.3f}")
