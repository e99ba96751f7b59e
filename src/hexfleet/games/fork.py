"""A new game that goes on from a point in a finished one."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from hexfleet.engine.concession import CARETAKER
from hexfleet.engine.dice import DiceStream
from hexfleet.games.game import Game, StateSource
from hexfleet.games.record import SNAPSHOT_EVERY, Entry, chained
from hexfleet.games.setting import Setting
from hexfleet.games.verify import StateSink
from hexfleet.support.errors import InputError


def fork(
    parent: Setting,
    entries: Sequence[Entry],
    state_after: StateSource,
    number: int,
    bots: Mapping[str, str],
    sink: StateSink | None = None,
) -> Game:
    """The game as it stood after entry `number`, with its history, new dice and no clock.

    `entries` are all those of a finished game. `sink` is given every state that is known, as in `open_record`."""
    last = len(entries) - 1
    if not 0 <= number <= last:
        raise InputError(f"This game's entries run from 0 to {last}, so it has no entry {number}.")
    if number == last:
        raise InputError("The game is over at that point. Choose an earlier one.")
    # A timeout changes nothing on the board. A record that could not be replayed has only a few of its states.
    while number >= 0 and (entries[number].timed_out or state_after(number) is None):
        number -= 1
    if number < 0:
        raise InputError("This game's record does not hold the position at that point.")

    setting = Setting(replace(parent.header, clock=None)) if parent.header.clock else parent
    kept = [entry for entry in entries[: number + 1] if entry.conceded or not entry.timed_out]
    states: list[bytes | None] = [None] * len(kept)
    for place, entry in enumerate(kept):
        if (packed := state_after(entry.number)) is None:
            continue
        if sink:
            sink(place, packed)
        if place % SNAPSHOT_EVERY == 0 or entry is kept[-1]:
            states[place] = packed

    # The parent's rolls stay in the entries, under a stream that has neither its key, its hash nor its seed.
    rolled = sum(len(entry.dice) for entry in kept)
    dice = [DiceStream(), DiceStream.fresh(rolled)] if rolled else [DiceStream.fresh()]
    conceded = [entry.seat or "" for entry in kept if entry.conceded]
    players = dict.fromkeys(conceded, CARETAKER) | setting.checked_bots(bots)
    return Game(setting, dice, players, chained(setting.header, _inherited(kept)), states, conceded=conceded)


def _inherited(entries: Iterable[Entry]) -> Iterable[Entry]:
    """None of them can be undone. A forfeit becomes a concession, since the new game has no clock."""
    return (replace(entry, number=place, timed_out=None, undoable=False) for place, entry in enumerate(entries))
