"""Playing one game of a match-up: quickly for its outcome, or again in full for its record."""

import traceback
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from hexfleet.bots.lookup import bot_maker
from hexfleet.engine.contract import Action, Event
from hexfleet.engine.dice import DiceStream, SeededDice
from hexfleet.engine.engine import Engine
from hexfleet.engine.sub_games import SubGameResult
from hexfleet.games.game import Game, fought_by_captains
from hexfleet.games.setting import Setting
from hexfleet.lab.plan.matchups import CRASHED, CUT_OFF, Matchup, Outcome
from hexfleet.lab.running.stall_timer import StalledError, StallTimer
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import join

# The record of a game that never ends holds this many of its actions.
ENDLESS_ACTIONS_KEPT = 2_000


class _Players:
    """The bots of one game. Each is seeded as `Game` seeds it, so that `hexfleet play` repeats the game."""

    def __init__(self, setting: Setting, bots: Mapping[str, str], seed: int) -> None:
        self._maker, self._bots, self._seed = cache(partial(bot_maker, setting.ruleset, setting.kit)), bots, seed

    def choice(self, engine: Engine, seat: str) -> Action:
        """There is no fallback to hide a failure."""
        player = self._maker(self._bots[seat])((self._seed, seat, engine.state.acted[seat]))
        return player(engine.decision(seat), partial(engine.view, seat))


def _battle(engine: Engine, seed: int) -> SubGameResult:
    # As `Game` fights it, but that a failure is the game's own.
    key = engine.sub_games()[0].key
    result = fought_by_captains(engine, key, DiceStream(seed=seed)).as_result(key)
    if result.bot_failures:
        raise RuntimeError(f"a captain failed in '{key}'")
    return result


def _cause(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = "/".join(Path(frame.filename).parts[-2:])
    return f"{type(error).__name__}: {shorten(error, 300)} ({where}, line {frame.lineno})"


def play_game(matchup: Matchup, setting: Setting, seed: int, game: int, timer: StallTimer) -> Outcome:
    dice, bots = matchup.seed_and_bots(seed, game)
    outcome = Outcome(game=game, seed=dice, bots=bots, ending=CRASHED)
    events: list[tuple[Event, object]] = []
    seat, choosing, stage = "", False, "The set-up"
    players = _Players(setting, bots, dice)
    try:
        timer.steps += 1
        engine = Engine.start(setting.ruleset, setting.kit, matchup.seats, SeededDice(dice))
        state, table = engine.state, engine.table
        events += table.events
        while state.result is None:
            outcome.turns = state.turn
            if outcome.actions >= matchup.max_actions:
                outcome.ending, outcome.crash = CUT_OFF, f"The game had not ended after {outcome.actions:,} actions."
                return outcome
            if state.waiting:
                seat, choosing = state.waiting[0], True
                action = players.choice(engine, seat)
                choosing = False
                engine.act(seat, action)
            else:
                seat, stage = "", "A battle"
                engine.take_result(_battle(engine, dice))
            events += table.events
            outcome.actions += 1
            timer.steps += 1
    except (Exception, SystemExit, StalledError) as error:
        if seat and seat not in bots:
            raise InputError(
                f"The set-up has a seat '{shorten(seat)}', and the seats are {join(bots)}. Was the journal edited?"
            ) from None
        doing = f"The {bots[seat]} bot's {'choice' if choosing else 'action'} for {seat}" if seat else stage
        if isinstance(error, StalledError):
            outcome.ending, outcome.crash = CUT_OFF, f"{doing} never finished."
        else:
            outcome.crash = f"{doing} failed. {_cause(error)}"
        return outcome
    happened = [event for event, _ in events]
    outcome.winners, outcome.ending, outcome.turns = state.result.winners, state.result.ending, state.turn
    for owner, unit, lost in setting.ruleset.losses(setting.kit, state.world, happened):
        if lost:
            units = outcome.losses.setdefault(owner, {})
            units[unit] = units.get(unit, 0) + lost
    return outcome


def replay(matchup: Matchup, outcome: Outcome) -> Game | None:
    """The game with its history. One that crashed stops before the fault, with no bots, so that it opens there and
    waits. None if it crashed before its first decision, or if a bot with chance of its own ends it in another way."""
    bots = outcome.bots
    endless = outcome.crash and outcome.actions >= matchup.max_actions
    game = None
    with StallTimer() as timer, suppress(*((Exception, StalledError) if outcome.crash else ())):
        game = Game(Setting(matchup.header), [DiceStream(seed=outcome.seed)], {} if outcome.crash else bots, [], [])
        players = _Players(game.setting, bots, outcome.seed)
        for _ in range(min(outcome.actions, ENDLESS_ACTIONS_KEPT) if endless else outcome.actions):
            if game.finished:
                break
            if game.waiting:
                seat = game.waiting[0]
                game.act(seat, players.choice(game.engine, seat))
            else:
                game.take_result(_battle(game.engine, outcome.seed))
            timer.steps += 1
    if game and not outcome.crash:
        result, ended = game.result, (outcome.winners, outcome.ending, outcome.turns)
        if result is None or (result.winners, result.ending, game.engine.state.turn) != ended:
            return None
    return game
