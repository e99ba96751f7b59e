"""PFs: gunboats with a damage chart of their own, and warp booster packs."""

from collections.abc import Iterable

from hexfleet.rulesets.sfb.model.energy_form import VITAL, FormLine, FormOption
from hexfleet.rulesets.sfb.model.interfaces import InternalHits
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import DamageChart, DesignFault, Effect, Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import Act, Plan, Unit, World
from hexfleet.rulesets.sfb.play.damage.chart import AnyWeapon, BoxEntry, destroy_box
from hexfleet.rulesets.sfb.play.damage.internals import assess
from hexfleet.rulesets.sfb.play.kinds.ship import Ship
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.systems.sensors import FireControl
from hexfleet.rulesets.sfb.ships.design import WARP, Design

BUILT_IN = Key("built-in")
DROPPED = Key("packs-dropped")


class PacksDropped(NarratedEvent, tag="packs-dropped"):
    rule = "booster-packs"
    says = "{unit} drops its warp booster packs."
    unit: str


class PackHit(NarratedEvent, tag="pack-hit"):
    rule = "booster-packs"
    log_as = "aftermath"
    says = "A booster pack of {unit} flares, and the hit takes {boxes} from that engine."
    unit: str
    boxes: int
    roll: int


class Gunboat(Ship):
    name = "gunboat"
    chart = "gunboat"
    systems = ("power", "gunboat-sensors", "engines", "capacitor", "weapons", "guidance", "tractors", "booster-packs")

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        yield from super().faults(kit, design)
        if design.size_class != 5:
            yield "A gunboat is of size class 5.", "kind"

    def subject_to(self, effect: Effect) -> bool:
        return effect not in ("boarding", "plotting")

    def top_speed(self, kit: Kit, unit: Unit) -> int:
        times, plus = kit.values["gunboats.speed_multiple"], kit.values["gunboats.acceleration"]
        return int(max(times * unit.paid_speed, unit.paid_speed + plus))


class GunboatSensors(FireControl):
    """Free fire control, built-in ECCM, and free points that can go either way."""

    name = "gunboat-sensors"

    def cost(self, kit: Kit, unit: Unit) -> int:
        return 0

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        yield from super().lines(kit, world, unit)
        swing = kit.values["gunboats.swing"]
        options = [FormOption(str(n), f"{swing - n} ECM, {n} ECCM") for n in range(swing + 1)]
        yield FormLine("swing", "Free points", "Electronic warfare", "gunboats", options, priority=VITAL)

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        super().power(table, unit, plan)
        values, eccm = table.kit.values, int(plan["swing"])
        unit.jamming[BUILT_IN] = values["gunboats.swing"] - eccm
        unit.borrowed[BUILT_IN] = (0, values["gunboats.eccm"] + eccm)


class BoosterPacks(System):
    """A gunboat's printed engines include its packs."""

    name = "booster-packs"

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if DROPPED not in unit.marks:
            yield Offer("drop-packs", "Drop the booster packs", "booster-packs", 85)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        unit.marks[DROPPED] = 1
        announce(table, unit.seat, PacksDropped(unit.id))
        self.shed(table, unit)

    def shed(self, table: Battle, unit: Unit) -> None:
        for engine, printed in table.kit.of(unit).boxes.items():
            if engine in WARP:
                bare = printed - printed * table.kit.values["gunboats.pack_percent"] // 100
                unit.boxes[engine] = min(unit.boxes[engine], bare)
        assess(table, unit)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield "Booster packs", "dropped" if DROPPED in unit.marks else "fitted"


class PackedEngine(BoxEntry):
    def take(self, table: Battle, unit: Unit, volley: InternalHits, box: str) -> None:
        boxes = 1
        if DROPPED not in unit.marks:
            roll = table.roll()
            boxes = min(roll, unit.boxes[box])
            emit_public(table, PackHit(unit.id, boxes, roll))
        for _ in range(boxes):
            destroy_box(table, unit, box)


class WeaponGroup(AnyWeapon):
    """Group A is the first line of a design's weapons, B the second, and C the rest."""

    def __init__(self, group: int) -> None:
        super().__init__()
        self.group = group

    def candidates(self, table: Battle, unit: Unit, volley: InternalHits) -> list[str]:
        specs = table.kit.of(unit).design.weapons
        groups = [min(line, 2) for line, spec in enumerate(specs) for _ in range(spec.count)]
        return [mount for mount in super().candidates(table, unit, volley) if groups[int(mount)] == self.group]


class AnyBox(AnyWeapon):
    def candidates(self, table: Battle, unit: Unit, volley: InternalHits) -> list[str]:
        kit = table.kit
        boxes = [box for box, left in unit.boxes.items() if left and box in kit.boxes and box != "excess"]
        boxes.sort(key=lambda box: (kit.repair_costs.get(box, 0), box))
        return boxes + super().candidates(table, unit, volley)


def install(kit: Kit) -> None:
    kit.add(Gunboat(), GunboatSensors(), BoosterPacks())
    kit.charts["gunboat"] = DamageChart(1, kit.rules.table("gunboats.chart"))
    kit.entries |= {f"pf-{engine}": PackedEngine(engine) for engine in WARP}
    kit.entries |= {f"weapon-{letter}": WeaponGroup(group) for group, letter in enumerate("ABC")}
    kit.entries |= {"pf-hull": BoxEntry("centre-hull", "forward-hull", "aft-hull"), "any-box": AnyBox()}
