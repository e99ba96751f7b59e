"""What becomes of a table once something has changed at it: it frees a seat, closes, or starts its game."""

import logging

from hexfleet.engine.parts.set_up import Force
from hexfleet.fleets.own_fleets import FleetCheck
from hexfleet.server.contests.transactions import ContestTransaction
from hexfleet.server.storage.club import players
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.contests import leagues, tables
from hexfleet.server.storage.contests.tables import WAITING, Chair, OpenTable
from hexfleet.server.storage.settings import frozen_setting
from hexfleet.support.errors import InputError

log = logging.getLogger("hexfleet.server")


def vacate(transaction: ContestTransaction, table: OpenTable, player: Player) -> None:
    """A table closes without its owner, and a challenge without any of its players."""
    chair = table.chair_of(player.id)
    assert chair
    if player.id == table.owner or table.private:
        how = "is no longer in the club" if player.removed else "left" if chair.player else "declined"
        close(transaction, table, f"{player.name} {how}.", player.id)
    else:
        table.chairs[table.chairs.index(chair)] = Chair(chair.seat)
        tables.write(transaction.db, table, transaction.now)


def close(transaction: ContestTransaction, table: OpenTable, why: str, by: str | None = None) -> None:
    table.closed, table.closed_by = why, by
    for chair in table.chairs:
        # A fleet that never fought stays a secret.
        chair.fleet = chair.access = None
        if chair.player != by and not table.league:
            transaction.tell(chair.player, f"The table for {table.terms.title} is closed. {why}", f"/tables/{table.id}")
    tables.write(transaction.db, table, transaction.now)


def settle(transaction: ContestTransaction, table: OpenTable, was: str = "") -> None:
    """Store the table, and start its game if that can now begin. `was` is its state before the change."""
    seated = players.find(transaction.db, [chair.player for chair in table.chairs if chair.player], lock=True)
    for player in seated.values():
        if player.removed and table.state in WAITING and not table.league:
            vacate(transaction, table, player)
    awaited = [chair for chair in table.chairs if table.terms.fleets and chair.fleet is None]
    if table.state == "fleets" and not awaited:
        _start(transaction, table)
    elif table.state == "fleets" and was == "open":
        for chair in awaited:
            transaction.tell(
                chair.player, f"The table for {table.terms.title} is waiting for your fleet.", f"/tables/{table.id}"
            )
    tables.write(transaction.db, table, transaction.now)


def _start(transaction: ContestTransaction, table: OpenTable) -> None:
    limits, revealed = table.terms.fleets, []
    try:
        setting = frozen_setting(tables.header(transaction.db, table.id))
        if limits:
            check = FleetCheck(setting, limits)
            fleets = {chair.seat: check.priced(chair.fleet or ()) for chair in table.chairs}
            setting = check.setting_with(fleets)
            for seat, fleet in fleets.items():
                revealed.append(
                    Force.of(seat, ((s.name, s.total_points) for s, count in fleet.rows for _ in range(count)))
                )
        table.game = transaction.start_game(table.terms, setting, table.chairs, owner=table.owner, league=table.league)
    except InputError as error:
        if not limits:
            return close(transaction, table, f"Its game could not start. {error}")
        # The cause may name a ship, so nobody is given it, and it is not logged.
        log.warning("The fleets at table %s could not be set up together.", table.id)
        table.problem = "The fleets could not be set up together, so they were handed back unseen. Bring others."
        for chair in table.chairs:
            if chair.player:
                chair.fleet = None
                transaction.tell(chair.player, f"{table.terms.title}: {table.problem}", f"/tables/{table.id}")
        return None
    table.revealed, table.problem = revealed, ""
    for chair in table.chairs:
        chair.access = None
    if table.league:
        leagues.note_game(transaction.db, table.league, table.id, table.game)
    return None
