"""The registry's database, SQLite or PostgreSQL, and its two kinds of transaction.

Writers take turns, across all replicas, so no save runs alongside another. Readers wait for
nobody, and each sees the registry as it was at one moment.
"""

import errno
import re
import sqlite3
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    FromClause,
    create_engine,
    event,
    exc,
    make_url,
)

from soapwort.registry import files
from soapwort.registry.errors import Code, RegistryError

FILE_NAME = "registry.sqlite3"
SECOND = 1_000_000  # Times are microseconds since 1970.
WAIT_SECONDS = 15  # For a connection, or for the turn to write.
READ_SECONDS = 5

_POOL_SIZE = 8
_CONNECT_SECONDS = 5
_UNACKNOWLEDGED_MS = 10_000  # A TCP connection whose data gets no answer for this long is dropped.
_WAL_RETRY_SECONDS = 0.05
_STEPS_PER_CLOCK_CHECK = 100_000  # Of SQLite's virtual machine.
_WRITERS_LOCK = int.from_bytes(b"soapwort")
_POSTGRES_CLOCK = "(extract(epoch FROM clock_timestamp()) * 1000000)::bigint"
# SQLite's errors have names, and PostgreSQL's have SQLSTATE codes.
_INTERRUPTED = ("SQLITE_INTERRUPT", "57014")
# SQLite tells a full disk from other failures to write only some of the time.
_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR", "53100")
# The database is damaged or read-only, or it has lost our rights or our tables.
_UNUSABLE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX00", "25006", "42501", "42P01")


@dataclass(slots=True)
class Transaction:
    connection: Connection
    now: int  # By the database's clock, so that all replicas agree on what has expired.
    # The keys of bindings that are listed even if they have expired.
    unexpiring: Collection[str] = ()

    def is_live(self, row: FromClause) -> ColumnElement[bool]:
        leased = row.c.expires > self.now
        return leased | row.c.key.in_(self.unexpiring) if self.unexpiring else leased


class Database:
    def __init__(self, engine: Engine, folder: Path | None = None) -> None:
        """`folder` is made for a SQLite file if it is missing."""
        self.engine = engine
        self._folder = folder
        self.is_prepared = False
        self.is_sqlite = engine.dialect.name == "sqlite"
        # Writers queue here first, so that they do not hold the connections that readers need.
        self._writer_lock = threading.Lock()

    def prepare(self) -> None:
        """Check that the database can hold a registry, and bring its tables up to date."""
        if self._folder:
            files.make_folder(self._folder)
        if self.is_sqlite:
            files.make_private(Path(self.engine.url.database or ""))
        config = Config()
        config.set_main_option("script_location", f"{__package__}:migrations")
        try:
            with self.writing() as transaction:
                if not self.is_sqlite:
                    _check_encoding(transaction.connection)
                config.attributes["connection"] = transaction.connection
                command.upgrade(config, "head")
        finally:
            self.close()  # A server forks next, and a connection must not cross the fork.
        self.is_prepared = True

    @contextmanager
    def reading(self, unexpiring: Collection[str] = ()) -> Iterator[Transaction]:
        with self._connected() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
                with _interrupted_after(connection, READ_SECONDS):
                    yield Transaction(connection, self._now(connection), unexpiring)
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
                connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{READ_SECONDS}s'")
                yield Transaction(connection, self._now(connection), unexpiring)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """All that is done in the block is on disk when it ends, or else none of it is."""
        if not self._writer_lock.acquire(timeout=WAIT_SECONDS):
            raise RegistryError(Code.BUSY, "the registry is busy: try again shortly")
        try:
            with self._connected() as connection:
                lock = f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else lock)
                yield Transaction(connection, self._now(connection))
                connection.commit()
        finally:
            self._writer_lock.release()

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
            if _code_of(error) in _INTERRUPTED:
                message = f"the search took more than {READ_SECONDS} s: narrow it"
                raise RegistryError(Code.RESULT_SET_TOO_LARGE, message) from error
            away = isinstance(error, exc.OperationalError | exc.TimeoutError)
            lost = getattr(error, "connection_invalidated", False)
            if away or lost or _code_of(error).startswith(_UNUSABLE):
                message = "the registry's database is not available: try again shortly"
                raise RegistryError(Code.BUSY, message) from error
            raise


