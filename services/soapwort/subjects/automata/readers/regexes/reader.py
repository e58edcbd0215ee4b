"""Read a regex in any syntax: turn it into the practical one, in each way that may be meant.

Cost: linear for each reading, and a regex has few, since a convention holds throughout.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from soapwort.base.budget import WORK, Budget, Meter
from soapwort.base.diagnostics import Diagnostic, abridged
from soapwort.base.errors import InvalidInput
from soapwort.base.pasted import PASTED, as_typed
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.regex import Regex
from soapwort.subjects.automata.limits import LONG_REGEX, NFA_STATES
from soapwort.subjects.automata.readers.classes import EPSILONS
from soapwort.subjects.automata.readers.readings import Assumption, Reading, single_reading
from soapwort.subjects.automata.readers.regexes.conventions import (
    Context,
    Conventions,
    Syntax,
    likely_conventions,
)
from soapwort.subjects.automata.readers.regexes.latex import as_printed, is_latex
from soapwort.subjects.automata.readers.regexes.mistakes import (
    refuse_grammar,
    refuse_mistakes,
    taken_literally,
)
from soapwort.subjects.automata.readers.regexes.neighbours import in_context
from soapwort.subjects.automata.readers.regexes.offers import regex_offer
from soapwort.subjects.automata.readers.regexes.parser import parse, parse_pattern
from soapwort.subjects.automata.readers.regexes.tokens import (
    SIGMA,
    Convention,
    Role,
    Token,
    printed,
    tokenize,
)
from soapwort.subjects.automata.readers.regexes.writer import (
    JFLAP,
    PRACTICAL,
    TEXTBOOK,
    write_characters,
    write_word,
)
from soapwort.text.charset import CharSet
from soapwort.text.rewritten import Rewritten, rewritten

# Most regexes have none of these, and then every syntax but JFLAP's reads them alike.
_DISPUTED = re.compile(r"[^0-9A-TV-Za-z()|*]|\b(?i:e|eps|epsilon|lambda)\b")
_NAME = re.compile(r"\s*+(?:[LRrE]\w?(?:\(\w\))?\s*+=|[A-Z]\w{0,15}+(?: \w{1,3})? ?[=:](?= ))")
_COMMENT = re.compile(r"(?<=\s)(?:#|//) *+[^\W\d]{2}[\w ,'.]{0,200}+\Z")
# Square brackets around round ones, or around a sum.
_GROUPING_BRACKETS = re.compile(
    r"\[[^][\\()]*+\(\w[^][\\]*+\]|\[ ?[\w*]++(?: ?[+∪] ?[\w*]++)++ ?\]"
)
_BARS_IN_BRACKETS = re.compile(r"\[ ?[\w*]++(?: ?\| ?[\w*]++)++ ?\]")
_BRACKET = re.compile(r"[][]")
_WORK_PER_CHARACTER = 30
_WORK_PER_TOKEN = 250
_TOO_MANY_TOKENS = "reading the regex needs more than {} steps of work"


def read_regex(
    source: Source, budget: Budget, syntax: Syntax = Syntax.PRACTICAL
) -> tuple[Regex, tuple[Diagnostic, ...]]:
    """A regex to search with, and warnings of the signs that its syntax takes literally."""
    reading = single_reading(regex_readings(source, budget, syntax, Context()))
    assert reading.practical
    return parse(reading.practical, budget, whole_words=False), reading.warnings


def read_pattern(
    source: Source, budget: Budget, definitions: Mapping[str, Regex], ignore_case: bool
) -> tuple[Regex, tuple[Diagnostic, ...]]:
    """A lexer's regex: it has no anchors, and {name} stands for a definition."""
    source.refuse_undecoded()
    regex = parse_pattern(source, budget, definitions, ignore_case)
    tokens = [t for t in tokenize(source.text) if t.text[1:-1] not in definitions]
    return regex, abridged(taken_literally(source, tokens))


def regex_readings(
    source: Source, budget: Budget, syntax: Syntax | None, context: Context
) -> list[Reading]:
    """Each way in which the regex may be meant, the likeliest first."""

    def read(text: Source, stated: Syntax | None) -> list[Reading]:
        return _syntax_readings(text, budget, stated, context)

    return [
        replace(each, offer=partial(regex_offer, read, source, syntax, each))
        for each in read(source, syntax)
    ]


def _syntax_readings(
    source: Source, budget: Budget, syntax: Syntax | None, context: Context
) -> list[Reading]:
    budget.check(NFA_STATES, len(source.text), LONG_REGEX)
    source.refuse_undecoded()
    if syntax is Syntax.JFLAP:
        return jflap_readings(source, budget, as_jflap_does=True)
    if not _DISPUTED.search(source.text):
        return [Reading(parse(source, budget), budget, practical=source)]
    if syntax is Syntax.PRACTICAL:
        warnings = abridged(taken_literally(source, list(tokenize(source.text))))
        return [Reading(parse(source, budget), budget, warnings, practical=source)]
    if syntax is None:
        refuse_grammar(source)
    found = _GROUPING_BRACKETS.search(source.text)
    if context.every_way and not found:
        found = _BARS_IN_BRACKETS.search(source.text)
    if found and syntax is not Syntax.COURSE:
        return _bracket_readings(source, Span(*found.span()), budget, syntax, context)
    return _book_readings(source, budget, syntax, context)


