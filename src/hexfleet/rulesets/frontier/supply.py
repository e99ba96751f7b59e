"""Connected income."""

from msgspec import Struct

from hexfleet.rulesets.frontier.kit import Kit
from hexfleet.rulesets.frontier.world import World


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


def account(kit: Kit, world: World, faction: str, forts: dict[str, str]) -> Account:
    friends = world.friends(world.command[faction])
    if kit.rules["options.supply_from"] == "capital":
        queue = [kit.capitals[world.liege[faction]]]
    else:
        queue = [system for system, force in world.forces.items() if f"{faction}.fortress" in force]
    connected = {system: system for system in queue}
    for system in queue:
        for beside in kit.links[system]:
            if beside not in connected and forts.get(beside) in friends:
                connected[beside] = system
                queue.append(beside)
    own = [system for system, holder in forts.items() if holder == faction]
    paying = [system for system in own if system in connected]
    income = sum([kit.income[system] for system in paying])
    if f"{faction}.purple" in world.psi:
        income += kit.psi["purple"]["income"] * len(paying)
    return Account(income, connected, paying, [system for system in own if system not in connected])


def accounts(kit: Kit, world: World) -> dict[str, Account]:
    forts = fort_owners(kit, world)
    return {faction: account(kit, world, faction, forts) for faction in kit.factions}


def seat_incomes(kit: Kit, world: World) -> dict[str, int]:
    incomes = dict.fromkeys(world.standing_seats(), 0)
    for faction, found in accounts(kit, world).items():
        if (seat := world.seat_of(faction)) in incomes:
            incomes[str(seat)] += found.income
    return incomes
