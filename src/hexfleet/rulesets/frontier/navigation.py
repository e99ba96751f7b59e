"""Where a flotilla can go."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from hexfleet.rulesets.frontier.kit import Kit
from hexfleet.rulesets.frontier.pieces import Piece
from hexfleet.rulesets.frontier.starmap import Links, routes
from hexfleet.rulesets.frontier.world import World, hostile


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
                jumps = min(jumps, piece.move) if jumps else piece.move
                picket = picket and piece.picket
                fortress = fortress or not piece.attack
        halts = self.pickets if picket else self.enemies
        if psi and jumps and any(weapon.endswith(".orange") for weapon in psi):
            jumps, halts = max(jumps, self.orange_move), []
        before = routes(links, origin, jumps, halts)
        ends = list(before)
        for system in self.closed + self.enemies if fortress else self.closed:
            if system in before and system in ends:
                ends.remove(system)
        return ends, before


def obstacles(kit: Kit, world: World, command: int) -> Obstacles:
    factions, enemy = world.factions(command), hostile(kit, world, command)
    forces = world.forces
    enemies = [system for system, force in forces.items() if not enemy.keys.isdisjoint(force)]
    pickets = [system for system in enemies if not enemy.pickets.isdisjoint(forces[system])]
    closed = []
    if allies := world.friends(command).difference(factions):
        theirs, home = kit.flying(sorted(allies)).keys, kit.flying(factions).fixed
        closed = [system for system, force in forces.items() if not theirs.isdisjoint(force) and home.isdisjoint(force)]
    return Obstacles(enemies, pickets, closed, kit.psi["orange"]["move"] if kit.psi else 0)


def retreat_routes(kit: Kit, world: World, system: str, command: int) -> list[str]:
    """The neighbouring systems that hold nobody else's pieces."""
    keys = kit.flying(world.factions(command)).keys
    return [beside for beside in kit.links[system] if keys.issuperset(world.forces[beside])]
