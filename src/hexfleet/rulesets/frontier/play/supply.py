"""Connected income."""

from collections.abc import Mapping

from msgspec import Struct

from hexfleet.rulesets.frontier.model.kit import Kit, Sides, Supply
from hexfleet.rulesets.frontier.model.world import World, sides_of


class Account(Struct, gc=False):
    income: int
    # Each connected system -> the next one on the way home, or itself where the chain begins.
    connected: dict[str, str]
    # The faction's own Forts: those that pay, and those that do not.
    paying: list[str]
    cut_off: list[str]
    # What the Purple weapon adds to each that pays.
    bonus: int = 0


def fort_owners(kit: Kit, world: World) -> dict[str, str]:
    keys = kit.fort_keys
    return {system: keys[key] for system, force in world.forces.items() for key in force if key in keys}


def fort_holders(kit: Kit, world: World) -> dict[str, str | None]:
    """System -> the seat whose Fort is there."""
    return {system: world.seat_of(faction) for system, faction in fort_owners(kit, world).items()}


def accounts(kit: Kit, world: World) -> dict[str, Account]:
    found: dict[str, Account] = {}
    sites: dict[str, list[str]] = {}
    for faction in kit.factions:
        found[faction] = account(kit, world, faction, sides_of(kit, world, world.command[faction]), sites)
    return found


def account(kit: Kit, world: World, faction: str, sides: Sides, sites: dict[str, list[str]]) -> Account:
    """`sites` gathers the systems of each kind of Fort. Friends trace supply through the same ones, and share it."""
    friendly = []
    for fort in sides.friendly_forts:
        if fort not in sites:
            sites[fort] = _holding(world, fort)
        friendly.append(sites[fort])
    if kit.supply_from_capital:
        sources = [kit.capitals[world.liege[faction]]]
    else:
        sources = _holding(world, kit.keys[faction]["fortress"])
    # Cached: the answer cannot change until a Fort or a source of supply does.
    inputs = sources, friendly, sites[kit.keys[faction]["fort"]]
    last = kit.last_supply.get(faction)
    if last is None or last[0] != inputs:
        last = kit.last_supply[faction] = inputs, _trace(kit, *inputs)
    income, connected, paying, cut_off = last[1]
    bonus = kit.psi["purple"]["income"] if world.psi and f"{faction}.purple" in world.psi else 0
    return Account(income + bonus * len(paying), connected.copy(), paying.copy(), cut_off.copy(), bonus)


def _trace(kit: Kit, sources: list[str], friendly: list[list[str]], own: list[str]) -> Supply:
    unreached: set[str] = set()
    unreached.update(*friendly)
    links, connected, queue = kit.links, {}, sources.copy()
    for system in sources:
        connected[system] = system
        unreached.discard(system)
    for system in queue:
        if not unreached:
            break
        for beside in links[system]:
            if beside in unreached:
                unreached.remove(beside)
                connected[beside] = system
                queue.append(beside)
    income, paying, cut_off = 0, [], []
    for system in own:
        if system in unreached:
            cut_off.append(system)
        else:
            paying.append(system)
            income += kit.income[system]
    return income, connected, paying, cut_off


def _holding(world: World, key: str) -> list[str]:
    return [system for system, force in world.forces.items() if key in force]


def seat_incomes(kit: Kit, world: World) -> dict[str, int]:
    return incomes_by_seat(world, accounts(kit, world))


def incomes_by_seat(world: World, faction_accounts: Mapping[str, Account]) -> dict[str, int]:
    incomes = dict.fromkeys(world.standing_seats(), 0)
    for faction, found in faction_accounts.items():
        if (seat := world.seat_of(faction)) in incomes:
            incomes[str(seat)] += found.income
    return incomes
