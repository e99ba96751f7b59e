"""The refusals that only a server makes."""

from hexfleet.core.errors import HexfleetError


class NotFoundError(HexfleetError):
    pass


class UnauthorisedError(HexfleetError):
    pass


class ConflictError(HexfleetError):
    """Someone else changed the thing since it was read."""
