"""What a game of ships gives the lab so that something can be priced: its trial battles, and how each went."""

import math
import random
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple

from msgspec import Struct

from hexfleet.engine.contract import Event, KitT
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.fleets.damage import share_lost
from hexfleet.fleets.outcome import ShipState
from hexfleet.fleets.saved_fleets import DesignTable

# The kind of subject that every game of ships can price.
SHIP = "ship"
TRIAL_SEATS = ("South", "North")
# How much of a ship is saved, by its fate.
_SAVED = {"active": 1.0, "escaped": 0.5}


class PriceSubject(Struct, frozen=True, kw_only=True):
    kind: str
    name: str = ""
    # A design as the shipyard holds it. Left out, `name` is a stock ship.
    ship: DesignTable | None = None
    # One of the game's kinds of trial battle. Left out, they are mixed.
    setting: str = ""


class Strengths(NamedTuple):
    """If one of the subject is worth w, the sides are even when `fixed` + `units` × w equals `rival`."""

    fixed: float
    units: float
    rival: float


class TrialBattle(Struct, Generic[KitT], frozen=True):
    kit: KitT
    # The subject's, of TRIAL_SEATS.
    seat: str
    strengths: Strengths
    # What each ship counts for in its side's losses, in the scenario's order. Left out, they count alike.
    weights: Sequence[float] = ()


class TrialScore(Struct, kw_only=True):
    # The share that is left of the subject's side, and of the other.
    own: float
    rival: float
    # Sums of what dice gave, less their exact means. Each must have a mean of zero whatever the subject is worth.
    luck: Mapping[str, float]
    # How often the subject came into play, and how often it might have. The second is 0 where it has no meaning.
    uses: int
    chances: int = 0


class Trials(ABC, Generic[KitT]):
    """The battles that price one subject. Making it raises InputError if the subject is unknown or has a fault."""

    ruleset: AnyRuleset
    # As the game spells it.
    name: str
    unit: Literal["factor", "points"]
    # The price that it has now, and the words that lead up to it.
    listed: float
    listing = "It is listed at"
    # Where the search starts, and the range that these battles can measure.
    first_guess: float
    least: float
    most: float
    # A worth below this is measured as closely as this one is, and not to a share of itself.
    small: float
    # About what two cores play in a minute.
    battles_a_minute: int
    # Half the battles favour each side by this edge, which shows the slope. A game of more chance needs more.
    tilt = 0.2
    # What counts as coming into play, as in "It fired", and the plural of what its `chances` are.
    use: str = "It came into play"
    chance: str = ""
    # What the user should know of the subject itself.
    warnings: Sequence[str] = ()
    # The titles of its kinds of battle, if it has several. The lab sets `setting` to the one that is asked for.
    settings: Mapping[str, str] = {}
    setting = ""

    @property
    @abstractmethod
    def method(self) -> Sequence[str]:
        """What the figure means and how it is found, in sentences."""

    @abstractmethod
    def battle(self, rng: random.Random, guess: float, tilt: float, seat: str) -> TrialBattle[KitT]:
        """A battle in which the other side is exp(`tilt`) times as strong, if the subject is worth `guess`.

        Its twin gets an equal `rng` and the other seat, and must have the same strengths."""

    @abstractmethod
    def score(self, battle: TrialBattle[KitT], world: Any, actions: Iterable[Sequence[Event]]) -> TrialScore:
        """Going through `actions` plays the battle. Each is the events of one action, which has changed `world`."""

    def luck_in(self, battle: TrialBattle[KitT], events: Iterable[Event]) -> dict[str, float]:
        """The luck of a battle, worked out from the throws that the luck chart counts."""
        luck = defaultdict[str, float](float)
        for event in events:
            for gamble in self.ruleset.gambles(battle.kit, event):
                luck[f"{gamble.measure}, {'own' if gamble.side == battle.seat else 'rival'}"] += (
                    gamble.result - gamble.mean
                )
        return luck


def shares_left(battle: TrialBattle[Any], ships: Iterable[ShipState]) -> tuple[float, float]:
    """The share that is left of the subject's side, and of the other side."""
    left, whole = [0.0, 0.0], [0.0, 0.0]
    for number, ship in enumerate(ships):
        side, weight = ship.stake.seat != battle.seat, battle.weights[number] if battle.weights else 1.0
        left[side] += weight * _SAVED.get(ship.fate, 0.0) * (1 - share_lost(ship.damage, ship.boxes))
        whole[side] += weight
    return left[0] / whole[0], left[1] / whole[1]


def round_by_lot(amount: float, rng: random.Random) -> int:
    """Up or down, so that it is right on average. This makes a handicap of whole mounts finely divisible."""
    return math.floor(amount + rng.random())
