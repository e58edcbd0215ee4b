"""Create the accounts, the entities and what searches look at."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

BINARY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("name", sa.String(255), primary_key=True),
        sa.Column("password_hash", sa.Text, nullable=False),
    )
    op.create_table(
        "entities",
        sa.Column("key", BINARY, primary_key=True),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("parent", BINARY, _entity(), index=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("owner", sa.String(255), sa.ForeignKey("accounts.name")),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("first_name", BINARY, nullable=False),
        sa.Column("modified", sa.DateTime, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "names",
        sa.Column("entity", BINARY, _entity(), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("name", BINARY, nullable=False, index=True),
        sa.Column("folded", BINARY, nullable=False, index=True),
        sa.Column("lang", BINARY, nullable=False),
    )
    op.create_table(
        "keyed_references",
        sa.Column("entity", BINARY, _entity(), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("bag", sa.String(20), nullable=False),
        sa.Column("tmodel", BINARY, nullable=False),
        sa.Column("key_name", BINARY, nullable=False),
        sa.Column("key_value", BINARY, nullable=False),
        sa.Column("folded", BINARY, nullable=False),
        sa.Index("ix_keyed_references_value", "bag", "tmodel", "key_value"),
    )


def _entity() -> sa.ForeignKey:
    return sa.ForeignKey("entities.key", ondelete="CASCADE")
