"""Tables, results and ratings as one caller may see them. A reply holds only the fields that are named here."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from hexfleet.engine.parts.set_up import Force
from hexfleet.fleets.own_fleets import FleetLimits, FleetPick
from hexfleet.games.clock import Clock
from hexfleet.server.contests.counting import outcome_of
from hexfleet.server.contests.rating_rules import why_unrated
from hexfleet.server.contests.skill import SETTLED_GAMES, SkillEstimate
from hexfleet.server.storage.club import players
from hexfleet.server.storage.contests import ratings, tables
from hexfleet.server.storage.contests.ratings import Rating
from hexfleet.server.storage.contests.results import GameResult
from hexfleet.server.storage.contests.tables import OpenTable, TableState
from hexfleet.server.storage.contests.terms import ContestBriefing, ContestTerms


class Person(Struct):
    id: str
    name: str
    # In the game in question. Null until they have played a rated one.
    rating: int | None
    provisional: bool


class People:
    """The names and ratings that one reply needs, read together."""

    def __init__(self, db: Connection, wanted: Iterable[tuple[str, str | None]]) -> None:
        """`wanted` are pairs of a ruleset and a player."""
        ids: dict[str, set[str]] = {}
        for ruleset, player in wanted:
            ids.setdefault(ruleset, set()).update([player] if player else [])
        self.names = players.names(db, set().union(*ids.values()))
        self._ratings = {ruleset: ratings.of_players(db, ruleset, list(own)) for ruleset, own in ids.items()}

    def get(self, ruleset: str, player: str) -> Person:
        if (held := self._ratings[ruleset].get(player)) is None:
            return Person(player, self.names[player], None, True)
        return Person(player, self.names[player], SkillEstimate(held.mu, held.sigma).rating, is_provisional(held))

    def maybe(self, ruleset: str, player: str | None) -> Person | None:
        return self.get(ruleset, player) if player else None


def is_provisional(rating: Rating) -> bool:
    return rating.won + rating.drawn + rating.lost < SETTLED_GAMES


class TermsCard(Struct, kw_only=True):
    ruleset: str
    scenario: str
    title: str
    clock: Clock | None
    # The limit, where the players bring their own fleets.
    points: int | None
    house_rules: bool
    # Whether it is a shipped scenario with its own ships and rules.
    standard: bool
    rated: bool
    # Why it is not.
    unrated: str


def terms_fields(terms: ContestTerms, bots: Sequence[str] = ()) -> dict[str, Any]:
    unrated = why_unrated(terms, bots)
    shared = {
        name: getattr(terms, name) for name in ("ruleset", "scenario", "title", "clock", "house_rules", "standard")
    }
    return shared | {"points": terms.fleets.points if terms.fleets else None, "rated": not unrated, "unrated": unrated}


class ChairCard(Struct):
    seat: str
    player: Person | None
    bot: str | None
    challenged: Person | None
    # Whether its fleet has been handed in. Nothing else of it is told.
    fleet_in: bool


class TableCard(TermsCard, kw_only=True):
    id: str
    state: TableState
    # The names of those who are seated.
    players: list[str]
    seats: list[ChairCard]
    owner: Person | None
    league: str | None
    note: str
    # In seconds since 1970.
    posted: int
    private: bool
    game: str | None
    closed: str
    # The caller's seat, or the one that is kept for them, and what the table awaits of them.
    seat: str | None
    awaits: str


class TableDetail(TableCard, kw_only=True):
    briefing: ContestBriefing
    fleets: FleetLimits | None
    # The caller's own, as they handed it in.
    fleet: list[FleetPick] | None
    # Everyone's, once the game has started.
    revealed: list[Force]
    problem: str


def _people_at(db: Connection, found: Sequence[OpenTable]) -> People:
    return People(db, ((t.terms.ruleset, c.player or c.challenged) for t in found for c in t.chairs))


def _table_fields(table: OpenTable, people: People, viewer: str | None) -> dict[str, Any]:
    ruleset, own, awaits = table.terms.ruleset, table.chair_of(viewer), ""
    if own and table.state in tables.WAITING:
        awaits = "answer" if own.challenged else "fleet" if table.terms.fleets and own.fleet is None else ""
    seats = [
        ChairCard(
            c.seat, people.maybe(ruleset, c.player), c.bot, people.maybe(ruleset, c.challenged), c.fleet is not None
        )
        for c in table.chairs
    ]
    return terms_fields(table.terms, [chair.bot for chair in table.chairs if chair.bot]) | {
        "id": table.id,
        "state": table.state,
        "players": [chair.player.name for chair in seats if chair.player],
        "seats": seats,
        "owner": people.maybe(ruleset, table.owner),
        "league": table.league,
        "note": table.note,
        "posted": int(table.posted),
        "private": table.private,
        "game": table.game,
        "closed": table.closed,
        "seat": own and own.seat,
        "awaits": awaits,
    }


def table_cards(db: Connection, found: Sequence[OpenTable], viewer: str | None) -> list[TableCard]:
    people = _people_at(db, found)
    return [TableCard(**_table_fields(table, people, viewer)) for table in found]


def table_detail(db: Connection, table: OpenTable, viewer: str | None) -> TableDetail:
    own = table.chair_of(viewer)
    return TableDetail(
        **_table_fields(table, _people_at(db, [table]), viewer),
        briefing=tables.briefing(db, table.id),
        fleets=table.terms.fleets,
        fleet=own.fleet if own else None,
        revealed=table.revealed,
        problem=table.problem,
    )


class SideCard(Struct):
    seat: str
    player: str | None
    name: str | None
    bot: str | None
    # "won", "drawn", "lost" or "void".
    outcome: str
    forfeited: bool
    # Before and after.
    rating: tuple[int, int] | None


class ResultCard(Struct):
    game: str
    ruleset: str
    title: str
    league: str | None
    at: int
    sides: list[SideCard]
    rated: bool
    unrated: str


def result_cards(db: Connection, found: Sequence[GameResult]) -> list[ResultCard]:
    names = players.names(db, {side.player for result in found for side in result.sides if side.player})

    def card(result: GameResult) -> ResultCard:
        sides = [
            SideCard(s.seat, s.player, names.get(s.player or ""), s.bot, outcome_of(result, s), s.forfeited, s.rating)
            for s in result.sides
        ]
        return ResultCard(
            result.id,
            result.ruleset,
            result.title,
            result.league,
            int(result.at),
            sides,
            not result.unrated,
            result.unrated,
        )

    return list(map(card, found))


class RatingCard(Struct):
    ruleset: str
    player: str
    name: str
    place: int
    rating: int
    # One standard deviation of it.
    deviation: int
    provisional: bool
    won: int
    drawn: int
    lost: int


def rating_card(held: Rating, name: str, place: int) -> RatingCard:
    skill, tally = SkillEstimate(held.mu, held.sigma), (held.won, held.drawn, held.lost)
    return RatingCard(
        held.ruleset, held.player, name, place, skill.rating, skill.deviation, is_provisional(held), *tally
    )
