"""The naive assumption: how far it is from the data, and how many parameters it saves."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import NamedTuple

from ..errors import PurenbError, Undecided, brief, no_such
from ..rationals import Number, check_budget, net_powers, whole
from .rows import Row, Table, chunks, in_order, is_missing


class Assumption(NamedTuple):
    observed: Fraction
    assumed: Fraction


class Parameters(NamedTuple):
    full: int
    naive: int


def naive_assumption(
    rows: Iterable[Row], labels: Iterable[Hashable], row: Row, label: Hashable
) -> Assumption:
    """P(row | label) twice: counted as a whole, and as the product over its columns.

    A training row that lacks a value is left out of each share that needs that value.

    >>> naive_assumption([(0, 0), (1, 1)], ["A", "A"], (1, 1), "A")
    Assumption(observed=Fraction(1, 2), assumed=Fraction(1, 4))
    """
    members, query = _class_and_query(rows, labels, row, label)

    def share(columns: Iterable[Hashable]) -> Fraction:
        known = [m for m in members if not any(is_missing(m.get(column)) for column in columns)]
        if not known:
            raise Undecided(f"no row of {brief(label)} has all of {brief(columns)}; ask for fewer")
        matching = [m for m in known if all(m[column] == query[column] for column in columns)]
        return Fraction(len(matching), len(known))

    product = math.prod((share([column]) for column in query), start=Fraction(1))
    return Assumption(observed=share(list(query)), assumed=product)


def parameter_counts(*, classes: Number, features: Number, values: Number = 2) -> Parameters:
    """How many free numbers P(X, Y) has, without and with the naive assumption.

    >>> parameter_counts(classes=4, features=25, values=2)
    Parameters(full=134217727, naive=103)
    """
    K, P, V = whole(classes, "classes"), whole(features, "features"), whole(values, "values")
    if K == 0 or V == 0:
        raise PurenbError("classes and values must each be at least 1")
    check_budget([net_powers([(Fraction(V), P)])])
    # A distribution sums to 1, so its last entry is never free.
    return Parameters(full=K * V**P - 1, naive=(K - 1) + K * P * (V - 1))


def _class_and_query(
    rows: Iterable[Row], labels: Iterable[Hashable], row: Row, label: Hashable
) -> tuple[list[Row], Row]:
    """The class's rows and the query's given values, all as mappings."""
    table, members, classes = Table(), [], set()
    for some_rows, some_labels in chunks(rows, labels):
        table.learn(some_rows)
        members += [table.named(r) for r, its in zip(some_rows, some_labels) if its == label]
        classes.update(some_labels)
    if not members:
        raise no_such("class", label, in_order(classes))
    return members, {c: value for c, value in table.named(row).items() if not is_missing(value)}
