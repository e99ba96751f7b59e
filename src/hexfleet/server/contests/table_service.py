"""What players do at open tables and challenges: posting, sitting down, leaving and bringing a fleet."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta
from sqlalchemy import Connection

from hexfleet.fleets.own_fleets import FleetCheck, FleetLimits, FleetPick
from hexfleet.games.setting import Setting
from hexfleet.server.contests.posting import ContestChoice, freeze, one_line
from hexfleet.server.contests.table_changes import close, settle, vacate
from hexfleet.server.contests.transactions import ContestTransaction, ContestWriter, new_id
from hexfleet.server.errors import ConflictError, UnauthorisedError
from hexfleet.server.play.player_seats import seat_tokens
from hexfleet.server.storage import receipts
from hexfleet.server.storage.club import holdings, players, quotas
from hexfleet.server.storage.club.devices import SignedIn
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.contests import tables
from hexfleet.server.storage.contests.tables import WAITING, Chair, OpenTable
from hexfleet.server.storage.library import OpenLibrary
from hexfleet.server.storage.metadata import HOST
from hexfleet.server.storage.settings import frozen_setting
from hexfleet.support.errors import InputError
from hexfleet.support.text import find

# At which one player waits, and that are open to all on one server.
MOST_TABLES, MOST_OPEN_TABLES = 10, 1000
LONGEST_NOTE = 200

Word = Annotated[str, Meta(max_length=200)]


class NewTable(ContestChoice, kw_only=True, forbid_unknown_fields=True):
    # The caller's. Left out, it is the first that no bot has.
    seat: Word = ""
    # Seat -> bot.
    bots: dict[str, str] = {}
    # The id or the name of the player who is challenged, or of one for each seat. Nobody else then sees the table.
    challenge: Word | Annotated[dict[Word, Word], Meta(max_length=20)] = {}
    note: Annotated[str, Meta(max_length=2000)] = ""
    request_id: receipts.RequestId | None = None


class TableCaller(NamedTuple):
    """A player, the host, or both."""

    player: str | None
    host: bool


class Seated(NamedTuple):
    table: str
    game: str | None
    seat: str
    token: str


class TableService:
    def __init__(self, writer: ContestWriter) -> None:
        self._writer, self._database = writer, writer.games.database

    def post(self, caller: SignedIn, library: OpenLibrary, wanted: NewTable) -> Seated:
        def store(keep: receipts.Keep[str]) -> str:
            frozen, note = freeze(library, wanted), one_line("A table's note", wanted.note, LONGEST_NOTE)
            bots = frozen.setting.checked_bots(wanted.bots)
            chairs = [Chair(seat, bot=bots.get(seat)) for seat in frozen.terms.seats]
            for chair in chairs:
                if chair.bot and frozen.terms.fleets:
                    chair.fleet = FleetCheck(frozen.setting, frozen.terms.fleets).bot_fleet(random.SystemRandom())
            named = {"": wanted.challenge} if isinstance(wanted.challenge, str) else wanted.challenge
            with self._writer.writing() as transaction:
                table = OpenTable(
                    id=new_id(),
                    owner=caller.player.id,
                    terms=frozen.terms,
                    note=note,
                    chairs=chairs,
                    posted=transaction.now,
                )
                players.lock(transaction.db, caller.player.id)
                keep(transaction.db, table.id)
                _sit(transaction, _free_chair(table, wanted.seat, InputError), caller.player.id)
                quotas.check_stored_games(transaction.db, caller.player.id, adding=1)
                _challenge(transaction, table, caller.player, named)
                if not table.private and tables.count_open_to_all(transaction.db) >= MOST_OPEN_TABLES:
                    raise InputError(f"The limit is {MOST_OPEN_TABLES:,} open tables on one server. Join one of them.")
                tables.add(transaction.db, table, frozen.header, frozen.briefing)
                settle(transaction, table)
            return table.id

        table_id = receipts.once(self._database, wanted.request_id, ("table", caller.player.id, wanted), str, store)
        return self.join(caller, table_id, sit=False)

    def join(self, caller: SignedIn, table_id: str, seat: str = "", *, sit: bool = True) -> Seated:
        """A player who is seated already gets the same seat and token again."""
        with self._writer.writing() as transaction:
            table = visible_table(transaction.db, table_id, TableCaller(caller.player.id, False))
            chair = table.chair_of(caller.player.id)
            if not (chair and table.game):
                _require_waiting(table)
                was = table.state
                if not (chair and chair.player):
                    if not sit:
                        raise ConflictError("You have left this table since.")
                    _sit(transaction, chair := chair or _free_chair(table, seat, ConflictError), caller.player.id)
                assert chair.access
                holdings.follow(transaction.db, chair.access, caller.player)
                token, _ = chair.access.admit_device(caller.device, caller.token)
                seated = chair.seat
                settle(transaction, table, was)
                return Seated(table.id, table.game, seated, token)
        tokens = seat_tokens(self._writer.games.change, table.game, caller)
        if chair.seat not in tokens:
            raise ConflictError(f"{chair.seat} has changed hands since the game began.")
        return Seated(table.id, table.game, chair.seat, tokens[chair.seat])

    def leave(self, player: Player, table_id: str) -> None:
        """This also declines a challenge. A second time, it changes nothing."""
        with self._writer.writing() as transaction:
            table = visible_table(transaction.db, table_id, TableCaller(player.id, False))
            if table.chair_of(player.id) and table.state != "closed":
                _require_waiting(table)
                _refuse_in_league(table)
                vacate(transaction, table, player)

    def cancel(self, asker: TableCaller, table_id: str) -> None:
        with self._writer.writing() as transaction:
            table = visible_table(transaction.db, table_id, asker)
            _refuse_in_league(table)
            if asker.player != table.owner and not asker.host:
                raise UnauthorisedError("Only the player who posted this table, or the host, can cancel it.")
            if table.state != "closed":
                _require_waiting(table)
                who = players.get(transaction.db, table.owner or "").name if asker.player == table.owner else "The host"
                close(transaction, table, f"{who} cancelled it.", asker.player)

    def fill(self, player: Player, table_id: str, bot: str, seat: str) -> None:
        """Give one free seat to a bot, or with no `seat`, all of them."""
        table, setting = self._with_setting(TableCaller(player.id, False), table_id)
        if table.owner != player.id:
            raise UnauthorisedError("Only the player who posted this table can give its seats to bots.")
        seats = [find("seat", seat, table.terms.seats)] if seat else table.terms.seats
        if setting is None:
            # The same request again, after the first has started the game.
            if table.game and any(chair.bot for chair in table.chairs if chair.seat in seats):
                return None
            return _require_waiting(table)
        bots, limits = setting.checked_bots(dict.fromkeys(seats, bot)), table.terms.fleets
        check = FleetCheck(setting, limits) if limits else None
        fleets = {each: check.bot_fleet(random.SystemRandom()) if check else None for each in seats}
        with self._writer.writing() as transaction:
            table = tables.load(transaction.db, table_id)
            named = [chair for chair in table.chairs if chair.seat in bots]
            if not (free := [chair for chair in named if not (chair.taken or chair.challenged)]):
                if any(chair.bot == bots[chair.seat] for chair in named):
                    return None
                raise ConflictError(f"{seats[0]} is not free." if seat else "This table has no free seat.")
            _require_waiting(table)
            for chair in free:
                chair.bot, chair.fleet = bots[chair.seat], fleets[chair.seat]
            return settle(transaction, table, "open")

    def fleet_check(self, player: Player, table_id: str) -> FleetCheck:
        """The table's limits on fleets, for a player who may see the table. It holds nothing of anyone's fleet."""
        table, setting = self._with_setting(TableCaller(player.id, False), table_id)
        limits = _require_fleets(table)
        _require_waiting(table)
        assert setting
        return FleetCheck(setting, limits)

    def bring_fleet(self, player: Player, table_id: str, read: Callable[[str], Sequence[FleetPick]] | None) -> None:
        """Hand in a fleet, in place of any before it. `read` gives it, from the ruleset's id. None takes it back."""
        table, setting = self._with_setting(TableCaller(player.id, False), table_id)
        chair = _own_chair(table, player)
        _require_fleets(table)
        picks = None if read is None else list(read(table.terms.ruleset))
        if setting is None and table.game and picks and chair.fleet == picks:
            return  # the same request again, after the first has started the game
        check = self.fleet_check(player, table_id)
        if picks is not None:
            check.checked(picks)
        with self._writer.writing() as transaction:
            table = tables.load(transaction.db, table_id)
            if (chair := _own_chair(table, player)).fleet != picks:
                _require_waiting(table)
                if chair.fleet is None:
                    chair.fleet_took = (transaction.now - table.posted) * bool(table.league)
                chair.fleet = picks
                settle(transaction, table)

    def _with_setting(self, asker: TableCaller, table_id: str) -> tuple[OpenTable, Setting | None]:
        with self._database.connect() as db:
            table = visible_table(db, table_id, asker)
            header = tables.header(db, table_id)
        return table, frozen_setting(header) if header else None


