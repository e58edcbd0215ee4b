"""This subject's own limits."""

from soapwort.base.budget import Limit

DIGITS = Limit(
    "digits", 1_000_000, "a number would have more than {} digits", "It also bounds the scale."
)
HELD_DIGITS = Limit(
    "heldDigits",
    20_000_000,
    "the values that are held at once have more than {} digits in all",
    "These are the statements' values, and the operands that are waiting.",
)
