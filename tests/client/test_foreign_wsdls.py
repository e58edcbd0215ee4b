"""Reading other people's WSDLs: where their parts are found, and what is refused."""

import inspect
import re
import shutil

import pytest
from typer.testing import CliRunner

from soapwort.cli.main import app
from soapwort_client.generator import GenerationError, generate
from soapwort_client.generator.text import pascal_case, snake_case
from tests.client.foreign import (
    GREETER,
    POINT,
    WSDLS,
    X,
    Y,
    changed,
    derived,
    mock_service,
    package,
    point,
)


def doubling(n):
    twice = f'<xs:group ref="t:g{n + 1}"/>' * 2 * (n < 15)
    return f'<xs:group name="g{n}"><xs:sequence>{twice}</xs:sequence></xs:group>'


def array(content):
    return derived("restriction", "enc:Array", content)


M = 'xmlns:m="http://schemas.xmlsoap.org/wsdl/mime/"'
MIME = f"<m:multipartRelated {M}><m:part><m:content/></m:part></m:multipartRelated>"
BODY = '<soap12:body use="literal" namespace="urn:test:calls"/>'
MOVE_IN, MOVE_OUT = '<input message="t:moveIn"/>', '<output message="t:moveOut"/>'
GRID = '<xs:attribute xmlns:w="http://schemas.xmlsoap.org/wsdl/" ref="enc:arrayType" w:arrayType="xs:int[,]"/>'  # noqa: E501
DEEP_FLAW = point('<xs:all><xs:element name="z" type="t:Gone"/></xs:all>').replace("Point", "Part")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (X, '<xs:element name="a b"/>', "line 11: 'a b' cannot be a name in XML"),
        (X, '<xs:element name="x" maxOccurs="many"/>', "line 11: maxOccurs is 'many'"),
        (X, "<xs:simpleType/>", "line 11: <simpleType> cannot stand in <sequence>"),
        (POINT, point(X), "line 9: <element> cannot stand in <complexType>"),
        (POINT, point("<xs:sequence/>" * 2), "line 9: zeep cannot read this <complexType>$"),
        (X, '<xs:element name="x" type=""/>', "line 11: type is empty"),
        (POINT, array(GRID), "Point uses an array of several dimensions"),
        (POINT, derived("extension", "t:Point"), "circular"),
        (POINT, point('<xs:group ref="t:g0"/>') + "".join(map(doubling, range(16))), "20,000"),
        (POINT, POINT + point(""), "Point is defined otherwise at .*line 9"),
        (POINT, POINT.replace("xs:double", "t:Part") + DEEP_FLAW, "Gone is not defined"),
        ('"by" type="xs:double"', '"by" type="xs:Int"', "line 20: the type .*Int is not defined"),
        ('"by" type="xs:double"', '"by" type="xsd:int"', "the prefix of xsd:int is not declared"),
        ('"by" type="xs:double"', '"by"', "the part by has neither an element nor a type"),
        ('"by" type=', '"from" type=', "moveIn uses two parts of one name"),
        (MOVE_IN, "", "move uses an exchange that the server starts"),
        ('"t:moveIn"', '"t:gone"', "line 28: the message .*gone is not defined"),
        ("<input><soap12:body", f"<input>{MIME}<soap12:body", "move uses MIME"),
    ],
    ids=lambda text: text[:30],
)
def test_an_operation_that_cannot_be_expressed_costs_only_itself(tmp_path, old, new, message):
    warnings = []
    code = generate([changed(tmp_path, old, new)], warn=warnings.append)["greeter.py"]
    (warning,) = warnings
    assert re.match(f"Plotter.move is left out: .*{message}", warning)
    assert ("def greet(" in code, "def move(" in code) == (True, False)
    assert "The generator left out: move." in code
    assert str(tmp_path) not in code


