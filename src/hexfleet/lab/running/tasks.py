"""The work that a worker does for a run. A match-up comes as JSON, under which the worker keeps it set up."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

import msgspec

from hexfleet.bots import user_bots
from hexfleet.games.record import write_record
from hexfleet.games.setting import Setting
from hexfleet.lab.plan.matchups import Matchup, Outcome, changed_files
from hexfleet.lab.running.playing import play_game, replay
from hexfleet.lab.running.stall_timer import StallTimer
from hexfleet.support.errors import HexfleetError, InputError, shorten


def play_games(packed: bytes, seed: int, games: list[int]) -> tuple[list[Outcome], float]:
    """Their outcomes, and the seconds that they took."""
    with _stopping_the_run():
        matchup, setting = _set_up(packed)
        began = time.perf_counter()
        with StallTimer() as timer:
            outcomes = [play_game(matchup, setting, seed, game, timer) for game in games]
        return outcomes, time.perf_counter() - began


def record_game(packed: bytes, outcome: Outcome) -> bytes | None:
    with _stopping_the_run():
        game = replay(_set_up(packed)[0], outcome)
        return write_record(game.record()) if game else None


@contextmanager
def _stopping_the_run() -> Iterator[None]:
    """A game's own faults are in its outcome. Any other ends the run, with a message that is fit to show."""
    try:
        yield
    except HexfleetError as error:
        raise HexfleetError(str(error)) from None
    except Exception as error:
        cause = f"{type(error).__name__}: {shorten(error, 300)}"
        raise HexfleetError(f"A game could not be measured or recorded. {cause}") from error


@lru_cache(maxsize=256)
def _set_up(packed: bytes) -> tuple[Matchup, Setting]:
    matchup = msgspec.json.decode(packed, type=Matchup)
    setting = Setting(matchup.header)
    if setting.ruleset.revision != matchup.header.revision:
        raise InputError(
            f"The run is for revision {matchup.header.revision} of {setting.ruleset.title}, and a worker has "
            f"revision {setting.ruleset.revision}."
        )
    setting.checked_bots(dict(zip(matchup.seats, matchup.seatings[0], strict=True)))
    for bot, files in matchup.bot_files.items():
        _check_code(matchup.header.ruleset, bot, tuple(files.items()))
    return matchup, setting


@cache
def _check_code(ruleset: str, bot: str, files: tuple[tuple[str, str], ...]) -> None:
    """Check the bot's files once in each worker, as it loads the bot. A later edit does not reach its games."""
    changed = changed_files(dict(files), user_bots.file_digests(ruleset, bot))
    if code := [name for name in changed if name.endswith(".py")]:
        raise InputError(f"A worker has another version of the bot '{bot}' than the run began with: {code[0]} differs.")
