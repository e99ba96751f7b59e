"""The fall of a Capital, and the end of the game."""

from hexfleet.core.contract import Event
from hexfleet.rulesets.frontier.steps.loans import end_loans
from hexfleet.rulesets.frontier.supply import fort_owners, seat_incomes
from hexfleet.rulesets.frontier.world import FrontierTable


class Conquered(Event, tag="conquered"):
    rule = "conquest"
    faction: str
    by: str
    # The factions that it had conquered, which change sides with it.
    vassals: list[str]


class Eliminated(Event, tag="eliminated"):
    rule = "conquest"
    seat: str


class GameEnded(Event, tag="game-ended"):
    rule = "victory"
    winners: list[str]
    # Each seat's, if the turn limit decided it.
    incomes: dict[str, int]
    # "objectives" or "income", if the scenario's own terms decided it.
    terms: str = ""


def conquer(table: FrontierTable, faction: str, striker: str) -> None:
    world = table.world
    seat = world.seat_of(faction)
    absorbed = [each for each, liege in world.liege.items() if liege == faction]
    end_loans(table, [loan for loan in world.loans if loan.faction in absorbed or loan.host in absorbed])
    liege = world.liege[striker]
    for each in absorbed:
        world.liege[each] = liege
        world.command[each] = world.command[striker]
    table.emit(Conquered(faction, liege, [each for each in absorbed if each != faction]))

    standing = world.standing_seats()
    if seat is not None and seat not in standing:
        world.alliances = [pair for pair in world.alliances if seat not in pair]
        table.emit(Eliminated(seat))
    if len(standing) == 1:
        table.emit(GameEnded(standing, {}))
        table.finish(standing, "conquest")


def end_on_terms(table: FrontierTable) -> bool:
    """When all have had their turn: finish the game if a player has met the scenario's own terms."""
    kit, world = table.kit, table.world
    met: dict[str, list[str | None]] = {}
    if objectives := [system.name for system in kit.setup.map.systems if system.objective]:
        forts = fort_owners(kit, world)
        met["objectives"] = [world.seat_of(forts[name]) if name in forts else None for name in objectives]
    if goal := kit.rules["winning_income"]:
        incomes = seat_incomes(kit, world)
        met["income"] = [seat for seat, income in incomes.items() if income == max(goal, *incomes.values())]
    for terms, seats in met.items():
        if len(set(seats)) == 1 and (winner := seats[0]):
            table.emit(GameEnded([winner], {}, terms))
            table.finish([winner], terms)
            return True
    return False


def end_at_turn_limit(table: FrontierTable) -> None:
    incomes = seat_incomes(table.kit, table.world)
    richest = [seat for seat, income in incomes.items() if income == max(incomes.values())]
    winners = richest if len(richest) == 1 else []
    table.emit(GameEnded(winners, incomes))
    table.finish(winners, "turn-limit")
