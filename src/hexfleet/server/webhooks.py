"""'Your turn' notices to Discord, Slack or ntfy. They go only to the operator's hosts, and never hold up a move."""

import html
import logging
import threading
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx

from hexfleet.core.errors import InputError, shorten
from hexfleet.core.text import clean, join
from hexfleet.server.papers import Webhook
from hexfleet.server.store import GameStore, Stored

log = logging.getLogger("hexfleet.server")

# A seat that has just moved or been told is told again only after this long, and only if it is still awaited.
QUIET_SECONDS = 60.0
TIMEOUT_SECONDS = 5.0
# After a failure that may pass, a notice is tried again after each of these waits.
RETRY_SECONDS = (10.0, 60.0, 600.0)
MAX_URL = 2000

_Seat = tuple[str, str]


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


class Notifier:
    def __init__(self, store: GameStore, origins: tuple[str, ...]) -> None:
        self.origins = origins
        self._store = store
        self._threads = ThreadPoolExecutor(8, "webhooks")
        self._changed = threading.Condition()
        self._closed = False
        # When each notice is due, and how often it has failed.
        self._due: dict[_Seat, tuple[float, int]] = {}
        self._quiet_until: dict[_Seat, float] = {}
        if origins:
            # It follows no redirect, which could lead to a host that the operator did not allow.
            self._client = httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False, trust_env=False)
            threading.Thread(target=self._dispatch, name="notices", daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def check(self, url: str) -> None:
        if not self.origins:
            raise InputError("This server sends no webhooks. Its host can allow some with --webhook-host.")
        if len(url) > MAX_URL or not (origin := origin_of(url)):
            raise InputError("That is not a webhook's address. One starts with https://, and has no user name.")
        if origin not in self.origins:
            raise InputError(f"This server sends webhooks only to {join(self.origins)}, not to {shorten(origin)}.")

    def game_changed(self, stored: Stored, before: dict[str, object], actor: str | None) -> None:
        now = time.monotonic()
        with self._changed:
            for seat, call in calls(stored).items():
                key = (stored.id, seat)
                if seat == actor:
                    self._quiet_until[key] = now + QUIET_SECONDS
                    self._due.pop(key, None)
                elif call and seat in before and call != before[seat]:
                    self._due[key] = (self._quiet_until.get(key, now), 0)
                    self._changed.notify()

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
        with self._changed:
            while not self._closed:
                now = time.monotonic()
                self._quiet_until = {key: until for key, until in self._quiet_until.items() if until > now}
                for key in [key for key, (due, _) in self._due.items() if due <= now]:
                    self._quiet_until[key] = now + QUIET_SECONDS
                    self._threads.submit(self._deliver, key, self._due.pop(key)[1])
                self._changed.wait(min((due - now for due, _ in self._due.values()), default=None))

    def _deliver(self, key: _Seat, failures: int) -> None:
        game_id, seat = key
        try:
            stored = self._store.load(game_id)
            if (webhook := stored.papers.chairs[seat].webhook) and (text := _news(stored, seat)):
                self.send(game_id, webhook, text)
        except Exception as error:
            log.warning("A notice for %s in game %s was not delivered: %s", seat, game_id, error)
            if isinstance(error, DeliveryError) and not error.lasting and failures < len(RETRY_SECONDS):
                with self._changed:
                    self._due.setdefault(key, (time.monotonic() + RETRY_SECONDS[failures], failures + 1))
                    self._changed.notify()
