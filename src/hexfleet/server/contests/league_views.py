"""A league as the club sees it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from hexfleet.fleets.own_fleets import FleetLimits
from hexfleet.server.contests.standings import TIE_BREAKS, LeagueStanding, standings
from hexfleet.server.contests.views import People, Person, TermsCard, terms_fields
from hexfleet.server.contests.waiting import waits_of
from hexfleet.server.errors import NotFoundError
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.contests import leagues
from hexfleet.server.storage.contests.leagues import Ending, Fixture, League
from hexfleet.server.storage.contests.terms import ContestBriefing
from hexfleet.server.storage.store import GameStore


class LeagueCard(TermsCard, kw_only=True):
    id: str
    name: str
    organiser: Person
    state: str
    format: str
    swap_sides: bool
    round_seconds: int
    # How many have entered, and with how many it starts by itself.
    entered: int
    most_players: int
    # The one that is being played, and how many there are to be. Each is 0 until that is known.
    round: int
    total_rounds: int
    deadline: float | None
    # Whether the caller has entered and has not left.
    playing: bool
    # The names of those in first place, once it is over.
    winners: list[str]


class EntrantCard(Person):
    # "withdrew" or "removed".
    left: str | None


class GameCard(Struct, kw_only=True):
    # In the order of the league's `seats`.
    players: tuple[str, str]
    game: str | None
    points: tuple[float, float] | None
    ending: Ending | None
    helped: list[str]
    # These are told only to its two players: where they bring their fleets, how long each has kept the game waiting,
    # and whom it now awaits.
    table: str | None = None
    waited: list[int] | None = None
    awaited: list[str] = []


class RoundCard(Struct):
    number: int
    deadline: float
    bye: str | None
    games: list[GameCard]


class LeagueDetail(LeagueCard, kw_only=True):
    seats: list[str]
    players: list[EntrantCard]
    standings: list[LeagueStanding]
    tie_breaks: list[str]
    rounds: list[RoundCard]
    briefing: ContestBriefing
    fleets: FleetLimits | None
    # The server's time, to count a deadline down from.
    now: float


def _winners(league: League) -> list[str]:
    """A league in which nobody scored has none."""
    rows = standings(league) if league.state == "finished" else []
    return [row.player for row in rows if row.place == 1 and row.points]


def _fields(league: League, people: People, viewer: str | None) -> dict[str, Any]:
    plan, playing = league.plan, league.state == "playing"
    return terms_fields(league.terms) | {
        "id": league.id,
        "name": plan.name,
        "organiser": people.get(league.terms.ruleset, league.organiser),
        "state": league.state,
        "format": plan.format,
        "swap_sides": plan.swap_sides,
        "round_seconds": plan.round_seconds,
        "entered": len(league.entrants),
        "most_players": plan.most_players,
        "round": len(league.rounds),
        "total_rounds": len(league.rounds) if league.cut_short or league.state == "finished" else plan.rounds,
        "deadline": league.rounds[-1].deadline if playing else None,
        "playing": viewer in league.active,
        "winners": [people.names[player] for player in _winners(league)],
    }


def league_cards(db: Connection, found: Sequence[League], viewer: str | None) -> list[LeagueCard]:
    people = People(db, ((each.terms.ruleset, who) for each in found for who in (each.organiser, *_winners(each))))
    return [LeagueCard(**_fields(league, people, viewer)) for league in found]


def league_detail(store: GameStore, league_id: str, viewer: str | None) -> LeagueDetail:
    with store.database.connect() as db:
        league = leagues.load(db, league_id)
        ruleset, briefing = league.terms.ruleset, leagues.briefing(db, league_id)
        people = People(db, ((ruleset, who) for who in (league.organiser, *(e.player for e in league.entrants))))
    now = deadlines.now()

    def game_card(game: Fixture) -> GameCard:
        card = GameCard(
            players=game.players, game=game.game, points=game.points, ending=game.ending, helped=game.helped
        )
        if viewer in game.players and game.points is None:
            card.table = game.table
            with suppress(NotFoundError):
                if game.game:
                    seats = dict(zip(game.players, league.terms.seats, strict=True))
                    waits = waits_of(store, store.metadata(game.game), now, seats[viewer or ""])
                    card.waited = [int(waits[seat].seconds) for seat in seats.values()]
                    card.awaited = [player for player, seat in seats.items() if waits[seat].awaited]
        return card

    entries = []
    for entrant in league.entrants:
        person = people.get(ruleset, entrant.player)
        entries.append(EntrantCard(person.id, person.name, person.rating, person.provisional, entrant.left))
    return LeagueDetail(
        **_fields(league, people, viewer),
        seats=league.terms.seats,
        players=entries,
        standings=standings(league),
        tie_breaks=list(TIE_BREAKS[league.plan.format]),
        rounds=[
            RoundCard(number, each.deadline, each.bye, list(map(game_card, each.games)))
            for number, each in enumerate(league.rounds, 1)
        ],
        briefing=briefing,
        fleets=league.terms.fleets,
        now=now,
    )
