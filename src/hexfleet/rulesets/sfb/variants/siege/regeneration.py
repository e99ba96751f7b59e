"""Shield regeneration."""

from collections.abc import Iterable

from hexfleet.authoring import join
from hexfleet.rulesets.sfb.model.interfaces import ChartEntry, InternalHits
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import DesignFault, SheetNote
from hexfleet.rulesets.sfb.model.state import FOREVER, Unit, Volley, World
from hexfleet.rulesets.sfb.play.damage.chart import BoxEntry, destroy_box, hits_on, standing_boxes
from hexfleet.rulesets.sfb.play.damage.internals import assess
from hexfleet.rulesets.sfb.play.damage.shields import SIDES, Shields, weakest_shares
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.units import rating
from hexfleet.rulesets.sfb.ships.design import Design

BOX = "shield-regen"
TRACK = "regen"
# A ship's mark: that its shields have been hit in this impulse. With a side's number, by how much.
POUNDED = Key("pounded")
# The entries of the chart whose every second hit takes something else, and what.
EVERY_SECOND = {"flag": BOX, "damage-control": TRACK}


class Regenerated(NarratedEvent, tag="regenerated"):
    rule = "regeneration"
    log_as = "routine"
    unit: str
    boxes: list[int]

    def words(self) -> str:
        gains = [f"{boxes} to #{side}" for side, boxes in enumerate(self.boxes, 1) if boxes]
        return f"The shields of {self.unit} regenerate: {join(gains)}."


class RegenStrained(NarratedEvent, tag="regen-strained"):
    rule = "regeneration"
    log_as = "aftermath"
    unit: str
    shield: int
    amount: int
    roll: int
    lost: bool

    def words(self) -> str:
        result = "a shield regen box burns out" if self.lost else "its regen boxes hold"
        return f"{self.unit} has taken {self.amount} on shield #{self.shield} in one impulse, and {result}."


class ShieldsFailed(NarratedEvent, tag="shields-failed"):
    rule = "regeneration"
    log_as = "major"
    unit: str
    down: bool

    def words(self) -> str:
        if self.down:
            return f"{self.unit} has lost its last shield regen box, and all its shields are down."
        return f"{self.unit} has a shield regen box again, and its shields are up."


class RegeneratingShields(Shields):
    """These replace ordinary shields, and act as ordinary ones on a ship with no regen boxes on its sheet."""

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        yield from super().faults(kit, design)
        if bool(design.boxes.get(BOX)) != (TRACK in design.tracks):
            yield f"Shield regeneration needs both {BOX} boxes and a {TRACK} track.", "tracks"

    def absorb(self, table: Battle, unit: Unit, volley: Volley) -> None:
        if unit.boxes.get(BOX):
            unit.marks[POUNDED] = 1
            shares = volley.points
            if volley.spread == "weakest":
                shares = weakest_shares(sum(shares), [self.strength(table.kit, unit, side) for side in SIDES])
            for side, amount in enumerate(shares):
                unit.marks[Key(f"pounded-{side}")] = unit.marks.get(Key(f"pounded-{side}"), 0) + amount
        super().absorb(table, unit, volley)

    def box_lost(self, table: Battle, unit: Unit, box: str) -> None:
        if box == BOX and not unit.boxes[BOX]:
            # Dropped until a time that never comes, so that they cannot be raised.
            unit.dropped = [FOREVER] * 6
            announce(table, "", ShieldsFailed(unit.id, True))

    def end_turn(self, table: Battle, unit: Unit) -> None:
        super().end_turn(table, unit)
        if not unit.boxes.get(BOX):
            return
        if FOREVER in unit.dropped:
            unit.dropped = [None] * 6
            emit_public(table, ShieldsFailed(unit.id, False))
        kit = table.kit
        printed, rate = kit.of(unit).design.shields, rating(kit, unit, TRACK)
        gains = [
            min(rate, whole - left) if left or kit.values["siege.downed_shields"] else 0
            for whole, left in zip(printed, unit.shields, strict=True)
        ]
        if any(gains):
            unit.shields = [left + gain for left, gain in zip(unit.shields, gains, strict=True)]
            emit_public(table, Regenerated(unit.id, gains))

    def tallies(self, kit: Kit, unit: Unit) -> dict[str, int]:
        return {f"{name}-hit": unit.marks.get(hits_on(name), 0) for name in EVERY_SECOND if BOX in unit.boxes}

    def set_tally(self, kit: Kit, unit: Unit, key: str, count: int) -> None:
        unit.marks[Key(f"{key}s")] = max(0, count)

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        yield from super().notes(kit, world, unit, own)
        if BOX in unit.boxes:
            yield "Regeneration", f"{rating(kit, unit, TRACK)} a shield" if unit.boxes[BOX] else "none: shields down"


def strain(table: Battle) -> None:
    """One roll for each shield that has taken enough in this impulse."""
    values = table.kit.values
    for unit in table.world.units.values():
        for side in SIDES if unit.marks.pop(POUNDED, 0) else ():
            amount = unit.marks.pop(Key(f"pounded-{side}"))
            if amount >= values["regen.heavy_hit"] and unit.boxes[BOX]:
                roll = table.roll()
                emit_public(
                    table, RegenStrained(unit.id, side + 1, amount, roll, lost := roll <= values["regen.burns_out_on"])
                )
                if lost:
                    destroy_box(table, unit, BOX)
                    assess(table, unit)


class EverySecond(BoxEntry):
    """An entry of the chart whose every second hit in the battle takes `instead`."""

    def __init__(self, name: str, usual: ChartEntry[Kit], instead: str) -> None:
        super().__init__(*usual.boxes)
        self.key, self.instead = hits_on(name), instead

    def candidates(self, table: Battle, unit: Unit, volley: InternalHits) -> list[str]:
        kit, passed = table.kit, Key(f"{self.key} passed on {sum(volley.faces)}")
        if BOX not in unit.boxes:
            return super().candidates(table, unit, volley)
        if passed in volley.counts:
            return []
        hits = unit.marks.get(self.key, 0) + 1
        if hits % kit.values["regen.every"] == 0 and standing_boxes(kit, unit, self.instead):
            return [self.instead]
        if not (boxes := super().candidates(table, unit, volley)):
            # A hit with nothing to take still counts, once, and goes on along the row.
            unit.marks[self.key], volley.counts[passed] = hits, 1
        return boxes

    def take(self, table: Battle, unit: Unit, volley: InternalHits, box: str) -> None:
        unit.marks[self.key] = unit.marks.get(self.key, 0) + 1
        destroy_box(table, unit, box)
