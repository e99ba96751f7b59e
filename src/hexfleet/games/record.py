"""The record of a game: versioned JSON whose parts are sealed by a hash chain."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from hexfleet.engine.contract import Result
from hexfleet.engine.dice import DiceStream
from hexfleet.engine.sub_games import SubGameResult
from hexfleet.formats.faults import explain, json_syntax_fault
from hexfleet.games.clock import Clock, OnTimeout
from hexfleet.rules.scenario import Scenario
from hexfleet.support.errors import InputError
from hexfleet.support.files import check_size, json_bytes
from hexfleet.support.versions import check_version

RECORD_FORMAT = "hexfleet-record"
RECORD_VERSION = 1
MAX_RECORD_BYTES = 100_000_000
SNAPSHOT_EVERY = 200

T = TypeVar("T")


class Header(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    ruleset: str
    revision: int
    scenario: Scenario
    # Every rule value in force, so that a later change of default does not change this game.
    rules: dict[str, Any]
    # Set if this began as one seat's export of a game with secrets ("" for a spectator's). Its entries then
    # lack what that seat had not seen, and its snapshots hold a guess in place of each secret.
    seen_by: str | None = None
    clock: Clock | None = None


class LoggedEvent(Struct, omit_defaults=True, forbid_unknown_fields=True):
    rule: str
    event: dict[str, Any]
    # The seats that may see it while the game is on. None: everyone.
    to: list[str] | None = None

    def visible(self, seat: str | None) -> bool:
        return self.to is None or seat in self.to


class Entry(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One action and all that followed from it. Entry 0 is the start of the game, and has no seat."""

    number: int
    seat: str | None = None
    decision: str = ""
    action: dict[str, Any] | None = None
    # Each as [sides, face].
    dice: list[tuple[int, int]] = []
    events: list[LoggedEvent] = []
    # Nothing was rolled or revealed, so its seat may take it back while it is the last entry.
    undoable: bool = False
    # The seat's bot failed, and a random legal action was played for it.
    fallback: bool = False
    # The seat conceded. There is then no action.
    conceded: bool = False
    # The seat's time ran out, with this outcome. There is then no action: a bot's move is the next entry.
    timed_out: OnTimeout | None = None
    # The result of a game that this one waited for. There is then no seat and no action.
    sub_game: SubGameResult | None = None
    hash: str = ""

    def visible(self, seat: str | None) -> bool:
        """Whether the seat can know that this entry exists."""
        public = self.number == 0 or self.conceded or self.timed_out is not None
        return public or (seat is not None and seat == self.seat) or any(e.visible(seat) for e in self.events)


class Snapshot(Struct, forbid_unknown_fields=True):
    # The number of the entry after which this was the state.
    after: int
    state: dict[str, Any]
    hash: str = ""


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    format: str = RECORD_FORMAT
    version: int = RECORD_VERSION
    header: Header
    # Seat -> bot. A seat that is not here is a person's.
    bots: dict[str, str] = {}
    dice: list[DiceStream]
    entries: list[Entry]
    # The last one is the state now, and is what a game continues from.
    snapshots: list[Snapshot]
    result: Result | None = None
    seal: str = ""


def conceded_seats(entries: Iterable[Entry]) -> list[str]:
    """The seats that conceded or forfeited, in order."""
    return [entry.seat or "" for entry in entries if entry.conceded]


def digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()


def _number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


_WHOLE_FLOAT = re.compile(rb"(?:\.0|e\+?\d+)[,\]}]")
_read_numbers = msgspec.json.Decoder(float_hook=_number).decode


def _content_hash(*parts: object) -> str:
    """As `digest`, but 1.0 is hashed as 1: they are one number in JSON, and many tools write either as the other."""
    text = msgspec.json.encode(parts, order="sorted")
    if _WHOLE_FLOAT.search(text):
        text = msgspec.json.encode(_read_numbers(text))
    return hashlib.sha256(text).hexdigest()


def header_hash(header: Header) -> str:
    return _content_hash(header)


def entry_hash(previous: str, entry: Entry) -> str:
    return _content_hash(previous, msgspec.structs.replace(entry, hash=""))


