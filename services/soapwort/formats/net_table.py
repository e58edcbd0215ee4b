"""A Petri net as plain text, with a transition on each line. docs/petri-nets.md has the format.

    line = ("places" | "marking" | "capacity") [":" | "="] terms
         | [ name ":" ] terms "->" terms

Declarations are read first, wherever they stand, since their names decide how terms are cut.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, did_you_mean, quoted
from soapwort.base.source import Source, Span
from soapwort.base.tidied import tidied
from soapwort.formats.machine_text import Field
from soapwort.formats.net_names import told_apart
from soapwort.formats.net_terms import (
    Term,
    is_quoted,
    net_lines,
    place_of,
    read_name,
    read_terms,
    read_tokens,
)
from soapwort.models.petri.model import Arcs, Net, Place, Transition

_DECLARATION = re.compile(
    r"(?:(?P<places>places?)|(?P<capacity>capacity|capacities)"
    r"|(?P<marking>(?:initial\s++)?marking|initial|tokens|m[0₀]))(?:\s*+[:=]|\s|$)",
    re.IGNORECASE,
)
_GLUED_WEIGHT = re.compile(r"([0-9]++)(.+)")
_TRANSITION_NAME = re.compile(r"[tT][0-9]+")
_SHAPE = "write a transition as 'send: ready -> idle + 3 store', and start a remark with #"


def read_net_table(source: Source, budget: Budget) -> tuple[Net, tuple[Diagnostic, ...]]:
    source = tidied(source)
    lines = list(net_lines(source, budget))
    if not lines:
        raise source.invalid("empty-net", "the net is empty", Span(0, 0), _SHAPE)
    moves = [line for line in lines if "→" in line.mask]
    declared: dict[str, list[Field]] = {"places": [], "marking": [], "capacity": []}
    for line in (line for line in lines if "→" not in line.mask):
        found = _DECLARATION.match(line.mask)
        if not found or not found.lastgroup:
            message = "this is neither a transition nor a line of places, marking or capacity"
            raise source.invalid("net-syntax", message, line.span, _SHAPE)
        declared[found.lastgroup].append(line.part(found.end()))
    draft = _Draft(source, budget, len(moves))
    for field in declared["places"]:
        draft.declare(field)
    rows = [draft.transition(line, number) for number, line in enumerate(moves, 1)]
    for field in declared["marking"]:
        draft.mark(field)
    for field in declared["capacity"]:
        draft.limit(field)
    names = told_apart([label for label, _, _ in rows])
    transitions = [Transition(name, *row) for name, row in zip(names, rows, strict=True)]
    return Net(draft.places(), transitions), abridged(draft.warnings(transitions))


class _Draft:
    """The places, as the lines bring them in."""

    def __init__(self, source: Source, budget: Budget, transitions: int) -> None:
        budget.check("net_nodes", transitions)
        self._source = source
        self._budget = budget
        self._transitions = transitions
        self._numbers: dict[str, int] = {}
        self._tokens: dict[int, int] = {}
        self._capacities: dict[int, int] = {}
        self._declared: list[Term] = []
        self._undeclared: list[Term] = []

    def declare(self, field: Field) -> None:
        for term in read_terms(self._source, field, ()):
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
        self._budget.check("net_nodes", len(self._numbers) + self._transitions)

    def transition(self, line: Field, number: int) -> tuple[str, Arcs, Arcs]:
        arrow = line.mask.index("→")
        if line.mask.count("→") > 1:
            message = "a transition has one arrow, from its input places to its output places"
            raise self._source.invalid("net-syntax", message, line.span, _SHAPE)
        colon = line.mask.find(":", 0, arrow)
        label = f"t{number}" if colon < 0 else read_name(self._source, line.part(0, colon))
        after = len(line.mask) - len(line.mask[arrow + 1 :].lstrip())
        return label, self._arcs(line.part(colon + 1, arrow)), self._arcs(line.part(after))

    def _arcs(self, field: Field) -> Arcs:
        weights: Counter[int] = Counter()
        for term in read_terms(self._source, field, self._numbers):
            if term.name not in self._numbers:
                self._add_undeclared(term)
            weights[self._numbers[term.name]] += 1 if term.number is None else term.number
        return dict(+weights)

    def _add_undeclared(self, term: Term) -> None:
        if re.search(r"[\s*×|]", term.name) and not is_quoted(term.field):
            message = f"{quoted(term.name)} may be one place or several"
            hint = "write a + 2 b, and list a name that has a blank after 'places:'"
            raise self._source.invalid("ambiguous-place", message, term.field.span, hint)
        self._add(term.name)
        self._undeclared.append(term)

    def mark(self, field: Field) -> None:
        for place, tokens in read_tokens(self._source, field, self._numbers).items():
            if self._tokens.setdefault(place, tokens) != tokens:
                message = f"{quoted(list(self._numbers)[place])} is given two numbers of tokens"
                raise self._source.invalid("net-syntax", message, field.stripped().span)

    def limit(self, field: Field) -> None:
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

    def warnings(self, transitions: Sequence[Transition]) -> Iterator[Diagnostic]:
        yield from self._slips(transitions)
        touched = {place for each in transitions for place in each.effect}
        for name, _, field in self._declared:
            if self._numbers[name] not in touched:
                message = f"no arc touches the place {quoted(name)}"
                hint = "put a comma between two places" if " " in name else None
                yield self._source.warning("isolated-place", message, field.span, hint)

    def _slips(self, transitions: Sequence[Transition]) -> Iterator[Diagnostic]:
        """A place needs no declaration, so a slip of the pen makes a new one."""
        fed = {place for each in transitions for place in each.outputs}
        first_spelling = {name.casefold(): name for name in reversed(self._numbers)}
        for name, _, field in self._undeclared:
            place, glued = self._numbers[name], _GLUED_WEIGHT.fullmatch(name)
            if glued and glued[2] in self._numbers:
                message = f"{quoted(name)} is read as a place of its own"
                hint = f"for a weight, write {glued[1]} {glued[2]}"
                yield self._source.warning("glued-weight", message, field.span, hint)
            elif _TRANSITION_NAME.fullmatch(name):
                message = f"{quoted(name)} is read as a place: each line is a whole transition"
                yield self._source.warning("transition-as-place", message, field.span, _SHAPE)
            elif (other := first_spelling[name.casefold()]) != name:
                message = f"{quoted(name)} and {quoted(other)} are two places"
                yield self._source.warning("similar-places", message, field.span)
            elif place not in fed and place not in self._tokens:
                message = f"{quoted(name)} starts empty, and nothing puts a token in it"
                close = did_you_mean(name, (each for each in self._numbers if each != name))
                hint = close or f"give it one with 'marking: {name} = 1'"
                yield self._source.warning("empty-place", message, field.span, hint)
