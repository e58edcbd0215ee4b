"""The files of a SQLite registry. They hold password hashes, so only their owner may read them."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

# SQLite makes the others with the mode of the first, but a crash leaves them behind as they were.
_SUFFIXES = ("", "-wal", "-shm", "-journal")
_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_folder(folder: Path) -> None:
    """A folder that already exists keeps its mode."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "not a folder", str(folder))
    folder.mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)


def make_private(database: Path) -> None:
    """Make the file if it is missing. Raises OSError unless SQLite will be able to write it."""
    database = Path(os.path.realpath(database))  # SQLite puts its files beside a link's target.
    if database.is_dir():
        raise IsADirectoryError(errno.EISDIR, "a folder, not a file", str(database))
    if not database.exists():
        database.touch(mode=stat.S_IRUSR | stat.S_IWUSR)
    _check_writable(database.parent)
    for suffix in _SUFFIXES:
        file = Path(f"{database}{suffix}")
        with suppress(FileNotFoundError):  # Another process may close the database meanwhile.
            _check_writable(file)
            _restrict_to_owner(file)


def _check_writable(path: Path) -> None:
    if not os.access(path, os.R_OK | os.W_OK) and path.exists():
        raise PermissionError(errno.EACCES, "this user cannot write to it", str(path))


def _restrict_to_owner(file: Path) -> None:
    mode = stat.S_IMODE(file.stat().st_mode)
    if mode & _GROUP_AND_OTHERS:
        try:
            file.chmod(mode & ~_GROUP_AND_OTHERS)
        except PermissionError:
            reason = "other users can read it, and this user cannot change that"
            raise PermissionError(errno.EPERM, reason, str(file)) from None
