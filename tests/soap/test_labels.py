"""Toolkits that read no WSDL label each value with a type, by its looks."""

from base64 import b64encode, encodebytes

import pytest

from tests.support import SOAP11, envelope

NAMESPACES = (
    'xmlns="urn:soapwort:automata:v1" xmlns:enc="http://schemas.xmlsoap.org/soap/encoding/" '
    'xmlns:xsd="http://www.w3.org/{0}/XMLSchema" xmlns:xsi="http://www.w3.org/{0}/XMLSchema-instance"'
)
LANGUAGE = '<language><regex xsi:type="xsd:int">1</regex></language>'
LONG = "Grüße\r\n🌼 " * 20


@pytest.fixture
def call(server):
    def call(operation, fields, year=2001):
        style = f'xmlns:e="{SOAP11}" e:encodingStyle="http://schemas.xmlsoap.org/soap/encoding/"'
        body = f"<{operation} {NAMESPACES.format(year)} {style}>{LANGUAGE}{fields}</{operation}>"
        return server.post(envelope(body), path="/soap/automata")

    return call


def words(answer):
    assert answer.status == 200, answer.reason
    return [each.get("word") for each in answer.payload.iter("{*}verdicts")]


@pytest.mark.parametrize("year", [2001, 1999])
@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("xsd:int", "007"),
        ("xsd:int", "+12\n"),
        ("xsd:long", "3000000000"),
        ("xsd:float", "1.50"),
        ("xsd:boolean", "true"),
        ("xsd:anyURI", "urn:a  b"),
        ("xsd:date", "2020-13-45"),
        ("xsd:duration", "P1D"),
        ("enc:string", " w6k= "),
    ],
)
def test_a_text_stays_as_it_was_written(call, label, text, year):
    assert words(call("MatchWords", f'<words xsi:type="{label}">{text}</words>', year)) == [text]


@pytest.mark.parametrize("label", ["xsd:long", "xsd:float", "xsd:string", "enc:int"])
def test_a_number_may_have_any_label_but_must_fit_its_field(call, label):
    field = f'<length xsi:type="{label}">{{}}</length>'
    assert call("CountWords", field.format(1)).body == call("CountWords", "<length>1</length>").body
    assert call("CountWords", field.format(1)).status == 200
    assert "'1.5' is not a valid" in call("CountWords", field.format(1.5)).reason


@pytest.mark.parametrize(
    ("label", "encoded"),
    [
        ("xsd:base64Binary", b64encode(LONG.encode()).decode()),
        ("enc:base64", encodebytes(LONG.encode()).decode()),
        ("xsd:hexBinary", LONG.encode().hex()),
    ],
    ids=range(3),
)
def test_an_encoded_text_is_decoded(call, label, encoded):
    assert words(call("MatchWords", f'<words xsi:type="{label}">{encoded}</words>')) == [LONG]


@pytest.mark.parametrize("encoded", ["6XTp", "AA==", "w6k", "w6*k=", "é"])
def test_base64_that_is_no_text_is_refused_without_being_quoted(call, encoded):
    answer = call("MatchWords", f'<words xsi:type="xsd:base64Binary">{encoded}</words>')
    assert answer.reason.startswith("'words' is labelled base64Binary, but")
    assert encoded.encode() not in answer.body


def test_an_encoded_array_is_a_list(call):
    items = '<item xsi:type="xsd:int">01</item><item xsi:type="enc:base64">w6k=</item>'
    array = f'<words xsi:type="enc:Array" enc:arrayType="xsd:anyType[2]">{items}</words>'
    assert words(call("MatchWords", f"{array}<words>b</words>")) == ["01", "é", "b"]


def test_the_old_spelling_of_nil_is_absent_too(call):
    assert words(call("MatchWords", '<words xsi:null="1"/><words>a</words>', 1999)) == ["a"]


def test_an_unknown_label_is_refused_as_it_may_be_an_encoding(call):
    answer = call("MatchWords", '<words xsi:type="enc:rot13">nop</words>')
    assert "does not fit the WSDL" in answer.reason
