"""The damage that a ship brings to a battle, and takes from it. Its weapons and racks are reloaded in between."""

from collections import Counter
from collections.abc import Iterator

from hexfleet.authoring import Box, Fate, ShipState, Stake, checked_damage, dry_table
from hexfleet.rulesets.sfb.model.kit import Kit, ResolvedDesign
from hexfleet.rulesets.sfb.model.marks import Key, with_prefix
from hexfleet.rulesets.sfb.model.state import NEVER, WRECKED, Battlefield, SeatOrders, Unit, World
from hexfleet.rulesets.sfb.play.damage.chart import destroy_box
from hexfleet.rulesets.sfb.play.damage.internals import assess
from hexfleet.rulesets.sfb.ships.design import title


def box_names(resolved: ResolvedDesign) -> dict[str, str]:
    """The name under which each box and mount is lost, by its key on the damage chart."""
    return {box: title(box) for box in resolved.boxes} | {str(gun.index): gun.label for gun in resolved.guns}


def _fittings(kit: Kit, unit: Unit) -> list[str]:
    return list(dict.fromkeys(fitting for gun in kit.of(unit).guns for fitting in gun.spec.fittings))


def losses(kit: Kit, world: World, unit: Unit) -> Iterator[tuple[Box, int]]:
    """All that it can have lost, and how many of each it has."""
    resolved = kit.of(unit)
    for box, count in resolved.boxes.items():
        # A track never loses its last box.
        yield Box(title(box), count, needed=int(box in kit.tracks), structural=True), count - unit.boxes[box]
    for gun, mount in zip(resolved.guns, unit.mounts, strict=True):
        if gun.weapon.is_box:
            yield Box(gun.label, 1, structural=True, note=f"Arc {gun.spec.arc}"), int(mount.lost is not None)
    for fitting in _fittings(kit, unit):
        yield Box(fitting, 1), int(fitting in unit.broken)
    crew, parties = resolved.design.crew, resolved.design.boarding_parties
    yield Box("crew units", crew, needed=min(crew, 1)), crew - unit.crew
    yield Box("boarding parties", parties), parties - unit.marines
    for system in resolved.systems.values():
        yield from system.losses(kit, world, unit)


def boxes_of(kit: Kit, unit: Unit) -> list[Box]:
    return [box for box, _ in losses(kit, Battlefield(), unit) if box.count]


def ship_state(kit: Kit, world: World, unit: Unit, stake: Stake, fate: Fate) -> ShipState:
    lost = [(box, count) for box, count in losses(kit, world, unit) if box.count]
    damage = {box.name: max(0, min(count, box.count - box.needed)) for box, count in lost}
    return ShipState(unit.id, stake, fate, [box for box, _ in lost], damage)


def start_damaged(kit: Kit, unit: Unit, damage: dict[str, int]) -> None:
    resolved, lost = kit.of(unit), Counter(checked_damage(unit.id, damage, boxes_of(kit, unit)))
    for system in resolved.systems.values():
        system.start_without(kit, unit, lost)
    unit.broken = tuple(fitting for fitting in _fittings(kit, unit) if lost[fitting])
    unit.crew -= lost["crew units"]
    unit.marines -= lost["boarding parties"]
    # Each box goes as it would to a hit, with all that follows from that, on a table whose log nobody reads.
    long_ago: World = Battlefield(clock=NEVER, units={unit.id: unit}, bridges={unit.seat: SeatOrders()})
    table = dry_table(kit, long_ago, 0)
    for box, name in box_names(resolved).items():
        for _ in range(lost[name]):
            destroy_box(table, unit, box)
    assess(table, unit)
    for craft in with_prefix(unit.marks, WRECKED):
        del unit.marks[Key(WRECKED + craft)]
    unit.marks["hits-at-start"], unit.marks["crippled-at-start"] = unit.damage, int(unit.crippled)
