"""The export of a model with measurements. Its file adds up logarithms, in floats.

    ln p(x | c) = −½ ln(2πσ²) − ((x − μ) / √(2σ²))²

The logarithm and the root are constants, so the board only subtracts, multiplies and adds.
Classes are compared in pairs, a column at a time, by a² − b² = (a − b)(a + b). So a column that is
far from every class does not drown the others.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import partial
from itertools import combinations, starmap
from typing import Any

from ..core.estimation import PI
from ..core.naive_bayes import Categorical, Gaussian
from ..core.support.decimals import precision, to_decimal
from ..core.support.errors import PurenbError, Undecided, brief
from ..core.support.hints import Label
from ..core.support.values import in_order
from .base import Model

NEEDS = (
    "It has measurements, so it computes in floats, which on many boards have only 7 digits. Its\n"
    "label may differ from the library's where two classes nearly tie, or would if a measurement\n"
    "or a mean were changed in its last digit."
)
Curve = tuple[float, ...]  # μ, 1 / √(2σ²), and the logarithm of the density at μ.
SINGLE = 2**-23  # The last digit of a single-precision float, as a share of the whole.

CODE = '''
def predict_one(row):
    """The most probable label."""
    logs = _logs(row)
    return CLASSES[logs.index(max(logs))]


def probabilities(row):
    """Each label with its posterior, as a float."""
    logs = _logs(row)
    best = max(logs)
    shares = [2.718281828459045 ** (log - best) for log in logs]
    total = sum(shares)
    return {label: share / total for label, share in zip(CLASSES, shares)}


def scores(row):
    raise ValueError("a model with measurements has no whole-number scores; use probabilities")


def _logs(row):
    # The logarithm of each class's score, apart from a term that all of them share.
    logs, measured = [_log(x) for x in PRIOR], []
    for i, value in _cells(row):
        terms = TABLES[i] if i in MEASURED else _lookup(i, value)
        if isinstance(terms, str):
            raise ValueError(terms)
        if i in MEASURED:
            measured.append((_measurement(i, value), terms))
        elif terms:
            logs = [log + _log(term) for log, term in zip(logs, terms)]
    possible = [c for c, log in enumerate(logs) if log != _log(None)]
    if not possible:
        raise ValueError("every score is 0; export a model fitted with alpha=1")
    best = possible[0]
    for c in possible:
        if logs[c] - logs[best] + _lead(measured, c, best) > 0:
            best = c
    for c in possible:
        logs[c] += max(-1e30, min(_lead(measured, c, best), 1e30))
    return logs


def _lead(measured, c, d):
    # ln(c's density / d's). Far from both the squares overflow, and all distances are shrunk alike.
    for step in range(60):
        shrink, lead = 1e-6**step, 0.0
        for x, curves in measured:
            (m, s, peak), (n, t, other_peak) = curves[c], curves[d]
            x, m, n = x * shrink, m * shrink, n * shrink
            # The difference of the two distances, found without subtracting large numbers.
            gap = (x - (m if s > t else n)) * (s - t) + (n - m) * min(s, t)
            lead += peak - other_peak - gap * ((x - m) * s + (x - n) * t)
        if lead == lead:
            return lead
    raise ValueError("the model's numbers are beyond the range of floats here")


def _log(term):
    return float("-inf") if term is None else term


def _measurement(i, value):
    if i in BLURRED and float(16777216) + 1 == 16777216:
        advice = "subtract an offset from it or rescale it, and fit again"
        raise ValueError("floats here are too short for column %r; %s" % (COLUMNS[i], advice))
    try:
        top, bottom = (value, 1) if isinstance(value, float) else _exact(value)
        x = top / bottom
        if x - x == 0:
            return x
    except (TypeError, OverflowError):
        pass
    raise ValueError("column %r holds %r, which is not a finite number" % (COLUMNS[i], value))
'''


def _needs_double_precision(terms: Any) -> bool:
    return isinstance(terms, tuple) and any(starmap(_are_blurred, combinations(terms, 2)))


def _are_blurred(a: Curve, b: Curve) -> bool:
    """Whether 7 digits are too few for what sets two curves apart, or they are out of range."""
    mean, scale, _ = a
    other_mean, other_scale, _ = b
    difference = max(abs(mean - other_mean), 1 / scale, 1 / other_scale)
    is_in_range = 1e-30 < difference < 1e30
    return a != b and (100 * SINGLE * abs(mean) > difference or not is_in_range)


def tables(model: Model) -> dict[str, object]:
    """The constants that CODE needs. Where the library has no answer, they hold the reason."""

    def table(column: object) -> object:
        if isinstance(column, Gaussian):
            return _for_each_class(model, partial(_curve, column))
        assert isinstance(column, Categorical)
        values = in_order(column.values)
        return {x: _for_each_class(model, partial(_log_likelihood, column, x)) for x in values}

    terms = tuple(map(table, model.columns.values()))
    return {
        "PRIOR": tuple(_log(model.prior(c)) for c in model.classes),
        "MEASURED": tuple(i for i, each in enumerate(model.columns.values()) if each.continuous),
        "BLURRED": tuple(i for i, each in enumerate(terms) if _needs_double_precision(each)),
        "TABLES": terms,
    }


def _for_each_class(model: Model, term: Callable[[Label], Any]) -> Any:
    try:
        return tuple(map(term, model.classes))
    except Undecided as error:
        return str(error)


def _curve(column: Gaussian, c: Label) -> Curve:
    curve = column.curve(c)
    with localcontext(precision(28)):
        scale = 1 / to_decimal(2 * curve.variance).sqrt()
        peak = -to_decimal(2 * PI * curve.variance).ln() / Decimal(2)
    numbers = tuple(map(float, (to_decimal(curve.mean), scale, peak)))
    if not all(map(math.isfinite, numbers)) or numbers[1] == 0:
        raise PurenbError(f"column {brief(column.name)} is beyond the range of floats; rescale it")
    return numbers


def _log_likelihood(column: Categorical, x: Label, c: Label) -> float | None:
    return _log(column.P(x, c))


def _log(probability: Fraction) -> float | None:
    """None stands for ln 0."""
    return float(precision(28).ln(to_decimal(probability))) if probability else None
