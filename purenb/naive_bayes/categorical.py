"""The categorical likelihood, for a column that takes one of K values.

P(value | class) = (rows of the class with that value + α) / (rows with any value + αK)
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..errors import PurenbError, Undecided, brief, did_you_mean, listing
from ..working.factors import Count
from .likelihood import Explanation, Likelihood, Tally
from .rows import in_order, is_missing
from .settings import Settings

if TYPE_CHECKING:
    from random import Random


class Categories(Likelihood):
    def __init__(self, column: Hashable, settings: Settings, class_sizes: Tally) -> None:
        super().__init__(column, settings, class_sizes)
        self.declared = column in (settings.categories or {})
        self.values.update((settings.categories or {}).get(column, ()))

    def term(self, value: Any, label: Hashable) -> Count:
        count = self.tallies[label][self.read(value)]
        return self.share(count, self.totals[label], len(self.values), label)

    def count(self, tally: Tally, cells: Iterable[Any]) -> None:
        for cell, times in Counter(cells).items():
            if not is_missing(cell):
                value = self.read(cell)
                if self.declared and value not in self.values:
                    raise PurenbError(f"{self._stranger(value)}; add it to categories")
                tally[value] += times

    def explain(self, cell: Any, classes: Sequence[Hashable]) -> Explanation:
        if self.read(cell) in self.values:
            return super().explain(cell, classes)
        if self.settings.unseen == "skip":
            return [], {self.column: f"{brief(cell)} is in no training row"}
        raise Undecided(f'{self._stranger(cell)}; to leave the column out, use unseen="skip"')

    def draw(self, label: Hashable, n: int, rng: Random, length: int | None) -> list[Any]:
        return self.distribution(label).sample(n, rng=rng) if self.values else [None] * n

    def could_count(self, tally: Tally, rows: int) -> bool:
        known = not self.declared or self.values.issuperset(tally)
        return super().could_count(tally, rows) and known and sum(tally.values()) <= rows

    def read(self, cell: Any) -> Hashable:
        try:
            hash(cell)
        except TypeError:
            raise PurenbError(
                f"{brief(cell)} in column {brief(self.column)} is not hashable; use a str or tuple"
            ) from None
        return cell  # type: ignore[no-any-return]

    def _stranger(self, value: Hashable) -> str:
        # Looking for a near miss among thousands of values would slow a run with many strangers.
        near = did_you_mean(value, self.values) if len(self.values) < 30 else ""
        return (
            f"column {brief(self.column)} has no value {brief(value)}{near}; "
            f"its known values are {listing(in_order(self.values))}"
        )
