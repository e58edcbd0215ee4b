"""The places where a grammar's text reads two ways, and the readings that follow from them.

A reader that comes to such a place asks its `Forks` a yes-or-no question, and follows the answer.
Running it again, with some answers reversed, gives the other readings. A question is *settled* if
the text alone leaves no real doubt, though a grammar to compare it with might. Otherwise it is
*open*, and a text whose reading depends on an open question is refused.

Cost: one run for a text with no open question, and at most `MAX_RUNS` in all.
"""

import re
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.offers import LONGEST_REREAD, Edit, Offer, edit, edited, first_line, with_offers
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.algorithms.grammars.model import Grammar

MAX_RUNS = 12
TWO_READINGS = "grammar-reading"


class Symbols(StrEnum):
    """With `letters` each character is a symbol, and with `words` each word is."""

    LETTERS = "letters"
    WORDS = "words"


class Origin(NamedTuple):
    """The text that was read. `reread` reads another in the same way, but for any setting."""

    text: str
    reread: "Callable[[str, str | None, Forks], Reading]"


@dataclass(frozen=True, slots=True)
class Reading:
    grammar: Grammar
    symbols: Symbols
    warnings: tuple[Diagnostic, ...]
    is_ebnf: bool = False
    origin: Origin | None = field(default=None, compare=False, repr=False)


class Question(Enum):
    """What some text may be, and how its author can choose. The first choice is the answer yes."""

    EMPTY = "the empty word or a terminal", "write ε for the empty word, and quote a terminal"
    SEVERAL = (
        "several symbols or one",
        "put blanks between symbols and quotes round a terminal, or set symbols",
    )
    LETTERS = "letters or words", "set symbols"
    WORDS = "words or letters", "set symbols"
    SUFFIX = (
        "a shorter nonterminal and a terminal, or one nonterminal",
        "put blanks between all the symbols",
    )
    RULELESS = (
        "a nonterminal that has no rule or a terminal",
        "quote a terminal; give a nonterminal a rule, such as B -> B if it derives nothing",
    )
    MISSPELT = "a misspelt nonterminal or a terminal", "correct it, or quote it"
    CYRILLIC = "typed in Cyrillic by mistake or on purpose", "type it in Latin letters, or quote it"
    BRACKETS = (
        "a nonterminal or terminals",
        "write a nonterminal with the same brackets everywhere, and quote terminals",
    )
    START = (
        "the start symbol or a useless one",
        "put the start symbol's rule first, or set start",
    )
    COMMENT = "a comment or a terminal", "quote a terminal, and write a comment as /* this */"
    CLOSER = "the end of a rule or a terminal", "quote a terminal, and end a rule with its line"
    BAR = "a bar between alternatives or a terminal", "write | for a bar, and quote a terminal"
    NEW_RULE = "the start of a rule or terminals", "write one rule a line, and quote a terminal"
    NEW_ALTERNATIVE = (
        "another alternative or the rest of the one above",
        "start an alternative with |, and keep it on one line",
    )
    NEEDLESS_BAR = "layout or an empty alternative", "write ε for the empty word, or delete the bar"
    EBNF = "EBNF or terminals", "set format to ebnf or bnf"
    OPERATOR = "an operator of EBNF or a terminal", "quote terminals, and write (x)* to repeat x"
    GROUP = "a group or terminals", "quote parentheses that are terminals, and delete the others"
    COMMA = "ISO's comma or a terminal", "quote the terminals"
    CLASS = "a class of characters or an optional part", "write ('a' | 'b') or (x)? instead"
    JFLAP = (
        "a rule whose blanks and bars are as in BNF, or terminals as in JFLAP",
        "give each alternative a row with no blanks, or set symbols to letters to keep them",
    )


_SETTINGS = {
    Question.SEVERAL: ("symbols=letters", "symbols=words"),
    Question.EBNF: ("format=ebnf", "format=bnf"),
    Question.START: ("start={start}",),
}
_IN_FULL = {"one": "one symbol", "a useless one": "a useless symbol"}
# What may be written for the questioned text, besides that text in quotes.
_SPELLINGS = {
    Question.EMPTY: ("ε",),
    Question.SEVERAL: ("{letters}",),
    Question.CLOSER: ("",),
    Question.BAR: ("|",),
    Question.NEW_ALTERNATIVE: ("| {text}",),
    Question.NEEDLESS_BAR: ("", "ε |"),
}


class _Fork(NamedTuple):
    is_settled: bool
    question: Question


class _Asked(NamedTuple):
    fork: _Fork
    source: Source
    span: Span
    likely: bool

    @property
    def text(self) -> str:
        return self.source.text[self.span.start : self.span.end]


class Forks:
    def __init__(self, reversed_at: Set[_Fork] = frozenset()) -> None:
        self._reversed_at = reversed_at
        self.met: dict[_Fork, Diagnostic] = {}
        self.open_texts: set[str] = set()  # The text of each open question.
        self.asked: list[_Asked] = []

    def ask(
        self,
        question: Question,
        source: Source,
        span: Span,
        likely: bool = True,
        settled: bool = False,
    ) -> bool:
        """The `likely` answer, unless this run reverses it.

        A run reverses a question wherever it is asked, since an author writes consistently.
        """
        fork, text = _Fork(settled, question), source.text[span.start : span.end]
        if fork not in self.met:
            choices, hint = question.value
            self.met[fork] = source.error(
                TWO_READINGS, f"{quoted(text)} may be {choices}", span, hint
            )
        if not settled:
            self.open_texts.add(text)
        self.asked.append(_Asked(fork, source, span, likely))
        return not likely if fork in self._reversed_at else likely

    def open_questions(self) -> dict[_Fork, Diagnostic]:
        return {fork: error for fork, error in self.met.items() if not fork.is_settled}

    def refuse_open_questions(self) -> None:
        """For a reader that is run only once."""
        if errors := self.open_questions():
            raise InvalidInput(tuple(errors.values()))


