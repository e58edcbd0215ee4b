"""What a page's help shows, and each sign that it has a button for, is read without complaint."""

import pytest

pytestmark = pytest.mark.browser


def help_examples(bench):
    return [each.strip() for each in bench.texts(".editor .help code")]


@pytest.mark.parametrize(
    ("page", "label", "template"),
    [
        ("scheduler", "Processes", "{0}"),
        ("statemachine", "Machine in Umple", "{0}"),
        ("parser", "Grammar", "{0}"),
        ("graph", "Graph", "{0}"),
        ("graph", "Graph", "{1}"),
        ("petri", "Net", "{0}\n{1}"),
        ("semaphores", "Program", "{0}\n{1}\n{2}\n{3}\n{4}"),
        ("calculator", "Expression", "{2}\n{1}"),
        ("quilt", "Program", "{6}"),
        ("automata", "Regex or automaton", "{0}"),
        ("automata", "Regex or automaton", "{2}\n{1}"),
        ("transducer", "Machine", "{0}\n{1}\nq1 a/0 q0"),
        ("transducer", "Machine", "{0}\n{4}\n{5}\n{6}"),
    ],
)
def test_the_helps_example_is_read(bench, page, label, template):
    bench.open(page).type(label, template.format(*help_examples(bench)))
    assert bench.texts(".notice.error") == []


@pytest.mark.parametrize(
    ("page", "values"),
    [
        ("petri", {"net": "marking: a\nt: a → b"}),
        ("graph", {"graph": "a → b", "tab": "order"}),
        ("parser", {"grammar": "S → a S | ε"}),
        ("exercises", {"kind": "llTable", "given": "S → ε | a", "answer": "M[S, $] = S → ε"}),
        ("exercises", {"given": "start p\naccept q\np ε q\np a → q", "answer": "→ * {p, q}"}),
    ],
)
def test_the_signs_on_the_buttons_are_read(bench, page, values):
    assert bench.open(page, **values).texts(".notice.error") == []
