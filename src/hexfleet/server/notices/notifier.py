"""'Your turn' notices: who is owed one, and sending each when it is due. They never hold up a move."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

from msgspec.structs import replace
from sqlalchemy.exc import SQLAlchemyError

from hexfleet.server.access import Access, is_loopback
from hexfleet.server.errors import NotFoundError
from hexfleet.server.notices.clock_words import with_clock
from hexfleet.server.notices.webhooks import DeliveryError, WebhookSender
from hexfleet.server.storage import outbox
from hexfleet.server.storage.club import holdings, players
from hexfleet.server.storage.metadata import Webhook
from hexfleet.server.storage.outcomes import stored_outcome
from hexfleet.server.storage.store import GameStore
from hexfleet.server.storage.stored_game import Change, StoredGame
from hexfleet.server.sweeper import Sweeper
from hexfleet.support.text import join

log = logging.getLogger("hexfleet.server")

SENDERS = 8
# How often it looks for the notices that another process has left.
SWEEP_SECONDS = 5.0
# After a temporary failure, a notice is tried again after each of these waits. They add up to three days, since
# ntfy.sh counts a sender's messages by the day.
RETRY_SECONDS = (10.0, 60.0, 600.0, 3600.0, *[6 * 3600.0] * 12)


def _is_out(stored: StoredGame, seat: str) -> bool:
    return seat in stored.game.eliminated and seat not in stored.game.conceded


def _company(stored: StoredGame, seat: str) -> str:
    """The other players' names, by which a player tells one game of a scenario from another."""
    seats = stored.metadata.seat_access
    names = dict.fromkeys(each.name for each in seats.values() if each.player not in ("", seats[seat].player))
    return f" with {join(names)}" if names else ""


def _notice_text(stored: StoredGame, seat: str) -> str:
    """The text of a seat's notice. It says only what a spectator could know."""
    game = stored.game
    title = game.setting.scenario.title
    if parent := stored.metadata.parent:
        return f"Your turn as {parent.seats[seat]} in a battle of {parent.title}." * bool(stored.decision_id(seat))
    if rematch := stored.metadata.rematch:
        what = "The next battle, with the survivors of {}," if rematch.survivors else "A rematch of {}"
        return f"{what.format(title)} is waiting for you."
    knocked_out = f"You have been knocked out of {title}, as {seat}." * _is_out(stored, seat)
    if outcome := stored_outcome(game, stored.metadata):
        nobody = "nobody won" if outcome.all_lost else "a draw"
        verdict = f"{join(map(stored.label, outcome.winners))} won" if outcome.winners else nobody
        return f"{knocked_out} It is over: {verdict}." if knocked_out else f"{title} is over: {verdict}."
    if knocked_out:
        return f"{knocked_out} The table shows how."
    if stored.decision_id(seat):
        when = f"turn {game.turn}" if game.turn else "set-up"
        return f"Your turn as {seat} in {title}{_company(stored, seat)} ({when})."
    if stored.metadata.match and not stored.metadata.seat_access[seat].joined:
        return f"{title}{_company(stored, seat)} has started. You play {seat}."
    return ""


def notice_reasons(stored: StoredGame) -> dict[str, object]:
    """Why each seat with a webhook should look at the game, if it should. A notice is due on each new reason."""
    ended = stored.game.finished and ("over", stored.metadata.rematch is None)
    hooked = (
        seat for seat, access in stored.metadata.seat_access.items() if access.webhook and not access.webhook.problem
    )
    return {seat: ended or (_is_out(stored, seat) and "out") or stored.decision_id(seat) for seat in hooked}


def notices_owed(stored: StoredGame, before: dict[str, object], actor: str | None) -> dict[str, bool]:
    """True for each seat to which a change gave a new reason, and False for the seat that made it."""
    return {
        seat: seat != actor
        for seat, reason in notice_reasons(stored).items()
        if seat == actor or (reason and seat in before and reason != before[seat])
    }


