"""The pieces of a working: a Factor is one line of it, and holds one term for each class."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Union

from ..errors import brief
from ..rationals import beside, decimal_text, fraction_text, plain, show, to_decimal


class Count(NamedTuple):
    """A counted probability: value = (count + pseudo_count) / (total + pseudo_total)."""

    value: Fraction
    count: int  # type: ignore[assignment]  # It hides tuple.count, which nobody needs here.
    total: int
    pseudo_count: Fraction
    pseudo_total: Fraction

    def __str__(self) -> str:
        count, total = plain(self.count), plain(self.total)
        pseudo_count, pseudo_total = plain(self.pseudo_count), plain(self.pseudo_total)
        if self.pseudo_total:
            return beside(f"({count}+{pseudo_count})/({total}+{pseudo_total})", self.value, 4)
        return beside(f"{count}/{total}", self.value, 4)


class Given(NamedTuple):
    """A probability that was stated, not counted."""

    value: Fraction

    def __str__(self) -> str:
        return show(self.value, 4)


class Density(NamedTuple):
    """The height at x of the bell curve with this mean and variance."""

    value: Decimal
    x: Fraction
    mean: Fraction
    variance: Fraction

    def __str__(self) -> str:
        mean, variance = (decimal_text(x, 4).lstrip("≈ ") for x in (self.mean, self.variance))
        return beside(f"N(μ={mean}, σ²={variance})", self.value, 4)


Term = Union[Count, Given, Density]


class Factor(NamedTuple):
    """What one column or word contributes to each class's score: terms[class].value ** power."""

    name: Hashable
    value: Any  # What was observed; None where the name says it all.
    terms: Mapping[Any, Term]
    power: int = 1

    def title(self, given: str = "class") -> str:
        """The factor in textbook notation, such as P(offer=Yes | class)."""
        event = name_of(self.name)
        if self.value is not None:
            event += "=" + name_of(self.value)
        return f"P({event} | {given})" + (f"^{plain(self.power)}" if self.power != 1 else "")

    def is_zero(self, label: Hashable) -> bool:
        """Whether it rules the class out. A density never does, however small it is."""
        term = self.terms[label]
        return not isinstance(term, Density) and term.value == 0


def name_of(value: object) -> str:
    """A label, column or value as text."""
    if isinstance(value, (Fraction, int)) and not isinstance(value, bool):
        return plain(value)
    return brief(value) if isinstance(value, tuple) else str(value)


def names_of(labels: Mapping[Any, object]) -> dict[Any, str]:
    """A different text for each label, even for 1 and "1"."""
    names = {label: name_of(label) for label in labels}
    return names if len(set(names.values())) == len(names) else {k: repr(k) for k in labels}


def term_dict(term: Term) -> dict[str, str]:
    """The term's fields as JSON strings."""
    return {
        field: fraction_text(to_decimal(x) if isinstance(x, Decimal) else x)
        for field, x in term._asdict().items()
    }
