"""Read a context-free grammar in BNF or EBNF.

The text is cut into pieces, and each further step settles one thing: which signs are notation, what
is the empty word, which words are several symbols, and which symbols are nonterminals.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, character_name, quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.algorithms.grammars.analysis import (
    productive_symbols,
    reachable_symbols,
)
from soapwort.subjects.parser.algorithms.grammars.model import ERROR_NAME, Grammar
from soapwort.subjects.parser.readers.bnf.empty_word import with_empty_words
from soapwort.subjects.parser.readers.bnf.letters import cut_words
from soapwort.subjects.parser.readers.bnf.notation import tidied_grammar, written_rules
from soapwort.subjects.parser.readers.bnf.signs import Ranges, is_ebnf, refuse_bar_as_terminal
from soapwort.subjects.parser.readers.bnf.vocabulary import (
    Vocabulary,
    in_one_alphabet,
    without_comparisons,
)
from soapwort.subjects.parser.readers.ebnf.characters import with_classes
from soapwort.subjects.parser.readers.ebnf.desugaring import desugared
from soapwort.subjects.parser.readers.ebnf.dialects import written_ebnf
from soapwort.subjects.parser.readers.forks import (
    Forks,
    Origin,
    Question,
    Reading,
    Symbols,
    sole_reading,
)
from soapwort.subjects.parser.readers.grammar_warnings import (
    in_text_order,
    look_alikes,
    useless_symbols,
)
from soapwort.subjects.parser.readers.latex import without_latex
from soapwort.subjects.parser.readers.pieces import Kind, WrittenRule
from soapwort.subjects.parser.readers.rules import Rule, numbered, start_symbol, with_visible_names
from soapwort.subjects.parser.readers.unrestricted import refuse_long_heads

_END_MARKERS = ("$", "$$", "EOF", "⊣")
_USUAL_START = re.compile(r"S(?:[0₀]|'*)|(?i:start|program)")
_START_COMMENT = re.compile(r"\A\s*+(?://|#) start: (.{1,100})")


def read_grammar(source: Source, budget: Budget, symbols: Symbols | None = None) -> Reading:
    return sole_reading(TextReader(source, budget, symbols).either)


@dataclass(frozen=True, slots=True)
class TextReader:
    """`bnf`, `ebnf` and `either` each make one run over the text."""

    original: Source
    budget: Budget
    symbols: Symbols | None = None
    start: str | None = None

    def either(self, forks: Forks) -> Reading:
        source = self._source()
        # BNF's questions, as about a rule of several lines, do not count if the text is EBNF.
        trial = Forks()
        written = written_rules(source, self.budget, trial)
        if is_ebnf(source, written, forks):
            return self.ebnf(forks)
        return self.bnf(forks) if trial.met else self._bnf_reading(source, written, forks)

    def bnf(self, forks: Forks) -> Reading:
        source = self._source()
        return self._bnf_reading(source, written_rules(source, self.budget, forks), forks)

    def _bnf_reading(self, source: Source, written: list[WrittenRule], forks: Forks) -> Reading:
        refuse_long_heads(source, written, self.symbols)
        refuse_bar_as_terminal(source, written)
        ranges = Ranges(source, written, self.budget)
        written = [WrittenRule(r.left, ranges.written_out(r.body, grouped=False)) for r in written]
        written, symbols = self._by_symbol(source, written, forks)

        def build(words: Vocabulary) -> Grammar:
            rules = [
                Rule(rule.head.text, [s for piece in pieces for s in words.symbols_of(piece)])
                for rule in written
                for pieces in rule.alternatives()
            ]
            return numbered(rules, self._start(words), self.budget)

        return self._reading(source, written, symbols, build, forks)

    def ebnf(self, forks: Forks) -> Reading:
        source = self._source()
        written, classes = written_ebnf(source, self.budget, forks)
        written, symbols = self._by_symbol(source, written, forks)

        def build(words: Vocabulary) -> Grammar:
            rules = desugared(source, written, words, self.budget)
            grammar = with_classes(rules, classes, self._start(words), self.budget)
            return with_visible_names(grammar)

        reading = self._reading(source, written, symbols, build, forks)
        return replace(reading, is_ebnf=True, origin=self._origin("ebnf"))

    def _origin(self, format: str | None) -> Origin:
        return Origin(self.original.text, partial(self._reread, format))

    def _reread(self, format: str | None, text: str, setting: str | None, forks: Forks) -> Reading:
        reader = replace(self, original=Source(text, self.original.name))
        name, _, value = (setting or "").partition("=")
        if name == "symbols":
            reader = replace(reader, symbols=Symbols(value))
        if name == "start":
            reader = replace(reader, start=value)
        if name == "format":
            format = value
        return {"ebnf": reader.ebnf, "bnf": reader.bnf, None: reader.either}[format](forks)

    def _source(self) -> Source:
        return without_latex(tidied_grammar(self.original))

    def _by_symbol(
        self, source: Source, rules: list[WrittenRule], forks: Forks
    ) -> tuple[list[WrittenRule], Symbols]:
        _refuse_invisible(source, rules)
        rules = in_one_alphabet(source, rules, forks)
        rules = without_comparisons(source, with_empty_words(source, rules, forks), forks)
        return cut_words(source, rules, self.symbols, forks)

    def _start(self, words: Vocabulary) -> str:
        return start_symbol(self.start, next(iter(words.heads)), words.heads)

    def _reading(
        self,
        source: Source,
        rules: Sequence[WrittenRule],
        symbols: Symbols,
        build: Callable[[Vocabulary], Grammar],
        forks: Forks,
    ) -> Reading:
        words = Vocabulary(source, rules, forks)
        grammar = build(words)
        if words.ruleless:
            place = min(piece.span for piece in words.ruleless.values())
            is_exercise = _is_exercise(grammar)
            if not forks.ask(Question.RULELESS, source, place, is_exercise, settled=is_exercise):
                words.ruleless_are_nonterminals = False
                grammar = build(words)
        places = {name: piece.span for name, piece in words.ruleless.items()}
        places |= {rule.head.text: rule.head.span for rule in reversed(rules)}
        other = None if self.start else _other_start(source, grammar, places)
        if other:
            place, is_likely = places[grammar.names[other]], _is_likely_start(grammar, other)
            if forks.ask(Question.START, source, place, is_likely, settled=not is_likely):
                grammar = replace(grammar, start=other)
        warnings = in_text_order(_warnings(source, rules, grammar, places))
        grammar = _with_special_terminals(grammar, rules)
        return Reading(grammar, symbols, warnings, origin=self._origin(None))


def _refuse_invisible(source: Source, rules: Sequence[WrittenRule]) -> None:
    for piece in (piece for rule in rules for piece in (*rule.left, *rule.body)):
        source.refuse_undecoded(piece.span)
        if piece.kind is Kind.PUNCTUATION and not piece.text.isprintable():
            invisible = next(char for char in piece.text if not char.isprintable())
            message = f"{character_name(invisible)} cannot be seen"
            raise source.invalid("grammar-syntax", message, piece.span, "delete it, or quote it")


def _is_exercise(grammar: Grammar) -> bool:
    """Whether it is over a textbook's alphabet. A capital with no rule is then a nonterminal."""
    terminals = grammar.named(grammar.terminals)
    is_abstract = all(len(name) == 1 and name.isalnum() and name.isascii() for name in terminals)
    in_latin = all(name[0].isascii() for name in grammar.named(grammar.nonterminals))
    return is_abstract and in_latin and grammar.start in productive_symbols(grammar)


