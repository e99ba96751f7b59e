"""Moving ships. A course is a speed and a path of F (a hex ahead), L and R (a hexside to port or starboard)."""

from msgspec import Struct

from hexfleet.core import hexes
from hexfleet.core.contract import Action, Decision, Pick, Step
from hexfleet.core.errors import IllegalActionError, shorten
from hexfleet.rulesets.starblazers.battle import events
from hexfleet.rulesets.starblazers.battle.damage import NO_WEAPON, expose, remove
from hexfleet.rulesets.starblazers.battle.kit import Kit
from hexfleet.rulesets.starblazers.battle.world import Battle, Owed, Ship, World, percentiles

LONG_RUN = 9
TURNS = {"L": -1, "R": 1}


class Course(Struct, forbid_unknown_fields=True):
    speed: int
    path: str


class Move(Action, tag="move"):
    """A ship that is left out goes straight on, as near its present speed as it may."""

    courses: dict[str, Course] = {}


class Handling(Struct):
    """What one ship can do this turn."""

    least: int
    most: int
    # The legal speed that is nearest its present one.
    speed: int
    run: int
    steers: bool
    # Hexsides that it can turn at rest.
    pivot: int
    # By speed, from `least`: the straight hexes before a turn, and the points that a turn costs.
    turning: list[tuple[int, int]]

    def at(self, speed: int) -> tuple[int, int]:
        return self.turning[speed - self.least]


class Helm(Decision, tag="helm"):
    ships: dict[str, Handling]

    def build(self, pick: Pick) -> Move:
        return Move({ship_id: _pick_course(ship_id, handling, pick) for ship_id, handling in self.ships.items()})


def _pick_course(ship_id: str, handling: Handling, pick: Pick) -> Course:
    speed = pick(f"{ship_id} speed", range(handling.least, handling.most + 1))
    if not speed:
        turn = pick(f"{ship_id} pivot", range(-handling.pivot, handling.pivot + 1))
        return Course(0, "L" * -turn + "R" * turn)
    path, left, run, cost = "", speed, handling.run, handling.at(speed)[1]
    while True:
        may_turn = handling.steers and run > 0 and left >= cost
        ahead = pick(f"{ship_id} hexes ahead", range(0 if may_turn else min(1, left), left + 1))
        path, left, run = path + "F" * ahead, left - ahead, run + ahead
        may_turn = handling.steers and run > 0 and left >= cost
        turned = pick(f"{ship_id} turn", ["on", *TURNS]) if may_turn else "on"
        if turned == "on":
            return Course(speed, path + "F" * left)
        path, left, run = path + turned, left - cost, 0


def top_speed(kit: Kit, ship: Ship) -> int:
    prf = max(0, kit.design(ship.id).prf - sum(fault.amount for fault in ship.faults))
    return min(prf, kit.rules["stealth.top_speed"]) if ship.mode else prf


def can_steer(ship: Ship) -> bool:
    return not ship.broken("navigation") and not ship.broken("command-bridge")


def handling_of(kit: Kit, ship: Ship) -> Handling:
    design, charts = kit.design(ship.id), kit.charts
    row = charts["handling"].at(design.size_class)
    steers = can_steer(ship)
    most = min(top_speed(kit, ship), ship.speed + (row["speed_change"] if steers else 0))
    least = min(most, max(0, ship.speed - row["speed_change"]))
    if ship.broken("command-bridge"):
        least = most
    elif ship.fleeing:
        least = min(most, ship.speed + 1)
    bands = [charts["turning"].at(speed) for speed in range(least, most + 1)]
    if design.kind == "ship":
        pivot, turning = row["pivot"], [(band["straight"], row["turn_cost"]) for band in bands]
    else:
        station = charts["stations"]["large" if design.kind == "planetoid" else design.size]
        pairs = [station[band["name"]].split("/") for band in bands]
        pivot, turning = station["pivot"], [(int(straight), int(cost)) for straight, cost in pairs]
    return Handling(least, most, max(least, min(most, ship.speed)), ship.run, steers, pivot * steers, turning)


def movers(kit: Kit, world: World, seat: str) -> list[Ship]:
    fixed = ("installation", "satellite")
    return [ship for ship in world.afloat(seat) if not ship.warped and kit.design(ship.id).kind not in fixed]


