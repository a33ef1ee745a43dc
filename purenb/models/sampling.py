"""Random rows from a model: draw a class, and then each column given the class."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..core.naive_bayes import Multinomial, NaiveBayes
from ..core.space import Space
from ..core.support.hints import Label, Number, Random
from ..core.support.values import in_order


def sample(
    model: NaiveBayes, n: Number, rng: Random | None, length: Callable[[Label], int]
) -> list[tuple[Any, Any]]:
    """n (row, label) pairs. `length` gives how many words a document of a class has."""
    import random  # It is slow to import, and most programs never sample.

    rng = rng or random.Random()
    labels = model.prior_.sample(n, rng=rng)
    cells = {
        c: [_cells(column, c, size, rng, length(c)) for column in model.columns.values()]
        for c, size in Counter(labels).items()
    }
    return [(model._reader.row([drawn.pop() for drawn in cells[c]]), c) for c in labels]


def _cells(column: Any, c: Label, n: int, rng: Random, length: int) -> list[Any]:
    if column.continuous:
        curve = column.curve(c)
        return [rng.normalvariate(float(curve.mean), math.sqrt(curve.variance)) for _ in range(n)]
    is_of_words = isinstance(column, Multinomial)
    if is_of_words and length == 0:
        return [Counter() for _ in range(n)]
    chances = {x: column.share(column.counts[c][x], c) for x in in_order(column.values)}
    if column.counts_absence:
        return [
            {word for word, p in chances.items() if rng.randrange(p.denominator) < p.numerator}
            for _ in range(n)
        ]
    if is_of_words:
        drawn = Space(chances).sample(n * length, rng=rng)
        return [Counter(drawn[i * length : (i + 1) * length]) for i in range(n)]
    return Space(chances).sample(n, rng=rng) if chances else [None] * n
