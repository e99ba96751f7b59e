"""What a game that began at a table or in a league keeps for its result. No fork, import or rematch has it."""

from msgspec import Struct


class Waits(Struct, kw_only=True, omit_defaults=True):
    """How long each seat has kept a game waiting."""

    # The seconds for each seat by `since`, and the seats that are awaited from then.
    waited: dict[str, float] = {}
    since: float
    waiting: list[str] = []

    def seconds(self, seat: str, now: float) -> float:
        return self.waited.get(seat, 0.0) + max(0.0, now - self.since) * (seat in self.waiting)

    def note(self, waiting: list[str], now: float) -> None:
        self.waited |= {seat: self.seconds(seat, now) for seat in self.waiting}
        self.since, self.waiting = now, waiting


class Match(Waits, kw_only=True, omit_defaults=True):
    ruleset: str
    title: str
    seats: list[str]
    # By seat, as the game began.
    players: dict[str, str]
    bots: dict[str, str] = {}
    league: str | None = None
    # Why it is not to be rated.
    unrated: str = ""
    # The players' seats that a bot or another person has had.
    helped: list[str] = []
    # The seats from which its league took the game.
    forfeited: list[str] = []
    # Whether its result has been written.
    ended: bool = False
