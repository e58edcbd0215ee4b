"""Answers that were typed in a platform's editor."""

import pytest

from soapwort.assignments.downloads.html_text import text_of_html
from soapwort.assignments.downloads.matching import Matcher
from soapwort.assignments.downloads.typed import split_answers


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>a</p>\n<p>b <br> c<br></p><p>d</p>", "a\nb\nc\nd"),
        ("<div><p>S -&gt; a&nbsp;S\n | &epsilon; é</p></div>", "S -> a S | ε é"),
        ("<p>x</p><pre>  a  b\n1 2  3</pre>", "x\n  a  b\n1 2  3"),
        (
            "<p>x</p><table><tr><td></td><th>a</th></tr><tr><td><p>1</p></td><td>2</td></tr></table>",
            "x\n\ta\n1\t2",
        ),
        ("<b>a</b><sup>*</sup>b<sup>2</sup><!-- c --><script>d</script><img>", "a*b^2[picture]"),
        ("", ""),
        pytest.param("x" + "<b>" * 300 + "y", "x\n[the rest could not be read]", id="deep"),
    ],
)
def test_html_gives_the_text_that_was_seen(html: str, text: str) -> None:
    assert text_of_html(html).strip("\n") == text


@pytest.mark.parametrize(
    ("sheet", "text", "answers"),
    [
        ("1a 1b 2", "1a: a*\nQ1b) (a)b\nQuestion 2\nb\nc", ["a*", "(a)b", "b\nc"]),
        ("1a 1b 2", "1a. x\n1b.\ny\n2. z", ["x", "y", "z"]),
        ("1a 1b 2a", "Question 1\na) x\n(b) y\n2.\na. z", ["x", "y", "z"]),
        ("1a 1b", "1. a) x\nb) y", ["x", "y"]),
        ("1a 1b", "1(a) x\nQ1b y", ["x", "y"]),
        ("1a 1b", "1a:\n1 a 2\n1 b 1\n1b: y", ["1 a 2\n1 b 1", "y"]),
        ("1 2", "Question 1\nq1: a q2\nq2: a q1\nQuestion 2 b", ["q1: a q2\nq2: a q1", "b"]),
        ("1a 2", "1a)\nq1: x\nq2: y", ["q1: x\nq2: y"]),
        ("1 2", "Q1: (a)*\nQ2:\nq0 a q1\nq1 a q2", ["(a)*", "q0 a q1\nq1 a q2"]),
        ("1 2", "1) a\n2) 0", ["a", "0"]),
        ("1.1 1.2", "1.1: a\n1.2. b", ["a", "b"]),
        ("even-as odd", "even-as: (aa)*\nOdd: a(aa)*", ["(aa)*", "a(aa)*"]),
        ("1a 1b", "1a:\n1b: y", ["y"]),
        ("1a 1b", "a*b", None),
        ("1a 1b", "1a: x\n1a: y", None),
        ("1a 1b", "1a: x\n1b y", None),
        ("1a 2", "1a: x\n2) y", None),
        ("1a 2", "1a:\n1: a 2\n2: a 1", None),
        ("1 2", "q1: a -> q2\nq2: a -> q1", None),
        ("1 2", "q0: a\nq1: b", None),
    ],
)
def test_a_text_is_split_only_at_sure_labels(
    sheet: str, text: str, answers: list[str] | None
) -> None:
    split = split_answers(text, Matcher(sheet.split()))
    assert (split and list(split.answers.values())) == answers


def test_text_under_no_question_of_the_sheet_is_left_over() -> None:
    split = split_answers("Hello!\n1a: x\n9z: y\n1b: z", Matcher(["1a", "1b"]))
    assert split == ({"1a": "x", "1b": "z"}, "Hello!\n9z: y")
