"""What a guarded server may ask of its callers: extra headers, and trust in a private CA."""

import os
import re
import ssl
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

CaFile = str | os.PathLike[str]

_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_VALUE = re.compile(r"[\t -~]*")
# The request would not arrive whole with another value for one of these.
_FRAMING = ("content-length", "transfer-encoding")


@dataclass(frozen=True, slots=True)
class Access:
    """The two together, as a command passes them on."""

    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    ca_file: CaFile | None = None


PLAIN = Access()


def checked_headers(headers: Mapping[str, str] | None) -> dict[str, str]:
    """Raises ValueError, which quotes no value, since that may be a secret."""
    for name, value in (headers or {}).items():
        if not _NAME.fullmatch(name):
            raise ValueError("a header's name must be one word, such as X-Api-Key")
        if name.lower() in _FRAMING:
            raise ValueError(f"the header {name} cannot be set")
        if not (isinstance(value, str) and _VALUE.fullmatch(value.strip())):
            raise ValueError(f"the header {name} must be one line of ASCII text")
    return {name: value.strip() for name, value in (headers or {}).items()}


def read_headers(lines: Iterable[str]) -> dict[str, str]:
    """Headers as a command line gives them."""
    headers: dict[str, str] = {}
    for line in lines:
        name, colon, value = line.strip().partition(":")
        if not colon:
            raise ValueError("write a header as 'NAME: VALUE'")
        if name.lower() in map(str.lower, headers):
            raise ValueError("a header is given twice: join its values with a comma")
        headers[name] = value
    return checked_headers(headers)


def trusting(ca_file: CaFile | None) -> ssl.SSLContext | None:
    """None stands for the system's certificates alone, which are then loaded only if needed."""
    if ca_file is None:
        return None
    context = ssl.create_default_context()
    try:
        context.load_verify_locations(ca_file)
    except ssl.SSLError:
        raise ValueError(f"{ca_file} holds no certificate in the PEM format") from None
    except OSError as error:
        raise ValueError(f"cannot read {ca_file}: {error.strerror}") from None
    return context


def explain(error: object) -> str:
    """An error's text, with the remedy if it is about a certificate that nobody vouches for."""
    text = str(error)
    if "issuer certificate" in text or "self-signed" in text:
        return f"{text} (for a private CA, give ca_file or --ca-file)"
    return text
