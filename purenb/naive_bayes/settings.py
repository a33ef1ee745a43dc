"""A model's settings, checked once, when the model is made."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import PurenbError, brief, require_collection
from ..probability.space import Space
from ..rationals import non_negative, stated, whole
from .rows import in_order, is_missing


class Settings(NamedTuple):
    """The defaults are plain counting, as it is done by hand."""

    alpha: Fraction = Fraction(0)
    prior_alpha: Fraction = Fraction(0)
    prior: Space | None = None
    categories: dict[Any, tuple[Any, ...]] | None = None
    unseen: str = "error"
    ddof: int = 0
    min_variance: Fraction = Fraction(0)
    gaussian: tuple[Any, ...] = ()


def read_settings(given: Mapping[str, Any]) -> Settings:
    """Each setting in its exact, checked form."""
    settings = Settings(**{name: _READERS[name](value, name) for name, value in given.items()})
    if settings.prior is not None and settings.prior_alpha:
        raise PurenbError("prior_alpha smooths counted priors, and prior replaces them; give one")
    return settings


def _prior(prior: Any, name: str) -> Space | None:
    try:
        return None if prior is None else Space(prior)
    except PurenbError as error:
        raise type(error)(f"{name}: {error}") from None


def _categories(categories: Any, name: str) -> dict[Any, tuple[Any, ...]] | None:
    if categories is not None and not isinstance(categories, Mapping):
        raise PurenbError(f"{name} maps a column to its values, unlike {brief(categories)}")
    columns = categories or {}
    return {c: _distinct(columns[c], f"the {name} of {brief(c)}") for c in columns} or None


def _distinct(values: Iterable[Hashable], name: str) -> tuple[Any, ...]:
    require_collection(values, name)
    distinct = dict.fromkeys(values)
    if any(map(is_missing, distinct)):
        raise PurenbError(f"{name} holds None or NaN, which mean missing; leave them out")
    return tuple(in_order(distinct))


def _unseen(choice: str, name: str) -> str:
    if choice not in ("error", "skip"):
        raise PurenbError(f'{name} is {brief(choice)}, but it must be "error" or "skip"')
    return choice


_READERS: dict[str, Any] = {
    "alpha": stated,
    "prior_alpha": stated,
    "prior": _prior,
    "categories": _categories,
    "unseen": _unseen,
    "ddof": whole,
    "min_variance": non_negative,
    "gaussian": _distinct,
}
