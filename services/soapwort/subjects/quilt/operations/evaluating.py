"""Running a Quilt program."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.base.wire import Help
from soapwort.drawing.writers import Picture
from soapwort.reports.report import Report, counted
from soapwort.subjects.quilt.algorithms.compiler import compile_program
from soapwort.subjects.quilt.algorithms.machine import run
from soapwort.subjects.quilt.algorithms.quilts import squares
from soapwort.subjects.quilt.pictures.quilts import quilt_glyphs, quilt_svg
from soapwort.subjects.quilt.readers.reader import read_program
from soapwort.text.tidied import tidied


class QuiltFormat(StrEnum):
    """svg, an image, is the only format."""

    SVG = "svg"


@dataclass(frozen=True, slots=True)
class EvaluateResult:
    """A quilt, and its size in squares."""

    height: int
    width: int
    rows: Annotated[
        tuple[str, ...],
        Help(
            "The rows, from the top. A square is its piece and its quarter turns clockwise, and"
            " squares are separated by spaces: a0 b3."
        ),
    ] = ()
    text: Annotated[str | None, Help("The quilt, drawn with a character for each square.")] = None
    picture: Picture = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        drawn = (self.text or "").splitlines()
        lines = [f"{glyphs}   {row}" for glyphs, row in zip(drawn, self.rows, strict=True)]
        size = f"{counted(self.height, 'row')} of {counted(self.width, 'square')}."
        return Report([*lines, size], document=self.picture)


def evaluate(
    budget: Budget,
    program: Annotated[str, Help("A Quilt program.")],
    summary_only: Annotated[bool, Help("Give the size, and leave out the rows and text.")] = False,
    export: Annotated[QuiltFormat | None, Help("Also draw the quilt.")] = None,
) -> EvaluateResult:
    """Run a Quilt program, and give its quilt.

    The pieces are a, b and C. turn(x) turns a quarter clockwise, sew(x, y) puts x left of y, and
    pile(x, y) puts x above y. Name a quilt with let val x = … in …, and a function with
    let fun f(x) = … in …. A program that makes no quilt, such as one that sews sides of
    different lengths, is InvalidInput.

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
