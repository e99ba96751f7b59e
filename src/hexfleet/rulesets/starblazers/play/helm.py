"""How a ship may move. A course is a speed and a path of F (a hex ahead), L and R (a hexside to port or starboard)."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from hexfleet.authoring import Action, Decision, Hex, Pick, counted, hexes
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, World
from hexfleet.rulesets.starblazers.play.courses import TURNS, Handling, escape_paths
from hexfleet.rulesets.starblazers.play.dash import dash_cost

LONG_RUN = 9


class Course(Struct, forbid_unknown_fields=True):
    speed: int
    path: str


class Move(Action, tag="move"):
    """A ship that is left out goes straight on, as near its present speed as it may, or flees as best it can."""

    courses: dict[str, Course] = {}


class MoveDecision(Decision, tag="helm"):
    ships: dict[str, Handling]

    def build(self, pick: Pick) -> Move:
        return Move({ship_id: _pick_course(ship_id, handling, pick) for ship_id, handling in self.ships.items()})


def _pick_course(ship_id: str, handling: Handling, pick: Pick) -> Course:
    speed = pick(f"{ship_id} speed", range(handling.least, handling.most + 1))
    if handling.escapes and speed:
        return Course(speed, pick(f"{ship_id} way out", handling.escapes[speed - handling.least]))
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
    if ship.power < dash_cost(kit, ship):
        prf = min(prf, kit.rules["dash.speed"] - 1)
    return min(prf, kit.rules["stealth.top_speed"]) if ship.mode else prf


def can_steer(ship: Ship) -> bool:
    return not ship.broken("navigation") and not ship.broken("command-bridge")


@lru_cache(maxsize=256)
def _turning(kit: Kit, ship_id: str) -> tuple[int, list[tuple[int, int]]]:
    """The hexsides that it can pivot, and for each speed the straight hexes before a turn and what a turn costs."""
    design, charts = kit.design(ship_id), kit.charts
    bands = [charts["turning"].at(speed) for speed in range(design.prf + 1)]
    if design.kind == "ship":
        row = charts["handling"].at(design.size_class)
        return row["pivot"], [(band["straight"], row["turn_cost"]) for band in bands]
    station = charts["stations"]["large" if design.kind == "planetoid" else design.size]
    pairs = [station[band["name"]].split("/") for band in bands]
    return station["pivot"], [(int(straight), int(cost)) for straight, cost in pairs]


def handling_of(kit: Kit, ship: Ship, *, escapes: bool = True) -> Handling:
    """How a ship can move. Without `escapes`, a fleeing ship's ways out are not searched for."""
    design, charts = kit.design(ship.id), kit.charts
    row = charts["handling"].at(design.size_class)
    steers = can_steer(ship)
    most = min(top_speed(kit, ship), ship.speed + (row["speed_change"] if steers else 0))
    least = min(most, max(0, ship.speed - row["speed_change"]))
    if ship.broken("command-bridge"):
        least = most
    elif ship.fleeing:
        least = min(most, ship.speed + 1)
    pivot, turning = _turning(kit, ship.id)
    speed = max(least, min(most, ship.speed))
    handling = Handling(least, most, speed, ship.run, steers, pivot * steers, turning[least : most + 1])
    if escapes and ship.fleeing and least:
        handling.escapes = [escape_paths(kit, ship.at, ship.facing, handling, n) for n in range(least, most + 1)]
    return handling


def movers(kit: Kit, world: World, seat: str) -> list[Ship]:
    fixed = ("installation", "satellite")
    return [ship for ship in world.afloat(seat) if not ship.warped and kit.design(ship.id).kind not in fixed]


def fault_in(handling: Handling, course: Course) -> str:
    """Why the course is illegal, or nothing."""
    speed, path = course.speed, course.path
    if not handling.least <= speed <= handling.most:
        fixed = handling.least == handling.most
        return f"its speed must be {handling.most if fixed else f'from {handling.least} to {handling.most}'}"
    if set(path) - {"F", "L", "R"}:
        return "a path is made of F, L and R"
    turns = len(path) - path.count("F")
    if turns and not handling.steers:
        return "it cannot turn while its bridge is out"
    if not speed:
        most = counted(handling.pivot, "hexside")
        return f"at rest it can only pivot, by up to {most}" if "F" in path or turns > handling.pivot else ""
    spent = path.count("F") + turns * handling.at(speed)[1]
    if spent != speed:
        return f"its path spends {counted(spent, 'point')}, and it must spend all {speed}"
    if (not handling.run and path[0] != "F") or any(pair in path for pair in ("LL", "LR", "RL", "RR")):
        return "it must enter a hex between two turns"
    return ""


def course_of(action: Move, ship_id: str, handling: Handling) -> Course:
    return action.courses.get(ship_id) or Course(handling.speed, handling.usual_path(handling.speed))


class Passage(NamedTuple):
    """What a course comes to."""

    # The starting hex and each one entered, with the facing on leaving it.
    path: list[tuple[int, int, int]]
    run: int
    # Whether it has turned too late in its move for a special weapon to be aimed.
    turned: bool
    stresses: int
    leaves: bool

    @property
    def trail(self) -> list[Hex]:
        return [(q, r) for q, r, _ in self.path[1:]]


def trace(kit: Kit, ship: Ship, handling: Handling, course: Course) -> Passage:
    at, facing, run, straight = ship.at, ship.facing, ship.run, handling.at(course.speed)[0]
    path, stresses, turned = [(*at, facing)], 0, False
    for letter in course.path:
        if letter == "F":
            at, run = hexes.step(at, facing), min(LONG_RUN, run + 1)
            if not kit.on_map(at):
                return Passage(path, run, turned, stresses, True)
            path.append((*at, facing))
        else:
            stresses += bool(course.speed) and run < straight
            facing, turned, run = (facing + TURNS[letter]) % 6, True, 0 if course.speed else LONG_RUN
            path[-1] = (*at, facing)
    steadied = course.speed and run >= kit.rules["special.steady_run"]
    return Passage(path, run, turned and not steadied, stresses, False)


def advance(ship: Ship, speed: int, passage: Passage) -> None:
    q, r, ship.facing = passage.path[-1]
    ship.at, ship.speed, ship.run, ship.turned = (q, r), speed, passage.run, passage.turned
