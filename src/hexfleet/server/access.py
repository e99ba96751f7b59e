"""Who the host is. On a shared server every write needs the host's key, unless its route says otherwise."""

import ipaddress
import os
import secrets
import socket
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from litestar.connection import ASGIConnection

from hexfleet.server.errors import HostKeyError
from hexfleet.server.local_callers import from_another_user
from hexfleet.support.errors import InputError
from hexfleet.support.files import unicode_text

HEADER = "X-Host-Key"
PLAYER_HEADER = "X-Player-Token"
VARIABLE = "HEXFLEET_HOST_KEY"
KEY_FILE = "host-key"
SHORTEST_KEY = 16

# As a route's `opt`. OPEN is for a write that checks a seat's token itself, or that changes nothing.
OPEN = {"host_key": False}
# For a route that any player of the club may use, and the host.
CLUB = {"host_key": False, "club": True}
# In a request's state: whether it came with the token of a player other than the host's own.
SIGNED_IN_AS_GUEST = "hexfleet.guest"
_HOST_ONLY = "Only the host can do this."


@dataclass(frozen=True)
class Access:
    """How the server is reached."""

    host_key: str = field(repr=False)
    # Whether the socket is on loopback.
    loopback: bool = True
    # Where friends reach it, if the operator said: the address of a proxy, say.
    public_url: str = ""
    # Where others on the same network might reach it.
    local_urls: tuple[str, ...] = ()
    # Requests a second from one address. 0 for no limit.
    rate_limit: int = 0

    @property
    def shared(self) -> bool:
        return bool(self.public_url) or not self.loopback


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, those of a home network first."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # Addresses in 172.16/12 are mostly those of containers and virtual machines.
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def require_key(connection: ASGIConnection[Any, Any, Any, Any], refusal: str = _HOST_ONLY) -> None:
    """Refuse a caller who lacks the host key, whether the server is shared or not."""
    given = connection.headers.get(HEADER, "").strip()
    if not given:
        raise HostKeyError(f"{refusal} Send the host key as '{HEADER}: KEY'.")
    if not secrets.compare_digest(given.encode(), connection.app.state.access.host_key.encode()):
        raise HostKeyError("That is not this server's host key.")


def require_host(connection: ASGIConnection[Any, Any, Any, Any], refusal: str = _HOST_ONLY) -> None:
    """Refuse anyone but the host. Alone at their own computer, the host needs no key."""
    guest = connection.scope["state"].get(SIGNED_IN_AS_GUEST)
    if guest or connection.app.state.access.shared or from_another_user(connection.scope):
        require_key(connection, refusal)


def is_host(connection: ASGIConnection[Any, Any, Any, Any]) -> bool:
    try:
        require_host(connection)
    except HostKeyError:
        return False
    return True


def host_key(folder: Path) -> str:
    """The key from the environment, or else from the data folder, where one is made at first."""
    path = folder / KEY_FILE
    key, source = os.environ.get(VARIABLE, "").strip(), VARIABLE
    if not key:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                _make_key(path)
            key, source = unicode_text(path.read_bytes()).strip(), str(path)
        except UnicodeError:
            source = str(path)
        except OSError as error:
            raise InputError(f"Cannot keep the host key in {path}: {error.strerror}.") from error
    if len(key) < SHORTEST_KEY or not (key.isascii() and key.isprintable()):
        raise InputError(f"The host key in {source} must be at least {SHORTEST_KEY} plain ASCII characters.")
    return key


def _make_key(path: Path) -> None:
    """Whole or not at all, and readable by its owner alone. Of processes that start together, the first wins."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(0o600)
        draft.write_text(secrets.token_urlsafe(24) + "\n", "utf-8")
        try:
            with suppress(FileExistsError):
                os.link(draft, path)
        except OSError:
            draft.replace(path)  # this disk has no hard links
