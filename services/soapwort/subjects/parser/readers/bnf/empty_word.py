"""The many ways of writing the empty word, some of which are also terminals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from soapwort.base.source import Source, Span
from soapwort.subjects.parser.readers.forks import Forks, Question
from soapwort.subjects.parser.readers.lexicon import is_name
from soapwort.subjects.parser.readers.pieces import Kind, Piece, WrittenRule, in_context

# These are empty wherever they stand.
EMPTY_WORDS = frozenset({"ε", "ϵ", "λ", "Λ", "epsilon", "Epsilon", "EPSILON"})
# These are empty where they are a whole alternative.
_SPELT_OUT = frozenset({*"єɛℇ϶", "eps", "epsilon", "épsilon", "эпсилон", "lambda", "lamda"})
_EMPTY = frozenset({"empty", "vide", "vacío", "vacio", "vazio", "leer", "пусто"})
_IN_BRACKETS = _SPELT_OUT | _EMPTY | {"nothing"}
# These are what people type when they cannot find ε.
_STAND_INS = _EMPTY | {*"eE&@^~_!?$#€£ξℰ∈∊∧⋀ᴧ⋋∅Ø", "nil", "null", "none", "epsylon", "epislon"}
# Those of several pieces, which are empty wherever they stand.
EMPTY_PHRASE = (
    r"(?:\\(?:var)?epsilon|\\eps|\\lambda|%empty|empty[ ](?:string|word)|mot[ ]vide)\b"
    r"|&(?:epsilon|lambda);"
)


def is_empty_word(text: str) -> bool:
    return text in EMPTY_WORDS or text.lower() in _SPELT_OUT


def with_empty_words(
    source: Source, rules: Sequence[WrittenRule], forks: Forks
) -> list[WrittenRule]:
    """Each empty word becomes empty quotes, and the λ of the lambda calculus a quoted terminal."""
    judge = _Judge(source, rules, forks)
    return [WrittenRule(rule.left, list(judge.body(rule))) for rule in rules]


class _Judge:
    def __init__(self, source: Source, rules: Sequence[WrittenRule], forks: Forks) -> None:
        self.source, self.forks = source, forks
        self.heads = {rule.head.text for rule in rules}
        self.alternatives: dict[str, list[list[Piece]]] = defaultdict(list)
        for rule in rules:
            self.alternatives[rule.head.text] += rule.alternatives()
        every = [each for some in self.alternatives.values() for each in some]
        self.has_own_spelling = any(map(_is_plainly_empty, every))
        self.keywords = {p.text for each in every if len(each) > 1 for p in each}
        words = {p.text for each in every for p in each if len(p.text) > 1} - self.heads
        joined = (word for word in words if not is_name(word) and not is_empty_word(word))
        self.in_use = self.keywords | {char for word in joined for char in word}
        self.verdicts: dict[tuple[str, str], bool] = {}

    @cached_property
    def marks_a_middle(self) -> bool:
        """Books put # in the middle of a word, as in `S -> 0S0 | #`. Programs have it for ε."""
        for head, alternatives in self.alternatives.items():
            texts = ["".join(piece.text for piece in each) for each in alternatives]
            if "#" in texts and (len(texts) == 1 or any(head in text[1:-1] for text in texts)):
                return True
        return "#" in self.keywords

    def body(self, rule: WrittenRule) -> Iterator[Piece]:
        has_dot = any(piece.is_sign(".") for piece in rule.body)
        for before, piece, after in in_context(rule.body):
            is_alone = _is_edge(before, "([{") and _is_edge(after, ")]}")
            if piece.kind is Kind.QUOTED and piece.text in EMPTY_WORDS and is_alone:
                is_empty = self.forks.ask(
                    Question.EMPTY, self.source, piece.span, False, settled=True
                )
                yield piece._replace(text="") if is_empty else piece
            elif piece.kind is Kind.QUOTED or piece.text in self.heads:
                yield piece
            elif piece.text[0] == "λ" and not (piece.text == "λ" and _is_edge(after, ")]}")):
                yield from self.binder(piece, has_dot)
            elif self.is_empty(piece, rule.head.text, is_alone):
                yield Piece(Kind.QUOTED, "", piece.span)
            else:
                yield piece

    def binder(self, piece: Piece, has_dot: bool) -> Iterator[Piece]:
        """For a λ with more after it, as in `λx.E`."""
        is_empty = self.forks.ask(Question.EMPTY, self.source, piece.span, False, settled=has_dot)
        start, end = piece.span
        yield Piece(Kind.QUOTED, "" if is_empty else "λ", Span(start, start + 1))
        if len(piece.text) > 1:
            yield Piece(piece.kind, piece.text[1:], Span(start + 1, end))

    def is_empty(self, piece: Piece, head: str, is_alone: bool) -> bool:
        text = piece.text
        if text in EMPTY_WORDS or (piece.kind is Kind.BRACKETED and text.lower() in _IN_BRACKETS):
            return True
        if not is_alone or piece.kind not in (Kind.WORD, Kind.PUNCTUATION):
            return False
        if is_empty_word(text):
            settled = text not in self.keywords
            return settled or self.forks.ask(Question.EMPTY, self.source, piece.span)
        if text not in _STAND_INS and text.lower() not in _STAND_INS:
            return False
        if (head, text) not in self.verdicts:
            self.verdicts[head, text] = self.has_own_spelling or self.is_terminal(text, head)
        if self.verdicts[head, text]:
            return self.forks.ask(Question.EMPTY, self.source, piece.span, False, settled=True)
        return text == "∈" or self.forks.ask(Question.EMPTY, self.source, piece.span)

    def is_terminal(self, text: str, head: str) -> bool:
        """Whether it is one of a list of its kind, as in `op -> + | &` and `L -> c | d | e`."""
        alternatives = self.alternatives[head]
        others = {each[0].text for each in alternatives if len(each) == 1} - self.heads - {text}
        # A letter of the language is not also ε, unless it was forgotten in a tail such as S'.
        if text == "e" and text in self.in_use and not head.endswith("'"):
            return True
        if text in "eE":
            is_named_for_it = len(alternatives) == 1 and head[0] in "eE"
            letters = {other.lower() for other in others}
            return is_named_for_it or letters >= {"c", "d"} or not letters.isdisjoint("ef")
        if text.isalpha() and len(text) > 1:
            return text not in _EMPTY and any(map(is_name, others))
        if text == "#" and self.marks_a_middle:
            return True
        signs = [other for other in others if not other.isalnum()]
        return bool(signs) or (text == "_" and len(others) > 1)


def _is_plainly_empty(alternative: Sequence[Piece]) -> bool:
    return all(
        not piece.text if piece.kind is Kind.QUOTED else is_empty_word(piece.text)
        for piece in alternative
    )


def _is_edge(piece: Piece, brackets: str) -> bool:
    return piece.kind is Kind.BAR or (piece.kind is Kind.OPERATOR and piece.text in brackets)