def test_the_command_says_what_it_left_out(tmp_path):
    wsdl = changed(tmp_path, '"Plotter">\n    <op', '"Plotter"><operation name="b"/><op')
    result = CliRunner().invoke(app, ["stubs", wsdl, "--out", str(tmp_path / "out")])
    assert result.exit_code == 0
    assert re.match(
        "warning: Plotter.b is left out: .*binding lacks the operation b", result.stderr
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (POINT, '<xs:redefine schemaLocation="a.xsd"/>', "xs:redefine"),
        (POINT, '<xs:include schemaLocation="gone.xsd"/>', "line 9: cannot read .*gone.xsd"),
        ("<input>", f"<input>{MIME}", "greet uses MIME"),
        ("/soap/http", "/soap/smtp", "the transport .*smtp"),
        ("</definitions>", "", "cannot read .* as XML: .*line"),
        (GREETER, '<description xmlns="http://www.w3.org/ns/wsdl"/>', "WSDL 2.0"),
        (GREETER, "<html/>", "is not a WSDL: it starts with <html>"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wsdl_that_leaves_nothing_to_call_is_refused(tmp_path, old, new, message):
    with pytest.raises(GenerationError, match=message):
        generate([changed(tmp_path, old, new)])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"t:', '"'),
        (POINT, POINT + '<xs:simpleType name="Unused"/><xs:element name="e" type="t:Gone"/>'),
        (POINT, POINT + POINT),
        (POINT, POINT + POINT.replace('"x"', '"x" minOccurs="1"')),
        (X, '<xs:element name=" x " type=" xs:double " maxOccurs=" 1 "/>'),
        ("<xs:sequence>", "<xs:anyAttribute/><xs:sequence>"),
        (X, f"<xs:all>{X}</xs:all>"),
        ("<soap12:body ", '<soap12:body parts="parameters" '),
        (BODY, f"<m:multipartRelated {M}><m:part>{BODY}</m:part></m:multipartRelated>"),
        (MOVE_IN + MOVE_OUT, MOVE_OUT + MOVE_IN),
        (POINT, f'<xs:import namespace="urn:nowhere"/><?note?>{POINT}'),
        (Y, f'{Y}<xs:annotation/><other xmlns="urn:tool"/>'),
        ("</xs:sequence>", '</xs:sequence><xs:assert test="x lt y"/>'),
        ("<definitions ", '<!DOCTYPE definitions [<!ENTITY e "text">]><definitions '),
        ("/soap/http", "/soap/HTTP/"),
        ("<soap12:operation", "<soap:operation"),
        ("</service>", '<port binding="t:Gone"><soap:address location=""/></port></service>'),
    ],
    ids=lambda text: text[-30:],
)
def test_an_untidy_wsdl_reads_as_the_tidy_one(tmp_path, old, new):
    assert generate([changed(tmp_path, old, new)]) == generate([str(WSDLS / "greeter.wsdl")])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<xs:schema ", '<xs:schema elementFormDefault=" qualified " '),
        ('"x"', '"t:x" form="qualified"'),
    ],
)
def test_an_element_is_qualified_however_that_is_spelled(tmp_path, old, new):
    assert 'Element("x", _NS1)' in generate([changed(tmp_path, old, new)])["greeter.py"]


def test_wsdls_may_import_each_other_in_a_long_circle(tmp_path):
    messages = GREETER[GREETER.index("<message") : GREETER.index("<portType")]
    head = GREETER[: GREETER.index("<types>")]
    for number in range(400):
        rest = f'<import location="{number + 1}.wsdl"/>'
        if number == 399:
            rest = f'<import location="changed.wsdl"/>{messages}'
        (tmp_path / f"{number}.wsdl").write_text(f"{head}{rest}</definitions>")
    wsdl = changed(tmp_path, messages, '<import location="0.wsdl"/>')
    assert generate([wsdl]) == generate([str(WSDLS / "greeter.wsdl")])


