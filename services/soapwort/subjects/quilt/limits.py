"""This subject's own limits."""

from soapwort.base.budget import Limit

QUILT_SQUARES = Limit("quiltSquares", 300_000, "a quilt has more than {} squares")
