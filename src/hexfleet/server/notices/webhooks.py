"""Sending one message to Discord, Slack or ntfy, as each asks to be sent to, and only at the operator's hosts."""

import asyncio
import html
import math
import re
import time
from collections.abc import Iterable
from email.utils import parsedate_to_datetime
from functools import cached_property
from ssl import SSLContext
from typing import Any

import httpx

from hexfleet.server.storage.metadata import Webhook
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.text import clean, join

# For the whole exchange. The library's own timeout is for each read, which a slow reply can pass many times.
TIMEOUT_SECONDS = 5.0
LONGEST_PAUSE_SECONDS = 24 * 3600.0
MAX_URL = 2000
# Worth another try: a timeout, too early, and too many. So is any status from 500 up.
_TEMPORARY = (408, 425, 429)


class DeliveryError(InputError):
    def __init__(self, message: str, *, permanent: bool = False, retry_after: float = 0) -> None:
        super().__init__(message)
        # Whether the address will never work, and so must not be used again.
        self.permanent = permanent
        # The seconds that the service asked to be left alone.
        self.retry_after = retry_after


def origin_of(text: str) -> str:
    """`scheme://host[:port]`, read by the library that will send to it. Empty if it is not a plain web address."""
    try:
        url = httpx.URL(text)
        plain = url.scheme in ("http", "https") and url.host and not url.userinfo and 0 < (url.port or 1) < 2**16
    except (httpx.InvalidURL, ValueError):
        return ""
    return f"{url.scheme}://{url.netloc.decode()}" if plain else ""


def allowed_origins(hosts: Iterable[str]) -> tuple[str, ...]:
    """The origins that the operator's list of hosts allows. A bare host means HTTPS."""
    origins = []
    for host in (word for listed in hosts for word in clean(listed).replace(",", " ").split()):
        address = host if "://" in host else f"https://{host}"
        if not (origin := origin_of(address)) or "*" in host or httpx.URL(address).raw_path != b"/":
            raise InputError(f"--webhook-host takes a host alone, such as discord.com, not '{shorten(host)}'.")
        origins.append(origin)
    return tuple(dict.fromkeys(origins))


def _request(webhook: Webhook, text: str, link: str) -> dict[str, Any]:
    """Names in the text are users', so none of it may ping anyone, or become a link with other words on it."""
    if webhook.service == "discord":
        plain = re.sub(r"[\\*_~`|[\]]", r"\\\g<0>", text)
        return {"json": {"content": f"{plain} <{link}>", "allowed_mentions": {"parse": []}}}
    if webhook.service == "slack":
        return {"json": {"text": f"{html.escape(text, quote=False)} <{link}>", "unfurl_links": False}}
    return {"content": text.encode(), "headers": {"Title": "Hexfleet", "Click": link, "Tags": "game_die"}}


def _retry_after(header: str) -> float:
    """The header holds seconds or a date."""
    try:
        seconds = parsedate_to_datetime(header).timestamp() - time.time() if ":" in header else float(header)
    except ValueError:
        return 0
    return min(seconds, LONGEST_PAUSE_SECONDS) if seconds > 0 else 0


def _too_many(host: str, seconds: float) -> DeliveryError:
    when = f"in {math.ceil(seconds):,} s" if seconds else "later"
    return DeliveryError(f"{host} takes no more messages just now. Try again {when}.", retry_after=seconds)


class WebhookSender:
    def __init__(self, origins: tuple[str, ...]) -> None:
        self.origins = origins
        # When each address may be used again. ntfy counts all that one sender sends, so there it is the whole host.
        self._paused_until: dict[str, float] = {}

    def check(self, url: str) -> None:
        if not self.origins:
            raise InputError("This server sends no webhooks. Its host can allow some with --webhook-host.")
        if len(url) > MAX_URL or not (origin := origin_of(url)):
            raise InputError("That is not a webhook's address. One starts with https://, and has no user name.")
        if origin not in self.origins:
            raise InputError(f"This server sends webhooks only to {join(self.origins)}, not to {shorten(origin)}.")

    def send(self, webhook: Webhook, text: str, link: str) -> None:
        self.check(webhook.url)
        host, now = origin_of(webhook.url), time.time()
        limited = host if webhook.service == "ntfy" else webhook.url
        if (wait := self._paused_until.get(limited, 0) - now) > 0:
            raise _too_many(host, wait)
        try:
            reply = asyncio.run(self._post(webhook.url, _request(webhook, text, link)))
        except (TimeoutError, httpx.TimeoutException):
            raise DeliveryError(f"{host} did not answer within {TIMEOUT_SECONDS:g} seconds.") from None
        except httpx.HTTPError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                cure = "The host can name a private authority's certificate in SSL_CERT_FILE."
                raise DeliveryError(f"This server does not trust the certificate of {host}. {cure}") from None
            raise DeliveryError(f"{host} could not be reached ({type(error).__name__}).") from None
        if reply.is_success:
            return
        status, wait = reply.status_code, _retry_after(reply.headers.get("retry-after", ""))
        if status < 500 and status not in _TEMPORARY:
            raise DeliveryError(f"{host} answered {status}. Check the address.", permanent=True)
        if wait:
            others = {key: until for key, until in self._paused_until.copy().items() if until > now}
            self._paused_until = others | {limited: time.time() + wait}
        raise _too_many(host, wait) if status == 429 else DeliveryError(f"{host} answered {status}.", retry_after=wait)

    @cached_property
    def _trust(self) -> SSLContext:
        """The usual authorities, and this computer's own, such as one that SSL_CERT_FILE names."""
        context = httpx.create_ssl_context(trust_env=False)
        context.load_default_certs()
        return context

    async def _post(self, url: str, request: dict[str, Any]) -> httpx.Response:
        # It uses no proxy and follows no redirect, which could lead to a host that the operator did not allow.
        client = httpx.AsyncClient(verify=self._trust, follow_redirects=False, trust_env=False, timeout=None)
        # As a stream, so that the reply's body is never read.
        async with client, asyncio.timeout(TIMEOUT_SECONDS), client.stream("POST", url, **request) as reply:
            return reply
