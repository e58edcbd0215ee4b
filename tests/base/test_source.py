import pytest

from soapwort.base.diagnostics import Diagnostic, abridged, character_name, quoted
from soapwort.base.source import Source


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_places_count_code_points_whatever_the_line_ends(line_end, mark):
    source = Source(mark + line_end.join(["ab", "", "😀 x"]), "text")
    assert source.locate(0) == (1, 1)
    assert source.locate(source.text.index("x")) == (3, 3)
    assert [source.line(number) for number in (1, 2, 3)] == ["ab", "", "😀 x"]


def test_quoted_text_is_short_and_visible():
    assert quoted("a\nb\x1b") == r"'a\nb\x1b'"
    assert quoted("x" * 1000) == "'" + "x" * 60 + "…'"
    assert character_name("\u00a0") == "U+00A0 no-break space"


def test_a_flood_of_diagnostics_ends_with_a_note():
    kept = abridged(Diagnostic("error", "code", "message") for _ in range(10**9))
    assert [each.severity for each in kept] == ["error"] * 100 + ["note"]


@pytest.mark.parametrize("step", [1, 2, 5, 100])
def test_many_places_at_once_are_those_of_each(step):
    source = Source("ab\r\n\n\rc 😀\nlast line\n", "text")
    offsets = range(0, len(source.text) + 1, step)
    assert list(zip(*source.locate_all(offsets), strict=True)) == list(map(source.locate, offsets))
