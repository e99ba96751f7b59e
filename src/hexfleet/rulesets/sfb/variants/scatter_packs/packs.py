"""Loading a shuttle with drones, launching it, and its opening."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfleet.authoring import Distribution, distance, join, repeat, uniform
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.marks import Key, with_prefix
from hexfleet.rulesets.sfb.model.part_data import Aim, DesignFault, Offer, SheetNote
from hexfleet.rulesets.sfb.model.state import Act, Load, Unit, World
from hexfleet.rulesets.sfb.play.geometry import heading_toward
from hexfleet.rulesets.sfb.play.kinds.seekers import SeekerLost, drone_eccm, impact, quarry
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_private, emit_public
from hexfleet.rulesets.sfb.play.systems.bay import Bay, CraftLaunched, send_off
from hexfleet.rulesets.sfb.play.systems.guidance import can_guide, free_channels
from hexfleet.rulesets.sfb.play.units import is_frozen, launch, remove, restricted, targets_for, void_cloak
from hexfleet.rulesets.sfb.play.weapons.fire import FACES
from hexfleet.rulesets.sfb.play.weapons.racks import Rack, drone_speed
from hexfleet.rulesets.sfb.ships.design import Design

PACK = "scatter-pack"
# A pack's secret mark: the range from its target at which it opens.
OPENS = Key("opens")
# With a type of drone, the secret mark that counts those in a pack.
CARRIES = "carries "
OPENINGS = {f"range-{n}": f"Open at range {n}" for n in (35, 20, 15, 12, 10, 8, 5, 3)}


class PackLoaded(NarratedEvent, tag="pack-loaded"):
    rule = "scatter-packs"
    log_as = "routine"
    says = "{unit} has {drones} drones in a scatter-pack."
    unit: str
    drones: int


class Scattered(NarratedEvent, tag="scattered"):
    rule = "scatter-packs"
    unit: str
    drones: list[str]

    def words(self) -> str:
        return f"{self.unit} is a scatter-pack, and releases {join(self.drones)}."

    def launches(self) -> Iterable[tuple[str, str]]:
        return [(drone, self.unit) for drone in self.drones]


def has_drones_and_shuttles(design: Design) -> bool:
    return bool(design.boxes.get("shuttle")) and any(spec.type.startswith("rack-") for spec in design.weapons)


def _fill(kit: Kit, unit: Unit, pack: Load, spaces: float) -> Load:
    """Move the racks' spare drones into a pack, up to some spaces."""
    loads = unit.secret.loads
    room = min(spaces, pack.room - sum(kit.drones[drone]["spaces"] for drone in pack.ammo))
    for gun in kit.of(unit).guns:
        spare = list(loads[gun.index].spare)
        for drone in loads[gun.index].spare if isinstance(gun.weapon, Rack) else ():
            if drone in kit.drones and kit.drones[drone]["spaces"] <= room:
                room -= kit.drones[drone]["spaces"]
                spare.remove(drone)
                pack = replace(pack, ammo=(*pack.ammo, drone), ready=True)
        loads[gun.index] = replace(loads[gun.index], spare=tuple(spare))
    return pack


def _empty_pack(kit: Kit) -> Load:
    return Load(PACK, room=kit.values["scatter-packs.spaces"])


def _plain_shuttles(kit: Kit, unit: Unit) -> list[int]:
    aboard = enumerate(zip(unit.craft, unit.secret.bay, strict=True))
    return [n for n, (name, load) in aboard if kit.designs[name].kind == "shuttle" and load.mode in ("", "prepared")]


def packs_aboard(unit: Unit) -> list[int]:
    """Their places in the bay, the fullest first."""
    bay = unit.secret.bay
    return sorted((n for n, load in enumerate(bay) if load.mode == PACK), key=lambda n: -len(bay[n].ammo))


def _has_spares(kit: Kit, unit: Unit) -> bool:
    return any(drone in kit.drones for load in unit.secret.loads for drone in load.spare)


