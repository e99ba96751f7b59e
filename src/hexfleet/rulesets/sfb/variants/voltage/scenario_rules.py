"""Cruel Voltage's scenario rules: how it starts, who may attack whom, and what the edges of the map do."""

from collections.abc import Sequence

from hexfleet.authoring import Hex, InputError, Step, from_offset, label, on_map, reach
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.state import Unit, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.movement.pilot import off_bow
from hexfleet.rulesets.sfb.play.movement.segment import trail
from hexfleet.rulesets.sfb.play.scenario_rules import StandardScenarioRules
from hexfleet.rulesets.sfb.play.units import remove
from hexfleet.rulesets.sfb.variants.voltage.draft import (
    RaceDraft,
    ReadyPool,
    TossForSides,
    draft_races,
    has_ready_pool,
    ready_pool,
)
from hexfleet.rulesets.sfb.variants.voltage.endings import credit_loss, judge_voltage
from hexfleet.rulesets.sfb.variants.voltage.fitting import as_it_left
from hexfleet.rulesets.sfb.variants.voltage.market import Market
from hexfleet.rulesets.sfb.variants.voltage.monster import home
from hexfleet.rulesets.sfb.variants.voltage.rounds import Rounds, close_round
from hexfleet.rulesets.sfb.variants.voltage.state import MONSTER, VoltageState, is_home, monster_seat, voltage_state


class Escaped(NarratedEvent, tag="voltage-escaped"):
    rule = "voltage-exit"
    says = "{unit} leaves by its own edge, and is safe."
    unit: str


class TurnedAtEdge(NarratedEvent, tag="voltage-penned"):
    rule = "voltage-exit"
    log_as = "routine"
    says = "{unit} cannot leave the map, and turns at the edge."
    unit: str


def _check_terrain(kit: Kit) -> None:
    """The Monster starts in the open, and each player can get to it from its own edge."""
    start, solid = home(kit), kit.terrain.solid
    if start in solid:
        what = "sun" if start in kit.terrain.suns else "planet"
        raise InputError(f"The Monster is inside a {what} at {label(start)}. Move one of them.")
    if not solid:
        return
    reached = reach([start], lambda at: on_map(at, kit.columns, kit.rows) and at not in solid)
    for column, side in ((1, "left"), (kit.columns, "right")):
        if not any(at[0] == column for at in reached):
            raise InputError(f"Terrain shuts the Monster off from the {side} edge, where a player enters. Open a way.")


class VoltageScenarioRules(StandardScenarioRules):
    def __init__(self, market: Market) -> None:
        self.market = market

    def start(self, kit: Kit, world: World) -> Sequence[Step]:
        if len(kit.seats) != 3 or any(side.ships for side in kit.setup.sides):
            raise InputError("Cruel Voltage has three sides with no ships: two players, and then the Monster.")
        if not on_map(home(kit), kit.columns, kit.rows):
            raise InputError("voltage.monster.column and voltage.monster.row put the Monster off the map.")
        _check_terrain(kit)
        VoltageState(self.market.terms, {seat: [] for seat in kit.seats[:2]}).put_in(world)
        if has_ready_pool(self.market):
            ready_pool(self.market)
            return [ReadyPool(), TossForSides(), Rounds()]
        races = draft_races(self.market)
        return [RaceDraft(list(races), [race for race, sure in races.items() if sure]), TossForSides(), Rounds()]

    def _is_monsters(self, unit: Unit) -> bool:
        kit = self.market.kit
        return unit.seat == monster_seat(kit) and kit.of(unit).role == "ship"

    def may_attack(self, unit: Unit, target: Unit) -> bool:
        if unit.seat != target.seat:
            return True
        return target is not unit and target.id != MONSTER and self._is_monsters(target)

    def may_leave(self, unit: Unit) -> bool:
        return not self._is_monsters(unit)

    def may_accelerate_away(self, unit: Unit) -> bool:
        return False

    def step_off(self, table: Battle, unit: Unit, to: Hex) -> None:
        kit, game = table.kit, voltage_state(table.world)
        pool_ship = game.pool_ship_of(unit)
        if self._is_monsters(unit):
            centre = from_offset(kit.columns // 2, kit.rows // 2)
            turns = ((unit.facing + hand) % 6 for hand in (1, -1))
            unit.facing = min(turns, key=lambda facing: off_bow(unit.at, facing + 3 * unit.reverse, centre))
            unit.secret.course.clear()
            trail(table.world, unit)
            emit_public(table, TurnedAtEdge(unit.id))
        elif pool_ship is None:
            super().step_off(table, unit, to)
        elif is_home(kit, to, game.sign(unit.seat)):
            pool_ship.flying.remove(unit.id)
            pool_ship.survivors.append(as_it_left(unit))
            if not pool_ship.flying:
                pool_ship.state = "escaped"
            emit_public(table, Escaped(unit.id))
            remove(table, unit, "disengaged")
        else:
            credit_loss(table, unit, "leaves by the wrong edge, and is destroyed")
            remove(table, unit, "destroyed")

    def removed(self, table: Battle, unit: Unit) -> None:
        credit_loss(table, unit, "is lost")
        for slot in voltage_state(table.world).broods:
            if slot.unit == unit.id:
                slot.unit, slot.due = "", table.world.turn + table.kit.values["voltage.regeneration"]

    def end_turn(self, table: Battle) -> None:
        """The only way out is over an edge."""

    def judge(self, table: Battle) -> None:
        judge_voltage(table)

    def judge_turn(self, table: Battle) -> None:
        close_round(table)
