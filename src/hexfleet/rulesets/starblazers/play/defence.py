"""Step 15: defensive fire at ordnance and craft."""

from collections import Counter
from collections.abc import Mapping

from hexfleet.authoring import Rows, hexes, join
from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.battle import Battle, works
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, Shot, Squadron, World
from hexfleet.rulesets.starblazers.play.aiming import damage_modifier, veteran_bonus
from hexfleet.rulesets.starblazers.play.damage import shoot_down
from hexfleet.rulesets.starblazers.play.orders import command_radius


def weight(charts: Mapping[str, Rows], weapon: str) -> int:
    chart = charts["ordnance_weight"]
    return int(chart[weapon if weapon in chart else "standard"]["weight"])


def linked(kit: Kit, world: World, ship: Ship) -> list[Ship]:
    """The ships of its command group that are still within the radius, itself among them. Empty if it is in none."""
    leader = world.ships.get(ship.group)
    if leader is None or leader.fate or not works(kit, leader, "acacbi"):
        return []
    radius = command_radius(kit, leader.id)
    near = [s for s in world.afloat(ship.seat) if s.group == leader.id and hexes.distance(s.at, leader.at) <= radius]
    return near if any(each is ship for each in near) else []


def defence_shots(kit: Kit, world: World, ship: Ship) -> tuple[int, int]:
    """Its shots at ordnance alone, and at ordnance or craft."""
    design = kit.design(ship.id)
    if ship.mode:
        return 0, 0
    blind = ship.broken("defence-bridge") and not linked(kit, world, ship)
    return design.missile_defence, 0 if blind else design.defence


def covered_by(kit: Kit, world: World, ship: Ship) -> list[Ship]:
    """The ships that share their defence with it, itself among them."""
    return linked(kit, world, ship) or [ship]


def defence_chance(kit: Kit, ship: Ship, turrets: bool = False) -> int:
    rule = "defence.battery_chance" if turrets else "defence.chance"
    return max(0, min(100, int(kit.rules[rule]) + damage_modifier(kit, ship)))


def in_reach_of_defence(kit: Kit, world: World, squadron: Squadron, ship: Ship) -> bool:
    return bool(world.apart(squadron.id, ship.id) <= kit.rules["defence.craft_range"])


def defend(table: Battle) -> None:
    kit, world = table.kit, table.world
    if not world.salvoes and not world.aloft():
        return
    barrels: Counter[str] = Counter()
    for order in world.orders:
        if order.do == "intercept":
            _intercept(table, world.squadrons[order.unit])
        elif order.do == "defend":
            barrels[order.unit] += kit.records[order.unit].turrets[int(order.slot.partition(":")[2])].barrels
    for ship in world.afloat():
        covered = {each.id for each in covered_by(kit, world, ship)}
        incoming = [shot for shot in world.salvoes if shot.target in covered]
        near = [each for each in world.aloft(kit.terms.enemy(ship.seat)) if in_reach_of_defence(kit, world, each, ship)]
        if incoming or near:
            (missiles, general), chance = defence_shots(kit, world, ship), defence_chance(kit, ship)
            _volley(table, ship.id, missiles, chance, incoming, [], "MDS2")
            _volley(table, ship.id, general, chance, incoming, near, "SDS")
            _volley(table, ship.id, barrels[ship.id], defence_chance(kit, ship, True), incoming, near, "turrets")


def _intercept(table: Battle, squadron: Squadron) -> None:
    """Fire a squadron at the ordnance that is aimed at the nearest friend under attack."""
    world = table.world
    targets = [shot.target for shot in world.salvoes if shot.rolls and world.ships[shot.target].seat == squadron.seat]
    target = min(targets, key=lambda each: world.apart(squadron.id, each), default="")
    if target and squadron.size and (row := table.kit.charts["attack_missiles"].find(world.apart(squadron.id, target))):
        squadron.shots -= 1
        incoming = [shot for shot in world.salvoes if shot.target == target]
        _volley(
            table, squadron.id, squadron.size, row["chance"] + veteran_bonus(table.kit, squadron.id), incoming, [], "AM"
        )


def _volley(
    table: Battle, firer: str, shots: int, chance: int, incoming: list[Shot], craft: list[Squadron], weapon: str
) -> None:
    """Ordnance is shot at first. Shots that are left go at the largest squadron."""
    kit = table.kit
    rolls: list[int] = []
    kills: Counter[str] = Counter()
    while chance and len(rolls) < shots and (any(shot.rolls for shot in incoming) or any(each.size for each in craft)):
        rolls.append(table.roll(100))
        if rolls[-1] > chance:
            continue
        if flying := [shot for shot in incoming if shot.rolls]:
            struck = _draw(table, flying)
            struck.rolls -= 1
            kills[f"× {struck.cause.weapon}"] += 1
        else:
            squadron = max(craft, key=lambda each: each.size)
            kills[f"of {kit.name(squadron.id)}"] += shoot_down(squadron, 1)
    if rolls:
        words = join(f"{count} {what}" for what, count in kills.items()) or "nothing"
        table.emit(events.Defended(unit=firer, weapon=weapon, kills=words, rolls=rolls, chance=chance))


def _draw(table: Battle, flying: list[Shot]) -> Shot:
    weights = [shot.rolls * weight(table.kit.charts, shot.cause.weapon) for shot in flying]
    drawn = table.roll(sum(weights)) if len(flying) > 1 else 1
    for shot, each in zip(flying, weights, strict=True):
        drawn -= each
        if drawn <= 0:
            return shot
    raise AssertionError("The draw is within the weights")
