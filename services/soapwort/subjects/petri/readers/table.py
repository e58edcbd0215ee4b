"""A Petri net as plain text, with a transition on each line. docs/subjects/petri.md has the format.

    line = ("places" | "marking" | "capacity") [":" | "="] terms
         | [ name ":" ] terms "->" terms

Declarations are read first, wherever they stand, since their names decide how terms are cut. A
place needs no declaration, unless its name may be misspelt or mean something else.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.petri.algorithms.model import Arcs, Net, Place, Transition, without_zeros
from soapwort.subjects.petri.limits import NET_NODES
from soapwort.subjects.petri.readers.names import unique_names
from soapwort.subjects.petri.readers.terms import (
    GLUED_WEIGHT,
    Term,
    is_quoted,
    net_lines,
    place_of,
    read_name,
    read_terms,
    read_tokens,
)
from soapwort.text.machine_text import Field
from soapwort.text.misspellings import Spellings
from soapwort.text.tidied import tidied

_DECLARATION = re.compile(
    r"(?:(?P<places>places?)|(?P<capacity>capacity|capacities)"
    r"|(?P<marking>(?:initial\s++)?marking|initial|tokens|m[0₀]))(?:\s*+[:=]|\s|$)",
    re.IGNORECASE,
)
# Other notations write inhibitor arcs, weights and conditions with these.
_NOTATION = re.compile(r"[!~¬()<>^@&?`]|^[0-9]++['.]")
_WORD = re.compile(r"\S+")
_TRANSITION_NAME = re.compile(r"[tT][0-9]+")
_ONE_LINE = "a line is a whole transition, as in 't1: p1 -> p2'"
_SYNTAX_HINT = "write a transition as 'send: ready -> idle + 3 store', and start a remark with #"


def read_net_table(source: Source, budget: Budget) -> tuple[Net, tuple[Diagnostic, ...]]:
    source = tidied(source)
    lines = list(net_lines(source, budget))
    if not lines:
        raise source.invalid("empty-net", "the net is empty", Span(0, 0), _SYNTAX_HINT)
    transition_lines = [line for line in lines if "→" in line.mask]
    declared: dict[str, list[Field]] = {"places": [], "marking": [], "capacity": []}
    for line in lines:
        if "→" in line.mask:
            continue
        found = _DECLARATION.match(line.mask)
        if not found or not found.lastgroup:
            message = "this is neither a transition nor a line of places, marking or capacity"
            raise source.invalid("net-syntax", message, line.span, _SYNTAX_HINT)
        declared[found.lastgroup].append(line.part(found.end()))
    draft = _Draft(source, budget, len(transition_lines))
    sides = [_sides(source, line) for line in transition_lines]
    draft.declare(declared["places"], [side for pair in sides for side in pair])
    rows = [
        (_label(source, line, number), draft.arcs(inputs), draft.arcs(outputs))
        for number, (line, (inputs, outputs)) in enumerate(
            zip(transition_lines, sides, strict=True), 1
        )
    ]
    for field in declared["marking"]:
        draft.set_tokens(field)
    for field in declared["capacity"]:
        draft.set_capacities(field)
    names = unique_names([label for label, _, _ in rows])
    transitions = [Transition(name, *row) for name, row in zip(names, rows, strict=True)]
    draft.refuse_ambiguous_names(transitions)
    return Net(draft.places(), transitions, draft.is_listed), abridged(draft.warnings(transitions))


def _sides(source: Source, line: Field) -> tuple[Field, Field]:
    if line.mask.count("→") > 1:
        message = "a transition has one arrow, from its input places to its output places"
        raise source.invalid("net-syntax", message, line.span, _SYNTAX_HINT)
    arrow = line.mask.index("→")
    after = len(line.mask) - len(line.mask[arrow + 1 :].lstrip())
    return line.part(line.mask.find(":", 0, arrow) + 1, arrow), line.part(after)


def _label(source: Source, line: Field, number: int) -> str:
    colon = line.mask.find(":", 0, line.mask.index("→"))
    return f"t{number}" if colon < 0 else read_name(source, line.part(0, colon))


class _Draft:
    """The places that have been read so far, with their tokens and capacities."""

    def __init__(self, source: Source, budget: Budget, transitions: int) -> None:
        budget.check(NET_NODES, transitions)
        self._source = source
        self._budget = budget
        self._transitions = transitions
        self._numbers: dict[str, int] = {}
        self._known: set[str] = set()
        self._tokens: dict[int, int] = {}
        self._capacities: dict[int, int] = {}
        self._declared: list[Term] = []
        self._undeclared: list[Term] = []

    def declare(self, fields: Sequence[Field], sides: Sequence[Field]) -> None:
        terms = [term for field in fields for term in read_terms(self._source, field, ())]
        names = {term.name for term in terms}
        used = [term for side in sides for term in read_terms(self._source, side, names)]
        self._known = {t.name for t in used if not GLUED_WEIGHT.fullmatch(t.field.text)}
        used_names = {term.name for term in used}
        for term in terms:
            for each in self._split_at_blanks(term, used_names):
                self._declare(each)
        self._known.update(self._numbers)

    def _split_at_blanks(self, term: Term, used: set[str]) -> Sequence[Term]:
        """'p q r' is three places if the transitions use its words, and not the whole."""
        words = term.field.parts(_WORD)
        if term.name in used or is_quoted(term.field) or not any(w.text in used for w in words):
            return [term]
        if term.number is not None or not all(word.text in used for word in words):
            message = f"{quoted(term.name)} may be one place or several"
            hint = "put a comma between two places, and quote a name that has a blank"
            raise self._source.invalid("ambiguous-place", message, term.field.span, hint)
        return [Term(word.text, None, word) for word in words]

    def _declare(self, term: Term) -> None:
        if term.name in self._numbers:
            message = f"the place {quoted(term.name)} is declared twice"
            hint = "a name that starts with a number and a blank goes in quotes"
            raise self._source.invalid("net-syntax", message, term.field.span, hint)
        self._add(term.name)
        self._declared.append(term)
        if term.number is not None:
            self._tokens[self._numbers[term.name]] = term.number

    def _add(self, name: str) -> None:
        self._numbers[name] = len(self._numbers)
        self._budget.check(NET_NODES, len(self._numbers) + self._transitions)

    def arcs(self, field: Field) -> Arcs:
        weights: Counter[int] = Counter()
        for term in read_terms(self._source, field, self._known):
            if term.name not in self._numbers:
                self._add_undeclared(term)
            weights[self._numbers[term.name]] += 1 if term.number is None else term.number
        return without_zeros(weights)

    def _add_undeclared(self, term: Term) -> None:
        if re.search(r"[\s*×|]", term.name) and not is_quoted(term.field):
            message = f"{quoted(term.name)} may be one place or several"
            hint = "write a + 2 b, and list a name that has a blank after 'places:'"
            raise self._source.invalid("ambiguous-place", message, term.field.span, hint)
        self._add(term.name)
        self._undeclared.append(term)

    @property
    def is_listed(self) -> bool:
        return not self._undeclared

    def set_tokens(self, field: Field) -> None:
        marking = read_tokens(self._source, field, self._numbers, self.is_listed)
        for place, tokens in marking.items():
            if self._tokens.setdefault(place, tokens) != tokens:
                message = f"{quoted(list(self._numbers)[place])} is given two numbers of tokens"
                raise self._source.invalid("net-syntax", message, field.stripped().span)

    def set_capacities(self, field: Field) -> None:
        for term in read_terms(self._source, field, self._numbers):
            place, name = place_of(self._source, term, self._numbers), quoted(term.name)
            if term.number is None or place in self._capacities:
                message, hint = f"{name} needs one capacity", "write capacity: store = 5"
                raise self._source.invalid("net-syntax", message, term.field.span, hint)
            if (tokens := self._tokens.get(place, 0)) > term.number:
                message = f"{name} starts with {tokens} tokens, but its capacity is {term.number}"
                raise self._source.invalid("over-capacity", message, term.field.span)
            self._capacities[place] = term.number

    def places(self) -> list[Place]:
        return [
            Place(name, self._tokens.get(number, 0), self._capacities.get(number))
            for name, number in self._numbers.items()
        ]

    def refuse_ambiguous_names(self, transitions: Sequence[Transition]) -> None:
        spellings, empty = Spellings(self._numbers), self._always_empty(transitions)
        taken = {place for each in transitions for place in each.inputs}
        units = self._units()
        marked = (each.name for each in self.places() if each.tokens)
        marks_such_names = any(map(_TRANSITION_NAME.fullmatch, marked))
        for name, _, field in self._undeclared:
            if is_quoted(field):
                continue
            place = self._numbers[name]
            glued, other = GLUED_WEIGHT.fullmatch(name), spellings.like(name)
            # A misspelt name is used once, so it lacks either the arcs in or the arcs out.
            is_loose_end = place in empty or place not in taken
            if glued and glued[2] not in units:
                code, reading = "glued-weight", f"the weight in '{glued[1]} {glued[2]}'"
            elif _NOTATION.search(name):
                code, reading = "ambiguous-place", "a kind of arc that is not supported"
            elif _TRANSITION_NAME.fullmatch(name) and not marks_such_names:
                code, reading = "transition-as-place", f"a transition: {_ONE_LINE}"
            elif other and is_loose_end and place not in self._tokens:
                code, reading = "similar-places", f"a misspelling of {quoted(other)}"
            else:
                continue
            message = f"{quoted(name)} may be a place or {reading}"
            hint = "if it is a place of its own, list it after 'places:'"
            raise self._source.invalid(code, message, field.span, hint)

    def _units(self) -> set[str]:
        """5c is a name, and c a unit, if 10c is declared or 0c is used."""
        names = [term.name for term in self._declared]
        names += (term.name for term in self._undeclared if term.name.startswith("0"))
        return {glued[2] for glued in map(GLUED_WEIGHT.fullmatch, names) if glued}

    def _always_empty(self, transitions: Sequence[Transition]) -> set[int]:
        fed = {place for each in transitions for place in each.outputs}
        return set(self._numbers.values()) - fed - self._tokens.keys()

    def warnings(self, transitions: Sequence[Transition]) -> Iterator[Diagnostic]:
        empty = self._always_empty(transitions)
        for name, _, field in self._undeclared:
            if self._numbers[name] in empty:
                message = f"{quoted(name)} starts empty, and nothing puts a token in it"
                hint = f"give it one with 'marking: {name} = 1'"
                yield self._source.warning("empty-place", message, field.span, hint)
        touched = {place for each in transitions for place in each.effect}
        for name, _, field in self._declared:
            if self._numbers[name] not in touched:
                message = f"no arc touches the place {quoted(name)}"
                yield self._source.warning("isolated-place", message, field.span)
