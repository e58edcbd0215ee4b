"""Character classes and ranges, which EBNF grammars use for their words and numbers."""

import re
from collections.abc import Container

# A larger class would bury the grammar in productions.
MOST_MEMBERS = 256

CODE = r"#x[0-9a-fA-F]{1,6}+"
_MEMBER = rf"(?:{CODE}|\\.|.)"
_RANGE = re.compile(rf"({_MEMBER})(?:-({_MEMBER}))?")
_ONLY_A_CLASS = re.compile(
    rf"\^.+|[^'\"<]*(?:{CODE}|\\[nrt]).*|(?:\w-\w|[^\w\s'\"<|]|_)*\w-\w[^\s|]*"
)
_ONLY_AN_OPTION = re.compile(r"""(['"]).+\1.*|<\w.*>|.*\s.*|.*\w\|\w.*""")
_NAME = re.compile(r"\w[\w-]*+")
_ESCAPES = {r"\n": "\n", r"\r": "\r", r"\t": "\t"}


def is_class(inside: str, names: Container[str], by_default: bool) -> bool:
    """Whether `[inside]` is a class such as [a-z], rather than an optional part such as [sign]."""
    if _ONLY_A_CLASS.fullmatch(inside) and inside not in names:
        return True
    if any(name in names for name in _NAME.findall(inside)) or _ONLY_AN_OPTION.fullmatch(inside):
        return False
    return by_default


def class_members(inside: str) -> list[str] | None:
    """None if there are too many to list."""
    if inside.startswith("^") and len(inside) > 1:
        return None
    found: dict[str, None] = {}
    for first, last in _RANGE.findall(inside):
        members = range_members(character(first), character(last or first))
        if members is None:
            return None
        found |= dict.fromkeys(members)
    return list(found) if len(found) <= MOST_MEMBERS else None


def range_members(first: str, last: str) -> list[str] | None:
    codes = range(ord(first), ord(last) + 1)
    return list(map(chr, codes)) if 0 < len(codes) <= MOST_MEMBERS else None


def character(written: str) -> str:
    if written.startswith("#x"):
        return chr(min(int(written[2:], 16), 0x10FFFF))
    return _ESCAPES.get(written, written[-1])
