"""Routes for playing a game: the view, actions, undo, hints and queries."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from anyio import to_thread
from litestar import get, post
from litestar.params import FromPath, JSONBody
from litestar.response import ServerSentEvent, ServerSentEventMessage
from msgspec import Struct

from hexfleet.core.contract import Result
from hexfleet.core.errors import unknown
from hexfleet.core.record import digest
from hexfleet.core.rules import HOUSE_RULE, Rule
from hexfleet.core.ruleset import plain
from hexfleet.server.access import OPEN
from hexfleet.server.errors import NotFoundError
from hexfleet.server.routes.common import Call, referee_of, seated, viewer

HEARTBEAT_SECONDS = 15


class Seat(Struct):
    seat: str
    bot: str | None


class Status(Struct):
    id: str
    ruleset: str
    scenario: str
    title: str
    seats: list[Seat]
    # The caller's. None for a spectator.
    seat: str | None
    turn: int
    waiting: list[str]
    view: Any
    # How many of this seat's actions have been accepted.
    actions: int
    finished: bool
    result: Result | None
    decision: dict[str, Any] | None
    can_undo: bool


class Board(Struct):
    board: Any
    # The rule values that differ from the scenario's.
    house_rules: list[Rule]


class Answer(Struct, forbid_unknown_fields=True):
    decision: str | int
    action: Any


class Suggestion(Struct):
    decision: str | None
    action: Any


def _status(request: Call, game_id: str, seat: str | None) -> Status:
    referee = referee_of(request)
    game = referee.store.load(game_id).game
    if any(waiting in game.bots for waiting in game.waiting):
        referee.wake_bots(game_id)
    scenario = game.setting.scenario
    decision = game.decision(seat) if seat else None
    return Status(
        id=game_id,
        ruleset=scenario.ruleset,
        scenario=scenario.id,
        title=scenario.title,
        seats=[Seat(name, game.bots.get(name)) for name in game.seats],
        seat=seat,
        turn=game.turn,
        waiting=list(game.waiting),
        view=game.view(seat),
        actions=game.engine.state.acted[seat] if seat else 0,
        finished=game.finished,
        result=game.result,
        decision=plain(decision) | {"id": game.decision_id(seat)} if seat and decision else None,
        can_undo=seat is not None and game.can_undo(seat),
    )


@get("/games/{game_id:str}", sync_to_thread=True)
def get_game(request: Call, game_id: FromPath[str]) -> Status:
    """The game as the caller's seat sees it."""
    return _status(request, game_id, viewer(request, game_id))


@get("/games/{game_id:str}/board", sync_to_thread=True)
def get_board(request: Call, game_id: FromPath[str]) -> Board:
    """What never changes in this game: its map, its units and its house rules."""
    setting = referee_of(request).store.setting(game_id)
    changed = [rule for rule in setting.rules.listing() if rule.provenance == HOUSE_RULE]
    return Board(setting.ruleset.board(setting.kit), changed)


@post("/games/{game_id:str}/actions", status_code=200, opt=OPEN, sync_to_thread=True)
def post_action(request: Call, game_id: FromPath[str], data: JSONBody[Answer]) -> Status:
    """Answer a decision. The same request again changes nothing; a stale decision is 409, an illegal action 422."""
    seat = seated(request, game_id)
    referee_of(request).act(game_id, seat, str(data.decision), data.action)
    return _status(request, game_id, seat)


@post("/games/{game_id:str}/undo", status_code=200, opt=OPEN, sync_to_thread=True)
def post_undo(request: Call, game_id: FromPath[str]) -> Status:
    """Take back the seat's last action, if nothing has been rolled or revealed since."""
    seat = seated(request, game_id)
    referee_of(request).undo(game_id, seat)
    return _status(request, game_id, seat)


@get("/games/{game_id:str}/suggestion", sync_to_thread=True)
def get_suggestion(request: Call, game_id: FromPath[str]) -> Suggestion:
    """What the captain bot would do in this seat."""
    seat = seated(request, game_id)
    game = referee_of(request).store.load(game_id).game
    return Suggestion(game.decision_id(seat), game.suggest(seat))


@post("/games/{game_id:str}/queries/{name:str}", status_code=200, opt=OPEN, sync_to_thread=True)
def post_query(request: Call, game_id: FromPath[str], name: FromPath[str], data: JSONBody[dict[str, Any]]) -> Any:
    """Ask the ruleset a question, such as odds. It is answered from the caller's view, and changes nothing."""
    seat = viewer(request, game_id)
    game = referee_of(request).store.load(game_id).game
    queries = game.setting.ruleset.queries()
    if name not in queries:
        raise NotFoundError(unknown("query", name, queries))
    return plain(queries[name](game.setting.kit, game.view(seat), data))


@get("/games/{game_id:str}/events")
async def get_events(request: Call, game_id: FromPath[str]) -> ServerSentEvent:
    """A server-sent event at once, and another whenever the caller has something new to see."""
    referee = referee_of(request)
    await to_thread.run_sync(referee.store.setting, game_id)
    seat = await to_thread.run_sync(viewer, request, game_id)

    def mark() -> str:
        return digest(referee.store.last_frame(game_id, seat), _status(request, game_id, seat))[:16]

    async def changes() -> AsyncIterator[ServerSentEventMessage]:
        sent = ""
        with referee.updates.listening(game_id) as changed:
            while not referee.updates.closed:
                changed.clear()
                # Another seat's secret action leaves the mark as it was, and so sends nothing.
                if (now := await to_thread.run_sync(mark)) != sent:
                    yield ServerSentEventMessage(data=(sent := now))
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
                    continue
                yield ServerSentEventMessage(comment="still here", data=None)

    return ServerSentEvent(changes())


HANDLERS = [get_game, get_board, post_action, post_undo, get_suggestion, post_query, get_events]