def chained(header: Header, entries: Iterable[Entry]) -> list[Entry]:
    """Fill in the entries' hashes."""
    previous = header_hash(header)
    chain = []
    for entry in entries:
        entry.hash = previous = entry_hash(previous, entry)
        chain.append(entry)
    return chain


def snapshot_hash(entry: Entry, snapshot: Snapshot) -> str:
    return _content_hash(entry.hash, snapshot.state)


def record_seal(record: Record) -> str:
    snapshots = [snapshot.hash for snapshot in record.snapshots]
    return _content_hash(record.entries[-1].hash, snapshots, record.bots, record.dice, record.result)


def snapshot_numbers(entries: list[Entry]) -> list[int]:
    """The entries that get a snapshot: a few along the way, the last, and those that undo can go back to."""
    last = first = len(entries) - 1
    while entries[first].undoable and entries[first].seat == entries[last].seat:
        first -= 1
    return sorted({*range(0, last, SNAPSHOT_EVERY), *range(first, last + 1)})


def sealed(record: Record) -> Record:
    """Fill in the hashes of the snapshots and of the whole. The entries are already chained."""
    for snapshot in record.snapshots:
        snapshot.hash = snapshot_hash(record.entries[snapshot.after], snapshot)
    record.seal = record_seal(record)
    return record


def write_record(record: Record) -> bytes:
    return b"".join(record_pieces(record))


def record_pieces(record: Record) -> Iterator[bytes]:
    """One entry to a line, so that two records can be compared with diff."""
    for place, name in enumerate(record.__struct_fields__):
        yield b'%s\n"%s":' % (b"," if place else b"{", name.encode())
        value = getattr(record, name)
        if name in ("entries", "snapshots"):
            yield b"[\n"
            yield from ((b",\n" if number else b"") + msgspec.json.encode(each) for number, each in enumerate(value))
            yield b"\n]"
        else:
            yield msgspec.json.encode(value)
    yield b"\n}\n"


class AlteredRecordError(InputError):
    """A record that is not as it was written."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} has been altered: {problem}.")
        self.problem = problem


def read_record(data: bytes, name: str) -> Record:
    """Parse a record. This checks its shape alone: `verify` checks its content."""
    check_size(len(data), name, MAX_RECORD_BYTES)
    data = json_bytes(data)
    if not data:
        raise InputError(f"{name} cannot be read as a record: it is empty, which is not valid JSON.")
    try:
        raw, entries = _outline(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        reason = json_syntax_fault(error, data)
        raise InputError(f"{name} cannot be read as a record, since it is not valid JSON: {reason}.") from error
    if not isinstance(raw, dict) or raw.get("format") != RECORD_FORMAT:
        raise InputError(f'{name} is not a Hexfleet record: it lacks "format": "{RECORD_FORMAT}".')
    if not isinstance(raw.get("version"), int):
        raise AlteredRecordError(name, "its version is not a whole number")
    check_version(RECORD_FORMAT, raw["version"], RECORD_VERSION, name)
    record = _converted(raw, Record, name, "")
    for number, entry in enumerate(entries):
        try:
            record.entries.append(_converted(_read_numbers(entry), Entry, name, f"in entry {number}, "))
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise InputError(
                f"{name} cannot be read as a record: entry {number} is not valid JSON ({error})."
            ) from error
    return record


def _outline(data: bytes) -> tuple[Any, list[msgspec.Raw]]:
    """The parsed JSON without its entries, and the entries unparsed. Parsing all at once takes twice the memory."""
    try:
        parts = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
    except msgspec.ValidationError:
        return None, []
    entries: list[msgspec.Raw] = []
    if "entries" in parts and memoryview(parts["entries"])[0] == ord("["):
        entries, parts["entries"] = msgspec.json.decode(parts["entries"], type=list[msgspec.Raw]), msgspec.Raw(b"[]")
    return {key: _read_numbers(part) for key, part in parts.items()}, entries


def _converted(raw: object, kind: type[T], name: str, where: str) -> T:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise AlteredRecordError(name, where + explain(error, raw, kind).message.rstrip(".")) from error
