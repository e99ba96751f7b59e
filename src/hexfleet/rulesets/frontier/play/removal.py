"""Taking pieces off the board, and what goes with them: Psi weapons and homeless Fighters."""

from collections.abc import Mapping

from hexfleet.authoring import Event
from hexfleet.rulesets.frontier.model.world import FrontierTable, weapons_with
from hexfleet.rulesets.frontier.ships.pieces import Force, homeless, remove, shift


class PsiLost(Event, tag="psi-lost"):
    rule = "psi-carrying"
    system: str
    weapon: str


class FightersLost(Event, tag="fighters-lost"):
    rule = "fighters"
    system: str
    pieces: Force


def destroy(table: FrontierTable, system: str, pieces: Mapping[str, int]) -> None:
    world = table.world
    remove(world.forces[system], pieces)
    if spent := world.spent.get(system):
        # An owner who may choose gives up a one-shot unit that has fired before one that has not.
        remove(spent, {key: min(count, spent[key]) for key, count in pieces.items() if key in spent})
    if world.psi:
        for weapon in _uncarried(table, system):
            del world.psi[weapon]
            table.emit(PsiLost(system, weapon))


def lose_homeless_fighters(table: FrontierTable, system: str, side: Force | None = None) -> None:
    """Remove the Fighters that have no berth: those of one side, or of everyone in the system."""
    force = table.world.forces[system] if side is None else side
    if table.kit.combat.fighters_garrison or table.kit.all_kinds.fighters.isdisjoint(force):
        return
    if lost := homeless(table.kit.pieces, force):
        table.emit(FightersLost(system, lost))
        remove(table.world.forces[system], lost)


def transfer(table: FrontierTable, origin: str, to: str, pieces: Mapping[str, int], psi: list[str]) -> list[str]:
    """Move pieces with the named Psi weapons, and any that no ship is left to hold. Gives all that went."""
    world = table.world
    shift(world.forces[origin], world.forces[to], pieces)
    if not world.psi:
        return []
    taken = [*psi, *(weapon for weapon in _uncarried(table, origin) if weapon not in psi)]
    for weapon in taken:
        world.psi[weapon] = to
    return taken


def _uncarried(table: FrontierTable, system: str) -> list[str]:
    world = table.world
    if system not in world.psi.values():
        return []
    held = weapons_with(table.kit, world, system, world.forces[system])
    return [weapon for weapon, at in world.psi.items() if at == system and weapon not in held]
