"""Lists of games, for a player and for the host. They are read from the listings, and hold no secret."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Row, func, select, tuple_, update

from hexfleet.server.storage.club.listings import GameListing, card_of, note_waits, read_card
from hexfleet.server.storage.schema import listings, player_seats, players
from hexfleet.server.storage.store import GameStore
from hexfleet.support.errors import HexfleetError, InputError

FINISHED_PAGE = 10
HOST_PAGE = 25


class ListedSeat(Struct):
    seat: str
    # The name of the club's player who holds it.
    player: str | None
    bot: str | None
    # Whether it is the caller's.
    own: bool
    # Whether it has conceded or been knocked out.
    out: bool
    invited: bool


class Awaited(Struct):
    seat: str
    # In seconds since 1970. `since` is null if the wait began before the server kept such times.
    since: int | None
    deadline: float | None
    # When the host last sent a reminder of this move.
    reminded: int | None
    # Whether the move is in a battle of this campaign.
    in_battle: bool


class ListedGame(Struct):
    id: str
    ruleset: str
    scenario: str
    title: str
    # The id of the league in which it is played.
    league: str | None
    turn: int
    seats: list[ListedSeat]
    # People, and never bots.
    awaited: list[Awaited]
    your_move: bool
    finished: bool
    outcome: str
    # The caller's, if they played one side.
    result: Literal["won", "lost", "drawn"] | None
    # When it last moved. Null if that was before the server kept such times.
    moved: int | None
    # Whether it is a mission of a tour.
    tour: bool
    # Whether the calling player may delete it.
    removable: bool


class GamePage(Struct):
    games: list[ListedGame]
    # As `after`, it gives the next page. Null on the last.
    next: str | None
    # The server's time, so that a caller need not trust its own.
    now: int


class HostPage(GamePage):
    running: int
    finished: int


def my_games(store: GameStore, player_id: str, after: str | None) -> GamePage:
    """All that are in progress, with the player's move first, and then a page of those that are over."""
    own = (player_seats.c.player == player_id) & ~player_seats.c.in_tour
    place = (player_seats.c.ended, player_seats.c.game)
    over = select(*place).where(own, player_seats.c.ended.is_not(None)).distinct()
    if after:
        over = over.where(tuple_(*place) < _place(after))
    running = select(player_seats.c.game).where(own, player_seats.c.ended.is_(None))
    with store.database.connect() as db:
        ended = db.execute(over.order_by(*(each.desc() for each in place)).limit(FINISHED_PAGE + 1)).all()
        ids = [*(() if after else db.scalars(running)), *(row.game for row in ended[:FINISHED_PAGE])]
        games = _listed(store, db, db.execute(select(listings).where(listings.c.game.in_(ids))).all(), player_id)
    return GamePage(sorted(games, key=_urgency), _next(ended, FINISHED_PAGE), int(time.time()))


def every_game(store: GameStore, finished: bool, after: str | None) -> HostPage:
    """A page of those in progress, with the longest wait first, or of those that are over, with the latest first."""
    whole, place = listings.c.parent.is_(None), (listings.c.moved, listings.c.game)
    query = select(listings).where(whole, listings.c.finished == finished)
    if after:
        query = query.where(tuple_(*place) < _place(after) if finished else tuple_(*place) > _place(after))
    with store.database.connect() as db:
        rows = db.execute(query.order_by(*(each.desc() if finished else each for each in place)).limit(HOST_PAGE + 1))
        found = rows.all()
        totals = select(listings.c.finished, func.count()).where(whole).group_by(listings.c.finished)
        counts = {row[0]: row[1] for row in db.execute(totals)}
        games = _listed(store, db, found[:HOST_PAGE], None)
    more = _next([(row.moved, row.game) for row in found], HOST_PAGE)
    return HostPage(games, more, int(time.time()), counts.get(False, 0), counts.get(True, 0))


def _urgency(game: ListedGame) -> tuple[Any, ...]:
    own = {seat.seat for seat in game.seats if seat.own}
    waits = [(each.deadline or float("inf"), each.since or 0) for each in game.awaited if each.seat in own]
    return (0, min(waits), game.id) if game.your_move else (1 + game.finished, -(game.moved or 0), game.id)


