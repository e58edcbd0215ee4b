"""Which question a file's name answers.

Noise is blanked out first. What remains is read as references such as q3, 3c or 1.2, and a
reference must be a question's whole id: q3c does not answer 3. A wrong match is worse than none,
so a bare number counts only where nothing else in the name could explain it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from soapwort.assignments.downloads import noise
from soapwort.assignments.downloads.names import LETTER, MARKER, Key, folded, key_of, question_key
from soapwort.assignments.downloads.noise import END, GAP, START, Owner
from soapwort.assignments.downloads.suffixes import ARCHIVES, stem_of, suffix_of

_ROMAN = "(?:i{1,3}|iv|vi{0,3}|ix)"
_PART = "(?:part|parte|pt|item|letter|letra|alternativa|teilaufgabe|teil)"
_NUMBER = r"(?<!\d)\d{1,3}(?!\d)"
# In 1/s2 and in 1_q_2, the letter belongs to the next number.
_FIRST_LETTER = rf"{GAP}(?:{_PART}{GAP})?(?![j-z]\d|q{GAP}\d)(?:{_ROMAN}|{LETTER}){END}(?!['’])"
_JOINED_WORD = rf"(?!(?:{MARKER}|{_PART}){GAP}\d){LETTER}+"
# A second letter makes 2a_ii, or the two parts of 3a_b. One past h is rather an initial.
_LETTERS = rf"(?:(?:{_FIRST_LETTER}|{_JOINED_WORD})(?:{GAP}(?:{_ROMAN}|[a-h]){END})*)?"
_REFERENCE = re.compile(
    rf"(?P<marker>{START}{MARKER}{GAP}(?:(?:no|nr|number|n|o){GAP})?)?"
    rf"(?P<number>{_NUMBER})(?P<letters>{_LETTERS})"
)
_LINK = re.compile(rf"{GAP}(?:{_PART}{GAP})?")
_AND_A_PART = re.compile(rf"{GAP}(?:and|to|&|\+){GAP}{LETTER}{END}")
# "3 e 4" is 3 and 4, and "1 a 4" is 1 to 4.
_RANGE = re.compile(r"\d\s+[aey]\s+\d{1,2}(?!\d)")
_PART_WORD = re.compile(rf"{_PART}(?={GAP}{LETTER})")
_LAST_LETTER = re.compile(rf"{START}(?:(?:{MARKER}|{_PART}){GAP})?({LETTER}){GAP}$")
_NUMBERED = re.compile(rf"\d{{1,3}}(?: (?:\d{{1,3}}|{LETTER}?{_ROMAN}?))*")
_WORD = re.compile(f"{LETTER}+")
_NO_QUESTION = "its name gives no question"


class Match(NamedTuple):
    """It has a question's `id`, or else the `reason` why not."""

    id: str = ""
    reason: str = _NO_QUESTION
    rest: str = ""  # What is left of the name, which may be the student's.
    key: Key = ()  # What the name plainly refers to, even if the sheet does not have it.
    is_assumed: bool = False  # The name gives no question, and the sheet has only one.


class _Reference(NamedTuple):
    key: Key
    start: int
    end: int
    is_marked: bool  # By q, ex or the like.

    @property
    def is_bare(self) -> bool:
        return not self.is_marked and len(self.key) == 1


