"""All that is stored about a game apart from its entries and its chat: one document, replaced by each write."""

import hashlib
import hmac
import secrets
from typing import Literal

from msgspec import Struct, field

from hexfleet.engine.dice import DiceStream
from hexfleet.server.errors import ConflictError, UnauthorisedError
from hexfleet.server.storage.contests.match import Match, Waits

Service = Literal["discord", "slack", "ntfy"]
# The owner of all that the host has, and the id of the host's own player.
HOST = "host"
KEPT_DONE_REQUESTS = 32
KEPT_SPARES = 50
KEPT_SEAT_REQUESTS = 200


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def derived(salt: str, secret: str) -> str:
    """A token that can be given again to whoever has the secret, and so need not be stored."""
    return hmac.new(salt.encode(), secret.encode(errors="replace"), "sha256").hexdigest()[:48]


class Webhook(Struct):
    service: Service
    # Whoever has this address can post to it, so it is never shown or logged.
    url: str
    # The server's address as this player reaches it, for the link in a notice.
    origin: str
    # Why it is no longer used, once its service has refused it for good.
    problem: str = ""
    # Whether it is the one that a player has set for all of their games.
    everywhere: bool = False


class Invitation(Struct):
    """An offer of a seat, which one person can take."""

    hash: str
    # With the request for it, this gives the invitation again.
    salt: str


class SeatAccess(Struct, omit_defaults=True):
    """The tokens that play a person's seat, and where its notices go."""

    # Empty in a rematch, until its player comes for the token.
    token_hash: str = ""
    # Whether the present link has been opened.
    joined: bool = False
    webhook: Webhook | None = None
    # Set if the token was derived from the request for it.
    salt: str = ""
    # Digests of the latest requests that would do more if they were done twice.
    done_requests: list[str] = field(default_factory=list, name="receipts")
    # The hashes of further tokens, which end with the first. Each browser has one, under the hash of its cookie.
    browsers: dict[str, str] = {}
    # In a rematch: the hash of one more token for each that its player used in the game before.
    spares: list[str] = []
    # While it is open nobody plays the seat, and its tokens serve only to invite again or to take it back.
    invitation: Invitation | None = None
    # In a rematch: the `token_hash` of the seat in the game before, whose player may come for a token.
    inherited: str = ""
    # The id of the club's player who holds it, if one does, with their name and epoch: see club/holdings.py.
    player: str = ""
    name: str = ""
    epoch: int | None = None
    # The id of each of that player's devices that has come for a token -> the token's hash.
    devices: dict[str, str] = {}
    device_salt: str = ""

    @classmethod
    def fresh(cls, secret: str | None = None) -> tuple["SeatAccess", str]:
        """A new seat and its token. If `secret` is given, `token_for` can give the same token again."""
        salt = secrets.token_hex(24) if secret else ""
        token = derived(salt, secret) if secret else secrets.token_urlsafe(24)
        return cls(hashed(token), salt=salt), token

    def token_for(self, secret: str) -> str | None:
        token = derived(self.salt, secret)
        return token if self.salt and secrets.compare_digest(self.token_hash, hashed(token)) else None

    def takes(self, token: str) -> bool:
        given = hashed(token)
        known = (self.token_hash, *self.browsers.values(), *self.spares, *self.devices.values())
        return any(secrets.compare_digest(each, given) for each in known)

    def hold_as(self, other: "SeatAccess") -> None:
        """Give it to the player who holds another seat, or to nobody if nobody does. The next save names it."""
        self.player, self.epoch, self.name = other.player, other.epoch, ""

    def admit_device(self, device: str, player_token: str) -> tuple[str, bool]:
        """The device's token for the seat, and whether it is new."""
        self.device_salt = self.device_salt or secrets.token_hex(24)
        token = derived(self.device_salt, player_token)
        new, self.devices[device] = self.devices.get(device) != hashed(token), hashed(token)
        # Nobody has this first token. It only shows that the seat's player has come.
        self.token_hash = self.token_hash or hashed(secrets.token_hex(24))
        return token, new

    def end_links(self, kept_devices: set[str]) -> None:
        """End every token and invitation, but for the tokens of these devices."""
        self.token_hash = self.token_hash and hashed(secrets.token_hex(24))
        self.salt, self.inherited, self.invitation, self.browsers, self.spares = "", "", None, {}, []
        self.devices = {device: known for device, known in self.devices.items() if device in kept_devices}

    def add_browser(self, cookie: str, token: str) -> None:
        self.browsers = dict([*self.browsers.items(), (hashed(cookie), hashed(token))][-KEPT_SPARES:])

    def add_spare(self, token: str) -> None:
        self.spares = [*self.spares, hashed(token)][-KEPT_SPARES:]

    def is_repeat(self, request_id: str | None, *request: object) -> bool:
        """Whether this request has been done. If not, it counts as done once the metadata is saved."""
        if request_id is None:
            return False
        digest = hashed(repr((request_id, request)))[:16]
        if digest in self.done_requests:
            return True
        self.done_requests = [*self.done_requests, digest][-KEPT_DONE_REQUESTS:]
        return False


class Rematch(Struct):
    id: str
    # Each person's seat in this game -> their seat in the next.
    seats: dict[str, str]
    # With it a player's token here gives their token there, which therefore need not be stored.
    salt: str
    # Whether it is fought by this game's survivors.
    survivors: bool = False


