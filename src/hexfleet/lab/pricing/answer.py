"""A price, with the evidence for it, in figures and in words."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from hexfleet.fleets.pricing.trials import Trials
from hexfleet.lab.pricing.question import Question
from hexfleet.lab.pricing.search import FIRST_INTERVAL, Battles, SearchStatus
from hexfleet.support.text import counted, plural

PRICE_FORMAT, PRICE_VERSION = "hexfleet-price", 1
# It came into play too seldom if it did in less than this share of the battles, or of its chances.
SELDOM_BATTLES, SELDOM_CHANCES = 0.2, 0.05
# A listed price within this factor of the interval is about right.
TOLERANCE = 1.1
STATISTICS = (
    "Each battle is fought twice from one seed, with the seats swapped. The margin is the share of its ships that one "
    "side has left, less the other's. Luck, which is what the dice gave less their exact odds, is taken out of it."
)
CAUTION = "It is the worth in the hands of these bots, on Hexfleet's own ships and maps. Try it at the table."


class Use(Struct, kw_only=True):
    """How often it came into play."""

    share_of_battles: float
    times_a_battle: float
    # Of the volleys, where that has a meaning.
    share_of_chances: float | None
    too_seldom: bool


class Price(Struct, kw_only=True):
    format: str = PRICE_FORMAT
    version: int = PRICE_VERSION
    ruleset: str
    kind: str
    name: str
    unit: Literal["factor", "points"]
    value: float
    # The same as `value`, under the name of its unit. The other is None.
    factor: float | None
    points: float | None
    interval: tuple[float, float]
    listed: float
    # False if it came into play too seldom, or the battles could not bracket its worth.
    is_price: bool
    # "precise", "limit", "too high", "too low" or "interrupted".
    stopped_by: str
    use: Use
    bots: list[str]
    battles: int
    crashes: int
    seed: int
    precision: float
    setting: str
    settings: dict[str, str]
    figure: str
    range: str
    verdict: str
    warnings: list[str]
    evidence: list[str]
    method: list[str]
    summary: str


def use_of(battles: Battles) -> Use:
    count, chances = max(1, len(battles)), sum(fought.chances for _, fought in battles)
    uses = [fought.uses for _, fought in battles]
    of_battles, of_chances = sum(map(bool, uses)) / count, min(1.0, sum(uses) / chances) if chances else None
    return Use(
        share_of_battles=round(of_battles, 4),
        times_a_battle=round(sum(uses) / count, 2),
        share_of_chances=of_chances and round(of_chances, 4),
        too_seldom=of_battles < SELDOM_BATTLES or (of_chances is not None and of_chances < SELDOM_CHANCES),
    )


def use_in_words(trials: Trials[Any], use: Use) -> str:
    if not use.share_of_battles:
        return f"{trials.use} in none of the battles."
    chances = "" if use.share_of_chances is None else f", and in {use.share_of_chances:.0%} of its {trials.chance}"
    often = f"{use.times_a_battle:.1f} times a battle on average"
    return f"{trials.use} in {use.share_of_battles:.0%} of the battles, {often}{chances}."


def _warnings(question: Question, standing: SearchStatus, use: Use, crashes: Sequence[str]) -> list[str]:
    worth, trials, found = standing.worth, question.trials, list(question.trials.warnings)
    if use.too_seldom:
        found.append(
            "It came into play too seldom for this figure to be a price. The figure is its worth in these battles, "
            "and it may be worth more, or less, in one that is made for it."
        )
    if standing.ending in ("too high", "too low"):
        way = "more" if standing.ending == "too high" else "less"
        found.append(f"It is worth {way} than these battles can measure, so the figure is only a bound.")
    elif standing.ending != "precise":
        cause = "It reached its limit of battles" if standing.ending else "It was stopped"
        rough = standing.near < FIRST_INTERVAL or worth.high >= trials.most
        goal = "more than a guess" if rough else f"sure to within {question.precision * 100:g}%"
        found.append(f"{cause} before the figure was {goal}.")
    if worth.high < 0 or (standing.ending == "too low" and trials.least < 0):
        found.append("A ship does worse with it than with nothing in its place.")
    if crashes:
        found.append(f"{counted(len(crashes), 'battle')} crashed. The first: {crashes[0]}")
    return found


def answer(question: Question, battles: Battles, standing: SearchStatus, crashes: Sequence[str]) -> Price:
    trials, use, worth = question.trials, use_of(battles), standing.worth
    is_factor = trials.unit == "factor"
    places = 2 if is_factor else 1 if trials.small < 20 else 0
    value, low, high = (max(0.0, each) for each in (worth.value, worth.low, worth.high))
    value, low, high = round(value, places), round(low, places + 1), round(high, places + 1)
    low, high = min(low, value), max(high, value)

    def shown(amount: float) -> str:
        return f"×{amount:.2f}" if is_factor else f"{amount:.{places}f} points"

    bound = {"too high": "or more", "too low": "or less" if value else "or worse"}.get(standing.ending, "")
    bracketed = standing.near >= FIRST_INTERVAL and not bound and worth.high < trials.most
    is_price = bracketed and not use.too_seldom
    spread = bound or f"({low:.{places}f} to {high:.{places}f}, 95% interval)"
    if not bound and worth.high >= trials.most:
        spread = "(too few battles for an interval)"
    verdict = "which is about right"
    if trials.listed > TOLERANCE * high:
        verdict = "which is too dear"
    elif trials.listed * TOLERANCE < low:
        verdict = "which is too cheap"
    elif not value / TOLERANCE <= trials.listed <= value * TOLERANCE:
        verdict = "which these battles cannot tell from fair"
    where = f", in {trials.settings[trials.setting].lower()}" if trials.setting else ""
    fought = f"{len(battles):,} {plural('battle', len(battles))} between {question.bot} bots{where}"
    doubt = (
        ""
        if is_price
        else " This is not a price: "
        + ("it seldom came into play." if bracketed else "it is only a bound." if bound else "it is a guess.")
    )
    return Price(
        ruleset=question.ruleset,
        kind=question.subject.kind,
        name=trials.name,
        unit=trials.unit,
        value=value,
        factor=value if is_factor else None,
        points=None if is_factor else value,
        interval=(low, high),
        listed=round(trials.listed, 2),
        is_price=is_price,
        stopped_by=standing.ending or "interrupted",
        use=use,
        bots=[question.bot] * 2,
        battles=len(battles),
        crashes=len(crashes),
        seed=question.seed,
        precision=question.precision,
        setting=trials.setting,
        settings=dict(trials.settings),
        figure=shown(value),
        range=spread,
        verdict=f"{trials.listing} {shown(trials.listed)}{f', {verdict}' * is_price}.",
        warnings=_warnings(question, standing, use, crashes),
        evidence=[f"It rests on {fought}, from seed {question.seed}.", use_in_words(trials, use)],
        method=[*trials.method, STATISTICS, CAUTION],
        summary=f"{shown(value)} {spread}, from {fought}.{doubt}",
    )
