"""Runs a ruleset's steps. It keeps no history, so bulk runs and searching bots use it directly."""

import random
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Generic, Self

import msgspec

from hexfleet.engine.bot import Bot
from hexfleet.engine.contract import Action, Decision, KitT, OrderWarning, State, Step, Table, ViewT, WorldT
from hexfleet.engine.dice import Dice, SeededDice
from hexfleet.engine.game_rules import GameRules
from hexfleet.engine.registry import get_ruleset
from hexfleet.engine.secret_orders import SecretOrders
from hexfleet.engine.sub_games import COMMANDER, NOBODY, SubGame, SubGameResult, SubGames
from hexfleet.rules.scenario import Scenario
from hexfleet.support.errors import IllegalActionError, shorten
from hexfleet.support.json_data import to_json_data
from hexfleet.support.text import join

pack = msgspec.msgpack.Encoder().encode


class Engine(Generic[KitT, WorldT, ViewT]):
    __slots__ = ("kit", "ruleset", "state", "table")

    def __init__(self, ruleset: GameRules[KitT, WorldT, ViewT], kit: KitT, state: State[WorldT], dice: Dice) -> None:
        self.ruleset = ruleset
        self.kit = kit
        self.state = state
        self.table = Table(kit, state, dice)

    @classmethod
    def start(cls, ruleset: GameRules[KitT, WorldT, ViewT], kit: KitT, seats: tuple[str, ...], dice: Dice) -> Self:
        world, steps = ruleset.start(kit)
        engine = cls(ruleset, kit, State(world, list(steps)[::-1], dict.fromkeys(seats, 0)), dice)
        engine.advance()
        return engine

    @classmethod
    def sample(
        cls, ruleset: GameRules[KitT, WorldT, ViewT], kit: KitT, seats: tuple[str, ...], view: ViewT, rng: random.Random
    ) -> Self:
        """A whole game that agrees with `view`, with dice of its own."""
        world, stack = ruleset.sample(kit, view, rng)
        state = State(world, stack, dict.fromkeys(seats, 0), view.turn, view.waiting, 0, view.result)
        return cls(ruleset, kit, ruleset.unpack(pack(state)), SeededDice(rng.getrandbits(64)))

    def copy(self, dice: Dice) -> Self:
        copy = type(self)(self.ruleset, self.kit, self.ruleset.unpack(pack(self.state)), dice)
        copy.table.conceded = self.table.conceded
        return copy

    def view(self, seat: str | None) -> ViewT:
        view = self.ruleset.view(self.table, seat)
        state = self.state
        view.seat, view.turn, view.waiting, view.result = seat, state.turn, state.waiting, state.result
        return view

    def decision(self, seat: str | None) -> Decision | None:
        state = self.state
        return state.stack[-1].decision(self.table, seat) if seat is not None and seat in state.waiting else None

    def check(self, seat: str, action: Action) -> None:
        self._asking(seat, action).check(self.table, seat, action)

    def warnings(self, seat: str, action: Action) -> list[OrderWarning]:
        """Check a draft order. It raises if the order is illegal, and otherwise gives each warning once."""
        step = self._asking(seat, action)
        step.check(self.table, seat, action)
        return list(dict.fromkeys(step.warnings(self.table, seat, action)))

    def _asking(self, seat: str, action: Action) -> Step:
        """The step that waits for this kind of action from this seat."""
        state = self.state
        if seat not in state.waiting:
            awaited = join(state.waiting) if state.waiting else "a battle to be fought"
            raise IllegalActionError("The game is over." if state.result else f"Waiting for {awaited}.")
        step = state.stack[-1]
        if not isinstance(action, step.accepts):
            wanted = join((f"'{kind.__struct_config__.tag}'" for kind in step.accepts), "or")
            raise IllegalActionError(f"This decision takes {wanted}, not '{action.__struct_config__.tag}'.", step.rule)
        return step

    def act(self, seat: str, action: Action) -> None:
        """Play an action and run on to the next decision. `table` then holds its events and rolls."""
        state, table = self.state, self.table
        if seat not in state.waiting or type(action) not in (step := state.stack[-1]).accepts:
            step = self._asking(seat, action)
        step.check(table, seat, action)
        table.events = []
        table.rolls = []
        table.revealed = False
        state.acted[seat] += 1
        step.apply(table, seat, action)
        self.advance()

    def sub_games(self) -> Sequence[SubGame]:
        """The games that must be fought before this one goes on. No seat is waiting meanwhile."""
        stack = self.state.stack
        return stack[-1].unfought(self.table) if stack and isinstance(stack[-1], SubGames) else ()

    def sub_game_scenario(self, key: str) -> Scenario:
        return self._awaiting(key).scenario(self.table, key)

    def take_result(self, result: SubGameResult | None) -> None:
        """Apply a sub-game's result, and run on as `act` does. None only runs on: a state that was sampled for a
        seat lacks the sub-games that the seat knew nothing of."""
        table = self.table
        table.events, table.rolls, table.revealed = [], [], False
        if result:
            self._awaiting(result.key).take(table, result)
        self.advance()

    def _awaiting(self, key: str) -> SubGames:
        if all(key != each.key for each in self.sub_games()):
            raise IllegalActionError(f"The game is not waiting for a battle '{shorten(key)}'.")
        step = self.state.stack[-1]
        assert isinstance(step, SubGames)
        return step

    def play_next(self, bots: Mapping[str, Bot[ViewT]]) -> Action:
        """Let the bot of the first waiting seat act, with no fallback. Gives the action that it played."""
        seat = self.state.waiting[0]
        action = bots[seat](self.state.stack[-1].decision(self.table, seat), partial(self.view, seat))
        self.act(seat, action)
        return action

    def play_out(self, bots: Mapping[str, Bot[ViewT]]) -> int:
        """Play to the end, as fast as possible and with no fallback. Returns the number of actions.

        Captains fight any sub-game, from a seed that this game's dice give."""
        state, table, act = self.state, self.table, self.act
        looks = {seat: partial(self.view, seat) for seat in bots}
        actions = 0
        while state.result is None:
            if state.waiting:
                seat = state.waiting[0]
                act(seat, bots[seat](state.stack[-1].decision(table, seat), looks[seat]))
            else:
                self.take_result(next((self._fight(each.key) for each in self.sub_games()), None))
            actions += 1
        return actions

    def _fight(self, key: str) -> SubGameResult:
        scenario, seed = self.sub_game_scenario(key), self.table.roll(2**32)
        ruleset = get_ruleset(scenario.ruleset)
        kit = ruleset.kit(scenario, ruleset.rules_for(scenario))
        engine = Engine.start(ruleset, kit, scenario.seats, SeededDice(seed))
        bots = {seat: ruleset.bots()[COMMANDER](kit, random.Random(f"bot {seed, seat}")) for seat in scenario.seats}
        state, events = engine.state, list(engine.table.events)
        while state.result is None:
            engine.play_next(bots)
            events += engine.table.events
        outcome = to_json_data(ruleset.outcome(kit, state.world, [event for event, _ in events]))
        return SubGameResult(key, list(state.result.winners), state.result.ending, state.turn, outcome)

    def awaits_secret_orders(self) -> bool:
        """Whether several seats are to answer now, unseen by each other."""
        return len(self.state.waiting) > 1 and isinstance(self.state.stack[-1], SecretOrders)

    def ask_again(self, seat: str) -> None:
        """In a game sampled for `seat`: if secret orders are being given, drop those that were guessed for the
        other seats, so that bots can give likelier ones."""
        if isinstance(step := self.state.stack[-1], SecretOrders):
            step.ask_again(self.table, seat)
            self.advance()

    def advance(self) -> None:
        state, table = self.state, self.table
        stack = state.stack
        while state.result is None:
            if waiting := stack[-1].run(table):
                state.waiting = () if waiting is NOBODY else waiting
                return
        state.waiting = ()
        stack.clear()