def open_database(data: Path, url: str | None = None, *, even_if_full: bool = False) -> Database:
    """The database at `url`, or else a SQLite file in the folder `data`, with its tables ready.

    With `even_if_full`, a full disk is no error, and leaves the database to be prepared later.
    """
    if url:
        database = Database(_engine(_parsed(url)))
    else:
        database = Database(_engine(URL.create("sqlite", database=str(data / FILE_NAME))), data)
    try:
        database.prepare()
    except (OSError, RegistryError) as error:
        if not (even_if_full and _is_disk_full(error)):
            raise
    return database


def cause_of(error: BaseException) -> str:
    """The driver's own words, for whoever runs the server. Callers are not shown them."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    cause = error.__cause__ if isinstance(error, RegistryError) and error.__cause__ else error
    return str(getattr(cause, "orig", cause)).partition("\n")[0]


def _parsed(url: str) -> URL:
    """The message quotes nothing, because a misread URL may have its password in any part."""
    malformed = ValueError(
        "write its URL as postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for an @ in the "
        "password, or as sqlite:///FILE"
    )
    try:
        location = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise malformed from None
    # Only a user's name may hold another @. After one in a password, the rest would be the host.
    is_unambiguous = url.count("@") <= 1 or re.fullmatch(r"[^:]+://[^:/?]+(:[^@/?]*)?@[^@]*", url)
    if location.get_backend_name() in ("postgres", "postgresql") and is_unambiguous:
        return location.set(drivername="postgresql+psycopg")
    names_a_file = location.database not in (None, "", ":memory:") and "uri" not in location.query
    if location.drivername == "sqlite" and names_a_file:
        return location
    raise malformed


def _engine(location: URL) -> Engine:
    options = {"hide_parameters": True, "pool_timeout": WAIT_SECONDS, "pool_size": _POOL_SIZE}
    if location.drivername == "sqlite":
        engine = create_engine(location, connect_args={"timeout": WAIT_SECONDS}, **options)
        event.listen(engine, "connect", configure_sqlite)
        return engine
    arguments = {
        "connect_timeout": _CONNECT_SECONDS,
        "tcp_user_timeout": _UNACKNOWLEDGED_MS,
        # A prepared search would be planned without its pattern, and so without the index.
        "prepare_threshold": None,
    }
    engine = create_engine(
        location.update_query_dict({"client_encoding": "UTF8"}),
        connect_args={name: v for name, v in arguments.items() if name not in location.query},
        isolation_level="READ COMMITTED",  # A writer must see what it waited for.
        pool_pre_ping=True,
        **options,
    )
    event.listen(engine, "connect", _configure_postgres)
    return engine


def configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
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
            time.sleep(_WAL_RETRY_SECONDS)


def _configure_postgres(connection: Any, _: object) -> None:
    # The second setting takes the turn to write away from a replica that has frozen.
    connection.execute(
        f"SET lock_timeout = '{WAIT_SECONDS}s'; SET idle_in_transaction_session_timeout = '10s';"
        "SET jit = off"
    )
    connection.commit()


def _check_encoding(connection: Connection) -> None:
    """LATIN1 cannot hold most names, and in SQL_ASCII a pattern's _ matches half of an é."""
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    if encoding != "UTF8":
        advice = "make one with createdb --encoding UTF8 --locale C --template template0"
        raise ValueError(f"its encoding is {encoding}, and names need UTF8: {advice}")


@contextmanager
def _interrupted_after(connection: Connection, seconds: float) -> Iterator[None]:
    driver: Any = connection.connection.driver_connection
    deadline = time.monotonic() + seconds
    driver.set_progress_handler(lambda: time.monotonic() > deadline, _STEPS_PER_CLOCK_CHECK)
    try:
        yield
    finally:
        driver.set_progress_handler(None, 0)


def _is_disk_full(error: OSError | RegistryError) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return _code_of(error.__cause__).startswith(_DISK_FULL)


def _code_of(error: BaseException | None) -> str:
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
