"""What is shown when a working has too many classes or factors to read."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from decimal import Decimal, localcontext

from ..core.support.decimals import precision, to_decimal
from .factors import Factor
from .numbers import ByClass

MOST_CLASSES = 5
MOST_FACTORS = 25


def leading_classes(ranking: ByClass, winners: Sequence[Hashable]) -> list[Hashable]:
    """Every class if they fit; else the few that lead, best first."""
    if len(ranking) <= MOST_CLASSES:
        return list(ranking)
    ranked = sorted(ranking, key=lambda c: (c in winners, to_decimal(ranking[c])), reverse=True)
    return ranked[: MOST_CLASSES - 2]


def telling_factors(
    factors: Sequence[Factor], classes: Sequence[Hashable], ranked: bool
) -> tuple[list[Factor], list[Factor]]:
    """The factors to show and the rest. Zeros stay, then those that most separate the classes."""

    def odds(index: int) -> Decimal:
        factor = factors[index]
        values = [to_decimal(factor.terms[label].value, 8) for label in classes]
        return (max(values) / min(values)) ** factor.power if min(values) else Decimal("Infinity")

    with localcontext(precision(8)):
        order = sorted(range(len(factors)), key=odds, reverse=True)
    room = len(order) if len(order) <= MOST_FACTORS else MOST_FACTORS - 5
    shown = order[:room] if ranked else sorted(order[:room])
    return [factors[i] for i in shown], [factors[i] for i in sorted(order[room:])]


def combined(factors: Sequence[Factor], label: Hashable) -> Decimal:
    """The factors as one number, so that a column of the table still multiplies to its score."""
    with localcontext(precision(28)):
        product = Decimal(1)
        for factor in factors:
            product *= to_decimal(factor.terms[label].value) ** factor.power
        return product
