"""A model's settings: reading them, and holding the training rows to the names in them."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Collection, Hashable, Iterable, Mapping
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction

from ..space import Space
from .decimals import precision, to_decimal
from .errors import PurenbError, brief, no_such
from .hints import Any, Categories, Number, Probabilities
from .rationals import non_negative, unrounded, whole
from .values import in_order, is_missing, require_collection

Settings = namedtuple(
    "Settings", "alpha prior_alpha prior categories unseen ddof min_variance gaussian"
)


def read_settings(
    *,
    alpha: Number = 0,
    prior_alpha: Number = 0,
    prior: Probabilities | None = None,
    categories: Categories | None = None,
    unseen: str = "error",
    ddof: Number = 0,
    min_variance: Number = 0,
    gaussian: Iterable[Hashable] = (),
) -> Settings:
    """Each setting in its exact form."""
    categories = categories or {}
    if not isinstance(categories, Mapping):
        raise PurenbError(f"categories maps a column to its values, unlike {brief(categories)}")
    settings = Settings(
        alpha=non_negative(unrounded(alpha), "alpha"),
        prior_alpha=non_negative(unrounded(prior_alpha), "prior_alpha"),
        prior=None if prior is None else Space(prior),
        categories={c: _distinct(categories[c], "categories") for c in categories} or None,
        unseen=unseen,
        ddof=whole(ddof, "ddof"),
        min_variance=non_negative(min_variance, "min_variance"),
        gaussian=_distinct(gaussian, "gaussian"),
    )
    if unseen not in ("error", "skip"):
        raise PurenbError(f'unseen is {brief(unseen)}, but it must be "error" or "skip"')
    if settings.prior and settings.prior_alpha:
        raise PurenbError("prior_alpha smooths counted priors, and prior replaces them; give one")
    both = [name for name in settings.gaussian if name in categories]
    if both:
        raise PurenbError(f"column {brief(both[0])} is in gaussian and categories; choose one")
    return settings


def check_columns(settings: Settings, columns: Collection[Hashable]) -> None:
    """Refuse a setting that names a column which no row has."""
    named = (*settings.gaussian, *(settings.categories or ()))
    lacking = [name for name in named if name not in columns]
    if lacking:
        raise no_such("column", lacking[0], columns)


def floor_under(columns: Iterable[list[tuple[Fraction, Fraction]]]) -> Decimal:
    """A min_variance that blurs nothing. Each column has a (mean, variance) for each class.

    It is under every variance that is not 0. Where two classes are both constant, the floor's
    standard deviation is at most a tenth of the gap between them.
    """
    limits = []
    for curves in columns:
        constants = sorted({mean for mean, variance in curves if variance == 0})
        limits += [((b - a) / 10) ** 2 for a, b in zip(constants, constants[1:])]
        limits += [variance for _, variance in curves if variance]
    least = to_decimal(min(limits, default=1))
    one_digit = precision(1)
    one_digit.rounding = ROUND_DOWN
    return one_digit.plus(least)


def _distinct(values: Iterable[Hashable], what: str) -> tuple[Any, ...]:
    require_collection(values, what)
    distinct = dict.fromkeys(values)
    if any(map(is_missing, distinct)):
        raise PurenbError(f"{what} holds None or NaN, which mean missing; leave them out")
    return tuple(in_order(distinct))
