"""Where a flotilla can go."""

from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse

from msgspec import Struct

from hexfleet.rulesets.frontier.kit import Kit
from hexfleet.rulesets.frontier.pieces import Piece
from hexfleet.rulesets.frontier.starmap import Links
from hexfleet.rulesets.frontier.world import World, camp, colour

# The systems in which a flotilla may end its move; and each that it can enter -> the one before it on the way.
Reach = tuple[tuple[str, ...], Mapping[str, str]]


class Obstacles(Struct, dict=True):
    """What stands in one command's way. Enemies do not move in its movement phase, so this holds throughout."""

    enemies: list[str]
    pickets: list[str]
    # Held by allies without combined operations: open to pass through, not to stop in.
    closed: list[str]
    # The move of a flotilla with the Orange weapon.
    orange_move: int

    @cached_property
    def _survey(self) -> tuple[set[str], set[str], dict[tuple[str, int, bool, bool, bool], Reach]]:
        """`enemies` and `closed` as sets, and the answers so far: an order's reach is asked for when it is made,
        checked and carried out. So the fields must not change once it has been asked."""
        return set(self.enemies), set(self.closed), {}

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
        enemies, closed, known = self._survey
        if found := known.get(asked):
            return found
        if orange:
            before = routes(links, origin, max(jumps, self.orange_move), ())
        else:
            before = routes(links, origin, jumps, self.pickets if picket else enemies)
        barred = closed | enemies if fortress else closed
        ends = tuple(filterfalse(barred.__contains__, before) if barred else before)
        found = known[asked] = ends, before
        return found

    def is_open(self, system: str) -> bool:
        """Whether any flotilla may stop there."""
        enemies, closed, _ = self._survey
        return system not in enemies and system not in closed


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
    while jumps > 1:
        jumps -= 1
        reached = []
        for system in edge:
            if system not in halts:
                for beside in links[system]:
                    if beside not in before and beside != origin:
                        before[beside] = system
                        reached.append(beside)
        edge = reached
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
    no_enemy, no_picket = sides.hostile.keys.isdisjoint, sides.hostile.pickets.isdisjoint
    enemies, pickets, closed = [], [], []
    for system, force in world.forces.items():
        if force and not no_enemy(force):
            enemies.append(system)
            if not no_picket(force):
                pickets.append(system)
    if theirs := sides.allied.keys:
        for system, force in world.forces.items():
            if force and not theirs.isdisjoint(force) and sides.own.fixed.isdisjoint(force):
                closed.append(system)
    return Obstacles(enemies, pickets, closed, kit.psi["orange"]["move"] if kit.psi else 0)


def retreat_routes(kit: Kit, world: World, system: str, factions: tuple[str, ...]) -> list[str]:
    """The neighbouring systems that hold nobody's pieces but these factions'."""
    keys, forces = kit.musters[factions].keys, world.forces
    free = []
    for beside in kit.links[system]:
        for key in forces[beside]:
            if key not in keys:
                break
        else:
            free.append(beside)
    return free
