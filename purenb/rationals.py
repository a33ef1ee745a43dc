"""Numbers as they were typed in, and fractions of any size safely out.

In:      exact, with_decimal_point, non_negative, stated, chance, whole
Within:  whole_weights, net_powers, check_budget, product_of_powers
Out:     to_decimal, fraction_text, decimal_text, plain, show
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, Union

from .errors import LimitExceeded, PurenbError, brief

Number = Union[int, float, str, Fraction, Decimal]
Value = Union[Fraction, Decimal]  # A Fraction is exact; a Decimal is not.

MAX_LENGTH = 1_000
MAX_EXPONENT = 1_000
MAX_BITS = 2_000_000  # About ten seconds of reducing fractions, whose cost is quadratic.

_DECIMAL = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE]([-+]?[0-9]+))?"
_NUMBER = rf"\s*({_DECIMAL})\s*(?:/\s*({_DECIMAL})\s*)?(%\s*)?"


def exact(x: Number) -> Fraction:
    """The number as it was typed. A float means its shortest repr, not its binary value.

    >>> exact(0.1) == exact("0.1") == exact("10%") == exact("1/10") == Fraction(1, 10)
    True
    """
    if isinstance(x, Rational):
        return x if type(x) is Fraction else Fraction(int(x.numerator), int(x.denominator))
    text = str(x) if isinstance(x, (str, Decimal, Real)) else ""
    if len(text) > MAX_LENGTH:
        raise LimitExceeded(f"{brief(x)} is longer than {MAX_LENGTH:,} characters; round it")
    match = re.fullmatch(_NUMBER, text.replace("−", "-"))
    if not match:
        raise PurenbError(f"{brief(x)} is not a finite number; write one like 0.25, 1/4 or 25%")
    top, top_exponent, bottom, bottom_exponent, percent = match.groups()
    if any(abs(int(e or 0)) > MAX_EXPONENT for e in (top_exponent, bottom_exponent)):
        raise LimitExceeded(f"the exponent of {brief(x)} is beyond ±{MAX_EXPONENT:,}; rescale it")
    divisor = Fraction(bottom or 1) * (100 if percent else 1)
    if divisor == 0:
        raise PurenbError(f"{brief(x)} divides by zero; check its denominator")
    return Fraction(top) / divisor


def with_decimal_point(text: str, decimal_comma: bool = False) -> str:
    """A number without its decimal comma or thousands separators. Other text is left alone.

    `decimal_comma` says that the writer is known to use one, which settles 1,234.

    >>> [with_decimal_point(text) for text in ("0,125", "1,234.5", "1.234,5", "1,234,567")]
    ['0.125', '1234.5', '1234.5', '1234567']
    """
    lead = r"[-+−]?[1-9][0-9]{0,2}"
    if re.fullmatch(lead + (r"\." if decimal_comma else ",") + "[0-9]{3}", text):
        raise PurenbError(
            f"{brief(text)} could be in thousands or have decimals; write it without the "
            "separator, or add a 0 at the end if it has decimals"
        )
    if re.fullmatch(r"[-+−]?[0-9]*,[0-9]+([eE][-+]?[0-9]+)? ?%?", text):
        return text.replace(",", ".")
    grouped = re.fullmatch(lead + r"([,.'’\s])[0-9]{3}((?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?)", text)
    if grouped and (grouped[2] or grouped[1] != "."):
        return text.replace(grouped[1], "").replace(",", ".")
    return text


def non_negative(x: Number, what: str) -> Fraction:
    """An exact number that is at least 0. `what` names it in an error."""
    try:
        value = exact(x)
    except PurenbError as error:
        raise type(error)(f"{what}: {error}") from None
    if value < 0:
        raise PurenbError(f"{what} is {plain(value)}, but it must be 0 or more")
    return value


def stated(x: Number, what: str) -> Fraction:
    """A probability or pseudo-count. A float such as 1/3, already rounded, is refused."""
    value = non_negative(x, what)
    if isinstance(x, float) and float(f"{x:.15g}") != x:
        meant = value.limit_denominator(10**6)
        raise PurenbError(
            f"{what} is the float {x}, which has already been rounded; "
            f'write the exact number as a string, such as "{meant or "1/3"}"'
        )
    return value


def chance(x: Number, what: str) -> Fraction:
    """A stated number between 0 and 1."""
    value = stated(x, what)
    if value > 1:
        raise PurenbError(f"{what} is {plain(value)}, above 1; for a percentage add a % sign")
    return value


def whole(x: Number, what: str) -> int:
    """A count: 0, 1, 2, ..."""
    if type(x) is int and x >= 0:
        return x
    value = non_negative(x, what)
    if value.denominator != 1:
        raise PurenbError(f"{what} is {plain(value)}, but it must be a whole number")
    return value.numerator


def whole_weights(weights: Mapping[Any, Fraction | int]) -> dict[Any, int]:
    """Integers in the same proportions.

    >>> whole_weights({"a": Fraction(1, 2), "b": Fraction(1, 3)})
    {'a': 3, 'b': 2}
    """
    scale = math.lcm(*{weight.denominator for weight in weights.values()})
    return {key: w.numerator * (scale // w.denominator) for key, w in weights.items()}


def net_powers(powers: Iterable[tuple[Fraction, int]]) -> Counter[int]:
    """Π value^power, not yet multiplied out: each integer in it, with its net exponent."""
    net: Counter[int] = Counter()
    for value, power in powers:
        net[value.numerator] += power
        net[value.denominator] -= power
    del net[1]
    return net


def check_budget(products: Iterable[Counter[int]]) -> None:
    """Refuse products, given as net powers, that would take too long to reduce."""
    bits = 0
    for net in products:
        if not net[0]:
            sizes = [power * base.bit_length() for base, power in net.items()]
            bits += max(sum(s for s in sizes if s > 0), -sum(s for s in sizes if s < 0))
    if bits > MAX_BITS:
        raise LimitExceeded(
            f"the exact answer needs integers of more than {MAX_BITS:,} bits; "
            "predict, predict_proba and bernoulli_nll work in logarithms and have no such limit"
        )


def product_of_powers(net: Counter[int]) -> Fraction:
    """Multiply out net powers. Reducing once, at the end, is what makes long products quick."""
    if net[0]:
        return Fraction(0)
    top = math.prod(base**power for base, power in net.items() if power > 0)
    bottom = math.prod(base**-power for base, power in net.items() if power < 0)
    return Fraction(top, bottom)


def precision(digits: int) -> Context:
    """A decimal context of our own, so that the caller's neither matters nor changes."""
    return Context(digits, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, capitals=0, clamp=0, traps=[])