def test_operations_of_one_name_are_told_apart(tmp_path):
    abstract = '<operation name="move"><input name="short" message="t:greetIn"/></operation>'
    bound = '<operation name="move"><input name="short"><soap12:body/></input></operation>'
    text = GREETER.replace('"Plotter">\n    <op', f'"Plotter">{abstract}<op')
    text = text.replace("</binding>\n  <service", f"{bound}</binding><service")
    plotter = package(tmp_path / "overloaded", changed(tmp_path, GREETER, text)).Plotter
    assert list(inspect.signature(plotter.move).parameters) == ["self", "from_", "by"]
    assert list(inspect.signature(plotter.move_).parameters) == ["self", "first_name", "times"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_wsdl_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "my service.wsdl"
    text = GREETER.replace("UTF-8", encoding.removesuffix("-sig"))
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert (
        generate([str(path)])
        == generate([path.as_uri()])
        == generate([str(WSDLS / "greeter.wsdl")])
    )


def test_imports_are_followed_over_http():
    with mock_service() as service:
        fetched = generate([f"{service.url}/shop/service.wsdl"])
        with pytest.raises(GenerationError, match=r"404.*is \?wsdl missing"):
            generate([f"{service.url}/shop"])
    assert fetched == generate([str(WSDLS / "shop/service.wsdl")])


def test_a_copy_beside_the_importer_stands_in_for_a_url(tmp_path):
    shutil.copy(WSDLS / "shop/types/money.xsd", tmp_path)
    with mock_service() as service:
        include = f'<xs:include schemaLocation="{service.url}/absent/money.xsd"/>'
        wsdl = changed(tmp_path, POINT, include + POINT.replace("xs:double", "t:Money"))
        assert "class Money" in generate([wsdl])["greeter.py"]
        (tmp_path / "money.xsd").unlink()
        with pytest.raises(GenerationError, match=r"404.*a copy under the same file name"):
            generate([wsdl])


def test_a_wsdl_from_the_network_may_not_import_a_file(tmp_path):
    uri = (WSDLS / "shop/types/money.xsd").as_uri()
    changed(tmp_path, POINT, f'<xs:include schemaLocation="{uri}"/>{POINT}')
    with mock_service(tmp_path) as service, pytest.raises(GenerationError, match="may not import"):
        generate([f"{service.url}/changed.wsdl"])


def test_types_may_refer_to_each_other_to_any_depth(tmp_path):
    link = point('<xs:all><xs:element name="next" type="t:{}"/></xs:all>').replace("Point", "T{}")
    chain = "".join(link.format(n, f"T{n + 1}" if n < 1200 else "Point") for n in range(1201))
    wsdl = changed(tmp_path, POINT, POINT.replace("xs:double", "t:T0") + chain)
    assert "class T1200:" in generate([wsdl])["greeter.py"]


def test_a_restriction_keeps_the_attributes_that_it_does_not_prohibit(tmp_path):
    attributes = '<xs:attribute name="z"/><xs:attribute ref="xml:lang"/>'
    base = point(f"<xs:all>{X}{Y}</xs:all>{attributes}").replace("Point", "Base")
    narrower = f'<xs:all>{X}</xs:all><xs:attribute name="z" use="prohibited"/>'
    wsdl = changed(tmp_path, POINT, base + derived("restriction", "t:Base", narrower))
    assert package(tmp_path / "restricted", wsdl).Point.__slots__ == ("x", "lang")


@pytest.mark.parametrize(
    ("name", "snake", "pascal"),
    [
        ("getHTTPStatus", "get_http_status", "GetHTTPStatus"),
        ("créé-le", "cree_le", "CreeLe"),
        ("мойЗаказ", "мой_заказ", "МойЗаказ"),
        ("名前", "名前", "X名前"),
        ("3d", "x_3_d", "X3D"),
        ("ﬁle", "file", "File"),
        ("__", "x_", "X"),
    ],
)
def test_names_in_any_script(name, snake, pascal):
    assert (snake_case(name), pascal_case(name)) == (snake, pascal)
