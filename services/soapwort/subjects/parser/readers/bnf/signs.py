"""The signs of BNF that are notation in some books and terminals in others."""

import re
from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.bnf.empty_word import is_empty_word
from soapwort.subjects.parser.readers.ebnf.characters import MAX_MEMBERS, range_members
from soapwort.subjects.parser.readers.forks import TWO_READINGS, Forks, Question
from soapwort.subjects.parser.readers.lexicon import is_name
from soapwort.subjects.parser.readers.pieces import (
    EDGE,
    LETTER,
    Kind,
    Piece,
    WrittenRule,
    choice_of,
    in_context,
)

ELLIPSES = ("..", "...", "…", "⋯")
_OTHER_BARS = tuple(map(re.compile, (r"((?<!/)/(?![/=])|\|\|)", "(∪)", r"(\+)", "(,)", "(;)")))
_NEEDS_NO_QUOTES = re.compile(r"[-+*/=,;:()]|[a-df-z0-9]|[a-z]{3,}")
_BRACKETS = tuple("()[]{}")
# The pieces of `a .. z`, and of `a | … | z`.
_RANGE_PIECES, _BARRED_RANGE_PIECES = 3, 5

# These match the shape of a body: h is its own head, q is quoted, and x is any other symbol.
_POSTFIX = re.compile(r"[xq)\]}][*+?](?![xqh(\[{])")
_BAR_INSIDE = re.compile(r"[(\[{] ?[xqh][xqh ]*+\|[xqh| ]*[xqh] ?[)\]}]")
_QUOTED_INSIDE = re.compile(r"[\[{][xh ]*+q")
_LED_BY_A_SIGN = re.compile(r"[xqh] ?\{ ?[-+*/,;(] ?[xqh+*-]|\[ ?[-+] ?\]|\[ ?, ?[xh]")
_LIST_BODY = re.compile(r"|h.*|x[,;]?h|\{h\}")
# These match the text of a body that has no quotes.
_NAME = r"<?\w[\w-]{1,40}+>?"
_ONLY_EBNF = re.compile(
    r"\[\^|\[(?:\w-\w)++_?\]|\[ ?(?:else\b|=|:=)|\breturn \["
    # term { addop term }
    r"|(?<![\w<])(<?\w++>?) ?(?:\{ ?(?:\S{1,40}+ )?\1 ?\}|\[ ?\S{1,40}+ \1 ?\])(?!\S)"
    # id ( [ args ] ), and [ sign ] digits
    rf"|\( ?\[ ?{_NAME} ?\] ?\)|(?:\A|\| ?)\[ ?(?!num\b){_NAME} ?\] ?[\w<]"
)
# Braces that are terminals hold a list, as in { stmts }. Those of EBNF make one, as in { stmt }.
_IN_BRACES = re.compile(r"\{ ?<?(\w[\w -]{1,40}+)>? ?;? ?\}")
_PLURAL = re.compile(r"(?i:s|list|seq|body|block|bloc|suite)(?:\b|_)|(?i:\b(?:list|seq|opt))")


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
        return forks.ask(Question.CLOSER, source, sign.span, settled=settled)
    is_attached = any(
        len(rule.body) > 1 and rule.body[-2].span.end == end.span.start for rule, end in closed
    )
    if sign.text == "," and len(closed) == len(rules) - 1 and is_only_there:
        return forks.ask(Question.CLOSER, source, sign.span, settled=is_attached)
    ends_the_text = closed[-1][0] is rules[-1]
    # A language that has keywords is likely to have its own use for a semicolon.
    has_names = any(is_name(piece.text) and piece.text not in heads for piece in pieces)
    is_only_sign = len(signs) == len(closed) and not (has_names and sign.text == ";")
    is_lone = is_only_sign or (sign.text == "." and is_attached)
    is_doubtful = is_only_there and is_lone and (ends_the_text or 2 * len(closed) > len(rules))
    last = rules[-1].alternatives()
    is_full_stop = sign.text == "." and not has_names and len(last) > 1 and len(last[-1]) > 1
    settled = is_full_stop and ends_the_text and (is_attached or len(rules) == 1)
    return is_doubtful and forks.ask(Question.CLOSER, source, sign.span, settled=settled)