def _bracket_readings(
    source: Source, span: Span, budget: Budget, syntax: Syntax | None, context: Context
) -> list[Reading]:
    """Books also group with square brackets, where a programmer would see a class."""
    rounded = rewritten(source, _BRACKET, lambda found: "(" if found[0] == "[" else ")")
    grouping, as_class = (
        _assumption(Convention.BRACKETS, followed, source, span) for followed in (True, False)
    )
    with_class = _book_readings(source, budget, syntax, context)
    try:
        with_groups = _book_readings(rounded, budget, syntax, context)
    except InvalidInput:
        return with_class
    return [
        replace(reading, assumptions=(assumption, *reading.assumptions))
        for readings, assumption in ((with_groups, grouping), (with_class, as_class))
        for reading in readings
    ]


def _book_readings(
    source: Source, budget: Budget, syntax: Syntax | None, context: Context
) -> list[Reading]:
    in_latex = is_latex(source.text)
    source = as_printed(source) if in_latex else source
    tokens = _with_remarks(source.text, syntax)
    budget.check(WORK, _WORK_PER_TOKEN * len(tokens), _TOO_MANY_TOKENS)
    tokens = in_context(tokens, context.alphabet, in_latex)
    refuse_mistakes(source, tokens, syntax)
    tokens = [_with_alphabet(source, token, context.alphabet) for token in tokens]
    likely = likely_conventions(tokens, syntax, context, in_latex)
    return _readings(source, tokens, likely, budget)


def _with_remarks(text: str, syntax: Syntax | None) -> list[Token]:
    """An answer may begin with its name, as in L = a*, and end with a comment."""
    if syntax is Syntax.COURSE:
        return list(tokenize(text))
    name = _NAME.match(text)
    start = name.end() if name else 0
    comment = _COMMENT.search(text, start)
    end = comment.start() if comment else len(text)
    before = [Token(0, text[:start], Role.OPEN, Convention.REMARK)] if name else []
    after = [Token(end, text[end:], Role.CLOSE, Convention.REMARK)] if comment else []
    return [*before, *tokenize(text, start, end), *after]


def _with_alphabet(source: Source, token: Token, alphabet: CharSet | None) -> Token:
    if token.convention is not Convention.PRINTED or SIGMA not in token.in_books:
        return token
    if not alphabet:
        message = "this reads two ways: Σ is any symbol of an alphabet that is not given, or itself"
        hint = r"give the alphabet, write it out as (0|1), or write \Σ for the letter"
        raise source.invalid("two-readings", message, token.span, hint)
    return token._replace(in_books=token.in_books.replace(SIGMA, write_characters(alphabet)))


def _readings(
    source: Source, tokens: Sequence[Token], likely: Sequence[Conventions], budget: Budget
) -> list[Reading]:
    """A less likely reading that has a syntax error was not the author's."""
    first_spans = {token.convention: token.span for token in reversed(tokens)}
    disputed = frozenset.union(*likely) - frozenset.intersection(*likely)
    meter = Meter(budget)
    readings: list[Reading] = []
    for conventions in likely:
        meter.spend(_WORK_PER_CHARACTER * len(source.text))
        practical = Rewritten(source, ((t.start, t.meaning(conventions)) for t in tokens))
        assumed = [
            _assumption(h, h in conventions, source, first_spans[h])
            for h in Convention
            if h in disputed
        ]
        has_sum = any(t.role is Role.PLUS and t.convention in conventions for t in tokens)
        try:
            regex = parse(practical, budget)
        except InvalidInput:
            if not readings:
                raise
        else:
            style = TEXTBOOK if has_sum else PRACTICAL
            readings.append(Reading(regex, budget, (), tuple(assumed), practical, style))
    return readings


def _assumption(
    convention: Convention, is_followed: bool, source: Source, span: Span
) -> Assumption:
    if_followed, if_not, hint = convention.value
    return Assumption(if_followed if is_followed else if_not, hint, source, span)


def jflap_readings(source: Source, budget: Budget, *, as_jflap_does: bool) -> list[Reading]:
    """JFLAP has no escapes, classes or counts. It takes even | and a blank for symbols."""
    budget.check(NFA_STATES, len(source.text), LONG_REGEX)
    tokens = [_jflap_token(Token(start, char)) for start, char in enumerate(source.text)]
    refuse_mistakes(source, tokens, Syntax.JFLAP)
    ambiguous = [
        token for token in tokens if token.convention in (Convention.LAYOUT, Convention.PASTED)
    ]
    likely = [frozenset({Convention.PRINTED})]
    if ambiguous and not as_jflap_does:
        used = {token.convention for token in ambiguous if token.convention}
        likely.insert(0, likely[0] | used)
    warnings = abridged(taken_literally(source, ambiguous)) if as_jflap_does else ()
    readings = _readings(source, tokens, likely, budget)
    return [replace(reading, warnings=warnings, style=JFLAP) for reading in readings]


def _jflap_token(token: Token) -> Token:
    match token.text:
        case "+":
            return printed(token, Role.UNION, "|")
        case "(" | ")" | "*":
            return next(tokenize(token.text))._replace(start=token.start)
        case char if char in "!λ∅" + EPSILONS:
            return printed(token, Role.OPERAND, "∅" if char == "∅" else "ε")
        case " " | "|":
            meant, literal = token.text.strip(), write_word(token.text)
            return token._replace(convention=Convention.LAYOUT, in_books=meant, otherwise=literal)
        case char if PASTED.match(char):
            typed = [_jflap_token(Token(0, each)) for each in as_typed(char)]
            meant = "".join(each.meaning({Convention.PRINTED, Convention.LAYOUT}) for each in typed)
            return token._replace(
                convention=Convention.PASTED, in_books=meant, otherwise=write_word(char)
            )
        case char:
            return token._replace(otherwise=write_word(char))
