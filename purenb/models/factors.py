"""A likelihood's factors, as a working shows them. Every number is the likelihood's own."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from ..core.naive_bayes import Counted, Gaussian, Multinomial
from ..core.support.documents import occurrences
from ..core.support.errors import Undecided, brief
from ..core.support.hints import Label
from ..core.support.values import in_order
from ..working.factors import Count, Curve, Density, Factor


def factors_of(column: Any, cell: Any, classes: Sequence[Label]) -> list[Factor]:
    """The factors of a query's cell."""
    if column.continuous:
        x = column.read(cell)
        return [Factor(column.name, cell, {c: _density(column, x, c) for c in classes})]
    if column.counts_absence:
        return _of_presence(column, column.values.keys(), cell, classes)
    if isinstance(column, Multinomial):
        known = ((word, n) for word, n in occurrences(cell).items() if word in column.values)
        return [Factor(word, None, _counted(column, word, classes), n) for word, n in known]
    x = column.read(cell)
    return [Factor(column.name, cell, _counted(column, x, classes))] if x in column.values else []


def skipped_in(column: Any, cell: Any) -> dict[Any, str]:
    """What of a query's cell is no factor, and why."""
    if column.counts_absence or isinstance(column, Multinomial):
        unknown = (word for word in occurrences(cell) if word not in column.values)
        return dict.fromkeys(unknown, "not in the vocabulary")
    is_used = column.continuous or column.read(cell) in column.values
    return {} if is_used else {column.name: f"{brief(column.read(cell))} is in no training row"}


def zeros_of(column: Any, cell: Any, classes: Sequence[Label]) -> list[Factor]:
    """Some of the cell's factors, among which are all that are 0."""
    if column.counts_absence:
        words = {word for word in cell if word in column.values}
        return _of_presence(column, words.union(*map(column.required, classes)), cell, classes)
    return [] if column.continuous else factors_of(column, cell, classes)


def table_of(column: Any, classes: Sequence[Label]) -> list[Factor]:
    """A factor for every value."""
    if column.continuous:
        curves = _defined(column.curve, classes)
        return [
            Factor(column.name, None, {c: Curve(n.mean, n.variance) for c, n in curves.items()})
        ]
    values = in_order(column.values)
    if column.counts_absence or isinstance(column, Multinomial):
        return factors_of(column, values, classes)
    return [Factor(column.name, x, _counted(column, x, classes)) for x in values]


def _term(column: Counted, count: int, c: Label) -> Count:
    """A probability, with the counts behind it."""
    alpha = column.options.alpha
    return Count(column.share(count, c), count, column.totals[c], alpha, alpha * column.K)


def _counted(column: Counted, x: Any, classes: Sequence[Label]) -> dict[Any, Any]:
    return _defined(lambda c: _term(column, column.counts[c][x], c), classes)


def _of_presence(
    column: Counted, words: Collection[Any], document: Any, classes: Sequence[Label]
) -> list[Factor]:
    """A factor for each of these words: those that are present first."""
    term = cache(partial(_term, column))
    present = set(document).intersection(words)
    having = [
        Factor(word, "present", {c: term(column.counts[c][word], c) for c in classes})
        for word in in_order(present)
    ]
    return having + [
        Factor(w, "absent", {c: term(column.totals[c] - column.counts[c][w], c) for c in classes})
        for w in in_order(set(words) - present)
    ]


def _density(column: Gaussian, x: Any, c: Label) -> Density:
    curve = column.curve(c)
    return Density(curve.density(x).decimal(50), x, curve.mean, curve.variance)


def _defined(answer: Callable[[Any], Any], classes: Sequence[Label]) -> dict[Any, Any]:
    """The answer for each class that has one."""
    answers = {}
    for c in classes:
        with suppress(Undecided):
            answers[c] = answer(c)
    return answers
