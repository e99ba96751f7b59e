"""A seat's log from the store, a page at a time."""

from msgspec import Struct

from hexfleet.games.log import LogLine, log_lines
from hexfleet.games.log_outline import LogTurn, outline, turn_start
from hexfleet.games.record import Entry
from hexfleet.games.setting import Setting
from hexfleet.server.storage.store import GameStore

PAGE = 100
# How many frames are read at once in looking back for the start of a turn.
LOOK_BACK = 20


class LogFrame(Struct):
    number: int
    stamp: str
    lines: list[LogLine]


class Log(Struct, omit_defaults=True):
    # The number of the caller's latest frame.
    last: int
    # Whether `frames` follow on from `after`. If not, they are a page that replaces what the caller has.
    continues: bool
    frames: list[LogFrame]
    # If they were asked for: the turns that these frames add to, each from its start.
    turns: list[LogTurn] | None = None


def stored_lines(store: GameStore, game_id: str, setting: Setting, entry: Entry, seat: str | None) -> list[LogLine]:
    """An entry's lines, with what the game's league had to do with a concession."""
    forfeited = store.load(game_id).metadata.league_forfeits if entry.conceded else []
    return log_lines(setting.ruleset, setting.kit, entry, seat, forfeited)


class LogReader:
    def __init__(self, store: GameStore, game_id: str, seat: str | None) -> None:
        self._store, self._game_id, self._seat = store, game_id, seat
        self._setting = store.setting(game_id)
        self._frames: dict[int, LogFrame] = {}

    def page(self, last: int, after: int | None, stamp: str, to: int | None, grouped: bool) -> Log:
        end = last if to is None else min(to, last)
        found = self._read(after, end) if after is not None and end - after <= PAGE else []
        if found and found[0].stamp == stamp:
            added = any(frame.lines for frame in found[1:])
            turns = self._turns(self._whole_turns(found)) if grouped and added else []
            return Log(last, True, found[1:], turns if grouped else None)
        found = self._read(end - PAGE + 1, end)
        if not grouped:
            return Log(last, False, found)
        found = self._whole_turns(found)
        return Log(last, False, found, self._turns(found))

    def _read(self, first: int, last: int) -> list[LogFrame]:
        store, game_id, seat = self._store, self._game_id, self._seat
        found = [
            LogFrame(each.number, each.stamp, stored_lines(store, game_id, self._setting, each.entry, seat))
            for each in store.frames(game_id, seat, first, last)
        ]
        self._frames |= {frame.number: frame for frame in found}
        return found

    def _lines_of(self, number: int) -> list[LogLine]:
        if number not in self._frames:
            self._read(number - LOOK_BACK + 1, number)
        # An undo may have taken it away since the page was read.
        return self._frames[number].lines if number in self._frames else []

    def _whole_turns(self, frames: list[LogFrame]) -> list[LogFrame]:
        """These frames, after the earlier ones of the turn that they begin in."""
        if not frames:
            return []
        earlier = range(turn_start(frames[0].number, self._lines_of), frames[0].number)
        return [*(self._frames[number] for number in earlier if number in self._frames), *frames]

    def _turns(self, frames: list[LogFrame]) -> list[LogTurn]:
        return outline(self._setting.ruleset, self._setting.kit, [(frame.number, frame.lines) for frame in frames])
