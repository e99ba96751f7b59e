"""A tour as it is stored. It holds its designs, so that it outlives a change to the game's stock ships."""

from typing import Literal

import msgspec
from msgspec import Struct

from hexfleet.fleets.missions.plan import MissionPlan
from hexfleet.fleets.saved_fleets import DesignTable
from hexfleet.support.json_data import JsonObject
from hexfleet.support.versions import check_version

TOUR_FORMAT = "hexfleet-tour"
TOUR_VERSION = 1

MissionResult = Literal["won", "drawn", "lost", "withdrew"]
Ending = Literal["", "completed", "recalled", "destroyed", "retired"]


class TourShip(Struct, kw_only=True):
    name: str
    design: str
    damage: dict[str, int] = {}
    # Its crew's points, and not yet a rank.
    experience: int = 0
    battles: int = 0
    kills: int = 0
    prize: bool = False
    # Whether it sits out the next mission.
    in_port: bool = False
    # Empty while it is in the squadron.
    fate: Literal["", "destroyed", "captured", "abandoned", "sold"] = ""
    history: list[str] = []


class MissionOffer(Struct, kw_only=True):
    # The squadron's side is the first, and holds only the ships that are lent to it for this mission.
    plan: MissionPlan
    risk: str
    bot: str
    fee: int


class OpenBattle(Struct):
    offer: MissionOffer
    # The id of the game in which it is being fought.
    game: str


class FoughtMission(Struct, kw_only=True):
    title: str
    label: str
    enemy: str
    bot: str
    game: str
    result: MissionResult
    # What was earned, and for what.
    earnings: dict[str, int]
    # What became of the ships, in sentences.
    news: list[str]
    kills: int
    prizes: int
    # Whether a bot commanded the squadron for any of it.
    helped: bool = False


class Tour(Struct, kw_only=True):
    """A new field needs a default."""

    format: str = TOUR_FORMAT
    version: int = TOUR_VERSION
    ruleset: str
    navy: str
    name: str
    seed: int
    funds: int
    # By name: the tables of each design that it uses, and of its craft.
    designs: dict[str, list[DesignTable]] = {}
    # The player's own designs, which the yard sells beside the navy's, and the invented rules that they may have.
    own_designs: list[str] = []
    inventions: JsonObject = {}
    # All that have served, in the order in which they joined.
    ships: list[TourShip] = []
    # How many names it has taken from the list, for its own ships and the enemy's.
    named: int = 0
    offers: list[MissionOffer] = []
    battle: OpenBattle | None = None
    missions: list[FoughtMission] = []
    ending: Ending = ""

    @property
    def squadron(self) -> list[TourShip]:
        return [ship for ship in self.ships if not ship.fate]

    @property
    def defeats(self) -> int:
        return sum(mission.result in ("lost", "withdrew") for mission in self.missions)

    @property
    def losses(self) -> int:
        return sum(ship.fate not in ("", "sold") for ship in self.ships)


class _Stamp(Struct):
    version: int = 0


def read_tour(stored: bytes) -> Tour:
    check_version(TOUR_FORMAT, msgspec.json.decode(stored, type=_Stamp).version, TOUR_VERSION)
    return msgspec.json.decode(stored, type=Tour)
