"""The registry's tables. A change here needs a migration in `migrations/versions`.

An entity is stored as a JSON document without its children. What searches look at is repeated in
`names` and `keyed_references`, which are indexed.
"""

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

# Compared by code point on every database, as SQLite does, so that results sort the same.
BINARY = Text().with_variant(Text(collation="C"), "postgresql")

metadata = MetaData()

accounts = Table(
    "accounts",
    metadata,
    Column("name", String(255), primary_key=True),
    Column("password_hash", Text, nullable=False),
)

entities = Table(
    "entities",
    metadata,
    Column("key", BINARY, primary_key=True),
    Column("kind", String(20), nullable=False),
    Column("parent", BINARY, ForeignKey("entities.key", ondelete="CASCADE"), index=True),
    Column("position", Integer, nullable=False),
    Column("owner", String(255), ForeignKey("accounts.name")),  # None for what is built in.
    Column("hidden", Boolean, nullable=False),
    Column("first_name", BINARY, nullable=False),
    Column("modified", DateTime, nullable=False),  # In UTC.
    Column("document", Text, nullable=False),
)

names = Table(
    "names",
    metadata,
    Column("entity", BINARY, ForeignKey("entities.key", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("name", BINARY, nullable=False, index=True),
    Column("folded", BINARY, nullable=False, index=True),
    Column("lang", BINARY, nullable=False),  # In lower case.
)

keyed_references = Table(
    "keyed_references",
    metadata,
    Column("entity", BINARY, ForeignKey("entities.key", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("bag", String(20), nullable=False),  # category, identifier or instance.
    Column("tmodel", BINARY, nullable=False),
    Column("key_name", BINARY, nullable=False),
    Column("key_value", BINARY, nullable=False),
    Column("folded", BINARY, nullable=False),
    Index("ix_keyed_references_value", "bag", "tmodel", "key_value"),
)
