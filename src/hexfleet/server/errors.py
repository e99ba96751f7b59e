"""The refusals that only a server makes."""

from hexfleet.support.errors import HexfleetError


class NotFoundError(HexfleetError):
    pass


class UnauthorisedError(HexfleetError):
    pass


class ConflictError(HexfleetError):
    """Someone else changed the thing since it was read."""


class RaceError(ConflictError):
    """Another write to a game came first. Reading it again and trying once more may succeed."""


class SignOutRaceError(ConflictError):
    """A player's links ended while their request was being answered."""

    def __init__(self) -> None:
        super().__init__("One of your devices was signed out at the same moment. Try again.")


class HostKeyError(UnauthorisedError):
    """The request needs the host's key, and lacks it."""


class PlayerTokenError(UnauthorisedError):
    """The request needs a player's token, and has none that is in use."""


class UnavailableError(HexfleetError):
    """The server cannot do this just now, through no fault of the request."""


class BusyError(HexfleetError):
    """A limit on how much or how often. The same request may succeed later."""
