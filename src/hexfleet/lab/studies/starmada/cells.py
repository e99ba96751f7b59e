"""The study's cells: each ability is priced in each setting, by the same search as `hexfleet price` makes."""

import math
import random
from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec

from hexfleet.fleets.pricing.trials import PriceSubject, Strengths, Trials
from hexfleet.lab.pricing.fighting import fight
from hexfleet.lab.pricing.question import make_question
from hexfleet.lab.pricing.search import PriceSearch, TrialOrder, TrialResult
from hexfleet.lab.studies.study import Row, Trial
from hexfleet.rulesets.starmada.plugin import STARMADA

# For each setting, in a full study: the precision at which a cell stops, and the most battles that it gets.
SIZES = {"open": (0.035, 500), "mixed": (0.06, 600)}
# Two invented abilities whose worths are known, as checks.
CHECKS = {
    "none": {"name": "No effect", "factor": 1},
    "twice": {"name": "Twice the dice", "factor": 2, "effects": [{"does": "multiply_dice", "dice": "rof", "times": 2}]},
}
_LUCK = "luck of "


def prices() -> dict[str, float]:
    """The published factors."""
    listed = [rule for rule in STARMADA.rules.listing() if rule.key.startswith("factor.")]
    return {rule.key.removeprefix("factor."): rule.value for rule in listed if rule.provenance == "published"}


@cache
def trials_of(ability: str, setting: str) -> Trials[Any]:
    check = CHECKS.get(ability)
    name = str(check["name"]) if check else ability
    rules = STARMADA.rules.override({f"invented.ability.{name}": check} if check else {})
    return make_question(STARMADA, PriceSubject(kind="ability", name=name, setting=setting), rules).trials


def search_of(ability: str, setting: str, scale: float = 1.0) -> PriceSearch:
    precision, battles = SIZES[setting]
    return PriceSearch(trials_of(ability, setting), precision / math.sqrt(scale), round(battles * scale))


def play(trial: Trial) -> dict[str, Any]:
    """The result is flat, so that it suits a spreadsheet."""
    fought = fight(trials_of(trial["ability"], trial["setting"]), msgspec.convert(trial, TrialOrder), "captain")
    figures = {key: getattr(fought, key) for key in ("margin", "won", "uses", "chances")}
    return fought.strengths._asdict() | figures | {_LUCK + name: luck for name, luck in fought.luck.items()}


def battles_of(rows: Sequence[Row]) -> list[tuple[TrialOrder, TrialResult]]:
    def fought(row: Row) -> TrialResult:
        return TrialResult(
            strengths=Strengths(row["fixed"], row["units"], row["rival"]),
            luck={key.removeprefix(_LUCK): row[key] for key in row if key.startswith(_LUCK)},
            **{key: row[key] for key in ("margin", "won", "uses", "chances")},
        )

    return [(msgspec.convert(row, TrialOrder), fought(row)) for row in rows]


def by_cell(rows: Sequence[Row]) -> dict[tuple[str, str], list[Row]]:
    cells: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        cells.setdefault((row["ability"], row["setting"]), []).append(row)
    return cells


def next_wave(wave: int, earlier: Sequence[Row], rng: random.Random, scale: float) -> list[Trial]:
    played, found = by_cell(earlier), []
    for setting in SIZES:
        for ability in (*prices(), *CHECKS):
            rows = played.get((ability, setting), [])
            # A cell that sat out the last wave has ended.
            if not wave or (rows and rows[-1]["wave"] == wave - 1):
                search, battles = search_of(ability, setting, scale), battles_of(rows)
                orders = search.orders(battles, search.standing(battles), wave, rng)
                # The smallest study is one battle of each kind.
                orders = orders[: max(1, round(SIZES[setting][1] * scale))]
                found += [{"ability": ability, "setting": setting} | msgspec.structs.asdict(each) for each in orders]
    return found
