"""Ratings by OpenSkill's Bradley-Terry model, on a scale that the bots hold in place."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from openskill.models import BradleyTerryFull

from hexfleet.bots.ladder import RUNGS
from hexfleet.engine.ruleset import AnyRuleset

_MODEL = BradleyTerryFull()
# Between two whose skill is known, the model gives odds of e to 1 for each this much of difference.
_SPREAD = math.sqrt(2) * _MODEL.beta
# As a rating is shown, 400 points are odds of ten to one, and a newcomer has 1500.
_POINTS = 400 / math.log(10) / _SPREAD
_START = 1500
# The rung that is level with a newcomer.
ANCHOR = "lieutenant"
# A rating is provisional until this many games are in it.
SETTLED_GAMES = 5


class SkillEstimate(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(_START + (self.mu - _MODEL.mu) * _POINTS)

    @property
    def deviation(self) -> int:
        return round(self.sigma * _POINTS)


class _RungShares(Struct, forbid_unknown_fields=True):
    version: Literal[1]
    # Each rung -> its share of decided games against the rung below.
    shares: dict[str, Annotated[float, Meta(gt=0, lt=1)]]


def marks_from(shares: Mapping[str, float]) -> dict[str, SkillEstimate]:
    """Each rung is placed where the model would forecast its measured share against the rung below."""
    heights = {ANCHOR: 0.0}
    steps = [(low, high) for low, high in pairwise(RUNGS) if high in shares]
    for low, high in steps:
        if low in heights:
            heights[high] = heights[low] + math.log(shares[high] / (1 - shares[high]))
    for low, high in reversed(steps):
        if high in heights and low not in heights:
            heights[low] = heights[high] - math.log(shares[high] / (1 - shares[high]))
    return {rung: SkillEstimate(_MODEL.mu + _SPREAD * heights[rung], 0) for rung in RUNGS if rung in heights}


@cache
def _marks_in(path: Path) -> dict[str, SkillEstimate]:
    return marks_from(msgspec.json.decode(path.read_bytes(), type=_RungShares).shares) if path.is_file() else {}


def bot_marks(ruleset: AnyRuleset) -> dict[str, SkillEstimate]:
    """The fixed rating of each of a game's bots. Empty for a game whose bots have not been measured."""
    return _marks_in(ruleset.folder / "data" / "bots" / "rung_shares.json")


def rated(skills: Sequence[SkillEstimate], winners: Sequence[bool]) -> list[SkillEstimate]:
    """Each side's skill after a game. Its winners are level with each other, and so are the rest."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [SkillEstimate(each.mu, each.sigma) for (each,) in _MODEL.rate(teams, ranks=[2.0 - won for won in winners])]
