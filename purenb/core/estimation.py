"""From data to parameters: likelihood, maximum likelihood (MLE) and maximum a posteriori (MAP)."""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import localcontext
from fractions import Fraction
from operator import attrgetter

from .support.decimals import plain, precision, to_decimal
from .support.errors import PurenbError
from .support.frames import plain_column
from .support.hints import Number
from .support.products import Product, exp, power, sqrt
from .support.rationals import bias, exact, non_negative, unrounded, whole

PI = Fraction("3.14159265358979323846264338327950288419716939937510582097494")


def bernoulli_likelihood(p: Number, heads: Number, tails: Number) -> Fraction:
    """L(p) = p^heads (1 − p)^tails: the chance of one particular sequence of tosses.

    >>> bernoulli_likelihood("0.5", 7, 3)
    Fraction(1, 1024)
    """
    p = bias(p)
    heads = whole(heads, "heads")
    tails = whole(tails, "tails")
    return (power(p, heads) * power(1 - p, tails)).fraction()


def bernoulli_nll(p: Number, heads: Number, tails: Number) -> float:
    """−ln L(p) = −heads ln p − tails ln(1 − p). It is infinite where L(p) is 0."""
    p = bias(p)
    heads = whole(heads, "heads")
    tails = whole(tails, "tails")
    return 0.0 - _log_power(p, heads) - _log_power(1 - p, tails)


def bernoulli_mle(heads: Number, tails: Number) -> Fraction:
    """The p at which L(p) is greatest: the share of heads."""
    heads = whole(heads, "heads")
    tails = whole(tails, "tails")
    if heads + tails == 0:
        raise PurenbError("with no tosses every p is equally likely; give at least one")
    return Fraction(heads, heads + tails)


class _Curve:
    """A distribution that is fixed by its two parameters, and compares by them."""

    _names: tuple[str, str]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __setattr__(self, name: str, value: object) -> None:
        if name in self._names and name in vars(self):
            raise AttributeError(f"{name} cannot be changed; make a new {type(self).__name__}")
        super().__setattr__(name, value)

    def _values(self) -> object:
        return attrgetter(*self._names)(self)


class Beta(_Curve):
    """A belief about a coin's bias, with density ∝ p^(a − 1) (1 − p)^(b − 1).

    >>> belief = Beta(5, 5).update(7, 3)
    >>> belief, belief.mode, belief.mean
    (Beta(12, 8), Fraction(11, 18), Fraction(3, 5))
    """

    _names = "a", "b"

    def __init__(self, a: Number, b: Number) -> None:
        self.a = non_negative(unrounded(a), "a")
        self.b = non_negative(unrounded(b), "b")
        if self.a == 0 or self.b == 0:
            raise PurenbError("Beta's a and b must be above 0; the flat prior is Beta(1, 1)")

    def update(self, heads: Number, tails: Number) -> Beta:
        """The posterior. Multiplying by the likelihood adds the counts to the exponents."""
        return Beta(self.a + whole(heads, "heads"), self.b + whole(tails, "tails"))

    @property
    def mean(self) -> Fraction:
        """a / (a + b)."""
        return self.a / (self.a + self.b)

    @property
    def mode(self) -> Fraction:
        """The peak, (a − 1) / (a + b − 2). For a posterior this is the MAP estimate."""
        a = self.a
        b = self.b
        if a > 1 and b > 1:
            return (a - 1) / (a + b - 2)
        if a == b or max(a, b) < 1:
            raise PurenbError(f"{self} has no single peak, so no unique mode; use .mean")
        return Fraction(0 if a < b else 1)

    def pdf(self, p: Number) -> Fraction | float:
        """The density at p: exact if a and b are whole numbers, else a float."""
        p = bias(p)
        a, b = self.a, self.b
        if a.denominator == b.denominator == 1:
            shape = bernoulli_likelihood(p, a - 1, b - 1)
            return shape * (a + b - 1) * math.comb(int(a + b - 2), int(a - 1))
        log_area = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
        return math.exp(_log_power(p, a - 1) + _log_power(1 - p, b - 1) - log_area)

    def __repr__(self) -> str:
        return f"Beta({plain(self.a)}, {plain(self.b)})"


class Normal(_Curve):
    """The bell curve. Its second parameter is the variance σ², not the standard deviation.

    >>> Normal.fit([1, 2, 6])
    Normal(mean=3, variance=14/3)
    """

    _names = "mean", "variance"

    def __init__(self, mean: Number, variance: Number) -> None:
        self.mean = exact(mean)
        self.variance = non_negative(variance, "the variance")
        if self.variance == 0:
            raise PurenbError("a variance of 0 has no density; the values must not all be equal")

    @staticmethod
    def fit(data: Iterable[Number], *, ddof: Number = 0) -> Normal:
        """μ = Σ x / n and σ² = Σ (x − μ)² / (n − ddof). With ddof 0 these are the MLE."""
        xs = _measurements(data)
        ddof = whole(ddof, "ddof")
        n = len(xs)
        if n <= ddof:
            raise PurenbError(f"{n} values are too few for ddof {ddof}; give more, or lower ddof")
        mean = sum(xs, Fraction(0)) / n
        return Normal(mean, sum(((x - mean) ** 2 for x in xs), Fraction(0)) / (n - ddof))

    def density(self, x: Fraction) -> Product:
        """p(x) = exp(−(x − μ)² / 2σ²) / √(2πσ²)."""
        return exp(-((x - self.mean) ** 2) / (2 * self.variance)) / sqrt(2 * PI * self.variance)

    def pdf(self, x: Number) -> float:
        """The density at x, as a float. Unlike a probability, it can exceed 1."""
        return float(self.density(exact(x)).decimal())

    def log_likelihood(self, data: Iterable[Number]) -> float:
        """ln Π pdf(x) = −(n ln(2πσ²) + Σ (x − μ)² / σ²) / 2."""
        xs = _measurements(data)
        distance = sum((x - self.mean) ** 2 for x in xs) / self.variance
        with localcontext(precision(28)):
            spread = to_decimal(2 * PI * self.variance).ln()
            return float(-(len(xs) * spread + to_decimal(distance)) / 2)

    def __repr__(self) -> str:
        return f"Normal(mean={plain(self.mean)}, variance={plain(self.variance)})"


def _log_power(base: Fraction, n: Fraction | int) -> float:
    """ln(base^n), where 0^0 is 1."""
    context = precision(60)
    return float(context.multiply(to_decimal(n), context.ln(to_decimal(base, 60)))) if n else 0.0


def _measurements(data: Iterable[Number]) -> list[Fraction]:
    return [exact(x) for x in plain_column(data, "the measurements")]
