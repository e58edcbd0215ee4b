"""Running a Quilt program."""

from dataclasses import dataclass
from enum import StrEnum

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.reports.report import Report, counted
from soapwort.subjects.quilt.algorithms.compiler import compile_program
from soapwort.subjects.quilt.algorithms.machine import run
from soapwort.subjects.quilt.algorithms.quilts import squares
from soapwort.subjects.quilt.pictures.quilts import quilt_glyphs, quilt_svg
from soapwort.subjects.quilt.readers.reader import read_program
from soapwort.text.tidied import tidied


class QuiltFormat(StrEnum):
    """The format of a quilt's picture."""

    SVG = "svg"


@dataclass(frozen=True, slots=True)
class EvaluateResult:
    """A quilt, and its size in squares.

    `rows` go from the top. A square is its piece and its quarter turns clockwise, and squares are
    parted by spaces: a0 b3. `text` draws the quilt with a character for each square.
    """

    height: int
    width: int
    rows: tuple[str, ...] = ()
    text: str | None = None
    picture: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        drawn = (self.text or "").splitlines()
        lines = [f"{glyphs}   {row}" for glyphs, row in zip(drawn, self.rows, strict=True)]
        size = f"{counted(self.height, 'row')} of {counted(self.width, 'square')}."
        return Report([*lines, size], document=self.picture)


def evaluate(
    budget: Budget, program: str, summary_only: bool = False, export: QuiltFormat | None = None
) -> EvaluateResult:
    """Run a Quilt program, and give its quilt.

    The pieces are a, b and C. turn(x) turns a quarter clockwise, sew(x, y) puts x left of y, and
    pile(x, y) puts x above y. Name a quilt with let val x = … in …, and a function with
    let fun f(x) = … in …. A program with no quilt, such as one that sews sides of different
    lengths, is InvalidInput. `summaryOnly` leaves out the rows and the text. `export` draws the
    quilt.

    Example: soapwort quilt evaluate 'let fun f(x) = sew(x, turn(x)) in pile(f(a), f(b))'
    """
    source = tidied(Source(program, "program"))
    code = compile_program(read_program(source, Meter(budget)), source)
    quilt = run(code, source, Meter(budget))
    grid = squares(quilt) if export or not summary_only else []
    picture = quilt_svg(grid) if export else None
    if summary_only:
        return EvaluateResult(quilt.height, quilt.width, picture=picture)
    rows = tuple(" ".join(f"{piece}{turns}" for piece, turns in row) for row in grid)
    return EvaluateResult(quilt.height, quilt.width, rows, quilt_glyphs(grid), picture)
