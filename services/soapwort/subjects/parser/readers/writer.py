"""Write a grammar as BNF that the reader takes back, with no option, in only one way.

Terminals are written bare where that looks safe. The text is then read back, and whatever the
reader questions or misreads is quoted, so the reader's rules are not repeated here.

Cost: a few writings and readings, each linear in the grammar.
"""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from itertools import count

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.parser.algorithms.grammars.model import (
    END_NAME,
    EPSILON_NAME,
    ERROR_NAME,
    Grammar,
)
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.bnf.empty_word import EMPTY_WORDS
from soapwort.subjects.parser.readers.forks import Forks, Question
from soapwort.subjects.parser.readers.reader import TextReader

# The reader respells these letters as a prime or as ε.
_LETTER = r"[^\Wʹʼɛ𝜀𝜖𝛆𝛜𝜺𝝐𝜆𝛌𝝀]"
_BARE_NONTERMINAL = re.compile(rf"{_LETTER}+'*")
_BRACKETED = re.compile(rf"{_LETTER}(?:{_LETTER}|[-']| (?={_LETTER})){{0,80}}")
_BARE_TERMINAL = re.compile(rf"{_LETTER}+|[^\w\s'\"|…#]|(?!.*/[/*]|\.\.\.)[-+*/=<>!&^~?:.]+")
_LINE_BREAKS = str.maketrans({"\n": r"\n", "\r": r"\r"})
_WIDTH = 100
_MAX_TRIES = 4
_MAX_IN_CURLY_QUOTES = 80  # The reader looks no further for the closing one.


def write_grammar(grammar: Grammar) -> str:
    """A rule for each nonterminal, the start's first. Precedence and aliases are not written.

    A nonterminal with no production is written `A -> A`, which derives nothing either.
    """
    grammar = with_writable_names(grammar)
    terminals = set(grammar.named(grammar.terminals))
    bare = set(filter(_BARE_TERMINAL.fullmatch, terminals))
    bare -= {*EMPTY_WORDS, *grammar.named(grammar.nonterminals)}
    # Quotes would turn the terminal for recovery into a keyword, and the reverse.
    recovery = {ERROR_NAME} if grammar.error_terminal else set()
    if not recovery:
        bare.discard(ERROR_NAME)
    if any(name.startswith(">") for name in bare):
        bare = {name for name in bare if not name.endswith(("<", ">"))}
    for _ in range(_MAX_TRIES):
        text = _text(grammar, bare)
        try:
            forks, read = _read_back(text)
        except InvalidInput:
            break
        if _is_same(read, grammar) and _questions(forks) <= {Question.START}:
            return _with_start(text, grammar, forks)
        questioned = {word for each in forks.open_texts for word in each.split()}
        misread = bare - set(read.named(read.terminals))
        if read.end_marker and not grammar.end_marker:
            misread.add(read.names[read.end_marker])
        bare -= (questioned or misread) - recovery
    text = _text(grammar, bare & recovery)
    return _with_start(text, grammar, _read_back(text)[0])


def _read_back(text: str) -> tuple[Forks, Grammar]:
    """The first head is taken for the start: a comment can say so afterwards."""
    forks = Forks()
    reader = TextReader(Source(text, "grammar"), Budget({GRAMMAR_SYMBOLS: len(text)}))
    grammar = reader.either(forks).grammar
    return forks, replace(grammar, start=grammar.first_nonterminal)


def _questions(forks: Forks) -> set[Question]:
    return {fork.question for fork in forks.open_questions()}


def _with_start(text: str, grammar: Grammar, forks: Forks) -> str:
    if Question.START not in _questions(forks):
        return text
    return f"// start: {grammar.names[grammar.start]}\n{text}"


def _is_same(read: Grammar, grammar: Grammar) -> bool:
    has_new_marker = read.end_marker and not grammar.end_marker
    return not has_new_marker and _spelt_rules(read) == _spelt_rules(grammar)


def with_writable_names(grammar: Grammar) -> Grammar:
    """The grammar, with new names for just those symbols that BNF cannot spell or tell apart."""
    terminals = _renamed(grammar.named(grammar.terminals), _terminal_name)
    nonterminals = _renamed(grammar.named(grammar.nonterminals), _nonterminal_name)
    return replace(grammar, names=(END_NAME, *terminals, *nonterminals))


def _renamed(names: Sequence[str], respell: Callable[[str], str]) -> list[str]:
    kept, numbers = set(names), count(2)
    new_names: dict[str, None] = {}
    for old in names:
        name = respell(old)
        while name in new_names or (name != old and name in kept):
            name = respell(f"{old}_{next(numbers)}")
        new_names[name] = None
    return list(new_names)


def _terminal_name(name: str) -> str:
    name = name.translate(_LINE_BREAKS) or "_"
    return name if _quoted(name) else name.replace('"', "''")


def _nonterminal_name(name: str) -> str:
    if _BARE_NONTERMINAL.fullmatch(name) or _BRACKETED.fullmatch(name):
        return name
    return "_".join(re.split(rf"(?:(?!{_LETTER}).)+", name, flags=re.DOTALL)) or "_"


def _quoted(name: str) -> str | None:
    for mark in "'\"":
        if mark not in name:
            return mark + name + mark
    return f"“{name}”" if "”" not in name and len(name) <= _MAX_IN_CURLY_QUOTES else None


def _rules(grammar: Grammar) -> dict[int, list[tuple[int, ...]]]:
    return {
        head: [grammar.productions[n].body for n in grammar.alternatives[head]] or [(head,)]
        for head in (grammar.start, *grammar.nonterminals)
    }


def _spelt_rules(grammar: Grammar) -> list[object]:
    """What two grammars must share to be the same but for the numbers of their symbols."""
    spelt = [(name, grammar.is_terminal(symbol)) for symbol, name in enumerate(grammar.names)]
    return [
        (spelt[head], [spelt[symbol] for symbol in body])
        for head, bodies in _rules(grammar).items()
        for body in bodies
    ]


def _text(grammar: Grammar, bare: Set[str]) -> str:
    terminals, heads = grammar.named(grammar.terminals), grammar.named(grammar.nonterminals)
    words = [
        END_NAME,
        *(name if name in bare else _quoted(name) or "" for name in terminals),
        *(name if _BARE_NONTERMINAL.fullmatch(name) else f"<{name}>" for name in heads),
    ]
    empty = "''" if EPSILON_NAME in heads else EPSILON_NAME
    return "".join(
        _rule(words[head], [" ".join(words[s] for s in body) or empty for body in bodies])
        for head, bodies in _rules(grammar).items()
    )


def _rule(head: str, alternatives: list[str]) -> str:
    line = f"{head} -> {' | '.join(alternatives)}\n"
    return line if len(line) <= _WIDTH else f"{head} -> " + "\n    | ".join(alternatives) + "\n"
