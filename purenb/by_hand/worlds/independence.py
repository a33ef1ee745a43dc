"""Stated independence, as linear equations.

P(A, B) = P(A) P(B) is not linear. But once P(A) is known to be r, it says P(A, B) − r P(B) = 0.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import NamedTuple

from ..terms import ANYTHING, Event, Literal, Question, Relationship, both, opposite
from .algebra import Algebra
from .equations import Sum, combined, intersection


class Independence(NamedTuple):
    """In one case of the condition, one event is independent of all the others."""

    event: Event
    others: tuple[Event, ...]
    case: Event

    def alike(self) -> Iterator[Question]:
        """P(event | case), and other probabilities that must then have the same value."""
        conditions = [each for other in self.others for each in (other, opposite(other))]
        for condition in [ANYTHING, *conditions]:
            yield Question(self.event, both(condition, self.case))

    def equations(self, value: Fraction, algebra: Algebra) -> Iterator[Sum]:
        """P(event, S, case) = value × P(S, case), for every set S of the others."""
        conditions = [algebra.sum_for(self.case)]
        for other in map(algebra.sum_for, self.others):
            conditions += [intersection(other, each) for each in conditions]
        event = algebra.sum_for(self.event)
        for each in conditions:
            yield combined((value.denominator, intersection(event, each)), (-value.numerator, each))


def independences(relation: Relationship, algebra: Algebra) -> list[Independence]:
    events = relation.events
    algebra.sums(Question(reduce(both, events), relation.given))  # It checks their size.
    return [
        Independence(event, events[:i] + events[i + 1 :], case)
        for case in cases_of(relation.given, algebra)
        for i, event in enumerate(events)
    ]


def cases_of(given: Event, algebra: Algebra) -> list[Event]:
    """Independence given D holds in each case of D, such as D and not D."""
    scope = algebra.scope(given)
    choices = [[Literal(v, frozenset([value])) for value in algebra.values_of(v)] for v in scope]
    return [(case,) for case in product(*choices)]
