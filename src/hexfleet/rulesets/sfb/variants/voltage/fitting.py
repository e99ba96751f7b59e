"""Putting a ship of the pool on the map, with what was bought for it or as it last left."""

import msgspec
from msgspec.structs import replace

from hexfleet.authoring import Hex
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.marks import Key, UnitMark
from hexfleet.rulesets.sfb.model.state import IMPULSES, Load, Secret, Unit
from hexfleet.rulesets.sfb.play.damage.chart import hits_on
from hexfleet.rulesets.sfb.play.units import make_unit
from hexfleet.rulesets.sfb.variants.voltage.gunboats import DROPPED
from hexfleet.rulesets.sfb.variants.voltage.market import SPECIAL_DRONES, market_of
from hexfleet.rulesets.sfb.variants.voltage.shuttles import MRS, ew_version
from hexfleet.rulesets.sfb.variants.voltage.state import PoolShip, Purchase, monster_seat, voltage_state

# "Speed max": fast enough that acceleration sets no limit on the first turn.
SPEED_MAX = IMPULSES - 1
# The counters that a survivor keeps.
LASTING: tuple[UnitMark, ...] = (
    "bombs",
    "mines",
    "repairs",
    "breakdowns",
    DROPPED,
    *map(hits_on, ("torpedo", "drone")),
)


def set_drone_speed(kit: Kit, unit: Unit, speed: str) -> None:
    unit.marks["drone-speed"] = kit.values.get(f"drone.{speed or market_of(kit).speeds()[-1]}_speed", 0)


def _load_drones(kit: Kit, unit: Unit, purchase: Purchase) -> None:
    """Special drones take the place of type I, rack by rack in turn. The reloads are ordinary."""
    loads = unit.secret.loads
    for drone in reversed(SPECIAL_DRONES):
        size = max(1, round(kit.drones[drone]["spaces"]))
        for _ in range(purchase.items.get(drone, 0)):
            index = max(range(len(loads)), key=lambda n: loads[n].ammo.count("I"))
            ammo = list(loads[index].ammo)
            for _ in range(min(size, ammo.count("I"))):
                ammo.remove("I")
            loads[index] = replace(loads[index], ammo=(drone, *ammo))


def _fill_bay(kit: Kit, unit: Unit, purchase: Purchase) -> None:
    shuttles = [name for name in unit.craft if kit.designs[name].kind != "fighter"]
    prepared = sum(bool(load.mode) for load in unit.secret.bay)
    for _ in range(mrs := purchase.items.get("mrs", 0)):
        shuttles.remove("Shuttle")
    unit.craft = shuttles + [MRS] * mrs
    if fighter := market_of(kit).fighter_of(kit.of(unit).design):
        count = purchase.items.get("fighters", 0)
        jammers = count // kit.values["voltage.ew_fighter.squadron"]
        unit.craft += [ew_version(fighter.name)] * jammers + [fighter.name] * (count - jammers)
    unit.secret.bay = [Load("prepared" if n < min(prepared, len(shuttles)) else "") for n in range(len(unit.craft))]


def _fit(kit: Kit, unit: Unit, purchase: Purchase) -> None:
    values, items = kit.values, purchase.items
    set_drone_speed(kit, unit, purchase.drones)
    if "bombs" in unit.marks:
        unit.marks["bombs"] = items.get("bombs", 0)
    unit.marines += items.get("marines", 0) + items.get("commandos", 0) * values["voltage.options.commandos.parties"]
    if purchase.prime_team:
        unit.marines += values["voltage.team.parties"]
        unit.borrowed[Key("prime-team")] = (0, values["voltage.team.eccm"])
    _load_drones(kit, unit, purchase)
    _fill_bay(kit, unit, purchase)


def as_it_left(unit: Unit) -> Unit:
    """A copy whose only secret is its ammunition, which the pool discloses."""
    kept = replace(unit, secret=Secret([Load(ammo=load.ammo, spare=load.spare) for load in unit.secret.loads]))
    return msgspec.msgpack.decode(msgspec.msgpack.encode(kept), type=Unit)


def _restore_damage(kit: Kit, unit: Unit, worn: Unit) -> None:
    unit.boxes, unit.shields, unit.craft = dict(worn.boxes), list(worn.shields), list(worn.craft)
    unit.damage, unit.crippled, unit.crew, unit.marines = worn.damage, worn.crippled, worn.crew, worn.marines
    unit.marks |= {key: worn.marks[key] for key in LASTING if key in worn.marks}
    for mount, old in zip(unit.mounts, worn.mounts, strict=True):
        mount.lost = None if old.lost is None else 0
        mount.marks = {key: old.marks.get(key, count) for key, count in mount.marks.items()}
        if used := old.marks.get("rounds"):
            mount.marks["rounds"] = used
    unit.secret.bay = [Load()] * len(unit.craft)
    stores = zip(unit.secret.loads, worn.secret.loads, unit.mounts, strict=True)
    unit.secret.loads = [
        replace(load if mount.lost is None else Load(), ammo=left.ammo, spare=left.spare)
        for load, left, mount in stores
    ]


def _limit_stores(table: Battle, unit: Unit) -> None:
    """Batteries and the capacitor hold only what their surviving boxes can."""
    systems = table.kit.of(unit).systems
    if "battery" in unit.boxes:
        systems["power"].box_lost(table, unit, "battery")
    systems["capacitor"].box_lost(table, unit, "0")


def enter(table: Battle, pool_ship: PoolShip, at: Hex, facing: int) -> None:
    kit, purchase = table.kit, pool_ship.purchase
    design, names = pool_ship.design, [purchase.design]
    if market_of(kit).listings[purchase.design].flotilla:
        names = [f"{purchase.design} #{n + 1}" for n in range(kit.values["gunboats.flotilla"])]
    worn = {unit.id: unit for unit in pool_ship.survivors}
    pool_ship.flying, pool_ship.survivors = list(worn) or names, []
    for name in pool_ship.flying:
        unit = table.world.units[name] = make_unit(kit, design, name, pool_ship.pilot, at, facing, SPEED_MAX)
        _fit(kit, unit, purchase)
        if name in worn:
            _restore_damage(kit, unit, worn[name])
            _limit_stores(table, unit)


def inherit_from_launcher(table: Battle) -> None:
    """What a ship launches has its drones, and scores for the same player even if the ship is a prize (.466)."""
    kit, world = table.kit, table.world
    for unit in world.units.values():
        if unit.marks.get("launched") == world.clock and (parent := world.units.get(unit.parent)):
            unit.owner = parent.owner
            if unit.seat == monster_seat(kit):
                set_drone_speed(kit, unit, "")
            elif kit.of(unit).role == "craft":
                unit.marks["drone-speed"] = parent.marks.get("drone-speed", 0)


def arm_prizes(table: Battle) -> None:
    if table.kit.values["voltage.prizes_fire"]:
        for unit in table.world.units.values():
            if "prize" in unit.bars and voltage_state(table.world).pool_ship_of(unit):
                reason = f"is a prize, whose hits on the Monster count for {unit.owner}"
                unit.bars["prize"] = replace(unit.bars["prize"], activities=(), reason=reason, rule="voltage-prizes")
