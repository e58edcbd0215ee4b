"""bc's arithmetic: each result is the exact one, cut towards zero after so many decimals.

A number is a `Decimal` whose exponent is minus its scale. Unlike `int`, that type is read and
written in linear time with no limit on its length, and multiplies long numbers by a transform.

Cost: the length of a result is worked out from its operands, and checked against the limit
`digits`, before the result is.
"""

import math
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_DOWN, Context, Decimal

from soapwort.base.budget import Meter
from soapwort.subjects.calculator.limits import DIGITS

ZERO, ONE = Decimal(0), Decimal(1)

# Operators would round to the thread's 28 digits, so every operation names its context.
_EXACT = Context(MAX_PREC, ROUND_DOWN, MIN_EMIN, MAX_EMAX)
_ROUGH = Context(17, ROUND_DOWN, MIN_EMIN, MAX_EMAX)
# Past this, an exponent is as good as infinite, and still fits a float.
_MAX_EXPONENT = Decimal(10**30)
# Relative margins for the error of a float's logarithm.
_LENGTH_MARGIN = 1e-12
_UNDERFLOW_MARGIN = 1e-9
# A root that Newton's method would extend by fewer digits than this is left to `math.isqrt`.
_MIN_NEWTON_DIGITS = 10

# One pass over this many digits is a step of `work`. A product makes a further pass for each
# `_DIGITS_PER_PASS` digits of its shorter operand, up to the length where the transform takes over.
_DIGITS_PER_STEP = 400
_DIGITS_PER_PASS = 20
_TRANSFORM_DIGITS = 5_000
# What a quotient and a root cost, in products.
_DIVISION_COST = 6
_ROOT_COST = 20


class Undefined(Exception):
    """An operation that has no value. Its arguments are a diagnostic's code and message."""


def scale_of(number: Decimal) -> int:
    # A zero takes on the exponent at once, whereas `as_tuple` would list every digit.
    return -_EXACT.quantize(ZERO, number).adjusted()


def length_of(number: Decimal) -> int:
    """The number of digits on both sides of the point. The 0 of 0.5 does not count."""
    return max(1, _whole_digits(number) + scale_of(number))


def decimal_text(number: Decimal) -> str:
    return format(number, "f") if number else "0"