def to_decimal(x: Value | int, digits: int = 28) -> Decimal:
    """The number to so many significant digits, however long its integers are."""
    if isinstance(x, Decimal):
        return precision(digits).plus(x)
    # Bits far below the precision cannot matter, and converting them would take long.
    keep = 4 * digits + 1_000
    cut_top = max(0, x.numerator.bit_length() - keep)
    cut_bottom = max(0, x.denominator.bit_length() - keep)
    wide = precision(digits + 20)
    value = wide.divide(x.numerator >> cut_top, x.denominator >> cut_bottom)
    return precision(digits).multiply(value, wide.power(2, cut_top - cut_bottom))


def fraction_text(x: Value | int) -> str:
    """Every digit of the number, in spite of Python's limit on `str(int)`."""
    if isinstance(x, Decimal):
        return precision(28).to_sci_string(x)
    if x.denominator != 1:
        return f"{fraction_text(x.numerator)}/{fraction_text(x.denominator)}"
    if x < 0:
        return "-" + fraction_text(-x)
    if x.numerator.bit_length() < 2_000:
        return str(x)
    half = x.numerator.bit_length() * 3 // 20  # A bit is about 3/10 of a digit.
    high, low = divmod(x.numerator, 10**half)
    return fraction_text(high) + fraction_text(low).zfill(half)


def decimal_text(x: Value | int, digits: int = 6) -> str:
    """The decimal form, with ≈ unless it is exact.

    >>> decimal_text(Fraction(1, 8)), decimal_text(Fraction(2, 3))
    ('0.125', '≈ 0.666667')
    """
    short = to_decimal(x, 8).normalize(precision(8))
    is_exact = not isinstance(x, Decimal) and abs(short.adjusted()) < 9_999 and Fraction(short) == x
    value = short if is_exact else to_decimal(x, digits)
    text = format(value, "f" if -5 < value.adjusted() < 12 else "e") if value else "0"
    return text if is_exact else f"≈ {text}"


def is_short(x: Value | int) -> bool:
    """Whether the number is a fraction that a person could copy down."""
    return not isinstance(x, Decimal) and abs(x.numerator) * x.denominator < 10**24


def plain(x: Value | int) -> str:
    """The fraction if it is short, else a decimal."""
    return fraction_text(x) if is_short(x) else decimal_text(x)


def beside(working: str, x: Value | int, digits: int = 6) -> str:
    """Some working, with the decimal that it comes to beside it."""
    decimal = decimal_text(x, digits)
    return f"{working} {decimal}" if decimal.startswith("≈") else f"{working} = {decimal}"


def show(x: Value | int, digits: int = 6) -> str:
    """The number for people to read.

    >>> show(Fraction(1, 4)), show(Fraction(1, 3)), show(Fraction(1, 3**9999))
    ('1/4 = 0.25', '1/3 ≈ 0.333333', '≈ 1.83897e-4771')
    """
    if isinstance(x, Decimal) or not is_short(x):
        return decimal_text(x, digits)
    return str(x) if x.denominator == 1 else beside(str(x), x, digits)
