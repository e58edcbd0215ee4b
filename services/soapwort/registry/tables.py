"""The registry's tables. A change here needs a migration in `migrations/versions`.

An entity is stored as a JSON document without its children. What searches look at is repeated in
`terms`, which is indexed. Times are microseconds since 1970, by the database's clock.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

# Compared by code point on every database, as SQLite does, so that results sort the same.
BINARY = Text().with_variant(Text(collation="C"), "postgresql")
NEVER = 2**62

metadata = MetaData()

accounts = Table(
    "accounts",
    metadata,
    Column("name", BINARY, primary_key=True),
    Column("password_hash", Text, nullable=False),
    Column("stored", BigInteger, nullable=False),  # The sum of its entities' sizes.
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", BINARY, primary_key=True),
    Column("account", BINARY, ForeignKey("accounts.name", ondelete="CASCADE"), nullable=False),
    Column("expires", BigInteger, nullable=False),
    Index("ix_tokens_account", "account", "expires"),
)

failed_logins = Table(
    "failed_logins",
    metadata,
    Column("source", BINARY, nullable=False, index=True),
    Column("name_digest", BINARY, nullable=False),
    Column("moment", BigInteger, nullable=False, index=True),
)

entities = Table(
    "entities",
    metadata,
    Column("key", BINARY, primary_key=True),
    Column("kind", BINARY, nullable=False),
    Column("parent", BINARY, ForeignKey("entities.key", ondelete="CASCADE")),
    Column("position", Integer, nullable=False),
    # None for what is built in, and for a hidden tModel that has outlived its account.
    Column("owner", BINARY, ForeignKey("accounts.name"), index=True),
    Column("hidden", Boolean, nullable=False),
    Column("size", Integer, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("modified", BigInteger, nullable=False),
    Column("touched", BigInteger, nullable=False),  # When it or anything in it was modified.
    Column("expires", BigInteger, nullable=False, index=True),  # NEVER, without a lease.
    Column("first_name", BINARY, nullable=False),
    Column("document", Text, nullable=False),
    Index("ix_entities_parent", "parent", "position"),
)

terms = Table(
    "terms",
    metadata,
    Column("entity", BINARY, ForeignKey("entities.key", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("kind", BINARY, nullable=False),  # The entity's, as is `first_name`.
    Column("field", BINARY, nullable=False),
    Column("scheme", BINARY, nullable=False),
    Column("value", BINARY, nullable=False),
    Column("folded", BINARY, nullable=False),
    Column("detail", BINARY, nullable=False),
    Column("folded_detail", BINARY, nullable=False),
    Column("first_name", BINARY, nullable=False),
    Index("ix_terms_value", "kind", "field", "scheme", "value", "first_name"),
    Index("ix_terms_folded", "kind", "field", "scheme", "folded"),
    sqlite_with_rowid=False,
)

# How many entities have each term, so that a large category need not be counted for each page.
tallies = Table(
    "tallies",
    metadata,
    Column("kind", BINARY, primary_key=True),
    Column("field", BINARY, primary_key=True),
    Column("scheme", BINARY, primary_key=True),
    Column("value", BINARY, primary_key=True),
    Column("holders", Integer, nullable=False),
    sqlite_with_rowid=False,
)
