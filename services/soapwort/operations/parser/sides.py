"""Two grammars' texts read side by side, so that each settles the other's doubts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.graphs import reachable, strong_components
from soapwort.grammar import model
from soapwort.grammar.analysis import nullable_symbols
from soapwort.grammar.reader import Reading
from soapwort.grammar.respelling import alphabet, respelt
from soapwort.operations.parser.grammars import Grammar, GrammarFormat, format_of, read, readings
from soapwort.operations.parser.plain import refuse_classes, without_end_marker
from soapwort.parsing.precedence_grammar import without_precedence


@dataclass(frozen=True)
class Side:
    """One reading of a text.

    `written` has the author's productions, and `language` derives the sentences that they stand
    for. The two differ only for yacc. `may_respell` is false if the request stated the `symbols`.
    `is_likely` is false for the reading in letters of what looks like words, and the reverse.
    """

    written: model.Grammar
    language: model.Grammar
    warnings: tuple[Diagnostic, ...]
    may_respell: bool
    is_likely: bool = True

    @cached_property
    def alphabet(self) -> set[str]:
        return alphabet(self.language)

    def in_terms_of(self, other: "Side") -> "Side":
        if not (self.may_respell and other.is_likely):
            return self
        written = respelt(self.written, other.written)
        return replace(self, written=written, language=respelt(self.language, other.written))


Pair = tuple[Side, Side]


def sure_reading(grammar: Grammar, budget: Budget, field: str) -> Reading:
    """The one reading of a text. One that is in doubt raises `InvalidInput`."""
    reading = read(grammar, budget, field)
    if other := _other_start(grammar, reading.grammar):
        first = reading.grammar.names[reading.grammar.start]
        message = (
            f"the start symbol may be {quoted(first)}, whose rule is first, "
            f"or {quoted(other)}, which leads to all the rules"
        )
        hint = "put the start symbol's rule first, or set start"
        raise InvalidInput((Diagnostic("error", "grammar-start", message, field, hint=hint),))
    return reading


def possible_sides(grammar: Grammar, budget: Budget, field: str) -> list[Side]:
    """Every reading of a text, the likeliest first."""
    found = readings(grammar, budget, field)
    if other := _other_start(grammar, found[0].grammar):
        found += readings(replace(grammar, start=other), budget, field)
    return [
        replace(
            _side(grammar, reading, budget, field), is_likely=reading.symbols is found[0].symbols
        )
        for reading in found
    ]


def reference_side(grammar: Grammar, budget: Budget) -> Side:
    """A slip in the reference would fail a whole class, so one that looks likely is refused."""
    side = _side(grammar, sure_reading(grammar, budget, "reference"), budget, "reference")
    refuse_slips(side.warnings)
    if not side.alphabet and side.language.start not in nullable_symbols(side.language):
        raise invalid("empty-language", "the reference derives no sentence at all", "reference")
    return side


def refuse_slips(warnings: Iterable[Diagnostic]) -> None:
    """Nobody is marked against a grammar that has a misspelt or undefined nonterminal."""
    if slips := [each for each in warnings if "has no rule" in each.message]:
        raise InvalidInput(tuple(replace(each, severity="error") for each in slips))


def closest(pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs whose terminals differ least, once one side is spelt in the other's terms.

    Equal languages have the same terminals. Where `e` is a terminal of both, it is not also taken
    for the empty word, so of those pairs only the ones that keep the most text remain.
    """
    spelt = [
        min((left, right.in_terms_of(left)), (left.in_terms_of(right), right), key=_distance)
        for left, right in pairs
    ]
    misfits = [(_distance(pair), -sum(map(_text_length, pair))) for pair in spelt]
    found: list[Pair] = []
    for pair, misfit in zip(spelt, misfits, strict=True):
        if misfit == min(misfits) and _written(pair) not in map(_written, found):
            found.append(pair)
    return found


def split_differently(side: Side, other: Side, field: str) -> tuple[Diagnostic, ...]:
    """Where `symbols` was stated, point out a terminal that the other has letter by letter."""
    return abridged(_split_warnings(side.alphabet, other.alphabet, field))


def _split_warnings(ours: set[str], theirs: set[str], field: str) -> Iterator[Diagnostic]:
    hint = "set symbols to letters or to words for both, or leave it out"
    for name in sorted(ours - theirs):
        if theirs.issuperset(name):
            message = (
                f"{quoted(name)} is one terminal in one grammar, "
                f"but the other has only {quoted(' '.join(name))}"
            )
            yield Diagnostic("warning", "symbols-differ", message, field, hint=hint)


def _distance(pair: Pair) -> int:
    return len(pair[0].alphabet ^ pair[1].alphabet)


def _text_length(side: Side) -> int:
    rules = side.written
    return sum(len(rules.names[symbol]) for _, body in rules.productions for symbol in body)


def _written(pair: Pair) -> tuple[model.Grammar, model.Grammar]:
    return pair[0].written, pair[1].written


def _side(grammar: Grammar, reading: Reading, budget: Budget, field: str) -> Side:
    refuse_classes(reading.grammar, field)
    language = without_precedence(without_end_marker(reading.grammar, field), budget)
    if format_of(grammar) is GrammarFormat.YACC:
        # A production with `error` is for recovery, and derives no sentence.
        kept = (each for each in language.productions if language.error_terminal not in each.body)
        language = replace(language, productions=tuple(kept), precedence={}, production_levels={})
    return Side(reading.grammar, language, reading.warnings, may_respell=not grammar.symbols)


def _other_start(grammar: Grammar, rules: model.Grammar) -> str | None:
    """A nonterminal that leads to all the rules, where the first rule's head does not."""
    if grammar.start or format_of(grammar) is GrammarFormat.YACC:
        return None
    uses: list[list[int]] = [[] for _ in rules.names]
    for head, body in rules.productions:
        uses[head] += body
    *_, top = strong_components(uses)
    if rules.start in top or not reachable(uses, top).issuperset(rules.nonterminals):
        return None
    name = rules.names[min(top)]
    # A first rule for S leaves no doubt, unless a later one is for S0 or S'.
    return name if rules.names[rules.start] != "S" or name.startswith("S") else None
