from typing import NamedTuple

from soapwort.base.source import Span
from soapwort.text.cursor import TokenCursor


class Letter(NamedTuple):
    kind: str
    span: Span


def cursor_over(text):
    tokens = [Letter(char, Span(at, at + 1)) for at, char in enumerate(text)]
    return TokenCursor(tokens, Letter("end", Span(len(text), len(text))))


def test_taking_and_going_back():
    cursor = cursor_over("aabc")
    first, _ = cursor.take_all("a")
    assert (cursor.accept("c"), cursor.accept("b", "x"), cursor.token.kind) == (False, True, "c")
    assert [each.kind for each in cursor.taken_since(1)] == ["a", "b"]
    assert cursor.since(first.span) == Span(0, 3)
    cursor.seek(1)
    assert (cursor.previous, cursor.peek(2).kind) == (first, "c")


def test_the_end_is_never_passed():
    cursor = cursor_over("a")
    assert [cursor.take().kind for _ in range(3)] == ["a", "end", "end"]
    assert (cursor.position, cursor.previous.kind, cursor.peek(5).kind) == (1, "a", "end")
    assert cursor_over("").previous.kind == "end"
