"""The signs of BNF that are notation in some books and terminals in others."""

import re
from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source, Span
from soapwort.grammar.ebnf.characters import MOST_MEMBERS, range_members
from soapwort.grammar.empty_word import is_empty_word
from soapwort.grammar.forks import TWO_READINGS, Forks, Question
from soapwort.grammar.lexicon import is_name
from soapwort.grammar.pieces import EDGE, Kind, Piece, WrittenRule, choice_of, in_context

ELLIPSES = ("..", "...", "…", "⋯")
_OTHER_BAR = re.compile(r"((?<!/)/(?![/=])|\|\|)")
_NEEDS_NO_QUOTES = re.compile(r"[-+*/=,;:()]|[a-df-z0-9]|[a-z]{3,}")
_BRACKETS = tuple("()[]{}")

# These match the shape of a body: h is its own head, q is quoted, and x is any other symbol.
_POSTFIX = re.compile(r"[xq)\]}][*+?](?![xqh(\[{])")
_BAR_INSIDE = re.compile(r"[(\[{] ?[xqh][xqh ]*+\|[xqh| ]*[xqh] ?[)\]}]")
_QUOTED_INSIDE = re.compile(r"[\[{][xh ]*+q")
_LED_BY_A_SIGN = re.compile(r"[xqh] ?\{ ?[-+*/,;(] ?[xqh+*-]|\[ ?[-+] ?\]|\[ ?, ?[xh]")
_ONLY_EBNF = re.compile(r"\[\^|\[(?:\w-\w)++_?\]|\[ ?else\b|(?<![\w<])(<?\w++>?) ?\{ ?\1 ?\}(?!\S)")


def without_closers(
    source: Source, rules: Sequence[WrittenRule], forks: Forks
) -> list[WrittenRule]:
    """Drop the sign that ends each rule, or that punctuates the list of them as a sentence."""
    ends = [rule.body[-1] if rule.body else EDGE for rule in rules]
    closed = [(rule, end) for rule, end in zip(rules, ends, strict=True) if end.is_sign(*".;,")]
    if not closed or not _are_closers(source, rules, closed, forks):
        return list(rules)
    return [
        WrittenRule(rule.left, rule.body[:-1]) if end.is_sign(*".;,") else rule
        for rule, end in zip(rules, ends, strict=True)
    ]


def _are_closers(
    source: Source,
    rules: Sequence[WrittenRule],
    closed: Sequence[tuple[WrittenRule, Piece]],
    forks: Forks,
) -> bool:
    sign = closed[0][1]
    if any(len(rule.body) > 1 and is_empty_word(rule.body[-2].text) for rule, _ in closed):
        return True
    pieces = [piece for rule in rules for piece in rule.body]
    signs = [piece for piece in pieces if piece.kind is Kind.PUNCTUATION]
    is_only_there = sum(piece.text in ".;," for piece in signs) == len(closed)
    heads = {rule.head.text for rule in rules}
    is_uniform = len({end.text for _, end in closed[:-1]}) <= 1
    if len(closed) == len(rules) > 1 and is_uniform:
        in_one_alternative = any(
            not each[-1].is_sign(end.text)
            for rule, end in closed
            for each in rule.alternatives()[:-1]
            if each
        )
        quotes = any(piece.kind is Kind.QUOTED for piece in pieces)
        settled = closed[-1][1].text == "." or in_one_alternative or quotes
        return forks.ask(Question.CLOSER, source, sign.span, True, settled)
    is_attached = any(r.body[-2:-1] and r.body[-2].span.end == e.span.start for r, e in closed)
    if sign.text == "," and len(closed) == len(rules) - 1 and is_only_there:
        return forks.ask(Question.CLOSER, source, sign.span, True, is_attached)
    ends_the_text = closed[-1][0] is rules[-1]
    # A language that has keywords is likely to have its own use for a semicolon.
    has_names = any(is_name(piece.text) and piece.text not in heads for piece in pieces)
    is_lone = (len(signs) == len(closed) and not (has_names and sign.text == ";")) or (
        sign.text == "." and is_attached
    )
    is_doubtful = is_only_there and is_lone and (ends_the_text or 2 * len(closed) > len(rules))
    last = rules[-1].alternatives()
    is_full_stop = sign.text == "." and not has_names and len(last) > 1 and len(last[-1]) > 1
    settled = is_full_stop and ends_the_text and (is_attached or len(rules) == 1)
    return is_doubtful and forks.ask(Question.CLOSER, source, sign.span, True, settled)


