"""The rows that hold a game's entries, each viewer's frames and each reader's chat."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from hexfleet.games.record import Entry
from hexfleet.server.storage import states
from hexfleet.server.storage.metadata import GameMetadata
from hexfleet.server.storage.stored_game import Message, StoredGame


def size_of(rows: Iterable[Mapping[Any, object]]) -> int:
    return sum(len(value) for row in rows for value in row.values() if isinstance(value, bytes))


def entry_rows_of(stored: StoredGame, batch: list[tuple[Entry, bytes | None]]) -> list[dict[str, object]]:
    return [
        {
            "game": stored.id,
            "number": entry.number,
            "seat": entry.seat,
            "decision": entry.decision,
            "body": msgspec.json.encode(entry),
            "state": stored.imported_states.get(entry.number) or (state and states.compressed(state)),
        }
        for entry, state in batch
    ]


def frame_rows_of(stored: StoredGame, batch: list[tuple[Entry, bytes | None]]) -> list[dict[str, object]]:
    """The new frames, which are also noted in the metadata."""
    rows: list[dict[str, object]] = []
    latest = stored.metadata.frames
    for entry, _ in batch:
        for viewer in ("", *stored.game.seats):
            if entry.visible(viewer or None):
                number, stamp = latest[viewer] = (latest.get(viewer, (-1, ""))[0] + 1, secrets.token_hex(4))
                rows.append(
                    {"game": stored.id, "viewer": viewer, "number": number, "entry": entry.number, "stamp": stamp}
                )
    return rows


def message_rows(
    game_id: str, seats: Sequence[str], metadata: GameMetadata, new_messages: list[Message]
) -> list[dict[str, object]]:
    """Each reader's copy of the new messages, which are also counted in the metadata."""
    rows: list[dict[str, object]] = []
    counts = metadata.messages
    for message in new_messages:
        for reader in seats:
            if message.to is None or reader in (message.seat, message.to):
                number = counts.get(reader, 0)
                counts[reader] = number + 1
                body = msgspec.json.encode(message)
                rows.append({"game": game_id, "reader": reader, "number": number, "body": body})
    return rows
