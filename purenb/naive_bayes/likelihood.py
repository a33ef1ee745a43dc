"""What every likelihood shares: a tally for each class, and the step from counts to chances."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..errors import Undecided, brief
from ..probability.space import Space
from ..working.factors import Count, Factor, Term
from .rows import in_order
from .settings import Settings

if TYPE_CHECKING:
    from random import Random

Tally = Counter[Any]
Explanation = tuple[list[Factor], dict[Any, str]]  # The factors, and what was skipped and why.


@lru_cache(maxsize=4096)  # Thousands of words share the same few counts.
def smoothed(count: int, total: int, alpha: Fraction, k: int) -> Count:
    """(count + α) / (total + αK): as if each of the K values had been seen α more times.

    >>> print(smoothed(1, 3, alpha=Fraction(1), k=2))
    (1+1)/(3+2) = 0.4
    """
    return Count((count + alpha) / (total + alpha * k), count, total, alpha, alpha * k)


class Likelihood:
    """P(cell | class) for one column, or for the words of a document.

    All that it knows is in `tallies`. Tallies add, which is why a model can go on learning
    and two models can merge.
    """

    def __init__(self, column: Hashable, settings: Settings, class_sizes: Tally) -> None:
        self.column = column
        self.settings = settings
        self.class_sizes = class_sizes
        self.tallies: defaultdict[Any, Tally] = defaultdict(Counter)
        self.totals: Tally = Counter()
        self.values: set[Any] = set()  # Every value or word seen in any class.

    def count(self, tally: Tally, cells: Iterable[Any]) -> None:
        """Record cells in a tally, which is not yet part of the model."""
        raise NotImplementedError

    def read(self, cell: Any) -> Any:
        """The value that a cell stands for."""
        return cell

    def term(self, value: Any, label: Hashable) -> Term:
        """P(value | label)."""
        raise NotImplementedError

    def explain(self, cell: Any, classes: Sequence[Hashable]) -> Explanation:
        """The factors that a query's cell contributes."""
        return [Factor(self.column, cell, {c: self.term(cell, c) for c in classes})], {}

    def draw(self, label: Hashable, n: int, rng: Random, length: int | None) -> list[Any]:
        """n random cells from this class. `length` is for documents."""
        raise NotImplementedError

    def could_count(self, tally: Tally, rows: int) -> bool:
        """Whether so many rows could have produced this tally, which was read from a file."""
        return all(type(count) is int and count > 0 for count in tally.values())

    def add(self, label: Hashable, tally: Tally) -> None:
        """Take a tally into the model."""
        self.tallies[label].update(tally)
        self.totals[label] += sum(tally.values())
        self.values.update(tally)

    def distribution(self, label: Hashable) -> Space:
        """P(value | label) for every value: the class-conditional table."""
        return Space({value: self.term(value, label).value for value in in_order(self.values)})

    def share(self, count: int, total: int, k: int, label: Hashable) -> Count:
        """The smoothed share, unless that would be 0/0."""
        if total == 0 and self.settings.alpha == 0:
            raise Undecided(
                f"class {brief(label)} has no values for {brief(self.column)}, so its likelihood "
                "is 0/0; leave that out of the query, or smooth with alpha=1"
            )
        return smoothed(count, total, self.settings.alpha, k)
