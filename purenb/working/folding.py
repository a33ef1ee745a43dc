"""What stays on the board when a working has too many classes or factors to read."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal, localcontext
from typing import Any

from ..rationals import Value, precision, to_decimal
from .factors import Factor

MOST_CLASSES = 5
MOST_FACTORS = 25


def leading_classes(ranking: Mapping[Any, Value], winners: Sequence[Hashable]) -> list[Hashable]:
    """Every class if they fit; else the few that lead, best first."""
    if len(ranking) <= MOST_CLASSES:
        return list(ranking)
    ranked = sorted(ranking, key=lambda c: (c in winners, to_decimal(ranking[c])), reverse=True)
    return ranked[: MOST_CLASSES - 2]


def telling_factors(
    factors: Sequence[Factor], classes: Sequence[Hashable]
) -> tuple[list[Factor], list[Factor]]:
    """The factors to show and the rest. Zeros stay, then those that most separate the classes."""
    if len(factors) <= MOST_FACTORS:
        return list(factors), []

    def spread(index: int) -> Decimal:
        factor = factors[index]
        values = [to_decimal(factor.terms[label].value, 8) for label in classes]
        return (max(values) / min(values)) ** factor.power if min(values) else Decimal("Infinity")

    with localcontext(precision(8)):
        kept = set(sorted(range(len(factors)), key=spread, reverse=True)[: MOST_FACTORS - 5])
    shown = [factor for index, factor in enumerate(factors) if index in kept]
    return shown, [factor for index, factor in enumerate(factors) if index not in kept]


def folded(factors: Sequence[Factor], label: Hashable) -> Decimal:
    """The factors as one number, so that a column on the board still multiplies to its score."""
    with localcontext(precision(28)):
        product = Decimal(1)
        for factor in factors:
            product *= to_decimal(factor.terms[label].value) ** factor.power
        return product