class SeatClock(Struct, omit_defaults=True):
    """One seat's time. deadlines.py keeps it."""

    # Its deadline, in seconds since 1970, while its clock runs.
    due: float | None = None
    # The seconds that it had when its clock stopped. None for the full time.
    left: float | None = None
    reminded: bool = False
    # Its count of actions, and whether it was waiting, at the last save.
    acted: int = 0
    asked: bool = False
    # How many moves it has taken back, and not yet made again.
    undone: int = 0
    # Whether a person has made a move in it, and how often its time has run out since the last.
    has_moved: bool = False
    missed: int = 0
    forfeited: bool = False

    def renew(self) -> None:
        """Give the seat its full time when its clock next starts."""
        self.due, self.left, self.reminded = None, None, False


class SubGameLink(Struct):
    """A stored game that was opened for one of this game's sub-games."""

    id: str
    title: str
    # This game's seats that may know of it -> their seat in it, or None for one that only looks on.
    seats: dict[str, str | None]
    # What it was last told of this game's bots: see `sub_game_links.standing`. None once it needs telling no more.
    told: dict[str, bool] | None


class Parent(Struct):
    """The game that waits for this one. Its tokens and webhooks are this game's too."""

    id: str
    title: str
    key: str
    # This game's seats -> the parent's.
    seats: dict[str, str]
    # The seats that bots play to the end, and that their players cannot take back.
    forfeited: list[str] = []
    # Whether the parent has been offered the result.
    reported: bool = False
    # Set if the parent is a game of a league.
    waits: Waits | None = None


class Fork(Struct):
    """Where a game began that was played on from a finished one. It lacks that game's id, which would show its key."""

    entry: int
    turn: int


class TourLink(Struct):
    """The tour of which this game is a mission."""

    id: str
    # With it, each of the tour's tokens gives one for the squadron's seat, which therefore need not be stored.
    salt: str


class GameMetadata(Struct, kw_only=True):
    """A new field needs a default. A viewer is a seat, or "" for the spectators."""

    version: int = 1
    dice: list[DiceStream]
    bots: dict[str, str]
    undos: dict[str, int]
    conceded: list[str]
    # Only for the seats of people.
    seat_access: dict[str, SeatAccess] = field(name="chairs")
    # Viewer -> the number and stamp of its latest frame.
    frames: dict[str, tuple[int, str]] = {}
    # Seat -> how many chat messages it can read.
    messages: dict[str, int] = {}
    rematch: Rematch | None = None
    # How many games came before this one, each the rematch of the last.
    earlier_games: int = 0
    # Digests of the latest requests for a link or an invitation. Not in SeatAccess, which they replace.
    seat_requests: list[str] = []
    # In a game with a clock: each seat's time, and how things stood at the last save.
    clocks: dict[str, SeatClock] = {}
    clocks_paused: bool = False
    # A digest of what a spectator could see.
    public_mark: str = ""
    # By key, for each sub-game that was put before people.
    sub_games: dict[str, SubGameLink] = {}
    parent: Parent | None = None
    fork: Fork | None = None
    tour: TourLink | None = None
    match: Match | None = None
    # Whether any seat has passed to a bot or from one since the game began.
    bots_changed: bool = False
    # The player who started it, or its campaign, and the bytes of theirs that its header, entries and chat take.
    started_by: str = HOST
    size: int = 0
    # For its listing: since when each person has been awaited, when it last moved, and a digest of what is stored.
    awaited: dict[str, int | None] = {}
    moved: int = 0
    listed: str = ""
    # When the host last reminded each seat of the move that it now faces.
    reminded: dict[str, int] = {}

    @property
    def league_forfeits(self) -> list[str]:
        """The seats whose game its league has given up for them."""
        return self.match.forfeited if self.match else []

    def is_only_of(self, player_id: str) -> bool:
        """Whether this player started the game, and holds every person's seat."""
        return {self.started_by, *(access.player for access in self.seat_access.values())} == {player_id}

    @property
    def awaits_result(self) -> bool:
        """Whether it began at a table or in a league, and is not over. Only the host can then delete it."""
        return self.match is not None and not self.match.ended

    @property
    def waits(self) -> Waits | None:
        """Kept for a game from a table or a league, and for the battles of one."""
        return self.parent.waits if self.parent else self.match

    def refuse_in_sub_game(self, what: str) -> None:
        if self.parent:
            raise ConflictError(f"This battle is part of {self.parent.title}. {what}")

    def note_seat_request(self, secret: str | None, seat: str) -> None:
        """Refuse a request that comes again late, since it would unseat whoever has taken the seat since."""
        if secret is None:
            return
        if (digest := hashed(f"{secret} {seat}")[:16]) in self.seat_requests:
            raise ConflictError(f"That was done already, and {seat} has changed hands since.")
        self.seat_requests = [*self.seat_requests, digest][-KEPT_SEAT_REQUESTS:]

    def viewer(self, token: str | None) -> str | None:
        """The seat that a token holds. With no token, None: a spectator."""
        return None if token is None else self.seat(token)

    def seat(self, token: str | None) -> str:
        if token is None:
            raise UnauthorisedError("A spectator cannot do this. Send a seat's token as 'Authorization: Bearer TOKEN'.")
        seat = self.owner(token)
        if self.seat_access[seat].invitation:
            raise UnauthorisedError(f"{seat} has been offered to a new player, so this token no longer plays it.")
        return seat

    def owner(self, token: str) -> str:
        """The seat that a token holds, or held until it invited someone who has not yet come."""
        for seat, access in self.seat_access.items():
            if access.takes(token):
                return seat
        raise UnauthorisedError("That token belongs to no seat in this game. Its link may have been replaced.")

    def invited_seat(self, invitation: str) -> str:
        for seat, access in self.seat_access.items():
            if access.invitation and secrets.compare_digest(access.invitation.hash, hashed(invitation)):
                return seat
        raise UnauthorisedError("This invitation gives no seat: it has been taken or replaced, or it was cut short.")