def visible_table(db: Connection, table_id: str, asker: TableCaller) -> OpenTable:
    table = tables.load(db, table_id)
    if table.private and not (asker.host or table.chair_of(asker.player)):
        raise tables.missing(table_id)
    return table


def _require_waiting(table: OpenTable) -> None:
    if table.state not in WAITING:
        raise ConflictError(
            "This table is full, and its game has started." if table.game else f"This table is closed. {table.closed}"
        )


def _require_fleets(table: OpenTable) -> FleetLimits:
    if not table.terms.fleets:
        raise ConflictError("This table plays the scenario's own ships, so nobody brings a fleet.")
    return table.terms.fleets


def _refuse_in_league(table: OpenTable) -> None:
    if table.league:
        raise ConflictError("This table is a game of a league. To give it up, withdraw from the league.")


def _own_chair(table: OpenTable, player: Player) -> Chair:
    if not ((chair := table.chair_of(player.id)) and chair.player):
        raise UnauthorisedError("Only a player who has a seat at this table can bring a fleet to it.")
    return chair


def _free_chair(table: OpenTable, seat: str, refusal: type[Exception]) -> Chair:
    seat = seat and find("seat", seat, table.terms.seats)
    for chair in table.chairs:
        if not (chair.taken or chair.challenged) and seat in ("", chair.seat):
            return chair
    raise refusal(f"{seat} is taken." if seat else "Every seat at this table is taken.")


