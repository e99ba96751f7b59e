"""Exporting a game without its secrets, and opening a record as a game."""

import random

from msgspec.structs import replace

from hexfleet.bots.lookup import bot_or_captain
from hexfleet.engine.dice import DiceStream
from hexfleet.engine.engine import Engine, pack
from hexfleet.games.game import Game, StateSource
from hexfleet.games.record import (
    SNAPSHOT_EVERY,
    AlteredRecordError,
    Entry,
    Record,
    Snapshot,
    chained,
    conceded_seats,
    sealed,
    snapshot_numbers,
)
from hexfleet.games.setting import Setting
from hexfleet.games.verify import StateSink, read_state, verify_record
from hexfleet.support.json_data import to_json_data


def export_record(game: Game, seat: str | None, state_after: StateSource | None = None) -> Record:
    """The record as this seat may have it: whole once the game is over, and until then without any secret."""
    state_after = state_after or game.states.__getitem__
    if game.finished:
        return game.record(state_after)
    # Earlier keys are withheld too, since the game that this was restored or imported from may still use one.
    dice = [*(replace(stream, key="") for stream in game.dice[:-1]), replace(game.dice[-1], key="", seed=None)]
    setting = game.setting
    if not setting.ruleset.has_secrets:
        return sealed(replace(game.record(state_after), dice=dice))

    scenario = setting.ruleset.scenario_seen(setting.scenario, setting.kit, game.view(seat))
    header = replace(setting.header, scenario=scenario, seen_by=seat or "")
    seen = [entry for entry in game.entries if entry.visible(seat)]
    entries = chained(header, (_as_seen(entry, number, seat) for number, entry in enumerate(seen)))
    # Entries that the seat cannot see may have changed who is waiting, so the last snapshot is of the present.
    numbers = [*(entry.number for entry in seen[:-1]), game.entries[-1].number]
    snapshots = []
    for number in snapshot_numbers(entries):
        if (packed := state_after(numbers[number])) is not None:
            view = setting.engine_at(packed).view(seat)
            guess = Engine.sample(setting.ruleset, setting.kit, game.seats, view, random.Random(number))
            snapshots.append(Snapshot(number, to_json_data(guess.state)))
    return sealed(Record(header=header, bots=dict(game.bots), dice=dice[-1:], entries=entries, snapshots=snapshots))


def _as_seen(entry: Entry, number: int, seat: str | None) -> Entry:
    seen = Entry(number=number)
    seen.events += [logged for logged in entry.events if logged.visible(seat)]
    if entry.conceded or entry.timed_out:
        seen.seat, seen.conceded, seen.timed_out = entry.seat, entry.conceded, entry.timed_out
    elif seat is not None and entry.seat == seat:
        seen.seat, seen.action = seat, entry.action
    return seen


def open_record(record: Record, name: str, *, new_dice: bool = False, sink: StateSink | None = None) -> Game:
    """Go on from the last snapshot. A record that fails verification is refused.

    The states of a whole game take many times the memory of its record, so the game keeps only those that a save or
    an undo needs. `sink` is given every state that is known.
    """
    states: list[bytes | None] = [None] * len(record.entries)
    wanted = {snapshot.after for snapshot in record.snapshots}

    def take(number: int, packed: bytes) -> None:
        if number in wanted or number >= len(states) - SNAPSHOT_EVERY:
            states[number] = packed
        if sink:
            sink(number, packed)

    verified = verify_record(record, take)
    if not verified.ok:
        raise AlteredRecordError(name, verified.problem)
    setting = Setting(record.header)
    for snapshot in () if verified.replayed else record.snapshots:
        try:
            take(snapshot.after, pack(read_state(setting.ruleset, snapshot.state)))
        except OverflowError:
            raise AlteredRecordError(
                name, f"a number in the snapshot after entry {snapshot.after} is too large"
            ) from None
    dice = list(record.dice)
    if record.result is None and (new_dice or not dice[-1].known):
        # Either the key stayed on the first server, or whoever holds the file could foresee every roll.
        dice.append(DiceStream.fresh(sum(len(entry.dice) for entry in record.entries)))
    conceded = conceded_seats(record.entries)
    bots = {setting.seat(seat): bot_or_captain(setting.ruleset, bot) for seat, bot in record.bots.items()}
    return Game(setting, dice, bots, list(record.entries), states, conceded=conceded)
