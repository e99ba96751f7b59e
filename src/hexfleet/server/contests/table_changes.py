"""What becomes of a table once something has changed at it: it frees a seat, closes, or starts its game."""

import logging

from hexfleet.engine.parts.set_up import Force
from hexfleet.fleets.own_fleets import FleetCheck, price
from hexfleet.server.contests.desk import Work, frozen_setting
from hexfleet.server.storage.club import players
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.contests import leagues, tables
from hexfleet.server.storage.contests.tables import WAITING, Chair, Table
from hexfleet.support.errors import InputError

log = logging.getLogger("hexfleet.server")


def vacate(work: Work, table: Table, player: Player) -> None:
    """A table closes without its owner, and a challenge without any of its players."""
    chair = table.chair_of(player.id)
    assert chair
    if player.id == table.owner or table.private:
        how = "is no longer in the club" if player.removed else "left" if chair.player else "declined"
        close(work, table, f"{player.name} {how}.", player.id)
    else:
        table.chairs[table.chairs.index(chair)] = Chair(chair.seat)
        tables.write(work.db, table, work.now)


def close(work: Work, table: Table, why: str, by: str | None = None) -> None:
    table.closed, table.closed_by = why, by
    for chair in table.chairs:
        # A fleet that never fought stays a secret.
        chair.fleet = chair.access = None
        if chair.player != by and not table.league:
            work.tell(chair.player, f"The table for {table.terms.title} is closed. {why}", f"/tables/{table.id}")
    tables.write(work.db, table, work.now)


def settle(work: Work, table: Table, was: str = "") -> None:
    """Store the table, and start its game if that can now begin. `was` is its state before the change."""
    seated = players.find(work.db, [chair.player for chair in table.chairs if chair.player], lock=True)
    for player in seated.values():
        if player.removed and table.state in WAITING and not table.league:
            vacate(work, table, player)
    awaited = [chair for chair in table.chairs if table.terms.fleets and chair.fleet is None]
    if table.state == "fleets" and not awaited:
        _start(work, table)
    elif table.state == "fleets" and was == "open":
        for chair in awaited:
            work.tell(
                chair.player, f"The table for {table.terms.title} is waiting for your fleet.", f"/tables/{table.id}"
            )
    tables.write(work.db, table, work.now)


def _start(work: Work, table: Table) -> None:
    limits, revealed = table.terms.fleets, []
    try:
        setting = frozen_setting(tables.header(work.db, table.id))
        if limits:
            check = FleetCheck(setting, limits)
            fleets = {chair.seat: check.priced(chair.fleet or ()) for chair in table.chairs}
            setting = check.setting_with(fleets)
            for seat, fleet in fleets.items():
                revealed.append(Force.of(seat, ((s.name, price(s)) for s, count in fleet.rows for _ in range(count))))
        table.game = work.start_game(table.terms, setting, table.chairs, owner=table.owner, league=table.league)
    except InputError as error:
        if not limits:
            return close(work, table, f"Its game could not start. {error}")
        # The cause may name a ship, so nobody is given it, and it is not logged.
        log.warning("The fleets at table %s could not be set up together.", table.id)
        table.problem = "The fleets could not be set up together, so they were handed back unseen. Bring others."
        for chair in table.chairs:
            if chair.player:
                chair.fleet = None
                work.tell(chair.player, f"{table.terms.title}: {table.problem}", f"/tables/{table.id}")
        return None
    table.revealed, table.problem = revealed, ""
    for chair in table.chairs:
        chair.access = None
    if table.league:
        leagues.note_game(work.db, table.league, table.id, table.game)
    return None
