"""Where a flotilla can go."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from hexfleet.rulesets.frontier.kit import Kit
from hexfleet.rulesets.frontier.pieces import Piece
from hexfleet.rulesets.frontier.starmap import Links, routes
from hexfleet.rulesets.frontier.world import World, camp


class Obstacles(Struct):
    """What stands in one command's way. Enemies do not move in its movement phase, so this holds throughout."""

    enemies: list[str]
    pickets: list[str]
    # Held by allies without combined operations: open to pass through, not to stop in.
    closed: list[str]
    # The move of a flotilla with the Orange weapon.
    orange_move: int

    def reach(
        self, links: Links, pieces: Mapping[str, Piece], origin: str, force: Mapping[str, int], psi: Sequence[str]
    ) -> tuple[list[str], dict[str, str]]:
        """The systems in which a flotilla may end its move, and the routes to them. Fighters ride along."""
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
        halts = self.pickets if picket else self.enemies
        if psi and jumps and any(weapon.endswith(".orange") for weapon in psi):
            jumps, halts = max(jumps, self.orange_move), []
        before = routes(links, origin, jumps, halts)
        barred = self.closed + self.enemies if fortress else self.closed
        return [system for system in before if system not in barred] if barred else [*before], before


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
