"""The registry's database, SQLite or PostgreSQL, and its two kinds of transaction.

Writers take turns, across all replicas, so a save never has to think of another. Readers wait for
nobody, and each sees the registry as it was at one moment.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from soapwort.registry.errors import Code, RegistryError

FILE_NAME = "registry.sqlite3"
SECOND = 1_000_000  # Times are microseconds since 1970.
WAIT_SECONDS = 15  # For a connection, or for the turn to write.
READ_SECONDS = 5

_WRITERS_LOCK = int.from_bytes(b"soapwort")
_POSTGRES_CLOCK = "(extract(epoch FROM clock_timestamp()) * 1000000)::bigint"


@dataclass(slots=True)
class Transaction:
    connection: Connection
    now: int  # By the database's clock, so that all replicas agree on what has expired.


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        # Writers queue here first, so that they do not hold the connections that readers need.
        self._turn = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._connected() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
                with _interrupted_after(connection, READ_SECONDS):
                    yield Transaction(connection, self._now(connection))
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
                connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{READ_SECONDS}s'")
                yield Transaction(connection, self._now(connection))

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """All that is done in the block is on disk when it ends, or else none of it is."""
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise RegistryError(Code.BUSY, "the registry is busy: try again shortly")
        try:
            with self._connected() as connection:
                lock = f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else lock)
                yield Transaction(connection, self._now(connection))
                connection.commit()
        finally:
            self._turn.release()

    def close(self) -> None:
        """Close the idle connections. Others are opened if the database is used again."""
        self.engine.dispose()

    def _now(self, connection: Connection) -> int:
        if self.is_sqlite:  # All who share the file are on one machine.
            return time.time_ns() // 1000
        return int(connection.exec_driver_sql(f"SELECT {_POSTGRES_CLOCK}").scalar_one())

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.DBAPIError, exc.TimeoutError) as error:
            if _ran_too_long(error):
                message = f"the search took more than {READ_SECONDS} s: narrow it"
                raise RegistryError(Code.RESULT_SET_TOO_LARGE, message) from error
            away = isinstance(error, exc.OperationalError | exc.TimeoutError)
            if away or getattr(error, "connection_invalidated", False):
                message = "the registry's database is not available: try again shortly"
                raise RegistryError(Code.BUSY, message) from error
            raise


def open_database(data: Path, url: str | None = None) -> Database:
    """The database at `url`, or else a SQLite file in the folder `data`, with its tables ready."""
    if not url:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)  # It will hold password hashes.
    location = _parsed(url) if url else URL.create("sqlite", database=str(data / FILE_NAME))
    database = Database(_engine(location))
    config = Config()
    config.set_main_option("script_location", f"{__package__}:migrations")
    try:
        with database.writing() as transaction:
            config.attributes["connection"] = transaction.connection
            command.upgrade(config, "head")
    finally:
        database.close()
    return database


def cause_of(error: BaseException) -> str:
    """The driver's own words, for whoever runs the server. Callers are not shown them."""
    cause = error.__cause__ if isinstance(error, RegistryError) and error.__cause__ else error
    return str(getattr(cause, "orig", cause)).partition("\n")[0]


def _parsed(url: str) -> URL:
    """The message quotes nothing, because a misread URL may have its password in any part."""
    wrong = ValueError(
        "write its URL as postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for an @ in the "
        "password, or as sqlite:///FILE"
    )
    try:
        location = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise wrong from None
    if location.get_backend_name() in ("postgres", "postgresql") and url.count("@") <= 1:
        return location.set(drivername="postgresql+psycopg")
    if location.drivername == "sqlite" and location.database not in (None, "", ":memory:"):
        return location
    raise wrong


def _engine(location: URL) -> Engine:
    options = {"hide_parameters": True, "pool_timeout": WAIT_SECONDS, "pool_size": 8}
    if location.drivername == "sqlite":
        engine = create_engine(location, connect_args={"timeout": WAIT_SECONDS}, **options)
        event.listen(engine, "connect", _configure_sqlite)
        return engine
    # A prepared search would be planned without its pattern, and so without the index.
    arguments = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "prepare_threshold": None}
    engine = create_engine(
        location,
        connect_args={name: v for name, v in arguments.items() if name not in location.query},
        isolation_level="READ COMMITTED",  # A writer must see what it waited for.
        pool_pre_ping=True,
        **options,
    )
    event.listen(engine, "connect", _configure_postgres)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # Python's driver would begin no transaction before a query or a change of schema.
    connection.isolation_level = None
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "case_sensitive_like = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # When two processes do this to a new file at once, SQLite fails one without waiting.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            with closing(connection.execute("PRAGMA journal_mode = WAL")):
                return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _configure_postgres(connection: Any, _: object) -> None:
    # The second setting takes the turn to write away from a replica that has frozen.
    connection.execute(
        f"SET lock_timeout = '{WAIT_SECONDS}s'; SET idle_in_transaction_session_timeout = '10s';"
        "SET jit = off; SET client_encoding = 'UTF8'"
    )
    connection.commit()


@contextmanager
def _interrupted_after(connection: Connection, seconds: float) -> Iterator[None]:
    driver: Any = connection.connection.driver_connection
    deadline = time.monotonic() + seconds
    driver.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
    try:
        yield
    finally:
        driver.set_progress_handler(None, 0)


def _ran_too_long(error: Exception) -> bool:
    cause = getattr(error, "orig", None)
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    return code in ("SQLITE_INTERRUPT", "57014")
