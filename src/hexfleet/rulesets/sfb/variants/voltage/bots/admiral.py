"""The admiral in Cruel Voltage. It keeps the captain's purchases, speeds and way home, and searches the chase."""

import random
from collections.abc import Iterator

from hexfleet.authoring import Action, Decision, distance
from hexfleet.rulesets.sfb.bots.admiral.bot import CONTACT, FleetAdmiral, Future
from hexfleet.rulesets.sfb.bots.admiral.postures import Posture
from hexfleet.rulesets.sfb.bots.captain.officer import Officer
from hexfleet.rulesets.sfb.bots.evaluation import worth
from hexfleet.rulesets.sfb.model.state import Unit
from hexfleet.rulesets.sfb.play.orders.decision import Situation, Steering
from hexfleet.rulesets.sfb.play.units import with_role
from hexfleet.rulesets.sfb.play.view import BattleView
from hexfleet.rulesets.sfb.variants.voltage.bots import magneto
from hexfleet.rulesets.sfb.variants.voltage.state import MONSTER, monster_seat, voltage_state

# In volts, each point of BPV in a ship that is still to be flown.
SHIP = 0.3
# The chance hardly moves while the gauge is far from its ends, so this many volts count as a win as well.
VOLTS_A_WIN = 400


class VoltageAdmiral(FleetAdmiral):
    luck = 0.003
    postures: tuple[Posture, ...] = ()

    def routine(self, decision: Decision, view: BattleView, rng: random.Random) -> Action:
        if isinstance(decision, Situation):
            return super().routine(decision, view, rng)
        return self.habits.answer(decision, view, Officer(rng))

    def engagement(self, view: BattleView) -> tuple[Unit, Unit] | None:
        """A player's ship and the Monster, or one of the Monster's PFs and its prey."""
        kit, world = self.kit, view.world
        own = [ship for ship in with_role(kit, world, "ship") if ship.seat == ship.owner == view.seat]
        if view.seat == monster_seat(kit):
            pairs = [(pf, prey) for pf in own if pf.id != MONSTER and (prey := magneto.prey(kit, world, pf))]
        else:
            pairs = [(ship, world.units[MONSTER]) for ship in own]
        near = [pair for pair in pairs if world.powered and distance(pair[0].at, pair[1].at) <= CONTACT]
        return min(near, key=lambda pair: distance(pair[0].at, pair[1].at), default=None)

    def manoeuvres(self, decision: Situation, view: BattleView, ship: Unit, foe: Unit) -> Iterator[Steering]:
        """Try manoeuvres only while the round has turns in hand.

        A future ends long before a ship is found to be stranded.
        """
        chasing = ship.secret.pilot == "pursue" and view.world.turn < voltage_state(view.world).last_turn - 1
        if chasing:
            yield from super().manoeuvres(decision, view, ship, foe)

    def evaluate(self, view: BattleView, future: Future) -> float:
        kit, seat = self.kit, view.seat or ""
        world = future.state.world
        game = voltage_state(world)
        ships = dict.fromkeys(kit.seats, 0.0)
        # A ship that has gone home is as good as it was when it left.
        home = [unit for pool_ship in game.pool.values() for unit in pool_ship.survivors]
        for unit in (*world.units.values(), *home):
            ships[unit.seat] += SHIP * worth(kit, world, unit)
        players = sum(ships[player] for player in game.players)
        if seat in game.players:
            value = game.sign(seat) * game.voltage + ships[seat] - (players - ships[seat]) / 2 - game.lost
        else:
            value = game.lost - players + ships[seat] / 4 - abs(game.voltage) / 2
        return self.worth_of(self.chance(view, future)) + value / VOLTS_A_WIN
