"""Create the accounts, the entities and what searches look at."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

BINARY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _create_accounts()
    _create_entities()


def _create_accounts() -> None:
    op.create_table(
        "accounts",
        sa.Column("name", BINARY, primary_key=True),
        sa.Column("password_hash", sa.Text, nullable=False),
        sa.Column("stored", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", BINARY, primary_key=True),
        sa.Column("account", BINARY, _part_of("accounts.name"), nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False),
        sa.Index("ix_tokens_account", "account", "expires"),
    )
    op.create_table(
        "failed_logins",
        sa.Column("source", BINARY, nullable=False, index=True),
        sa.Column("name_digest", BINARY, nullable=False),
        sa.Column("moment", sa.BigInteger, nullable=False, index=True),
    )


def _create_entities() -> None:
    op.create_table(
        "entities",
        sa.Column("key", BINARY, primary_key=True),
        sa.Column("kind", BINARY, nullable=False),
        sa.Column("parent", BINARY, _part_of("entities.key")),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("owner", BINARY, sa.ForeignKey("accounts.name"), index=True),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("modified", sa.BigInteger, nullable=False),
        sa.Column("touched", sa.BigInteger, nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False, index=True),
        sa.Column("first_name", BINARY, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("ix_entities_parent", "parent", "position"),
    )
    texts = ("kind", "field", "scheme", "value", "folded", "detail", "folded_detail", "first_name")
    op.create_table(
        "terms",
        sa.Column("entity", BINARY, _part_of("entities.key"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        *(sa.Column(name, BINARY, nullable=False) for name in texts),
        sa.Index("ix_terms_value", "kind", "field", "scheme", "value", "first_name"),
        sa.Index("ix_terms_folded", "kind", "field", "scheme", "folded"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tallies",
        *(sa.Column(name, BINARY, primary_key=True) for name in texts[:4]),
        sa.Column("holders", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )


def _part_of(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")
