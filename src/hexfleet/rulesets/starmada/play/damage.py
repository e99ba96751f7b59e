"""Damage: rolled on the track and gathered up, then taken all at once."""

from collections import Counter

from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.kit import Kit, ShipRecord
from hexfleet.rulesets.starmada.model.world import Battle, Flight, Starship
from hexfleet.rulesets.starmada.play.usage import counter_of
from hexfleet.rulesets.starmada.play.victory import remove_flight, take_out
from hexfleet.rulesets.starmada.ships.design.model import BATTERY_LETTERS
from hexfleet.rulesets.starmada.ships.gunnery.hull_odds import (
    SYSTEMS,
    SystemLeft,
    Victim,
    armor_of,
    hull_hits,
    hull_save,
    letters_hit,
    systems_of,
)
from hexfleet.rulesets.starmada.ships.gunnery.rolls import DiceCup
from hexfleet.rulesets.starmada.ships.gunnery.shot import PLAIN_HARM, Harm


def boxes_left(record: ShipRecord, ship: Starship, letter: str) -> int:
    if letter == "Q":
        return sum([ship.working.get(item, 0) for item in record.boxed])
    battery = BATTERY_LETTERS.index(letter)
    return sum([left for mount, left in zip(record.mounts, ship.mounts, strict=True) if mount.battery == battery])


def _systems(kit: Kit, ship: Starship) -> dict[str, SystemLeft] | None:
    """What the ship has left to hit, where a die that hits nothing counts as H."""
    record = kit.records[ship.id]
    if not record.empty_hits_hull:
        return None
    letters = "Q" + BATTERY_LETTERS[: len(record.design.batteries)]
    boxes = {letter: boxes_left(record, ship, letter) for letter in letters}
    return systems_of(ship.outfit(kit.rules), ship.engines, max(ship.shields), boxes)


def as_victim(kit: Kit, ship: Starship) -> Victim:
    record = kit.records[ship.id]
    return Victim(
        ship.hull, ship.crew, record.track, armor_of(record.armor, ship.outfit(kit.rules)), _systems(kit, ship)
    )


class Damage:
    """The hits of one moment of the battle. Nothing is crossed off until `take`."""

    def __init__(self, table: Battle) -> None:
        self._table = table
        self._hits: dict[str, Counter[str]] = {}
        self._craft: Counter[str] = Counter()
        # The ships for which an H that counts half is waiting for its pair.
        self._halved: dict[str, bool] = {}
        # For each ship, the dice that hit nothing and counted as H.
        self._empty: Counter[str] = Counter()

    def on(self, ship: Starship) -> Counter[str]:
        """The hits on a ship so far, keyed by `hull`, `engines`, `shields`, `crew`, `Q` or a battery's letter."""
        if ship.id not in self._hits:
            self._hits[ship.id] = Counter()
        return self._hits[ship.id]

    def shoot_down(self, flight: Flight, craft: int) -> None:
        self._craft[flight.id] += craft

    def roll(self, cup: DiceCup, ship: Starship, dice: int, harm: Harm = PLAIN_HARM) -> None:
        """Roll one mount's damage dice on the ship's track, and any saves against them."""
        if not dice:
            return
        kit, hits = self._table.kit, self.on(ship)
        record, systems = kit.records[ship.id], _systems(kit, ship)
        outfit, usage = ship.outfit(kit.rules), counter_of(self._table.world)
        saves, armor = ({}, None) if harm.no_saves else (outfit.saves, hull_save(record.armor, outfit))
        for face in cup.throw(f"{harm.one_slot} damage", 1) * dice if harm.one_slot else cup.throw("Damage", dice):
            slot = record.track[face - 1]
            if systems and "H" not in slot and all(hits[SYSTEMS[letter][0]] >= systems[letter].hits for letter in slot):
                slot = "H"
                self._empty[ship.id] += 1
            hull, self._halved[ship.id] = hull_hits(harm, "H" in slot, self._halved.get(ship.id, False))
            hits["hull"] += hull - (cup.count(armor.name, hull, armor.need) if armor else 0)
            for letter in letters_hit(harm, slot):
                system, result = SYSTEMS[letter]
                if not (save := saves.get(result)) or cup.throw(save.name, 1, save.need)[0] < save.need:
                    hits[system] += 1
            if usage:
                usage.damage_die(ship, outfit, slot, harm)
        if deaths := harm.extra("crew"):
            hits["crew"] += dice * deaths

    def take(self) -> None:
        table = self._table
        for flight_id, craft in self._craft.items():
            flight = table.world.flights[flight_id]
            flight.size = max(0, flight.size - craft)
            flight.marines = min(flight.marines, flight.size)
            if not flight.size:
                remove_flight(table, flight, "destroyed")
        for ship_id, hits in self._hits.items():
            self._cross_off(table.world.ships[ship_id], hits)

    def _cross_off(self, ship: Starship, hits: Counter[str]) -> None:
        table = self._table
        record = table.kit.records[ship.id]
        each = ship.outfit(table.kit.rules).engine_boxes
        lost = {
            "hull": min(hits.pop("hull", 0), ship.hull),
            "engines": min(hits.pop("engines", 0) * each, ship.engines),
            "shields": min(hits.pop("shields", 0), max(ship.shields)),
            "crew": min(hits.pop("crew", 0), ship.crew or 0),
        }
        ship.hull -= lost["hull"]
        ship.engines -= lost["engines"]
        ship.shields = tuple([max(0, rating - lost["shields"]) for rating in ship.shields])
        if ship.crew is not None:
            ship.crew -= lost["crew"]
        owed = {letter: n for letter in sorted(hits) if (n := min(hits[letter], boxes_left(record, ship, letter)))}
        lost = {system: n for system, n in lost.items() if n}
        table.emit(events.Damaged(ship.id, lost | owed, ship.hull, self._empty[ship.id]))
        if not ship.hull or ship.crew == 0:
            take_out(table, ship, "crewless" if ship.hull else "destroyed")
        else:
            ship.owed = owed