def _sit(transaction: ContestTransaction, chair: Chair, player_id: str) -> None:
    player = players.get(transaction.db, player_id)
    if player_id != HOST:
        own = tables.of_player(transaction.db, player_id)
        waiting = sum(not each.league and any(c.player == player_id for c in each.chairs) for each in own)
        if waiting >= MOST_TABLES:
            raise InputError(f"The limit is {MOST_TABLES} tables at which one player waits. Leave one first.")
        # Each of them will be a game.
        if waiting + quotas.running_games(transaction.db, player_id) >= quotas.MAX_RUNNING_GAMES:
            raise InputError(
                f"The limit is {quotas.MAX_RUNNING_GAMES} games in progress for each player, counting the tables at "
                "which they wait. Finish or leave one first."
            )
    chair.player, chair.challenged, chair.access = player_id, None, player.seat()


def _challenge(transaction: ContestTransaction, table: OpenTable, challenger: Player, named: Mapping[str, str]) -> None:
    names = players.members(transaction.db) if named else {}
    ids = {name: each for each, name in names.items()}
    for seat, word in named.items():
        found = word if word in names else ids[find("player", word, ids)]
        if table.chair_of(found):
            raise InputError(
                "You cannot challenge yourself." if found == challenger.id else f"{names[found]} is challenged twice."
            )
        if all(chair.taken or chair.challenged for chair in table.chairs):
            raise InputError(f"This table has no seat left for {names[found]}.")
        _free_chair(table, seat, InputError).challenged, table.private = found, True
        transaction.tell(found, f"{challenger.name} challenges you to {table.terms.title}.", f"/tables/{table.id}")
