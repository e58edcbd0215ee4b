"""Write a regex so that it reads back, in only one way, in the syntax that was asked for."""

from dataclasses import replace

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.automata.algorithms.regex import Regex
from soapwort.subjects.automata.limits import LONG_RESULT, NFA_STATES
from soapwort.subjects.automata.readers.regexes.conventions import Context, Syntax
from soapwort.subjects.automata.readers.regexes.reader import regex_readings
from soapwort.subjects.automata.readers.regexes.writer import (
    JFLAP,
    PRACTICAL,
    TEXTBOOK,
    Style,
    write_regex,
)

# Each of these can begin something that a book's reader takes for notation, such as U or lambda.
_NOTATION = "eluvoOU∨&!=:>→⇒#/"
_WITHOUT_PLUS = replace(PRACTICAL, plus=None)


def write_readably(
    regex: Regex, syntax: Syntax | None, own_style: Style, budget: Budget
) -> tuple[str, Style]:
    """With no syntax, the style is the author's own if that is clear enough."""
    *preferred, last = _styles(syntax, own_style)
    for style in preferred:
        text = _written(regex, style, budget)
        practical = replace(style, union="|", plus="+" if style.plus else None)
        meant = _written(regex, practical, budget)
        if _reads_back(text, meant, syntax, budget):
            return text, style
    return _written(regex, last, budget), last


def _styles(syntax: Syntax | None, own_style: Style) -> list[Style]:
    if syntax is Syntax.JFLAP or (syntax is None and own_style == JFLAP):
        return [JFLAP]
    if syntax is Syntax.TEXTBOOK:
        return [TEXTBOOK, replace(TEXTBOOK, bracketed=_NOTATION)]
    if syntax:
        return [PRACTICAL]
    plain = dict.fromkeys((own_style, PRACTICAL, _WITHOUT_PLUS))
    return [*plain, replace(_WITHOUT_PLUS, bracketed=_NOTATION)]


def _written(regex: Regex, style: Style, budget: Budget) -> str:
    text = write_regex(regex, Meter(budget), style)
    budget.check(NFA_STATES, len(text), LONG_RESULT)
    return text


def _reads_back(text: str, practical: str, syntax: Syntax | None, budget: Budget) -> bool:
    try:
        readings = regex_readings(Source(text, "regex"), budget, syntax, Context())
    except InvalidInput:
        return False
    first, *others = readings
    return not others and first.practical is not None and first.practical.text == practical
