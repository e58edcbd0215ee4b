"""Show a result in Jupyter: its picture, and the sentences and tables that a command prints."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partialmethod
from typing import Any

from soapwort.base.budget import DEFAULT_BUDGET
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.contract.catalogue import all_services
from soapwort.contract.shapes import COMMON, Record, record_of
from soapwort.inprocess.stub_records import from_stub, generated
from soapwort.reports import html
from soapwort.subjects.automata.operations.export_formats import ExportFormat
from soapwort.subjects.automata.operations.exporting import export
from soapwort.subjects.automata.operations.languages import Language
from soapwort.subjects.automata.operations.records import Automaton


@cache
def show_results_as_html() -> None:
    """The stubs are generated from the WSDLs, which say nothing of how a result reads."""
    for service in all_services():
        for shape in (each.result for each in service.operations):
            generated(shape.namespace, shape.name)._repr_html_ = partialmethod(_as_html, shape)
    shape = record_of(Automaton, COMMON)
    generated(shape.namespace, shape.name)._repr_html_ = partialmethod(_as_picture, shape)


def _as_picture(automaton: object, shape: Record) -> str | None:
    drawing = _drawing(from_stub(shape, automaton))
    return drawing and html.block([html.picture(drawing)])


def _as_html(reply: object, shape: Record) -> str | None:
    """With None, as for a program that wrote nothing, Jupyter shows the record's fields."""
    parts = list(_parts(from_stub(shape, reply)))
    return html.block(parts) if parts else None


def _parts(result: Any) -> Iterator[str]:
    report = result.report()
    drawing = _drawing(getattr(result, "automaton", None))
    documents = [drawing, getattr(result, "picture", None), report.document]
    for document in dict.fromkeys(filter(None, documents)):
        yield html.picture(document) if _is_svg(document) else html.listing(document)
    yield from html.parts(report.parts)
    if result.diagnostics:
        yield html.listing("\n".join(map(_line, result.diagnostics)))


def _drawing(automaton: Automaton | None) -> str | None:
    """An operation that makes an automaton has no field `export`, so it is drawn here."""
    if automaton:
        with suppress(LimitExceeded, InvalidInput):  # One that is too large still has its table.
            return export(DEFAULT_BUDGET, Language(automaton=automaton), ExportFormat.SVG).text
    return None


def _is_svg(document: str) -> bool:
    return document.startswith("<svg ")


def _line(diagnostic: Diagnostic) -> str:
    place = f"line {diagnostic.line}, column {diagnostic.column}: " if diagnostic.line else ""
    hint = f" ({diagnostic.hint})" if diagnostic.hint else ""
    return f"{diagnostic.severity}: {place}{diagnostic.message}{hint}"
