"""Tell a comment after a rule from a terminal, as the `//` of `E -> E // T` is."""

import re
from collections.abc import Container

from soapwort.base.source import Source, Span
from soapwort.subjects.parser.readers.bnf.empty_word import is_empty_word
from soapwort.subjects.parser.readers.forks import Forks, Question
from soapwort.subjects.parser.readers.lexicon import KEYWORDS, is_name
from soapwort.subjects.parser.readers.pieces import EDGE, Kind, WrittenRule

_TAIL = re.compile(r"[^\r\n]{0,200}+")
_WORD = re.compile(r"\w++'*+")
_SPACED_BAR = re.compile(r"\s\|(?:\s|\Z)")
_LETTER = re.compile(r"[^\W\d]")
_REMARK = re.compile(r"\([^()|]++\)\s*+|(?:where|where:|où|где)\s[^|]++")
_CONDITION = re.compile(r"\b[ijkmn] ?(?:[≥>]|>=) ?[01]\b")
_OPERANDS = ("id", "num", "(")


def slashes_start_comment(
    source: Source, at: int, rule: WrittenRule, heads: Container[str], forks: Forks
) -> bool:
    """For a `//` that follows something on its line."""
    slashes = Span(at, at + len("//"))
    tail, gap = _tail(source, slashes.end), _gap(source, at, rule)
    last = rule.body[-1] if rule.body else EDGE
    before = rule.body[-2] if len(rule.body) > 1 else EDGE
    words = _WORD.findall(tail)
    if last.kind is Kind.BAR:
        if tail.lstrip().startswith("|") or (rule.body and not tail.strip()):
            return False
    elif len(gap) > 1 or gap == "\t" or is_empty_word(last.text):
        return True
    has_operand = bool(words) and (words[0] in heads or tail.split()[0] in _OPERANDS)
    is_prose = any(is_name(word) and word not in heads and word not in KEYWORDS for word in words)
    is_grammar = bool(_SPACED_BAR.search(tail)) or (has_operand and not is_prose)
    # As a comment, it would leave the useless alternative E -> E.
    if before.kind is Kind.BAR and last.text == rule.head.text and (is_grammar or len(words) == 1):
        return False
    is_tight = not gap and tail[:1].strip()
    # Nothing but letters, or the operand before it again, is no remark.
    is_terse = all(_LETTER.fullmatch(word) or word == last.text for word in tail.split())
    if is_grammar or is_tight or is_terse:
        return forks.ask(Question.COMMENT, source, slashes, not is_grammar)
    return True


def sign_starts_comment(
    source: Source, sign: Span, rule: WrittenRule, heads: Container[str], forks: Forks
) -> bool:
    """For a `#`, `%` or `--` in a rule. Other notations start their comments so."""
    tail, gap = _tail(source, sign.end), _gap(source, sign.start, rule)
    if not gap or not rule.body or rule.body[-1].kind is Kind.BAR or "|" in tail:
        return False
    if is_empty_word(rule.body[-1].text):
        return True
    words = [word for word in _WORD.findall(tail) if word not in heads and word not in KEYWORDS]
    if not any(map(is_name, words)):
        return len(gap) > 1 and forks.ask(Question.COMMENT, source, sign)
    return len(gap) > 1 or forks.ask(Question.COMMENT, source, sign)


def starts_remark(
    source: Source, at: int, rule: WrittenRule, heads: Container[str], forks: Forks
) -> bool:
    """Whether the rest of a line is such as `(palindromes)` or `where n > 0`."""
    tail, gap = _tail(source, at), _gap(source, at, rule)
    if not gap or not rule.body or rule.body[-1].kind is Kind.BAR or not _REMARK.fullmatch(tail):
        return False
    words = [word for word in _WORD.findall(tail) if word not in heads and word not in KEYWORDS]
    is_prose = any(is_name(word) and not word.isupper() for word in words)
    if is_prose and rule.body[-1].text == "ε":
        return True
    is_doubtful = _CONDITION.search(tail) or (is_prose and len(gap) > 1)
    return bool(is_doubtful) and forks.ask(Question.COMMENT, source, Span(at, at + len(tail)))


def _tail(source: Source, at: int) -> str:
    found = _TAIL.match(source.text, at)
    assert found
    return found[0]


def _gap(source: Source, at: int, rule: WrittenRule) -> str:
    return source.text[rule.body[-1].span.end : at] if rule.body else " "
