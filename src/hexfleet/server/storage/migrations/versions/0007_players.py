"""Players and their devices, the invitation, lists of games, and owners. All that was there becomes the host's."""

import secrets
import zlib
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


class _Progress(msgspec.Struct):
    result: Any = None


class _Parent(msgspec.Struct):
    id: str


class _Papers(msgspec.Struct):
    parent: _Parent | None = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("spelling", sa.String, nullable=False),
        sa.Column("look", sa.String, nullable=False),
        sa.Column("joined", sa.BigInteger, nullable=False),
        sa.Column("removed", sa.BigInteger),
        sa.Column("epoch", sa.Integer, nullable=False),
        sa.Column("settings", sa.LargeBinary, nullable=False),
    )
    op.create_index("players_by_spelling", "players", ["spelling"], unique=True)
    op.create_index("players_by_look", "players", ["look"], unique=True)
    op.create_table(
        "devices",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player", sa.String, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("added", sa.BigInteger, nullable=False),
        sa.Column("seen", sa.BigInteger, nullable=False),
        sa.Column("token_hash", sa.String, nullable=False),
        sa.Column("browser", sa.String),
        sa.Column("browser_token_hash", sa.String),
    )
    for column in ("player", "token_hash", "browser", "browser_token_hash"):
        op.create_index(f"devices_by_{column}", "devices", [column])
    op.create_table(
        "device_links",
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("player", sa.String, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("restores", sa.Boolean, nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False),
    )
    club = op.create_table("club", sa.Column("invitation_salt", sa.String, primary_key=True))
    op.bulk_insert(club, [{"invitation_salt": secrets.token_hex(24)}])
    op.create_table(
        "player_seats",
        sa.Column("game", sa.String, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("seat", sa.String, primary_key=True),
        sa.Column("player", sa.String, nullable=False),
        sa.Column("ended", sa.BigInteger),
    )
    op.create_index("seats_by_player", "player_seats", ["player", "ended", "game"])
    listings = op.create_table(
        "listings",
        sa.Column("game", sa.String, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("parent", sa.String),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("moved", sa.BigInteger, nullable=False),
        sa.Column("card", sa.LargeBinary),
    )
    op.create_index("listings_by_age", "listings", ["parent", "finished", "moved", "game"])
    op.create_index("listings_by_owner", "listings", ["owner"])
    op.bulk_insert(listings, _listings(op.get_bind()))
    op.add_column("library", sa.Column("owner", sa.String, nullable=False, server_default="host"))
    op.add_column("library", sa.Column("shared", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("library_by_owner", "library", ["owner", "ruleset", "kind"])
    op.create_index("library_by_sharing", "library", ["shared"])
    op.add_column("tours", sa.Column("player", sa.String))
    op.create_index("tours_by_player", "tours", ["player"])


def _listings(db: sa.Connection) -> list[dict[str, Any]]:
    """With no cards, which need each game's ruleset. A game gets its own when it is next saved or listed."""
    games = sa.table("games", sa.column("id"), sa.column("papers", sa.LargeBinary))
    rows = []
    for game_id, papers in db.execute(sa.select(games)).all():
        parent = msgspec.json.decode(papers, type=_Papers).parent
        finished = _is_finished(db, game_id)
        rows.append(
            {"game": game_id, "owner": "host", "parent": parent and parent.id, "finished": finished, "moved": 0}
        )
    return rows


def _is_finished(db: sa.Connection, game_id: str) -> bool:
    entries = sa.table("entries", sa.column("game"), sa.column("number"), sa.column("state", sa.LargeBinary))
    kept = sa.select(entries.c.number, entries.c.state).where(entries.c.game == game_id, entries.c.state.is_not(None))
    try:
        for number, state in db.execute(kept.order_by(entries.c.number.desc()).limit(1)).all():
            # An imported game's state may be compressed against that of the last entry whose number 16 divides.
            base = db.execute(kept.where(entries.c.number == number - number % 16)).first() if state[1] & 0x20 else None
            packed = zlib.decompressobj(zdict=zlib.decompress(base.state) if base else b"").decompress(state)
            return msgspec.msgpack.decode(packed, type=_Progress).result is not None
    except (zlib.error, msgspec.DecodeError):
        pass  # one game that cannot be read must not keep the server from starting
    return False
