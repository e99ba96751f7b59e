"""Open tables, leagues, results and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "open_tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("changed", sa.Double, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("briefing", sa.LargeBinary, nullable=False),
        sa.Column("header", sa.LargeBinary, nullable=False),
    )
    op.create_index("tables_by_state", "open_tables", ["state", "changed"])
    op.create_table(
        "table_players",
        sa.Column("table_id", sa.String, sa.ForeignKey("open_tables.id"), primary_key=True),
        sa.Column("player", sa.String, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("ended", sa.Double),
    )
    op.create_index("tables_by_player", "table_players", ["player", "ended"])
    op.create_table(
        "leagues",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("organiser", sa.String, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("posted", sa.Double, nullable=False),
        sa.Column("due", sa.Double),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("briefing", sa.LargeBinary, nullable=False),
        sa.Column("header", sa.LargeBinary, nullable=False),
    )
    op.create_index("leagues_by_state", "leagues", ["state", "posted"])
    op.create_index("leagues_by_due", "leagues", ["due"])
    op.create_table(
        "league_players",
        sa.Column("league", sa.String, sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("player", sa.String, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("active", sa.Boolean, nullable=False),
    )
    op.create_index("leagues_by_player", "league_players", ["player", "active"])
    op.create_table(
        "results",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("waiting_since", sa.Double),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_index("results_to_count", "results", ["waiting_since"])
    op.create_table(
        "player_results",
        sa.Column("result", sa.String, sa.ForeignKey("results.id"), primary_key=True),
        sa.Column("player", sa.String, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("results_by_player", "player_results", ["player", "at"])
    op.create_table(
        "ratings",
        sa.Column("player", sa.String, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("ruleset", sa.String, primary_key=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("drawn", sa.Integer, nullable=False),
        sa.Column("lost", sa.Integer, nullable=False),
    )
    op.create_index("ratings_by_skill", "ratings", ["ruleset", "mu", "player"])
