"""Checking that a record is as it was played."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import msgspec

from hexfleet.engine.concession import check_concession, settle
from hexfleet.engine.contract import State, Step
from hexfleet.engine.dice import Dice, ScriptedDice, commitment
from hexfleet.engine.engine import Engine, pack
from hexfleet.engine.registry import get_ruleset
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.formats.conversion import convert
from hexfleet.games.record import Entry, Record, conceded_seats, entry_hash, header_hash, record_seal, snapshot_hash
from hexfleet.support.errors import HexfleetError
from hexfleet.support.json_data import JsonObject


class Verification(msgspec.Struct, kw_only=True):
    ok: bool = True
    problem: str = ""
    actions: int = 0
    dice_checked: int = 0
    # Dice whose key is not in the record, because it was exported while the game was on.
    dice_unchecked: int = 0
    # The hashes of the dice keys, to compare with those shown when the game began.
    dice_hashes: list[str] = []
    conceded: list[str] = []
    # Seat -> how often its time ran out.
    timeouts: dict[str, int] = {}
    # The seals of the sub-games whose results it holds, in order.
    sub_games: list[str] = []
    replayed: bool = False
    # Why the rules were not replayed.
    note: str = ""


class _MismatchError(Exception):
    pass


# Takes an entry's number, and the packed state after it.
StateSink = Callable[[int, bytes], None]


def verify_record(record: Record, sink: StateSink | None = None) -> Verification:
    """Check the chain and the dice, and replay the rules where that is possible, giving each state to `sink`."""
    found = Verification(
        actions=max(len(record.entries) - 1, 0),
        dice_hashes=[stream.commitment for stream in record.dice if stream.commitment],
        conceded=conceded_seats(record.entries),
        timeouts=dict(Counter(entry.seat or "" for entry in record.entries if entry.timed_out)),
        sub_games=[entry.sub_game.seal for entry in record.entries if entry.sub_game and entry.sub_game.seal],
    )
    try:
        _check_chain(record)
        _check_dice(record, found)
        ruleset = get_ruleset(record.header.ruleset)
        if record.header.seen_by is not None:
            found.note = "it holds only what one seat could see"
        elif record.header.revision != ruleset.revision:
            found.note = f"it was played under revision {record.header.revision}, and this is {ruleset.revision}"
        else:
            _replay(record, ruleset, sink)
            found.replayed = True
    except _MismatchError as problem:
        found.ok, found.problem = False, str(problem)
    return found


def replay_while_it_agrees(record: Record, sink: StateSink) -> None:
    """Replay an intact record of another revision, up to the first state that the present rules would change."""
    with suppress(_MismatchError):
        _replay(record, get_ruleset(record.header.ruleset), sink)


def unpromised_dice(record: Record, hashes: Collection[str]) -> int:
    """How many dice of a verified record were not rolled from a key that has one of these hashes."""
    rolled = sum(len(entry.dice) for entry in record.entries)
    ends = [*(stream.first for stream in record.dice[1:]), rolled]
    promised = [(s.first, end) for s, end in zip(record.dice, ends, strict=True) if s.key and s.commitment in hashes]
    return rolled - sum(min(end, rolled) - min(first, rolled) for first, end in promised)


def _check_chain(record: Record) -> None:
    if not (record.entries and record.snapshots and record.dice):
        raise _MismatchError("its entries, snapshots or dice are missing")
    previous = header_hash(record.header)
    for number, entry in enumerate(record.entries):
        if entry.number != number:
            raise _MismatchError(f"entry {number} is missing or out of order")
        if entry.hash != entry_hash(previous, entry):
            raise _MismatchError(f"{'the header or ' if number == 0 else ''}entry {number} does not match its hash")
        if entry.conceded and (entry.seat not in record.header.scenario.seats or entry.action or entry.undoable):
            raise _MismatchError(f"entry {number} is not a seat's concession")
        if entry.timed_out and not _is_timeout(record, entry):
            raise _MismatchError(f"entry {number} is not a timeout that the game's clock allows")
        if entry.sub_game and (number == 0 or entry.seat is not None or entry.action or entry.undoable):
            raise _MismatchError(f"entry {number} holds a battle's result, which no seat can give")
        previous = entry.hash
    if record.snapshots[-1].after != len(record.entries) - 1:
        raise _MismatchError(f"it is cut short: its entries and snapshots do not both end at {len(record.entries) - 1}")
    for snapshot in record.snapshots:
        known = 0 <= snapshot.after < len(record.entries)
        if not known or snapshot.hash != snapshot_hash(record.entries[snapshot.after], snapshot):
            raise _MismatchError(f"the snapshot after entry {snapshot.after} does not match its hash")
    if msgspec.json.encode(record.result) != msgspec.json.encode(_result_of(record.snapshots[-1].state)):
        raise _MismatchError("its result is not the one that the game reached")
    if record.seal != record_seal(record):
        raise _MismatchError("its seal does not match its dice, players and snapshots")


def _is_timeout(record: Record, entry: Entry) -> bool:
    clock, following = record.header.clock, record.entries[entry.number + 1 : entry.number + 2]
    if not clock or entry.timed_out != clock.on_timeout or entry.conceded != (entry.timed_out == "forfeit"):
        return False
    if entry.seat not in record.header.scenario.seats or entry.action or entry.undoable or not entry.number:
        return False
    # One seat's export may lack the bot's move.
    if entry.timed_out == "bot" and record.header.seen_by is None:
        return any(each.seat == entry.seat and each.action and not each.undoable for each in following)
    return True


def _result_of(state: JsonObject) -> object:
    result = state.get("result")
    return {key: result.get(key) for key in ("winners", "ending")} if isinstance(result, dict) else result


def _check_dice(record: Record, found: Verification) -> None:
    for stream in record.dice:
        if stream.key and commitment(stream.key) != stream.commitment:
            raise _MismatchError("its dice key is not the one that was promised at the start")
        if stream.seed is not None and stream.commitment:
            raise _MismatchError("its dice have both a seed and a key")
    # A seeded stream is opened by rolling every die before it, so these bound that work by the record's own dice.
    if any(stream.seed is not None for stream in record.dice[1:]):
        raise _MismatchError("only its first dice can have a seed")
    listed = sum(len(entry.dice) for entry in record.entries)
    counts = [snapshot.state.get("rolled", 0) for snapshot in record.snapshots if record.dice[-1].seed is not None]
    if any(not isinstance(count, int) or count > listed for count in counts):
        raise _MismatchError("a snapshot counts more dice than its entries hold")
    firsts = [0, *(stream.first for stream in record.dice)]
    if firsts != sorted(firsts):
        raise _MismatchError("its dice keys are out of order")
    if record.result is not None and not record.dice[-1].known:
        raise _MismatchError("the game is over, but its dice key is missing")
    streams = {stream.first: stream for stream in record.dice}
    dice: Dice | None = None
    rolled = 0
    for entry in record.entries:
        for sides, face in entry.dice:
            if rolled in streams:
                dice = streams[rolled].open(rolled) if streams[rolled].known else None
            if not 1 <= face <= sides < 2**53 or (dice and dice.roll(sides) != face):
                raise _MismatchError(f"a d{sides} in entry {entry.number} did not roll {face}")
            rolled += 1
            found.dice_checked += dice is not None
    found.dice_unchecked = rolled - found.dice_checked


def read_state(ruleset: AnyRuleset, data: JsonObject) -> State[Any, Step]:
    state: State[Any, Step] = convert(data, ruleset.state_type, "snapshot")
    return state


def _replay(record: Record, ruleset: AnyRuleset, sink: StateSink | None) -> None:
    scenario = record.header.scenario
    snapshots = {snapshot.after: snapshot.state for snapshot in record.snapshots}
    dice = ScriptedDice()
    engine: Engine | None = None
    conceded: list[str] = []
    for entry in record.entries:
        dice.faces = [face for _, face in entry.dice]
        try:
            if engine is None:
                kit = ruleset.kit(scenario, ruleset.rules_for(scenario).restore(record.header.rules))
                engine = Engine.start(ruleset, kit, scenario.seats, dice)
            elif entry.timed_out:
                if entry.seat not in engine.state.waiting or entry.seat in conceded:
                    raise _MismatchError(f"entry {entry.number} is the timeout of a seat that had no decision to make")
                conceded += [entry.seat] * entry.conceded
            elif entry.conceded:
                check_concession(engine, entry.seat or "", conceded)
                conceded.append(entry.seat or "")
            elif entry.sub_game:
                engine.take_result(entry.sub_game)
            else:
                engine.act(entry.seat or "", ruleset.read_action(entry.action))
            # Seats that forfeit together are settled together.
            if [each.timed_out for each in record.entries[entry.number : entry.number + 2]] != ["forfeit"] * 2:
                settle(engine, conceded)
            no_action = entry.conceded or entry.timed_out
            same = not (entry.dice or entry.events) if no_action else _same_outcome(engine, entry)
            if entry.number in snapshots:
                same = same and engine.state == read_state(ruleset, snapshots[entry.number])
        except HexfleetError as error:
            raise _MismatchError(f"entry {entry.number} breaks the rules: {str(error).rstrip('.')}") from error
        except AssertionError as error:
            raise _MismatchError(f"entry {entry.number} lacks dice that the rules call for") from error
        if not same:
            raise _MismatchError(f"the rules give another outcome for entry {entry.number}")
        if sink:
            sink(entry.number, pack(engine.state))


def _same_outcome(engine: Engine, entry: Entry) -> bool:
    logged = [(engine.ruleset.read_event(e.event), None if e.to is None else tuple(e.to)) for e in entry.events]
    return engine.table.rolls == entry.dice and engine.table.events == logged
