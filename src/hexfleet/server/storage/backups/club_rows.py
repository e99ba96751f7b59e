"""What a restore keeps of the club as it is now, so that it signs nobody in or out and shares nothing anew."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from hexfleet.server.storage import tours
from hexfleet.server.storage.club import holdings
from hexfleet.server.storage.schema import club, device_links, devices, library, players
from hexfleet.server.storage.schema import tours as tour_rows


class PresentClub(NamedTuple):
    # None if the database is new, and so has no invitation that anyone has seen.
    invitation_salt: str | None
    players: list[dict[str, Any]]
    devices: list[dict[str, Any]]
    private_items: list[str]


def read_present(db: Connection, in_use: bool) -> PresentClub:
    return PresentClub(
        db.scalar(select(club.c.invitation_salt)) if in_use else None,
        [dict(row) for row in db.execute(select(players)).mappings()],
        [dict(row) for row in db.execute(select(devices)).mappings()],
        list(db.scalars(select(library.c.id).where(~library.c.shared))),
    )


def keep_present(db: Connection, present: PresentClub) -> None:
    """Put the present club back, once the backup's rows are in. The games' seats are brought into step afterwards."""
    if present.invitation_salt:
        db.execute(update(club).values(invitation_salt=present.invitation_salt))
    # Any of the backup's may have been used since.
    db.execute(delete(device_links))
    kept = {row["id"] for row in present.players if _keep_player(db, row)}
    for player_id in kept:
        db.execute(delete(devices).where(devices.c.player == player_id))
    if rows := [row for row in present.devices if row["player"] in kept]:
        db.execute(insert(devices), rows)
    removed = select(players.c.id).where(players.c.removed.is_not(None))
    db.execute(update(library).where(library.c.owner.in_(removed)).values(shared=False))
    for item_id in set(db.scalars(select(library.c.id).where(library.c.shared))).intersection(present.private_items):
        db.execute(update(library).where(library.c.id == item_id).values(shared=False))
    for tour_id in db.scalars(select(tour_rows.c.id).where(tour_rows.c.player.is_not(None))).all():
        holdings.admit(db, [(stored := tours.read(db, tour_id)).access])
        tours.write(db, stored)


def _keep_player(db: Connection, row: dict[str, Any]) -> bool:
    """False for one who is not in the backup, if someone there has their name."""
    alike = (players.c.spelling == row["spelling"]) | (players.c.look == row["look"])
    clash = db.scalar(select(players.c.id).where(alike, players.c.id != row["id"]))
    values = {key: value for key, value in row.items() if not (clash and key in ("name", "spelling", "look"))}
    if db.execute(update(players).where(players.c.id == row["id"]).values(values)).rowcount:
        return True
    if not clash:
        db.execute(insert(players).values(row))
    return not clash
