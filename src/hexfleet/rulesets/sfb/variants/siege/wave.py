"""The temporal wave: a ring that spreads from a fixed hex, and outlives its ship."""

from collections.abc import Iterable

from msgspec import Struct

from hexfleet.authoring import Hex, bearing, distance, join, mention_hex, sides_toward
from hexfleet.rulesets.sfb.model.energy_form import WEAPONS, FormLine, switch
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import FOREVER, IMPULSES, NEVER, POINT, Act, Hit, Plan, Unit, VariantState, World
from hexfleet.rulesets.sfb.play.geometry import hit_from, protection, was_at
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_private, emit_public
from hexfleet.rulesets.sfb.play.units import restricted, warp
from hexfleet.rulesets.sfb.variants.siege.armour import OFF_UNTIL, USED, has_armour, switch_off, switch_on

NAME = "temporal wave"
RULE = "temporal-wave"
# The fund that is 1 once a wave is paid for.
PAID = Key("wave")
MOST_NAMED = 5
# The clock at which a ship switched its armour off, under the option that it must.
REVERSING = Key("armour-reversing")


class Wave(Struct):
    origin: Hex
    released: int
    strength: int
    seat: str
    struck: list[str] = []


class Waves(VariantState, tag="waves"):
    spreading: list[Wave] = []


class ArmourReversed(NarratedEvent, tag="armour-reversed"):
    rule = "temporal-wave"
    says = "{unit} switches off its temporal armour, to build a wave."
    unit: str


class WaveReleased(NarratedEvent, tag="wave-released"):
    rule = "temporal-wave"
    log_as = "major"
    says = "{unit} releases a temporal wave of strength {strength}, and is without its armour for {impulses} impulses."
    unit: str
    strength: int
    impulses: int


class WaveLapsed(NarratedEvent, tag="wave-lapsed"):
    rule = "temporal-wave"
    says = "The {cost} power that {unit} paid for a temporal wave is lost: {why}."
    unit: str
    cost: int
    why: str


class WaveSpread(NarratedEvent, tag="wave-spread"):
    rule = "temporal-wave"
    origin: Hex
    radius: int
    struck: list[str]

    def is_routine(self) -> bool:
        return not self.struck

    def words(self) -> str:
        names = self.struck
        if len(names) > MOST_NAMED:
            names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"]
        strikes = f", and strikes {join(names)}" if names else ""
        return f"The temporal wave from {mention_hex(self.origin)} is at radius {self.radius}{strikes}."


def wave_strength(kit: Kit, unit: Unit) -> int:
    return max(kit.of(unit).design.shields) if has_armour(kit, unit) else 0


def earliest_wave(kit: Kit, unit: Unit) -> int:
    """The first clock at which its armour will have been idle for long enough."""
    if kit.values["siege.wave_notice"] == "unused":
        return unit.marks.get(USED, NEVER) + int(kit.values["wave.before"]) + 1
    return unit.marks.get(REVERSING, FOREVER) + int(kit.values["wave.before"])


def why_not_this_turn(kit: Kit, world: World, unit: Unit) -> str:
    """Why its armour allows no wave before this turn's payment lapses, if it does not."""
    if earliest_wave(kit, unit) <= world.turn * IMPULSES:
        return ""
    idle = "have stopped nothing" if kit.values["siege.wave_notice"] == "unused" else "have been switched off"
    return f"its armour must {idle} for {kit.values['wave.before']} impulses"


