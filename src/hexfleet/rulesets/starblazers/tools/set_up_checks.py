"""What the builder finds wrong with a set-up, which may be unfinished."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.authoring import DraftShip, DraftSide, Remark, Rules, counted, hexes, join
from hexfleet.rulesets.starblazers.model.setup import Map, Mines, Zone
from hexfleet.rulesets.starblazers.ships.designs import Design
from hexfleet.rulesets.starblazers.ships.tables import charts_of


class _Minefields(Struct):
    mines: list[Mines] = []


class DraftTerrain(Struct):
    """All that is on a draft's map but its ships."""

    sides: Annotated[list[_Minefields], Meta(max_length=6)] = []
    map: Map | None = None
    zone: Zone | None = None


class SetUpChecks:
    def __init__(
        self, sides: list[DraftSide], terrain: DraftTerrain, designs: Mapping[str, Design], rules: Rules
    ) -> None:
        self.sides, self.zone, self.map, self.minefields = sides, terrain.zone, terrain.map or Map(), terrain.sides
        self.designs, self.rules, self.charts = designs, rules, charts_of(rules)
        self.ships = [ship for side in self.sides for ship in side.ships]

    def problems(self) -> Iterator[Remark]:
        for side in self.sides:
            if (flagships := [ship for ship in side.ships if ship.flagship])[1:]:
                names = join(ship.name for ship in flagships)
                yield Remark(f"{names} are each the flagship of {side.seat}. A fleet has only one.", flagships[1].at)
        for ship in self.ships:
            design = self.designs.get(ship.design)
            if design and ship.speed > design.prf:
                yield Remark(f"{ship.name} cannot start faster than {design.prf}.", ship.at)
            if ship.deliver and (fault := self._convoy_fault(ship, design)):
                yield Remark(f"{ship.name} scores for reaching the zone, {fault}.", ship.at)

    def _convoy_fault(self, ship: DraftShip, design: Design | None) -> str:
        if not self.zone:
            return "so place one"
        at, centre = hexes.read_label(ship.at), hexes.read_label(self.zone.at)
        if not (at and centre and design):
            return ""
        gap, turns = hexes.distance(at, centre) - self.zone.radius, self.rules["battle.turns"]
        if gap <= 0:
            return "and starts in it. Move one of them"
        if self._jumps(design) or (reach := self._reach(ship, design, turns)) >= gap:
            return ""
        return f"but it is {counted(gap, 'hex')} away, and can cover only {reach} by the last turn"

    def _jumps(self, design: Design) -> bool:
        """Whether it has a warp drive, or is small enough that a SMITE in the battle might send it."""
        fielded = (self.designs[name] for name in self._fielded if name in self.designs)
        smites = [self.charts["smite"][s] for each in fielded for s in each.systems if s in self.charts["smite"]]
        small = design.kind == "satellite" and smites
        return "warp" in design.systems or bool(small) or any(design.size_class <= row["ship_class"] for row in smites)

    @cached_property
    def _fielded(self) -> set[str]:
        return {ship.design for ship in self.ships}

    def _reach(self, ship: DraftShip, design: Design, turns: int) -> int:
        """The most hexes that it can cover. A stealth vessel may start some way from its mark."""
        change = self.charts["handling"].at(design.size_class)["speed_change"]
        sailed = sum(min(design.prf, ship.speed + change * turn) for turn in range(1, turns + 1))
        return int(sailed + self.rules["stealth.start_radius"] * design.stealthy)

    def advice(self) -> Iterator[Remark]:
        zone, rocks = self.zone, set(self.map.asteroids)
        if zone and not zone.points and not any(ship.deliver for ship in self.ships):
            yield Remark("The zone does nothing. Give points for holding it, or for delivering a ship.", zone.at)
        stacked: Counter[str] = Counter()
        for ship in self.ships:
            if design := self.designs.get(ship.design):
                stacked[ship.at] += self.charts["stacking"].at(design.size_class)["points"]
            if ship.at in rocks:
                yield Remark(f"{ship.name} starts among asteroids.", ship.at)
        for at, total in stacked.items():
            if at and total > self.rules["battle.safe_stack"]:
                yield Remark(
                    f"The ships in {at} are over the stacking limit, and may collide if they stay together.", at
                )
        for laid in self.minefields:
            yield from self._mine_advice(laid)

    def _mine_advice(self, side: _Minefields) -> Iterator[Remark]:
        laid: Counter[str] = Counter()
        for mines in side.mines:
            if not mines.radius:
                laid[mines.at] += mines.factors * mines.fields
                if mines.kind == "stealth":
                    text = f"The scenario shows the enemy the stealth mines in {mines.at}. A radius would hide them."
                    yield Remark(text, mines.at)
        most = self.rules["minefield.most"]
        for at, factors in laid.items():
            if factors > most:
                yield Remark(f"A hex holds {most} factors of mines, so {factors - most} in {at} will be left out.", at)