class Notifier:
    """Sends what is due in the outbox, whichever process put it there."""

    def __init__(self, store: GameStore, change: Change, access: Access, origins: tuple[str, ...]) -> None:
        self.sender = WebhookSender(origins)
        self._store = store
        self._change = change
        self._access = access
        self._sweeper = Sweeper("notices that are waiting", self._send_due, SWEEP_SECONDS)
        self._threads = ThreadPoolExecutor(SENDERS, "webhooks")
        self._sending: list[Future[None]] = []

    def start(self) -> None:
        if self.sender.origins:
            self._sweeper.start(at_once=True)

    def wake(self) -> None:
        self._sweeper.wake()

    def close(self) -> None:
        """Stop, after the notices that are on their way, so that the next start does not send them again."""
        self._sweeper.close()
        self._threads.shutdown()

    def send(self, game_id: str, seat: str, webhook: Webhook, text: str) -> None:
        """Raises DeliveryError. An address that is refused for good is not used again, and its player is told."""
        try:
            self.sender.send(webhook, text, f"{self._origin(webhook)}/games/{game_id}")
        except DeliveryError as error:
            if error.permanent:
                self._disable_webhook(game_id, seat, webhook, str(error))
            raise

    def tell_player(self, player_id: str, webhook: Webhook, text: str, path: str = "/") -> None:
        """Like `send`, for news that belongs to a player and not to one seat."""
        try:
            self.sender.send(webhook, text, f"{self._origin(webhook)}{path}")
        except DeliveryError as error:
            if error.permanent:
                self._disable_everywhere(player_id, webhook, str(error))
            raise

    def _disable_everywhere(self, player_id: str, webhook: Webhook, problem: str) -> None:
        with self._store.transaction() as db:
            player = players.find(db, [player_id], lock=True).get(player_id)
            if player and player.settings.webhook == webhook:
                holdings.set_webhook(db, player, replace(webhook, problem=problem))

    def _origin(self, webhook: Webhook) -> str:
        """A notice is read on a phone, where the loopback address would be the phone itself."""
        access = self._access
        on_loopback = is_loopback(urlsplit(webhook.origin).hostname or "")
        return access.public_url or (access.local_urls[0] if on_loopback and access.local_urls else webhook.origin)

    def _disable_webhook(self, game_id: str, seat: str, webhook: Webhook, problem: str) -> None:
        def retire(stored: StoredGame) -> bool:
            if (current := stored.metadata.seat_access[seat].webhook) is None or current != webhook:
                return False
            current.problem = problem
            stored.say(f"Your turn notices have stopped: {problem} It is under Turn notices, in the menu.", to=seat)
            return True

        access = self._change(game_id, retire).metadata.seat_access[seat]
        if webhook.everywhere:
            self._disable_everywhere(access.player, webhook, problem)

    def _send_due(self) -> float:
        """Start on the notices that are due. Gives the seconds until the next is."""
        # No more are claimed than there are threads free, so that no lease runs out in a queue.
        self._sending = [job for job in self._sending if not job.done()]
        for notice in self._store.notices(SENDERS - len(self._sending)):
            if (wait := notice.due - time.time()) > 0:
                return wait
            with self._store.transaction() as db:
                taken = outbox.claim(db, notice)
            if taken:
                self._sending.append(job := self._threads.submit(self._deliver, taken))
                job.add_done_callback(lambda _: self.wake())
        return SWEEP_SECONDS

    def _deliver(self, notice: outbox.Notice) -> None:
        again_in, rest = None, 0.0
        try:
            stored = self._store.load(notice.game)
            webhook = stored.metadata.seat_access[notice.seat].webhook
            text = with_clock(stored, notice.seat, _notice_text(stored, notice.seat))
            if text and notice.seat in stored.metadata.reminded:
                text = f"The host sends a reminder. {text}"
            if webhook and not webhook.problem and text:
                # Others may read the channel, so a battle's notice leads to its parent and keeps its own id secret.
                parent = stored.metadata.parent
                game_id, seat = (parent.id, parent.seats[notice.seat]) if parent else (notice.game, notice.seat)
                self.send(game_id, seat, webhook, text)
        except NotFoundError:
            return  # the game has been removed, and its notices with it
        except Exception as error:
            log.warning("A notice for %s in game %s was not delivered: %s", notice.seat, notice.game, error)
            failure = error if isinstance(error, DeliveryError) else DeliveryError("The server failed.")
            rest = failure.retry_after
            again_in = None if failure.permanent else self._next_try(notice, failure)
        try:
            with self._store.transaction() as db:
                outbox.settle(db, notice, again_in, rest)
        except SQLAlchemyError as error:
            log.warning("A notice for %s in game %s may be sent twice: %s", notice.seat, notice.game, error)

    def _next_try(self, notice: outbox.Notice, failure: DeliveryError) -> float | None:
        """The seconds to wait. None once it is given up, which its player is told."""
        if notice.tries > len(RETRY_SECONDS):
            message = f"A turn notice was given up after three days of tries. {failure}"
            with suppress(NotFoundError, SQLAlchemyError):
                self._change(notice.game, lambda stored: stored.say(message, to=notice.seat))
            return None
        # A service that says when to come back is believed, until that has failed a few times.
        if failure.retry_after and notice.tries <= 3:
            return failure.retry_after
        return max(failure.retry_after, RETRY_SECONDS[notice.tries - 1])
