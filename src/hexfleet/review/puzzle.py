"""Trying a mistake again: how a new order scores beside the one that was played and the review's own."""

from statistics import fmean
from typing import Any, Literal

from msgspec import Struct

from hexfleet.engine.contract import Action, Decision
from hexfleet.engine.parts.reviewing import OrderPart
from hexfleet.games.setting import Setting
from hexfleet.review.futures import Futures, Gap
from hexfleet.review.judging import LEAST_LOSS, MEASURED, Moment, proof_seed
from hexfleet.review.wording import order_parts, reason

Verdict = Literal["best", "solved", "better", "same", "worse"]

WORDS: dict[Verdict, str] = {
    "best": "That is even better than the review's order.",
    "solved": "That is as good as the review's order, within the search's noise.",
    "better": "That is better than what was played, but there is a better order still.",
    "same": "That is no clear gain on what was played.",
    "worse": "That is worse than what was played.",
}


class PuzzleVerdict(Struct, kw_only=True):
    verdict: Verdict
    text: str
    # The seat's chance to win with each of the three orders, in the same futures.
    chance: float
    played_chance: float
    better_chance: float
    # Of the difference between the new order and the one that was played.
    noise: float
    # What it gains on that one. Empty unless it is clearly better.
    reason: str
    order: list[OrderPart]


def score_attempt(setting: Setting, view: Any, decision: Decision, moment: Moment, action: Action) -> PuzzleVerdict:
    """The futures are those that proved the mistake, so its two orders score here as they did there."""
    futures, read = Futures(setting, view), setting.ruleset.read_action
    seeds = [proof_seed(moment.entry, number) for number in range(moment.futures)]
    played, better = read(moment.played), read(moment.better)
    orders = [played, better] + [action] * (action not in (played, better))
    # Future by future, since the orders share the opening of each.
    results = list(zip(*([futures.play(order, seed) for order in orders] for seed in seeds), strict=True))
    with_played, with_better, with_new = results[0], results[1], results[orders.index(action)]
    old, best, new = ([each.chance for each in side] for side in (with_played, with_better, with_new))

    gain, lead = Gap.between(new, old), Gap.between(new, best)
    verdict: Verdict
    if not gain.clear or abs(gain.mean) < LEAST_LOSS / 3:
        verdict = "same"
    elif gain.mean < 0:
        verdict = "worse"
    elif lead.clear and abs(lead.mean) >= LEAST_LOSS:
        verdict = "best" if lead.mean > 0 else "better"
    else:
        verdict = "solved"
    why = ""
    if verdict not in ("same", "worse"):
        yours, theirs = ([futures.measures(each) for each in side[:MEASURED]] for side in (with_new, with_played))
        why = reason(futures.seat, futures.rivals, yours, theirs, "your order")
    return PuzzleVerdict(
        verdict=verdict,
        text="That is the order that was played." if action == played else WORDS[verdict],
        chance=round(fmean(new), 4),
        played_chance=round(fmean(old), 4),
        better_chance=round(fmean(best), 4),
        noise=round(gain.noise, 4),
        reason=why,
        order=order_parts(setting, view, decision, action),
    )
