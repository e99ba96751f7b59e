"""The room that each game takes, and which seats are in a tour's mission."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("listings", sa.Column("size", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("player_seats", sa.Column("in_tour", sa.Boolean, nullable=False, server_default=sa.false()))