class Arithmetic:
    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.scale = 0
        # Whether the last operation dropped a digit other than 0.
        self.inexact = False
        # Whether `%` divides to a whole quotient, whatever the scale.
        self.usual_remainder = False
        # Whether the last operation was a `%` whose quotient had decimals.
        self.scaled_remainder = False

    def number(self, text: str) -> Decimal:
        self._check_length(len(text.lstrip("0")) - text.count("."))
        return Decimal(text)

    def negate(self, a: Decimal) -> Decimal:
        self._spend(length_of(a))
        return a.copy_negate()

    def add(self, a: Decimal, b: Decimal) -> Decimal:
        # A sum is at most as long as its operands together, so it is safe to compute it first.
        total = _EXACT.add(a, b)
        self._spend(length_of(a) + length_of(b))
        self._check_length(length_of(total))
        return total

    def subtract(self, a: Decimal, b: Decimal) -> Decimal:
        return self.add(a, b.copy_negate())

    def multiply(self, a: Decimal, b: Decimal) -> Decimal:
        scale = min(scale_of(a) + scale_of(b), max(self.scale, scale_of(a), scale_of(b)))
        whole_digits = max(0, a.adjusted() + b.adjusted() + 1) if a and b else 0
        self._check_length(whole_digits + scale)
        return self._truncate(self._product(a, b), scale)

    def divide(self, a: Decimal, b: Decimal) -> Decimal:
        return self._quotient(a, b, self.scale)

    def _quotient(self, a: Decimal, b: Decimal, scale: int) -> Decimal:
        if not b:
            raise Undefined("division-by-zero", "division by zero")
        whole_digits = max(0, a.adjusted() - b.adjusted()) if a else 0
        digits = whole_digits + scale
        self._check_length(digits)
        self._spend(length_of(a) + digits, length_of(b), times=_DIVISION_COST)
        quotient, rest = _EXACT.divmod(_EXACT.scaleb(a, scale), b)
        cut = self._truncate(_EXACT.scaleb(quotient, -scale), scale)
        self.inexact = bool(rest)
        return cut

    def remainder(self, a: Decimal, b: Decimal) -> Decimal:
        """What a / b leaves. bc divides at the present scale, so 17 % 5 is 2 only at scale 0."""
        quotient = self._quotient(a, b, 0 if self.usual_remainder else self.scale)
        rest = self.subtract(a, self._product(quotient, b))
        self.inexact = False
        self.scaled_remainder = quotient != _EXACT.to_integral_value(quotient)
        return rest

    def power(self, base: Decimal, exponent: Decimal) -> Decimal:
        self._spend(length_of(base) + length_of(exponent))
        if exponent != _EXACT.to_integral_value(exponent):
            raise Undefined("fractional-exponent", "an exponent must be a whole number")
        n = int(min(exponent.copy_abs(), _MAX_EXPONENT))
        if n == 0:
            return ONE
        own = scale_of(base)
        scale = self.scale if exponent < 0 else min(own * n, max(self.scale, own))
        if base.copy_abs() in (ZERO, ONE):
            whole = base if _EXACT.remainder(exponent, 2) else base.copy_abs()
        elif _truncates_to_zero(base, -n if exponent < 0 else n, scale):
            self.inexact = True
            return _EXACT.scaleb(ZERO, -scale)
        else:
            whole = self._whole_power(base, n)
        return self.divide(ONE, whole) if exponent < 0 else self._truncate(whole, scale)

    def sqrt(self, a: Decimal) -> Decimal:
        if a < 0:
            raise Undefined("negative-root", "a negative number has no square root")
        self._spend(length_of(a))
        if a in (ZERO, ONE):
            return ONE if a else ZERO  # bc gives these two no decimals.
        scale = max(self.scale, scale_of(a))
        digits = scale + (_whole_digits(a) + 1) // 2
        self._check_length(digits)
        self._spend(digits, digits, times=_ROOT_COST)
        root = self._whole_root(_EXACT.scaleb(a, 2 * scale))
        root = _EXACT.scaleb(root, -scale)
        self.inexact = self._product(root, root) != a
        return root

    def _whole_root(self, n: Decimal) -> Decimal:
        """The floor of a root, by one step of Newton's method from that of the leading half.

        `Decimal.sqrt` rounds to nearest, and takes every step at full length.
        """
        shift = n.adjusted() // 4 - 1
        if shift < _MIN_NEWTON_DIGITS:
            return Decimal(math.isqrt(int(n)))
        leading = _EXACT.to_integral_value(_EXACT.scaleb(n, -2 * shift))
        guess = _EXACT.scaleb(self._whole_root(leading), shift)
        root = _EXACT.divide_int(_EXACT.add(guess, _EXACT.divide_int(n, guess)), 2)
        # The step never lands below the floor, and from so near it lands at most one above.
        return _EXACT.subtract(root, ONE) if _EXACT.multiply(root, root) > n else root

    def _whole_power(self, base: Decimal, n: int) -> Decimal:
        """With all its decimals, since the last of them can carry into those that are kept."""
        base = _EXACT.normalize(base)
        decimals = max(0, scale_of(base))
        digits = int(n * max(decimals, decimals + _log10(base)) * (1 - _LENGTH_MARGIN))
        self._check_length(digits)
        self._spend(digits, digits)
        return _EXACT.power(base, n)

    def _product(self, a: Decimal, b: Decimal) -> Decimal:
        self._spend(length_of(a), length_of(b))
        return _EXACT.multiply(a, b)

    def _truncate(self, number: Decimal, scale: int) -> Decimal:
        digits = _whole_digits(number) + scale
        self._check_length(digits)
        self._spend(digits)
        cut = _EXACT.quantize(number, _EXACT.scaleb(ONE, -scale))
        self.inexact = cut != number
        return cut

    def _check_length(self, digits: int) -> None:
        self.meter.budget.check(DIGITS, digits)

    def _spend(self, digits: int, other: int = 0, times: int = 1) -> None:
        """Charge for one pass over `digits`, or for a product with `other` digits."""
        passes = 1 + min(digits, other, _TRANSFORM_DIGITS) // _DIGITS_PER_PASS
        self.meter.spend(times * (digits + other) * passes // _DIGITS_PER_STEP)


def _whole_digits(number: Decimal) -> int:
    return max(0, number.adjusted() + 1) if number else 0


def _log10(number: Decimal) -> float:
    leading = _ROUGH.scaleb(number.copy_abs(), -number.adjusted())
    return number.adjusted() + math.log10(leading)


def _truncates_to_zero(base: Decimal, n: int, scale: int) -> bool:
    """Whether a power is surely too small to show at this scale, allowing for a float's error."""
    return n * _log10(base) + abs(n) * _UNDERFLOW_MARGIN < -scale - 1
