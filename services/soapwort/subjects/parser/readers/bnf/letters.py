"""Decide which words of a grammar are several symbols, as `aSb` is, and which are one, as `id` is.

A word that joins a short nonterminal to more shows that the author leaves blanks out. The other
words are then letters too, unless they are the names of tokens.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise

from soapwort.base.source import Source, Span
from soapwort.subjects.parser.readers.forks import Forks, Question, Symbols
from soapwort.subjects.parser.readers.lexicon import KEYWORDS, OPERATORS, is_name, is_string
from soapwort.subjects.parser.readers.pieces import LETTER, Kind, Piece, WrittenRule, in_context

SHORT_NAME = re.compile(r"[A-ZΑ-ΩА-Я](?:[0-9₀-₉]*+|_\w++|[a-z])'*+|q[0-9₀-₉]++")
_NUMBERED = re.compile(r"[A-Z][0-9]{2,}")
_TOKEN_OR_LETTER = re.compile(rf"id|num|{LETTER.pattern}")
_NAMED = (Kind.WORD, Kind.BRACKETED)
_MARKS = tuple("'₀₁₂₃₄₅₆₇₈₉")
_MAX_HEAD_LENGTH = 40
# Beside more lone letters than this, a grammar is listing the alphabet, and `ad` spells nothing.
_SMALL_ALPHABET = 6


def cut_words(
    source: Source, rules: Sequence[WrittenRule], stated: Symbols | None, forks: Forks
) -> tuple[list[WrittenRule], Symbols]:
    """The rules with a piece for each symbol."""
    start = rules[0].head.span
    if stated is None and forks.ask(Question.LETTERS, source, start, False, settled=True):
        stated = Symbols.LETTERS
    if stated is None and forks.ask(Question.WORDS, source, start, False, settled=True):
        stated = Symbols.WORDS
    if stated is Symbols.WORDS:
        return list(rules), stated
    cutter = _WordCutter(source, rules, stated is Symbols.LETTERS, forks)
    cut = [WrittenRule(rule.left, list(cutter.body(rule))) for rule in rules]
    return cut, stated or (Symbols.WORDS if cut == list(rules) else Symbols.LETTERS)


def is_spaced(rules: Sequence[WrittenRule]) -> bool:
    return any(
        left.span.end < right.span.start and Kind.BAR not in (left.kind, right.kind)
        for rule in rules
        for left, right in pairwise(rule.body)
    )


def _is_sought(head: str) -> bool:
    """Keywords are full of the likes of `exp`, so such a name is not looked for inside words."""
    return head[0].isupper() or bool(LETTER.fullmatch(head) or SHORT_NAME.fullmatch(head))


class _WordCutter:
    def __init__(
        self, source: Source, rules: Sequence[WrittenRule], always: bool, forks: Forks
    ) -> None:
        self.source, self.forks, self.always = source, forks, always
        self.heads = {rule.head.text for rule in rules if rule.head.kind is Kind.WORD}
        self.sought = {h for h in self.heads if always or _is_sought(h)}
        self.lengths = sorted(
            {len(h) for h in self.sought if len(h) <= _MAX_HEAD_LENGTH}, reverse=True
        )
        self.short_heads = all(SHORT_NAME.fullmatch(rule.head.text) for rule in rules)
        self.spaced = is_spaced(rules)
        self.is_tight = self.short_heads and not self.spaced
        self.parts = cache(self._parts)
        pieces = [piece for rule in rules for piece in rule.body]
        words = {piece.text for piece in pieces if piece.kind is Kind.WORD}
        self.alphabet = {p.text for p in pieces if p.kind is Kind.PUNCTUATION and len(p.text) == 1}
        self.alphabet |= {letter for word in words for letter in self.lone_letters(word)}
        self.used = {part for word in words for part in self.parts(word)}
        self.settle_suffixes(rules, words)
        long = [word for word in words if len(self.parts(word)) > 1]
        self.joined = any(map(self.shows_joining, long))
        self.has_names = any(
            word in KEYWORDS or not is_string(word, self.alphabet)
            for word in long
            if word not in self.heads
        )
        self.words_with = Counter(letter for word in long for letter in set(word))
        self.lists_letters = sum(map(str.isalnum, self.alphabet)) > _SMALL_ALPHABET

    def _parts(self, word: str) -> list[str]:
        """The longest nonterminals in a word, and its other letters."""
        parts, at = [], 0
        while letter := LETTER.match(word, at):
            ends = (at + n for n in self.lengths if word[at : at + n] in self.sought)
            whole = (end for end in ends if not word.startswith(_MARKS, end))
            parts.append(word[at : next(whole, letter.end())])
            at += len(parts[-1])
        return parts

    def is_variable(self, part: str) -> bool:
        return part in self.sought or part[0].isupper()

    def runs(self, word: str) -> Iterator[str]:
        """Each nonterminal of a word, and each stretch between them."""
        for is_variable, group in groupby(self.parts(word), self.is_variable):
            parts = list(group)
            yield from parts if is_variable else ["".join(parts)]

    def lone_letters(self, word: str) -> list[str]:
        runs = [] if is_name(word) or _NUMBERED.fullmatch(word) else self.runs(word)
        return [run for run in runs if len(run) == 1 and not self.is_variable(run)]

    def settle_suffixes(self, rules: Sequence[WrittenRule], words: set[str]) -> None:
        """Beside the nonterminal `S0`, the body `0S0` may hold `S` and the terminal `0`."""
        start, has_digits = rules[0].head.text, any(map(str.isdecimal, self.alphabet))

        def ends_in_a_terminal(part: str) -> bool:
            stem, suffix = part[:-1], part[-1]
            if stem not in self.heads or stem[-1].isdecimal():
                return False
            return has_digits if suffix.isdecimal() else suffix in self.alphabet

        uses = [
            (part, piece)
            for rule in rules
            for piece in rule.body
            if piece.kind is Kind.WORD
            for part in self.parts(piece.text)
            if ends_in_a_terminal(part)
            and self.may_lose_suffix(part, piece.text, rule.head.text, start, words)
        ]
        opening = rules[0].body[0].text if rules[0].body else None
        for head, piece in uses:
            # Books add a start symbol with the rule S0 -> S.
            is_added = head == start and opening == head[:-1]
            if self.forks.ask(
                Question.SUFFIX, self.source, piece.span, head == start, settled=is_added
            ):
                self.sought.discard(head)
        self.parts.cache_clear()

    def may_lose_suffix(self, head: str, word: str, user: str, start: str, words: set[str]) -> bool:
        """Whether a head such as `S0`, in a word of the rule for `user`, may be `S` and `0`.

        It may not if `S` is in no body, and this is the only use of `S0` or is in its own rule.
        """
        if head == start:
            return head in self.heads and (word != head or not self.spaced)
        is_likely = head[:-1] in self.used or (head in words and head != user)
        return head in self.heads and head != word and is_likely

    def is_token(self, word: str) -> bool:
        """Whether it looks like a name, once its nonterminals are set aside."""
        rest = [part for part in self.parts(word) if part not in self.sought]
        loose = "".join(rest)
        if _NUMBERED.fullmatch(word) and self.parts(word)[0][-1].isdecimal():
            return not self.alphabet.issuperset(loose)
        if "_" in rest:
            return True
        if loose == word:
            return is_name(word)
        if word.lower() in KEYWORDS:
            return not is_string(word) and (len(word) > 2 or bool(loose))
        spells = len(loose) < 2 or loose in KEYWORDS or is_string(loose, self.alphabet)
        return is_name(word) and not spells

    def shows_joining(self, word: str) -> bool:
        """Whether a word shows that the author writes symbols with no blanks between them."""
        variables = list(filter(self.is_variable, self.parts(word)))
        if not variables or self.is_token(word) or not all(map(SHORT_NAME.fullmatch, variables)):
            return False
        if self.spaced:
            is_numbered = word[0].isupper() and word[1:].isdecimal()
            return self.heads.issuperset(variables) and not is_numbered
        is_textbook = self.short_heads and not word[0].isupper()
        return is_textbook or not self.heads.isdisjoint(variables)

    def body(self, rule: WrittenRule) -> Iterator[Piece]:
        for before, piece, after in in_context(rule.body):
            if piece.kind not in (Kind.WORD, Kind.PUNCTUATION):
                yield piece
                continue
            set_apart = (before.kind in _NAMED and before.span.end < piece.span.start) or (
                after.kind in _NAMED and piece.span.end < after.span.start
            )
            names, at = self.symbols(piece, set_apart), piece.span.start
            for name in names:
                span = piece.span if len(names) == 1 else Span(at, at + len(name))
                yield Piece(piece.kind, name, span)
                at += len(name)

    def symbols(self, piece: Piece, set_apart: bool) -> list[str]:
        word, parts = piece.text, self.parts(piece.text)
        if self.always or len(parts) == 1:
            return parts
        if piece.kind is Kind.PUNCTUATION:
            return parts if not set_apart and self.spells_signs(piece) else [word]
        if word in self.heads and (word in self.sought or not word[0].isupper()):
            return [word]
        if not any(map(self.is_variable, parts)):
            return self.terminals(word, piece, set_apart)
        if not self.holds_nonterminals(piece, set_apart):
            return [word]
        return [
            name
            for run in self.runs(word)
            for name in self.terminals(run, piece, set_apart=False, inside=True)
        ]

    def spells_signs(self, piece: Piece) -> bool:
        """Whether a run of punctuation is several terminals."""
        signs = piece.text
        if signs in OPERATORS or not (self.joined or self.is_tight):
            return False
        if self.joined or (set(signs) <= set("+-*/") and len(set(signs)) > 1):
            return True
        is_doubtful = signs in ("**", "++", "--") or self.alphabet.issuperset(signs)
        return is_doubtful and self.ask(piece, likely=False)

    def holds_nonterminals(self, piece: Piece, set_apart: bool) -> bool:
        word = piece.text
        found = [part for part in self.parts(word) if part in self.sought]
        if self.is_token(word):
            is_sure = self.spaced or not (self.joined and found) or word.lower() in KEYWORDS
            return not is_sure and self.ask(piece, likely=False)
        if self.joined:
            return not (set_apart and word.lower() in KEYWORDS)
        if not found or (word.isupper() and word.isalpha() and len("".join(found)) < len(word)):
            return False
        if SHORT_NAME.fullmatch(found[0]):
            return self.ask(piece, likely=True)
        rest = "".join(part for part in self.parts(word) if part not in self.sought)
        return not set_apart and (not rest or is_string(rest)) and self.ask(piece, likely=True)

    def terminals(self, run: str, piece: Piece, set_apart: bool, inside: bool = False) -> list[str]:
        letters = self.parts(run)
        if len(letters) == 1:
            return letters
        if tokens := self.joined_tokens(run):
            return tokens
        if self.joined or inside:
            return letters if self.spells_in_letters(run, piece, set_apart) else [run]
        return letters if self.spells_in_words(run, piece) else [run]

    def joined_tokens(self, run: str) -> list[str]:
        """As in `idid`, or `aid` where `a` is a terminal."""
        tokens = _TOKEN_OR_LETTER.findall(run)
        is_several = 1 < len(tokens) < len(run) and run not in KEYWORDS
        are_known = all(each in KEYWORDS or each in self.alphabet for each in tokens)
        return tokens if is_several and are_known and (self.joined or self.is_tight) else []

    def spells_in_letters(self, run: str, piece: Piece, set_apart: bool) -> bool:
        """Whether a run is several terminals, where the author leaves blanks out."""
        if run in KEYWORDS and not is_string(run):
            return self.alphabet.issuperset(run) and not set_apart
        if is_string(run, self.alphabet):
            return True
        if set_apart or "_" in run:
            return False
        if not is_name(run):
            return True
        is_word = set(run) & set("aeiouy") and len(set(run) - self.alphabet) > 1
        return not is_word and self.ask(piece, likely=False)

    def spells_in_words(self, run: str, piece: Piece) -> bool:
        """Whether a run is several terminals, where nothing shows that blanks are left out."""
        if run in KEYWORDS or self.lists_letters or not is_string(run, self.alphabet):
            return False
        if self.has_names:
            return self.alphabet.issuperset(run) and self.ask(piece, likely=False)
        recurs = any(each in self.alphabet or self.words_with[each] > 1 for each in run)
        return not self.spaced or recurs or len(set(run)) == 1 or self.ask(piece, likely=True)

    def ask(self, piece: Piece, likely: bool) -> bool:
        return self.forks.ask(Question.SEVERAL, self.source, piece.span, likely)