def with_other_bars(
    source: Source, rules: Sequence[WrittenRule], forks: Forks
) -> list[WrittenRule]:
    """A grammar with no choice in it may part its alternatives by `/` or `||`."""
    pieces = [piece for rule in rules for piece in rule.body]
    signs = (piece for piece in pieces if piece.kind is Kind.PUNCTUATION)
    sign = next((each for each in signs if _OTHER_BAR.search(each.text)), None)
    has_choice = len({rule.head.text for rule in rules}) < len(rules)
    if not sign or has_choice or any(piece.kind is Kind.BAR for piece in pieces):
        return list(rules)
    is_endless = any(rule.head.text in piece.text for rule in rules for piece in rule.body)
    settled = is_endless or any(is_empty_word(piece.text) for piece in pieces)
    if not forks.ask(Question.BAR, source, sign.span, True, settled):
        return list(rules)
    return [WrittenRule(r.left, [part for p in r.body for part in _barred(p)]) for r in rules]


def _barred(piece: Piece) -> Iterator[Piece]:
    if piece.kind is not Kind.PUNCTUATION:
        yield piece
        return
    at = piece.span.start
    for text in filter(None, _OTHER_BAR.split(piece.text)):
        kind = Kind.BAR if _OTHER_BAR.fullmatch(text) else Kind.PUNCTUATION
        yield Piece(kind, text, Span(at, at + len(text)))
        at += len(text)


def refuse_bar_as_terminal(source: Source, rules: Sequence[WrittenRule]) -> None:
    """A grammar of regular expressions has the alternative `R | R`."""
    for rule in rules:
        for before, piece, after in in_context(rule.body):
            if piece.kind is Kind.BAR and before.text == after.text == rule.head.text:
                own = [
                    each for each in rule.alternatives() if [p.text for p in each] == [after.text]
                ]
                if len(own) > 1 and any(p.kind is Kind.PUNCTUATION for p in rule.body):
                    message = "this bar may be a terminal, or part two useless alternatives"
                    raise source.invalid(TWO_READINGS, message, piece.span, "write it as '|'")
                break


