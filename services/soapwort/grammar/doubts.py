"""Warnings where a grammar's text reads two ways, or has a symbol that can be in no sentence."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic, character_name, quoted
from soapwort.base.pasted import PASTED, explained
from soapwort.base.source import Source
from soapwort.grammar.analysis import productive_symbols, reachable_symbols
from soapwort.grammar.misspelling import Speller
from soapwort.grammar.model import Grammar
from soapwort.grammar.notation import ARROWS, EMPTY_WORDS, LETTER, Kind, Piece, WrittenRule

# Terminals that are seldom meant as terminals.
_HINTS = {
    **dict.fromkeys(ARROWS, "write one rule a line, or quote the arrow if it is a terminal"),
    **dict.fromkeys(("eps", "lambda", "empty", "є", "∈", "Ɛ"), "write ε for the empty word"),
    **dict.fromkeys(("...", "…"), "write every alternative out"),
    "#": "a comment after a rule starts with //",
    "$": "the end of input is implied, so leave it out, or quote it if it is a terminal",
    "||": "put a blank between the bars for an empty alternative",
}
# Arrows that are ordinary terminals, in a grammar that has another arrow.
_OPERATORS_TOO = (":=", "=>")
_PLAIN_SIGNS = frozenset("(,;+-=")
_EBNF_HINT = "set format to ebnf if it is an operator"


class _Doubt(NamedTuple):
    message: str
    hint: str
    code: str = "grammar-reading"


def doubts(
    source: Source, rules: Sequence[WrittenRule], grammar: Grammar, by_letters: bool
) -> Iterator[Diagnostic]:
    doubter = _Doubter(source, rules, grammar, by_letters)
    for piece in doubter.pieces:
        if doubt := doubter.of_symbol(piece) or doubter.of_word(piece):
            yield source.warning(doubt.code, doubt.message, piece.span, doubt.hint)
    yield from _full_stops(source, rules)
    yield from _ebnf_signs(source, rules)
    spans = {rule.head.text: rule.head.span for rule in reversed(rules)}
    for code, name, message in useless_symbols(grammar, spans.__contains__):
        yield source.warning(code, message, spans[name])


def useless_symbols(
    grammar: Grammar, is_written: Callable[[str], bool] = bool
) -> Iterator[tuple[str, str, str]]:
    """A code, a name and a message for each useless nonterminal that the author wrote."""
    productive, reachable = productive_symbols(grammar), reachable_symbols(grammar)
    for symbol in grammar.nonterminals:
        name = grammar.names[symbol]
        if symbol not in productive and is_written(name):
            cause = (
                "derives no string of terminals" if grammar.alternatives[symbol] else "has no rule"
            )
            yield "unproductive-symbol", name, f"{quoted(name)} {cause}"
        if symbol not in reachable and is_written(name):
            message = f"{quoted(name)} cannot be reached from the start symbol"
            yield "unreachable-symbol", name, message


class _Doubter:
    def __init__(
        self, source: Source, rules: Sequence[WrittenRule], grammar: Grammar, by_letters: bool
    ) -> None:
        self.source = source
        self.grammar = grammar
        self.first_arrow = source.text[rules[0].head.span.end :].lstrip()[:2]
        self.by_letters = by_letters
        self.terminals = set(grammar.named(grammar.terminals))
        self.heads = set(grammar.named(grammar.nonterminals))
        self.written_heads = {rule.head.text: None for rule in rules}
        self.plain_heads = {rule.head.text for rule in rules if rule.head.kind is Kind.WORD}
        self.capitals_are_heads = any(
            len(h.rstrip("'")) == 1 and h.isupper() for h in self.plain_heads
        )
        # Each spelling is doubted once, where it first stands.
        everywhere = [piece for rule in rules for piece in rule.body]
        self.pieces = {(p.kind, p.text): p for p in reversed(everywhere)}.values()
        self.words_with = Counter(c for p in self.pieces if p.kind is Kind.WORD for c in {*p.text})

    @cached_property
    def speller(self) -> Speller:
        used = self.grammar.named(reachable_symbols(self.grammar))
        return Speller(self.written_heads, self.written_heads.keys() - used)

    def of_symbol(self, piece: Piece) -> _Doubt | None:
        text, name = piece.text, quoted(piece.text)
        if piece.kind is Kind.BRACKETED and len(self.plain_heads) == len(self.written_heads):
            written = quoted(self.source.text[slice(*piece.span)])
            hint = "for a nonterminal, write the same brackets in its rule's head"
            return _Doubt(f"the brackets of {written} are read as terminals", hint)
        if pasted := PASTED.search(text):
            return _Doubt(f"{name} is read as it stands", explained(pasted[0]), "look-alike")
        if piece.kind in (Kind.QUOTED, Kind.BAR, Kind.OPERATOR) or text in self.plain_heads:
            return None
        if text in _HINTS and (text not in _OPERATORS_TOO or self.first_arrow == text):
            return _Doubt(f"{name} is read as a terminal", _HINTS[text])
        if hidden := [char for char in text if not char.isprintable()]:
            return _Doubt(f"{character_name(hidden[0])} is read as a terminal", "delete it")
        if piece.kind is Kind.WORD and text in self.heads:
            return _Doubt(f"{name} is read as a terminal", "put it in brackets for the nonterminal")
        if lacking := self.without_a_rule(piece):
            message = f"{quoted(lacking)} has no rule, so it is read as a terminal"
            if meant := self.speller.nearest(lacking):
                return _Doubt(message, f"did you mean {quoted(meant)}?")
            return _Doubt(message, "add a rule for it, or quote it if it is a terminal")
        return self.of_spelling(piece)

    def of_spelling(self, piece: Piece) -> _Doubt | None:
        may_be_a_name = piece.kind is Kind.WORD and piece.text in self.terminals
        meant = self.speller.meant(piece.text) if may_be_a_name else None
        # Beside <bracketed> nonterminals, a plain word is plainly a terminal.
        if meant is None or meant not in self.plain_heads:
            return None
        message = f"{quoted(piece.text)} has no rule, so it is read as a terminal"
        return _Doubt(message, f"did you mean {quoted(meant)}?", "misspelt-symbol")

    def without_a_rule(self, piece: Piece) -> str | None:
        """A terminal in the piece that is written the way this grammar writes nonterminals."""
        if piece.kind is Kind.BRACKETED:
            return (
                piece.text
                if piece.text in self.terminals and piece.text not in self.heads
                else None
            )
        names: list[str] = LETTER.findall(piece.text) if self.by_letters else [piece.text]
        for name in names:
            stem = name.rstrip("'")
            capital = self.capitals_are_heads and len(stem) == 1 and stem.isupper()
            if name in self.terminals and (capital or stem in self.plain_heads):
                return name
        return None

    def of_word(self, piece: Piece) -> _Doubt | None:
        """Whether a word may be letters where it is read whole, or the reverse."""
        name, letters = quoted(piece.text), LETTER.findall(piece.text)
        settled = piece.text in self.plain_heads or piece.text in EMPTY_WORDS
        if piece.kind is not Kind.WORD or len(letters) == 1 or settled:
            return None
        if self.by_letters:
            # The letters of `id` are found in no other word, unlike those of `ab` beside `aSb`.
            if piece.text.islower() and all(self.words_with[char] == 1 for char in piece.text):
                return _Doubt(f"{name} is read as separate letters", "quote it if it is one symbol")
            return None
        known = all(each in self.terminals or each in self.plain_heads for each in letters)
        if known or not (self.plain_heads.isdisjoint(letters) or piece.text.isupper()):
            hint = "if it is several symbols, put blanks between them or set symbols to letters"
            return _Doubt(f"{name} is read as one terminal", hint)
        return None


def _full_stops(source: Source, rules: Sequence[WrittenRule]) -> Iterator[Diagnostic]:
    """Some notations close every rule with a sign."""
    endings = {(rule.body[-1].kind, rule.body[-1].text) if rule.body else None for rule in rules}
    if len(rules) > 1 and endings in ({(Kind.PUNCTUATION, ".")}, {(Kind.PUNCTUATION, ";")}):
        last = rules[0].body[-1]
        message = f"the '{last.text}' that ends every rule is read as a terminal"
        yield source.warning("grammar-reading", message, last.span, "a rule ends with its line")


def _ebnf_signs(source: Source, rules: Sequence[WrittenRule]) -> Iterator[Diagnostic]:
    """An author who quotes a comma or a parenthesis means more by a bare brace or star."""
    pieces = [piece for rule in rules for piece in rule.body]
    is_ebnf = any(piece.kind is Kind.OPERATOR for piece in pieces)
    if is_ebnf or not any(p.kind is Kind.QUOTED and p.text in _PLAIN_SIGNS for p in pieces):
        return
    for before, piece in pairwise(pieces):
        is_postfix = piece.text in ("*", "+", "?") and before.span.end == piece.span.start
        if piece.kind is Kind.PUNCTUATION and (is_postfix or piece.text in ("{", "[")):
            message = f"{quoted(piece.text)} is read as a terminal"
            yield source.warning("grammar-reading", message, piece.span, _EBNF_HINT)
            return
