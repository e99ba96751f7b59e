"""The admiral's candidate plots: each ship's best answers to a forecast of where the enemy will end its move."""

import random
from collections import Counter
from typing import NamedTuple

from hexfleet.core import hexes
from hexfleet.core.errors import IllegalActionError
from hexfleet.core.hexes import Hex
from hexfleet.rulesets.starmada.battle.actions import Orders
from hexfleet.rulesets.starmada.battle.helm import follow, open_reach
from hexfleet.rulesets.starmada.battle.kit import Kit
from hexfleet.rulesets.starmada.battle.movement import Bridge, OrdersDecision
from hexfleet.rulesets.starmada.battle.targeting import obstacles
from hexfleet.rulesets.starmada.battle.view import BattleView
from hexfleet.rulesets.starmada.battle.world import Pose, Starship, in_play
from hexfleet.rulesets.starmada.bots.appraisal import FAR, POLAR, dice_to_kill, firepower

MOST_PLOTS = 240
# A ship weighs only the enemies nearest to it.
MOST_FOES = 4
# How many of each ship's plots are kept, for each degree of caution.
KEPT = 6

# One future: where each enemy that can be fired at ends its move.
Forecast = dict[str, Pose]


class Course(NamedTuple):
    plot: str
    end: Hex
    # In points: the damage that it expects to deal and to take, and what its place is worth for the next turn.
    dealt: float
    taken: float
    poise: float

    def score(self, caution: float) -> float:
        return self.dealt - caution * self.taken + self.poise


def end_of(kit: Kit, bridge: Bridge, plot: str) -> Pose | None:
    """None if the plot leaves the map or meets an obstacle."""
    try:
        return follow(bridge.helm, kit.chart, bridge.pose, plot, "")[-1].pose
    except IllegalActionError:
        return None


def forecast(kit: Kit, decision: OrdersDecision, orders: Orders) -> Forecast:
    bridges = {bridge.ship: bridge for bridge in decision.ships}
    ends = {plot.ship: end_of(kit, bridges[plot.ship], plot.move) for plot in orders.plots if not plot.cloak}
    return {ship: pose for ship, pose in ends.items() if pose}


def _die_worth(kit: Kit, ship: Starship) -> float:
    record = kit.records[ship.id]
    return (record.points + 1) / dice_to_kill(record, ship)


class Navigator:
    """One ship's plots, weighed against every forecast."""

    def __init__(
        self, kit: Kit, view: BattleView, bridge: Bridge, forecasts: list[Forecast], rng: random.Random
    ) -> None:
        self.kit, self.bridge, self.blocked = kit, bridge, obstacles(kit, view)
        self.ship = ship = view.ships[bridge.ship]
        foes = sorted(in_play(view, kit.enemy(ship.seat)), key=lambda foe: hexes.distance(ship.at, foe.at))[:MOST_FOES]
        # An enemy has the ship's consorts to fire at too.
        exposure = _die_worth(kit, ship) / len(in_play(view, ship.seat)) ** 0.5
        self.exposure, self.futures = exposure, len(forecasts)
        self.foes = {
            foe.id: (
                firepower(kit, ship, foe, view.turn),
                firepower(kit, foe, ship, view.turn),
                _die_worth(kit, foe),
                firepower(kit, ship, foe, view.turn + 1),
            )
            for foe in foes
        }
        self.scenes = Counter(tuple((foe.id, each[foe.id]) for foe in foes if foe.id in each) for each in forecasts)
        plots = open_reach(bridge.helm, ship.facing)
        stride = len(plots) // MOST_PLOTS + 1
        q, r = ship.at
        self.plots = {
            plot: (q + dq, r + dr, facing) for (dq, dr, facing), plot, _ in plots[rng.randrange(stride) :: stride]
        }
        self._rough = [self._weigh(plot, sight=False) for plot in self.plots]

    def _weigh(self, plot: str, sight: bool) -> Course:
        q, r, facing = self.plots[plot]
        dealt = taken = poise = 0.0
        for scene, count in self.scenes.items():
            best, threat, promise = 0.0, 0.0, -1e9 if scene else 0.0
            for foe, (fq, fr, heading) in scene:
                mine, theirs, worth, later = self.foes[foe]
                distance, bearing = POLAR[fq - q, fr - r]
                ahead = (bearing - 4 * facing) % 24
                # Near, and bows on, is the best place to start the next turn from.
                hope = worth * (later.most + 0.5) * (1 - _CLOSING * distance - _FACING * min(ahead, 24 - ahead))
                promise = max(promise, hope)
                if distance < FAR and (not sight or hexes.in_sight((q, r), (fq, fr), self.blocked)):
                    best = max(best, worth * mine.by_bearing[ahead][distance])
                    threat += theirs.by_bearing[(bearing + 12 - 4 * heading) % 24][distance]
            dealt, taken, poise = dealt + count * best, taken + count * threat, poise + count * promise
        futures = self.futures
        return Course(plot, (q, r), dealt / futures, taken * self.exposure / futures, poise / futures)

    def best(self, caution: float) -> list[Course]:
        """Legal plots, best first. None if no enemy is in any forecast."""
        found: list[Course] = []
        for course in sorted(self._rough, key=lambda each: -each.score(caution)) if any(self.scenes) else ():
            if end_of(self.kit, self.bridge, course.plot):
                found.append(self._weigh(course.plot, sight=True) if self.blocked else course)
                if len(found) == (3 * KEPT if self.blocked else KEPT):
                    break
        return sorted(found, key=lambda each: -each.score(caution))[:KEPT]


_CLOSING = 0.01
_FACING = 0.015
