"""What a game that began at a table or in a league keeps for its result. No fork, import or rematch has it."""

from msgspec import Struct


class Match(Struct, kw_only=True, omit_defaults=True):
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
    # The seconds for which the game had waited for each player's seat by `since`, and the seats awaited from then.
    waited: dict[str, float] = {}
    since: float
    waiting: list[str] = []
    # The seats from which its league took the game.
    forfeited: list[str] = []
    # Whether its result has been written.
    ended: bool = False
