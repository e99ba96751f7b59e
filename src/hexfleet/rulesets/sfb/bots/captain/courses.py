"""The courses that a helmsman considers, and the way round terrain."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from hexfleet.authoring import DIRECTIONS, Hex, bearing, distance, on_map, step
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import HEADINGS
from hexfleet.rulesets.sfb.play.movement.course import STEPS, Pose, advance, steps_from
from hexfleet.rulesets.sfb.play.movement.pilot import has_room, off_bow

# What an asteroid hex costs on the way to an enemy, in hexes of open space.
ASTEROID_DETOUR = 4
# How far along that way the helm aims.
WAYPOINT = 7
# The ranges at which a pursuit may break away: just outside overloads, and where the charts get better.
BREAK_RANGES = (9, 5, 2)


class Course(NamedTuple):
    moves: tuple[str, ...]
    # The pose before the first hex and after each. A turn in place shows in the pose that it follows.
    poses: tuple[Pose, ...]
    # Whether it only stands for pursuit, which is left to the autopilot.
    is_chase: bool = False
    # The hexes of pursuit after which it breaks away, if it does.
    breaks: int = 0

    def first(self, hexes: int) -> list[str]:
        """Its moves as far as that many hexes."""
        return list(self.moves[: hexes + sum(move not in STEPS for move in self.moves[: hexes or None])])


def flown(pose: Pose, moves: Sequence[str], reverse: bool, hexes: int = 0) -> Course:
    """The moves, and then straight on until it has gone `hexes`."""
    poses = [pose]
    if hexes:
        moves = (*moves, *["ahead"] * (hexes - sum(map(STEPS.count, moves))))
    for move in moves:
        pose = advance(pose, move, reverse)
        if move in STEPS:
            poses.append(pose)
        else:
            poses[-1] = pose
    return Course(tuple(moves), tuple(poses))


@lru_cache(maxsize=2048)
def _patterns(straight: int, slipped: bool, mode: int, hexes: int, fine: bool) -> tuple[tuple[str, ...], ...]:
    def pattern(hand: str, turns: int, wait: int = 0, slip: str = "", out: str = "") -> tuple[str, ...]:
        """A turn `out` comes first, and the other turns only after `wait` hexes."""
        pose, moves = Pose((0, 0), 0, straight, slipped), list[str]()
        while len(moves) < hexes:
            if out and pose.straight >= mode:
                move, out = out, ""
            elif turns and pose.straight >= mode and len(moves) >= wait:
                move, turns, slip = hand, turns - 1, ""
            else:
                move = slip if slip and not pose.slipped else "ahead"
            moves.append(move)
            pose = advance(pose, moves[-1])
        return tuple(moves)

    found, late = [pattern("", 0)], max(0, mode - straight) + 2
    for hand, other in (("left", "right"), ("right", "left")):
        found += [pattern(hand, turns) for turns in (1, 2, 3)]
        found += [pattern(hand, 2, late), pattern(hand, 0, slip=f"slip-{hand}")]
        # Out to one side and in again, which is how a flank is reached.
        for wait in range(late, hexes, 2) if fine else (max(late, hexes - 3),):
            found.append(pattern(hand, 2, wait, f"slip-{other}"))
            found += [pattern(hand, 3, wait, out=other), pattern(hand, 2, wait)] * fine
    return tuple(dict.fromkeys(found))


def usual_courses(pose: Pose, mode: int, reverse: bool, hexes: int, fine: bool = False) -> list[Course]:
    """Straight on, and turns and sideslips to either side. `fine` tries many more moments to turn."""
    patterns = _patterns(min(pose.straight, mode), pose.slipped, mode, hexes, fine)
    return [flown(pose, moves, reverse) for moves in patterns]


def plain_courses(pose: Pose, mode: int, reverse: bool, hexes: int, counts: Sequence[int]) -> list[Course]:
    """Straight on, and each number of turns to either side as soon as may be."""
    turns = (_turning(pose.straight, mode, hand, count, hexes) for hand in ("left", "right") for count in counts)
    return [flown(pose, moves, reverse, hexes) for moves in dict.fromkeys(((), *turns))]


@lru_cache(maxsize=2048)
def _turning(straight: int, mode: int, hand: str, turns: int, hexes: int) -> tuple[str, ...]:
    moves = ["ahead"] * (mode - straight) + [hand, *["ahead"] * (mode - 1)] * turns
    return tuple(moves[:hexes])


def attack_runs(pose: Pose, mode: int, track: Sequence[tuple[Hex, int]], gone: Sequence[int]) -> list[Course]:
    """Pursuit of an enemy on that track, and pursuit that breaks away to either side at each telling range."""
    hexes, last = gone[-1], len(track) - 1
    times = [min(last, bisect_left(gone, n)) for n in range(hexes + 1)]
    run = chase(pose, mode, [track[min(last, time + 3)][0] for time in times[:-1]])
    ranges = [distance(each.at, track[time][0]) for each, time in zip(run.poses, times, strict=True)]
    found = [run]
    for count in {next((n for n, reach in enumerate(ranges) if reach <= most), 0) for most in BREAK_RANGES}:
        for hand in ("left", "right") if 0 < count < hexes else ():
            start = run.poses[count]
            away = flown(start, _turning(start.straight, mode, hand, 3, hexes - count), False, hexes - count)
            found.append(Course(run.moves[:count] + away.moves, run.poses[:count] + away.poses, False, count))
    return found


def variations(course: Course, mode: int, reverse: bool, hexes: int) -> Iterator[Course]:
    """The courses that differ in one of its first moves. Later turns are made as soon as they can be."""
    if not all(move in STEPS for move in course.moves[:1]):
        return
    for place, was in enumerate(course.moves[:hexes]):
        for move in steps_from(course.poses[place], mode):
            if move == was:
                continue
            moves, poses = [*course.moves[:place], move], list(course.poses[: place + 1])
            poses.append(advance(poses[-1], move, reverse))
            owed = was if was in ("left", "right") and move not in ("left", "right") else ""
            for later in course.moves[place + 1 :]:
                owed = later if later in ("left", "right") else owed
                if owed and poses[-1].straight >= mode:
                    later, owed = owed, ""
                elif later in ("left", "right") or poses[-1].slipped:
                    later = "ahead"
                moves.append(later)
                poses.append(advance(poses[-1], later, reverse))
            yield Course(tuple(moves), tuple(poses))


def snap_turns(pose: Pose, reverse: bool, hexes: int) -> list[Course]:
    """A high energy turn to each heading that an ordinary turn cannot give."""
    return [flown(pose, [f"het-{HEADINGS[(pose.facing + by) % 6]}"], reverse, hexes) for by in (2, 3, 4)]


def toward(kit: Kit, pose: Pose, mode: int, goal: Hex, speed: int = 0, mines: Container[Hex] = ()) -> str:
    """The next move of a plotted pursuit."""

    def cost(move: str) -> float:
        after = advance(pose, move)
        price = 0.0 if move == "ahead" else 0.1 if after.slipped else 0.7
        price += 100 * (not has_room(kit, after, mode)) + 1000 * (not on_map(after.at, kit.columns, kit.rows))
        price += kit.terrain.danger(after.at, speed)
        if mines:
            price += sum(4 / 2**n for n in range(3) if step(after.at, after.facing, n) in mines)
        return price + distance(after.at, goal) + off_bow(after.at, after.facing, goal) / 25

    return min(steps_from(pose, mode), key=cost)


def pursuit(kit: Kit, pose: Pose, mode: int, goals: Sequence[Hex], speed: int) -> Course:
    """A hex toward each goal in turn."""
    moves, here = [], pose
    for goal in goals:
        moves.append(toward(kit, here, mode, goal, speed))
        here = advance(here, moves[-1])
    return flown(pose, moves, False)


def chase(pose: Pose, mode: int, goals: Sequence[Hex]) -> Course:
    """Roughly what the autopilot would fly toward each goal in turn, and much quicker to work out than `pursuit`."""
    moves, poses = [], [pose]
    for goal in goals:
        degrees = bearing(pose.at, goal, pose.facing) if goal != pose.at else 0
        hand = "right" if degrees <= 180 else "left"
        turning = pose.straight >= mode and 30 < degrees < 330
        moves.append(hand if turning else f"slip-{hand}" if 15 < degrees < 345 and not pose.slipped else "ahead")
        poses.append(pose := advance(pose, moves[-1]))
    return Course(tuple(moves), tuple(poses), True)


def is_obstructed(kit: Kit, start: Hex, goal: Hex) -> bool:
    return kit.terrain.hides(start, goal) or kit.terrain.clutter(start, goal) > 0


def way_round(kit: Kit, start: Hex, goal: Hex, shunned: frozenset[Hex] = frozenset()) -> list[Hex]:
    """The hexes of the cheapest way to a goal, or none. It crosses asteroids and `shunned` only to save a detour."""
    return _way_round(kit.terrain.solid, kit.terrain.asteroids | shunned, kit.columns, kit.rows, start, goal)


@lru_cache(maxsize=64)
def _way_round(
    solid: frozenset[Hex], asteroids: frozenset[Hex], columns: int, rows: int, start: Hex, goal: Hex
) -> list[Hex]:
    # A*. Of equal hexes, the one that is nearest the goal comes first.
    came_from, costs, heap = {start: start}, {start: 0}, [(0, 0, start)]
    while heap and (here := heappop(heap)[2]) != goal:
        for dq, dr in DIRECTIONS:
            at = here[0] + dq, here[1] + dr
            cost = costs[here] + (ASTEROID_DETOUR if at in asteroids else 1)
            if cost < costs.get(at, cost + 1) and at not in solid and on_map(at, columns, rows):
                came_from[at], costs[at] = here, cost
                heappush(heap, (cost + (left := distance(at, goal)), left, at))
    way = [goal] if goal in came_from else []
    while way and came_from[way[-1]] != start:
        way.append(came_from[way[-1]])
    return way[::-1]
