"""With --server, refusals and awkward files come out as they do without."""

import json
import socket
from dataclasses import replace

import pytest

from soapwort.cli import remote
from soapwort.contract.catalogue import SERVICES, load_service
from soapwort.contract.shapes import Record
from soapwort.inprocess.stub_records import stub_names
from soapwort_client import discovery
from tests.support import HELLO, Server

LATIN = 'class C { main { /* é\f */ writeln("hello"); } } // é'.encode("latin-1")


@pytest.fixture(scope="module")
def small_server(tmp_path_factory):
    options = ("--workers", "1", "--request-bytes", "4000")
    with Server(tmp_path_factory.mktemp("small"), *options) as running:
        yield running


def seen(result):
    return result.exit_code, result.stdout, result.stderr


def records_in(record):
    yield record
    for field in record.fields:
        if isinstance(field.shape, Record):
            yield from records_in(field.shape)


@pytest.mark.parametrize("name", SERVICES)
def test_the_stubs_have_every_field_of_every_operation(name):
    for operation in load_service(name).operations:
        for record in (*records_in(operation.request), *records_in(operation.result)):
            assert set(stub_names(record)) == {each.name for each in record.fields}


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("automata match-words '(a| )*' '' ' ' 'a\r\n' '<&>'", 1),
        ("automata compare a '(b'", 2),
        ("automata list-words a --count 99999999", 2),
        ("calculator evaluate 1/0", 2),
        ("parser parse 'S -> aSb | ε' aab --method ll1 --trace", 1),
        ('scheduler schedule --processes \'[{"name": "a", "burst": 2}]\' --policy fcfs', 0),
        ("run latin.mjj", 0),
        ("run 'class C { main { write(1); write(1 / 0); } }'", 1),
        ("run 'class C { main { while (true) { }; } }' --steps 1000", 1),
        ("run '1 init\n2 what'", 1),
        ("automata grade '(a' class", 2),
        ("minijaja grade class --reference latin.mjj", 0),
    ],
)
@pytest.mark.parametrize("options", ["", "--json"])
def test_a_server_gives_the_same(shell, files, server, line, code, options):
    files({"latin.mjj": LATIN, "class/a\x1b.mjj": LATIN, "class/b.mjj": b"\0", "class/c.mjj": "{"})
    here = seen(shell(f"{line} {options}"))
    assert here[0] == code
    assert seen(shell(f"{line} {options} --server {server.url}")) == here


def test_the_variable_names_a_server_and_an_empty_option_undoes_it(shell, server, monkeypatch):
    monkeypatch.setenv("SOAPWORT_SERVER", server.url)
    monkeypatch.setenv("SOAPWORT_LIMIT", "programTokens=1")
    assert shell(f"minijaja run '{HELLO}'").stdout == "hello\n"
    assert shell(f"run '{HELLO}'").stdout == "hello\n"
    assert "'programTokens'" in shell(f"run '{HELLO}' --server ''").stderr


def test_what_xml_cannot_carry_is_named_with_its_place(shell, server):
    result = shell(f"lexer tokenize minijaja 'a\nb\x01' --server {server.url}")
    assert result.exit_code == 2
    assert result.stderr.startswith("<text>:2:2: error: U+0001 cannot be sent to a server")


def test_a_lost_server_is_an_error(shell, monkeypatch):
    monkeypatch.setattr(discovery, "REGISTRY_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        result = shell(f"calculator evaluate 1 --server {url} --json")
    assert (result.exit_code, json.loads(result.stdout)["error"]["kind"]) == (2, "server")
    assert result.stderr.startswith(f"error: cannot reach {url}")


@pytest.mark.slow
def test_a_batch_that_a_server_refuses_is_sent_a_file_at_a_time(shell, files, small_server):
    sizes = {"a": 2000, "b": 5000, "c": 2000}
    files({f"class/{name}.mjj": HELLO + " " * size for name, size in sizes.items()})
    files({"class/d.mjj": HELLO.replace("hello", "é").encode("latin-1")})
    result = shell(f"minijaja grade class --reference '{HELLO}' --server {small_server.url} --json")
    verdicts = [each["verdict"] for each in json.loads(result.stdout)["grades"]]
    assert (result.exit_code, verdicts) == (0, ["correct", "limitExceeded", "correct", "invalid"])


def test_files_that_a_server_had_no_time_for_are_sent_again(shell, files, server, monkeypatch):
    def hurried(*arguments, **request):
        result = call(*arguments, **request)
        late = (replace(each, verdict="notGraded") for each in result.grades[1:])
        return replace(result, grades=(*result.grades[:1], *late))

    call = remote._call
    monkeypatch.setattr(remote, "_call", hurried)
    files({f"class/{name}.mjj": HELLO for name in "abc"})
    result = shell(f"minijaja grade class --reference '{HELLO}' --server {server.url}")
    assert result.stderr == "Graded 3 files: 3 correct.\n"
