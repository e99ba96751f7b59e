"""'Your turn' notices to Discord, Slack or ntfy. They go only to the operator's hosts, and never hold up a move."""

import html
import logging
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import httpx
from sqlalchemy.exc import SQLAlchemyError

from hexfleet.core.errors import InputError, shorten
from hexfleet.core.text import clean, join
from hexfleet.server import outbox
from hexfleet.server.papers import Webhook
from hexfleet.server.store import GameStore, Stored

log = logging.getLogger("hexfleet.server")

SENDERS = 8
# How often it looks for the notices that another process has left.
SWEEP_SECONDS = 5.0
TIMEOUT_SECONDS = 5.0
# After a failure that may pass, a notice is tried again after each of these waits.
RETRY_SECONDS = (10.0, 60.0, 600.0, 3600.0, 6 * 3600.0)
MAX_URL = 2000


class DeliveryError(InputError):
    def __init__(self, message: str, lasting: bool) -> None:
        super().__init__(message)
        self.lasting = lasting


def origin_of(text: str) -> str:
    """`scheme://host[:port]`, read by the library that will send to it. Empty if it is not a plain web address."""
    try:
        url = httpx.URL(text)
        plain = url.scheme in ("http", "https") and url.host and not url.userinfo and 0 < (url.port or 1) < 2**16
    except (httpx.InvalidURL, ValueError):
        return ""
    return f"{url.scheme}://{url.netloc.decode()}" if plain else ""


def allowed_origins(hosts: Iterable[str]) -> tuple[str, ...]:
    """From the operator's words. A bare host means HTTPS."""
    origins = []
    for host in (word for listed in hosts for word in clean(listed).replace(",", " ").split()):
        address = host if "://" in host else f"https://{host}"
        if not (origin := origin_of(address)) or "*" in host or httpx.URL(address).raw_path != b"/":
            raise InputError(f"--webhook-host takes a host alone, such as discord.com, not '{shorten(host)}'.")
        origins.append(origin)
    return tuple(dict.fromkeys(origins))


def _request(webhook: Webhook, text: str, link: str) -> dict[str, Any]:
    """Names in the text are users', so none of it may ping anyone."""
    if webhook.service == "discord":
        return {"json": {"content": f"{text} <{link}>", "allowed_mentions": {"parse": []}}}
    if webhook.service == "slack":
        return {"json": {"text": f"{html.escape(text, quote=False)} <{link}>", "unfurl_links": False}}
    return {"content": text.encode(), "headers": {"Title": "Hexfleet", "Click": link, "Tags": "game_die"}}


def _news(stored: Stored, seat: str) -> str:
    """Only what a spectator could know."""
    game = stored.game
    title = game.setting.scenario.title
    if stored.papers.rematch:
        return f"A rematch of {title} is waiting for you."
    if game.result:
        return f"{title} is over: {f'{join(game.result.winners)} won' if game.result.winners else 'a draw'}."
    if stored.decision_id(seat):
        return f"Your turn as {seat} in {title} ({f'turn {game.turn}' if game.turn else 'set-up'})."
    return ""


def calls(stored: Stored) -> dict[str, object]:
    """What each seat with a webhook is called to. A notice is due when this changes to something."""
    ended = stored.game.finished and ("over", stored.papers.rematch is None)
    hooked = (seat for seat, chair in stored.papers.chairs.items() if chair.webhook)
    return {seat: ended or stored.decision_id(seat) for seat in hooked}


def owed(stored: Stored, before: dict[str, object], actor: str | None) -> dict[str, bool]:
    """True for each seat that a change has called, and False for the one that made it."""
    return {
        seat: seat != actor
        for seat, call in calls(stored).items()
        if seat == actor or (call and seat in before and call != before[seat])
    }


class Notifier:
    """Sends what is due in the outbox, whichever process put it there."""

    def __init__(self, store: GameStore, origins: tuple[str, ...]) -> None:
        self.origins = origins
        self._store = store
        self._dispatcher = threading.Thread(target=self._dispatch, name="notices", daemon=True)
        self._threads = ThreadPoolExecutor(SENDERS, "webhooks")
        self._sending: list[Future[None]] = []
        self._woken = threading.Event()
        self._closed = False
        if origins:
            # It follows no redirect, which could lead to a host that the operator did not allow.
            self._client = httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False, trust_env=False)

    def start(self) -> None:
        if self.origins:
            self._dispatcher.start()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        """It waits for the notices that are on their way, so that the next start does not send them again."""
        self._closed = True
        self.wake()
        if self._dispatcher.is_alive():
            self._dispatcher.join()
        self._threads.shutdown()

    def check(self, url: str) -> None:
        if not self.origins:
            raise InputError("This server sends no webhooks. Its host can allow some with --webhook-host.")
        if len(url) > MAX_URL or not (origin := origin_of(url)):
            raise InputError("That is not a webhook's address. One starts with https://, and has no user name.")
        if origin not in self.origins:
            raise InputError(f"This server sends webhooks only to {join(self.origins)}, not to {shorten(origin)}.")

    def send(self, game_id: str, webhook: Webhook, text: str) -> None:
        self.check(webhook.url)
        host = origin_of(webhook.url)
        request = _request(webhook, text, f"{webhook.origin}/games/{game_id}")
        try:
            # As a stream, so that the reply's body is never read.
            with self._client.stream("POST", webhook.url, **request) as reply:
                status = reply.status_code
        except httpx.HTTPError as error:
            raise DeliveryError(f"{host} could not be reached ({type(error).__name__}).", lasting=False) from None
        if not 200 <= status < 300:
            raise DeliveryError(f"{host} answered {status}. Check the address.", status < 500 and status != 429)

    def _dispatch(self) -> None:
        while not self._closed:
            wait = SWEEP_SECONDS
            try:
                wait = min(wait, self._hand_out())
            except Exception as error:
                log.warning("Cannot look for notices that are waiting: %s", error)
            self._woken.wait(wait)
            self._woken.clear()

    def _hand_out(self) -> float:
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
        again_in = None
        try:
            stored = self._store.load(notice.game)
            if (webhook := stored.papers.chairs[notice.seat].webhook) and (text := _news(stored, notice.seat)):
                self.send(notice.game, webhook, text)
        except Exception as error:
            log.warning("A notice for %s in game %s was not delivered: %s", notice.seat, notice.game, error)
            if not (isinstance(error, DeliveryError) and error.lasting) and notice.tries <= len(RETRY_SECONDS):
                again_in = RETRY_SECONDS[notice.tries - 1]
        try:
            with self._store.transaction() as db:
                outbox.settle(db, notice, again_in)
        except SQLAlchemyError as error:
            log.warning("A notice for %s in game %s may be sent twice: %s", notice.seat, notice.game, error)
