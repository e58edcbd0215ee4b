"""A finite automaton as a picture, a table or a file."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.wire import Help
from soapwort.drawing.placing import jflap_placement, placed
from soapwort.drawing.writers import PictureFormat, drawn
from soapwort.reports.tables import Markup, write_handout
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.pictures.automata import automaton_diagram, automaton_table
from soapwort.subjects.automata.readers.jflap import write_jflap
from soapwort.subjects.automata.readers.tables.reader import write_table
from soapwort.text.placements import UNPLACED, Placement, write_placement


class ExportFormat(StrEnum):
    """A picture (svg, dot, tikz), a printed table (markdown, latex), or a file.

    The files, `jflap` and our plain-text `table`, can be read back.
    """

    SVG = "svg"
    DOT = "dot"
    TIKZ = "tikz"
    MARKDOWN = "markdown"
    LATEX = "latex"
    JFLAP = "jflap"
    TABLE = "table"


ExportTo = Annotated[ExportFormat, Help("What to write.")]
# The field `export` of a request that makes an automaton, and its reply's field `handout`.
AlsoExport = Annotated[ExportFormat | None, Help("Also write the automaton out.")]
ExportText = Annotated[str | None, Help("What `export` asked for.")]


def exported(
    automaton: NamedNfa,
    to: ExportFormat,
    budget: Budget,
    notes: Mapping[int, str] | None = None,
    placement: Placement = UNPLACED,
) -> str:
    if to is ExportFormat.TABLE:
        return write_table(automaton) + write_placement(placement)
    if to in (ExportFormat.MARKDOWN, ExportFormat.LATEX):
        table = automaton_table(automaton, budget, "", notes or {})
        return write_handout([table], Markup(to), budget)
    diagram = placed(automaton_diagram(automaton, notes or {}), placement, budget)
    if to is ExportFormat.JFLAP:
        return write_jflap(automaton, jflap_placement(diagram, budget), budget)
    return drawn(diagram, PictureFormat(to), budget)
