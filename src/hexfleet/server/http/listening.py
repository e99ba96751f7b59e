"""Listening on a port."""

import errno
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType
from urllib.parse import urlsplit

import uvicorn

from hexfleet.server.access import Access, host_key, is_loopback, network_addresses
from hexfleet.server.http.app import create_app
from hexfleet.server.http.limits import MAX_STREAMS, REQUESTS_A_SECOND
from hexfleet.server.jobs import worker_jobs
from hexfleet.server.jobs.queues import BACKGROUND, FOREGROUND
from hexfleet.server.notices.webhooks import allowed_origins, origin_of
from hexfleet.server.play.game_service import GameService
from hexfleet.server.storage.database import data_folder_for, open_database
from hexfleet.support.errors import InputError, shorten

_EVERY_ADDRESS = ("0.0.0.0", "::", "")


class Server(uvicorn.Server):
    """Binds when it is made, so that its address is known and a failure is a plain error."""

    def __init__(
        self,
        host: str,
        port: int,
        database: str | None,
        *,
        data: str | None = None,
        public_url: str = "",
        webhook_hosts: Sequence[str] = (),
        rate_limit: int | None = None,
    ) -> None:
        public_url, origins = _public(public_url), allowed_origins(webhook_hosts)
        if rate_limit is not None and rate_limit < 0:
            raise InputError(f"--rate-limit must be 0 or more, not {rate_limit}.")
        self.socket = _listen(host, port)
        try:
            engine = open_database(database)
            folder = data_folder_for(engine.url, data)
            key = host_key(folder)
        except BaseException:
            self.socket.close()
            raise
        address, port = self.socket.getsockname()[:2]
        # The same address as on loopback, since a browser keeps its seats under the address.
        shown = "127.0.0.1" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        self.url = f"http://{shown}:{port}"
        loopback = is_loopback(address)
        local = [f"http://{each}:{port}" for each in network_addresses()] if host in _EVERY_ADDRESS else [self.url]
        if rate_limit is None:
            rate_limit = REQUESTS_A_SECOND if public_url or not loopback else 0
        self.access = Access(key, loopback, public_url, () if loopback else tuple(local), rate_limit)
        self.service = GameService(engine, folder, self.access, origins)
        self._signalled = False
        app = create_app(self.service, self.access)
        super().__init__(
            uvicorn.Config(
                app,
                interface="asgi3",
                log_level="warning",
                timeout_graceful_shutdown=5,
                # Longer than a proxy or a browser keeps an idle connection, so that none is closed as it is reused.
                timeout_keep_alive=130,
                server_header=False,
                # The guard reads them.
                proxy_headers=False,
            )
        )

    def serve_forever(self) -> None:
        _allow_open_files(2 * MAX_STREAMS)
        FOREGROUND.warm(worker_jobs.prepare)
        self.run([self.socket])

    def stop(self) -> None:
        self.service.updates.close()
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._signalled = True
        self.service.updates.close()
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, so that it waits for no bot. Without a signal, another server in this process may be using them.
        if self._signalled:
            FOREGROUND.close()
            BACKGROUND.close()
        # Here, since a second Ctrl+C skips the application's own shutdown.
        self.service.lab_runs.close()
        self.service.price_runs.close()
        await super().shutdown(sockets)


def _public(url: str) -> str:
    if not (url := url.strip()):
        return ""
    if not (origin := origin_of(url)) or any(urlsplit(url.rstrip("/"))[2:]):
        raise InputError(f"--public-url is a scheme and a host, as in https://games.example.org, not '{shorten(url)}'.")
    return origin


def _allow_open_files(wanted: int) -> None:
    """Each stream is an open file, of which a shell may allow as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            hint = f"If Hexfleet is already running, open http://{host}:{port}. If not, choose another --port."
            raise InputError(f"Port {port} is in use. {hint}") from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error}.") from error
    # Accepted connections inherit this. Without it each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
