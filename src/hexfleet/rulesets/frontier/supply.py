"""Connected income."""

from msgspec import Struct

from hexfleet.rulesets.frontier.kit import Kit
from hexfleet.rulesets.frontier.world import World, camp


class Account(Struct):
    income: int
    # Each connected system -> the next one on the way home, or itself where the chain begins.
    connected: dict[str, str]
    # The faction's own Forts: those that pay, and those that do not.
    paying: list[str]
    cut_off: list[str]


def fort_owners(kit: Kit, world: World) -> dict[str, str]:
    keys = kit.fort_keys
    return {system: keys[key] for system, force in world.forces.items() for key in force if key in keys}


def account(kit: Kit, world: World, faction: str) -> Account:
    forces, links = world.forces, kit.links
    fort = kit.keys[faction]["fort"]
    friendly = camp(kit, world, world.command[faction]).friendly_forts
    if kit.supply_from_capital:
        queue = [kit.capitals[world.liege[faction]]]
    else:
        queue = [system for system, force in forces.items() if f"{faction}.fortress" in force]
    connected = {}
    for system in queue:
        connected[system] = system
    has_friends = len(friendly) > 1
    for system in queue:
        for beside in links[system]:
            if beside in connected:
                continue
            if fort in forces[beside] or (has_friends and not friendly.isdisjoint(forces[beside])):
                connected[beside] = system
                queue.append(beside)
    income, paying, cut_off = 0, [], []
    for system in forces:
        if fort not in forces[system]:
            continue
        if system in connected:
            paying.append(system)
            income += kit.income[system]
        else:
            cut_off.append(system)
    if world.psi and f"{faction}.purple" in world.psi:
        income += kit.psi["purple"]["income"] * len(paying)
    return Account(income, connected, paying, cut_off)


def accounts(kit: Kit, world: World) -> dict[str, Account]:
    return {faction: account(kit, world, faction) for faction in kit.factions}


def seat_incomes(kit: Kit, world: World) -> dict[str, int]:
    incomes = dict.fromkeys(world.standing_seats(), 0)
    for faction, found in accounts(kit, world).items():
        if (seat := world.seat_of(faction)) in incomes:
            incomes[str(seat)] += found.income
    return incomes
