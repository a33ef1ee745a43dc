"""A tally is one class's counts in one column, as they are saved."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import Any

from ..core.naive_bayes import Multinomial, YesNo
from ..core.support.hints import Label


def tally_of(column: Any, c: Label) -> Counter[Any]:
    if not column.continuous:
        return +Counter(column.counts[c])
    named = {"n": column.n[c], "sum": column.sums[c], "squares": column.squares[c]}
    return Counter({name: number for name, number in named.items() if number})


def size_of(column: Any, tally: Counter[Any]) -> int:
    """How many values or words it holds."""
    return tally["n"] if column.continuous else sum(tally.values())


def restore(column: Any, c: Label, tally: Counter[Any], rows: int) -> None:
    if column.continuous:
        column.record(c, tally["n"], tally["sum"], tally["squares"])
    else:
        column.record(c, tally, rows if column.counts_absence else sum(tally.values()))


def could_count(column: Any, tally: Counter[Any], rows: int) -> bool:
    """Whether so many rows could have produced the tally."""
    if column.continuous:
        return _could_be_sums(tally, rows)
    if not all(type(count) is int and count > 0 for count in tally.values()):
        return False
    if column.counts_absence:
        return max(tally.values(), default=0) <= rows
    is_closed = column.declared is not None or isinstance(column, YesNo)
    are_known = not is_closed or tally.keys() <= column.values.keys()
    return isinstance(column, Multinomial) or (are_known and sum(tally.values()) <= rows)


def _could_be_sums(tally: Counter[Any], rows: int) -> bool:
    n = tally["n"]
    total = tally["sum"]
    squares = tally["squares"]
    return (
        tally.keys() <= {"n", "sum", "squares"}
        and type(n) is int
        and {type(total), type(squares)} <= {int, Fraction}
        and 0 <= n <= rows
        # A variance is never negative, and fewer than two values have none.
        and (n * squares >= total**2 if n > 1 else squares == total**2 == n * squares)
    )