def with_other_bars(
    source: Source, rules: Sequence[WrittenRule], forks: Forks
) -> list[WrittenRule]:
    """A grammar with no bar may separate its alternatives by `/`, `||`, `+` and the like."""
    pieces = [piece for rule in rules for piece in rule.body]
    heads = {rule.head.text for rule in rules}
    if len(heads) < len(rules) or any(piece.kind is Kind.BAR for piece in pieces):
        return list(rules)
    signs = [piece for piece in pieces if piece.kind is Kind.PUNCTUATION]
    found = ((bar, sign) for bar in _OTHER_BARS for sign in signs if bar.search(sign.text))
    bar, sign = next(found, (None, EDGE))
    if not bar:
        return list(rules)
    barred = [
        WrittenRule(r.left, [part for p in r.body for part in _barred(p, bar)]) for r in rules
    ]
    # As a terminal, the sign would leave a needless ε, or a rule that never ends.
    has_empty = any(is_empty_word(p.text) for r in rules if len(r.body) > 1 for p in r.body)
    is_endless = any(
        _holds(p, r.head) and (p.text == r.head.text or p.text not in heads)
        for r in rules
        for p in r.body
    )
    has_useless = any(map(_useless_alternatives, barred))
    if bar is _OTHER_BARS[0]:
        settled = has_empty or is_endless
    elif has_empty or (is_endless and not has_useless):
        settled = has_empty and sign.text in "+∪"
    else:
        return list(rules)
    is_bar = forks.ask(Question.BAR, source, sign.span, settled=settled and not has_useless)
    return barred if is_bar else list(rules)


def _useless_alternatives(rule: WrittenRule) -> int:
    """How many are the head alone, which adds nothing to the language."""
    return sum(len(each) == 1 and each[0].text == rule.head.text for each in rule.alternatives())


def _holds(piece: Piece, head: Piece) -> bool:
    """Whether a piece is a head, or a word such as `aSb` that has it among its letters."""
    is_joined = head.text.isupper() and not is_name(piece.text)
    letters = LETTER.findall(piece.text) if is_joined else []
    return piece.kind is not Kind.QUOTED and head.text in (piece.text, *letters)


def _barred(piece: Piece, bar: re.Pattern[str]) -> Iterator[Piece]:
    if piece.kind is not Kind.PUNCTUATION:
        yield piece
        return
    at = piece.span.start
    for text in filter(None, bar.split(piece.text)):
        kind = Kind.BAR if bar.fullmatch(text) else Kind.PUNCTUATION
        yield Piece(kind, text, Span(at, at + len(text)))
        at += len(text)


