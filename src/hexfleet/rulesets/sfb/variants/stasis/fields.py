"""The fields that are up: what they do to a unit, the damage that waits for it, and what ends them."""

from typing import get_args

from msgspec import Struct

from hexfleet.authoring import distance
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.marks import Key
from hexfleet.rulesets.sfb.model.part_data import HitAs, Obstacle
from hexfleet.rulesets.sfb.model.state import Activity, Hit, Unit, VariantState, World
from hexfleet.rulesets.sfb.play.damage import volleys
from hexfleet.rulesets.sfb.play.geometry import bearing_of
from hexfleet.rulesets.sfb.play.log import Mishap, announce, emit_public, stop_play
from hexfleet.rulesets.sfb.play.systems.tractors import break_links
from hexfleet.rulesets.sfb.play.units import is_frozen, restrict, restricted

FROZEN = Key("stasis")
# A generator's mark: the clock from which it can make a new field.
RECYCLED = Key("recycled")
ANY_FIRE: tuple[HitAs, ...] = get_args(HitAs)


class StasisField(Struct):
    holder: str
    mount: int
    target: str
    # The turns that have been paid for.
    turns: int = 1
    paid: bool = True
    # The damage that will strike when it ends.
    hits: list[Hit] = []

    def damage(self) -> int:
        return sum(hit.amount for hit in self.hits)


class StasisFields(VariantState, tag="stasis"):
    on_map = True

    fields: list[StasisField] = []


class Frozen(Mishap, tag="stasis-frozen"):
    rule = "stasis"
    holder: str
    roll: int = 0
    held: bool = True

    def words(self) -> str:
        if self.held:
            return f"{self.holder} puts {self.unit} in stasis."
        return f"ECM defeats the stasis field that {self.holder} aims at {self.unit}."


class Thawed(Mishap, tag="stasis-thawed"):
    rule = "stasis"
    why: str
    amount: int

    def words(self) -> str:
        struck = f" The {self.amount} damage that has built up strikes it now." * bool(self.amount)
        return f"{self.unit} comes out of stasis: {self.why}.{struck}"


class DamageWaits(Mishap, tag="stasis-waits"):
    rule = "stasis"
    says = "{unit} is in stasis, so {amount} damage waits for it, which makes {total}."
    amount: int
    total: int


def fields_of(world: World) -> list[StasisField]:
    return state.fields if (state := StasisFields.of(world)) else []


def is_stopped(unit: Unit, world: World) -> bool:
    return not unit.speed or restricted(unit, "move", world.clock + 1) is not None


def why_not(kit: Kit, world: World, unit: Unit, mount: int, target: Unit) -> str:
    """What keeps a generator from making a field, or from keeping one up."""
    if unit.mounts[mount].lost is not None:
        return "the generator is destroyed"
    if stop := restricted(unit, "fire", world.clock) or restricted(unit, "lock", world.clock):
        return f"{unit.id} {stop.reason}"
    if not is_stopped(unit, world):
        return f"{unit.id} is under way"
    if distance(unit.at, target.at) > kit.values["stasis.range"]:
        return "it is out of range"
    if bearing_of(unit, target) not in kit.of(unit).guns[mount].arc:
        return "it is outside the generator's arc"
    if not kit.sensors.has_lock(kit, world, unit, target):
        return f"{unit.id} has no lock-on"
    obstacle = kit.obstacle(world, unit, target)
    return obstacle.reason if obstacle and obstacle.passes != ANY_FIRE else ""


def _freeze(table: Battle, field: StasisField, unit: Unit) -> None:
    restrict(unit, FROZEN, get_args(Activity), f"is held in stasis by {field.holder}", "stasis")
    unit.secret.marks.pop("disengaging", None)
    break_links(table, f"{unit.id} is in stasis", unit)


def thaw(table: Battle, field: StasisField, why: str) -> None:
    world = table.world
    fields_of(world).remove(field)
    if not fields_of(world):
        StasisFields.take_from(world)
    if holder := world.units.get(field.holder):
        holder.mounts[field.mount].marks[RECYCLED] = world.clock + table.kit.values["stasis.recycling"]
    if unit := world.units.get(field.target):
        unit.bars.pop(FROZEN, None)
        world.hits += field.hits
        announce(table, "", Thawed(unit.id, why, field.damage()))
        stop_play(world, unit.seat, f"{unit.id} is out of stasis.")


def settle_fields(table: Battle) -> None:
    """New fields all take hold at once, so two ships that freeze each other both let go."""
    kit, world = table.kit, table.world
    for field in list(fields_of(world)):
        if (target := world.units.get(field.target)) and not is_frozen(target):
            _freeze(table, field, target)
    ended = []
    for field in fields_of(world):
        holder, target = world.units.get(field.holder), world.units.get(field.target)
        why = why_not(kit, world, holder, field.mount, target) if holder and target else f"{field.holder} is gone"
        why = why or f"{field.holder} has not paid for another turn" * (not field.paid)
        ended += [(field, why)] * bool(why)
    for field, why in ended:
        thaw(table, field, why)


def end_impulse(table: Battle) -> None:
    """This runs after the impulse's damage. A frozen seeker burns no fuel."""
    world = table.world
    if not StasisFields.of(world):
        return
    settle_fields(table)
    for field in fields_of(world):
        if "launched" in (marks := world.units[field.target].marks):
            marks["launched"] += 1
    volleys.resolve(table)


def end_battle(table: Battle) -> None:
    """Damage that still waits when the last turn ends is applied before the points are counted."""
    if table.world.turn >= table.kit.victory.turns:
        for field in list(fields_of(table.world)):
            thaw(table, field, "the battle is over")


def hold_back_hits(table: Battle) -> None:
    world = table.world
    for field in fields_of(world):
        if waiting := [hit for hit in world.hits if hit.target == field.target]:
            world.hits = [hit for hit in world.hits if hit.target != field.target]
            field.hits += waiting
            if amount := sum(hit.amount for hit in waiting):
                emit_public(table, DamageWaits(field.target, amount, field.damage()))


def field_between(kit: Kit, world: World, unit: Unit, target: Unit) -> Obstacle | None:
    if FROZEN not in target.bars:
        return None
    return Obstacle(f"{target.id} is in stasis, and takes its damage only when it comes out", "stasis", ANY_FIRE)
