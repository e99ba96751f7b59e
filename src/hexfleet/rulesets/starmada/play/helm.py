"""How one ship may move: what each manoeuvre costs it, and where its plots lead."""

import heapq
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hexfleet.authoring import DIRECTIONS, IllegalActionError, Rules, label, shorten
from hexfleet.rulesets.starmada.model.setup import Terrain
from hexfleet.rulesets.starmada.model.world import Pose, Starship
from hexfleet.rulesets.starmada.ships.gunnery.outfit import Outfit

# Forward, turn to port and starboard, sideslip left and right, and back.
MANOEUVRES = "FPSLRB"
# No design has more engines than this.
_MOST_MP = 30
_SIDE = {"F": 0, "L": -1, "R": 1, "B": 3}
_PLOT = re.compile(r"(?:[0-9]{1,2}+(?![0-9])|[FPSLRB ,])*+")


class Helm(Struct, frozen=True, cache_hash=True, kw_only=True):
    """A ship's movement points, and its costs in them."""

    mp: int
    forward: int
    first_turn: int
    turn: int
    sideslip: int
    reverse: int
    primitive: bool
    # With Primitive Controls, the way that it must keep going: 1, -1, or 0 for either.
    heading: int


class PlotStage(NamedTuple):
    spent: int
    pose: Pose
    turned: bool = False
    slipped: bool = False
    heading: int = 0


def helm_of(ship: Starship, rules: Rules) -> Helm:
    return helm_for(ship.engines, ship.outfit(rules), rules, "primitive_controls" in ship.working, ship.heading)


def helm_for(engines: int, outfit: Outfit, rules: Rules, primitive: bool = False, heading: int = 0) -> Helm:
    costs = rules["movement.forward"], rules["movement.turn"], rules["movement.sideslip"], rules["movement.reverse"]
    return _helm(engines, outfit, costs, primitive, heading if primitive else 0)


@lru_cache(maxsize=1024)
def _helm(engines: int, outfit: Outfit, costs: tuple[int, ...], primitive: bool, heading: int) -> Helm:
    (forward, turn, sideslip, reverse), added = costs, outfit.move_costs
    return Helm(
        mp=engines and max(0, min(engines + outfit.extra_mp, _MOST_MP)),
        forward=max(1, forward + added["forward"]),
        first_turn=max(0, turn + added["turn"] + added["first_turn"]),
        turn=max(1, turn + added["turn"]),
        sideslip=max(1, sideslip + added["sideslip"]),
        reverse=max(1, reverse + added["reverse"]),
        primitive=primitive,
        heading=heading,
    )


def advance(helm: Helm, terrain: Terrain | None, so_far: PlotStage, letter: str) -> PlotStage | tuple[str, str]:
    """The plot after one more manoeuvre; or why it is refused, and the rule. With no chart, space is open."""
    spent, (q, r, facing), turned, slipped, heading = so_far
    if not helm.mp:
        return "it has no engines left, or is slowed to a stop", "movement"
    if helm.primitive and letter in "PSLR" and (turned or slipped):
        return "Primitive Controls allow only one turn or one sideslip", "primitive-controls"
    if letter in "PS":
        spent += helm.turn if turned else helm.first_turn
        facing, turned = (facing + (1 if letter == "S" else -1)) % 6, True
    else:
        way = -1 if letter == "B" else 1
        if helm.primitive and -way in (heading, helm.heading):
            return "Primitive Controls need a turn at rest between going forward and reversing", "primitive-controls"
        spent += helm.forward if letter == "F" else helm.reverse if letter == "B" else helm.sideslip
        dq, dr = DIRECTIONS[(facing + _SIDE[letter]) % 6]
        q, r, heading, slipped = q + dq, r + dr, way, slipped or letter in "LR"
    if spent > helm.mp:
        return "it has too few MP", "movement"
    if terrain is not None and not terrain.is_open((q, r)):
        return (
            f"{label((q, r))} holds a planet or asteroids" if (q, r) in terrain.solid else "that leaves the map"
        ), "terrain"
    return PlotStage(spent, (q, r, facing), turned, slipped, heading)


@lru_cache(maxsize=4096)
def letters_of(plot: str) -> str:
    """`2P1` as `FFPF`."""
    if len(plot) > 200 or not plot.isascii() or not _PLOT.fullmatch(plot.upper()):
        raise IllegalActionError(
            f"'{shorten(plot)}' is not a plot. Digits go forward, P and S turn, L and R sideslip, and B goes back.",
            "movement",
        )
    return "".join("F" * int(part) if part.isdigit() else part for part in re.findall(r"\d+|[A-Z]", plot.upper()))


@lru_cache(maxsize=4096)
def notation(letters: str) -> str:
    return re.sub("F+", lambda run: str(len(run[0])), letters)


def _cost(helm: Helm, letters: str) -> int:
    """The cost of a whole plot, whether or not the ship can make it."""
    unbounded, so_far = replace(helm, mp=sys.maxsize, primitive=False), PlotStage(0, (0, 0, 0))
    for letter in letters:
        stage = advance(unbounded, None, so_far, letter)
        assert isinstance(stage, PlotStage)
        so_far = stage
    return so_far.spent


def follow(helm: Helm, terrain: Terrain, start: Pose, plot: str, name: str) -> list[PlotStage]:
    """Each stage of a plot, from before it starts."""
    stages, letters = [PlotStage(0, start)], letters_of(plot)
    for letter in letters:
        stage = advance(helm, terrain, stages[-1], letter)
        if not isinstance(stage, PlotStage):
            why, rule = stage
            if helm.mp and rule == "movement":
                why = f"that takes {_cost(helm, letters)} MP, and it has {helm.mp}"
            raise IllegalActionError(f"{name} cannot plot {shorten(notation(letters))}: {why}.", rule)
        stages.append(stage)
    return stages


def reachable(helm: Helm, terrain: Terrain | None, start: Pose) -> Iterator[tuple[Pose, str, int]]:
    """Each hex and facing that the ship can end in, with its cheapest plot and what that costs."""
    queue = [(0, 0, "", PlotStage(0, start))]
    expanded, found = set(), set()
    while queue:
        _, _, letters, so_far = heapq.heappop(queue)
        key = so_far[1:] if helm.primitive else (so_far.pose, so_far.turned)
        if key in expanded:
            continue
        expanded.add(key)
        if so_far.pose not in found:
            found.add(so_far.pose)
            yield so_far.pose, notation(letters), so_far.spent
        for letter in MANOEUVRES:
            stage = advance(helm, terrain, so_far, letter)
            if isinstance(stage, PlotStage):
                heapq.heappush(queue, (stage.spent, len(letters), letters + letter, stage))


@lru_cache(maxsize=1024)
def open_reach(helm: Helm, facing: int) -> tuple[tuple[Pose, str, int], ...]:
    """`reachable` from the origin in empty space."""
    if facing == 0:
        return tuple(reachable(helm, None, (0, 0, 0)))
    return tuple(((-r, q + r, (f + 1) % 6), plot, cost) for (q, r, f), plot, cost in open_reach(helm, facing - 1))
