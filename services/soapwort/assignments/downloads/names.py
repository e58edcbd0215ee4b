"""The words of a file's name, and what is the same in all spellings of a question's id."""

import re
import unicodedata

# Its numbers and its runs of letters: ("3", "c") for q03c.
Key = tuple[str, ...]

LETTER = r"[^\W\d_]"
# Words that announce a question's number, as `folded` spells them.
MARKER = (
    "(?:questions?|questao|quest|ques|qn|qu|q|exercises?|exercice|exercicio|ejercicio|esercizio"
    "|exer|exo|ex|problema|problem|prob|task|aufgabe|frage|pregunta|opgave|zadanie|answer|ans)"
)
_LEADING_MARKER = re.compile(rf"^[\W_]*{MARKER}(?:[\W_]+(?=[^\W_])|(?=\d))")
_WORD = re.compile(rf"\d+|{LETTER}+")


def question_key(id: str) -> Key:
    """Equal for two ids that the names of files could not tell apart, as q03c and 3c."""
    return key_of(_LEADING_MARKER.sub("", folded(unicodedata.normalize("NFKC", id))))


def key_of(text: str) -> Key:
    """Letters join up, as even-as is also written evenas. Numbers do not: 1.2 is not 12."""
    key: list[str] = []
    for word in words(text):
        if word.isdecimal():
            key.append(word.lstrip("0") or "0")
        elif key and not key[-1].isdecimal():
            key[-1] += word
        else:
            key.append(word)
    return tuple(key)


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def folded(text: str) -> str:
    """In lower case and without accents, with each character still in its place."""
    return text.lower() if text.isascii() else "".join(map(_folded_character, text))


def _folded_character(char: str) -> str:
    parts = unicodedata.normalize("NFD", char)
    return (parts if all(map(unicodedata.combining, parts[1:])) else char).lower()[0]
