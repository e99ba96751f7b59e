"""A run's journal: its plan, its games, and whether more can be added to them."""

import os
from array import array
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from importlib.metadata import version

from msgspec import Struct

from hexfleet.bots import user_bots
from hexfleet.bots.lookup import bot_name
from hexfleet.engine.registry import get_ruleset
from hexfleet.formats.conversion import convert
from hexfleet.formats.nesting import check_depth
from hexfleet.games.setting import Setting
from hexfleet.lab.plan.matchups import Outcome, changed_files, matchup, own_bots
from hexfleet.lab.plan.plans import Plan, make_plan
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.journal import Journal, JournalFormat
from hexfleet.support.text import join

_BLOCK = 64


class JournalLine(Struct):
    # A digest of all that decides the games: the match-up and the seed.
    of: str
    outcome: Outcome


LAB_JOURNAL = JournalFormat("hexfleet-lab-journal", 1, "a journal of the lab", "plan", JournalLine)


class PlayedGames:
    """Holds only where each earlier game is in the file, so that memory does not grow with the run."""

    def __init__(self, path: str | os.PathLike[str], plan: Plan | None = None) -> None:
        self._journal = Journal(path, LAB_JOURNAL, create_for=plan)
        # In blocks, so that one line with a huge number does not make room for all the games before it.
        self._offsets: defaultdict[tuple[str, int], array[int]] = defaultdict(lambda: array("q", [0] * _BLOCK))
        for offset, line in self._journal.lines():
            self._offsets[line.of, line.outcome.game // _BLOCK][line.outcome.game % _BLOCK] = offset

    def has(self, key: str, game: int) -> bool:
        offsets = self._offsets.get((key, game // _BLOCK))
        return offsets is not None and offsets[game % _BLOCK] > 0

    def read(self, key: str, game: int) -> Outcome:
        return self._journal.line_at(self._offsets[key, game // _BLOCK][game % _BLOCK]).outcome

    def write(self, key: str, outcomes: Sequence[Outcome]) -> None:
        self._journal.append([JournalLine(key, outcome) for outcome in outcomes])

    def close(self) -> None:
        self._journal.close()


def read_plan(journal: str | os.PathLike[str]) -> Plan:
    """The plan at the head of a journal. It may be one that can only be reported on: see `why_not_resumable`."""
    with closing(Journal(journal, LAB_JOURNAL)) as file:
        check_depth(file.subject, str(journal))
    plan = convert(file.subject, Plan, f"plan in {journal}")
    try:
        _check_read_plan(plan)
    except InputError as error:
        raise InputError(f"{journal}, line 1: {error}") from None
    return plan


def _check_read_plan(plan: Plan) -> None:
    """A journal may have been edited."""
    played, search = plan.matchup, plan.solve
    if not played.seatings or any(len(bots) != len(played.seats) for bots in played.seatings):
        raise InputError("Each seating must have one bot for each seat.")
    try:
        setting = Setting(played.header)
        matchup(setting.scenario, bots="random", rules=dict(setting.rules), max_actions=played.max_actions)
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"The scenario's seats and set-up do not fit together, at {shorten(error)}. Was it edited?"
        ) from None
    # A run can be reported on without its bots, if they were the user's own or those of another revision.
    for bot in played.bots if played.header.revision == setting.ruleset.revision else ():
        if bot.partition(":")[0] not in played.bot_files:
            bot_name(setting.ruleset, bot)
    again = make_plan(
        played,
        seed=plan.seed,
        games=plan.games,
        precision=plan.precision,
        sweep=plan.sweep or None,
        solve=search.key if search else None,
        between=search.values if search else None,
        even=[search.seat, *search.rivals] if search else (),
    )
    # A search that began with two values has no room between them, so it too comes out the same.
    if (again.sweep, again.solve) != (plan.sweep, search):
        raise InputError("The sweep or the search is not as the lab wrote it.")


def why_not_resumable(plan: Plan, name: str) -> str:
    """Why no game can be added to a run that has begun. Empty if its games would still be played as they were."""
    played, header = plan.matchup, plan.matchup.header
    ruleset = get_ruleset(header.ruleset)
    if header.revision != ruleset.revision:
        return (
            f"{name} was begun under revision {header.revision} of {ruleset.title}, and this is revision "
            f"{ruleset.revision}. Games under two revisions cannot be pooled, so start a new run."
        )
    if played.release != (release := version("hexfleet")):
        return (
            f"{name} was begun with Hexfleet {shorten(played.release)}, and this is {release}, whose bots may play "
            "differently. Their games cannot be pooled, so start a new run."
        )
    for bot in own_bots(ruleset, played.seatings):
        try:
            now = user_bots.file_digests(ruleset.id, bot_name(ruleset, bot))
        except InputError as error:
            return f"{name} cannot go on without its bots. {error}"
        if bot not in played.bot_files:
            fault = f"does not say which version of the bot '{bot}' played its games"
        elif changed := changed_files(played.bot_files[bot], now):
            fault = f"was begun with another version of the bot '{bot}': {shorten(join(changed), 200)} changed"
        else:
            continue
        return f"{name} {fault}. Games of two versions cannot be pooled, so start a new run."
    return ""
