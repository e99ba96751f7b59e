"""Power absorber panels: two banks that store damage, and must be rid of it."""

from collections import Counter
from collections.abc import Iterable

from hexfleet.authoring import Box, join
from hexfleet.rulesets.sfb.model.energy_form import SPARE, VITAL, FormLine, FormOption
from hexfleet.rulesets.sfb.model.interfaces import InternalHits
from hexfleet.rulesets.sfb.model.kit import Battle, Defence, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import DesignFault, SheetNote
from hexfleet.rulesets.sfb.model.state import POINT, Hit, Plan, Unit, Volley, World
from hexfleet.rulesets.sfb.play.damage.chart import WeaponEntry, WeaponOrShuttle
from hexfleet.rulesets.sfb.play.damage.volleys import evenly, stop
from hexfleet.rulesets.sfb.play.energy.allocation import battery_size
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.ships.design import Design, title

# The sides that each bank covers. A bank is named as its boxes are.
DISRUPTORS = ("disruptor", "disruptor-X")
BANKS = {"front-panel": (0, 1, 5), "rear-panel": (3, 2, 4)}
# A ship's mark: what each box holds in this turn.
LEVEL = Key("panel-level")


class PanelsLeaked(NarratedEvent, tag="panels-leaked"):
    rule = "panels"
    log_as = "aftermath"
    says = "{amount} leaks through the panels of {unit}, from {cause}."
    unit: str
    amount: int
    cause: str


class PanelsCleared(NarratedEvent, tag="panels-cleared"):
    rule = "panels"
    log_as = "routine"
    says = "The panels of {unit} pass {banked} to the batteries and shed {shed} into space, and still hold {left}."
    unit: str
    banked: int
    shed: int
    left: int


class PanelsReleased(NarratedEvent, tag="panels-released"):
    rule = "panels"
    log_as = "aftermath"
    unit: str
    other_bank: int
    banked: int
    inside: int

    def words(self) -> str:
        shares = {"to the other bank": self.other_bank, "to the batteries": self.banked, "into the ship": self.inside}
        parts = [f"{amount} {where}" for where, amount in shares.items() if amount]
        return f"The panels of {self.unit} release what they can no longer hold: {join(parts)}."


def bank_for(side: int) -> str:
    return next(bank for bank, sides in BANKS.items() if side in sides)


def stored(unit: Unit, bank: str) -> int:
    return unit.marks.get(Key(f"{bank} stored"), 0)


def capacity(unit: Unit, bank: str) -> int:
    return max(0, unit.boxes.get(bank, 0) * unit.marks[LEVEL] - unit.marks.get(Key(f"{bank} degraded"), 0))


def room(unit: Unit, bank: str) -> int:
    return max(0, capacity(unit, bank) - stored(unit, bank))


def _store(unit: Unit, bank: str, amount: int) -> None:
    unit.marks[Key(f"{bank} stored")] = stored(unit, bank) + amount


