"""The ships of a trial battle: a class that is drawn by lot, and armed to order."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexfleet.authoring import Rules
from hexfleet.rulesets.starmada.ships.design.model import Battery, Item, Ship
from hexfleet.rulesets.starmada.ships.design.track import damage_track

SHIPS = 3
# A plain ship's damage dice in a turn at medium range, for each hull box. It decides a battle in about ten turns.
FIREPOWER = 0.5
MOUNTS_A_SHIP = (6, 12)


class DrawnClass(NamedTuple):
    hull: int
    engines: int
    shields: int
    weapon: Battery
    arcs: str

    @property
    def mounts(self) -> float:
        """The mounts of one plain ship."""
        gun = self.weapon
        return FIREPOWER * self.hull / (gun.rof * (7 - gun.to_hit) / 6 * gun.pen * (6 - self.shields) / 6 * gun.dmg)

    def battery(self, mounts: int, *abilities: str) -> Battery:
        return replace(self.weapon, abilities=abilities, mounts=(self.arcs,) * mounts)

    def ship(self, batteries: Iterable[Battery], equipment: Iterable[Item] = ()) -> Ship:
        return Ship(
            name="Trial",
            hull=self.hull,
            engines=self.engines,
            shields=self.shields,
            batteries=tuple(each for each in batteries if each.mounts),
            equipment=tuple(equipment),
            waive_space=True,
        )


TYPICAL = DrawnClass(9, 5, 3, Battery(range=12, to_hit=4, rof=2), "AB")


def draw_class(rng: random.Random, suits: Callable[[DrawnClass], bool]) -> DrawnClass:
    """Drawn anew for each pair of battles, so that the answer is not one ship's."""
    while True:
        weapon = Battery(
            range=rng.choice((9, 12, 15)),
            to_hit=rng.randint(3, 5),
            rof=rng.choice((1, 1, 2, 3)),
            pen=rng.choice((1, 1, 2)),
            dmg=rng.choice((1, 1, 2, 3)),
        )
        drawn = DrawnClass(rng.randint(7, 11), rng.randint(4, 6), rng.randint(1, 4), weapon, rng.choice(("AB", "ABCD")))
        if MOUNTS_A_SHIP[0] <= drawn.mounts <= MOUNTS_A_SHIP[1] and suits(drawn):
            return drawn


def share(mounts: int, ship: int) -> int:
    """One ship's, when so many are dealt round a squadron."""
    return len(range(ship, mounts, SHIPS))


def exact_entries(ship: Ship, battery: Battery, rules: Rules) -> float:
    return float(rules["track.entries"] * len(battery.mounts) / ship.hull)


def tracks_by_lot(squadron: Sequence[Ship], rules: Rules, rng: random.Random) -> list[tuple[str, ...]]:
    """Damage tracks whose weapon entries are rounded by lot, and not up.

    Rounding up makes a few mounts frailer than many, which would count the handicap twice. A designer avoids that by
    the choice of hull, and a drawn class cannot.
    """
    tracks, carried = [], rng.random()
    for ship in squadron:
        batteries = []
        for battery in ship.batteries:
            entries, carried = divmod(carried + exact_entries(ship, battery, rules), 1)
            # The most mounts that the printed rule gives so many entries.
            mounts = math.floor(entries * ship.hull / rules["track.entries"])
            batteries.append(replace(battery, mounts=battery.mounts[:1] * mounts))
        tracks.append(damage_track(replace(ship, batteries=tuple(batteries)), rules))
    return tracks
