"""The limits on a hand-out."""

from soapwort.base.budget import Limit

HANDOUT_CHARS = Limit(
    "handoutChars",
    2_000_000,
    "the hand-out or table would have more than {} characters",
    "Each cell counts 3 more.",
)