def refuse_bar_as_terminal(source: Source, rules: Sequence[WrittenRule]) -> None:
    """Grammars of regular expressions and of numbers have the alternatives `R|R` and `|E|`."""
    for rule in rules:
        useless = _useless_alternatives(rule)
        has_signs = any(piece.kind is Kind.PUNCTUATION for piece in rule.body)
        if (useless > 1 and has_signs) or (useless and rule.alternatives().count([]) > 1):
            bars = (p for b, p, a in in_context(rule.body) if rule.head.text in (b.text, a.text))
            bar = next(piece for piece in bars if piece.kind is Kind.BAR)
            message = "this bar may be a terminal, or separate useless alternatives"
            raise source.invalid(TWO_READINGS, message, bar.span, "write it as '|'")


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
            if after.kind is Kind.BAR and _ends_in_short_range(done):
                first, _, last = done[-_RANGE_PIECES:]
                done[-_RANGE_PIECES:] = _ungrouped(self.listed_out(first, last))
            width = _BARRED_RANGE_PIECES if _ends_in_barred_three(done) else _RANGE_PIECES
            ending = done[-width:]
            if len(ending) == width and ending[width // 2].is_sign(*ELLIPSES):
                done[-width:] = self.range_of(ending, grouped)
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
        is_barred = len(pieces) == _BARRED_RANGE_PIECES
        is_range = is_barred or (grouped and first.kind is last.kind is Kind.QUOTED)
        if not is_range or not all(self.is_character(end) for end in (first, last)):
            return pieces
        choice = self.listed_out(first, last)
        return _ungrouped(choice) if is_barred else choice

    def listed_out(self, first: Piece, last: Piece) -> list[Piece]:
        span = Span(first.span.start, last.span.end)
        members = range_members(first.text, last.text)
        if members is None:
            message = f"a range must go upwards, over at most {MAX_MEMBERS} characters"
            raise self.source.invalid("grammar-syntax", message, span)
        self.listed += len(members)
        self.budget.check(
            GRAMMAR_SYMBOLS, self.listed, "the grammar's ranges have more than {} members in all"
        )
        return list(choice_of(members, span))

    def is_character(self, piece: Piece) -> bool:
        is_terminal = piece.kind is Kind.WORD and piece.text not in self.heads
        return len(piece.text) == 1 and (is_terminal or piece.kind is Kind.QUOTED)


def _ungrouped(choice: list[Piece]) -> list[Piece]:
    """Without the parentheses round it."""
    return choice[1:-1]


def _ends_in_barred_three(pieces: Sequence[Piece]) -> bool:
    """Whether the last pieces have the shape `x | y | z`."""
    return len(pieces) >= _BARRED_RANGE_PIECES and pieces[-2].kind is pieces[-4].kind is Kind.BAR


def _ends_in_short_range(pieces: Sequence[Piece]) -> bool:
    """Whether the last pieces are a whole alternative such as `0-9` or `a..z`."""
    if len(pieces) < _RANGE_PIECES:
        return False
    first, sign, last = pieces[-_RANGE_PIECES:]
    before = pieces[-_RANGE_PIECES - 1] if len(pieces) > _RANGE_PIECES else EDGE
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
    singular = {rule.head.text for rule in rules} - _lists(rules)
    for rule in filter(lambda each: each.body, rules):
        span = Span(rule.body[0].span.start, rule.body[-1].span.end)
        shape = _shape(rule)
        repeats = any(_POSTFIX.search(each) for each in shape.split("|") if "h" not in each)
        if not all(shape.count(pair[0]) == shape.count(pair[1]) for pair in ("()", "[]", "{}")):
            continue
        if repeats or _BAR_INSIDE.search(shape) or (quotes and _QUOTED_INSIDE.search(shape)):
            return forks.ask(
                Question.EBNF, source, span, quotes_every_sign, settled=quotes_every_sign
            )
        text = "" if "q" in shape else source.text[span.start : span.end]
        brackets = quotes_every_sign and any(piece.is_sign("[", "{") for piece in rule.body)
        makes_list = not singular.isdisjoint(name.strip() for name in _IN_BRACES.findall(text))
        if brackets or makes_list or _LED_BY_A_SIGN.search(shape) or _ONLY_EBNF.search(text):
            return forks.ask(Question.EBNF, source, span, False)
    sign = next((piece for piece in pieces if piece.is_sign("[", "{", "?")), None)
    return sign is not None and forks.ask(Question.EBNF, source, sign.span, False, settled=True)


def _lists(rules: Sequence[WrittenRule]) -> set[str]:
    """The heads that are named as lists are, or have a list's or a bracket's kind of recursion."""
    return {
        rule.head.text
        for rule in rules
        if _PLURAL.search(rule.head.text)
        or any(_LIST_BODY.fullmatch(each) for each in _shape(rule).replace(" ", "").split("|"))
    }


def _shape(rule: WrittenRule) -> str:
    def mark(piece: Piece) -> str:
        if piece.kind in (Kind.PUNCTUATION, Kind.BAR):
            return piece.text if len(piece.text) == 1 else "="
        if piece.kind is Kind.QUOTED:
            return "q"
        return "h" if _holds(piece, rule.head) else "x"

    return "".join(
        mark(piece) if before.span.end == piece.span.start else f" {mark(piece)}"
        for before, piece, _ in in_context(rule.body)
    )
