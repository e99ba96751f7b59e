"""The parts of a review that a worker process does. It is sent all that it needs, and never touches the database."""

from typing import Any

import msgspec

from hexfleet.bots.lookup import ask, make_bot
from hexfleet.games.setting import Setting
from hexfleet.review.judging import Moment
from hexfleet.review.puzzle import PuzzleVerdict, score_attempt
from hexfleet.review.reviewer import Found, Task
from hexfleet.server.jobs.worker_jobs import CannotOpenError
from hexfleet.server.storage.settings import shared_setting
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.json_data import to_json_data


class ReviewFailedError(Exception):
    """The game's own code failed, and would do so again."""


def _setting(header: bytes) -> Setting:
    try:
        return shared_setting(header)
    except InputError as error:
        raise CannotOpenError(str(error)) from None


def run_task(header: bytes, task: Task) -> Found:
    setting = _setting(header)
    try:
        return task.run(setting)
    except Exception as error:
        raise ReviewFailedError(f"its rules failed with {type(error).__name__}: {shorten(error, 200)}") from None


def score(header: bytes, state: bytes, moment: Moment, action: Any) -> PuzzleVerdict:
    setting = _setting(header)
    engine = setting.engine_at(state)
    decision = engine.decision(moment.seat)
    assert decision is not None
    return score_attempt(setting, engine.view(moment.seat), decision, moment, setting.ruleset.read_action(action))


def query(header: bytes, state: bytes, seat: str | None, name: str, arguments: dict[str, Any]) -> bytes:
    setting = _setting(header)
    view = setting.engine_at(state).view(seat)
    return msgspec.json.encode(setting.ruleset.queries()[name](setting.kit, view, arguments))


def suggest(header: bytes, state: bytes, seat: str) -> object:
    setting = _setting(header)
    captain = make_bot(setting.ruleset, setting.kit, "captain", seat)
    return to_json_data(ask(captain, setting.engine_at(state), seat)[0])
