"""The multinomial likelihood, for documents in which repeats matter.

P(word | class)     = (its occurrences in the class + α) / (all words in the class + αV)
P(document | class) = Π P(word | class) ^ (its occurrences in the document)

V is the size of the vocabulary. The number of ways to order the words is left out: it is the
same for every class, so it cancels from the posterior.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..working.factors import Count, Factor
from .likelihood import Explanation, Likelihood, Tally
from .rows import Bag, in_order

if TYPE_CHECKING:
    from random import Random


class WordCounts(Likelihood):
    def term(self, value: Any, label: Hashable) -> Count:
        return self.chance(self.tallies[label][value], label)

    def chance(self, occurrences: int, label: Hashable) -> Count:
        """The term of a word that occurs so often in the class."""
        return self.share(occurrences, self.totals[label], len(self.values), label)

    def count(self, tally: Tally, cells: Iterable[Bag]) -> None:
        for bag in cells:
            tally.update(bag)

    def explain(self, cell: Bag, classes: Sequence[Hashable]) -> Explanation:
        occurrences = +Counter(cell if isinstance(cell, (list, dict)) else in_order(cell))
        factors = [
            Factor(word, None, {c: self.term(word, c) for c in classes}, power=times)
            for word, times in occurrences.items()
            if word in self.values
        ]
        unknown = [word for word in occurrences if word not in self.values]
        return factors, dict.fromkeys(unknown, "not in the vocabulary")

    def draw(self, label: Hashable, n: int, rng: Random, length: int | None) -> list[Any]:
        if length is None:
            length = round(self.totals[label] / self.class_sizes[label])
        drawn = self.distribution(label).sample(n * length, rng=rng) if length else []
        return [Counter(drawn[i * length : (i + 1) * length]) for i in range(n)]
