"""A pasted text as it was first typed, for the notations in which a look-alike is never meant.

Cost: linear, and nothing for a text in ASCII.
"""

import re
import unicodedata

from soapwort.base.pasted import PASTED, as_typed
from soapwort.base.source import Source
from soapwort.text.rewritten import rewritten

# macOS and PDFs separate a letter from its accent.
UNTIDY = re.compile(rf"{PASTED.pattern}|[\u0300-\u036f]")
# The bound keeps normalising linear.
_STRETCH = rf"{PASTED.pattern}|\w[\u0300-\u036f]{{1,4}}+"


def tidied(source: Source, verbatim: str = "(?!)") -> Source:
    """`verbatim` is the pattern of what must stay as it is, such as a string in quotes."""
    if source.text.isascii() or not UNTIDY.search(source.text):
        return source
    return rewritten(source, re.compile(f"(?P<verbatim>{verbatim})|{_STRETCH}"), _typed)


def _typed(found: re.Match[str]) -> str:
    return found["verbatim"] or unicodedata.normalize("NFC", as_typed(found[0]))
