"""Mixsets: the parts of a file that count only if a `use` names them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from soapwort.base.budget import NESTING, Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.subjects.statemachine.readers.tokens import END, Cursor, Token

_WORK_PER_TOKEN = 8  # The `work` of passing over a token.


class Mixsets:
    """`tokens` is the file without its unused mixsets. `mixed_in` has the used ones' tokens."""

    def __init__(self, source: Source, tokens: Sequence[Token], meter: Meter) -> None:
        self.tokens = tokens
        self.mixed_in: set[Token] = set()
        self._source = source
        self._meter = meter
        self._declared = {name.text for word, name in pairwise(tokens) if word.text == "mixset"}
        self._used: set[str] = set()
        if not any(token.text in ("mixset", "use") for token in tokens):
            return
        # A mixset may use another, even one that stands before it.
        known = None
        while known != self._used:
            known = set(self._used)
            self.tokens = self._expanded(tokens, 0, 0)

    def _expanded(self, tokens: Sequence[Token], braces: int, depth: int) -> list[Token]:
        self._meter.budget.check(NESTING, depth)
        self._meter.spend(_WORK_PER_TOKEN * len(tokens))
        cursor, kept = Cursor(self._source, tokens, len(self._source.text)), []
        while not cursor.at(END):
            token = cursor.take()
            if token.text == "mixset" and cursor.token.is_name:
                name, fragment = cursor.take(), _fragment(cursor)
                if name.text in self._used:
                    self.mixed_in.update(fragment)
                    kept += self._expanded(fragment, braces, depth + 1)
            elif token.text == "use" and braces == 0 and not cursor.at("{"):
                self._used.update(self._names(cursor))
            else:
                kept.append(token)
                if token.text == "{":
                    braces += 1
                elif token.text == "}":
                    braces -= 1
        return kept

    def _names(self, cursor: Cursor) -> Iterator[str]:
        """use = "use" name { "," name }"""
        while True:
            name = cursor.name("the name of a mixset")
            if name.text not in self._declared or cursor.at(".", "/", ":"):
                cause = f"{quoted(name.text)} is not a mixset"
                message = f"'use' of another file is not supported: {cause}"
                hint = "paste that file's text in place of the 'use'"
                raise self._source.invalid("unsupported", message, name.span, hint)
            yield name.text
            if not cursor.accept(","):
                return


def _fragment(cursor: Cursor) -> Sequence[Token]:
    """What is in braces, or else one class, state, transition or other member."""
    if cursor.at("{"):
        return cursor.group()
    start, may_be_transition = cursor.position, not cursor.at("entry", "exit", "do")
    while not (cursor.accept(";") or cursor.at("}", END)):
        if not cursor.at("{"):
            cursor.take()
            continue
        is_effect = may_be_transition and cursor.previous.text == "/"
        cursor.group()
        if not is_effect:
            break
    return cursor.taken_since(start)