class ScatterPacks(System):
    name = "scatter-packs"
    figure = "Scatter-packs ready at the start"

    def faults(self, kit: Kit, design: Design) -> Iterable[DesignFault]:
        if not has_drones_and_shuttles(design):
            yield "Scatter-packs need a drone rack and a shuttle.", self.name

    def equip(self, kit: Kit, unit: Unit, status: int) -> None:
        """Like other special shuttles, one can be ready at weapon status II and two at III."""
        for place in _plain_shuttles(kit, unit)[::-1][: min(kit.of(unit).design.figure(self.name), max(0, status - 1))]:
            if (pack := _fill(kit, unit, _empty_pack(kit), kit.values["scatter-packs.spaces"])).ammo:
                unit.secret.bay[place] = pack

    def offers(self, kit: Kit, world: World, unit: Unit) -> Iterable[Offer]:
        if _has_spares(kit, unit) and _plain_shuttles(kit, unit):
            yield Offer("load-pack", "Start loading a scatter-pack", self.name, 72)
        packs, bay = packs_aboard(unit), kit.of(unit).systems.get("bay")
        if not packs or not unit.secret.bay[packs[0]].ammo or restricted(unit, "shuttles", world.clock):
            return
        if not isinstance(bay, Bay) or not bay.free_bays(kit, world, unit):
            return
        targets = [o.id for o in targets_for(kit, world, unit, "drone") if can_guide(kit, world, unit, o)]
        if targets and (channels := free_channels(kit, world, unit)) > 0:
            label = f"Launch a scatter-pack of {len(unit.secret.bay[packs[0]].ammo)} (free channels: {channels})"
            yield Offer("scatter", label, self.name, 71, OPENINGS, targets)

    def perform(self, table: Battle, unit: Unit, act: Act) -> None:
        kit, world, bay = table.kit, table.world, table.kit.of(unit).systems["bay"]
        if act.do == "load-pack":
            unit.secret.bay[_plain_shuttles(kit, unit)[-1]] = _empty_pack(kit)
            return
        assert isinstance(bay, Bay)
        unit.marks[bay.free_bays(kit, world, unit)[0]] = world.clock
        void_cloak(unit)
        craft, load = send_off(table, unit, packs_aboard(unit)[0], heading_toward(unit, world.units[act.target]))
        craft.secret.target = act.target
        craft.secret.marks |= {Key(CARRIES + drone): load.ammo.count(drone) for drone in load.ammo}
        craft.secret.marks |= {"warhead": 0, OPENS: int(act.option.removeprefix("range-"))}
        announce(table, unit.seat, CraftLaunched(unit.id, craft.id))

    def end_turn(self, table: Battle, unit: Unit) -> None:
        kit, bay = table.kit, unit.secret.bay
        for place in packs_aboard(unit):
            was, bay[place] = bay[place], _fill(kit, unit, bay[place], kit.values["scatter-packs.loading"])
            if bay[place] != was:
                emit_private(table, unit.seat, PackLoaded(unit.id, len(bay[place].ammo)))
            elif not was.ammo:
                bay[place] = Load()

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        for place in packs_aboard(unit):
            yield "Scatter-pack", ", ".join(unit.secret.bay[place].ammo) or "loading"


def _drones_in(pack: Unit) -> list[str]:
    return [drone for drone, count in sorted(with_prefix(pack.secret.marks, CARRIES).items()) for _ in range(count)]


class PackInFlight(System):
    """A system that only adds a line to a shuttle's sheet."""

    name = "pack-in-flight"

    def notes(self, kit: Kit, world: World, unit: Unit, own: bool) -> Iterable[SheetNote]:
        if (secret := unit.secret).payload == PACK:
            yield "Scatter-pack", f"{', '.join(_drones_in(unit))}; opens {secret.marks[OPENS]} from {secret.target}"


def open_packs(table: Battle) -> None:
    """This runs before seekers strike.

    The drones pass to the pack's guide, and any that it has no channel for pass to a friend.
    """
    kit, world = table.kit, table.world
    for pack in [unit for unit in world.units.values() if unit.secret.payload == PACK]:
        if (target := quarry(world, pack)) is None or is_frozen(pack) or "held" in pack.bars:
            continue
        reach = distance(pack.at, target.at)
        if world.clock < pack.marks["launched"] + kit.values["scatter-packs.delay"]:
            if not reach:
                emit_public(table, SeekerLost(pack.id, "reaches its target too soon to do any harm"))
                remove(table, pack, "inert")
        elif reach <= pack.secret.marks[OPENS]:
            guide, drones = world.units.get(pack.parent, pack), []
            for kind in _drones_in(pack):
                drones.append(
                    drone := launch(table, pack, "Drone", heading_toward(pack, target), drone_speed(kit, guide, kind))
                )
                drone.parent, drone.secret.target, drone.secret.payload = guide.id, pack.secret.target, kind
            announce(table, pack.seat, Scattered(pack.id, [drone.id for drone in drones]))
            remove(table, pack, "spent")


def pack_odds(kit: Kit, aim: Aim) -> tuple[Distribution, str]:
    drone = kit.drones["I"]
    count, shift = (
        int(kit.values["scatter-packs.spaces"] / drone["spaces"]),
        kit.sensors.shift(aim.net - drone_eccm(kit.values, drone)),
    )
    one = uniform(impact(kit, drone["warhead"], face, shift, aim.cloaked) for face in FACES)
    return repeat(one, count), f"if all its {count} type I drones strike"
