"""Tours on the server: making them, taking orders, opening their battles and bringing the results home.

A battle is written together with the tour's note of it. Its result is applied by whoever next reads the tour, in the
one conditional write that also removes that note. So a kill loses nothing, and of two racing readers one applies it.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import Struct
from sqlalchemy import Connection

from hexfleet.engine.dice import DiceStream
from hexfleet.engine.registry import get_ruleset
from hexfleet.fleets.survivors import ship_outcomes
from hexfleet.fleets.tour.debrief import BattleResult, debrief
from hexfleet.fleets.tour.offers import mission_scenario
from hexfleet.fleets.tour.orders import Order, chosen_offer, give_order, set_out
from hexfleet.fleets.tour.state import Tour
from hexfleet.games.game import Game
from hexfleet.games.setting import Setting
from hexfleet.server.errors import ConflictError, NotFoundError, RaceError, SignOutRaceError, UnauthorisedError
from hexfleet.server.play.game_service import ATTEMPTS, GameService
from hexfleet.server.play.player_seats import device_token, take
from hexfleet.server.storage import browsers, receipts, tours
from hexfleet.server.storage.club import holdings, quotas
from hexfleet.server.storage.club.devices import SignedIn
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.metadata import HOST, SeatAccess, TourLink, derived, hashed
from hexfleet.server.storage.stored_game import StoredGame
from hexfleet.server.storage.tours import StoredTour

T = TypeVar("T")


class _CreatedTour(Struct):
    """What is kept of a request for a new tour."""

    id: str
    salt: str


class BattleSeat(NamedTuple):
    game: str
    seat: str
    token: str


class TourService:
    def __init__(self, games: GameService) -> None:
        self._games, self._store, self._database = games, games.store, games.database

    def create(
        self, make: Callable[[], Tour], request_id: str | None, content: object, player: Player | None = None
    ) -> tuple[str, str]:
        """Store a new tour, once for each request. Gives its id and its token."""
        secret = request_id or secrets.token_hex(24)

        def store(keep: receipts.Keep[_CreatedTour]) -> _CreatedTour:
            made = _CreatedTour(secrets.token_hex(8), secrets.token_hex(24))
            access = (player.seat if player else SeatAccess)(hashed(derived(made.salt, secret)))
            stored = StoredTour(made.id, make(), access)
            with self._store.transaction() as db:
                _admit(db, stored)
                keep(db, made)
                tours.write(db, stored)
            return made

        made = receipts.once(self._database, request_id, ("tour", player and player.id, content), _CreatedTour, store)
        return made.id, derived(made.salt, secret)

    def open(self, tour_id: str, token: str | None) -> StoredTour:
        """The tour, with the result of its battle applied if that is over."""

        def attempt() -> StoredTour:
            stored = self._load(tour_id, token)
            if stored.tour.battle and (result := self._result(stored.tour.battle.game)):
                debrief(stored.tour, result)
                self._save(stored)
                return self._load(tour_id, token)
            return stored

        return _until_no_race(attempt)

    def order(self, tour_id: str, token: str | None, revision: int, order: Order, request_id: str | None) -> StoredTour:
        def attempt() -> StoredTour:
            stored = self.open(tour_id, token)
            if not stored.access.is_repeat(request_id, revision, order):
                _check_revision(stored, revision)
                give_order(stored.tour, order)
                self._save(stored)
            return stored

        return _until_no_race(attempt)

    def launch(self, tour_id: str, token: str | None, revision: int, number: int, request_id: str | None) -> BattleSeat:
        """Take one of the missions on offer."""

        def attempt() -> None:
            stored = self.open(tour_id, token)
            if stored.access.is_repeat(request_id, revision, number):
                return
            _check_revision(stored, revision)
            tour, offer = stored.tour, chosen_offer(stored.tour, number)
            scenario = mission_scenario(tour, offer)
            setting, (own, enemy) = Setting.of(scenario, get_ruleset(tour.ruleset).rules_for(scenario)), scenario.seats
            # Nobody has this seat's first token. Each of the tour's tokens is given one of its own.
            game = Game(setting, [DiceStream.fresh()], {enemy: offer.bot}, [], [])
            battle = StoredGame.new(game, {own: SeatAccess.fresh()[0]})
            battle.metadata.seat_access[own].hold_as(stored.access)
            battle.start_as(stored.access.player or HOST)
            battle.metadata.tour = TourLink(tour_id, secrets.token_hex(16))
            set_out(tour, offer, battle.id)
            stored.revision += 1
            self._store.save(battle, lambda db: tours.write(db, stored))
            if battle.needs_server:
                self._games.bots.wake(battle.id)

        _until_no_race(attempt)
        return self.seat(tour_id, token)

    def seat(self, tour_id: str, token: str | None, game_id: str | None = None) -> BattleSeat:
        """The player's seat in one of the tour's battles: by default, the latest."""
        battles = _battles((stored := self._load(tour_id, token)).tour)
        if not battles or game_id not in (None, *battles):
            raise ConflictError("This tour has no such battle.")
        assert token is not None
        game_id, presented = game_id or battles[-1], token

        def own_seat(battle: StoredGame) -> BattleSeat:
            assert battle.metadata.tour
            return BattleSeat(battle.id, battle.game.seats[0], derived(battle.metadata.tour.salt, presented))

        def admit(battle: StoredGame) -> bool:
            _, seat, own = own_seat(battle)
            if (access := battle.metadata.seat_access[seat]).takes(own):
                return False
            if access.player != stored.access.player:
                access.hold_as(stored.access)
                battle.browsers_changed = True
            elif access.epoch != stored.access.epoch:
                raise SignOutRaceError
            access.add_spare(own)
            access.joined = True
            return True

        return own_seat(self._games.change(game_id, admit))

    def remember_browser(self, tour_id: str, token: str | None, cookie: str) -> None:
        def attempt() -> None:
            stored = self._load(tour_id, token)
            if hashed(cookie) not in stored.access.browsers:
                stored.access.add_browser(cookie, browsers.own_token(stored.access, cookie))
                self._write(stored)

        _until_no_race(attempt)

    def tokens_of(self, cookie: str) -> dict[str, str]:
        """A token for each tour that this browser has opened."""
        found = tours.access_of(self._database, cookie)
        return {tour_id: browsers.own_token(access, cookie) for tour_id, access in found.items()}

    def device_tokens(self, caller: SignedIn) -> dict[str, str]:
        """This device's token for each of its player's tours."""

        def attempt(tour_id: str) -> str:
            token, new = device_token((stored := tours.load(self._database, tour_id)).access, caller)
            if new:
                self._write(stored)
            return token

        found = {}
        for tour_id in tours.of_player(self._database, caller.player.id):
            with suppress(NotFoundError):
                found[tour_id] = _until_no_race(partial(attempt, tour_id))
        return found

    def claim(self, tour_id: str, token: str, player: Player) -> None:
        """Make a tour and its battles the player's."""

        def attempt() -> StoredTour:
            stored = self._load(tour_id, token)
            if take(stored.access, player):
                with self._store.transaction() as db:
                    _admit(db, stored)
                    tours.write(db, stored)
            elif stored.access.player != player.id:
                raise ConflictError(f"This tour is {stored.access.name}'s.")
            return stored

        def take_battle(battle: StoredGame) -> bool:
            battle.browsers_changed = take(battle.metadata.seat_access[battle.game.seats[0]], player)
            return battle.browsers_changed

        for game_id in _battles(_until_no_race(attempt).tour):
            self._games.change(game_id, take_battle)

    def remove(self, tour_id: str, token: str | None, *, by_host: bool = False) -> None:
        """Delete a tour and its battles."""

        def attempt() -> list[str]:
            stored = tours.load(self._database, tour_id) if by_host else self._load(tour_id, token)
            with self._store.transaction() as db:
                tours.remove(db, stored)
                for game_id in (battles := _battles(stored.tour)):
                    self._store.remove_in(db, game_id)
            return battles

        for game_id in _until_no_race(attempt):
            self._games.updates.announce(game_id)

    def _load(self, tour_id: str, token: str | None) -> StoredTour:
        stored = tours.load(self._database, tour_id)
        if token is None or not stored.access.takes(token):
            raise UnauthorisedError("This tour is private to its player. Open it by its own link, or send its token.")
        return stored

    def _save(self, stored: StoredTour) -> None:
        stored.revision += 1
        self._write(stored)

    def _write(self, stored: StoredTour) -> None:
        with self._store.transaction() as db:
            tours.write(db, stored)

    def _result(self, game_id: str) -> BattleResult | None:
        stored = self._store.load_whole_if_over(game_id)
        if (game := stored.game).result is None:
            return None
        return BattleResult(game.result.winners, game.conceded, ship_outcomes(game), stored.metadata.bots_changed)


def _admit(db: Connection, stored: StoredTour) -> None:
    """Check that a tour's player may have one more tour, before it becomes theirs."""
    if stored.access.player:
        holdings.admit(db, [stored.access])
        quotas.check_room_for_tour(db, stored.access.player)


def _battles(tour: Tour) -> list[str]:
    return [mission.game for mission in tour.missions] + ([tour.battle.game] if tour.battle else [])


def _check_revision(stored: StoredTour, revision: int) -> None:
    if revision != stored.revision:
        raise ConflictError("The tour has changed since you saw it, so that was not done. Look again.")


def _until_no_race(attempt: Callable[[], T]) -> T:
    for _ in range(ATTEMPTS - 1):
        with suppress(RaceError):
            return attempt()
    return attempt()
