"""The parts of a file's name that hold numbers or letters, and yet name no question.

Each function blanks them out and leaves the rest in place, so that places in the name still hold.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from soapwort.assignments.downloads.names import LETTER, MARKER, folded, words

# It stands where a name changes case, as in JohnSmith, so that a word ends there.
JOINT = "\0"
GAP = r"[\s\0_.,#°()\[\]/–—-]*+"
START = rf"(?<!{LETTER})"
END = rf"(?!{LETTER})"

_CHANGE_OF_CASE = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SHEETS = (
    "lab|labo|hw|homework|sheet|worksheet|assignment|assign|asg|pset|set|ps|week|tutorial|tut|tp|td"
    "|lista|list|blatt|serie|practical|practica|test|quiz|exam|chapter|ch|unit|module"
    "|ubung|atividade"
)
_VERSIONS = (
    "copy|copia|copie|kopie|version|ver|rev|attempt|try|draft|final|new|old|fixed|updated|corrected"
    "|corrigido"
    "|submission|solutions?|sol|jflap|jff|untitled|dfa|nfa|afd|afnd?|pda|cfg|tm|regex|grammar"
    "|automaton|automata|machine"
)
_NUMBER = r"[\s\0_.#-]*+\d{1,2}(?!\d)"
_DATE = r"20\d\d[-_.]\d\d[-_.]\d\d|\d\d[-_.]\d\d[-_.]20\d\d"
_TAGS = re.compile(
    rf"(?<!\d)(?:{_DATE})(?:[\s_at-]+\d\d(?:[-_.]\d\d){{1,2}})?(?!\d)"
    rf"|{START}(?:(?:problem{GAP}set|{_SHEETS})(?:{_NUMBER}|{END})|l[o_-]?\d{{1,2}}(?!\d))"
    # A version may follow a question's letter directly, as in q3cfinal.
    rf"|(?:{START}|(?<=\d{LETTER}))(?:v\d{{1,2}}(?:\.\d)?(?!\d)"
    rf"|(?:{_VERSIONS}){END}(?:\s(?:of|de|von)\s|{_NUMBER}(?!{GAP}{LETTER}{END}))?)"
    rf"|{START}(?:answers?|my){END}(?!{GAP}\d)"
)
_SIGNATURE = re.compile(rf"^(?:{LETTER}{{3,}}+{GAP})+?(?=(?:{_SHEETS}|l){_NUMBER})")
_COUNTER = re.compile(r"\(\d{1,2}\)|\[\d\]")
_OTHER_NUMBERS = re.compile(
    rf"{START}(?:group|grp|grupo|gruppe|team|section|student|participant){GAP}\d+"
    rf"|{START}(?:turma|class|aula){GAP}\d+(?:{GAP}{LETTER}{END})?"
    rf"|(?:{START}(?!q){LETTER})?\d{{4,}}|{START}(?!{MARKER}\d){LETTER}{{2,4}}[1-9]\d\d(?!\d)"
    # A name may describe the language, as at_least_2a does.
    rf"|{START}(?:least|most|exactly|than|by|mod|with|in|contains?|length){GAP}\d+"
)
_SHORTEST_NICKNAME = 3


def is_marker(word: str) -> bool:
    return bool(re.fullmatch(MARKER, word))


def jointed(name: str) -> str:
    return _CHANGE_OF_CASE.sub(JOINT, name)


def blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def without_tags(text: str) -> str:
    """L01, hw2, v2, final and dates: what one student's files may have or lack."""
    return _TAGS.sub(_blanks, text)


def without_signature(text: str) -> str:
    """In nick_L01_2, what stands before the sheet's tag is a name, even if we do not know it."""
    return _SIGNATURE.sub(_blanks, text)


def without_counters(text: str) -> str:
    return _COUNTER.sub(_blanks, text)


def without_other_numbers(text: str) -> str:
    """Numbers of students, groups and courses. Unlike tags, they may tell students apart."""
    return _OTHER_NUMBERS.sub(_blanks, text)


def _blanks(found: re.Match[str]) -> str:
    return " " * len(found[0])


@dataclass(frozen=True, slots=True)
class Owner:
    """The student whose file it is. They may have put their name in its name."""

    words: tuple[str, ...]
    pattern: re.Pattern[str]

    def removed_from(self, text: str) -> str:
        return self.pattern.sub(_blanks, text)

    def may_be_called(self, word: str) -> bool:
        """John Smith is js, jsmith and johnny too. Canvas knows him only as smithjohn."""
        if len(word) < _SHORTEST_NICKNAME:
            return set(word) <= {each[0] for each in self.words}
        long_words = (each for each in self.words if len(each) >= _SHORTEST_NICKNAME)
        tail = word[1:] if len(word) > _SHORTEST_NICKNAME else word
        return any(each in word or tail in each for each in long_words)


@lru_cache(maxsize=256)
def owner_called(*names: str) -> Owner:
    spellings = [words(folded(name)) for name in names]
    all_words = tuple(word for each in spellings for word in each if not word.isdecimal())
    # A student called B or 3 must still be able to answer 3b.
    singles = [word for word in all_words if len(word) > 1 and not is_marker(word)]
    wholes = [GAP.join(each) for each in spellings if len(each) > 1 and not each[0].isdecimal()]
    # In q3_D_Avila, the D is of the surname.
    wholes += [GAP.join(pair) for pair in pairwise(all_words) if len(pair[0]) == 1 < len(pair[1])]
    # A name ends where its letters or digits do. The 2 of john2 may be part of a username.
    end = rf"(?:(?<={LETTER})(?:{END}(?:\d+$)?|(?=q\d))|(?<=\d)(?!\d))"
    spelt = "|".join([*wholes, *singles]) or "(?!)"
    return Owner(all_words, re.compile(f"{START}(?:{spelt}){end}"))