class Ranges:
    """Writes out `"a".."z"` and `0 | 1 | … | 9`."""

    def __init__(self, source: Source, rules: Sequence[WrittenRule], budget: Budget) -> None:
        self.source, self.budget = source, budget
        self.heads = {rule.head.text for rule in rules}
        self.listed = 0

    def written_out(self, pieces: Sequence[Piece], grouped: bool) -> list[Piece]:
        """Only EBNF has the parentheses that a range needs among other symbols."""
        done: list[Piece] = []
        for _, piece, after in in_context(pieces):
            done.append(piece)
            if after.kind is Kind.BAR and _is_short_range(done[-4:]):
                done[-3:] = self.listed_out(done[-3], done[-1])[1:-1]
            barred = len(done) >= 5 and done[-2].kind is done[-4].kind is Kind.BAR
            width = 5 if barred else 3
            if len(done) >= width and done[-width // 2].is_sign(*ELLIPSES):
                done[-width:] = self.range_of(done[-width:], grouped)
        for at, piece in enumerate(done):
            if piece.is_sign("...", "…", "⋯"):
                around = done[max(0, at - 2) : at + 3]
                message = f"{quoted(piece.text)} may stand for what is left out, or be a terminal"
                span = Span(around[0].span.start, around[-1].span.end)
                hint = "write every alternative out, or quote it"
                raise self.source.invalid(TWO_READINGS, message, span, hint)
        return done

    def range_of(self, pieces: list[Piece], grouped: bool) -> list[Piece]:
        first, last = pieces[0], pieces[-1]
        is_range = len(pieces) == 5 or (grouped and first.kind is last.kind is Kind.QUOTED)
        if not is_range or not all(self.is_character(end) for end in (first, last)):
            return pieces
        choice = self.listed_out(first, last)
        return choice[1:-1] if len(pieces) == 5 else choice

    def listed_out(self, first: Piece, last: Piece) -> list[Piece]:
        span = Span(first.span.start, last.span.end)
        members = range_members(first.text, last.text)
        if members is None:
            message = f"a range must go upwards, over at most {MOST_MEMBERS} characters"
            raise self.source.invalid("grammar-syntax", message, span)
        self.listed += len(members)
        self.budget.check("grammar_symbols", self.listed)
        return list(choice_of(members, span))

    def is_character(self, piece: Piece) -> bool:
        is_terminal = piece.kind is Kind.WORD and piece.text not in self.heads
        return len(piece.text) == 1 and (is_terminal or piece.kind is Kind.QUOTED)


def _is_short_range(pieces: Sequence[Piece]) -> bool:
    """Whether the last three of them are a whole alternative such as `0-9` or `a..z`."""
    *_, before, first, sign, last = EDGE, EDGE, EDGE, *pieces
    is_whole = before.kind is Kind.BAR and first.kind is last.kind is Kind.WORD
    is_sign = sign.is_sign(*ELLIPSES) or (sign.is_sign("-") and first.span.end == sign.span.start)
    return is_whole and is_sign and first.text + last.text in ("09", "19", "az", "AZ")


def is_ebnf(source: Source, rules: Sequence[WrittenRule], forks: Forks) -> bool:
    """Whether rules with arrows and no stated format use brackets, `*`, `+` or `?` as operators."""
    pieces = [piece for rule in rules for piece in rule.body]
    quotes = any(
        piece.kind is Kind.QUOTED and _NEEDS_NO_QUOTES.fullmatch(piece.text) for piece in pieces
    )
    bare = {char for piece in pieces if piece.kind is Kind.PUNCTUATION for char in piece.text}
    quotes_every_sign = quotes and bare <= {*_BRACKETS, *"*+?;.-"}
    for rule in filter(lambda each: each.body, rules):
        span = Span(rule.body[0].span.start, rule.body[-1].span.end)
        shape = _shape(rule)
        repeats = any(_POSTFIX.search(each) for each in shape.split("|") if "h" not in each)
        if not all(shape.count(pair[0]) == shape.count(pair[1]) for pair in ("()", "[]", "{}")):
            continue
        if repeats or _BAR_INSIDE.search(shape) or (quotes and _QUOTED_INSIDE.search(shape)):
            return forks.ask(Question.EBNF, source, span, quotes_every_sign, quotes_every_sign)
        text = "" if "q" in shape else source.text[span.start : span.end]
        brackets = quotes_every_sign and any(piece.is_sign("[", "{") for piece in rule.body)
        if brackets or _LED_BY_A_SIGN.search(shape) or _ONLY_EBNF.search(text):
            return forks.ask(Question.EBNF, source, span, False)
    return False


def _shape(rule: WrittenRule) -> str:
    def mark(piece: Piece) -> str:
        if piece.kind in (Kind.PUNCTUATION, Kind.BAR):
            return piece.text if len(piece.text) == 1 else "="
        if piece.kind is Kind.QUOTED:
            return "q"
        is_joined = len(rule.head.text) == 1 and rule.head.text.isupper()
        is_own = piece.text == rule.head.text or (is_joined and rule.head.text in piece.text)
        return "h" if is_own else "x"

    return "".join(
        mark(piece) if before.span.end == piece.span.start else f" {mark(piece)}"
        for before, piece, _ in in_context(rule.body)
    )
