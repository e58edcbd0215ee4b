"""Sequences, choices, wildcards and derived types: an instance is read whole, or is refused."""

import random
from contextlib import suppress

import pytest
from lxml import etree

from soapwort_client.codec.decoder import decode
from soapwort_client.codec.encoder import encode
from soapwort_client.codec.misfits import Misfit
from soapwort_client.codec.places import XSI
from tests.client.foreign import POINT, X, Y, changed, derived, package, point
from tests.support import seeds


def random_particle(rng, names, depth):
    """A particle's schema text, and a function that makes up an instance of it."""
    least, most = rng.choice([(1, 1), (1, 1), (0, 1), (0, 3), (1, 3)])
    occurs = f'minOccurs="{least}" maxOccurs="{"unbounded" if most > 1 else 1}"'
    kind = "element" if depth == 0 else rng.choice(["sequence", "choice"])
    if kind == "element":
        name = next(names)
        text = f'<xs:element name="{name}" type="xs:int" {occurs}/>'
    else:
        parts = [
            random_particle(rng, names, rng.randrange(depth)) for _ in range(rng.randint(1, 3))
        ]
        text = f"<xs:{kind} {occurs}>{''.join(part for part, _ in parts)}</xs:{kind}>"

    def once():
        if kind == "element":
            return f"<{name}>{rng.randrange(100)}</{name}>"
        return "".join(make() for _, make in (parts if kind == "sequence" else [rng.choice(parts)]))

    return text, lambda: "".join(once() for _ in range(rng.randint(least, most)))


@pytest.mark.parametrize("seed", range(30))
def test_any_instance_of_any_content_model_is_written_as_it_was_read(tmp_path, seed):
    rng = random.Random(seed)
    particle, instance = random_particle(rng, (f"e{n}" for n in range(99)), 3)
    stubs = package(tmp_path / f"model{seed}", changed(tmp_path, POINT, point(particle)))
    for _ in range(20):
        original, copy = etree.XML(f"<p>{instance()}</p>"), etree.Element("p")
        encode(decode(stubs.Point, original), stubs.Point, copy)
        assert etree.tostring(copy) == etree.tostring(original)


def unambiguous_model(rng):
    """One whose elements share three names. libxml2 compiles it only if a parser need not guess."""
    while True:
        particle, instance = random_particle(rng, (rng.choice("abc") for _ in range(99)), 3)
        if any(particle.count(f'"{name}"') > 1 for name in "abc"):
            with suppress(etree.XMLSchemaParseError):
                schema_of(particle)
                return particle, instance


@pytest.mark.parametrize("seed", seeds(100))
def test_an_element_may_have_several_places(tmp_path, seed):
    particle, instance = unambiguous_model(random.Random(seed))
    stubs = package(tmp_path / f"places{seed}", changed(tmp_path, POINT, point(particle)))
    for _ in range(20):
        original, copy = etree.XML(f"<p>{instance()}</p>"), etree.Element("p")
        encode(decode(stubs.Point, original), stubs.Point, copy)
        assert etree.tostring(copy) == etree.tostring(original), particle


def schema_of(particle):
    text = f'<xs:element name="p" type="Point"/>{point(particle)}'
    schema = f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">{text}</xs:schema>'
    return etree.XMLSchema(etree.XML(schema))


@pytest.mark.parametrize("seed", seeds(100))
def test_an_instance_that_lacks_an_element_is_refused_when_a_validator_refuses_it(tmp_path, seed):
    rng = random.Random(seed)
    particle, instance = random_particle(rng, (f"e{n}" for n in range(99)), 3)
    stubs = package(tmp_path / f"lacking{seed}", changed(tmp_path, POINT, point(particle)))
    schema = schema_of(particle)
    for _ in range(20):
        element = etree.XML(f"<p>{instance()}</p>")
        if len(element):
            element.remove(rng.choice(element))
        if schema.validate(element):
            decode(stubs.Point, element)
        else:
            with pytest.raises(Misfit):
                decode(stubs.Point, element)


@pytest.fixture
def read(tmp_path):
    """Decodes a <p> as the Point that these types define."""

    def call(types, content, attributes=""):
        stubs = package(tmp_path / tmp_path.name, changed(tmp_path, POINT, types))
        prefixes = f'xmlns:i="{XSI}" xmlns:t="urn:test:greeter"'
        return decode(stubs.Point, etree.XML(f"<p {prefixes} {attributes}>{content}</p>"))

    return call


def test_a_choice_that_may_be_nil_may_not_be_absent(read):
    with pytest.raises(Misfit, match="lacks <x> or <y>"):
        read(point(f'<xs:choice>{X}<xs:element name="y" nillable="true"/></xs:choice>'), "")


def test_a_decimal_is_a_number(read):
    with pytest.raises(Misfit, match="'NaN' in the attribute z, which is not a number"):
        read(point('<xs:attribute name="z" type="xs:decimal"/>'), "", 'z="NaN"')


def test_a_wildcard_takes_only_what_no_field_can(read):
    x = '<xs:element name="x" type="xs:int" form="qualified" minOccurs="0"/>'
    types = point(f'<xs:sequence>{x}<xs:any maxOccurs="unbounded"/></xs:sequence>')
    got = read(types, "<x>1</x><t:x>2</t:x><z>3</z>")
    assert (got.x, [each.text for each in got.any]) == (1, ["2", "3"])


def subtype(name, how, base, content):
    text = derived(how, f"t:{base}", f"<xs:sequence>{content}</xs:sequence>")
    return text.replace('name="Point"', f'name="{name}"')


@pytest.mark.parametrize(
    "types",
    [
        subtype("Mid", "restriction", "Point", X) + subtype("Far", "extension", "Mid", Y),
        subtype("Mid", "extension", "Point", Y) + subtype("Far", "restriction", "Mid", X + Y),
        subtype("Far", "extension", "Point", Y.replace("xs:double", "t:Gone")),
    ],
    ids=range(3),
)
def test_a_derived_type_does_not_lose_its_fields(read, types):
    types += point(f"<xs:sequence>{X}</xs:sequence>")
    with pytest.raises(Misfit, match="<p> has the type Far, which the stub cannot hold"):
        read(types, "<x>1</x><y>2</y>", 'i:type="t:Far"')


def test_a_long_list_of_rows_reads_the_same_whatever_stands_among_them(read):
    attributes = '<xs:attribute name="a" type="xs:int"/><xs:attribute name="b" use="required"/>'
    row = f'<xs:element name="r" maxOccurs="unbounded"><xs:complexType>{attributes}'
    types = point(f"<xs:sequence>{row}</xs:complexType></xs:element></xs:sequence>")
    rows = [f'<r a="{n}" b=""/>' if n % 3 else '<r b="x"/>' for n in range(700)]
    rows[301], rows[500] = '<r t:a="301" b=""/>', '<r b="" a="500" newer="1"> </r>'
    got = read(types, "".join(rows)).r
    assert [(r.a, r.b) for r in got] == [(n, "") if n % 3 else (None, "x") for n in range(700)]
    with pytest.raises(Misfit, match="<r> in <p> lacks the attribute b"):
        read(types, "".join(rows) + "<r/>")
