"""Hash and check passwords with Argon2, which takes 64 MB each time: so only a few at once."""

import secrets
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from soapwort.registry.turns import Turns

MIN_CHARS = 8
AT_ONCE = 2
WAITING = 300  # Each holds one of the front's threads.
WAITING_PER_SOURCE = 200  # A class may share one address, but must leave room for others.
WAIT_SECONDS = 80  # Time for a class on a loaded server, and less than our nginx allows.

# No digits, which a spreadsheet could read as a date, and no letters that look like digits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_GROUPS, _GROUP_LETTERS = 3, 4

_HASHER = PasswordHasher()
turns = Turns(AT_ONCE, WAITING, WAITING_PER_SOURCE, WAIT_SECONDS)


def invented() -> str:
    """A password of 54 random bits that is easy to type, such as kfmq-xwtr-bnpa."""
    groups = ([secrets.choice(_LETTERS) for _ in range(_GROUP_LETTERS)] for _ in range(_GROUPS))
    return "-".join(map("".join, groups))


def is_too_short(password: str) -> bool:
    return len(_normalised(password)) < MIN_CHARS


def hashed(password: str) -> str:
    return _HASHER.hash(_normalised(password))


def matches(stored: str | None, password: str) -> bool:
    """It takes as long with no stored hash, so the time does not reveal which accounts exist."""
    if stored is None:
        hashed(secrets.token_hex())
        return False
    try:
        return _HASHER.verify(stored, _normalised(password))
    except VerifyMismatchError:
        return False


def _normalised(password: str) -> str:
    """Keyboards differ in whether an é is one character or two."""
    return unicodedata.normalize("NFC", password)
