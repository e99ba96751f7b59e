"""The luck of a trial battle: what each die gave less its exact mean, weighed by what hung on it.

A weight depends only on what was known before the die was rolled, so every sum has a mean of zero.
"""

from collections import defaultdict
from collections.abc import Iterable

from hexfleet.authoring import Event
from hexfleet.rulesets.starmada.model.events import Backfire, Damaged, ShipOut, Strafed, Volley
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS
from hexfleet.rulesets.starmada.ships.gunnery.rolls import Roll
from hexfleet.rulesets.starmada.ships.gunnery.shot import succeeds
from hexfleet.rulesets.starmada.tools.trial_ships import exact_entries

_FACES = range(1, 7)


def _surprise(roll: Roll) -> float:
    """The successes over the mean, or for dice that are read on a chart the pips."""
    if not roll.need:
        return (sum(roll.faces) - 3.5 * len(roll.faces)) / 3
    good = [face for face in _FACES if succeeds(face, roll.need, roll.even)]
    return sum(face in good for face in roll.faces) - len(roll.faces) * len(good) / 6


class _Ledger:
    def __init__(self, kit: Kit, seat: str) -> None:
        self.kit, self.seat = kit, seat
        self.luck = defaultdict[str, float](float)
        self.hull = {key: record.design.hull for key, record in kit.records.items()}
        self.shields = {key: record.design.mean_shields for key, record in kit.records.items()}
        self.whole = {side: self._hull_of(side) for side in kit.seats}
        # The damage dice that each ship has taken and not yet crossed off.
        self.pending = defaultdict[str, int](int)

    def _hull_of(self, side: str) -> int:
        return sum(hull for key, hull in self.hull.items() if self.kit.records[key].seat == side)

    def _stake(self, ship: str) -> float:
        """What one hull box of this ship means to the margin. Early losses tell most, and overkill not at all."""
        side = self.kit.records[ship].seat
        alive = min(1.0, max(0.0, (self.hull[ship] - self.pending[ship] / 2) / 3 + 0.5))
        return (-1 if side == self.seat else 1) * alive * self._hull_of(side) / self.whole[side] ** 2

    def _track(self, roll: Roll, ship: str, stake: float) -> None:
        record = self.kit.records[ship]
        hull = record.design.hull
        for name, letters, share in (
            ("hull", "H", 1.0),
            ("weapons", BATTERY_LETTERS, hull / max(1, len(record.mounts))),
            ("shields", "SD", self.hull[ship] / max(1, 6 - self.shields[ship]) * (self.shields[ship] > 0)),
            ("engines", "E", self.hull[ship] / max(1, record.design.engines)),
        ):
            hits = [sum(letter in letters for letter in slot) for slot in record.track]
            over = sum(hits[face - 1] for face in roll.faces) - len(roll.faces) * sum(hits) / 6
            self.luck[f"track: {name}"] += stake * share * over

    def volley(self, event: Volley | Strafed) -> None:
        firer = self.kit.records[event.ship if isinstance(event, Volley) else event.flight.partition("-")[0]]
        if event.target not in self.hull:
            sign = 1 if firer.seat == self.seat else -1
            self.luck["at craft"] += sign * sum(map(_surprise, event.rolls[:1])) / self.whole[firer.seat]
            return
        pen = dmg = bank = 1
        group, stake = "craft", self._stake(event.target)
        if isinstance(event, Volley):
            battery = firer.design.batteries[event.battery]
            pen, dmg, bank = battery.pen, battery.dmg, event.mounts * battery.rof
            group = "special" if battery.abilities and firer.seat == self.seat else "plain"
        hit = pen * dmg * max(1, 6 - self.shields[event.target]) / 6
        for roll in event.rolls:
            if roll.label.lower().endswith("damage") and not roll.need:
                self._track(roll, event.target, stake * (1 if roll.label == "Damage" else dmg))
            elif roll.label.startswith(("To hit", "PEN")):
                self.luck[group] += stake * (dmg if roll.label.startswith("PEN") else hit) * _surprise(roll)
            else:
                dice = bank if roll.label.startswith("Bank") else 1
                self.luck[roll.label] += stake * dice * hit * _surprise(roll)
        self.pending[event.target] += event.effect

    def note(self, event: Event) -> None:
        if isinstance(event, Volley | Strafed):
            self.volley(event)
        elif isinstance(event, Backfire):
            self.luck["backfires"] += self._stake(event.ship) * sum(map(_surprise, event.rolls[:1]))
        elif isinstance(event, Damaged):
            self.hull[event.ship], self.pending[event.ship] = event.hull, 0
            self.shields[event.ship] = max(0, self.shields[event.ship] - event.lost.get("shields", 0))
        elif isinstance(event, ShipOut):
            self.hull[event.ship] = 0


def trial_luck(kit: Kit, seat: str, events: Iterable[Event]) -> dict[str, float]:
    ledger = _Ledger(kit, seat)
    for event in events:
        ledger.note(event)
    return ledger.luck


def luck_of_lots(kit: Kit, seat: str) -> float:
    """How far `tracks_by_lot` has spared this seat's weapons, and not the other's."""
    return sum(
        (1 if record.seat == seat else -1)
        * (exact_entries(record.design, battery, kit.rules) - "".join(record.track).count(letter))
        / len(kit.records)
        for record in kit.records.values()
        for letter, battery in zip(BATTERY_LETTERS, record.design.batteries, strict=False)
    )
