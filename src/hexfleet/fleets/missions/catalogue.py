"""What one game offers the generator and the tour: its navies, its kinds of mission and its sizes.

The common values are in fleets/data/missions.toml. A game lays its own data/missions/missions.toml over them.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from hexfleet.engine.registry import get_ruleset, rulesets
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.fleets.duties import Errand
from hexfleet.fleets.encounter import Range, Terrain
from hexfleet.fleets.hulls import Hull, battle_system
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.formats.documents import Document
from hexfleet.support.errors import InputError
from hexfleet.support.text import join

DATA = Path(__file__).parents[1] / "data"

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")


class DataTable(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of one of the data files."""


class MissionKind(DataTable, frozen=True, kw_only=True):
    """The data file explains each value."""

    label: str
    title: str
    story: str
    aims: dict[Role, str]
    ranges: list[Range]
    odds: float = 1.0
    fewest_ships: int = 1
    surprised: bool = False
    fleeing: bool = False
    vital_flagships: bool = False
    flagship_damage: float = 0.0
    charge: str = ""
    bounty: float = 0.0
    errand: Errand = ""
    head_start: float = 0.0
    goal: float = 0.0
    tour_roles: tuple[Role, ...] = ROLES
    rules: dict[str, Any] = {}


class Navy(DataTable, frozen=True, kw_only=True):
    title: str
    about: str
    designs: list[str]


class GeneratorSettings(DataTable, frozen=True, kw_only=True):
    provenance: Literal["stand-in"]
    sizes: dict[str, int]
    most_ships: int
    size_tolerance: float
    near_size: float
    near_points: float
    fair_within: float
    unfair_beyond: float
    points_per_charge: int
    most_charges: int
    damage_weight: float
    least_strength: float
    experience_weight: float
    rebels: str
    places: list[str]
    terrains: list[Terrain]
    rules: dict[str, Any] = {}
    navies: dict[str, Navy]
    missions: dict[str, MissionKind]
    # The game's own values for a tour, over those of fleets/data/tour.toml.
    tour: dict[str, Any] = {}


class FittedStrengths(DataTable, frozen=True, kw_only=True):
    """The strengths that `python -m benchmarks.fit_missions` writes.

    A design that is missing counts at its points, and a missing match-up counts as even.
    """

    provenance: Literal["stand-in"] = "stand-in"
    version: Literal[1] = 1
    games: int = 0
    # What each design is worth in a fight, in points.
    designs: dict[str, int] = {}
    # By mission: the defender's strength over the attacker's in a fair fight, at each of the game's sizes.
    odds: dict[str, list[float]] = {}
    # What a navy's strength is multiplied by in one role of a mission, and against another navy.
    roles: dict[str, dict[Role, dict[str, float]]] = {}
    rivals: dict[str, dict[str, float]] = {}


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def laid_over(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: laid_over(base[key], value) if isinstance(base.get(key), dict) else value for key, value in own.items()
    }


class MissionCatalogue:
    def __init__(self, ruleset_id: str) -> None:
        self.system = system = battle_system(ruleset_id)
        self.ruleset, folder = system.ruleset, _folder(system.ruleset)
        values = laid_over(read_toml(DATA / "missions.toml"), read_toml(folder / "missions.toml"))
        self.settings = msgspec.convert(values, GeneratorSettings)
        self.strengths = msgspec.convert(read_toml(folder / "strengths.toml"), FittedStrengths)
        self.hulls = {hull.name: hull for navy in system.navies.values() for hull in navy}
        for path in sorted((folder / "ships").glob("*.toml")):
            designs = system.ship_type.from_file(Document.open(path), system.rules)
            self.hulls |= {each.name: Hull(system, each) for each in system.ship_type.classes(designs, system.rules)}
        self.navies = {seat: [self.hulls[name] for name in each.designs] for seat, each in self.settings.navies.items()}


def _folder(ruleset: AnyRuleset) -> Path:
    return ruleset.folder / "data" / "missions"


def has_missions(ruleset: AnyRuleset) -> bool:
    return isinstance(ruleset, FleetRuleset) and (_folder(ruleset) / "missions.toml").exists()


_catalogue = cache(MissionCatalogue)


def catalogue_of(name: str) -> MissionCatalogue:
    if not has_missions(ruleset := get_ruleset(name)):
        games = join((each.id for each in rulesets() if has_missions(each)), "or")
        raise InputError(f"{ruleset.title} has no generated battles or tours. Choose a hex game: {games}.")
    return _catalogue(ruleset.id)
