"""A tour's numbers. fleets/data/tour.toml explains each."""

from functools import cache
from typing import Literal

import msgspec

from hexfleet.fleets.missions.catalogue import DATA, DataTable, catalogue_of, laid_over, read_toml
from hexfleet.fleets.tour.state import MissionResult


class Risk(DataTable, frozen=True):
    name: str
    strength: float
    fee: float


class OddsBand(DataTable, frozen=True):
    words: str
    least: float


class RepairPrices(DataTable, frozen=True):
    structure: float
    systems: float
    flights: float


class ExperiencePoints(DataTable, frozen=True):
    battle: int
    victory: int
    kill: int
    ranks: list[int]


class Honour(DataTable, frozen=True):
    title: str
    most_defeats: int | None = None
    most_losses: int | None = None


class TourValues(DataTable, frozen=True, kw_only=True):
    provenance: Literal["stand-in"]
    # The points that a squadron starts with.
    size: int
    ladder: list[str]
    defeats: int
    most_ships: int
    first_ships: int
    spent_at_start: float
    pressure: list[float]
    own_weight: float
    growth: float
    most_behind: float
    risks: list[Risk]
    odds: list[OddsBand]
    fee_shares: dict[MissionResult, float]
    prize_money: float
    allowance: float
    crippled: float
    parting_damage: float
    surrenders: int
    repair: RepairPrices
    port_repair: float
    resale: float
    experience: ExperiencePoints
    honours: list[Honour]


@cache
def tour_values(ruleset: str) -> TourValues:
    return msgspec.convert(laid_over(read_toml(DATA / "tour.toml"), catalogue_of(ruleset).settings.tour), TourValues)
