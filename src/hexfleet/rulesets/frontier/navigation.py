"""Where a flotilla can go."""

from collections.abc import Container, Mapping, Sequence
from typing import cast

from msgspec import Struct

from hexfleet.rulesets.frontier.kit import Kit
from hexfleet.rulesets.frontier.pieces import Piece
from hexfleet.rulesets.frontier.starmap import Links
from hexfleet.rulesets.frontier.world import World, camp, colour

# The systems in which a flotilla may end its move; and each that it can enter -> the one before it on the way.
Reach = tuple[Sequence[str], Mapping[str, str]]


class _Survey:
    """Obstacles as sets, and the reaches found so far: an order's is asked for to make, check and carry it out."""

    __slots__ = ("closed", "enemies", "known")

    def __init__(self, enemies: list[str], closed: list[str]) -> None:
        self.enemies, self.closed = set(enemies), set(closed)
        self.known: dict[tuple[str, int, bool, bool, bool], Reach] = {}


class Obstacles(Struct, dict=True):
    """What stands in one command's way. Enemies do not move in its movement phase, so this holds throughout."""

    enemies: list[str]
    pickets: list[str]
    # Held by allies without combined operations: open to pass through, not to stop in.
    closed: list[str]
    # The move of a flotilla with the Orange weapon.
    orange_move: int

    # Not a field. It is made when first needed, and the fields must not change after that.
    _survey = cast(_Survey | None, None)

    def reach(
        self, links: Links, pieces: Mapping[str, Piece], origin: str, force: Mapping[str, int], psi: Sequence[str]
    ) -> Reach:
        """Where a flotilla can go. Fighters ride along."""
        jumps, picket, fortress = 0, True, False
        for key in force:
            piece = pieces[key]
            if piece.unit != "fighter":
                if not jumps or piece.move < jumps:
                    jumps = piece.move
                if not piece.picket:
                    picket = False
                if not piece.attack:
                    fortress = True
        orange = _has_orange(psi) if psi and jumps else False
        asked = origin, jumps, picket, fortress, orange
        if (survey := self._survey) is None:
            survey = self._survey = _Survey(self.enemies, self.closed)
        elif found := survey.known.get(asked):
            return found
        if orange:
            before = routes(links, origin, max(jumps, self.orange_move), ())
        else:
            before = routes(links, origin, jumps, self.pickets if picket else survey.enemies)
        ends = [*before]
        if fortress or survey.closed:
            for system in before:
                if system in survey.closed or (fortress and system in survey.enemies):
                    ends.remove(system)
        found = survey.known[asked] = ends, before
        return found

    def is_open(self, system: str) -> bool:
        """Whether any flotilla may stop there."""
        lists = self._survey or self
        return system not in lists.enemies and system not in lists.closed


def _has_orange(psi: Sequence[str]) -> bool:
    return any(colour(weapon) == "orange" for weapon in psi)


def routes(links: Links, origin: str, jumps: int, halts: Container[str]) -> dict[str, str]:
    """Each system within `jumps`, with the one before it on a shortest route. A route ends at any of `halts`."""
    before: dict[str, str] = {}
    if not jumps:
        return before
    edge: Sequence[str] = links[origin]
    for system in edge:
        before[system] = origin
    if jumps > 1:
        before[origin] = origin
        while edge and (jumps := jumps - 1):
            reached = []
            for system in edge:
                if system not in halts:
                    for beside in links[system]:
                        if beside not in before:
                            before[beside] = system
                            reached.append(beside)
            edge = reached
        del before[origin]
    return before


def path(before: Mapping[str, str], to: str) -> list[str]:
    """The route to `to` that `routes` found, from its origin."""
    systems = [to]
    while to in before:
        to = before[to]
        systems.insert(0, to)
    return systems


def obstacles(kit: Kit, world: World, command: int) -> Obstacles:
    sides = camp(kit, world, command)
    hostile, picket, allied = sides.hostile.keys, sides.hostile.pickets, sides.allied.keys
    enemies, pickets, closed = [], [], []
    for system, force in world.forces.items():
        if force and not hostile.isdisjoint(force):
            enemies.append(system)
            if not picket.isdisjoint(force):
                pickets.append(system)
        if allied and force and not allied.isdisjoint(force) and sides.own.fixed.isdisjoint(force):
            closed.append(system)
    return Obstacles(enemies, pickets, closed, kit.psi["orange"]["move"] if kit.psi else 0)


def retreat_routes(kit: Kit, world: World, system: str, factions: tuple[str, ...]) -> list[str]:
    """The neighbouring systems that hold nobody's pieces but these factions'."""
    keys, forces = (kit.musters.get(factions) or kit.flying(factions)).keys, world.forces
    free = []
    for beside in kit.links[system]:
        for key in forces[beside]:
            if key not in keys:
                break
        else:
            free.append(beside)
    return free