Reader = Callable[[Forks], Reading]


def sole_reading(reader: Reader) -> Reading:
    """The likeliest reading, unless reversing an open question changes it."""
    forks = Forks()
    first = reader(forks)
    for fork, error in forks.open_questions().items():
        try:
            other = reader(Forks({fork}))
        except (InvalidInput, LimitExceeded):
            raise InvalidInput(
                (with_offers(error, *_offers(reader, forks, fork, first)),)
            ) from None
        if other.grammar != first.grammar:
            message = error.message + _contrast(first.grammar, other.grammar)
            offers = _offers(reader, forks, fork, first)
            raise InvalidInput((with_offers(replace(error, message=message), *offers),))
    return first


def _offers(reader: Reader, forks: Forks, fork: _Fork, first: Reading) -> Iterator[Offer]:
    """For the likely answer and its reverse. A choice leaves the other questions open."""
    if first.origin is None or len(first.origin.text) > LONGEST_REREAD:
        return
    asked = [each for each in forks.asked if each.fork == fork]
    yes, no = re.split(",? or ", fork.question.value[0])
    no = _IN_FULL.get(no, no)
    likely, reverse = (yes, no) if asked[0].likely else (no, yes)
    yield _offer(first.origin, asked, first, likely)
    with suppress(InvalidInput, LimitExceeded):
        yield _offer(first.origin, asked, _reversed_reading(reader, asked[0]), reverse)


def _reversed_reading(reader: Reader, asked: _Asked) -> Reading:
    """A sign that ends no rule may next be taken for a bar. The offer is that it is neither."""
    forks = Forks({asked.fork})
    reader(forks)
    here = [each for each in forks.asked if each.span == asked.span]
    further = {each.fork for each in here if each.likely and asked.likely}
    return reader(Forks({asked.fork, *further}))


def _offer(origin: Origin, asked: list[_Asked], meant: Reading, answer: str) -> Offer:
    """Each candidate is read back, so the reader's rules are not repeated here."""
    fork, start = asked[0].fork, meant.grammar.names[meant.grammar.start]

    def is_chosen(text: str, setting: str | None) -> bool:
        forks = Forks()
        try:
            reading = origin.reread(text, setting, forks)
        except (InvalidInput, LimitExceeded):
            return False
        return fork not in forks.met and _rules(reading.grammar) == _rules(meant.grammar)

    settings = (each.format(start=start) for each in _SETTINGS.get(fork.question, ()))
    setting = next((each for each in settings if is_chosen(origin.text, each)), None)
    spellings = _respellings(asked, start)
    edits = next((each for each in spellings if is_chosen(edited(origin.text, each), None)), [])
    return Offer(f"with {quoted(asked[0].text)} as {answer}", edits, setting)


def _respellings(asked: list[_Asked], start: str) -> Iterator[list[Edit]]:
    question = asked[0].fork.question
    if question is Question.START:
        yield [first_line(f"// start: {start}")]
        return
    for spelling in (*_SPELLINGS.get(question, ()), '"{text}"'):
        texts = (spelling.format(text=each.text, letters=" ".join(each.text)) for each in asked)
        yield list({edit(each.source, each.span, t) for each, t in zip(asked, texts, strict=True)})


def _rules(grammar: Grammar) -> list[object]:
    """What a respelling must keep."""
    names = [(name, grammar.is_terminal(symbol)) for symbol, name in enumerate(grammar.names)]
    spelt = [[names[each] for each in (head, *body)] for head, body in grammar.productions]
    return [names[grammar.start], *spelt]


def every_reading(reader: Reader) -> tuple[Reading, ...]:
    """Those with the fewest reversals come first, and open questions before settled ones."""
    found: list[Reading] = []
    runs: list[frozenset[_Fork]] = [frozenset()]
    for reversed_at in runs:
        forks = Forks(reversed_at)
        if not reversed_at:
            found.append(reader(forks))
        else:
            with suppress(InvalidInput, LimitExceeded):
                other = reader(forks)
                if all(other.grammar != each.grammar for each in found):
                    found.append(other)
        for fork in sorted(forks.met, key=lambda each: each.is_settled):
            if len(runs) < MAX_RUNS and reversed_at | {fork} not in runs:
                runs.append(reversed_at | {fork})
    return tuple(found)


def _contrast(first: Grammar, second: Grammar) -> str:
    """A production of each that the other lacks. Failing that, one that the two share."""
    if first.productions == second.productions and first.start != second.start:
        one, other = (quoted(each.names[each.start]) for each in (first, second))
        return f": the start may be {other}, whose rule is first, or {one}"
    ours, theirs = (list(map(each.show, range(len(each.productions)))) for each in (first, second))
    shared = set(ours) & set(theirs)
    if set(ours) == set(theirs):
        return ""
    one, other = (next((p for p in some if p not in shared), some[0]) for some in (ours, theirs))
    return f": it reads as {quoted(one)} or as {quoted(other)}"
