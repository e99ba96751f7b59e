"""Control channels: which unit guides each seeker, and what happens when none can."""

from collections.abc import Iterable

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.part_data import Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import Act, Unit, World
from hexfleet.rulesets.sfb.play.kinds.seekers import Homing, in_flight
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.systems.cloak import keeps_lock
from hexfleet.rulesets.sfb.play.units import rating, restricted, with_role


class HandedOver(NarratedEvent, tag="handed-over"):
    rule = "seekers"
    log_as = "routine"
    says = "{guide} takes over the guidance of {unit}."
    unit: str
    guide: str


def can_guide(kit: Kit, world: World, guide: Unit, target: Unit, seeker: Unit | None = None) -> bool:
    """The conditions of F3.31, in which each range is the effective one."""
    most: int = kit.values["seekers.guidance_range"]
    if distance(guide.at, target.at) + kit.sensors.added_range(kit, world, guide, target) > most:
        return False
    if not kit.sensors.has_lock(kit, world, guide, target) or (guide.bars and restricted(guide, "guide", world.clock)):
        return False
    return seeker is None or (
        distance(seeker.at, guide.at) + rating(kit, guide, "scanner") <= most and distance(seeker.at, target.at) <= most
    )


def guided_by(kit: Kit, world: World, guide: Unit) -> list[Unit]:
    return [unit for unit, kind in in_flight(kit, world) if unit.parent == guide.id and kind.guided(kit, unit)]


class Guidance(System):
    """A unit's control channels. A variant whose own units take up channels overrides `in_use`."""

    name = "guidance"

    def channels(self, kit: Kit, unit: Unit) -> int:
        resolved = kit.of(unit)
        if resolved.design.channels is not None:
            return resolved.design.channels
        if resolved.role == "craft":
            # As many as it carries (J4.25).
            return sum(
                len(g.weapon.initial(resolved.design, g.spec, 3).ammo) + g.weapon.channels for g in resolved.guns
            )
        own = any(gun.weapon.seeker for gun in resolved.guns)
        sensor = rating(kit, unit, "sensor", 6 * own)
        return sensor if own else (sensor + 1) // 2

    def in_use(self, kit: Kit, world: World, unit: Unit) -> int:
        return len(guided_by(kit, world, unit))

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if names := {seeker.id: seeker.id for seeker in guided_by(kit, world, unit)}:
            label = "Let a seeker go, to another guide if one can take it"
            yield Offer("let-go", label, "seekers", 25, names, times=len(names))

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        _hand_over(table, table.world.units[act.option])

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if own and (used := self.in_use(kit, world, unit)):
            yield "Channels", f"{used} of {self.channels(kit, unit)} in use"


def free_channels(kit: Kit, world: World, unit: Unit) -> int:
    system = kit.of(unit).systems.get("guidance")
    return system.channels(kit, unit) - system.in_use(kit, world, unit) if isinstance(system, Guidance) else 0


def _hand_over(table: Battle, seeker: Unit) -> None:
    kit, world = table.kit, table.world
    target, kind = world.units.get(seeker.secret.target), kit.of(seeker).kind
    for guide in with_role(kit, world, "ship", "craft") if target else ():
        other = guide.seat == seeker.seat and guide.id != seeker.parent
        if other and target and can_guide(kit, world, guide, target, seeker) and free_channels(kit, world, guide) > 0:
            seeker.parent = guide.id
            emit_public(table, HandedOver(seeker.id, guide.id))
            return
    assert isinstance(kind, Homing)
    kind.go_inert(table, seeker, "has no guidance, and goes inert")


def _guide_itself(table: Battle, seeker: Unit, kind: Homing, target: Unit) -> None:
    """A seeker that has lost its guide never gets another (F3.4), and must hold a lock of its own (P2.33, G13.334)."""
    seeker.secret.marks["released"] = 1
    if table.kit.terrain.hides(seeker.at, target.at):
        kind.go_inert(table, seeker, "has lost its target behind a planet or sun")
    elif not keeps_lock(table, seeker, target, kind.own_eccm(table.kit, seeker)):
        kind.go_inert(table, seeker, "has lost its target")


def check_guidance(table: Battle) -> None:
    kit, world = table.kit, table.world
    carried: dict[str, int] = {}
    for unit, kind in in_flight(kit, world):
        target, guide = world.units.get(unit.secret.target), world.units.get(unit.parent)
        if kind.spent(kit, world, unit):
            kind.go_inert(table, unit, "has run its course")
        elif target is None:
            kind.go_inert(table, unit, "has lost its target")
        elif guide is None or guide.seat != unit.seat or not can_guide(kit, world, guide, target, unit):
            if kind.guided(kit, unit):
                _hand_over(table, unit)
            else:
                _guide_itself(table, unit, kind, target)
        elif not kind.guided(kit, unit):
            if "released" in unit.secret.marks:
                _guide_itself(table, unit, kind, target)
        else:
            carried[guide.id] = carried.get(guide.id, 0) + 1
            system = kit.of(guide).systems["guidance"]
            if isinstance(system, Guidance) and carried[guide.id] > system.channels(kit, guide):
                _hand_over(table, unit)
