"""Opening a game's sub-games, having bots fight them, and bringing each result home exactly once.

A save that leaves such work to do marks its game as a waiting bot does, so some process takes it up whatever is
killed. Each piece of work is one conditional save that first looks whether it is still wanted, so it is safe to repeat.
"""

import logging
from functools import partial

from msgspec.structs import replace

from hexfleet.bots.ladder import RUNGS
from hexfleet.engine.dice import DiceStream
from hexfleet.engine.sub_games import COMMANDER, SubGame, SubGameResult
from hexfleet.games.game import Game, sub_game_setting
from hexfleet.server.jobs import worker_jobs
from hexfleet.server.jobs.queues import QUICK_BOTS, SLOW_BOTS, JobError, JobQueue
from hexfleet.server.notices.notifier import notice_reasons, notices_owed
from hexfleet.server.storage import deadlines, sub_game_links
from hexfleet.server.storage.contests.match import Waits
from hexfleet.server.storage.metadata import Parent, SubGameLink
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import Change, StoredGame
from hexfleet.support.errors import InputError

log = logging.getLogger("hexfleet.server")

RANKS = set(RUNGS) - {"random"}


class SubGameKeeper:
    def __init__(self, store: GameStore, change: Change) -> None:
        self._store = store
        self._change = change

    def work(self, stored: StoredGame, queue: JobQueue) -> JobQueue | None:
        """Do one piece of a game's work. Gives the queue in which to look at it again."""
        game, metadata = stored.game, stored.metadata
        if not sub_game_links.has_work(game, metadata):
            return None
        if metadata.parent:
            self._report(stored.id, metadata.parent)
        elif sub_game_links.out_of_date(game, metadata):
            self._change(stored.id, self._tell)
        elif not (unopened := _unopened(stored)):
            self._change(stored.id, _run_on)
        # People first, so that they can begin while the bots fight.
        elif wanted := [each for each in unopened if _has_people(game, each)]:
            self._change(stored.id, partial(_open, wanted[0].key))
        elif queue is SLOW_BOTS:
            self._fight(stored, unopened[0].key)
        else:
            return SLOW_BOTS
        return QUICK_BOTS

    def _fight(self, stored: StoredGame, key: str) -> None:
        try:
            result = SLOW_BOTS.run(worker_jobs.fight, worker_jobs.WorkerPosition.of(stored.game), key)
        except JobError as fault:
            result = SubGameResult(key, problem=f"The bots that fought it {fault}.")

        def take(now: StoredGame) -> bool:
            # Not if a restore has changed the dice, and perhaps the battle that has this key.
            if now.game.dice != stored.game.dice or all(each.key != key for each in _unopened(now)):
                return False
            _take(now, result)
            return True

        self._change(stored.id, take)

    def _tell(self, parent: StoredGame) -> bool:
        """Pass a change of players on to one sub-game, in the save that notes that it was told."""
        for key in sub_game_links.out_of_date(parent.game, parent.metadata):
            link = parent.metadata.sub_games[key]
            parent.next_game = child = self._store.load(link.id)
            before, now = notice_reasons(child), sub_game_links.standing(parent.game, link)
            if not child.game.finished:
                _reseat(child, link.told or {}, now, parent.game.bots)
            child.notices_owed, link.told = notices_owed(child, before, None), now
            return True
        return False

    def _report(self, game_id: str, parent: Parent) -> None:
        with self._store.history(game_id) as (child, entries, state_after):
            if not child.game.finished:
                return  # a restore has taken it back
            child.game.entries = list(entries)
            result = replace(child.game.as_result(parent.key, state_after), in_person=True)

        def take(stored: StoredGame) -> bool:
            link = stored.metadata.sub_games.get(parent.key)
            if link is None or link.id != game_id or link.told is None:
                return False
            # A restore changes the parent's version too, so one that comes after this look fails the save.
            if self._store.metadata(game_id).dice != child.game.dice:
                return False
            link.told = None
            if not stored.game.finished:
                _take(stored, result)
            return True

        def note(stored: StoredGame) -> bool:
            assert stored.metadata.parent
            stored.metadata.parent.reported = True
            return stored.game.dice == child.game.dice

        link = self._change(parent.id, take).metadata.sub_games.get(parent.key)
        if link is None or link.id != game_id or link.told is None:
            self._change(game_id, note)


def leave_to_bots(child: StoredGame) -> None:
    """For a sub-game in which a deadline has passed."""
    _reseat(child, {}, dict.fromkeys(child.game.seats, True), {})
    child.say("Time ran out, so bots will finish this battle.")


def _unopened(stored: StoredGame) -> list[SubGame]:
    return [each for each in stored.game.sub_games if each.key not in stored.metadata.sub_games]


def _has_people(game: Game, sub_game: SubGame) -> bool:
    return sub_game.in_person and any(seat not in game.bots for seat in sub_game.seats.values())


def _take(stored: StoredGame, result: SubGameResult) -> None:
    if result.problem:
        log.warning("A battle of game %s could not be fought. %s", stored.id, result.problem)
    stored.game.take_result(result)


def _run_on(stored: StoredGame) -> bool:
    """For a seat's export from the middle of a battle that the seat knew nothing of."""
    game = stored.game
    if game.waiting or game.finished or game.sub_games:
        return False
    game.take_result(None)
    return True


def _open(key: str, parent: StoredGame) -> bool:
    """Make the sub-game a stored game, in the save that links the parent to it."""
    wanted = next((each for each in _unopened(parent) if each.key == key), None)
    if wanted is None:
        return False
    try:
        # Whatever a timeout costs in the parent, here it only hands the battle to bots.
        clock = parent.game.setting.header.clock
        setting = sub_game_setting(parent.game.engine, key, clock and replace(clock, on_timeout="handover"))
        unseated = {seat: COMMANDER for seat in setting.scenario.seats if seat not in wanted.seats}
        child = StoredGame.new(Game(setting, [DiceStream.fresh()], unseated, [], []), {})
    except InputError as error:
        _take(parent, SubGameResult(key, problem=str(error)))
        return True
    child.metadata.parent = Parent(parent.id, parent.game.setting.scenario.title, key, dict(wanted.seats))
    child.metadata.started_by = parent.metadata.started_by
    if parent.metadata.match and parent.metadata.match.league:
        child.metadata.parent.waits = Waits(since=deadlines.now())
    sub_game_links.borrow_access(child.metadata, parent.metadata)
    seats = dict.fromkeys(wanted.watchers) | {there: seat for seat, there in wanted.seats.items()}
    link = parent.metadata.sub_games[key] = SubGameLink(child.id, setting.scenario.title, seats, None)
    link.told = sub_game_links.standing(parent.game, link)
    _reseat(child, {}, link.told, parent.game.bots)
    child.notices_owed = {seat: True for seat, reason in notice_reasons(child).items() if reason}
    parent.next_game = child
    return True


def _reseat(child: StoredGame, before: dict[str, bool], now: dict[str, bool], parents_bots: dict[str, str]) -> None:
    """A bot of the parent fights at its own rank, so that whoever chose the ensign does not meet the captain."""
    parent, bots = child.metadata.parent, child.game.bots
    assert parent
    parent.forfeited = sorted({*parent.forfeited, *(seat for seat, for_good in now.items() if for_good)})
    for seat in before.keys() - now.keys() - set(parent.forfeited):
        bots.pop(seat, None)
    for seat in (now.keys() - before.keys()) | set(parent.forfeited):
        rank = parents_bots.get(parent.seats.get(seat, ""), "")
        bots.setdefault(seat, rank if rank in RANKS and rank in child.game.setting.ruleset.bots() else COMMANDER)
