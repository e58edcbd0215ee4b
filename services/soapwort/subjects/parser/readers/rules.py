"""Rules whose symbols still have names, as every reader finds them, and their numbering."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import did_you_mean, quoted
from soapwort.base.errors import invalid
from soapwort.subjects.parser.algorithms.grammars.model import END_NAME, Grammar, Production
from soapwort.subjects.parser.algorithms.grammars.rewritings import Symbol
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.pieces import PRIMES


class Rule(NamedTuple):
    head: str
    body: Sequence[Symbol]


def numbered(rules: Sequence[Rule], start: str, budget: Budget) -> Grammar:
    """Number the terminals as they first appear, and the nonterminals as their rules do."""
    budget.check(GRAMMAR_SYMBOLS, len(rules), "the grammar has more than {} productions")
    budget.check(GRAMMAR_SYMBOLS, sum(len(body) for _, body in rules))
    heads = {Symbol(head, True): None for head, _ in rules}
    used = heads | {symbol: None for _, body in rules for symbol in body}
    symbols = sorted(used, key=lambda symbol: symbol.is_nonterminal)
    number = {symbol: count for count, symbol in enumerate(symbols, 1)}
    productions = (
        Production(number[Symbol(head, True)], tuple(number[symbol] for symbol in body))
        for head, body in rules
    )
    return Grammar(
        names=(END_NAME, *(symbol.name for symbol in symbols)),
        first_nonterminal=1 + sum(not symbol.is_nonterminal for symbol in symbols),
        productions=tuple(productions),
        start=number[Symbol(start, True)],
    )


def start_symbol(wanted: str | None, default: str, heads: Collection[str]) -> str:
    name = (wanted or "").strip(" <>\u2329\u232a\u3008\u3009⟨⟩").translate(PRIMES) or default
    if name not in heads:
        message = f"the start symbol {quoted(name)} has no rule"
        hint = did_you_mean(name, heads)
        raise invalid("grammar-start", f"{message}: {hint}" if hint else message, "start")
    return name


def with_visible_names(grammar: Grammar) -> Grammar:
    r"""Name a terminal such as a line feed by its escape, \n. Its text becomes an alias."""
    names, aliases = list(grammar.names), dict(grammar.aliases)
    taken = set(names)
    for terminal in grammar.terminals:
        text = names[terminal]
        if not text.isprintable():
            escaped = "".join(c if c.isprintable() else ascii(c).strip("'") for c in text)
            names[terminal] = f"'{escaped}'" if escaped in taken else escaped
            aliases[text] = terminal
    return replace(grammar, names=tuple(names), aliases=aliases)


class FreshNames:
    """Names that a grammar does not use yet: a stem, then the stem with 2, 3 and so on."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._counts: dict[str, int] = {}

    def take(self, stem: str) -> str:
        name = stem
        while name in self._taken:
            self._counts[stem] = self._counts.get(stem, 1) + 1
            name = f"{stem}{self._counts[stem]}"
        self._taken.add(name)
        return name
