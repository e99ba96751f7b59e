"""Laid web: spinning it behind a ship, anchoring it, strengthening it, and its decay."""

from collections.abc import Iterable

from hexfleet.authoring import Hex, counted, distance, label
from hexfleet.rulesets.sfb.model.energy_form import FormLine
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import IMPULSES, POINT, Act, Plan, Unit, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public, stop_play
from hexfleet.rulesets.sfb.play.order_warnings.checks import Hazard
from hexfleet.rulesets.sfb.play.order_warnings.rehearsal import Rehearsal
from hexfleet.rulesets.sfb.play.units import available, is_frozen, pay, restricted
from hexfleet.rulesets.sfb.variants.habits import live_mounts
from hexfleet.rulesets.sfb.variants.web.strands import (
    CASTER,
    GENERATOR,
    Strand,
    WebGone,
    dissolve,
    is_weaver,
    new_strand,
    strands_of,
    webbed,
)

LAYING, STRENGTHENING = Key("web-laying"), Key("web-strength")
# The fewest hexes of a closed web.
SMALLEST_RING = 6


class WebLaid(NarratedEvent, tag="web-laid"):
    rule = "laid-web"
    log_as = "routine"
    unit: str
    number: int
    hex: str
    length: int
    # How the laying ends, if it does.
    end: str = ""

    def words(self) -> str:
        length = counted(self.length, "hex")
        return f"{self.unit} lays web {self.number} in {self.hex}, which makes it {length} long{self.end}."


class WebStrength(NarratedEvent, tag="web-strength"):
    rule = "laid-web"
    log_as = "routine"
    says = "Web {number} {how} strength {strength}."
    number: int
    how: str
    strength: int


def can_weave(kit: Kit, world: World, unit: Unit) -> bool:
    """A weaver needs a generator or a caster, and must not be erratic, cloaked or the like (C10.513)."""
    fitted = unit.boxes.get(GENERATOR) or live_mounts(kit, unit, CASTER)
    return bool(fitted) and not restricted(unit, "tractor", world.clock)


def is_anchored(kit: Kit, world: World, seat: str, at: Hex, without: str = "") -> bool:
    """Whether a hex is anchored by an asteroid, or by a weaver of the same side that is in it."""
    return at in kit.terrain.asteroids or any(
        unit.at == at
        and unit.seat == seat
        and unit.id != without
        and "erratic" not in unit.jamming
        and is_weaver(kit, world, unit)
        for unit in world.units.values()
    )


def touches_web(world: World, at: Hex, allowed: Iterable[Hex] = ()) -> bool:
    others = webbed(world)
    return at in others or any(distance(at, other) == 1 for other in others - set(allowed))


def being_laid(world: World, unit: Unit) -> Strand | None:
    return next((strand for strand in strands_of(world) if strand.layer == unit.id), None)


class Generators(System):
    name = "web-generators"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if unit.boxes.get(GENERATOR) or live_mounts(kit, unit, CASTER):
            each, most = {"power": kit.values["web.laying"] * POINT}, kit.values["web.longest"]
            yield FormLine(LAYING, "Hexes of web to lay", "Web", "laid-web", [], most, each, once=True)
            most = kit.values["web.strengthening"] * IMPULSES
            yield FormLine(STRENGTHENING, "Strength for laid web", "Web", "laid-web", [], most, {"power": POINT})

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        unit.secret.funds[LAYING] = int(plan.get(LAYING, 0)) * table.kit.values["web.laying"] * POINT
        unit.secret.funds[STRENGTHENING] = int(plan.get(STRENGTHENING, 0)) * POINT

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        cost = kit.values["web.laying"]
        if being_laid(world, unit):
            yield Offer("stop-web", "Stop laying web", "laid-web", 60)
            return
        able = available(unit, LAYING) >= cost * POINT and can_weave(kit, world, unit)
        if able and is_anchored(kit, world, unit.seat, unit.at, unit.id) and not touches_web(world, unit.at):
            yield Offer("lay-web", f"Start laying web, for {cost} a hex", "laid-web", 60)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        if strand := being_laid(table.world, unit):
            strand.layer = ""
            return
        pay(unit, LAYING, table.kit.values["web.laying"] * POINT)
        strand = new_strand(table.world, unit.seat, [unit.at])
        strand.layer = unit.id
        announce(table, unit.seat, WebLaid(unit.id, strand.number, label(unit.at), 1))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if strand := being_laid(world, unit):
            yield "Laying", f"web {strand.number}"
        funds = unit.secret.funds
        if own and (funds.get(LAYING) or funds.get(STRENGTHENING)):
            yield "Web energy", f"{funds[LAYING] // POINT} to lay, {funds[STRENGTHENING] // POINT} to strengthen"


