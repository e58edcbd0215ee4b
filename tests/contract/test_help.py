"""Each field that a caller fills in says what it is for."""

import pytest

from soapwort.contract.catalogue import SERVICES, load_service
from soapwort.contract.shapes import Record, fields_of
from tests.support import ROOT, soapwort


def fields_within(record):
    """With the options that a command has for reading the record from a text."""
    reader = getattr(record.build, "from_text", None)
    options = fields_of(reader, record.namespace, skip=2) if reader else ()
    for field in (*record.fields, *options):
        yield record, field
        if isinstance(field.shape, Record):
            yield from fields_within(field.shape)


@pytest.mark.parametrize("name", SERVICES)
def test_every_field_of_a_request_has_help(name):
    requests = [operation.request for operation in load_service(name).operations]
    found = [each for request in requests for each in fields_within(request)]
    assert {f"{record.name}.{field.name}" for record, field in found if not field.help} == set()


@pytest.mark.parametrize("name", SERVICES)
def test_an_operation_opens_with_a_line_that_fits_a_list_of_commands(name):
    summaries = [each.doc.split("\n\n")[0] for each in load_service(name).operations]
    assert [each for each in summaries if len(each) > 100] == []


def test_one_help_serves_the_wsdl_the_stubs_the_reference_and_the_command():
    tokenize, *_ = load_service("lexer").operations
    (text,) = (field.help for field in tokenize.request.fields if field.name == "summary_only")
    files = (
        "wsdl/lexer.wsdl",
        "clients/python/soapwort_client/stubs/lexer.py",
        "docs/reference/lexer.md",
    )
    assert [name for name in files if text not in (ROOT / name).read_text("utf-8")] == []
    assert text in " ".join(soapwort("lexer", "tokenize", "--help", text=True).stdout.split())
