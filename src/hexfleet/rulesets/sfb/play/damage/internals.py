"""Internal damage, point by point on the chart, and crippling."""

from collections import Counter

from hexfleet.authoring import (
    Action,
    Decision,
    DiceGroup,
    IllegalActionError,
    Narration,
    OrderWarning,
    Pick,
    ShownDie,
    Step,
    counted,
    join,
    unknown,
)
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.marks import UnitMark
from hexfleet.rulesets.sfb.model.state import Activity, Unit
from hexfleet.rulesets.sfb.play.damage.chart import SHIP, box_name
from hexfleet.rulesets.sfb.play.damage.crew import casualties_of_hits
from hexfleet.rulesets.sfb.play.log import Mishap, NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.order_warnings.damage import needless_loss
from hexfleet.rulesets.sfb.play.units import control, generators, restrict, warp

# A volley's dice are drawn in the log up to this many points.
SHOWN_POINTS = 40
# These do not count as interior boxes (S2.41, G13.161).
_OUTSIDE = ("excess", "armour", "cloak")
# What an uncontrolled ship cannot do (G2.212, G2.24).
_NEEDS_CONTROL: tuple[Activity, ...] = ("het", "erratic", "speed", "tractor", "eccm", "weasel", "mines")


class BoxesLost(NarratedEvent, tag="boxes-lost"):
    rule = "internals"
    log_as = "aftermath"
    unit: str
    # The dice of each point, and what it destroyed.
    results: list[tuple[list[int], str]]
    crew: int = 0
    parties: int = 0

    def tell(self) -> Narration:
        lost = Counter(box for _, box in self.results if box != SHIP)
        listed = join(box if count == 1 else f"{count} {box}" for box, count in lost.most_common())
        shown: dict[str, list[ShownDie]] = {}
        for faces, box in self.results[:SHOWN_POINTS]:
            shown.setdefault("Chart", []).append(ShownDie(6 * len(faces), sum(faces), None, box))
        dead = {"crew unit": self.crew, "boarding party": self.parties}
        killed = join(counted(n, who) for who, n in dead.items() if n)
        text = f"{self.unit} loses {listed or 'its last strength'}" + f", with {killed} killed" * bool(killed)
        return Narration(f"{text}.", [DiceGroup(*item) for item in shown.items()])


class Crippled(Mishap, tag="crippled"):
    rule = "crippling"
    log_as = "aftermath"
    fate = "crippled"
    says = "{unit} is crippled: {why}."
    why: str


class ControlLost(NarratedEvent, tag="control-lost"):
    rule = "uncontrolled"
    log_as = "major"
    says = "{unit} has no control room left, and is uncontrolled."
    unit: str


class GiveUp(Action, tag="give-up"):
    box: str


class BoxChoice(Decision, tag="box"):
    unit: str
    roll: int
    entry: str
    left: int
    # The boxes that can take the hit, the cheapest first, and the name of each.
    order: list[str]
    boxes: dict[str, str]

    def build(self, pick: Pick) -> Action:
        return GiveUp(pick("Box to lose", self.order))


