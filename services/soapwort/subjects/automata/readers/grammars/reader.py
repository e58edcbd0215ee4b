"""Read a regular grammar from its text.

The Parser service reads any grammar, but builds on this subject. Tests hold the two readers to the
same language.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.offers import Offer, first_line
from soapwort.base.source import Source
from soapwort.subjects.automata.readers.grammars.linear import (
    Rule,
    grammar_reading,
    linearities_of,
    not_regular,
    start_readings,
)
from soapwort.subjects.automata.readers.grammars.lines import BARS, SYNTAX, Written, written_grammar
from soapwort.subjects.automata.readers.grammars.symbols import Cutter
from soapwort.subjects.automata.readers.readings import Reading
from soapwort.subjects.automata.readers.tables.reader import charge_reading
from soapwort.text.charset import CharSet

_ELLIPSES = ("...", "..", "…")
_USUAL_START = re.compile(r"<?(?:S(?:_?[0₀]|['′]*)|(?i:start))>?")
# Two or three symbols, as on the left of aA -> ab. The q of qF is a state's.
_MAY_BE_SYMBOLS = re.compile(r"(?!q)[A-Za-z]{2,3}")
_WORK_PER_ALTERNATIVE = 100


def grammar_readings(sent: Source, budget: Budget, alphabet: CharSet | None) -> list[Reading]:
    """One reading, or two if it is not clear which variable is the start."""
    charge_reading(sent, budget)
    meter = Meter(budget)
    meter.spend(_WORK_PER_ALTERNATIVE * sum(map(sent.text.count, f"{BARS}/\n,;")))
    written = written_grammar(sent, alphabet)
    cutter = Cutter(written.source, written.alternatives, alphabet, meter)
    source, rules = written.source, list(_rules(written, cutter))
    _check_heads(source, rules)
    if cutter.doubt:
        linearities_of(source, rules)
        raise cutter.doubt
    if written.start:
        if all(rule.head != written.start.text for rule in rules):
            message = f"the start variable {quoted(written.start.text)} has no rule"
            raise source.invalid(SYNTAX, message, written.start.span)
        return [grammar_reading(source, rules, written.start.text, budget)]
    hint = "name the start in a first line, such as '// start: S'"
    other = _other_start(rules)
    readings = start_readings(source, rules, other, hint, budget)
    return [
        replace(reading, offer=partial(Offer, edits=[first_line(f"// start: {rule.head}")]))
        for reading, rule in zip(readings, (rules[0], other or rules[0]), strict=False)
    ]


def _rules(written: Written, cutter: Cutter) -> Iterator[Rule]:
    rules = [
        Rule(head, [] if body.text in _ELLIPSES else cutter.symbols(body), body.text, body.span)
        for head, body in written.alternatives
    ]
    for number, rule in enumerate(rules):
        if rule.written in _ELLIPSES:
            yield _between(written.source, rules[max(0, number - 1) : number + 2], rule)
        else:
            yield rule


def _between(source: Source, around: Sequence[Rule], dots: Rule) -> Rule:
    """The rule that the dots stand for, in 1 | ... | 9 or aA | ... | zA."""
    first, last = around[0], around[-1]
    is_like = first.head == last.head and len(first.body) == len(last.body)
    pairs = enumerate(zip(first.body, last.body, strict=False))
    match [(place, one, other) for place, (one, other) in pairs if one != other]:
        case [(place, CharSet() as one, CharSet() as other)] if is_like:
            low, high = one.first(), other.first()
            if len(one) == len(other) == 1 and _is_range(low, high):
                chars = CharSet.between(low, high)
                return dots._replace(body=[*first.body[:place], chars, *first.body[place + 1 :]])
    message = "an ellipsis leaves alternatives unsaid"
    raise source.invalid(SYNTAX, message, dots.span, "write a range, such as [0-9]")


def _is_range(low: str, high: str) -> bool:
    return low < high and bool(re.fullmatch(r"[0-9]{2}|[a-z]{2}|[A-Z]{2}", low + high))


def _check_heads(source: Source, rules: Sequence[Rule]) -> None:
    heads = {rule.head for rule in rules}
    for rule in rules:
        head = rule.head
        has_variable = any(char in heads for char in head) or re.fullmatch(r"[a-z][A-Z]", head)
        if has_variable and _MAY_BE_SYMBOLS.fullmatch(head):
            cause = f"{rule.shown()} has several symbols on its left; as one name it is <{head}>"
            raise not_regular(source, cause, rule.span)


def _other_start(rules: Sequence[Rule]) -> Rule | None:
    """A later head that is called S, or that no rule leads to and that looks like a start."""
    first = rules[0].head
    is_usual = _USUAL_START.fullmatch(first)
    if not is_usual and (called_s := next((r for r in rules if r.head in ("S", "<S>")), None)):
        return called_s
    used = {name for rule in rules for name in rule.variables() if name != rule.head}
    if first not in used:
        return None
    is_leaf = all(rule.variables() in ([], [first]) for rule in rules if rule.head == first)
    for rule in reversed(rules):
        is_likely = _USUAL_START.fullmatch(rule.head) or (is_leaf and not is_usual)
        if rule.head not in used and is_likely:
            return rule
    return None
