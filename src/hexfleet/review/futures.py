"""What might follow an order, imagined from one seat's view and nothing else."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean, stdev
from typing import Any, NamedTuple

from hexfleet.bots.win_chance import features_of, win_chances
from hexfleet.engine.contract import Action, Event
from hexfleet.engine.dice import SeededDice
from hexfleet.engine.engine import Engine, pack
from hexfleet.engine.secret_orders import SecretOrders
from hexfleet.fleets.ruleset import FleetRuleset
from hexfleet.games.setting import Setting

# A future ends here at the latest.
MOST_DECISIONS = 150
# A difference counts only if it is this many standard errors.
NOISE_ERRORS = 3.0
# A decision in a position of this many packed bytes is one unit of work, which takes about a millisecond.
BYTES_A_UNIT = 1500
# A kind of decision that comes again in one turn is a small one, such as a flight's go or a round of a battle.
REPEAT_SHARE = 0.35
# Roughly the decisions in the games that are played out to find one chance.
PLAYOUT_DECISIONS = 200

SCORE, DEALT, TAKEN = "score", "damage dealt", "damage taken"


class Future(NamedTuple):
    chance: float
    end: Engine
    events: list[Event]


class Gap(NamedTuple):
    """By how much one order beats another in the same futures, and how much of that could be chance."""

    mean: float
    error: float

    @classmethod
    def between(cls, higher: Sequence[float], lower: Sequence[float]) -> "Gap":
        gaps = [a - b for a, b in zip(higher, lower, strict=True)]
        return cls(fmean(gaps), stdev(gaps) / math.sqrt(len(gaps)))

    @property
    def noise(self) -> float:
        return NOISE_ERRORS * self.error

    @property
    def clear(self) -> bool:
        return abs(self.mean) > max(self.noise, 1e-9)


class Futures:
    """Imagines futures from a seat's view. It never gets the true state, so no secret can reach a judgement."""

    def __init__(self, setting: Setting, view: Any) -> None:
        self.setting, self.view, self.seat = setting, view, str(view.seat)
        self.rivals = len(setting.scenario.seats) - len(setting.ruleset.referees(setting.kit)) - 1
        # Counted, and never timed, so that a game gets the same review on any machine.
        self.work = 0.0
        state = self._imagine(random.Random(0)).state
        self._price = max(0.25, len(pack(state)) / BYTES_A_UNIT)
        self._sampled, self._captain = state, setting.ruleset.bots()["captain"]
        # The latest seed, and the packed state in which its future begins.
        self._opening: tuple[object, bytes] = (None, b"")
        # A game with no scores finds each chance by playing games out.
        self._playouts = 0 if features_of(setting.ruleset, setting.kit, state) else PLAYOUT_DECISIONS

    def chance_now(self) -> float:
        self.work += self._playouts * self._price
        return float(win_chances(self.setting.ruleset, self.setting.kit, self._sampled)[self.seat])

    def play(self, action: Action, seed: object) -> Future:
        """Captains play every seat on, until this one has a decision in a later turn. The seed fixes the secrets,
        the dice and the captains' whims, so that two orders can be tried in the same future."""
        ruleset, kit, seat = self.setting.ruleset, self.setting.kit, self.seat
        if self._opening[0] != seed:
            self._opening = seed, self._opened(random.Random(f"opening {seed}"))
        rng = random.Random(f"future {seed}")
        state = ruleset.unpack(self._opening[1])
        future = Engine(ruleset, kit, state, SeededDice(rng.getrandbits(64)))
        bots = {each: self._captain(kit, random.Random(rng.getrandbits(64))) for each in state.acted}
        future.act(seat, action)
        events = [event for event, _ in future.table.events]
        self.work += self._price
        asked: set[tuple[str, type]] = set()
        for _ in range(MOST_DECISIONS):
            later = state.turn - self.view.turn
            # No seat is waiting once the game is over, or has come to a sub-game.
            if not state.waiting or later > 1 or (later and seat in state.waiting):
                break
            mover = state.waiting[0]
            decision = future.decision(mover)
            future.act(mover, bots[mover](decision, partial(future.view, mover)))
            events += (event for event, _ in future.table.events)
            self.work += self._price * (REPEAT_SHARE if (mover, type(decision)) in asked else 1)
            asked.add((mover, type(decision)))
        self.work += 0 if state.result else self._playouts * self._price
        return Future(float(win_chances(ruleset, kit, state)[seat]), future, events)

    def measures(self, future: Future) -> dict[tuple[bool, str], float]:
        """The figures that explain a future, each under (whether it is the seat's own, its name)."""
        ruleset, kit, state = self.setting.ruleset, self.setting.kit, future.end.state
        totals: dict[tuple[bool, str], float] = {}
        found: Counter[tuple[bool, str]] = Counter()
        figures = [(seat, SCORE, score) for seat, score in ruleset.scores(kit, state).items()]
        figures += [(seat, *pair) for seat, own in ruleset.holdings(kit, state.world).items() for pair in own.items()]
        for seat, name, amount in figures:
            key = (seat == self.seat, name)
            totals[key] = totals.get(key, 0) + amount
        if isinstance(ruleset, FleetRuleset):
            owners = {ship.id: ship.stake.seat for ship in ruleset.ships(kit, state.world, future.events)}
            for _, target, amount in ruleset.blows(kit, future.events):
                if target in owners:
                    found[True, TAKEN if owners[target] == self.seat else DEALT] += amount
        return {**found, **totals}

    def _opened(self, rng: random.Random) -> bytes:
        """The others' secret orders cannot depend on this seat's, so they are given once for all that are tried."""
        future = self._imagine(rng)
        self.work += self._price
        if isinstance(future.state.stack[-1], SecretOrders):
            for other in [each for each in future.state.waiting if each != self.seat]:
                captain = self._captain(self.setting.kit, random.Random(rng.getrandbits(64)))
                future.act(other, captain(future.decision(other), partial(future.view, other)))
                self.work += self._price
        return pack(future.state)

    def _imagine(self, rng: random.Random) -> Engine:
        ruleset, kit = self.setting.ruleset, self.setting.kit
        if (state := ruleset.likely_state(kit, self.view, rng)) is not None:
            return Engine(ruleset, kit, state, SeededDice(rng.getrandbits(64)))
        future = Engine.sample(ruleset, kit, self.setting.scenario.seats, self.view, rng)
        future.ask_again(self.seat)
        return future