def _other_start(source: Source, grammar: Grammar, places: dict[str, Span]) -> int | None:
    """A later head that may be the start symbol, since it leads to every nonterminal.

    It must have a usual name for a start, such as S, or else the first head must not.
    """
    first = grammar.names[grammar.start]
    stated = _START_COMMENT.match(source.text)
    if stated and stated[1].strip() == first:
        return None
    reached = reachable_symbols(grammar)
    later = [s for s in grammar.nonterminals if s not in reached and grammar.names[s] in places]
    candidate = next((each for each in later if _USUAL_START.fullmatch(grammar.names[each])), None)
    if candidate is None and later and not _USUAL_START.fullmatch(first):
        used = {s for head, body in grammar.productions for s in body if s != head}
        unused = [symbol for symbol in later if symbol not in used]
        candidate = unused[-1] if unused else later[-1]
    if candidate is None:
        return None
    from_there = reachable_symbols(replace(grammar, start=candidate))
    return candidate if from_there.issuperset(grammar.nonterminals) else None


def _is_likely_start(grammar: Grammar, other: int) -> bool:
    is_leaf = reachable_symbols(grammar) <= {grammar.start, *grammar.terminals}
    return is_leaf or bool(_USUAL_START.fullmatch(grammar.names[other]))


def _with_special_terminals(grammar: Grammar, rules: Sequence[WrittenRule]) -> Grammar:
    """In quotes, `error` and `$` are words of the language like any others."""
    in_quotes = {piece.text for rule in rules for piece in rule.body if piece.kind is Kind.QUOTED}
    if grammar.error_terminal and ERROR_NAME in in_quotes:
        grammar = replace(grammar, aliases={**grammar.aliases, ERROR_NAME: grammar.error_terminal})
    for terminal in grammar.terminals:
        name = grammar.names[terminal]
        if name in _END_MARKERS and name not in in_quotes and grammar.ends_sentences(terminal):
            return replace(grammar, end_marker=terminal)
    return grammar


def _warnings(
    source: Source, rules: Sequence[WrittenRule], grammar: Grammar, places: dict[str, Span]
) -> Iterator[Diagnostic]:
    pieces = [piece for rule in reversed(rules) for piece in reversed(rule.body)]
    yield from look_alikes(source, ((piece.text, piece.span) for piece in pieces))
    tokens = set(grammar.named(grammar.terminals)) - places.keys()
    for name, span in {p.text: p.span for p in pieces if p.kind is Kind.BRACKETED}.items():
        if name in tokens:
            message = f"{quoted(name)} has no rule, so it is a token"
            yield source.warning("undeclared-symbol", message, span)
    for code, name, message in useless_symbols(grammar, places):
        yield source.warning(code, message, places[name])
