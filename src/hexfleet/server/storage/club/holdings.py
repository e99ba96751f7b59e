"""Keeping the seats and tours that a player holds in step with the player."""

import secrets
from collections.abc import Callable, Iterable

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select, update

from hexfleet.server.storage import browsers, tours
from hexfleet.server.storage.club import devices, players
from hexfleet.server.storage.club.players import Player
from hexfleet.server.storage.metadata import GameMetadata, SeatAccess, Webhook
from hexfleet.server.storage.schema import games, player_seats
from hexfleet.server.storage.schema import tours as tour_rows


def admit(db: Connection, seats: Iterable[SeatAccess]) -> None:
    """For seats that are about to be stored. Their players stay locked, so that no sign-out misses one."""
    if held := [access for access in seats if access.player]:
        found = players.find(db, {access.player for access in held}, lock=True)
        for access in held:
            if (player := found.get(access.player)) is None:
                # A restore has taken the player away. The seat's plain links still play it.
                access.player, access.name, access.epoch, access.devices = "", "", None, {}
                continue
            if not access.name:
                follow_webhook(access, player)
            follow(db, access, player)


def follow(db: Connection, access: SeatAccess, player: Player) -> None:
    """Give a seat its player's name, and end its links if a device has been signed out since they were made."""
    if access.epoch not in (None, player.epoch) or player.removed:
        access.end_links({device.id for device in devices.of_player(db, player.id)})
    if player.removed:
        access.webhook = None
    access.name, access.epoch = player.name, player.epoch


def follow_webhook(access: SeatAccess, player: Player) -> None:
    """An address that was set for this one game stays."""
    if access.webhook is None or access.webhook.everywhere:
        access.webhook = player.settings.webhook and replace(player.settings.webhook)


def set_webhook(db: Connection, player: Player, webhook: Webhook | None) -> None:
    """Set a player's webhook in all of their games. The player must be locked."""
    player.settings.webhook = webhook
    players.write(db, player)
    rewrite(db, player.id, lambda access: follow_webhook(access, player))


def rewrite(db: Connection, player_id: str, change: Callable[[SeatAccess], None]) -> list[str]:
    """Change all that a locked player holds, without opening a game. Gives the games whose streams must look again."""
    own_tours = select(tour_rows.c.id).where(tour_rows.c.player == player_id).order_by(tour_rows.c.id)
    for tour_id in db.scalars(own_tours.with_for_update(key_share=True)).all():
        change((stored := tours.read(db, tour_id)).access)
        tours.write(db, stored)
    touched = []
    own_games = select(player_seats.c.game).where(player_seats.c.player == player_id)
    query = select(games.c.id, games.c.papers).where(games.c.id.in_(own_games)).order_by(games.c.id)
    for game_id, papers in db.execute(query.with_for_update(key_share=True)).all():
        metadata = msgspec.json.decode(papers, type=GameMetadata)
        for access in metadata.seat_access.values():
            if access.player == player_id:
                change(access)
        if (changed := msgspec.json.encode(metadata)) == papers:
            continue
        row = {"papers": changed, "version": secrets.token_hex(8)}
        db.execute(update(games).where(games.c.id == game_id).values(row))
        browsers.index(db, game_id, metadata)
        touched += [game_id, *(link.id for link in metadata.sub_games.values())]
    return touched