def _charge_batteries(kit: Kit, unit: Unit, most: int) -> int:
    taken = min(most, (unit.boxes.get("battery", 0) * battery_size(kit, unit) - unit.secret.battery) // POINT)
    unit.secret.battery += taken * POINT
    return taken


class Panels(Defence):
    """A design gives their running costs as `panels = [standard, reinforced]` under [systems]."""

    name = "panels"
    figure, numbers = "Panel costs: standard, reinforced", 2

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        if not all(design.boxes.get(bank) for bank in BANKS):
            yield "Its panels need both front-panel and rear-panel boxes.", "boxes"
        costs = design.systems.get(self.name)
        if not isinstance(costs, list) or len(costs) != 2 or costs[0] > costs[1]:
            yield "Its systems need its panels' two running costs, the lower first, such as 6 and 10.", "systems"

    def levels(self, kit: Kit, design: Design) -> dict[str, tuple[int, int]]:
        """What a box holds at each level, and the cost of a turn."""
        costs = design.systems[self.name]
        assert isinstance(costs, list)
        return {n: (kit.values[f"panels.{n}"], cost) for n, cost in zip(("standard", "reinforced"), costs, strict=True)}

    def leaks(self, kit: Kit, volley: Volley, amount: int) -> dict[str, int]:
        """The points that get by a bank with room for them, by cause."""
        values = kit.values
        return {
            "disruptor fire": values["panels.disruptor_leak"] * any(hit.weapon in DISRUPTORS for hit in volley.hits),
            "so large a volley": values["panels.leak"] * (amount >= values["panels.leak_point"]),
        }

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        unit.marks[LEVEL] = next(iter(self.levels(kit, kit.of(unit).design).values()))[0]

    def losses(self, kit: Kit, world: World, unit: Unit) -> Iterable[tuple[Box, int]]:
        for bank in BANKS:
            most = kit.of(unit).boxes[bank] * kit.values["panels.reinforced"]
            worn = unit.marks.get(Key(f"{bank} degraded"), 0)
            yield Box(f"{title(bank)} wear", most, note="Points of capacity"), worn

    def start_without(self, kit: Kit, unit: Unit, lost: Counter[str]) -> None:
        unit.marks |= {Key(f"{bank} degraded"): worn for bank in BANKS if (worn := lost[f"{title(bank)} wear"])}

    def strength(self, kit: Kit, unit: Unit, side: int) -> int:
        return room(unit, bank_for(side))

    def screens(self, kit: Kit, unit: Unit, side: int) -> bool:
        return capacity(unit, bank_for(side)) > 0

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        options = [FormOption("off", "Off")]
        for name, (holds, cost) in self.levels(kit, kit.of(unit).design).items():
            options.append(FormOption(name, f"{name.title()}, {holds} a box", {"power": cost * POINT}))
        yield FormLine("panels", "Panels", "Ship", "panels", options, priority=VITAL, wishes={"*": options[-1].value})
        if most := unit.secret.battery // POINT:
            label = "Run the engines low, to make battery room"
            yield FormLine("run-low", label, "Ship", "panels", [], most, {"power": POINT}, SPARE + 2, once=True)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        levels = self.levels(table.kit, table.kit.of(unit).design)
        unit.marks[LEVEL] = levels.get(str(plan["panels"]), (0, 0))[0]

    def absorb(self, table: Battle, unit: Unit, volley: Volley) -> None:
        kit = table.kit
        if volley.spread:
            volley.points = evenly(sum(volley.points), [sides[0] for sides in BANKS.values()])
        for side, amount in enumerate(volley.points):
            bank = bank_for(side)
            if not amount or not (fits := min(amount, room(unit, bank))):
                continue
            held_back = 0
            for cause, leak in self.leaks(kit, volley, fits).items():
                if leak := min(leak, fits - held_back):
                    held_back += leak
                    emit_public(table, PanelsLeaked(unit.id, leak, cause))
            taken = stop(volley, side, fits - held_back, f"the {bank.replace('-', ' ')}s")
            worn = taken * kit.values["panels.degradation_percent"] // 100
            unit.marks[Key(f"{bank} degraded")] = unit.marks.get(Key(f"{bank} degraded"), 0) + worn
            _store(unit, bank, taken - worn)

    def box_lost(self, table: Battle, unit: Unit, box: str) -> None:
        if box in BANKS:
            release(table, unit)

    def end_turn(self, table: Battle, unit: Unit) -> None:
        values, banked, shed = table.kit.values, 0, 0
        for bank in BANKS:
            moved = _charge_batteries(table.kit, unit, stored(unit, bank) * values["panels.transfer_percent"] // 100)
            gone = min(stored(unit, bank) - moved, unit.boxes[bank] * values["panels.dissipation"])
            _store(unit, bank, -moved - gone)
            banked, shed = banked + moved, shed + gone
        if banked or shed:
            emit_public(table, PanelsCleared(unit.id, banked, shed, sum(stored(unit, bank) for bank in BANKS)))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Panels", f"{unit.marks[LEVEL]} a box" if unit.marks[LEVEL] else "off"


def release(table: Battle, unit: Unit) -> None:
    """What a bank can no longer hold goes to the other, then to the batteries, and last into the ship."""
    for bank, other in (tuple(BANKS), tuple(reversed(BANKS))):
        if (excess := stored(unit, bank) - capacity(unit, bank)) <= 0:
            continue
        moved = min(excess, room(unit, other))
        _store(unit, bank, -excess)
        _store(unit, other, moved)
        banked = _charge_batteries(table.kit, unit, excess - moved)
        inside, last = excess - moved - banked, table.events[-1][0] if table.events else None
        if isinstance(last, PanelsReleased) and last.unit == unit.id:
            # One line for all the panel boxes that a volley takes in a run.
            last.other_bank, last.banked, last.inside = (
                last.other_bank + moved,
                last.banked + banked,
                last.inside + inside,
            )
        else:
            emit_public(table, PanelsReleased(unit.id, moved, banked, inside))
        if inside:
            table.world.hits.append(Hit(unit.id, inside, "released energy", spread="inside"))


def settle_panels(table: Battle) -> None:
    """This runs after the energy forms, which may have lowered the panels' level."""
    for unit in table.world.units.values():
        if LEVEL in unit.marks:
            release(table, unit)


class WeaponOrPanel(WeaponOrShuttle):
    """With no weapon left, a panel must take the hit (D4.324)."""

    def candidates(self, table: Battle, unit: Unit, volley: InternalHits) -> list[str]:
        return [*super().candidates(table, unit, volley), *(bank for bank in BANKS if unit.boxes.get(bank))]


class DroneOrPanel(WeaponEntry):
    def candidates(self, table: Battle, unit: Unit, volley: InternalHits) -> list[str]:
        banks = sorted((bank for bank in BANKS if unit.boxes.get(bank)), key=lambda bank: stored(unit, bank))
        return [*banks, *super().candidates(table, unit, volley)]
