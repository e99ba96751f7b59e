"""A game's part of the scenario builder. A draft is a scenario file's data, as JSON, and may be unfinished."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from hexfleet.engine.game_data import GameData
from hexfleet.rules.scenario import Scenario
from hexfleet.rules.values import Rule, Rules

MAX_REMARKS = 50

Draft = dict[str, Any]
# Gives the user's library items of one kind, each body under its id.
Saved = Callable[[str], Mapping[str, Any]]


class Remark(Struct, frozen=True, omit_defaults=True):
    text: str
    # The hex or the system that it is about.
    at: str = ""


class Findings(Struct):
    # What keeps the draft from being played.
    problems: list[Remark] = []
    # What is allowed, and may be a slip.
    advice: list[Remark] = []
    # How the game is won, in sentences.
    victory: list[str] = []
    # Whatever the game's own panels show, such as points.
    figures: Any = None


class Upload(Struct):
    """A file that the page has read."""

    text: str
    filename: Annotated[str, Meta(max_length=300)] = "The file"


class Builder:
    """A game's part of the scenario builder.

    This base class changes no set-up. A subclass goes with a `client/builder.js`, which draws the board.
    """

    # The type of the game's own keys in a scenario file.
    file_type: ClassVar[type[Struct] | None] = None
    # The rules that end or score a game, each with a label and help. Empty words leave the rule's own.
    terms: ClassVar[Mapping[str, tuple[str, str]]] = {}
    # For a kind of library item, the kind whose items may follow its changes, as a fleet follows its ships.
    followers: ClassVar[Mapping[str, str]] = {}

    def __init__(self, ruleset: GameData) -> None:
        self.ruleset = ruleset

    def blank(self) -> Draft | None:
        """The game's own keys for an empty draft. With None, a draft starts from the first scenario."""
        return None

    def write(self, scenario: Scenario) -> Draft | None:
        """The keys from which `read_setup` gives this set-up with no other file. With None, they stay as read."""
        return None

    def inspect(self, draft: Draft, rules: Rules) -> Findings:
        """Every fault in plain words. One that it misses is still caught when the draft is read as a scenario."""
        return Findings()

    def offers(self, draft: Draft, rule: Rule) -> bool:
        """Whether an option or a term means anything in this draft."""
        return True

    def head_starts(self, scenario: Scenario) -> dict[str, int]:
        """The points that each seat begins with, if the game has such, so that the lab can vary them."""
        return {}

    def with_head_starts(self, scenario: Scenario, points: Mapping[str, int]) -> Scenario:
        return scenario

    def tasks(self) -> Mapping[str, Callable[[object, Rules, Saved], object]]:
        """Work for the game's own panels. Each takes JSON arguments, the draft's rules and the library."""
        return {}

    def with_own_copy(self, follower: Any, item_id: str, item: Any) -> Any:
        """The body of one of the `followers`, with a copy of an item that is about to be deleted."""
        return follower
