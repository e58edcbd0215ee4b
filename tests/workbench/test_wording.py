"""No message on a page names a request's field, an option, a command or an operation."""

import ast
import re

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.browser

PACKAGE = ROOT / "services/soapwort"
WSDLS = "".join(path.read_text("utf-8") for path in (ROOT / "wsdl").glob("*.wsdl"))
OPERATIONS = set(re.findall(r'<wsdl:operation name="(\w+)"', WSDLS))
FIELDS = set(re.findall(r'<xs:(?:element|attribute) name="([a-z]+[A-Z]\w*)"', WSDLS))
# An operation named by one plain word counts only where that is no verb of a sentence or a title.
API_WORDS = re.compile(
    rf"""
      (?<![\w-])--[a-z] | \bsoapwort\ [a-z] | [A-Z]\w+\ service\b | the\ limit\ '
    | \b(?:{"|".join(FIELDS | {name for name in OPERATIONS if not name.istitle()})})\b
    | (?:(?<=use\ )|(?<=only\ )|(?<=see\ )|(?<=with\ ))(?:{"|".join(OPERATIONS)})\b
    | ^(?:{"|".join(OPERATIONS)})\ [a-z]+s\ [a-z]
    | \bstate\ the\ syntax | \bset\ (?:the\ )?(?:format|symbols|start|directed|by)\b
    | \bgive\ the\ format | as\ a\ field
    | \b(?:ll1|llk|lr0|slr1|lalr1|lr1|earley)\b
    """,
    re.VERBOSE,
)
REWORD = """async ([texts, hasControls]) => {
    const { inPageWords } = await import("./workbench/bench/wording.js");
    const labels = { has: () => hasControls, get: () => "Control" };
    return texts.map((text) => inPageWords(text, labels));
}"""


def sentences(node):
    """The strings below a node, but for the reference's: docstrings, help and a limit's note."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Name("Help" | "Limit")):
            return
        case ast.Call(ast.Attribute(attr="compile")):
            return
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(each.value if isinstance(each, ast.Constant) else "x" for each in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from sentences(child)


def in_api_words():
    paths = [p for name in ("base", "text", "subjects") for p in (PACKAGE / name).rglob("*.py")]
    found = {text for path in paths for text in sentences(ast.parse(path.read_text("utf-8")))}
    return sorted(text for text in found if " " in text and API_WORDS.search(text))


def reworded(bench, texts, has_controls=True):
    return bench.page.evaluate(REWORD, [texts, has_controls])


@pytest.mark.parametrize("has_controls", [True, False])
def test_every_message_in_the_api_s_words_has_the_page_s_too(bench, has_controls):
    """A new message that fails here needs a phrase in bench/wording.js."""
    texts = in_api_words()
    assert "to accept by halting, set acceptBy (--accept-by)" in texts
    said = reworded(bench.open("quilt"), texts, has_controls)
    assert [text for text in said if API_WORDS.search(text)] == []


def test_a_control_that_the_page_lacks_is_left_out(bench):
    hints = ["put the start symbol's rule first, or set start", "set symbols"]
    assert reworded(bench.open("quilt"), hints, False) == ["put the start symbol's rule first", ""]


def test_a_user_s_text_is_never_reworded(bench):
    texts = ["'set symbols' is a name", "did you mean 'a (maxSteps)'?", "not 'it's set start'"]
    assert reworded(bench.open("quilt"), texts) == texts


@pytest.mark.parametrize(
    ("page", "values", "said"),
    [
        ("turing", {"machine": "start p\np a -> p a R"}, "choose that under “Accept by”"),
        ("turing", {"machine": "start p\np _ -> p _ R", "words": "ε"}, "“Give up after step”)"),
        ("turing", {"machine": "start p", "words": "a", "maxSteps": "1.5"}, "a whole number"),
        (
            "parser",
            {"grammar": "S -> S a | a", "text": "a", "method": "ll1", "tab": "parse"},
            "the LL(1) table",
        ),
        ("automata", {"language": "a+b"}, "choose Textbook or Practical under “Syntax”"),
        ("automata", {"language": "a{999}{999}"}, "more than 300,000 states."),
    ],
)
def test_a_page_names_its_own_control(bench, page, values, said):
    assert said in bench.open(page, **values).page.locator("main").inner_text()
