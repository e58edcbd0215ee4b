import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

import soapwort_client
from soapwort_client import TransportError
from soapwort_client.generator import GenerationError, generate, write_package
from soapwort_client.stubs.lexer import Lexer, Token
from tests.client.foreign import WSDLS, package
from tests.support import HELLO, ROOT, envelope, soapwort

AWKWARD = WSDLS / "awkward.wsdl"


class Mock:
    """Stands in for the transport."""

    def __init__(self, answer):
        self.answer = answer

    def post(self, address, body, headers):
        self.headers = headers
        return 200, self.answer(body)


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return package(tmp_path_factory.mktemp("generated") / "awkward", AWKWARD)


@pytest.mark.parametrize(
    ("name", "wsdls"), [("stubs", "wsdl/*.wsdl"), ("uddi", "wsdl/uddi/*.wsdl")]
)
def test_the_committed_stubs_are_fresh(name, wsdls):
    folder = Path(soapwort_client.__file__).parent / name
    committed = {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.*")}
    assert generate(sorted(map(str, ROOT.glob(wsdls)))) == committed, "run `make generate`"


def test_a_stub_made_from_a_live_server_calls_it(server, tmp_path):
    soapwort("stubs", f"{server.url}/soap/minijaja?wsdl", "--out", tmp_path / "mine", check=True)
    program = f"from mine import MiniJaJa; print(MiniJaJa().run({HELLO!r}).output, end='')"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path) == b"hello\n"


def test_text_from_a_wsdl_stays_text(awkward):
    assert awkward.Awkward.__doc__ == '""" import os; raise SystemExit """'
    assert awkward.Awkward.class_.__doc__ == 'Ends with a quote \\N{x} "'
    assert awkward.Awkward.default_address == 'http://service.invalid/"\nraise SystemExit #'
    assert awkward.None_.__args__ == ('"]; raise SystemExit #', "two\nlines\\")


def test_awkward_records_make_the_round_trip(awkward):
    inner = awkward.Fault_(str_="", имя=b"\x00\xff", first_name_=float("inf"), value_1=[1, None])
    record = awkward.Fault_(str_="é", class_=[inner], date=date(2000, 2, 29), from_="two\nlines\\")
    echo = Mock(lambda body: body.replace(b":class", b":classResponse"))
    assert awkward.Awkward(transport=echo).class_(record, None) == record
    assert echo.headers["SOAPAction"] == '""+str(1/0)+""'


def test_a_simple_fault_is_a_typed_exception(awkward):
    detail = '<detail><oops xmlns="urn:test:import">why</oops></detail>'
    fault = envelope(
        f"<s:Fault><faultcode>s:Server</faultcode><faultstring>no</faultstring>{detail}</s:Fault>"
    )
    with pytest.raises(awkward.Oops, match="no") as raised:
        awkward.Awkward(transport=Mock(lambda _: fault.encode())).class_(
            {"str_": "", "имя": b""}, 1
        )
    assert raised.value.value == "why"


@pytest.mark.parametrize(
    "reply", ["", "<html>Bad Gateway</html>", envelope(""), envelope("<other/>")]
)
def test_a_reply_that_is_not_the_service_s_is_a_transport_error(awkward, reply):
    with pytest.raises(TransportError):
        awkward.Awkward(transport=Mock(lambda _: reply.encode())).class_(
            {"str_": "", "имя": b""}, 1
        )


def test_only_generated_files_are_replaced(tmp_path):
    (tmp_path / "notes.py").write_text("mine")
    write_package(generate([str(AWKWARD)]), tmp_path)
    write_package(generate([str(ROOT / "wsdl/lexer.wsdl")]), tmp_path)
    assert {path.stem for path in tmp_path.glob("*.py")} == {"__init__", "common", "lexer", "notes"}
    (tmp_path / "lexer.py").write_text("mine")
    with pytest.raises(GenerationError, match="will not be overwritten"):
        write_package(generate([str(ROOT / "wsdl/lexer.wsdl")]), tmp_path)
    assert (tmp_path / "lexer.py").read_text() == "mine"


def tokens(*attributes):
    content = "".join(f"<tokens {each}/><newer/>" for each in attributes)
    result = f"<TokenizeResult><tokenCount>2</tokenCount>{content}</TokenizeResult>"
    reply = envelope(
        f'<TokenizeResponse xmlns="urn:soapwort:lexer:v1">{result}</TokenizeResponse>'
    ).encode()
    return Lexer(transport=Mock(lambda _: reply)).tokenize({"builtin": "minijaja"}, "").tokens


def test_a_list_of_attribute_records_is_read_like_any_other():
    whole = 'kind="é" text="" line="1" column="2" newer="x"'
    assert tokens(whole, whole) == [Token(kind="é", text="", line=1, column=2)] * 2
    with pytest.raises(TransportError, match=r"<tokens> in .* lacks the attribute text"):
        tokens(whole, 'kind="a"')
