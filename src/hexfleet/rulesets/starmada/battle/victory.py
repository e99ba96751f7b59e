"""Units leaving the battle, the points for them, and who wins."""

from hexfleet.rulesets.starmada.battle import events
from hexfleet.rulesets.starmada.battle.world import Battle, Flight, Starship


def take_out(table: Battle, ship: Starship, fate: str) -> None:
    kit = table.kit
    record = kit.records[ship.id]
    scorer, points = kit.enemy(ship.seat), record.points
    if fate == "escaped":
        points = int(points * kit.rules["battle.escape_share"])
        scorer = ship.seat if record.placed.courier else scorer
    else:
        ship.cloaked, ship.last_seen = False, None
    ship.fate, ship.hyperspace = fate, None
    table.world.points[scorer] += points
    at = ship.last_seen[:2] if ship.last_seen else ship.at
    table.emit(events.ShipOut(ship.id, at, fate, scorer, points))


def remove_flight(table: Battle, flight: Flight, fate: str) -> None:
    points = table.kit.craft[flight.kind].points if fate == "destroyed" else 0
    table.world.points[table.kit.enemy(flight.seat)] += points
    del table.world.flights[flight.id]
    table.emit(events.FlightGone(flight.id, flight.at, fate, points))


def decapitated(table: Battle) -> set[str]:
    """The sides that have lost a ship which the scenario makes vital."""
    records, ships = table.kit.records, table.world.ships.values()
    return {ship.seat for ship in ships if ship.fate not in ("", "escaped") and records[ship.id].placed.vital}


def finish(table: Battle, ending: str = "") -> None:
    """With no ending, the battle is over because of the ships that one side has lost."""
    kit, world = table.kit, table.world
    dealt = dict.fromkeys(kit.seats, 0.0)
    for ship in world.ships.values():
        record = kit.records[ship.id]
        dealt[kit.enemy(ship.seat)] += record.points * (1 - ship.hull / record.design.hull)
    first, second = ((world.points[seat], round(dealt[seat], 6)) for seat in kit.seats)
    winner = "" if first == second else kit.seats[second > first]
    beaten = [seat for seat in kit.seats if all(ship.fate for ship in world.ships.values() if ship.seat == seat)]
    fled = any(ship.fate == "escaped" and ship.seat in beaten for ship in world.ships.values())
    ending = ending or ("withdrawal" if fled else "annihilation")
    on_damage = bool(winner) and first[0] == second[0]
    if losers := decapitated(table):
        ending = "objective"
        if len(losers) == 1:
            winner, on_damage = kit.enemy(losers.pop()), False
    table.emit(events.BattleEnded(ending, dict(world.points), winner, on_damage))
    table.finish([winner] if winner else [], ending)
