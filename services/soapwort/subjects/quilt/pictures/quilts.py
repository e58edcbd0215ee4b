"""A quilt in characters and as SVG. Unturned, each piece has its pattern at the top right."""

from collections import defaultdict

from soapwort.drawing.svg_parts import svg_document
from soapwort.subjects.quilt.algorithms.quilts import Grid, Square

_GLYPHS = {"a": "◥◢◣◤", "b": "┗┏┓┛", "C": "╰╭╮╯"}
_COLOURS = {"a": "#1f4e79", "b": "#c8553d", "C": "#e0a030"}

_PAPER = "#fdf6e8"
_SIDE = 12
# Outlines about the square's centre: a triangle, a band and a quarter ring. Each step is an SVG
# command and a displacement, which a turn rotates.
_OUTLINES = {
    "a": [("m", -6, -6), ("l", 12, 0), ("l", 0, 12)],
    "b": [("m", -2, -6), ("l", 4, 0), ("l", 4, 4), ("l", 0, 4)],
    "C": [("m", -2, -6), ("l", 4, 0), ("a4 4 0 0 0 ", 4, 4), ("l", 0, 4), ("a8 8 0 0 1 ", -8, -8)],
}
_MAX_SQUARE_POINTS = 36
_MAX_PICTURE_POINTS = 720


def quilt_glyphs(grid: Grid) -> str:
    return "\n".join("".join(_GLYPHS[piece][turns] for piece, turns in row) for row in grid)


def quilt_svg(grid: Grid) -> str:
    """One path for each piece, in the class `piece-a` and so on, with no script, link or id."""
    rows, columns = len(grid), len(grid[0])
    width, height = columns * _SIDE, rows * _SIDE
    points = max(1, min(_MAX_SQUARE_POINTS, _MAX_PICTURE_POINTS // max(rows, columns)))
    seams = "".join(f"M0 {y}h{width}" for y in range(0, height + 1, _SIDE))
    seams += "".join(f"M{x} 0v{height}" for x in range(0, width + 1, _SIDE))
    lines = [
        f"<title>A quilt, {rows} high and {columns} wide</title>",
        *(
            f'<path class="piece-{piece}" fill="{_COLOURS[piece]}" d="{"".join(outlines)}"/>'
            for piece, outlines in sorted(_placed_outlines(grid).items())
        ),
        f'<path class="seams" stroke="#9a8f7c" stroke-width="0.2" fill="none" d="{seams}"/>',
    ]
    return svg_document(width, height, lines, scale=points / _SIDE, paper=_PAPER)


def _placed_outlines(grid: Grid) -> dict[str, list[str]]:
    outlines = {square: _outline(square) for square in set().union(*grid)}
    placed = defaultdict(list)
    for row, squares in enumerate(grid):
        for column, square in enumerate(squares):
            centre = f"M{column * _SIDE + _SIDE // 2} {row * _SIDE + _SIDE // 2}"
            placed[square.piece].append(centre + outlines[square])
    return placed


def _outline(square: Square) -> str:
    steps = _OUTLINES[square.piece]
    for _ in range(square.turns):
        steps = [(command, -y, x) for command, x, y in steps]
    return "".join(f"{command}{x} {y}" for command, x, y in steps) + "z"
