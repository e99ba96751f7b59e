"""A game with its history: decisions by id, undo, the log, saving and loading."""

import os
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import msgspec

from hexfleet.bots.lookup import ask, make_bot
from hexfleet.engine.bot import Bot
from hexfleet.engine.concession import CARETAKER, check_concession, settle
from hexfleet.engine.contract import Action, Decision, Event, OrderWarning, Result
from hexfleet.engine.dice import DiceStream, ScriptedDice, commitment
from hexfleet.engine.engine import Engine, pack
from hexfleet.engine.registry import get_ruleset
from hexfleet.engine.sub_games import COMMANDER, SubGame, SubGameResult
from hexfleet.games.clock import Clock
from hexfleet.games.log import LogLine, log_lines
from hexfleet.games.record import (
    Entry,
    LoggedEvent,
    Record,
    Snapshot,
    digest,
    entry_hash,
    header_hash,
    sealed,
    snapshot_numbers,
    write_record,
)
from hexfleet.games.record_files import unless_a_record
from hexfleet.games.setting import Setting
from hexfleet.support.errors import IllegalActionError, InputError, StaleDecisionError, shorten
from hexfleet.support.files import write_bytes
from hexfleet.support.json_data import to_json_data
from hexfleet.support.output_files import check_outputs

# Gives the packed state after an entry, for a game that does not hold them all.
StateSource = Callable[[int], bytes | None]
# The most decisions that a bot makes for one timeout.
MOST_UNSEEN_DECISIONS = 200