class Internals(Step[Battle, GiveUp], tag="internals"):
    accepts = (GiveUp,)
    rule = "internals"
    unit: str
    left: int
    # Where the attackers lie, in degrees from the bow. Empty when any phaser may be hit.
    bearings: list[int] = []
    # The starred cells that have been used, each as (roll, column).
    used: list[tuple[int, int]] = []
    # Hits that are counted afresh in each volley.
    counts: dict[UnitMark, int] = {}
    # The dice of the point that is being placed.
    faces: list[int] = []
    results: list[tuple[list[int], str]] = []
    # The bearing of each attacker and the points that it scored, in the order that they land. They set `bearings`.
    origins: list[tuple[int, int]] = []

    def _face_attacker(self) -> None:
        """The defences took the first points, so those that are left are the last attackers'."""
        later = 0
        for bearing, scored in reversed(self.origins):
            self.bearings, later = [bearing], later + scored
            if self.left <= later:
                break

    def _cell(self, table: Battle, unit: Unit) -> tuple[int, str, list[str]]:
        kit, roll = table.kit, sum(self.faces)
        for column, (entry, once) in enumerate(kit.charts[kit.of(unit).kind.chart].rows[roll]):
            if not (once and (roll, column) in self.used) and (
                boxes := kit.entries[entry].candidates(table, unit, self)
            ):
                return column, entry, boxes
        return 99, "excess", [SHIP]

    def _take(self, table: Battle, unit: Unit, column: int, entry: str, box: str) -> None:
        if (cell := (sum(self.faces), column)) not in self.used:
            self.used.append(cell)
        self.results.append((self.faces, box_name(table.kit, unit, box)))
        self.left, self.faces = self.left - 1, []
        table.kit.entries[entry].take(table, unit, self, box)

    def run(self, table: Battle) -> tuple[str, ...] | None:
        kit, unit = table.kit, table.world.units[self.unit]
        asks = table.world.bridges[unit.seat].standing.boxes == "ask"
        while self.left and not unit.fate:
            self.faces = self.faces or [table.roll() for _ in range(kit.charts[kit.of(unit).kind.chart].dice)]
            self._face_attacker()
            column, entry, boxes = self._cell(table, unit)
            if asks and len(boxes) > 1:
                return (unit.seat,)
            self._take(table, unit, column, entry, boxes[0])
        casualties = (0, 0) if unit.fate else casualties_of_hits(kit, unit, len(self.results))
        emit_public(table, BoxesLost(unit.id, self.results, *casualties))
        assess(table, unit)
        table.then()
        return None

    def decision(self, table: Battle, seat: str) -> Decision:
        unit = table.world.units[self.unit]
        _, entry, boxes = self._cell(table, unit)
        return BoxChoice(
            unit.id, sum(self.faces), entry, self.left, boxes, {box: box_name(table.kit, unit, box) for box in boxes}
        )

    def check(self, table: Battle, seat: str, action: GiveUp) -> None:
        boxes = self._cell(table, table.world.units[self.unit])[2]
        if action.box not in boxes:
            raise IllegalActionError(unknown("box for this hit", action.box, boxes), "internals")

    def warnings(self, table: Battle, seat: str, action: GiveUp) -> list[OrderWarning]:
        unit = table.world.units[self.unit]
        return list(needless_loss(table.kit, unit, self._cell(table, unit)[2], action.box))

    def apply(self, table: Battle, seat: str, action: GiveUp) -> None:
        unit = table.world.units[self.unit]
        column, entry, _ = self._cell(table, unit)
        self._take(table, unit, column, entry, action.box)


def interior(kit: Kit, boxes: dict[str, int]) -> int:
    return sum(count for box, count in boxes.items() if box not in kit.tracks and box not in _OUTSIDE)


def why_crippled(kit: Kit, unit: Unit) -> str:
    resolved, boxes = kit.of(unit), unit.boxes
    printed = resolved.boxes
    weapons = sum(mount.lost is None for mount in unit.mounts)
    whole = interior(kit, printed) + len(unit.mounts)
    if boxes.get("excess", 0) < printed.get("excess", 0):
        return "it has taken excess damage"
    if "engines" not in resolved.systems:
        small = resolved.design.size_class > 3
        percent = kit.values["damage.crippled_small_base_percent" if small else "damage.crippled_warp_percent"]
        if generators(printed) and 100 * generators(boxes) <= percent * generators(printed):
            return "too little of its power is left"
    elif warp(printed) and 100 * warp(boxes) <= kit.values["damage.crippled_warp_percent"] * warp(printed):
        return "its warp engines are all but gone"
    if 100 * (whole - interior(kit, boxes) - weapons) >= kit.values["damage.crippled_boxes_percent"] * whole:
        return "half of its interior is gone"
    if control(printed) and not control(boxes):
        return "it has no control room left"
    return "it has no weapon left" if unit.mounts and not weapons else ""


def assess(table: Battle, unit: Unit) -> None:
    why = why_crippled(table.kit, unit)
    if why and not unit.crippled and not unit.fate:
        emit_public(table, Crippled(unit.id, why))
    unit.crippled = bool(why)
    if control(unit.boxes) or not control(table.kit.of(unit).boxes):
        unit.bars.pop("uncontrolled", None)
    elif "uncontrolled" not in unit.bars and not unit.fate:
        restrict(unit, "uncontrolled", _NEEDS_CONTROL, "has no control room left", "uncontrolled")
        emit_public(table, ControlLost(unit.id))
