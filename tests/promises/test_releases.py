"""Today's server, against what each release saved. A failure here is mended in the server."""

import json
import sqlite3
from contextlib import closing, suppress

import pytest
import zeep

from tests.promises.compatibility import breaks
from tests.promises.save import KEY, RELEASES, ask, call, log_in
from tests.promises.surface import surface
from tests.support import Server

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda r: r.name)
WSDLS = sorted(RELEASES.glob("*/wsdl/**/*.wsdl"))
each_wsdl = pytest.mark.parametrize("wsdl", WSDLS, ids=lambda path: str(path.relative_to(RELEASES)))


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def route(wsdl):
    return f"/{'uddi' if wsdl.parent.name == 'uddi' else 'soap'}/{wsdl.stem}"


@each_wsdl
def test_no_wsdl_has_changed_in_a_way_that_breaks_a_client(server, wsdl):
    assert breaks(wsdl.read_bytes(), server.request("GET", f"{route(wsdl)}?wsdl").body) == []


@each_release
def test_strict_clients_made_from_the_saved_wsdls_still_work(server, release):
    transport = zeep.Transport()
    transport.session.trust_env = False
    calls = lines(release / "calls.jsonl")
    with transport.session:
        for name in {name for name, _, _ in calls}:
            (wsdl,) = release.rglob(f"{name.lower()}.wsdl")
            client = zeep.Client(str(wsdl), transport=transport)
            service = client.create_service(
                next(iter(client.wsdl.bindings)), server.url + route(wsdl)
            )
            wanted, answered = {each[1] for each in calls if each[0] == name}, set()
            for _, operation, arguments in (each for each in calls if each[0] == name):
                with suppress(zeep.exceptions.Fault):  # Some of the calls are meant to be refused.
                    service[operation](**arguments)
                    answered.add(operation)
            assert answered == wanted


@each_release
def test_every_command_flag_and_python_name_is_still_there(release):
    assert set((release / "surface.txt").read_text().splitlines()) - set(surface()) == set()


@each_release
def test_the_saved_registry_opens_whole(release, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/registry.sqlite3")) as database:
        database.executescript((release / "registry.sql").read_text("utf-8"))
    with Server(tmp_path, "--workers", "1") as server:
        for operation, content, reply in lines(release / "inquiries.jsonl"):
            assert ask(server, operation, content) == reply
        # The account still logs in, and still owns its entries.
        key = f"<serviceKey>{KEY}:grader</serviceKey>"
        call(server, "publication", "delete_service", log_in(server) + key)


TEXT = '<xs:element name="text" type="xs:string"/>'
COUNT = '<xs:element name="tokenCount" type="xs:int"/>'
SVG = '<xs:enumeration value="svg"/>'
NEW = '<xs:element name="new" type="xs:int"'


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (TEXT, "", "Tokenize: the element text is gone"),
        (TEXT, TEXT.replace("string", "int"), "Tokenize: the element text has another type"),
        (TEXT, f"{TEXT}{NEW}/>", "Tokenize: the new element new is required"),
        (TEXT, f'{TEXT}{NEW} minOccurs="0"/>', None),
        (TEXT, TEXT.replace("/>", ' minOccurs="0"/>'), None),
        (COUNT, COUNT.replace("/>", ' minOccurs="0"/>'), "the element tokenCount is now optional"),
        ('"skip" type="xs:boolean" minOccurs="0"', '"skip" type="xs:boolean"', "is now required"),
        ('maxOccurs="unbounded"', "", "has another type"),
        (SVG, "", "enumeration value=svg is gone"),
        (SVG, SVG + SVG.replace("svg", "png"), None),
        ('operation name="Tokenize"', 'operation name="Scan"', "operation name=Tokenize"),
        ('port name="LexerSoap12"', 'port name="Other"', "port binding=tns:LexerSoap12"),
        ("lexer:v1", "lexer:v2", "gone: {urn:soapwort:lexer:v1}Tokenize"),
        ("longest match", "best match", None),
    ],
)
def test_the_check_tells_a_break_from_an_addition(old, new, reason):
    wsdl = (RELEASES / "0.1.0/wsdl/lexer.wsdl").read_text("utf-8")
    assert old in wsdl
    found = breaks(wsdl.encode(), wsdl.replace(old, new).encode())
    assert any(reason in each for each in found) if reason else found == []
