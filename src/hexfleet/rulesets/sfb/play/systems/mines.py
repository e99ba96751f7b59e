"""Transporter bombs and large mines."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from hexfleet.authoring import Blow, Hex, Step, distance, from_label, label, on_map, sides_toward, within
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System, UnitKind
from hexfleet.rulesets.sfb.model.marks import UnitMark
from hexfleet.rulesets.sfb.model.part_data import Effect, Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import Act, Unit, Volley, World
from hexfleet.rulesets.sfb.play.geometry import hit_from, protection
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.movement.rates import effective_speed
from hexfleet.rulesets.sfb.play.systems.marines import beaming_label, free_transporters, use_transporters
from hexfleet.rulesets.sfb.play.units import by_size, launch, remove, restricted, with_role

STOCK: dict[str, UnitMark] = {"T-bomb": "bombs", "Mine": "mines"}


class MineLaid(NarratedEvent, tag="mine-laid"):
    rule = "mines"
    says = "{unit} places {mine} in {hex}."
    unit: str
    mine: str
    hex: str

    def launches(self) -> Iterable[tuple[str, str]]:
        return [(self.mine, self.unit)]


class MineTested(NarratedEvent, tag="mine-tested"):
    rule = "mines"
    unit: str
    mine: str
    roll: int
    strength: int = 0
    at: tuple[int, int] = (0, 0)

    def is_routine(self) -> bool:
        return not self.strength

    def words(self) -> str:
        if self.strength:
            return f"{self.unit} sets off {self.mine}, of strength {self.strength}."
        return f"{self.unit} slips past {self.mine}."

    def blows(self) -> Iterable[Blow]:
        return [Blow(self.mine, self.unit, self.strength)]


class Mine(UnitKind):
    name = "mine"
    role = "mine"
    rank = 99

    def subject_to(self, effect: Effect) -> bool:
        return False

    def strike(self, table: Battle, unit: Unit, volley: Volley) -> Sequence[Step]:
        return ()

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Strength", f"{kit.of(unit).design.explosion}, {'armed' if _armed(world, unit) else 'not yet armed'}"


@lru_cache(maxsize=2048)
def _nearby(at: Hex, reach: int, columns: int, rows: int) -> tuple[tuple[Hex, str], ...]:
    return tuple((there, label(there)) for there in within(at, reach) if on_map(there, columns, rows))


class Minelaying(System):
    """A design carries large mines with `mines = N` under [systems]."""

    name = "mines"
    figure = "Large mines"

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        unit.marks["bombs"] = int(by_size(kit, unit, "mines.carried"))
        unit.marks["mines"] = kit.of(unit).design.figure("mines")

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if restricted(unit, "mines", world.clock):
            return
        locked = unit.locked and not restricted(unit, "lock", world.clock)
        if locked and unit.marks["bombs"] and (count := free_transporters(kit, world, unit)):
            taken = {other.at for other in world.units.values()} | kit.terrain.solid
            near = _nearby(unit.at, kit.values["transporter.range"], kit.columns, kit.rows)
            hexes = [name for at, name in near if at not in taken]
            times = min(count, unit.marks["bombs"])
            yield Offer("beam-bomb", beaming_label(kit, unit, "Beam a T-bomb"), "mines", 62, {}, hexes, True, times)
        if unit.boxes.get("shuttle") and (kinds := {name: name for name, key in STOCK.items() if unit.marks[key]}):
            yield Offer("drop-mine", "Drop a mine astern", "mines", 80, kinds)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        kit, design = table.kit, act.option or "T-bomb"
        unit.marks[STOCK[design]] -= 1
        mine = launch(table, unit, design, 0, 0)
        if act.do == "beam-bomb":
            mine.at = mine.came_from = from_label(act.target)
            mine.marks["armed"] = table.world.clock + kit.values["mines.arming"]
            side = min(sides_toward(unit.at, mine.at, unit.facing), key=lambda side: protection(kit, unit, side))
            use_transporters(table, unit, 1, side)
        announce(table, unit.seat, MineLaid(unit.id, mine.id, label(mine.at)))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if stock := [f"{name} ×{unit.marks[key]}" for name, key in STOCK.items() if unit.marks[key]]:
            yield "Mines", ", ".join(stock)


def _armed(world: World, mine: Unit) -> bool:
    return world.clock >= mine.marks.get("armed", world.clock + 1)


def trip_mines(table: Battle) -> None:
    kit, world = table.kit, table.world
    # One move sets off one mine at most (M2.47).
    tripped: set[str] = set()
    for mine in with_role(kit, world, "mine"):
        if not _armed(world, mine):
            layer = world.units.get(mine.parent)
            if "armed" not in mine.marks and (
                not layer or distance(layer.at, mine.at) >= kit.values["mines.clearance"]
            ):
                mine.marks["armed"] = world.clock
            continue
        zone = [unit for unit in world.units.values() if distance(unit.at, mine.at) <= 1 and unit is not mine]
        for unit in zone:
            if unit.moved_at != world.clock or unit.id in tripped or not kit.of(unit).kind.subject_to("mines"):
                continue
            roll = 0 if "erratic" in unit.jamming else table.roll()
            if roll >= max(2, effective_speed(kit, world, unit)):
                emit_public(table, MineTested(unit.id, mine.id, roll))
                continue
            strength = kit.of(mine).design.explosion
            emit_public(table, MineTested(unit.id, mine.id, roll, strength, mine.at))
            world.hits += [hit_from(kit, world, mine, other, strength, "mine") for other in zone]
            remove(table, mine, "spent")
            tripped.add(unit.id)
            break
