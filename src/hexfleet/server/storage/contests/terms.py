"""What is to be played at a table or in a league. It is fixed when it is posted."""

from msgspec import Struct

from hexfleet.engine.parts.set_up import Force
from hexfleet.fleets.own_fleets import FleetLimits
from hexfleet.games.clock import Clock


class ContestTerms(Struct, kw_only=True):
    """The terms in brief. The game's whole header, with every rule value, is stored in a column of its own."""

    ruleset: str
    scenario: str
    title: str
    seats: list[str]
    clock: Clock | None = None
    # Set where the players bring their own fleets.
    fleets: FleetLimits | None = None
    # Whether it is a shipped scenario with its own ships and rules, as the bots were measured in.
    standard: bool = False
    house_rules: bool = False
    # Whether whoever posted it wants it rated, and nothing in the scenario forbids that.
    rated: bool = False
    unratable: str = ""


class ListedInvention(Struct):
    name: str
    words: str
    # A table that is a part of the rule, with its heading row first.
    chart: list[list[str]]


class ListedDesign(Struct):
    name: str
    points: int
    summary: str


class ContestBriefing(Struct, kw_only=True):
    """The terms in full, for a player who is deciding whether to sit down."""

    summary: str = ""
    # As the new-game page lists them: see `RuleDifference`.
    rules: list[object] = []
    inventions: list[ListedInvention] = []
    # The table's own designs, at the prices that will be used.
    designs: list[ListedDesign] = []
    forces: list[Force] = []
    victory: list[str] = []