class Game:
    """Made by `hexfleet.new_game` or `hexfleet.load`. docs/python.md lists the members that programs may rely on."""

    def __init__(
        self,
        setting: Setting,
        dice: list[DiceStream],
        bots: Mapping[str, str],
        entries: list[Entry],
        states: list[bytes | None],
        undos: Mapping[str, int] | None = None,
        conceded: Sequence[str] = (),
    ) -> None:
        """With no entries the game starts. Otherwise it goes on from the last; earlier ones may be left out."""
        self.setting = setting
        self.dice = dice
        self.bots = dict(bots)
        self.entries = entries
        # The packed state after each entry. A game that was loaded has None for most of its past.
        self.states = states
        # Part of each decision id, so that an id is never used twice.
        self.undos = dict(undos or {})
        self.conceded = list(conceded)
        if entries:
            self._restore()
        else:
            self.engine = Engine.start(setting.ruleset, setting.kit, self.seats, dice[-1].open(0))
            self._record_action(Entry(number=0), header_hash(setting.header))

    @property
    def seats(self) -> tuple[str, ...]:
        return self.setting.scenario.seats

    @property
    def waiting(self) -> tuple[str, ...]:
        """The seats that have a decision to make."""
        return self.engine.state.waiting

    @property
    def waiting_bots(self) -> list[str]:
        """The seats whose bots have a decision to make."""
        return [seat for seat in self.waiting if seat in self.bots]

    @property
    def sub_games(self) -> Sequence[SubGame]:
        """The games that must be fought before this one goes on."""
        return self.engine.sub_games()

    @property
    def turn(self) -> int:
        return self.engine.state.turn

    @property
    def result(self) -> Result | None:
        return self.engine.state.result

    @property
    def finished(self) -> bool:
        return self.result is not None

    @property
    def eliminated(self) -> Sequence[str]:
        """The seats that have been knocked out."""
        return self.setting.ruleset.eliminated(self.engine.state.world)

    def view(self, seat: str | None = None) -> Any:
        """What the seat sees. With no seat, what a spectator sees."""
        return self.engine.view(self._viewer(seat))

    def decision(self, seat: str) -> Decision | None:
        # From a copy, since a decision may share parts with the state and a program may keep or change it.
        return self.engine.copy(ScriptedDice()).decision(self.setting.seat(seat))

    def decision_id(self, seat: str) -> str | None:
        seat = self.setting.seat(seat)
        return f"{self.engine.state.acted[seat]}-{self.undos.get(seat, 0)}" if seat in self.waiting else None

    def log(self, seat: str | None = None) -> list[LogLine]:
        ruleset, kit, seat = self.setting.ruleset, self.setting.kit, self._viewer(seat)
        return [line for entry in self.entries for line in log_lines(ruleset, kit, entry, seat)]

    def events(self) -> list[Event]:
        """Every event of the entries that it holds, whoever may see it."""
        return [self.setting.ruleset.read_event(logged.event) for entry in self.entries for logged in entry.events]

    def act(self, seat: str, action: Action | Mapping[str, Any], *, decision: str | None = None) -> None:
        """Play an action, given as a structure or as JSON data. If it is refused, nothing changes."""
        self._play(self._checked_seat(seat, decision), self.setting.ruleset.read_action(action), fallback=False)

    def check(
        self, seat: str, action: Action | Mapping[str, Any], *, decision: str | None = None
    ) -> list[OrderWarning]:
        """Try an action without playing it. It raises as `act` would, and otherwise gives the warnings about it."""
        return self.engine.warnings(self._checked_seat(seat, decision), self.setting.ruleset.read_action(action))

    def suggest(self, seat: str, bot: str = "captain") -> Action:
        """What a bot would do in this seat, from this seat's view."""
        seat = self.setting.seat(seat)
        if seat not in self.waiting:
            raise StaleDecisionError(f"{seat} has no decision to make now.")
        return ask(self._bot(seat, bot), self.engine, seat)[0]

    def play_bot(self) -> bool:
        """Let one waiting bot act, or captains fight one sub-game. False if neither is waiting."""
        for seat in self.waiting_bots:
            self._play(seat, *ask(partial(self._answer, seat), self.engine, seat))
            return True
        if self.waiting or self.finished:
            return False
        self.take_result(next((self.fight(each.key) for each in self.sub_games), None))
        return True

    def fight(self, key: str) -> SubGameResult:
        """How a sub-game ends between captains. The result is not applied."""
        try:
            return fought_by_captains(self.engine, key, self.dice[-1]).as_result(key)
        except InputError as error:
            return SubGameResult(key, problem=str(error))

    def as_result(self, key: str, state_after: StateSource | None = None) -> SubGameResult:
        """This finished game, with all its entries, as the game that waits for it takes it."""
        assert self.result is not None
        outcome = self.setting.ruleset.outcome(self.setting.kit, self.engine.state.world, self.events())
        return SubGameResult(
            key,
            list(self.result.winners),
            self.result.ending,
            self.turn,
            to_json_data(outcome),
            self.record(state_after).seal,
            bot_failures=sum(entry.fallback for entry in self.entries),
        )

    def take_result(self, result: SubGameResult | None) -> None:
        """Apply a sub-game's result, as `Engine.take_result` does. A second for the same key is refused."""
        # As a record gives it back, so that the entry's hash is the same then.
        result = msgspec.json.decode(msgspec.json.encode(result), type=SubGameResult) if result else None
        last = self.entries[-1]
        with self._all_or_nothing():
            self.engine.take_result(result)
        self._record_action(Entry(number=last.number + 1, sub_game=result), last.hash)

    def play_bots(self) -> None:
        """Let the bots act until only people are waiting, or the game is over."""
        while self.play_bot():
            pass

    def concede(self, seat: str) -> None:
        """Give up, at any moment. If two or more seats are left they play on, and a bot takes this one."""
        seat = self.setting.seat(seat)
        check_concession(self.engine, seat, self.conceded)
        self.conceded.append(seat)
        settle(self.engine, self.conceded)
        if not self.finished:
            self.bots.setdefault(seat, CARETAKER)
        last = self.entries[-1]
        self._append(Entry(number=last.number + 1, seat=seat, conceded=True), last.hash)

    def time_out(self, seats: Sequence[str], bot: str = CARETAKER) -> None:
        """Do what the game's clock says to waiting seats whose time has run out."""
        clock = self.setting.header.clock
        assert clock and set(seats) <= set(self.waiting)
        forfeit = clock.on_timeout == "forfeit"
        for seat in seats:
            if forfeit:
                self.conceded.append(seat)
                # All together, so that nobody wins by being the last to be found late.
                if seat == seats[-1]:
                    settle(self.engine, self.conceded)
            last = self.entries[-1]
            entry = Entry(number=last.number + 1, seat=seat, conceded=forfeit, timed_out=clock.on_timeout)
            self._append(entry, last.hash)
            if clock.on_timeout == "bot":
                self._move_for(seat, bot)
        if clock.on_timeout != "bot" and not self.finished:
            self.bots |= dict.fromkeys(seats, bot)

    def _move_for(self, seat: str, bot: str) -> None:
        """Decisions in a row that a spectator cannot see being made are one move, or its timeouts would count them."""
        before = digest(self.view(None))
        for _ in range(MOST_UNSEEN_DECISIONS):
            self._play(seat, *ask(self._bot(seat, bot), self.engine, seat), final=True)
            if not self.setting.ruleset.has_secrets or self.entries[-1].visible(None):
                return
            if digest(self.view(None)) != before:
                return

    def extend(self, entries: Sequence[Entry], states: Sequence[bytes | None]) -> None:
        """Append the actions that were played in a copy of this game."""
        self.entries += entries
        self.states += states
        self._restore()

    def can_undo(self, seat: str) -> bool:
        last = self.entries[-1]
        return last.seat == self.setting.seat(seat) and last.undoable and self.states[-2] is not None

    def undo(self, seat: str) -> None:
        """Take back the seat's last action."""
        if not self.can_undo(seat):
            raise IllegalActionError("Nothing can be undone once a die is rolled, a secret shown or another seat acts.")
        before = set(self.waiting)
        del self.entries[-1], self.states[-1]
        self._restore()
        for changed in {self.setting.seat(seat)} | (before ^ set(self.waiting)):
            self.undos[changed] = self.undos.get(changed, 0) + 1

    def sample(self, seat: str, seed: int = 0) -> Engine:
        """A whole game that agrees with the seat's view, in which a bot can search without cheating."""
        return Engine.sample(self.setting.ruleset, self.setting.kit, self.seats, self.view(seat), random.Random(seed))

    def record(self, state_after: StateSource | None = None) -> Record:
        """The whole record, with every secret and the dice key."""
        unpack, state_after = self.setting.ruleset.unpack, state_after or self.states.__getitem__
        states = ((number, state_after(number)) for number in snapshot_numbers(self.entries))
        record = Record(
            header=self.setting.header,
            bots=dict(self.bots),
            dice=self.dice,
            entries=list(self.entries),
            snapshots=[Snapshot(number, to_json_data(unpack(packed))) for number, packed in states if packed],
            result=self.result,
        )
        return sealed(record)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the whole record, with every secret and the dice key. Only `force` replaces a file of another kind."""
        check_outputs([(path, unless_a_record)], force=force)
        write_bytes(path, write_record(self.record()))

    def _checked_seat(self, seat: str, decision: str | None) -> str:
        seat = self.setting.seat(seat)
        if decision is not None and decision != self.decision_id(seat):
            raise StaleDecisionError(f"Decision {shorten(decision)} is not open for {seat}: the game has moved on.")
        return seat

    def _viewer(self, seat: str | None) -> str | None:
        return None if seat is None else self.setting.seat(seat)

    def _answer(self, seat: str, decision: Decision, look: Callable[[], Any]) -> Action:
        # This runs inside `ask`, so a bot that has been uninstalled fails like any other and the game goes on.
        return self._bot(seat, self.bots[seat])(decision, look)

    def _bot(self, seat: str, name: str) -> Bot:
        # Seeded for each decision, so that saving and loading changes nothing that a bot does. A live game's
        # key is hashed first: a bot's choices must give away nothing about the dice.
        stream = self.dice[-1]
        source = digest("bots", stream.key) if stream.seed is None else stream.seed
        return make_bot(self.setting.ruleset, self.setting.kit, name, (source, seat, self.engine.state.acted[seat]))

    def _play(self, seat: str, action: Action, fallback: bool, final: bool = False) -> None:
        self.engine.check(seat, action)
        last = self.entries[-1]
        entry = Entry(
            number=last.number + 1,
            seat=seat,
            decision=self.decision_id(seat) or "",
            action=to_json_data(action),
            fallback=fallback,
        )
        with self._all_or_nothing():
            self.engine.act(seat, action)
        table = self.engine.table
        entry.undoable = not (final or table.rolls or table.revealed or self.finished)
        self._record_action(entry, last.hash)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        try:
            yield
            settle(self.engine, self.conceded)
        except BaseException:
            self._restore()
            raise

    def _record_action(self, entry: Entry, previous: str) -> None:
        table = self.engine.table
        # Left at their defaults when empty, so that they are left out of the JSON and of its hash alike.
        entry.dice += table.rolls
        entry.events += [
            LoggedEvent(e.rule, to_json_data(e), None if to is None else list(to)) for e, to in table.events
        ]
        self._append(entry, previous)

    def _append(self, entry: Entry, previous: str) -> None:
        entry.hash = entry_hash(previous, entry)
        self.entries.append(entry)
        self.states.append(pack(self.engine.state))

    def _restore(self) -> None:
        packed = self.states[-1]
        assert packed is not None
        state = self.setting.ruleset.unpack(packed)
        self.engine = Engine(self.setting.ruleset, self.setting.kit, state, self.dice[-1].open(state.rolled))
        self.engine.table.conceded = tuple(self.conceded)


def sub_game_setting(parent: Engine, key: str, clock: Clock | None = None) -> Setting:
    scenario = parent.sub_game_scenario(key)
    return Setting.of(scenario, get_ruleset(scenario.ruleset).rules_for(scenario), clock)


def fought_by_captains(parent: Engine, key: str, dice: DiceStream) -> Game:
    """A sub-game, played to its end. Its dice follow from the parent's `dice`, and give nothing of those away."""
    own = digest("sub-game", dice.key, dice.seed, key)
    stream = (
        DiceStream(commitment=commitment(own), key=own) if dice.seed is None else DiceStream(seed=int(own[:12], 16))
    )
    setting = sub_game_setting(parent, key)
    game = Game(setting, [stream], dict.fromkeys(setting.scenario.seats, COMMANDER), [], [])
    game.play_bots()
    return game
