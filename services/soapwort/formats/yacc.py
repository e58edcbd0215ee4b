"""Read a yacc or bison file as a grammar, with its precedence and its productions in bison's order.

An action in the middle of a rule runs before the rest is read. So it is an empty nonterminal, whose
production comes just before that rule's.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.pasted import PASTED, explained
from soapwort.base.source import Source, Span
from soapwort.formats.yacc_syntax import Alternative, YaccFile, parse_yacc
from soapwort.formats.yacc_tokens import Token, unquoted
from soapwort.grammar.doubts import useless_symbols
from soapwort.grammar.misspelling import Speller
from soapwort.grammar.model import ERROR_NAME, Grammar, Precedence
from soapwort.grammar.notation import tidied_grammar
from soapwort.grammar.reader import Reading, Symbols, in_text_order
from soapwort.grammar.rules import (
    FreshNames,
    Rule,
    Symbol,
    numbered,
    start_symbol,
    with_visible_names,
)

_QUOTES = "'\""


def read_yacc(source: Source, budget: Budget, start: str | None) -> Reading:
    source = tidied_grammar(source)
    file = parse_yacc(source, budget)
    if not file.alternatives:
        hint = "they come after a line with %%"
        raise source.invalid("yacc-syntax", "the grammar has no rules", Span(0, 0), hint)
    reader = _Reader(source, file)
    for alternative in file.alternatives:
        reader.add(alternative)
    grammar = reader.with_declarations(numbered(reader.rules, reader.start(start), budget))
    warnings = [*file.warnings, *reader.doubts(), *_look_alikes(source, file)]
    for code, name, message in useless_symbols(grammar, reader.heads.__contains__):
        warnings.append(source.warning(code, message, reader.heads[name].span))
    return Reading(with_visible_names(grammar), Symbols.WORDS, in_text_order(warnings))


def _look_alikes(source: Source, file: YaccFile) -> Iterator[Diagnostic]:
    used = (token for each in file.alternatives for token in each.body)
    ranked = (token for token, _ in file.precedence)
    for text, token in {each.text: each for each in chain(ranked, used, *file.aliases)}.items():
        if pasted := PASTED.search(text):
            message = f"{quoted(text.strip(_QUOTES))} is read as it stands"
            yield source.warning("look-alike", message, token.span, explained(pasted[0]))


def _spelling(token: Token) -> str:
    r"""One text for '\n' and '\012'. A literal keeps its quotes, to differ from a name."""
    quote = token.text[0]
    return quote + unquoted(token.text) + quote if quote in _QUOTES else token.text


class _Reader:
    """Until the grammar is numbered, a terminal's name is its spelling."""

    def __init__(self, source: Source, file: YaccFile) -> None:
        self.source = source
        self.file = file
        self.heads = {each.head.text: each.head for each in reversed(file.alternatives)}
        self.stands_for = {_spelling(text): _spelling(token) for token, text in file.aliases}
        self.stands_for["YYerror"] = ERROR_NAME
        self.declared = {ERROR_NAME, "YYEOF", "YYUNDEF", *map(self.spelling, file.tokens)}
        for name, head in self.heads.items():
            if name in self.declared:
                message = f"{quoted(name)} is a token, so it cannot have a rule"
                raise source.invalid("yacc-syntax", message, head.span)
        self.precedence = self.declared_precedence()
        self.fresh = FreshNames([*self.heads, *self.declared])
        self.actions = count(1)
        self.rules: list[Rule] = []
        self.levels: dict[int, int] = {}
        self.first_uses: dict[str, Token] = {}  # Of the terminals.

    def spelling(self, token: Token) -> str:
        spelling = _spelling(token)
        return self.stands_for.get(spelling, spelling)

    def declared_precedence(self) -> dict[str, Precedence]:
        found: dict[str, Precedence] = {}
        for token, precedence in self.file.precedence:
            if found.setdefault(self.spelling(token), precedence) != precedence:
                message = f"the precedence of {quoted(token.text.strip(_QUOTES))} is declared twice"
                raise self.source.invalid("yacc-syntax", message, token.span)
        return found

    def start(self, wanted: str | None) -> str:
        declared = self.file.start or self.file.alternatives[0].head
        if not wanted and declared.text not in self.heads:
            message = f"the start symbol {quoted(declared.text)} has no rule"
            raise self.source.invalid("grammar-start", message, declared.span)
        return start_symbol(wanted, declared.text, self.heads)

    def add(self, alternative: Alternative) -> None:
        tokens = alternative.body
        if tokens and tokens[-1].kind == "code":
            tokens = tokens[:-1]
        body = [self.action() if each.kind == "code" else self.symbol(each) for each in tokens]
        if precedence := self.precedence.get(self.deciding_terminal(alternative, body)):
            self.levels[len(self.rules)] = precedence.level
        self.rules.append(Rule(alternative.head.text, body))

    def deciding_terminal(self, alternative: Alternative, body: list[Symbol]) -> str:
        """That of %prec, or else the last one, even if it has no precedence."""
        if alternative.prec:
            return self.spelling(alternative.prec)
        terminals = (symbol.name for symbol in reversed(body) if not symbol.is_nonterminal)
        return next(terminals, "") if self.file.default_prec else ""

    def action(self) -> Symbol:
        name = self.fresh.take(f"action_{next(self.actions)}")
        self.rules.append(Rule(name, ()))
        return Symbol(name, True)

    def symbol(self, token: Token) -> Symbol:
        if token.text in self.heads:
            return Symbol(token.text, True)
        spelling = self.spelling(token)
        self.first_uses.setdefault(spelling, token)
        return Symbol(spelling, False)

    def with_declarations(self, grammar: Grammar) -> Grammar:
        """Add precedence and aliases. A literal loses its quotes, unless that name is taken."""
        number = {grammar.names[terminal]: terminal for terminal in grammar.terminals}
        names, taken = list(grammar.names), {"", ERROR_NAME, *number}
        for spelling, terminal in number.items():
            if spelling[0] in _QUOTES and spelling[1:-1] not in taken:
                names[terminal] = spelling[1:-1]
                taken.add(names[terminal])
        aliases = {
            text[1:-1]: number[token]
            for text, token in self.stands_for.items()
            if text[0] in _QUOTES and token in number and text[1:-1] not in taken
        }
        for literal in (f"{quote}{ERROR_NAME}{quote}" for quote in _QUOTES):
            if keyword := number.get(self.stands_for.get(literal, literal)):
                aliases[ERROR_NAME] = keyword
        return replace(
            grammar,
            names=tuple(names),
            precedence={number[t]: each for t, each in self.precedence.items() if t in number},
            production_levels=self.levels,
            aliases=aliases,
        )

    def doubts(self) -> Iterator[Diagnostic]:
        yield from self.undeclared()
        for end in {"YYEOF", *map(self.spelling, self.file.ends)} & self.first_uses.keys():
            message = f"{quoted(end)} is the end of input, but in a rule it is read as a terminal"
            hint = "to parse a text, end it with this token, or take the token out of the rules"
            yield self.source.warning("grammar-reading", message, self.first_uses[end].span, hint)
        for prec in (each.prec for each in self.file.alternatives if each.prec):
            if self.spelling(prec) not in self.precedence:
                message = f"{quoted(prec.text.strip(_QUOTES))} has no precedence to give"
                hint = "declare it with %left, %right, %nonassoc or %precedence"
                yield self.source.warning("grammar-reading", message, prec.span, hint)

    def undeclared(self) -> Iterator[Diagnostic]:
        """Bison refuses these, but rules are often pasted without their declarations."""
        uses = self.first_uses.items()
        names = [
            token for name, token in uses if token.kind == "name" and name not in self.declared
        ]
        speller = Speller([*self.heads, *sorted(self.declared)] if names else (), ())
        for token in names:
            message = f"{quoted(token.text)} has no rule and no %token, so it is read as a terminal"
            meant = speller.nearest(token.text)
            hint = f"did you mean {quoted(meant)}?" if meant else None
            yield self.source.warning("undeclared-symbol", message, token.span, hint)
