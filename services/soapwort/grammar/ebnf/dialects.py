"""Decide what each sign of an EBNF text means, from the way the whole text is written.

Standards quote every terminal, so a bare sign is notation. Slides quote none, so `{ + T }` and
`{ , id }` hold terminals. What comes out has only symbols, bars, brackets, `*`, `+` and `?`, and
ISO's `3 *` as the operator `3`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.grammar.ebnf.characters import MOST_MEMBERS, range_members
from soapwort.grammar.ebnf.scanning import Scanner, choice_of
from soapwort.grammar.notation import Kind, Piece, WrittenRule

CLOSERS = {"(": ")", "[": "]", "{": "}"}
REPETITIONS = ("*", "+", "?")
_ELLIPSES = ("..", "...", "…")
_SYMBOLS = (Kind.WORD, Kind.BRACKETED, Kind.QUOTED)
_EDGE = Piece(Kind.BAR, "|", Span(-1, -1))


def written_ebnf(source: Source, budget: Budget) -> tuple[list[WrittenRule], list[Diagnostic]]:
    scanner = Scanner(source, budget)
    scanner.scan()
    dialect = _Dialect(source, budget, scanner.rules, scanner.sign)
    rules = [WrittenRule(rule.left, dialect.body(rule)) for rule in scanner.rules]
    return rules, scanner.warnings + dialect.warnings


class _Dialect:
    def __init__(
        self, source: Source, budget: Budget, rules: Sequence[WrittenRule], sign: str
    ) -> None:
        self.source = source
        self.budget = budget
        self.warnings: list[Diagnostic] = []
        self.listed = 0
        self.heads = {rule.head.text for rule in rules}
        self.quoted = {p.text for rule in rules for p in rule.body if p.kind is Kind.QUOTED}
        all_closed = all(rule.body and _is(rule.body[-1], ";", ".") for rule in rules)
        is_equation = sign in ("=", ":")
        self.closes_rules = is_equation or (all_closed and (len(rules) > 1 or bool(self.quoted)))
        commas_join = all(
            _ends_item(before) and _starts_item(after)
            for rule in rules
            for before, piece, after in _in_context(rule.body)
            if _is(piece, ",")
        )
        self.is_iso = commas_join and (sign == "=" or (self.closes_rules and bool(self.quoted)))
        # Some authors quote only the terminals that would be taken for brackets or bars.
        self.quotes_signs = bool(self.quoted - set("()[]{}|"))

    def body(self, rule: WrittenRule) -> list[Piece]:
        pieces = rule.body
        if self.closes_rules and pieces and _is(pieces[-1], ";", "."):
            pieces = pieces[:-1]
        pieces = self.with_ranges(list(self.with_long_names(pieces)))
        body = [each for context in _in_context(pieces) for each in self.meaning(*context)]
        self.doubt_parentheses(body)
        return body

    def with_long_names(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        """ISO's names may hold blanks: `digit excluding zero`."""
        for kind, group in groupby(pieces, key=lambda piece: piece.kind):
            run = list(group)
            name = " ".join(piece.text for piece in run)
            if kind is Kind.WORD and name in self.heads:
                yield Piece(kind, name, Span(run[0].span.start, run[-1].span.end))
            else:
                yield from run

    def with_ranges(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Write out `"a".."z"` and `0 | 1 | … | 9`."""
        done: list[Piece] = []
        for piece in pieces:
            done.append(piece)
            barred = len(done) >= 5 and done[-2].kind is done[-4].kind is Kind.BAR
            width = 5 if barred else 3
            if len(done) >= width and _is(done[-width // 2], *_ELLIPSES):
                done[-width:] = self.range_of(done[-width:])
        return done

    def range_of(self, pieces: list[Piece]) -> list[Piece]:
        first, last = pieces[0], pieces[-1]
        is_range = len(pieces) == 5 or first.kind is last.kind is Kind.QUOTED
        if not is_range or not all(self.is_character(end) for end in (first, last)):
            return pieces
        span = Span(first.span.start, last.span.end)
        members = range_members(first.text, last.text)
        if members is None:
            message = f"a range must go upwards, over at most {MOST_MEMBERS} characters"
            raise self.source.invalid("grammar-syntax", message, span)
        self.listed += len(members)
        self.budget.check("grammar_symbols", self.listed)
        choice = list(choice_of(members, span))
        return choice[1:-1] if len(pieces) == 5 else choice

    def is_character(self, piece: Piece) -> bool:
        is_terminal = piece.kind is Kind.QUOTED or piece.text not in self.heads
        return piece.kind in _SYMBOLS and len(piece.text) == 1 and is_terminal

    def meaning(self, before: Piece, piece: Piece, after: Piece) -> list[Piece]:
        operator = piece._replace(kind=Kind.OPERATOR)
        if self.is_count(piece, after):
            return [operator]
        if self.is_count(before, piece) or (self.is_iso and _is(piece, ",")):
            return []
        if _is(piece, *CLOSERS, *CLOSERS.values()):
            return [operator]
        if _is(piece, *REPETITIONS) and _ends_item(before):
            return [operator if self.repeats(before, piece, after) else piece]
        if _is(piece, "-") and _ends_item(before) and self.quotes_signs:
            if _is(before, "}") and not _starts_item(after):
                return [operator._replace(text="+")]
            raise self.exception(piece)
        if piece.kind is Kind.PUNCTUATION and self.closes_rules and self.quotes_signs:
            self.doubt(piece, "a terminal", "quote it if it is one")
        return [piece]

    def is_count(self, number: Piece, star: Piece) -> bool:
        is_number = number.kind is Kind.WORD and number.text.isdecimal() and len(number.text) < 10
        return self.is_iso and self.quotes_signs and is_number and _is(star, "*")

    def repeats(self, before: Piece, sign: Piece, after: Piece) -> bool:
        """Tell `item+` from the `+` of `E + T`."""
        if self.quotes_signs or not _starts_item(after):
            return True
        if before.span.end < sign.span.start:
            self.doubt(sign, "a terminal", "quote it, or put it right after what it repeats")
            return False
        if sign.span.end == after.span.start:
            self.doubt(sign, "an operator", "quote it if it is a terminal")
        return True

    def doubt_parentheses(self, body: Sequence[Piece]) -> None:
        """Those of `F -> ( E )` group nothing, so they were meant as terminals."""
        for at, (_, piece, after) in enumerate(_in_context(body)):
            is_bare = piece.kind is Kind.OPERATOR and piece.text == "(" and "(" not in self.quoted
            if is_bare and after.kind in _SYMBOLS and piece.span != after.span:
                closer, following, *_ = [*body[at + 2 : at + 4], _EDGE, _EDGE]
                if _is(closer, ")") and not _is(following, *REPETITIONS):
                    self.doubt(piece, "an operator", "quote parentheses that are terminals")

    def doubt(self, piece: Piece, reading: str, hint: str) -> None:
        message = f"{quoted(piece.text)} is read as {reading}"
        self.warnings.append(self.source.warning("grammar-reading", message, piece.span, hint))

    def exception(self, minus: Piece) -> InvalidInput:
        message = "an exception, A - B, is not supported: it need not be context-free"
        hint = "list what remains, or quote the - if it is a terminal"
        return self.source.invalid("grammar-syntax", message, minus.span, hint)


def _in_context(pieces: Sequence[Piece]) -> Iterator[tuple[Piece, Piece, Piece]]:
    return zip([_EDGE, *pieces], pieces, [*pieces[1:], _EDGE], strict=False)


def _is(piece: Piece, *signs: str) -> bool:
    return piece.kind in (Kind.PUNCTUATION, Kind.OPERATOR) and piece.text in signs


def _starts_item(piece: Piece) -> bool:
    return piece.kind in _SYMBOLS or _is(piece, *CLOSERS)


def _ends_item(piece: Piece) -> bool:
    return piece.kind in _SYMBOLS or _is(piece, *CLOSERS.values(), *REPETITIONS, "-")
