"""Open the registry's database, and bring its tables up to date."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Engine, create_engine, event

FILE_NAME = "registry.sqlite3"


def open_database(data: Path, url: str | None = None) -> Engine:
    """The database at `url`, or else a SQLite file in the folder `data`."""
    if not url:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)  # It will hold password hashes.
    location = url or URL.create("sqlite", database=str(data / FILE_NAME))
    engine = create_engine(location, hide_parameters=True)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    config = Config()
    config.set_main_option("script_location", f"{__package__}:migrations")
    with writing(engine) as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    return engine


def writing(engine: Engine) -> AbstractContextManager[Connection]:
    """A transaction that will write."""
    return engine.execution_options(writes=True).begin()


def _configure_sqlite(connection: Any, _: object) -> None:
    # Python's driver would begin no transaction before a query or a change of schema.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "case_sensitive_like = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A writer that began as a reader would fail at once on meeting another, rather than wait.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
