"""Finding the value at which a match-up is even.

The interval inverts a test. From each end of the range it passes over the values at which one side clearly leads, and
stops at the first at which none does. That assumes only that the lead moves one way with the value: no curve is fitted.
"""

from collections.abc import Sequence
from itertools import groupby
from statistics import linear_regression
from typing import Any

from msgspec import Struct

from hexfleet.lab.intervals import Estimate
from hexfleet.lab.plan.plans import BalanceSearch
from hexfleet.lab.plan.sweeps import is_number, rounded, show_value
from hexfleet.lab.stats.results import Solution
from hexfleet.support.text import join

# Each round halves the gap at both ends of the interval.
ROUNDS = 4


class ValueTried(Struct, frozen=True):
    value: Any
    lead: Estimate
    games: int
    # Those that the seat or a rival won.
    decided: int

    @property
    def sign(self) -> int:
        return (self.lead.low > 0) - (self.lead.high < 0)


def _with_winners(tried: Sequence[ValueTried]) -> list[ValueTried]:
    """Sorted, and without values at which nobody won: those are not fair, and show no trend."""
    kept = [each for each in tried if each.decided]
    return sorted(kept, key=lambda each: each.value) if kept and is_number(kept[0].value) else kept


def _edges(tried: list[ValueTried]) -> tuple[int | None, int | None]:
    """The indexes of the innermost values that bound the even value from below and from above."""
    runs = [(sign, [n for n, _ in run]) for sign, run in groupby(enumerate(tried), lambda pair: pair[1].sign)]
    clear = [(sign, places) for sign, places in runs if sign]
    if len({sign for sign, _ in clear}) == 2:
        return clear[0][1][-1], clear[-1][1][0]
    if len(runs) < 2:
        return None, None
    return runs[0][1][-1] if runs[0][0] else None, runs[-1][1][0] if runs[-1][0] else None


def next_values(tried: Sequence[ValueTried]) -> list[Any]:
    """The values that would most narrow the interval. Empty when none would."""
    known = _with_winners(tried)
    if not known or not is_number(known[0].value):
        return []
    low, high = _edges(known)
    width = known[-1 if high is None else high].value - known[low or 0].value
    wanted = set()
    for first in ([] if low is None else [low]) + ([] if high is None else [high - 1]):
        a, b = known[first].value, known[first + 1].value
        if b - a > width / 10:
            wanted.add(rounded((a + b) / 2, a, b))
    return sorted(wanted - {each.value for each in tried})


def conclude(search: BalanceSearch, tried: Sequence[ValueTried]) -> Solution:
    found = Solution(key=search.key, seat=search.seat, rivals=search.rivals, verdict="undecided")
    known = _with_winners(tried)
    if not known:
        who = join([search.seat, *search.rivals], "or")
        found.text = (
            f"No game was won by {who} at any value of {search.key} that was tried, so none can be called even."
        )
        return found
    closest = min(known, key=lambda each: abs(each.lead.value) * each.games / each.decided)
    found.closest, found.candidates = closest.value, [each.value for each in known if not each.sign]
    leaders = [sign for sign, _ in groupby(each.sign for each in known if each.sign)]
    nearest = f"The closest is {show_value(closest.value)}, where {_standing(search, closest)}."
    if not found.candidates and (len(leaders) == 1 or not is_number(closest.value)):
        found.verdict = "none"
        found.text = f"No value of {search.key} that was tried is even. {nearest}"
    elif not is_number(closest.value):
        found.verdict, found.value = "even", closest.value if not closest.sign else found.candidates[0]
        listed = join(map(show_value, found.candidates), "or")
        found.text = f"With {search.key} at {listed}, the match-up cannot be told from even. {nearest}"
    elif len(leaders) > 2:
        found.verdict = "several"
        found.text = f"The lead changes hands more than once as {search.key} rises, so no one value stands. {nearest}"
    elif len(leaders) == 2:
        _bracketed(found, search, known, nearest)
    else:
        low, high = (None if edge is None else known[edge].value for edge in _edges(known))
        found.verdict, found.interval = "unclear", (low, high)
        listed = join(map(show_value, found.candidates), "or")
        advice = "The key may matter little: play more games" if not leaders else "Play more games"
        found.text = (
            f"With {search.key} at {listed}, the match-up cannot be told from even, but the lead was not seen to "
            f"change hands, so an even value may not exist. {nearest} {advice}, or widen the range."
        )
    if 2 * closest.decided < closest.games:
        found.text += f" Only {closest.decided} of the {closest.games} games at {show_value(closest.value)} were won by"
        found.text += f" {join([search.seat, *search.rivals], 'or')}."
    return found


def _bracketed(found: Solution, search: BalanceSearch, known: list[ValueTried], nearest: str) -> None:
    first, last = _edges(known)
    assert first is not None and last is not None
    low, high = found.interval = known[first].value, known[last].value
    if isinstance(low, int) and high - low == 1:
        found.verdict = "jumps"
        found.text = (
            f"No whole value of {search.key} is even: the lead changes hands between {low} and {high}. {nearest}"
        )
        return
    inside = known[first : last + 1]
    slope, intercept = linear_regression([r.value for r in inside], [r.lead.value for r in inside])
    step = 1 if isinstance(low, int) else 0
    crossing = -intercept / slope if slope else (low + high) / 2
    found.verdict, found.value = "even", rounded(min(high - step, max(low + step, crossing)), low, high)
    below, above = (search.seat, join(search.rivals))[:: known[first].sign]
    found.text = (
        f"The match-up is even at about {search.key} = {show_value(found.value)}. The 95% interval is from "
        f"{show_value(low)}, which favours {below}, to {show_value(high)}, which favours {above}."
    )


def _standing(search: BalanceSearch, each: ValueTried) -> str:
    lead = each.lead
    rivals = search.rivals[0] if len(search.rivals) == 1 else f"the mean of {join(search.rivals)}"
    return (
        f"the win rate of {search.seat} is {abs(lead.value) * 100:.0f} points {'under' if lead.value < 0 else 'over'} "
        f"that of {rivals} (± {lead.margin * 100:.0f})"
    )
