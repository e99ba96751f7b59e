"""A position in a finished game, as any of its seats saw it. The game's export holds all of this already."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from hexfleet.engine.engine import Engine
from hexfleet.engine.parts.reviewing import OrderPart
from hexfleet.games.log import LogLine
from hexfleet.games.log_outline import LogTurn, outline_of_action
from hexfleet.games.setting import Setting
from hexfleet.review.wording import order_parts
from hexfleet.server.errors import ConflictError, NotFoundError
from hexfleet.server.play.log_pages import stored_lines
from hexfleet.server.play.review_runner import check_finished
from hexfleet.server.storage.store import GameStore
from hexfleet.support.errors import HexfleetError
from hexfleet.support.json_data import to_json_data


class PastPosition(Struct, kw_only=True):
    # The entry asked for, or the nearest before it whose position is known.
    entry: int
    view: Any
    # What the seat had to decide there, if anything.
    decision: dict[str, Any] | None
    # The seats that could be played on from there.
    playable: list[str]
    # The entry itself: whose it was, its order in words, and the lines that it added to the seat's log.
    mover: str | None
    order: list[OrderPart]
    lines: list[LogLine]
    # Those lines in groups, as if they were frame 0 of a log.
    turns: list[LogTurn]


@dataclass
class PastGame:
    setting: Setting
    seat: str | None
    entry: int
    state: bytes

    @classmethod
    def load(cls, store: GameStore, game_id: str, number: int, seat: str | None) -> "PastGame":
        stored = store.load(game_id)
        check_finished(stored)
        setting = stored.game.setting
        if number > stored.head or not (found := store.state_near(game_id, number)):
            raise NotFoundError(f"This game has no position after entry {number}.")
        return cls(setting, setting.seat(seat) if seat else None, *found)

    @property
    def header(self) -> bytes:
        return msgspec.json.encode(self.setting.header)

    @property
    def engine(self) -> Engine:
        return self.setting.engine_at(self.state)

    def deciding_seat(self) -> str:
        if self.seat is None or self.seat not in self.engine.state.waiting:
            raise ConflictError(f"{self.seat or 'A spectator'} had no decision to make after entry {self.entry}.")
        return self.seat


def past_position(store: GameStore, game_id: str, past: PastGame) -> PastPosition:
    setting, engine, entry = past.setting, past.engine, store.entry(game_id, past.entry)
    decision, order = engine.decision(past.seat), []
    before = store.state_near(game_id, entry.number - 1) if entry.seat and entry.action else None
    if before and before[0] == entry.number - 1:
        earlier = setting.engine_at(before[1])
        # An order that was given under earlier rules may no longer be read.
        with suppress(HexfleetError):
            if asked := earlier.decision(entry.seat):
                action = setting.ruleset.read_action(entry.action)
                order = order_parts(setting, earlier.view(entry.seat), asked, action)
    out = {*setting.ruleset.eliminated(engine.state.world), *store.conceded_by(game_id, entry.number)}
    lines = stored_lines(store, game_id, setting, entry, past.seat)
    return PastPosition(
        entry=past.entry,
        view=engine.view(past.seat),
        decision=to_json_data(decision) | {"id": f"entry-{past.entry}"} if decision else None,
        playable=[] if engine.state.result else [seat for seat in setting.scenario.seats if seat not in out],
        mover=entry.seat,
        order=order,
        lines=lines,
        turns=outline_of_action(setting.ruleset, setting.kit, lines),
    )
