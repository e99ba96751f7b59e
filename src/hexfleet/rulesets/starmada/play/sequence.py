"""The sequence of play. This step lies under all the others, and starts each in its turn."""

from hexfleet.authoring import Step
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.world import Battle
from hexfleet.rulesets.starmada.play import afflictions
from hexfleet.rulesets.starmada.play.combat import FireStep
from hexfleet.rulesets.starmada.play.end_phase import TasksStep, charge_hyperdrives
from hexfleet.rulesets.starmada.play.flights import FlightStep
from hexfleet.rulesets.starmada.play.lost_boxes import LossesStep
from hexfleet.rulesets.starmada.play.movement import OrdersStep, PivotStep
from hexfleet.rulesets.starmada.play.victory import finish


class SequenceStep(Step[Battle], tag="sequence"):
    def run(self, table: Battle) -> None:
        world, terms = table.world, table.kit.terms
        if ending := terms.sudden_ending(world.ships):
            finish(table, ending)
        elif any(ship.owed for ship in world.ships.values()):
            table.call(LossesStep())
        elif world.phase == "orders":
            world.phase = "movement"
            table.call(PivotStep())
        elif world.phase in ("movement", "fighter"):
            flying = not all(flight.done for flight in world.flights.values())
            world.phase = "fighter" if flying else "combat"
            table.call(FlightStep() if flying else FireStep())
        elif world.phase == "combat":
            world.phase = "end"
            table.call(TasksStep())
        elif world.phase == "end":
            world.phase = ""
            charge_hyperdrives(table)
        elif ending := terms.ending_after(table.state.turn, world.points):
            finish(table, ending)
        else:
            _begin_turn(table)


def _begin_turn(table: Battle) -> None:
    world, state = table.world, table.state
    world.phase, world.mover, world.following = "orders", table.kit.seats[state.turn % 2], {}
    state.turn += 1
    for flight in world.flights.values():
        flight.done = False
    for ship in world.ships.values():
        if ship.afflictions or ship.coming:
            afflictions.begin_turn(ship, state.turn)
    table.emit(events.TurnBegan(state.turn))
    table.call(OrdersStep())


STEPS = (SequenceStep, OrdersStep, PivotStep, FlightStep, FireStep, LossesStep, TasksStep)
