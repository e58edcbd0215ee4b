"""The limits on a picture."""

from soapwort.base.budget import Limit

DRAWN_NODES = Limit(
    "drawnNodes",
    300,
    "the picture would have more than {} nodes",
    "A JFLAP file that is written counts as a picture.",
)
DRAWN_EDGES = Limit("drawnEdges", 600, "the picture would have more than {} arrows")
TIKZ_POINTS = Limit(
    "tikzPoints",
    8_000,
    "the TikZ picture would be more than {} points long",
    "TeX itself fails above about this many.",
)
