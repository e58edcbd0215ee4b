"""Write a regex so that it reads back, in only one way, in the syntax that was asked for."""

from dataclasses import replace

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.automata.algorithms.regex import Regex
from soapwort.subjects.automata.limits import LONG_RESULT, NFA_STATES
from soapwort.subjects.automata.readers.regexes.conventions import Syntax, Terms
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
    regex: Regex, syntax: Syntax | None, authors: Style, budget: Budget
) -> tuple[str, Style]:
    """With no syntax, the style is the author's own if that is clear enough."""
    *preferred, last = _styles(syntax, authors)
    for style in preferred:
        text = _written(regex, style, budget)
        meant = _written(regex, replace(style, union="|", plus=style.plus and "+"), budget)
        if _reads_back(text, meant, syntax, budget):
            return text, style
    return _written(regex, last, budget), last


def _styles(syntax: Syntax | None, authors: Style) -> list[Style]:
    if syntax is Syntax.JFLAP or (syntax is None and authors == JFLAP):
        return [JFLAP]
    if syntax is Syntax.TEXTBOOK:
        return [TEXTBOOK, replace(TEXTBOOK, bracketed=_NOTATION)]
    if syntax:
        return [PRACTICAL]
    plain = dict.fromkeys((authors, PRACTICAL, _WITHOUT_PLUS))
    return [*plain, replace(_WITHOUT_PLUS, bracketed=_NOTATION)]


def _written(regex: Regex, style: Style, budget: Budget) -> str:
    text = write_regex(regex, Meter(budget), style)
    budget.check(NFA_STATES, len(text), LONG_RESULT)
    return text


def _reads_back(text: str, practical: str, syntax: Syntax | None, budget: Budget) -> bool:
    try:
        readings = regex_readings(Source(text, "regex"), budget, syntax, Terms())
    except InvalidInput:
        return False
    return [each.practical and each.practical.text for each in readings] == [practical]
