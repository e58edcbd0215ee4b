"""A grammar for each student: drawn at random until one is a fair exercise.

The size is the number of productions. It fixes how many symbols there are and how long the bodies
are, so that one student has about as much to do as another.

Invariant: a seed gives one text on every machine, so nothing here depends on the order of a set.
A change to the draws or to the conditions gives students other questions than their sheets had.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any, TypeVar

from soapwort.base.budget import DEFAULT_BUDGET
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.base.graphs import reachable
from soapwort.grading.kinds import Variants
from soapwort.subjects.automata.operations.variants import first_fair
from soapwort.subjects.parser.algorithms.grammars.analysis import (
    analyze,
    productive_symbols,
    reachable_symbols,
)
from soapwort.subjects.parser.algorithms.grammars.model import END_NAME, Grammar, Production
from soapwort.subjects.parser.algorithms.grammars.recursion import cycles
from soapwort.subjects.parser.algorithms.parsing.cyk import cyk_table
from soapwort.subjects.parser.algorithms.parsing.lr0 import lr0_automaton
from soapwort.subjects.parser.algorithms.parsing.lr_table import lr1_table
from soapwort.subjects.parser.operations.methods import TableMethod, conflict_count
from soapwort.subjects.parser.readers.writer import write_grammar

Item = TypeVar("Item")
Body = tuple[int, ...]
Arguments = Mapping[str, Any]

_TERMINALS, _NONTERMINALS = "abcd", "SABCD"
_LONG_BODIES = (2, 3, 2, 3, 2, 2, 3, 2)
_NONTERMINAL_SHARE = 0.4
_CYK_ALPHABET = "ab"
_FEWEST_MEMBERS, _MOST_MEMBERS = 0.75, 1.5
_CYK_LETTERS = 5
_OWN_CYK_LETTERS = range(3, 9)
_WORD_LETTERS = range(4, 8)
_DERIVATION_STEPS = range(5, 8)
_WORDS_PER_GRAMMAR = 20


def _make_first_follow(rng: Random, size: int, _: Arguments) -> Mapping[str, str]:
    grammar = first_fair(lambda: _draw(rng, size, empty_rules=2), _nullables_matter)
    return {"given": write_grammar(grammar)}


def _make_ll1(rng: Random, size: int, _: Arguments) -> Mapping[str, str]:
    return {"given": write_grammar(_ll1_grammar(rng, size))}


def _make_lr(rng: Random, size: int, arguments: Arguments) -> Mapping[str, str]:
    return {"given": write_grammar(_lr_grammar(rng, size, TableMethod(arguments["method"])))}


def _make_parse(rng: Random, size: int, arguments: Arguments) -> Mapping[str, str]:
    """A derivation has no method. Its grammar is SLR(1), so that the word has just one tree."""
    if "word" in arguments:
        raise invalid("word", "each student's grammar comes with a word of its own", "word")
    method = TableMethod(arguments.get("method", TableMethod.SLR1))

    def draw() -> tuple[Grammar, list[Body]]:
        is_ll1 = method is TableMethod.LL1
        grammar = _ll1_grammar(rng, size) if is_ll1 else _lr_grammar(rng, size, method)
        words = (_draw_word(rng, grammar) for _ in range(_WORDS_PER_GRAMMAR))
        return grammar, [word for word in words if len(word) in _WORD_LETTERS]

    grammar, words = first_fair(draw, lambda drawn: bool(drawn[1]))
    return {"given": write_grammar(grammar), "word": " ".join(grammar.named(words[0]))}


def _make_cyk(rng: Random, size: int, arguments: Arguments) -> Mapping[str, str]:
    def given(word: str) -> str:
        return write_grammar(first_fair(lambda: _draw_chomsky(rng, size), partial(_fills, word)))

    if "word" in arguments:
        return {"given": given(_teachers_word(arguments["word"]))}
    word = "".join(_CYK_ALPHABET[each] for each in _covering(rng, range(2), _CYK_LETTERS))
    return {"given": given(word), "word": " ".join(word)}


def _teachers_word(text: str) -> str:
    word = "".join(text.split())
    if len(word) not in _OWN_CYK_LETTERS or not set(word) <= set(_CYK_ALPHABET):
        lengths = f"from {_OWN_CYK_LETTERS[0]} to {_OWN_CYK_LETTERS[-1]}"
        message = f"with variants, {quoted(text)} must have {lengths} letters, each a or b"
        raise invalid("word", message, "word", "leave it out, and each student gets their own")
    return word


def _ll1_grammar(rng: Random, size: int) -> Grammar:
    def is_fair(grammar: Grammar) -> bool:
        return (
            # This rules out most conflicts before a table is built.
            len({(head, body[:1]) for head, body in grammar.productions}) == size
            and any(body and not grammar.is_terminal(body[0]) for _, body in grammar.productions)
            and _is_sound(grammar)
            and not _has_conflicts(grammar, TableMethod.LL1)
        )

    return first_fair(lambda: _draw(rng, size, empty_rules=1), is_fair)


def _lr_grammar(rng: Random, size: int, method: TableMethod) -> Grammar:
    def is_fair(grammar: Grammar) -> bool:
        return (
            _is_sound(grammar)
            and _has_moderate_table(grammar, method)
            and not _has_conflicts(grammar, method)
            # Lookaheads must decide something.
            and (method is TableMethod.LR0 or _has_conflicts(grammar, TableMethod.LR0))
        )

    return first_fair(lambda: _draw(rng, size, empty_rules=0), is_fair)


def _draw(rng: Random, size: int, empty_rules: int) -> Grammar:
    """A third of the bodies are empty or one terminal, and the rest have two or three symbols."""
    blank = _without_rules(3 if size < 7 else 4, (size + 1) // 2)
    short = max(size // 3, 2)
    lengths, singles = _LONG_BODIES[: size - short], short - empty_rules
    inner = round(_NONTERMINAL_SHARE * sum(lengths))
    terminals = _covering(rng, blank.terminals, singles + sum(lengths) - inner)
    # Only the start symbol can do without a place in a body.
    nonterminals = [rng.choice(blank.nonterminals)]
    nonterminals += _covering(rng, blank.nonterminals[1:], inner - 1)
    symbols = iter(_shuffled(rng, terminals[singles:] + nonterminals))
    bodies = [tuple(islice(symbols, length)) for length in lengths]
    bodies += [(terminal,) for terminal in terminals[:singles]]
    return _with_bodies(rng, blank, bodies + [()] * empty_rules)


def _draw_chomsky(rng: Random, size: int) -> Grammar:
    blank = _without_rules(len(_CYK_ALPHABET), 3 if size < 8 else 4)
    bodies: list[Body] = [(each,) for each in _covering(rng, blank.terminals, (size + 1) // 3)]
    symbols = _covering(rng, blank.nonterminals, 2 * (size - len(bodies)))
    return _with_bodies(rng, blank, [*bodies, *zip(symbols[::2], symbols[1::2], strict=True)])


def _covering(rng: Random, symbols: range, count: int) -> list[int]:
    """So many of the symbols, with each at least once."""
    return _shuffled(rng, [*symbols, *(rng.choice(symbols) for _ in range(len(symbols), count))])


def _shuffled(rng: Random, items: Sequence[Item]) -> list[Item]:
    return rng.sample(items, len(items))


def _without_rules(terminals: int, nonterminals: int) -> Grammar:
    names = (END_NAME, *_TERMINALS[:terminals], *_NONTERMINALS[:nonterminals])
    return Grammar(names, 1 + terminals, (), 1 + terminals)


def _with_bodies(rng: Random, blank: Grammar, bodies: Sequence[Body]) -> Grammar:
    """Share them evenly among the nonterminals. Each has its longest first, as books have it."""
    heads = _shuffled(rng, blank.nonterminals)
    dealt = enumerate(_shuffled(rng, bodies))
    rules = [Production(heads[place % len(heads)], body) for place, body in dealt]
    rules.sort(key=lambda rule: (rule.head, -len(rule.body)))
    return replace(blank, productions=tuple(rules))


def _is_sound(grammar: Grammar) -> bool:
    """Every symbol is useful, no production is there twice, and some nonterminal recurs."""
    symbols = {*grammar.terminals, *grammar.nonterminals}
    return (
        len(set(grammar.productions)) == len(grammar.productions)
        and reachable_symbols(grammar) == symbols
        and productive_symbols(grammar) == symbols
        and _is_recursive(grammar)
    )


def _is_recursive(grammar: Grammar) -> bool:
    uses = [[s for n in own for s in grammar.productions[n].body] for own in grammar.alternatives]
    return any(symbol in reachable(uses, uses[symbol]) for symbol in grammar.nonterminals)


def _nullables_matter(grammar: Grammar) -> bool:
    """Both FIRST and FOLLOW must look past a nullable symbol, and find something new there."""
    if not _is_sound(grammar):
        return False
    sets = analyze(grammar)
    if len(sets.nullable) == len(grammar.nonterminals) or cycles(grammar, sets.nullable).groups:
        return False
    # Without its empty rules, a grammar has the sets of a student who overlooks them.
    rules = tuple(each for each in grammar.productions if each.body)
    careless = analyze(replace(grammar, productions=rules))
    return sets.first != careless.first and any(
        sets.follow[symbol] != careless.follow[symbol] for symbol in grammar.nonterminals
    )


def _has_conflicts(grammar: Grammar, method: TableMethod) -> bool:
    return conflict_count(grammar, method, None, DEFAULT_BUDGET) > 0


def _has_moderate_table(grammar: Grammar, method: TableMethod) -> bool:
    """In LR(1), lookaheads must also split some state of LR(0)."""
    size, cores = len(grammar.productions), len(lr0_automaton(grammar, DEFAULT_BUDGET).goto)
    if not 2 * size - 1 <= cores <= 2 * size + 2:
        return False
    if method is not TableMethod.LR1:
        return True
    return cores < len(lr1_table(grammar, DEFAULT_BUDGET).reductions) <= 3 * size


def _fills(word: str, grammar: Grammar) -> bool:
    """It derives the word. Some CYK cell has several members, and the average is about one."""
    if not _is_sound(grammar):
        return False
    table = cyk_table(grammar, [grammar.names.index(each) for each in word], DEFAULT_BUDGET)
    counts = [len(cell) for cell in table.cells.values()]
    return table.accepts and max(counts) > 1 and _FEWEST_MEMBERS <= fmean(counts) <= _MOST_MEMBERS


def _draw_word(rng: Random, grammar: Grammar) -> Body:
    """Empty, unless its derivation has a fair length and a choice of nonterminal to replace."""
    form: Body = (grammar.start,)
    has_choice = False
    for steps in range(_DERIVATION_STEPS.stop):
        places = [place for place, symbol in enumerate(form) if not grammar.is_terminal(symbol)]
        if not places:
            return form if has_choice and steps in _DERIVATION_STEPS else ()
        has_choice = has_choice or len(places) > 1
        at = places[0]
        body = grammar.productions[rng.choice(grammar.alternatives[form[at]])].body
        form = form[:at] + body + form[at + 1 :]
    return ()


FIRST_FOLLOW = Variants(_make_first_follow, range(5, 11))
LL1 = Variants(_make_ll1, range(5, 11))
LR = Variants(_make_lr, range(4, 9))
CYK = Variants(_make_cyk, range(6, 11))
# A grammar and a word of it, for a derivation, or for a trace by the question's `method`.
PARSE = Variants(_make_parse, range(5, 9))
