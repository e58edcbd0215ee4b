"""UDDI keys: how they are written, which are reserved, and whose partition each lies in."""

import re
import uuid
from collections.abc import Sequence

from soapwort.base.diagnostics import quoted
from soapwort.registry.errors import Code, RegistryError

UDDI = "uddi:uddi.org"
TYPES = f"{UDDI}:categorization:types"
GENERAL_KEYWORDS = f"{UDDI}:categorization:general_keywords"

DOMAIN = "uddi:soapwort.invalid"
BUSINESS_KEY = f"{DOMAIN}:platform"
LEASE = f"{DOMAIN}:lease"

MAX_KEYS = 1_000
GENERATOR = ":keygenerator"

_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_PART = r"(?:[a-z0-9;/?@&=+$,_.!~*'()-]|%[0-9a-f]{2})+"
_KEY = re.compile(rf"uddi:({_LABEL}(?:\.{_LABEL})*)(?::{_PART})*")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_RESERVED = re.compile(r"(.*\.)?(uddi\.org|soapwort\.invalid)")


def new_key() -> str:
    return f"uddi:{uuid.uuid4()}"


def check_key_count(keys: Sequence[str], maximum: int = MAX_KEYS) -> None:
    if len(keys) > maximum:
        raise RegistryError(Code.TOO_MANY_OPTIONS, f"a call takes at most {maximum:,} keys")


def distinct_keys(written: Sequence[str], maximum: int = MAX_KEYS) -> list[str]:
    """The keys of one call, in lower case."""
    check_key_count(written, maximum)
    keys: dict[str, None] = {}
    for key in map(str.lower, written):
        if key in keys:
            raise invalid_key(key, "is given twice")
        keys[key] = None
    return list(keys)


def generator_for(key: str) -> str | None:
    """The key generator that one must own to propose this key. A domain's generator needs none."""
    found = _KEY.fullmatch(key)
    stem = key.removesuffix(GENERATOR)
    if not found or f"{GENERATOR}:" in f"{stem}:" or stem == "uddi":
        raise invalid_key(key, "is not of the form uddi:example.org:name")
    if _UUID.fullmatch(found[1]):
        raise unavailable(key, "is not in the registry, and only the registry makes UUID keys")
    if _RESERVED.fullmatch(found[1]):
        raise unavailable(key, "is in a reserved domain")
    is_domain = stem.count(":") == 1
    if is_domain:
        return None if key.endswith(GENERATOR) else stem + GENERATOR
    return stem.rpartition(":")[0] + GENERATOR


def invalid_key(key: str, problem: str) -> RegistryError:
    return RegistryError(Code.INVALID_KEY_PASSED, f"the key {quoted_key(key)} {problem}")


def unavailable(key: str, problem: str) -> RegistryError:
    return RegistryError(Code.KEY_UNAVAILABLE, f"the key {quoted_key(key)} {problem}")


def quoted_key(key: str) -> str:
    """In full if it is well formed, since keys often differ only at the end."""
    return f"'{key}'" if _KEY.fullmatch(key) else quoted(key)
