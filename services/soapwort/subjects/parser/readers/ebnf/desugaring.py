"""Turn EBNF's operators into plain rules, with a fresh nonterminal for each.

    x?  is  x_opt -> x | ε        x*  is  x_rep -> x x_rep | ε        x+  is  x x_rep

Repetition recurses to the right, so an LL(1) grammar stays LL(1). Equal parts share a nonterminal,
which spares LR methods a conflict between two empty rules. Brackets are kept on a stack of our own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from soapwort.base.budget import NESTING, Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.subjects.parser.algorithms.grammars.rewritings import Symbol
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.bnf.vocabulary import Vocabulary
from soapwort.subjects.parser.readers.ebnf.dialects import CLOSERS, REPETITIONS
from soapwort.subjects.parser.readers.pieces import Kind, Piece, WrittenRule
from soapwort.subjects.parser.readers.rules import FreshNames, Rule

_Body = tuple[Symbol, ...]
_Choice = tuple[_Body, ...]

_IMPLIED = {"(": "", "[": "?", "{": "*"}
_SUFFIXES = {"": "group", "?": "opt", "*": "rep"}
_MAX_STEM_LENGTH = 60


@dataclass(slots=True)
class _Item:
    choice: _Choice
    operator: str = ""
    is_implied: bool = False  # The operator is that of its brackets.
    times: int = 1


@dataclass(slots=True)
class _Group:
    opener: Piece
    alternatives: list[list[_Item]] = field(default_factory=lambda: [[]])
    times: int = 1  # For the next item.

    def add(self, item: _Item) -> None:
        item.times, self.times = self.times, 1
        self.alternatives[-1].append(item)


def desugared(
    source: Source, written: Sequence[WrittenRule], words: Vocabulary, budget: Budget
) -> list[Rule]:
    """Each rule's own productions, and then those of the nonterminals made for it."""
    desugarer = _Desugarer(source, written, words, budget)
    return [rule for each in written for rule in desugarer.rules(each)]


class _Desugarer:
    def __init__(
        self, source: Source, written: Sequence[WrittenRule], words: Vocabulary, budget: Budget
    ) -> None:
        self.source = source
        self.words = words
        self.budget = budget
        self.fresh = FreshNames(p.text for rule in written for p in (rule.head, *rule.body))
        self.made: dict[tuple[_Choice, str], Symbol] = {}
        self.size = 0
        self.head = ""
        self.helpers: list[Rule] = []

    def rules(self, rule: WrittenRule) -> list[Rule]:
        self.head, self.helpers = rule.head.text, []
        stack = [_Group(rule.head)]
        for piece in rule.body:
            self.take(piece, stack)
        if len(stack) > 1:
            opener = stack[-1].opener
            message, hint = f"this '{opener.text}' is never closed", "quote it if it is a terminal"
            raise self.source.invalid("grammar-syntax", message, opener.span, hint)
        own = [Rule(self.head, body) for body in self.choice(stack[0])]
        return own + self.helpers

    def take(self, piece: Piece, stack: list[_Group]) -> None:
        group = stack[-1]
        if piece.kind is Kind.BAR:
            group.alternatives.append([])
        elif piece.kind is not Kind.OPERATOR:
            bodies: list[_Body] = [(symbol,) for symbol in self.words.symbols_of(piece)]
            for body in bodies or [()]:
                group.add(_Item((body,)))
        elif piece.text in CLOSERS:
            stack.append(_Group(piece))
            self.budget.check(NESTING, len(stack))
        elif piece.text in REPETITIONS:
            self.repeat(group, piece)
        elif piece.text.isdecimal():
            group.times = int(piece.text)
        elif len(stack) > 1 and CLOSERS[group.opener.text] == piece.text:
            stack.pop()
            stack[-1].add(_Item(self.choice(group), _IMPLIED[group.opener.text], is_implied=True))
        else:
            expected = f": '{CLOSERS[group.opener.text]}' must come first" if len(stack) > 1 else ""
            message, hint = f"this '{piece.text}' closes nothing", "quote it if it is a terminal"
            raise self.source.invalid("grammar-syntax", message + expected, piece.span, hint)

    def repeat(self, group: _Group, sign: Piece) -> None:
        if not group.alternatives[-1]:
            message = f"{quoted(sign.text)} has nothing to repeat"
            raise self.source.invalid("grammar-syntax", message, sign.span)
        item = group.alternatives[-1][-1]
        # Books write {x}+ for one or more. Otherwise two different operators make a star.
        replaces = item.operator in ("", sign.text) or (item.is_implied and item.operator == "*")
        item.operator = sign.text if replaces else "*"
        item.is_implied = False

    def choice(self, group: _Group) -> _Choice:
        bodies: list[_Body] = []
        for items in group.alternatives:
            if len(items) == 1 and not items[0].operator and items[0].times == 1:
                bodies += items[0].choice
            else:
                bodies.append(tuple(symbol for item in items for symbol in self.symbols(item)))
        return tuple(bodies)

    def symbols(self, item: _Item) -> _Body:
        body = self.plain(item.choice, item.operator)
        # Copies are counted before they are made. The finished grammar is counted again.
        copies = item.times if item.operator == "+" else max(0, item.times - 1)
        self.size += len(body) * copies
        excess = "written out, the grammar's repetitions have more than {} symbols"
        self.budget.check(GRAMMAR_SYMBOLS, self.size, excess)
        return body * item.times

    def plain(self, choice: _Choice, operator: str) -> _Body:
        if operator == "+":
            once = self.plain(choice, "")
            return once + self.plain((once,), "*")
        if operator:
            # The operator brings its own empty alternative, and a second would be an ambiguity.
            choice = tuple(filter(None, choice))
            return (self.helper(choice, operator),) if choice else ()
        return choice[0] if len(choice) == 1 else (self.helper(choice, ""),)

    def helper(self, choice: _Choice, operator: str) -> Symbol:
        if (choice, operator) not in self.made:
            name = self.fresh.take(f"{self.stem(choice)}_{_SUFFIXES[operator]}")
            symbol = self.made[choice, operator] = Symbol(name, True)
            again = (symbol,) if operator == "*" else ()
            self.helpers += [Rule(name, body + again) for body in choice]
            if operator:
                self.helpers.append(Rule(name, ()))
        return self.made[choice, operator]

    def stem(self, choice: _Choice) -> str:
        """The one symbol that is repeated, or else the head of the rule."""
        is_single = len(choice) == 1 and len(choice[0]) == 1 and choice[0][0].name.isidentifier()
        name = choice[0][0].name if is_single else self.head
        return name.replace("'", "")[:_MAX_STEM_LENGTH]
