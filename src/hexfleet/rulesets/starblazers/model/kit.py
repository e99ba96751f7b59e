"""All that is fixed for one battle."""

from typing import Any

from msgspec import Struct

from hexfleet.authoring import Hex, Row, Rules, hexes, ship_id
from hexfleet.rulesets.starblazers.model.setup import Placed, Setup
from hexfleet.rulesets.starblazers.model.terms import BlazerTerms
from hexfleet.rulesets.starblazers.ships.designs import Battery, Design, price
from hexfleet.rulesets.starblazers.ships.tables import FLIGHT_CHARTS, charts_of


class ShipRecord(Struct):
    """One ship's design, with a place for each turret and launcher."""

    id: str
    seat: str
    name: str
    design: Design
    placed: Placed
    turrets: list[Battery]
    # The longest range of any turret, with cartridges or without.
    gun_range: int
    launchers: list[str]
    power: int
    points: int
    stealthy: bool


class SquadronRecord(Struct):
    """One squadron's make and home."""

    id: str
    name: str
    home: str
    type: str
    veteran: bool


class Kit:
    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup = setup
        self.values = rules
        # The same again, for speed.
        self.rules: dict[str, Any] = dict(rules)
        self.charts = charts_of(rules)
        self.seats = (setup.sides[0].seat, setup.sides[1].seat)
        self.asteroids = frozenset(map(hexes.from_label, setup.map.asteroids))
        self.dust = frozenset(
            at
            for cloud in setup.map.dust
            for at in hexes.within(hexes.from_label(cloud.at), cloud.radius)
            if self.on_map(at)
        )
        self.zone = hexes.from_label(setup.zone.at) if setup.zone else None
        self.records: dict[str, ShipRecord] = {}
        self.units: dict[str, SquadronRecord] = {}
        # A cache of what each type of craft can do on each mission, since every launch form says it.
        self.mission_words: dict[tuple[str, str], str] = {}
        designs = {design.name: design for design in setup.designs}
        for number, side in enumerate(setup.sides):
            for place, placed in enumerate(side.ships):
                self._enrol(ship_id(number, place), side.seat, designs[placed.design], placed, rules)
        worth = {record.design.name: record.points for record in self.records.values()}
        self.terms = BlazerTerms(setup.sides, setup.zone, worth, self.rules, self.charts)
        self.terms.encounter = bool(setup.encounter)

    def _enrol(self, ship_id: str, seat: str, design: Design, placed: Placed, rules: Rules) -> None:
        charts = (self.charts["batteries"], self.charts["cartridges"])
        ranges = [chart[battery.type] for chart in charts for battery in design.batteries if battery.type in chart]
        self.records[ship_id] = ShipRecord(
            id=ship_id,
            seat=seat,
            name=placed.name,
            design=design,
            placed=placed,
            turrets=[battery for battery in design.batteries for _ in range(battery.count)],
            gun_range=max((row["long"] for row in ranges), default=0),
            launchers=[launcher.type for launcher in design.launchers for _ in range(launcher.count)],
            power=min(rules["power.most"], max(rules["power.least"], rules["power.per_class"] * design.size_class)),
            points=sum(price(design, rules, self.charts).values()),
            stealthy=design.stealthy,
        )
        wings = [wing for wing in design.craft for _ in range(wing.squadrons)]
        for number, wing in enumerate(wings, 1):
            unit_id = f"{ship_id}-{number}"
            self.units[unit_id] = SquadronRecord(
                unit_id, f"{placed.name} {wing.type} {number}", ship_id, wing.type, wing.veteran
            )

    def on_map(self, at: Hex) -> bool:
        return hexes.on_map(at, self.setup.map.columns, self.setup.map.rows)

    def to_edge(self, at: Hex) -> int:
        """The hexes between it and the nearest edge of the map."""
        column, row = hexes.to_offset(at)
        return min(column - 1, self.setup.map.columns - column, row - 1, self.setup.map.rows - row)

    def has_room(self, at: Hex, least: int, most: int) -> bool:
        """Whether any hex of the map is from `least` to `most` away."""
        return least <= most and (
            self.on_map(hexes.step(at, 0, least))
            or self.on_map(hexes.step(at, 3, least))
            or any(map(self.on_map, hexes.ring(at, least)))
        )

    def in_zone(self, at: Hex) -> bool:
        return bool(self.zone and self.setup.zone and hexes.distance(at, self.zone) <= self.setup.zone.radius)

    def design(self, ship_id: str) -> Design:
        return self.records[ship_id].design

    def craft(self, squadron_id: str) -> Row:
        return self.charts["craft"][self.units[squadron_id].type]

    def flight(self, squadron_id: str) -> Row:
        craft = self.craft(squadron_id)
        return self.charts[FLIGHT_CHARTS[craft["fleet"]]][craft["flight"]]

    def name(self, unit_id: str) -> str:
        """The name of a ship, a squadron or a minefield."""
        unit = self.records.get(unit_id) or self.units.get(unit_id)
        return unit.name if unit else f"the mines in {unit_id}"