def _extend(table: Battle, strand: Strand, unit: Unit) -> str:
    """Lay the hex that the ship has entered, or say why it cannot."""
    kit, world, cost = table.kit, table.world, table.kit.values["web.laying"] * POINT
    first, last = strand.hexes[0], strand.hexes[-1]
    closes = len(strand.hexes) + 1 >= SMALLEST_RING and distance(unit.at, first) == 1
    if distance(unit.at, last) != 1 or not can_weave(kit, world, unit):
        return f"{unit.id} cannot go on laying it"
    if available(unit, LAYING) < cost:
        return f"{unit.id} has no energy for another hex"
    if touches_web(world, unit.at, (last, first) if closes else (last,)):
        return f"it would touch other web in {label(unit.at)}"
    if len(strand.hexes) >= kit.values["web.longest"]:
        return "it can be no longer"
    pay(unit, LAYING, cost)
    strand.hexes.append(unit.at)
    strand.settle(kit)
    strand.closed = closes
    if end := " and closes it" if closes else " and anchors it" * (unit.at in kit.terrain.asteroids):
        strand.layer = ""
        stop_play(world, unit.seat, f"{unit.id} has finished its web.")
    emit_public(table, WebLaid(unit.id, strand.number, label(unit.at), len(strand.hexes), end))
    return ""


def _strengthen(table: Battle, strands: list[Strand]) -> None:
    """Each ship feeds the weakest of its side's webs that it is in or beside (G10.212)."""
    kit, world = table.kit, table.world
    for unit in world.units.values():
        if not (left := unit.secret.funds.get(STRENGTHENING, 0) // POINT) or not can_weave(kit, world, unit):
            continue
        near = [s for s in strands if s.seat == unit.seat and min(distance(unit.at, at) for at in s.hexes) <= 1]
        if strand := min(near, key=lambda each: each.strength, default=None):
            room, was = kit.values["web.strongest"] * len(strand.hexes) - strand.energy, strand.strength
            added = max(0, min(left, room, kit.values["web.strengthening"]))
            unit.secret.funds[STRENGTHENING] -= added * POINT
            strand.energy += added
            strand.settle(kit)
            if strand.strength != was:
                emit_public(table, WebStrength(strand.number, f"is brought by {unit.id} to", strand.strength))


def tend_laid_webs(table: Battle) -> None:
    """This runs after an impulse's movement."""
    kit, world = table.kit, table.world
    for strand in [strand for strand in strands_of(world) if not strand.ends]:
        why, layer = "", world.units.get(strand.layer)
        if layer and layer.at != strand.hexes[-1] and not is_frozen(layer) and (why := _extend(table, strand, layer)):
            strand.layer = ""
        ends = () if strand.closed else (strand.hexes[0], strand.hexes[-1])
        if loose := [at for at in ends if not is_anchored(kit, world, strand.seat, at)]:
            dissolve(table, strand, f"{why}, and " * bool(why) + f"it has no anchor in {label(loose[0])}")
    _strengthen(table, [strand for strand in strands_of(world) if not strand.ends])


def decay(table: Battle) -> None:
    """Webs weaken at the end of each turn (G10.41, G10.43)."""
    kit = table.kit
    for strand in [strand for strand in strands_of(table.world) if not strand.ends]:
        was, strand.energy = strand.strength, max(0, strand.energy - kit.values["web.decay"] * len(strand.hexes))
        strand.settle(kit)
        strand.slack = 0 if strand.strength else strand.slack + 1
        if strand.slack >= kit.values["web.slack_turns"]:
            dissolve(table, strand, f"it has had no strength for {strand.slack} turns")
        elif strand.strength != was:
            emit_public(table, WebStrength(strand.number, "decays to", strand.strength))


def warn_of_lost_webs(rehearsal: Rehearsal) -> Iterable[Hazard]:
    cast = {strand.number for strand in strands_of(rehearsal.before) if strand.ends or strand.seat != rehearsal.seat}
    for impulse, event in rehearsal.seen(WebGone):
        if event.number not in cast and "anchor" in event.why:
            text = f"On impulse {impulse}, web {event.number} is lost: {event.why}."
            yield Hazard(text, "laid-web", [("web lost", event.number)])
