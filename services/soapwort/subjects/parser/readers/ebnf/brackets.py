"""Tell a class of characters, `[a-z]`, from an optional part, `[sign]`.

What is inside nearly always decides. Otherwise the rest of the text does: the W3C writes `x?` and
`x*` for `[x]` and `{x}`, which leaves square brackets to classes.
"""

import re
from collections.abc import Sequence

from soapwort.base.source import Source, Span
from soapwort.subjects.parser.readers.ebnf.characters import CODE
from soapwort.subjects.parser.readers.forks import Forks, Question
from soapwort.subjects.parser.readers.lexicon import KEYWORDS

_ONLY_A_CLASS = re.compile(
    rf"\^.+|[^'\"<]*(?:{CODE}|\\[nrtdswu]).*|(?:\w-\w|[^\w\s'\"<|]|_)*\w-\w[^\s|]*|\+-|-\+"
    r"| ?\w-\w(?:\w-\w|[\W_])*+"
)
_ONLY_AN_OPTION = re.compile(r"""(['"]).+\1.*|<\w.*>|(?=.*\s).*\w.*|.*\w\|\w.*""")
_NAME = re.compile(r"\w[\w-]*+")


class Brackets:
    def __init__(self, source: Source, outline: Sequence[re.Match[str]], forks: Forks) -> None:
        self.source, self.forks = source, forks
        self.names = {found["name"] for found in outline if found["name"]}
        self.has_strings = any(found["string"] for found in outline)
        self.has_postfix = any(found["postfix"] or found["repeated"] for found in outline)
        self.has_options = any(
            found["option"] or (found["bracket"] and self._by_content(found[2]) is False)
            for found in outline
        )

    def is_class(self, found: re.Match[str], sign: str) -> bool:
        inside = found[1]
        verdict = self._by_content(inside)
        if verdict is not None:
            return verdict
        is_token = inside.lower() in KEYWORDS or (inside.isupper() and inside.isidentifier())
        is_word = len(inside) == 1 or inside.isalpha()
        if found["repeated"]:
            likely, settled = True, not is_token
        elif sign != "::=":
            # Where terminals are quoted, a small word that is used nowhere else is none.
            is_stray = self.has_strings and inside.isalpha() and inside.islower() and not is_token
            likely, settled = False, len(inside) == 1 or not (inside.isdecimal() or is_stray)
        elif self.has_options:
            likely, settled = False, is_token or not self.has_postfix
        else:
            likely, settled = not is_token, not is_token and (self.has_postfix or not is_word)
        span = Span(found.start(), found.end(1) + 1)
        return likely if settled else self.forks.ask(Question.CLASS, self.source, span, likely)

    def _by_content(self, inside: str) -> bool | None:
        # Numbers stand before the W3C's rules, and in its classes.
        """True for a class, False for an optional part, and None if it could be either."""
        names = [name for name in _NAME.findall(inside) if not name.isdecimal()]
        is_both_cases = len(inside) == 2 and inside[0] != inside[1] == inside[0].swapcase()
        if inside not in self.names and (is_both_cases or _ONLY_A_CLASS.fullmatch(inside)):
            return True
        if not self.names.isdisjoint(names) or _ONLY_AN_OPTION.fullmatch(inside):
            return False
        return None
