"""The Bernoulli likelihood, for things that are either there or not. K is always 2.

P(yes | class) = (rows of the class with a yes + α) / (rows + 2α)

For a document, every word of the vocabulary is such a question, so absent words count too.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from ..errors import PurenbError, brief
from ..working.factors import Count, Factor
from .categorical import Categories
from .likelihood import Explanation, Likelihood, Tally
from .rows import Bag, in_order
from .settings import Settings

if TYPE_CHECKING:
    from random import Random

YES_OR_NO: dict[Any, bool] = {
    **dict.fromkeys([True, "1", "yes", "y", "true"], True),
    **dict.fromkeys([False, "0", "no", "n", "false"], False),
}


def yes_or_no(cell: Hashable) -> bool | None:
    """What a cell says, or None if it is neither."""
    return YES_OR_NO.get(cell.lower() if isinstance(cell, str) else cell)


class YesNo(Categories):
    """A column of yes and no: a categorical column whose two values are known in advance."""

    def __init__(self, column: Hashable, settings: Settings, class_sizes: Tally) -> None:
        super().__init__(column, settings, class_sizes)
        self.declared, self.values = True, {False, True}

    def read(self, cell: Any) -> bool:
        answer = yes_or_no(super().read(cell))
        if answer is None:
            raise PurenbError(
                f"column {brief(self.column)} holds {brief(cell)}, which is not yes/no, y/n, "
                "true/false or 1/0; correct it, or use the categorical model"
            )
        return answer


class WordPresence(Likelihood):
    """Which words a document has. A tally counts documents, not occurrences."""

    def __init__(self, column: Hashable, settings: Settings, class_sizes: Tally) -> None:
        super().__init__(column, settings, class_sizes)
        # Kept up to date, so that scoring absent words need not walk the vocabulary.
        self._histograms: defaultdict[Any, Tally] = defaultdict(Counter)

    def term(self, value: Any, label: Hashable, present: bool = True) -> Count:
        return self.chance(self.tallies[label][value], label, present)

    def chance(self, having: int, label: Hashable, present: bool = True) -> Count:
        """The term of a word that `having` of the class's documents have."""
        documents = self.class_sizes[label]
        return self.share(having if present else documents - having, documents, 2, label)

    def count(self, tally: Tally, cells: Iterable[Bag]) -> None:
        tally.update(chain.from_iterable(map(set, cells)))

    def explain(self, cell: Bag, classes: Sequence[Hashable]) -> Explanation:
        unknown = in_order(set(cell) - self.values)
        factors = self.factors(self.values, set(cell), classes)
        return factors, dict.fromkeys(unknown, "not in the vocabulary")

    def factors(self, words: set[Any], present: set[Any], classes: Sequence[Any]) -> list[Factor]:
        """A factor for each of these words: those that are present first."""
        return [
            Factor(word, state, {c: self.term(word, c, state == "present") for c in classes})
            for state, some in (("present", words & present), ("absent", words - present))
            for word in in_order(some)
        ]

    def draw(self, label: Hashable, n: int, rng: Random, length: int | None) -> list[Any]:
        chances = [(word, self.term(word, label).value) for word in in_order(self.values)]
        return [
            {word for word, p in chances if rng.randrange(p.denominator) < p.numerator}
            for _ in range(n)
        ]

    def could_count(self, tally: Tally, rows: int) -> bool:
        return super().could_count(tally, rows) and max(tally.values(), default=0) <= rows

    def histogram(self, label: Hashable) -> dict[int, int]:
        """Count → how many words of the vocabulary have that count in the class."""
        return {0: len(self.values) - len(self.tallies[label]), **self._histograms[label]}

    def add(self, label: Hashable, tally: Tally) -> None:
        counts, histogram = self.tallies[label], self._histograms[label]
        histogram -= Counter(filter(None, map(counts.get, tally)))
        super().add(label, tally)
        histogram.update(map(counts.get, tally))
