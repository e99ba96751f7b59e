"""Step 26: morale, the objective and victory."""

from hexfleet.rulesets.starblazers.battle import events
from hexfleet.rulesets.starblazers.battle.damage import remove
from hexfleet.rulesets.starblazers.battle.defence import linked
from hexfleet.rulesets.starblazers.battle.kit import Kit
from hexfleet.rulesets.starblazers.battle.world import Battle, Ship, World, percent_lost, percentiles, special_weapons

LOST = ("destroyed", "captured")


def _points_lost(kit: Kit, ship: Ship) -> int:
    points = kit.records[ship.id].points
    if ship.fate in LOST:
        return points
    return points * kit.rules["battle.fled_percent"] // 100 if ship.fate == "fled" or ship.fleeing else 0


def scores(kit: Kit, world: World, final: bool = False) -> dict[str, int]:
    score = {side.seat: side.head_start + world.held[side.seat] for side in kit.setup.sides}
    for ship in world.ships.values():
        placed = kit.records[ship.id].placed
        score[kit.enemy(ship.seat)] += _points_lost(kit, ship) + placed.prize * (ship.fate in LOST)
        score[ship.seat] += placed.keep * (final and not ship.fate and not ship.fleeing)
    return score


def _active(kit: Kit, ship: Ship) -> bool:
    armed = not kit.design(ship.id).special or bool(special_weapons(kit, ship))
    return not ship.fate and percent_lost(kit, ship) < kit.rules["damage.inactive_at"] and armed


def morale_modifier(kit: Kit, world: World, seat: str) -> int:
    ships = [ship for ship in world.ships.values() if ship.seat == seat]
    famous = [_active(kit, ship) for ship in ships if "famous" in kit.design(ship.id).traits]
    flagships = [_active(kit, ship) for ship in ships if kit.records[ship.id].placed.flagship]
    leaders = [ship.fate for ship in ships if "leader" in kit.design(ship.id).traits]
    applies = {
        "famous-active": any(famous),
        "famous-out": not all(famous),
        "flagship-active": any(flagships),
        "flagship-out": not all(flagships),
        "leader": "" in leaders,
        "second-leader": leaders.count("") > 1,
        "leader-killed": any(fate in LOST for fate in leaders),
    }
    return sum(kit.charts["morale_modifiers"][name]["modifier"] for name, holds in applies.items() if holds)


def _test_ship(table: Battle, ship: Ship, group: list[Ship]) -> None:
    kit = table.kit
    chart = kit.charts["ship_morale"]
    lost = 100 * sum(each.damage for each in group) // sum(kit.design(each.id).hull for each in group)
    row = chart.at(lost)
    if lost <= ship.tested or row is chart.at(ship.tested) or row["stays"] >= 100:
        return
    ship.tested = lost
    stays, rolls = percentiles(table, 1, row["stays"])
    ship.fleeing = not stays
    outcome = "fights on" if stays else "flees"
    table.emit(events.ShipMorale(unit=ship.id, percent=lost, outcome=outcome, rolls=rolls, chance=row["stays"]))


def _fleet_holds(table: Battle, seat: str) -> bool:
    kit, world = table.kit, table.world
    ships, chart = [ship for ship in world.ships.values() if ship.seat == seat], kit.charts["fleet_morale"]
    lost = 100 * sum(_points_lost(kit, ship) for ship in ships) // max(1, sum(kit.records[s.id].points for s in ships))
    row = chart.at(lost)
    if row is chart.at(world.tested[seat]) or row["stays"] >= 100:
        return True
    world.tested[seat] = lost
    modifier = morale_modifier(kit, world, seat)
    chance = row["stays"] + modifier
    stays, rolls = percentiles(table, 1, chance)
    outcome = "fights on" if stays else "breaks off"
    table.emit(
        events.FleetMorale(seat=seat, percent=lost, modifier=modifier, outcome=outcome, rolls=rolls, chance=chance)
    )
    return bool(stays)


def _objective(table: Battle) -> None:
    kit, world, zone = table.kit, table.world, table.kit.setup.zone
    if zone is None:
        return
    strength = dict.fromkeys(kit.seats, 0)
    for ship in world.afloat():
        if ship.mode or ship.fleeing or not kit.in_zone(ship.at):
            continue
        if points := kit.records[ship.id].placed.deliver:
            world.held[ship.seat] += points
            remove(table, ship, "delivered", f"reaches {zone.name}, for {points} points")
        else:
            strength[ship.seat] += kit.design(ship.id).hull - ship.damage
    for seat in kit.seats:
        if zone.points and strength[seat] > strength[kit.enemy(seat)]:
            world.held[seat] += zone.points
            table.emit(events.Held(seat=seat, zone=zone.name, points=zone.points))


def end_turn(table: Battle) -> None:
    kit, world = table.kit, table.world
    testing = kit.rules["battle.morale"]
    able = [s for s in world.afloat() if testing and not s.fleeing and kit.design(s.id).kind == "ship"]
    for ship in able:
        _test_ship(table, ship, linked(kit, world, ship) or [ship])
    _objective(table)
    arrived = {ship.seat for ship in world.ships.values() if ship.fate == "delivered"}
    beaten = {seat: "no ships left" for seat in kit.seats if not world.afloat(seat) and seat not in arrived}
    vital = [ship for ship in world.ships.values() if kit.records[ship.id].placed.vital]
    beaten |= {ship.seat: "objective" for ship in vital if ship.fate not in ("", "delivered")}
    if testing and not beaten:
        beaten = {seat: "fleet morale" for seat in kit.seats if not _fleet_holds(table, seat)}
    convoy = [ship for ship in world.ships.values() if kit.records[ship.id].placed.deliver]
    settled = not all(map(world.afloat, kit.seats)) or (convoy and all(ship.fate for ship in convoy))
    if goal := kit.rules["battle.winning_points"]:
        settled = settled or max(scores(kit, world).values()) >= goal
    if not beaten and not settled and table.state.turn < kit.rules["battle.turns"]:
        return
    score = scores(kit, world, final=True)
    table.emit(events.Ended(score=", ".join(f"{seat} {points}" for seat, points in score.items())))
    if len(beaten) == 1:
        ((seat, why),) = beaten.items()
        table.finish([kit.enemy(seat)], why)
    else:
        table.finish([seat for seat in kit.seats if score[seat] > score[kit.enemy(seat)]], "points")
