"""Leagues in the database. Each is one document, changed only under `Lock.CONTESTS`."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, delete, func, insert, select, update

from hexfleet.server.errors import NotFoundError
from hexfleet.server.storage.contests.terms import ContestBriefing, ContestTerms
from hexfleet.server.storage.schema import league_players, leagues, players
from hexfleet.support.errors import shorten

# How a game of a league was decided. A void one was deleted, or could not be played.
Ending = Literal["played", "deadline", "withdrawal", "void", "ruling"]


class LeaguePlan(Struct, kw_only=True):
    name: str
    format: Literal["round-robin", "swiss"]
    # In a Swiss league 0 means as many as its players need. It is settled when the league starts.
    rounds: int
    # Whether each meeting is two games, one from each side.
    swap_sides: bool
    round_seconds: int
    most_players: int

    @property
    def games_a_match(self) -> int:
        return 1 + self.swap_sides


class Entrant(Struct, omit_defaults=True):
    player: str
    left: Literal["withdrew", "removed"] | None = None


class Fixture(Struct, omit_defaults=True):
    """One game of a round."""

    # In the order of the league's two seats.
    players: tuple[str, str]
    # Where its players bring their fleets, and then the game itself.
    table: str | None = None
    game: str | None = None
    # Both are set together, and once.
    points: tuple[float, float] | None = None
    ending: Ending | None = None
    # The players for whom a bot or another person played.
    helped: list[str] = []


class LeagueRound(Struct, kw_only=True):
    games: list[Fixture]
    bye: str | None
    # In seconds since 1970.
    deadline: float
    # Set once the deadline has been found to have passed, after which it cannot be put back.
    closing: bool = False


class League(Struct, kw_only=True):
    version: Literal[1] = 1
    id: str
    organiser: str
    plan: LeaguePlan
    terms: ContestTerms
    state: Literal["entries", "playing", "finished"] = "entries"
    # Whether its organiser has said that the present round is the last.
    cut_short: bool = False
    # In the order of their seeding, once it has started.
    entrants: list[Entrant] = []
    rounds: list[LeagueRound] = []

    @property
    def active(self) -> list[str]:
        return [each.player for each in self.entrants if not each.left]

    def undecided(self) -> Iterator[Fixture]:
        return (game for each in self.rounds[-1:] for game in each.games if game.points is None)


_read = msgspec.json.Decoder(League).decode


def find(db: Connection, league_id: str) -> League | None:
    body = db.scalar(select(leagues.c.body).where(leagues.c.id == league_id)) if league_id.isalnum() else None
    return None if body is None else _read(body)


def load(db: Connection, league_id: str) -> League:
    if (league := find(db, league_id)) is None:
        raise NotFoundError(f"There is no league '{shorten(league_id)}' on this server.")
    return league


def header(db: Connection, league_id: str) -> bytes:
    found: bytes = db.execute(select(leagues.c.header).where(leagues.c.id == league_id)).scalar_one()
    return found


def briefing(db: Connection, league_id: str) -> ContestBriefing:
    found = db.execute(select(leagues.c.briefing).where(leagues.c.id == league_id)).scalar_one()
    return msgspec.json.decode(found, type=ContestBriefing)


def add(db: Connection, league: League, frozen: bytes, told: ContestBriefing, now: float) -> None:
    fixed = {"id": league.id, "organiser": league.organiser, "header": frozen, "briefing": msgspec.json.encode(told)}
    db.execute(insert(leagues).values(**fixed, posted=now, revision=0, state=league.state, body=b""))
    write(db, league, None)


def write(db: Connection, league: League, due: float | None) -> None:
    """`due` is when a server must next look at it."""
    row = {"body": msgspec.json.encode(league), "state": league.state, "due": due, "revision": leagues.c.revision + 1}
    db.execute(update(leagues).where(leagues.c.id == league.id).values(row))
    listed = {each.player: not each.left and league.state != "finished" for each in league.entrants}
    own = league_players.c.league == league.id
    if listed != {row.player: row.active for row in db.execute(select(league_players).where(own))}:
        db.execute(delete(league_players).where(own))
        if rows := [{"league": league.id, "player": player, "active": active} for player, active in listed.items()]:
            db.execute(insert(league_players), rows)


def remove(db: Connection, league_id: str) -> None:
    db.execute(delete(league_players).where(league_players.c.league == league_id))
    db.execute(delete(leagues).where(leagues.c.id == league_id))


def unfinished(db: Connection) -> list[League]:
    query = select(leagues.c.body).where(leagues.c.state.in_(("entries", "playing")))
    return list(map(_read, db.scalars(query.order_by(leagues.c.posted.desc()))))


def finished(db: Connection, first: int, most: int) -> list[League]:
    query = select(leagues.c.body).where(leagues.c.state == "finished").order_by(leagues.c.posted.desc(), leagues.c.id)
    return list(map(_read, db.scalars(query.offset(first).limit(most))))


def played_by(db: Connection, player: str) -> list[League]:
    """The leagues in which the player has yet to finish."""
    query = (
        select(leagues.c.body).join(league_players).where(league_players.c.player == player, league_players.c.active)
    )
    return list(map(_read, db.scalars(query.order_by(leagues.c.posted))))


def count_unfinished(db: Connection, organiser: str | None = None) -> int:
    query = select(func.count()).where(leagues.c.state.in_(("entries", "playing")))
    return db.scalar(query.where(leagues.c.organiser == organiser) if organiser else query) or 0


def due_by(db: Connection, moment: float) -> list[str]:
    return list(db.scalars(select(leagues.c.id).where(leagues.c.due <= moment).order_by(leagues.c.due)))


def postpone(db: Connection, league_id: str, until: float) -> None:
    db.execute(update(leagues).where(leagues.c.id == league_id).values(due=until))


def note_game(db: Connection, league_id: str, table_id: str, game_id: str) -> None:
    """The table at which a pair brought their fleets has started its game."""
    league = load(db, league_id)
    for fixture in league.undecided():
        if fixture.table == table_id:
            fixture.game = game_id
    write(db, league, db.scalar(select(leagues.c.due).where(leagues.c.id == league_id)))


def removed_players(db: Connection) -> list[str]:
    """The players who have been removed from the club, but are still in a league."""
    removed = select(players.c.id).where(players.c.removed.is_not(None))
    query = select(league_players.c.player).where(league_players.c.player.in_(removed), league_players.c.active)
    return list(db.scalars(query))