class TemporalWave(System):
    name = RULE

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        if (cost := wave_strength(kit, unit) * POINT) and warp(unit.boxes):
            line = switch("wave", "Temporal wave", "Weapons", self.name, {"power": cost, "warp": cost})
            line.priority, line.once = WEAPONS + 1, True
            yield line

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        if plan.get("wave") == "on":
            unit.secret.funds[PAID] = 1

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if not (strength := wave_strength(kit, unit)):
            return
        paid = unit.secret.funds.get(PAID)
        if paid and world.clock >= earliest_wave(kit, unit) and not restricted(unit, "esg", world.clock):
            yield Offer("wave", f"Release a temporal wave of strength {strength}", self.name, 50)
        if kit.values["siege.wave_notice"] == "declared":
            if REVERSING in unit.marks:
                yield Offer("keep-armour", "Give up the wave, and switch the armour on", self.name, 51)
            elif OFF_UNTIL not in unit.marks:
                yield Offer("reverse-armour", "Switch the armour off, to build a wave", self.name, 51)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        kit, world = table.kit, table.world
        if act.do == "reverse-armour":
            unit.marks[REVERSING] = world.clock
            switch_off(unit, FOREVER)
            announce(table, unit.seat, ArmourReversed(unit.id))
            return
        unit.marks.pop(REVERSING, None)
        if act.do == "keep-armour":
            switch_on(table, unit)
            return
        del unit.secret.funds[PAID]
        unit.marks["attacked"] = world.clock
        switch_off(unit, world.clock + kit.values["wave.after"] + 1)
        wave = Wave(unit.at, world.clock, wave_strength(kit, unit), unit.seat)
        (Waves.of(world) or Waves().put_in(world)).spreading.append(wave)
        announce(table, unit.seat, WaveReleased(unit.id, wave.strength, kit.values["wave.after"]))
        others = [other for other in _exposed(kit, world) if other.at == unit.at and other is not unit]
        _strike(table, wave, 0, [hit_from(kit, world, unit, other, wave.strength, NAME) for other in others])

    def end_turn(self, table: Battle, unit: Unit) -> None:
        if unit.secret.funds.pop(PAID, 0):
            why = why_not_this_turn(table.kit, table.world, unit) or "it was not released"
            emit_private(table, unit.seat, WaveLapsed(unit.id, wave_strength(table.kit, unit), why))

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if not (strength := wave_strength(kit, unit)):
            return
        earliest, parts = earliest_wave(kit, unit), [str(strength)]
        paid, late = unit.secret.funds.get(PAID), why_not_this_turn(kit, world, unit)
        if paid:
            parts.append("paid, but the payment will lapse" if late else "paid for this turn")
        if earliest > FOREVER // 2:
            parts.append("armour not switched off")
        elif earliest > world.clock:
            turn, impulse = divmod(earliest - 1, IMPULSES)
            parts.append(f"not before impulse {impulse + 1}" + f" of turn {turn + 1}" * bool(late))
        yield "Wave", ", ".join(parts)


def _exposed(kit: Kit, world: World) -> list[Unit]:
    return [unit for unit in world.units.values() if kit.of(unit).kind.subject_to("fire")]


def _strike(table: Battle, wave: Wave, radius: int, hits: list[Hit]) -> None:
    if not table.kit.values["siege.wave_hits_again"]:
        hits = [hit for hit in hits if hit.target not in wave.struck]
    for hit in hits:
        hit.phaser, hit.wave = True, 0
        wave.struck.append(hit.target)
    table.world.hits += hits
    emit_public(table, WaveSpread(wave.origin, radius, [hit.target for hit in hits]))


def _hit(kit: Kit, wave: Wave, unit: Unit, riding: bool) -> Hit:
    if riding or unit.at == wave.origin:
        side = 3 * unit.reverse
        return Hit(unit.id, wave.strength, NAME, wave.seat, side, 60 * side)
    side = max(sides_toward(unit.at, wave.origin, unit.facing), key=lambda side: protection(kit, unit, side))
    return Hit(unit.id, wave.strength, NAME, wave.seat, side, bearing(unit.at, wave.origin, unit.facing))


def spread(table: Battle) -> None:
    """Each wave goes out a hex, and strikes what is on its ring or has changed places with it."""
    kit, world = table.kit, table.world
    if (waves := Waves.of(world)) is None:
        return
    waves.spreading = [wave for wave in waves.spreading if world.clock - wave.released <= kit.values["wave.reach"]]
    for wave in waves.spreading:
        radius, hits = world.clock - wave.released, []
        for unit in _exposed(kit, world):
            now, before = distance(wave.origin, unit.at), distance(wave.origin, was_at(world, unit))
            if now == radius or now < radius <= before:
                hits.append(_hit(kit, wave, unit, riding=before < now))
        _strike(table, wave, radius, hits)
    if not waves.spreading:
        Waves.take_from(world)


def wave_rings(kit: Kit, world: World) -> Iterable[tuple[Hex, int, str]]:
    for wave in waves.spreading if (waves := Waves.of(world)) else ():
        yield wave.origin, world.clock - wave.released, f"Wave {wave.strength}"
