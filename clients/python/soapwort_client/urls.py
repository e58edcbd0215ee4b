"""A URL's user:password@ is HTTP Basic credentials, for that URL's origin and no other.

They are split off wherever a URL comes in, so that no message further on can quote them.
"""

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes, urlsplit

from soapwort_client.access import checked_headers

Origin = tuple[str, str, int]

_DEFAULT_PORTS = {"http": 80, "https": 443}
_WITH_CREDENTIALS = re.compile(
    r"(?P<scheme>https?://)(?P<userinfo>[^/?#]*)@(?P<rest>[^@]*)", re.IGNORECASE
)
# With no colon anywhere, an @ after the host cannot be the end of a password.
_WITH_PLAIN_AT = re.compile(r"https?://[^:@/?#]+[/?#][^:]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Credentials:
    """Headers that may be secret, and the one origin that they are for."""

    origin: Origin
    headers: Mapping[str, str] = field(repr=False)

    def headers_for(self, url: str) -> dict[str, str]:
        return dict(self.headers) if origin_of(url) == self.origin else {}


def split_credentials(url: str) -> tuple[str, Credentials | None]:
    """The URL without its credentials, which may be shown, and the credentials.

    Raises ValueError, which quotes nothing, if it is not clear where a password would end.
    """
    if not may_hold_credentials(url):
        return url, None
    found = _WITH_CREDENTIALS.fullmatch(url)
    bare = found["scheme"] + found["rest"] if found else ""
    if not (found and (origin := origin_of(bare))):
        raise ValueError(
            "write a URL with a password as http://USER:PASSWORD@HOST/PATH, with %2F, %3F and %23 "
            "for a /, ? or # in the password, and %40 for any other @"
        )
    # A command line's bytes need not be UTF-8, and a codec's error would quote them.
    user, _, password = found["userinfo"].encode(errors="surrogateescape").partition(b":")
    secret = b64encode(unquote_to_bytes(user) + b":" + unquote_to_bytes(password)).decode()
    return bare, Credentials(origin, {"Authorization": f"Basic {secret}"})


def with_headers(url: str, headers: Mapping[str, str] | None) -> tuple[str, Credentials | None]:
    """As `split_credentials`, with some more headers for the URL's origin."""
    url, credentials = split_credentials(url)
    extra, origin = checked_headers(headers), origin_of(url)
    if not (extra and origin):
        return url, credentials
    if credentials and "authorization" in map(str.lower, extra):
        raise ValueError("give a password in the URL or an Authorization header, but not both")
    return url, Credentials(origin, {**(credentials.headers if credentials else {}), **extra})


def may_hold_credentials(url: str) -> bool:
    return "@" in url and not _WITH_PLAIN_AT.fullmatch(url)


def origin_of(url: str) -> Origin | None:
    """None unless it is an http or https URL with a host, and a port that can be read."""
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    # HTTP libraries end the host at a backslash, and urlsplit does not.
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or "\\" in parts.netloc:
        return None
    return parts.scheme, parts.hostname, _DEFAULT_PORTS[parts.scheme] if port is None else port
