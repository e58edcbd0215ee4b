"""An alphabet as people write it: ab, {0, 1} or [a-z]."""

import re

from soapwort.base.source import Excerpt, Source, Span
from soapwort.subjects.automata.readers.classes import ClassReader
from soapwort.text.charset import CharSet

_LISTED = re.compile(
    r"\s*+(?:[Σ∑]\s*+=\s*+)?(?:\{(.+)\}|\\\{(\w.*\w)\\\}|\((\w.*\w)\))\s*+|(.(?=.*?[,\s].).+)",
    re.DOTALL,
)
_QUOTED = re.compile(r"""(["'])([^\s,])\1""")
_BARE_RANGE = re.compile(r"\w-\w|\.\.|…")


def read_alphabet(source: Source) -> CharSet:
    """Commas and blanks between characters only separate them. Escaped, they are members."""
    source.refuse_undecoded()
    listed = _LISTED.fullmatch(source.text)
    if listed:
        source = Excerpt(source, Span(*listed.span(listed.lastindex or 0)))
    reader = ClassReader(source)
    members: list[CharSet] = []
    while reader.at < len(source.text):
        if listed and source.text[reader.at] in ", \t\r\n":
            reader.at += 1
        elif listed and (quoted := _QUOTED.match(source.text, reader.at)):
            members.append(CharSet.of(quoted[2]))
            reader.at = quoted.end()
        elif _BARE_RANGE.match(source.text, reader.at):
            hint = r"write [a-z] for a range, \- for a hyphen or \. for a point"
            raise reader.error("this could be a range or three characters", reader.at, hint)
        else:
            members.append(reader.one_character())
    return CharSet.union(members)
