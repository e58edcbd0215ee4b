"""`soapwort.local()` answers as a server does, and its results show themselves in Jupyter."""

import base64
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from lxml import etree, html

import soapwort
from soapwort_client import Fault, InvalidInput, LimitExceeded, Platform
from soapwort_client.generator.text import snake_case
from soapwort_client.stubs import MiniJaJa
from tests.json.calls import CALLS
from tests.support import HELLO, ROOT


@pytest.fixture(scope="module")
def local():
    with soapwort.local() as made:
        yield made


def in_snake_case(value):
    if isinstance(value, dict):
        return {snake_case(name): in_snake_case(each) for name, each in value.items()}
    return list(map(in_snake_case, value)) if isinstance(value, list) else value


def outcome(platform, name, operation, fields):
    method = getattr(getattr(platform, snake_case(name)), snake_case(operation))
    try:
        return method(**in_snake_case(fields))
    except Fault as fault:
        return type(fault), vars(fault) | {"request_id": ""}


@pytest.mark.parametrize(("name", "operation", "fields"), CALLS, ids=[call[1] for call in CALLS])
def test_a_call_has_the_servers_answer_and_can_be_shown(
    local, platform, name, operation, fields, monkeypatch
):
    monkeypatch.setenv("SOAPWORT_ASSIGNMENTS", str(ROOT / "examples/assignments"))
    result = outcome(local, name, operation, fields)
    assert result == outcome(platform, name, operation, fields)
    if operation == "RunJajaCode":  # It writes nothing.
        assert result._repr_html_() is None
    elif not isinstance(result, tuple):
        assert len(html.fromstring(result._repr_html_())) > 0


def test_it_is_a_platform_with_a_registry(local):
    assert isinstance(local, Platform)
    assert local.bind(MiniJaJa).run(HELLO).output == "hello\n"
    (found,) = local.registry.find_service(name=[{"value": "Lexer"}]).service_infos
    assert found.service_key == "uddi:soapwort.invalid:lexer:service"


def test_each_platform_has_its_own_limits(local):
    with pytest.raises(LimitExceeded, match="nfaStates"):
        soapwort.local(limits={"nfaStates": 5}).automata.convert({"regex": "abcdef"}, "nfa")
    assert local.automata.convert({"regex": "abcdef"}, "minimal").state_count == 7
    with pytest.raises(ValueError, match="try nfaStates"):
        soapwort.local(limits={"nfa_states": 5})


def test_threads_may_go_deep_at_once_and_leave_python_as_it_was(local):
    def evaluate(depth):
        return local.calculator.evaluate("(" * depth + "7" + ")" * depth).value

    before = sys.getrecursionlimit()
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(evaluate, [900, 1] * 10)) == {"7"}
    assert sys.getrecursionlimit() == before
    with pytest.raises(InvalidInput):
        local.calculator.evaluate("(")


def test_an_automaton_is_drawn_and_its_text_stays_text(local):
    name = "<script>&"
    automaton = {"text": f"start {name}\nfinal {name}\n{name} a {name}"}
    page = html.fromstring(local.automata.convert(automaton, "nfa")._repr_html_())
    (image,) = page.iter("img")
    picture = etree.fromstring(base64.b64decode(image.get("src").partition(",")[2]))
    assert name in picture.itertext()
    assert any(name in cell.text_content() for cell in page.iter("td"))
    assert page.find(".//script") is None


def test_an_automaton_by_itself_is_drawn(local):
    shown = local.automata.convert({"regex": "a"}, "dfa").automaton._repr_html_()
    assert html.fromstring(shown).find(".//img") is not None


def test_a_long_result_says_that_it_is_cut_short(local):
    shown = local.lexer.tokenize({"builtin": "minijaja"}, "x " * 300)._repr_html_()
    assert (shown.count("<tr>"), "The first 200 of 300 rows." in shown) == (201, True)


def test_a_program_shows_its_errors(local):
    shown = local.minijaja.run("class C { main { x = 1; } }")._repr_html_()
    assert "line 1, column 18: unknown variable 'x'" in html.fromstring(shown).text_content()


@pytest.mark.slow
def test_the_example_notebook_runs(tmp_path):
    command = [sys.executable, "-m", "jupyter", "execute", ROOT / "examples/notebook.ipynb"]
    subprocess.run([*command, "--output", tmp_path / "done"], check=True, capture_output=True)
    done = (tmp_path / "done.ipynb").read_text("utf-8")
    assert done.count("data:image/svg+xml") == 2
    for shown in ("<table>", "only the right one accepts ab", "is never closed", "<pre>42</pre>"):
        assert shown in done
