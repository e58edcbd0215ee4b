import random
import re

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.automata.operations.matching import search
from tests.subjects.automata.oracles import random_regex
from tests.support import limited


def by_trying_every_span(regex, text):
    def matches(start, end):
        return re.compile(f"(?:{regex})(?=(?s:.){{{len(text) - end}}}\\Z)", re.M).match(text, start)

    spans = []
    for start in range(len(text) + 1):
        last_end = spans[-1][1] if spans else -1
        ends = [end for end in range(start, len(text) + 1) if matches(start, end)]
        if ends and start >= last_end and max(ends) != last_end:
            spans.append((start, max(ends)))
    return spans


@pytest.mark.usefixtures("either_stepper")
@pytest.mark.parametrize("seed", range(80))
def test_leftmost_then_longest(seed):
    rng = random.Random(seed)
    regex, text = random_regex(rng), "".join(rng.choices("aabb\nc", k=9))
    found = search(Budget(), regex, text).matches
    assert [(each.start, each.end) for each in found] == by_trying_every_span(regex, text)


def test_a_match_has_its_text_and_place():
    result = search(Budget(), "^a|ab", "\ufeffab\n😀ab")
    assert result.matches == ((1, 3, "ab", 1, 1), (5, 7, "ab", 2, 2))


@pytest.mark.parametrize(("regex", "count"), [("a|a*b", 20_000), ("(a*)*b", 0), ("a*b|$", 1)])
def test_work_is_linear_where_a_naive_search_is_quadratic(regex, count):
    result = search(limited(work=10_000), regex, "a" * 20_000, summary_only=True)
    assert result.match_count == count


def test_no_whole_dfa_is_built():
    text = "".join(random.Random(1).choices("ab", k=15_000))
    (found,) = search(limited(dfa_states=1), "[ab]*a[ab]{30}", text).matches
    assert found.end == text.rindex("a", 0, -30) + 31


@pytest.mark.parametrize(
    ("regex", "spans"),
    [("a$", [(1, 2), (6, 7)]), ("^.*$", [(0, 2), (4, 4), (6, 7)]), (r"a\r?$", [(1, 3), (6, 7)])],
)
def test_a_line_from_windows_ends_before_its_carriage_return(regex, spans):
    assert [each[:2] for each in search(Budget(), regex, "ba\r\n\r\na").matches] == spans


@pytest.mark.parametrize(
    ("regex", "cause"), [('".*?"', "lazy"), ("a+?", "lazy"), ("a??", "lazy"), ("[a–z]", "hyphen")]
)
def test_what_would_find_the_wrong_matches_is_refused(regex, cause):
    with pytest.raises(InvalidInput, match=cause):
        search(Budget(), regex, '"a" "b"')
