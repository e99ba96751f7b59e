"""All that is stored about a game apart from its entries and its chat: one document, replaced by each write."""

import hashlib
import secrets
from typing import Literal

from msgspec import Struct

from hexfleet.core.dice import DiceStream
from hexfleet.server.errors import UnauthorisedError

Service = Literal["discord", "slack", "ntfy"]


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Webhook(Struct):
    service: Service
    # Whoever has this address can post to it, so it is never shown or logged.
    url: str
    # The server's address as this player reaches it, for the link in a notice.
    origin: str


class Chair(Struct, omit_defaults=True):
    """A person's hold on a seat."""

    # Empty in a rematch, until its player comes for the token.
    token_hash: str = ""
    # Whether the present link has been opened.
    joined: bool = False
    webhook: Webhook | None = None

    @classmethod
    def fresh(cls) -> tuple["Chair", str]:
        token = secrets.token_urlsafe(24)
        return cls(hashed(token)), token


class Rematch(Struct):
    id: str
    # Each person's seat in this game -> their seat in the next.
    seats: dict[str, str]
    # With it a player's token here gives their token there, which therefore need not be stored.
    salt: str


class Papers(Struct, kw_only=True):
    """A new field needs a default. A viewer is a seat, or "" for the spectators."""

    version: int = 1
    dice: list[DiceStream]
    bots: dict[str, str]
    undos: dict[str, int]
    conceded: list[str]
    chairs: dict[str, Chair]
    # Viewer -> the number and stamp of its latest frame.
    frames: dict[str, tuple[int, str]] = {}
    # Seat -> how many chat messages it can read.
    messages: dict[str, int] = {}
    rematch: Rematch | None = None

    def viewer(self, token: str | None) -> str | None:
        """The seat that a token holds. With no token, None: a spectator."""
        return None if token is None else self.seat(token)

    def seat(self, token: str | None) -> str:
        if token is None:
            raise UnauthorisedError("A spectator cannot do this. Send a seat's token as 'Authorization: Bearer TOKEN'.")
        given = hashed(token)
        for seat, chair in self.chairs.items():
            if secrets.compare_digest(chair.token_hash, given):
                return seat
        raise UnauthorisedError("That token belongs to no seat in this game. Its link may have been replaced.")
