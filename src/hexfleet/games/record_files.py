"""Which existing files a record may be saved over."""

from contextlib import suppress
from pathlib import Path

import msgspec

from hexfleet.games.record import MAX_RECORD_BYTES, RECORD_FORMAT
from hexfleet.support.files import json_bytes
from hexfleet.support.output_files import first_bytes


class _Seats(msgspec.Struct):
    seats: list[str]


class _Header(msgspec.Struct):
    scenario: _Seats


class _Dice(msgspec.Struct):
    seed: float | None = None


class _Outline(msgspec.Struct):
    """The parts of a record that tell who played it."""

    format: str
    header: _Header
    bots: dict[str, str] = {}
    dice: list[_Dice] = []
    result: object = None


def _outline(path: Path) -> _Outline | None:
    with suppress(ValueError, RecursionError):
        if path.stat().st_size <= MAX_RECORD_BYTES:
            outline = msgspec.json.decode(json_bytes(path.read_bytes()), type=_Outline)
            return outline if outline.format == RECORD_FORMAT else None
    return None


def unless_a_record(path: Path) -> str:
    """`Game.save` may replace any record, since a program saves to one file again and again."""
    if first_bytes(path, 100).startswith(b'{\n"format":"%s"' % RECORD_FORMAT.encode()) or _outline(path):
        return ""
    return "is not the record of a game"


def unless_a_game_of_bots(path: Path) -> str:
    """`hexfleet play` replaces only a finished, seeded game of bots alone, since that can be played again."""
    record = _outline(path)
    if record is None:
        return "is not a whole record of a game"
    bots_alone = record.bots.keys() >= set(record.header.scenario.seats)
    if bots_alone and record.result and all(stream.seed is not None for stream in record.dice):
        return ""
    return "holds a game that 'hexfleet play' did not write"