class Matcher:
    def __init__(self, question_ids: Sequence[str]) -> None:
        self.ids = {question_key(id): id for id in question_ids}
        self.only_id = question_ids[0] if len(question_ids) == 1 else ""
        # (3,) is a heading if the sheet has 3a or 3.1.
        self.headings = {key[:length] for key in self.ids for length in range(1, len(key))}
        self._numbered_headings = {key[:1] for key in self.ids if "".join(key[1:2]).isdecimal()}
        self._exact = frozenset(question_ids)
        self._named = _pattern_of_names([key for key in self.ids if _is_name(key)])

    def match(self, parts: Sequence[str], owner: Owner | None) -> Match:
        """`parts` is the file's path. With no `owner`, any other word may be the student's name."""
        *folders, name = parts
        found = self.match_name(name, owner)
        if folders and found.key and suffix_of(folders[-1]) not in ARCHIVES:
            folder = self.match_name(folders[-1], None)
            if folder.key and not folder.rest and folder.key != found.key[: len(folder.key)]:
                return self._within(folder, found)
        text = stem_of(name)
        while folders and not found.key and found.reason == _NO_QUESTION:
            text = f"{stem_of(folders.pop())}/{text}"
            found = self._match_text(text, owner)
        return found

    def match_name(self, name: str, owner: Owner | None) -> Match:
        if (stem := name.rpartition(".")[0]) in self._exact:
            return Match(stem, key=question_key(stem))
        return self._match_text(stem_of(name), owner)

    def or_only_question(self, found: Match) -> Match:
        """On a sheet of one question any name will do, unless it gives another number."""
        if found.id or not self.only_id:
            return found
        is_numbered = question_key(self.only_id)[0].isdecimal()
        is_another = found.reason != _NO_QUESTION and found.key not in self.headings
        return found if is_numbered and is_another else Match(self.only_id, is_assumed=True)

    def _within(self, folder: Match, file: Match) -> Match:
        """Q3/1.jff answers 3.1, and Q3/q1.jff could be anything."""
        key = folder.key + file.key
        if key in self.ids:
            return Match(self.ids[key], rest=file.rest, key=key)
        if folder.id or folder.key in self.headings:
            return Match(reason=_fits([folder.key, file.key]), rest=file.rest)
        return file

    def _match_text(self, name: str, owner: Owner | None) -> Match:
        # NFKC would turn the ordinal 2ª into 2a.
        name = noise.jointed(unicodedata.normalize("NFKC", re.sub("[ªº]", "°", name)))
        text = owner.removed_from(folded(name)) if owner else folded(name)
        named = []
        for found in self._named.finditer(noise.without_counters(text)):
            named.append(_Reference(key_of(found["id"]), *found.span(), True))
            text = noise.blanked(text, *found.span())
        text = noise.without_tags(noise.without_signature(text) if owner else text)
        uncounted = noise.without_counters(text)
        references = named + self._references(uncounted, owner)
        if uncounted != text:
            # In q3(1), the 1 may be a part and not a copy's number.
            parts = [
                e for e in self._references(text, owner) if e.key[:1] in self._numbered_headings
            ]
            references = [each for each in references + parts if each.key in self.ids] or references
        if not references and (letter := self._last_letter(uncounted, owner)):
            references = [letter]
        return self._decided(references, name, uncounted)

    def _decided(self, references: list[_Reference], name: str, text: str) -> Match:
        for each in references:
            text = noise.blanked(text, each.start, each.end)
        kept = "".join(" " if now == " " else was for was, now in zip(name, text, strict=True))
        rest = " ".join(re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", kept.replace(noise.JOINT, "")))
        keys = list(dict.fromkeys(each.key for each in references))
        # Q3_q3c says one thing twice.
        if len(keys) == 2 and keys[0] not in self.ids and keys[1][:1] == keys[0]:
            keys = keys[1:]
        if not keys:
            return Match(rest=rest)
        if len(keys) > 1:
            return Match(reason=_fits(keys), rest=rest)
        if _RANGE.search(name) or any(_AND_A_PART.match(text, each.end) for each in references):
            return Match(reason="its name fits more than one question", rest=rest)
        reason = f"its name gives {_spelt(keys[0])}, which is not a question of the sheet"
        return Match(self.ids.get(keys[0], ""), reason, rest, keys[0])

    def _references(self, text: str, owner: Owner | None) -> list[_Reference]:
        """Those with a q or the like, if there are any. The others must be on the sheet."""
        text = noise.without_other_numbers(text)
        found = [each for chain in _chains(text) for each in self._read_chain(chain)]
        marked = [each for each in found if each.is_marked]
        lettered = [each for each in found if not each.is_bare and each.key in self.ids]
        if owner:  # In "at least 2 a", the blank shows that 2 a may be words of a description.
            spaced = [each for each in lettered if " " in text[each.start : each.end]]
            lettered = [e for e in lettered if e not in spaced or self._is_alone(e, text, owner)]
        return marked or lettered or [each for each in found if self._is_alone(each, text, owner)]

    def _read_chain(self, chain: list[_Reference]) -> list[_Reference]:
        """References that touch are one, as in 1.2, or else one of them is a mere number."""
        first, last = chain[0], chain[-1]
        key = tuple(word for each in chain for word in each.key)
        whole = _Reference(key, first.start, last.end, first.is_marked)
        if len(chain) == 1 or key in self.ids:
            return [whole]
        if len(chain) == 2 and first.key[:1] not in self._numbered_headings:
            is_counter = last.is_bare and (first.is_marked or last.key not in self.ids)
            if len(first.key) > 1 and first.key not in self.headings and is_counter:
                # A longer number may be the student's.
                return [first._replace(end=last.end) if len(last.key[0]) == 1 else first]
            if len(first.key) == 1 and not last.is_bare and first.key not in self.ids:
                return [last._replace(is_marked=first.is_marked or last.is_marked)]
        rivals = [each._replace(is_marked=True) for each in chain if each.key in self.ids]
        is_two = len({each.key for each in rivals}) > 1
        if is_two or (last.is_marked and first.key == last.key[: len(first.key)]):
            return rivals or [whole]
        return [whole]

    def _is_alone(self, reference: _Reference, text: str, owner: Owner | None) -> bool:
        """The number in mod3, cs101 or notes_2 is no question."""
        if text[: reference.start][-1:].isalpha():
            return False
        if owner is None:
            return reference.key in self.ids or reference.key in self.headings
        before, after = text[: reference.start], text[reference.end :]
        others = _WORD.findall(f"{before.rpartition('/')[2]} {after.partition('/')[0]}")
        return all(owner.may_be_called(word) or noise.is_marker(word) for word in others)

    def _last_letter(self, text: str, owner: Owner | None) -> _Reference | None:
        """On a sheet of a, b and c. Elsewhere in a name, a letter is more likely an initial."""
        text = noise.without_other_numbers(text)
        found = _LAST_LETTER.search(text)
        if not found or (found[1],) not in self.ids:
            return None
        before = text[: found.start()].rpartition("/")[2]
        if re.search(rf"(?:\d|{START}{LETTER}){GAP}$", before):
            return None
        reference = _Reference((found[1],), *found.span(), False)
        return reference if self._is_alone(reference, text, owner) else None


def _chains(text: str) -> Iterator[list[_Reference]]:
    chain: list[_Reference] = []
    for found in _REFERENCE.finditer(text):
        key = key_of(found["number"] + _PART_WORD.sub("", found["letters"]))
        each = _Reference(key, *found.span(), bool(found["marker"]))
        if each.is_bare and text[: each.start][-1:].isalpha() and not _touches(chain, each, text):
            continue
        if chain and (not _touches(chain, each, text) or each.is_marked > chain[0].is_marked):
            yield chain
            chain = []
        chain.append(each)
    if chain:
        yield chain


def _touches(chain: list[_Reference], next: _Reference, text: str) -> bool:
    return bool(chain and _LINK.fullmatch(text, chain[-1].end, next.start))


def _is_name(key: Key) -> bool:
    """As even-as or A1, and unlike 3c, 1.2 or a."""
    return len("".join(key)) > 1 and not _NUMBERED.fullmatch(" ".join(key))


def _pattern_of_names(keys: list[Key]) -> re.Pattern[str]:
    """The longest comes first, so that even-as is not taken for even."""
    names = [
        GAP.join(rf"(?<!\d)0*{word}(?!\d)" if word.isdecimal() else GAP.join(word) for word in key)
        for key in sorted(keys, key=lambda key: -len("".join(key)))
    ]
    marker = f"(?:{MARKER}{GAP})??"
    return re.compile(rf"{START}{marker}(?P<id>{'|'.join(names) or '(?!)'}){END}")


def _fits(keys: Sequence[Key]) -> str:
    return f"its name fits more than one question: {' and '.join(map(_spelt, keys))}"


def _spelt(key: Key) -> str:
    return re.sub(r"\.(?=\D)", "", ".".join(key))
