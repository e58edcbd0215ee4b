"""Hash and check passwords with Argon2, which takes 64 MB each time: so only a few at once."""

import secrets
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from soapwort.registry.errors import Code, RegistryError

AT_ONCE = 2
WAITING = 30  # Fewer than the front's spare threads.

_HASHER = PasswordHasher()
_running = threading.BoundedSemaphore(AT_ONCE)
_admitted = threading.BoundedSemaphore(AT_ONCE + WAITING)


def hashed(password: str) -> str:
    return _HASHER.hash(_normal(password))


def matches(stored: str | None, password: str) -> bool:
    """With no hash it takes as long, so that the time does not tell which accounts exist."""
    if stored is None:
        hashed(secrets.token_hex())
        return False
    try:
        return _HASHER.verify(stored, _normal(password))
    except VerifyMismatchError:
        return False


@contextmanager
def turn() -> Iterator[None]:
    if not _admitted.acquire(blocking=False):
        raise RegistryError(Code.BUSY, "too many logins at once: try again in 1 s")
    try:
        with _running:
            yield
    finally:
        _admitted.release()


def _normal(password: str) -> str:
    """Keyboards differ in whether an é is one character or two."""
    return unicodedata.normalize("NFC", password)
