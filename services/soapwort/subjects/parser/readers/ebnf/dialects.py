"""Decide what each sign of an EBNF text means, from the way the whole text is written.

Standards quote every terminal, so a bare sign is notation. Slides quote none, so `{ + T }` and
`{ , id }` hold terminals. What comes out has only symbols, bars, brackets, `*`, `+` and `?`, and
ISO's `3 *` as the operator `3`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.readers.bnf.signs import Ranges, with_other_bars, without_closers
from soapwort.subjects.parser.readers.ebnf.scanning import Scanner
from soapwort.subjects.parser.readers.forks import Forks, Question
from soapwort.subjects.parser.readers.pieces import Kind, Piece, WrittenRule, in_context
from soapwort.text.charset import CharSet

CLOSERS = {"(": ")", "[": "]", "{": "}"}
REPETITIONS = ("*", "+", "?")
_SYMBOLS = (Kind.WORD, Kind.BRACKETED, Kind.QUOTED, Kind.CLASS)
_MAX_COUNT_DIGITS = 9


def written_ebnf(
    source: Source, budget: Budget, forks: Forks
) -> tuple[list[WrittenRule], dict[str, CharSet]]:
    """The rules, and the members of each class that has too many to list."""
    scanner = Scanner(source, budget, forks)
    scanner.scan()
    rules = scanner.rules
    ends_in_signs = all(map(_is_closed, rules))
    if scanner.sign in ("=", ":") or (ends_in_signs and scanner.brackets.has_strings):
        opened = [WrittenRule(r.left, r.body[:-1]) if _is_closed(r) else r for r in rules]
    else:
        opened = without_closers(source, rules, forks)
    all_closed = all(before != after for before, after in zip(rules, opened, strict=True))
    opened = with_other_bars(source, opened, forks)
    dialect = _Dialect(source, budget, forks, opened, scanner.sign, all_closed)
    return [WrittenRule(rule.left, dialect.body(rule)) for rule in opened], scanner.classes


def _is_closed(rule: WrittenRule) -> bool:
    return bool(rule.body) and rule.body[-1].is_sign(";", ".")


class _Dialect:
    def __init__(
        self,
        source: Source,
        budget: Budget,
        forks: Forks,
        rules: Sequence[WrittenRule],
        sign: str,
        all_closed: bool,
    ) -> None:
        self.source = source
        self.forks = forks
        self.ranges = Ranges(source, rules, budget)
        self.head = ""
        self.heads = {rule.head.text for rule in rules}
        self.quoted = {p.text for rule in rules for p in rule.body if p.kind is Kind.QUOTED}
        # Some authors quote only the terminals that would be taken for brackets or bars.
        self.quotes_signs = bool(self.quoted - set("()[]{}|"))
        self.is_standard = self.quotes_signs and (all_closed or sign in ("=", ":"))
        commas = [each for rule in rules for each in in_context(rule.body) if each[1].is_sign(",")]
        commas_join = all(_ends_item(before) and _starts_item(after) for before, _, after in commas)
        self.is_iso = commas_join and (sign == "=" or (all_closed and bool(self.quoted)))
        if self.is_iso and commas and not (self.quotes_signs or all_closed):
            self.is_iso = self.ask(Question.COMMA, commas[0][1].span)

    def ask(self, question: Question, span: Span, likely: bool = True) -> bool:
        return self.forks.ask(question, self.source, span, likely)

    def body(self, rule: WrittenRule) -> list[Piece]:
        self.head = rule.head.text
        pieces = self.ranges.written_out(list(self.with_long_names(rule.body)), grouped=True)
        body = [each for context in in_context(pieces) for each in self.meaning(*context)]
        return self.with_literal_parentheses(body)

    def with_long_names(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        """ISO's names may hold blanks: `digit excluding zero`."""
        for kind, group in groupby(pieces, key=lambda piece: piece.kind):
            run = list(group)
            name = " ".join(piece.text for piece in run)
            if kind is Kind.WORD and name in self.heads:
                yield Piece(kind, name, Span(run[0].span.start, run[-1].span.end))
            else:
                yield from run

    def meaning(self, before: Piece, piece: Piece, after: Piece) -> list[Piece]:
        operator = piece._replace(kind=Kind.OPERATOR)
        if self.is_count(piece, after):
            return [operator]
        if self.is_count(before, piece) or (self.is_iso and piece.is_sign(",")):
            return []
        if piece.is_sign(*CLOSERS, *CLOSERS.values()):
            return [operator]
        if piece.is_sign(*REPETITIONS) and _ends_item(before):
            return [operator if self.repeats(before, piece, after) else piece]
        if piece.is_sign("-") and _ends_item(before) and self.quotes_signs:
            if before.is_sign("}") and not _starts_item(after):
                return [operator._replace(text="+")]
            raise self.exception(piece)
        is_directive = (
            self.quotes_signs and piece.text == "@" and piece.span.end == after.span.start
        )
        if piece.kind is Kind.PUNCTUATION and (self.is_standard or is_directive):
            message = f"{quoted(piece.text)} has no meaning in EBNF"
            hint = "quote it, as the other terminals are"
            raise self.source.invalid("grammar-syntax", message, piece.span, hint)
        return [piece]

    def is_count(self, number: Piece, star: Piece) -> bool:
        is_number = (
            number.kind is Kind.WORD
            and number.text.isdecimal()
            and len(number.text) <= _MAX_COUNT_DIGITS
        )
        return self.is_iso and self.quotes_signs and is_number and star.is_sign("*")

    def repeats(self, before: Piece, sign: Piece, after: Piece) -> bool:
        """Tell `item+` from the `+` of `E + T`."""
        gap_before, gap_after = before.span.end < sign.span.start, sign.span.end < after.span.start
        if not _starts_item(after) or (gap_after and not gap_before):
            return True
        if before.kind is Kind.QUOTED or before.is_sign(*CLOSERS.values(), *REPETITIONS):
            return True
        operands = {before.text, after.text}
        is_infix = self.head in operands or len(operands) == 1 or operands <= self.heads
        if self.quotes_signs:
            return before.text != self.head or self.ask(Question.OPERATOR, sign.span, likely=False)
        if before.text == self.head and (gap_before or after.text in self.heads):
            return False
        if gap_before:
            return not is_infix and self.ask(Question.OPERATOR, sign.span, likely=False)
        return not is_infix or self.ask(Question.OPERATOR, sign.span, likely=False)

    def with_literal_parentheses(self, body: list[Piece]) -> list[Piece]:
        """Those of `F -> ( E )` group nothing, so they are meant as terminals."""
        if "(" in self.quoted:
            return body
        opener = None
        for at, (_, piece, after) in enumerate(in_context(body)):
            if piece.kind is Kind.OPERATOR and piece.text == "(":
                opener = at
            elif piece.kind is Kind.BAR:
                opener = None
            elif opener is not None and piece.kind is Kind.OPERATOR and piece.text == ")":
                is_repeated = after.kind is Kind.OPERATOR and after.text in REPETITIONS
                if not is_repeated and self.are_terminals(body[opener : at + 1]):
                    body[opener] = body[opener]._replace(kind=Kind.QUOTED)
                    body[at] = piece._replace(kind=Kind.QUOTED)
                opener = None
        return body

    def are_terminals(self, group: Sequence[Piece]) -> bool:
        span = Span(group[0].span.start, group[-1].span.end)
        holds_a_nonterminal = len(group) == 3 and group[1].text in self.heads
        if group[0].span == group[-1].span or (self.quotes_signs and not holds_a_nonterminal):
            return False
        if holds_a_nonterminal and not self.quotes_signs:
            return True
        return not self.ask(Question.GROUP, span, likely=False)

    def exception(self, minus: Piece) -> InvalidInput:
        message = "an exception, A - B, is not supported: it need not be context-free"
        hint = "list what remains, or quote the - if it is a terminal"
        return self.source.invalid("grammar-syntax", message, minus.span, hint)


def _starts_item(piece: Piece) -> bool:
    return piece.kind in _SYMBOLS or piece.is_sign(*CLOSERS)


def _ends_item(piece: Piece) -> bool:
    return piece.kind in _SYMBOLS or piece.is_sign(*CLOSERS.values(), *REPETITIONS, "-")