def fault_in(handling: Handling, course: Course) -> str:
    """Why the course is illegal, or nothing."""
    speed, path = course.speed, course.path
    if not handling.least <= speed <= handling.most:
        return f"its speed must be from {handling.least} to {handling.most}"
    if set(path) - {"F", "L", "R"}:
        return "a path is made of F, L and R"
    turns = len(path) - path.count("F")
    if turns and not handling.steers:
        return "it cannot turn while its bridge is out"
    if not speed:
        return (
            f"at rest it can only pivot, by {handling.pivot} hexsides" if "F" in path or turns > handling.pivot else ""
        )
    spent = path.count("F") + turns * handling.at(speed)[1]
    if spent != speed:
        return f"its path spends {spent} points, and it must spend all {speed}"
    if (not handling.run and path[0] != "F") or any(pair in path for pair in ("LL", "LR", "RL", "RR")):
        return "it must enter a hex between two turns"
    return ""


class MoveStep(Step, tag="move"):
    seat: str

    accepts = (Move,)
    rule = "movement"

    def run(self, table: Battle) -> tuple[str, ...] | None:
        ships = movers(table.kit, table.world, self.seat)
        # A stealth vessel's speed is a secret, so its owner is asked even if it has no choice.
        if any(ship.mode or _has_choice(handling_of(table.kit, ship)) for ship in ships):
            return (self.seat,)
        self.apply(table, self.seat, Move())
        return None

    def decision(self, table: Battle, seat: str) -> Helm:
        return Helm({ship.id: handling_of(table.kit, ship) for ship in movers(table.kit, table.world, seat)})

    def check(self, table: Battle, seat: str, action: Move) -> None:
        ships = self.decision(table, seat).ships
        for ship_id, course in action.courses.items():
            if ship_id not in ships:
                raise IllegalActionError(f"'{shorten(ship_id)}' is not a ship that you can move now.", self.rule)
            if fault := fault_in(ships[ship_id], course):
                raise IllegalActionError(f"{table.kit.name(ship_id)}: {fault}.", self.rule)

    def apply(self, table: Battle, seat: str, action: Move) -> None:
        for ship_id, handling in self.decision(table, seat).ships.items():
            course = action.courses.get(ship_id) or Course(handling.speed, "F" * handling.speed)
            _sail(table, table.world.ships[ship_id], course, handling.at(course.speed)[0])
        table.then()


def _has_choice(handling: Handling) -> bool:
    return handling.steers or handling.least < handling.most


def _sail(table: Battle, ship: Ship, course: Course, straight: int) -> None:
    kit = table.kit
    still = not (ship.speed or course.speed or course.path)
    ship.speed = course.speed
    path = [(*ship.at, ship.facing)]
    stresses, left = 0, False
    for letter in course.path:
        if letter == "F":
            ahead = hexes.step(ship.at, ship.facing)
            if left := not kit.on_map(ahead):
                break
            ship.at, ship.run = ahead, min(LONG_RUN, ship.run + 1)
            path.append((*ahead, ship.facing))
        else:
            stresses += bool(course.speed) and ship.run < straight
            ship.facing, ship.turned = (ship.facing + TURNS[letter]) % 6, True
            ship.run = 0 if course.speed else LONG_RUN
            path[-1] = (*ship.at, ship.facing)
    table.world.trails[ship.id] = [(q, r) for q, r, _ in path[1:]]
    if not still:
        table.emit(events.Moved(unit=ship.id, at=ship.at, speed=ship.speed, path=path), audience(ship))
    if left:
        remove(table, ship, "fled", "leaves the battle")
        return
    for _ in range(stresses):
        chance = kit.charts["stress"].at(ship.speed)["chance"]
        failed, rolls = percentiles(table, 1, chance)
        if failed:
            expose(ship)
            ship.owed.append(Owed("stress_damage", NO_WEAPON))
        outcome = "something gives way" if failed else "holds together"
        table.emit(events.Stressed(unit=ship.id, outcome=outcome, rolls=rolls, chance=chance), audience(ship))


def audience(ship: Ship) -> tuple[str, ...] | None:
    return (ship.seat,) if ship.hidden else None
