"""What the names of tokens look like, and what a string over a textbook's alphabet does."""

import re
from collections.abc import Set

_KEYWORDS = """
    id ident identifier name num number int integer real float digit letter char string str const
    var val bool boolean true false nil null op relop addop mulop binop eq ne lt gt le ge plus minus
    times add sub mul div mod neg and or not xor if then else elif fi do od while for to in of let
    def fn fun begin end case set get put print read write return other stmt expr cond eof
    nb nbr cst cte idf si alors sinon
"""
KEYWORDS = frozenset(_KEYWORDS.split())
# The names that books give to a kind of token, and hardly to a keyword.
_TOKEN_KINDS = "id ident identifier name num number digit letter op relop addop mulop binop nb idf"
TOKEN_KINDS = frozenset(_TOKEN_KINDS.split())
OPERATORS = frozenset({"==", "!=", "<=", ">=", "<>", ":=", "&&", "||", "->", "+="})

_ALPHABET = frozenset("abcdexyz")
_SMALL = r"[^\W\d_A-Z]"
_NAME = re.compile(rf"{_SMALL}{{3,}}+|[A-Z]{{3,}}+|(?:{_SMALL}{{2,}}+)?(?:[A-Z]{_SMALL}{{2,}}+)++")
_SPOKEN = re.compile(r"[aeiou]|[^A-Z]{3}|[A-Z]{3}")


def is_string(text: str, alphabet: Set[str] = frozenset()) -> bool:
    """Such as `abb` and `01`, or `pq` in a grammar whose `alphabet` has both letters."""
    letters = set(text.lower())
    if text.isdecimal():
        return letters - alphabet <= {"0", "1"}
    return text.isalpha() and (letters - alphabet <= _ALPHABET or len(letters) == 1)


def is_name(text: str) -> bool:
    """Such as `id`, `noun`, `NUM` and `LeftParen`, but not `aSb`, `Spq` or `abb`."""
    if text.lower() in KEYWORDS:
        return True
    return bool(_NAME.fullmatch(text) and _SPOKEN.search(text)) and not is_string(text)