def _next(places: Sequence[Sequence[Any]], page: int) -> str | None:
    return "{}-{}".format(*places[page - 1]) if len(places) > page else None


def _place(after: str) -> tuple[int, str]:
    when, _, game_id = after.partition("-")
    if not (after.isascii() and when.isdigit() and len(when) < 13 and game_id.isalnum()):
        raise InputError("'after' must be the 'next' of an earlier page.")
    return int(when), game_id


def _listed(store: GameStore, db: Connection, rows: Sequence[Row[Any]], caller: str | None) -> list[ListedGame]:
    holders: dict[str, dict[str, Row[Any]]] = defaultdict(dict)
    named = select(player_seats, players.c.name).join(players, players.c.id == player_seats.c.player)
    for seat in db.execute(named.where(player_seats.c.game.in_([row.game for row in rows]))):
        holders[seat.game][seat.seat] = seat
    cards = {row.game: _card(store, row) for row in rows}
    battles = defaultdict(list)
    # A game that waits for nobody may be waiting for its battles.
    if idle := [row.game for row in rows if not (row.finished or cards[row.game].awaited)]:
        for battle in db.execute(select(listings).where(listings.c.parent.in_(idle), ~listings.c.finished)).all():
            battles[battle.parent].append(_card(store, battle))
    return [_game(row, cards[row.game], battles[row.game], holders[row.game], caller) for row in rows]


def _game(
    row: Row[Any], card: GameListing, battles: list[GameListing], holders: dict[str, Row[Any]], caller: str | None
) -> ListedGame:
    held = {seat: holder for seat, holder in holders.items() if seat and seat not in card.invited}
    own = {seat for seat, holder in held.items() if holder.player == caller}
    seats = [
        ListedSeat(
            seat,
            held[seat].name if seat in held else None,
            card.bots.get(seat),
            seat in own,
            seat in card.out,
            seat in card.invited,
        )
        for seat in card.seats
    ]
    awaited: dict[str, Awaited] = {}
    for each in (card, *battles):
        for seat, wait in each.awaited.items():
            # Of a seat's battles, the one that has waited longest.
            if seat not in awaited or (wait.since or 0) < (awaited[seat].since or 0):
                awaited[seat] = Awaited(seat, wait.since, wait.deadline, wait.reminded, each is not card)
    theirs = {seat for seat, holder in holders.items() if holder.player == caller}

    def label(seat: str) -> str:
        return f"{held[seat].name} ({seat})" if seat in held else seat

    return ListedGame(
        row.game,
        card.ruleset,
        card.scenario,
        card.title,
        card.league,
        card.turn,
        seats,
        list(awaited.values()),
        not own.isdisjoint(awaited),
        row.finished,
        card.ended.words(label) if card.ended else card.outcome,
        _result(card, own),
        row.moved or None,
        card.tour,
        row.owner == caller and theirs.issuperset(card.people) and not (card.tour or card.awaits_result),
    )


def _result(card: GameListing, own: set[str]) -> Literal["won", "lost", "drawn"] | None:
    if card.winners is None or len(own) != 1:
        return None
    if own & set(card.gave_up):
        return "lost"
    return "drawn" if not card.winners else "won" if own & set(card.winners) else "lost"


def _card(store: GameStore, row: Row[Any]) -> GameListing:
    """A game from before the listings is opened once, for its card."""
    if row.card is not None:
        return read_card(row.card)
    try:
        stored = store.load(row.game)
    except (HexfleetError, msgspec.DecodeError) as error:
        return GameListing(title="A game that cannot be opened", outcome=str(error))
    note_waits(stored.game, stored.metadata, [])
    card = card_of(stored.game, stored.metadata)
    with store.transaction() as db:
        blank = update(listings).where(listings.c.game == row.game, listings.c.card.is_(None))
        db.execute(blank.values(card=msgspec.json.encode(card)))
    return card
