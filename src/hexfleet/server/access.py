"""Who may use a route. On a shared server every write needs the host's key, unless its route says otherwise."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from hexfleet.core.errors import InputError
from hexfleet.core.text import decode
from hexfleet.server.errors import HostKeyError

HEADER = "X-Host-Key"
VARIABLE = "HEXFLEET_HOST_KEY"
SHORTEST_KEY = 16

# As a route's `opt`. OPEN is for a write that checks a seat's token itself, or that changes nothing.
OPEN = {"host_key": False}
HOST_ONLY = {"host_key": True}


@dataclass(frozen=True)
class Access:
    """How the server is reached."""

    # Whether the socket is on loopback.
    loopback: bool = True
    # Where friends reach it, if the operator said: the address of a proxy, say.
    public_url: str = ""
    # Where others on the same network might reach it.
    local_urls: tuple[str, ...] = ()
    # Empty if only this computer can reach the server.
    host_key: str = ""

    def is_host(self, connection: ASGIConnection[Any, Any, Any, Any]) -> bool:
        given = connection.headers.get(HEADER, "").strip()
        return not self.host_key or secrets.compare_digest(given.encode(), self.host_key.encode())


def require_host(connection: ASGIConnection[Any, Any, Any, Any]) -> None:
    if not connection.app.state.access.is_host(connection):
        if connection.headers.get(HEADER):
            raise HostKeyError("That is not this server's host key.")
        raise HostKeyError(f"Only the host can do this. Send the host key as '{HEADER}: KEY'.")


async def host_guard(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
    if handler.opt.get("host_key", connection.scope.get("method") not in ("GET", "HEAD", "OPTIONS")):
        require_host(connection)


def host_key(folder: Path) -> str:
    """The key from the environment, or else from the data folder, where one is made at first."""
    path = folder / "host-key"
    key, source = os.environ.get(VARIABLE, "").strip(), VARIABLE
    if not key:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not (path.exists() and path.stat().st_size):
                path.touch(0o600)
                path.write_text(secrets.token_urlsafe(24) + "\n", "utf-8")
            key, source = decode(path.read_bytes()).strip(), str(path)
        except OSError as error:
            raise InputError(f"Cannot keep the host key in {path}: {error.strerror}.") from error
    if len(key) < SHORTEST_KEY or not (key.isascii() and key.isprintable()):
        raise InputError(f"The host key in {source} must be at least {SHORTEST_KEY} plain ASCII characters.")
    return key
