"""Hypothesis strategies that damage a good text a little, so that it gets far into its reader."""

import re

from hypothesis import strategies as st

_PIECE = re.compile(r"\w+|\s|.")
AWKWARD = [
    *"()[]{}<>'\"\\|*+?-=,;:.#%$^&!/@~_ \t\r\n",
    *("->", "::=", "%%", "/*", "//", "\\u", "\\x", "\\u{D800}", "\\x00", "&#0;", "<![CDATA["),
    *("0", "-1", "00", "1.5", "1e400", "1/0", "nan", "inf", "2147483648", "9" * 5000),
    # Digits that `int` refuses, or letters whose other case is longer.
    *("²", "٣", "①", "ß", "İ", "ε", "λ", "∅", "ω", "→", "e\u0301", "😀", "\u2028", "\x85"),
]
_XML_CHARACTERS = st.characters(min_codepoint=32, codec="utf-8", exclude_characters="\ufffe\uffff")


@st.composite
def edited(draw, text, awkward=AWKWARD):
    """The text with a few runs of pieces dropped, repeated, moved or replaced."""
    pieces = _PIECE.findall(text)
    place = st.sampled_from(range(len(pieces)))
    length = st.sampled_from([0, 1, 1, 1, 2, 5, len(pieces)])
    copied = st.builds(lambda start, count: "".join(pieces[start:][:count]), place, length)
    new = copied | st.sampled_from(awkward) | _XML_CHARACTERS
    edits = draw(st.lists(st.tuples(place, length, new), min_size=1, max_size=3))
    result = list(pieces)
    for start, count, replacement in sorted(edits, reverse=True):
        result[start : start + count] = [replacement]
    return "".join(result)
