"""The order of turns, and of the phases within one."""

from hexfleet.core.contract import Event, Step
from hexfleet.rulesets.frontier.conquest import end_at_turn_limit
from hexfleet.rulesets.frontier.steps.alliances import Diplomacy
from hexfleet.rulesets.frontier.steps.battles import Combat
from hexfleet.rulesets.frontier.steps.forts import PlaceForts
from hexfleet.rulesets.frontier.steps.loans import end_loans, join_hosts
from hexfleet.rulesets.frontier.steps.movement import BeginMovement
from hexfleet.rulesets.frontier.steps.production import CollectIncome
from hexfleet.rulesets.frontier.steps.psi import PsiStrikes
from hexfleet.rulesets.frontier.world import FrontierTable


class TurnBegan(Event, tag="turn-began"):
    rule = "turn"
    turn: int
    factions: list[str]


class NextTurn(Step, tag="next-turn"):
    def run(self, table: FrontierTable) -> None:
        kit, world, state = table.kit, table.world, table.state
        world.moves, world.spent = [], {}
        if world.active >= 0:
            world.standing_orders.pop(world.active_seat, None)

        playing = sorted({number for number in world.command.values() if world.seats[number]})
        later = [number for number in playing if number > world.active]
        if not later or state.turn == 0:
            if state.turn >= kit.rules["turn_limit"]:
                end_at_turn_limit(table)
                return
            state.turn += 1
        world.active = (later or playing)[0]
        world.standing_orders.pop(world.active_seat, None)

        factions = world.factions(world.active)
        table.emit(TurnBegan(state.turn, factions))
        if world.loans:
            end_loans(table, [loan for loan in world.loans if loan.faction in factions])
            join_hosts(table, factions)
        table.call(
            *([Diplomacy()] if kit.setup.alliances else []),
            CollectIncome(),
            BeginMovement(),
            *([PsiStrikes()] if kit.psi else []),
            Combat(),
            PlaceForts(),
        )
