"""A problem with no table. Each given is a linear equation in the joint probabilities.

A cell is one combination of all the events, and P(A | B) = r says that

    Σ (cells in A and B) − r × Σ (cells in B) = 0

A probability is determined when every distribution that satisfies the givens agrees on it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from itertools import compress, product
from random import Random
from typing import Any

from ..errors import LimitExceeded, PurenbError, Undecided
from ..naive_bayes.bernoulli import yes_or_no
from ..rationals import whole_weights
from .events import Event, Literal, Question
from .expressions import Answer, Member, evaluate
from .simplex import Distributions

MAX_CELLS = 256
Cells = tuple[int, ...]  # For each cell, 1 if it is in the event, else 0.
Ratio = tuple[Cells, Cells]  # P(A | B), as the cells of A ∩ B and of B.


class Open(PurenbError):
    """The earlier lines do not determine this."""


class FreeNames:
    """Any name is an event, and name=value is one case of a partition."""

    def whole(self, text: str) -> Literal | None:
        return Literal("+", None, negated=True) if text in ("-", "−") else None

    def bare(self, name: str, quoted: bool = False) -> Literal:
        return Literal(" ".join(name.casefold().split()), None)

    def assigned(self, name: str, value: str) -> Literal:
        return Literal(self.bare(name).variable, self.bare(value).variable)


class WordProblem:
    def __init__(self, questions: Iterable[Question]) -> None:
        literals = [x for q in questions for x in q.literals()]
        self.meanings, self.doubts = _meanings(literals)
        cases: dict[Hashable, dict[Any, None]] = {}
        for variable, value in self.meanings.values():
            cases.setdefault(variable, {})[value] = None
        for values in cases.values():
            if len(values) == 1:
                values[None] = None  # The case in which it does not happen.
        if math.prod(map(len, cases.values())) > MAX_CELLS:
            raise LimitExceeded(
                f"the events make more than {MAX_CELLS} combinations (8 yes/no events); check "
                "each problem on its own, or give the table"
            )
        self.cells = [dict(zip(cases, values)) for values in product(*cases.values())]
        self.possible = Distributions(len(self.cells))
        self.conditions: set[Cells] = set()  # A given P(A | B) implies that B can happen.
        self.ratios: dict[Question, Ratio] = {}
        self.known: dict[Ratio, Fraction] = {}

    def answer(self, question: Question) -> Fraction:
        """The probability, if the givens determine it."""
        ratio = top, bottom = self._ratio(question)
        if ratio not in self.known:
            if not self.possible.can_be_positive(bottom):
                raise question.impossible()
            r = self.possible.at_corner(top) / self.possible.at_corner(bottom)
            equation = [a * r.denominator - b * r.numerator for a, b in zip(top, bottom)]
            if not self.possible.always_zero(equation):
                raise Open(f"the earlier lines do not determine {question}")
            self.known[ratio] = r
        return self.known[ratio]

    def parts(self, question: Question) -> list[Fraction]:
        """True quantities that a calculation of this one might round."""
        recent = list(self.known.values())[-12:]
        recent += [1 - p for p in recent]
        return recent + [p * q for i, p in enumerate(recent) for q in recent[:i]]

    def equate(self, left: Member, right: Member) -> bool:
        """Take left = right as a given. False if it was true already."""

        def difference(answer: Answer) -> Fraction:
            return evaluate(left, answer) - evaluate(right, answer)

        if self._is_identity(difference):
            return False
        unknowns = {
            self._ratio(q): q for q in left.questions() + right.questions() if self.is_open(q)
        }
        condition, equation = self._linear(difference, unknowns)
        if self.possible.always_zero(equation):
            return False
        fewer = self.possible.where_zero(equation)
        if fewer is None or not all(map(fewer.can_be_positive, {condition, *self.conditions})):
            raise Undecided(
                "no distribution satisfies it together with the earlier givens; a probability "
                "lies between 0 and 1, and the cases that are named for a partition sum to 1"
            )
        self.possible = fewer
        self.conditions.add(condition)
        return True

    def is_open(self, question: Question) -> bool:
        try:
            self.answer(question)
        except Open:
            return True
        return False

    def _is_identity(self, difference: Callable[[Answer], Fraction]) -> bool:
        """Whether it holds for an arbitrary distribution, as Bayes' rule does."""
        rng = Random(0)
        weights = [rng.getrandbits(64) + 1 for _ in self.cells]

        def arbitrary(question: Question) -> Fraction:
            top, bottom = (sum(compress(weights, cells)) for cells in self._ratio(question))
            return Fraction(top, bottom)

        try:
            return difference(arbitrary) == 0
        except (Undecided, ZeroDivisionError):
            return False

    def _linear(
        self,
        difference: Callable[[Answer], Fraction],
        unknowns: dict[Ratio, Question],
    ) -> tuple[Cells, list[int]]:
        """The unknowns' shared condition, and the weight of each cell in the equation."""

        def at(point: dict[Ratio, Fraction]) -> Fraction:
            return difference(lambda q: point.get(self._ratio(q)) or self.answer(q))

        rng = Random(0)
        here, there = (
            {u: Fraction(rng.getrandbits(32) + 1, 2**32) for u in unknowns} for _ in "ab"
        )
        slopes = {u: at({**here, u: here[u] + 1}) - at(here) for u in unknowns}
        constant = at(here) - sum(slopes[u] * here[u] for u in unknowns)
        conditions = {bottom for _, bottom in unknowns}
        if len(conditions) != 1 or at(there) != constant + sum(
            slopes[u] * there[u] for u in unknowns
        ):
            names = ", ".join(map(str, unknowns.values()))
            raise Open(f"the earlier lines do not determine {names}; give their values first")
        condition = conditions.pop()
        weights = {
            i: constant * inside + sum(slope for (top, _), slope in slopes.items() if top[i])
            for i, inside in enumerate(condition)
        }
        return condition, list(whole_weights(weights).values())

    def _ratio(self, question: Question) -> Ratio:
        if question.counted:
            raise PurenbError(
                "P_data counts the rows of a table, and there is none; give the table"
            )
        if question not in self.ratios:
            self.ratios[question] = self._cells(question.joint().event), self._cells(question.given)
        return self.ratios[question]

    def _cells(self, event: Event) -> Cells:
        def holds(literal: Literal, cell: dict[Hashable, Any]) -> bool:
            if literal[:2] not in self.meanings:
                raise PurenbError(self.doubts[literal.variable])
            variable, value = self.meanings[literal[:2]]
            return bool(cell[variable] == value) != literal.negated

        return tuple(
            int(any(all(holds(x, cell) for x in each) for each in event)) for cell in self.cells
        )


def _meanings(literals: list[Literal]) -> tuple[dict[Any, Any], dict[Any, str]]:
    """What each spelling refers to (D is D=yes; A alone is machine=A), and the ambiguous ones."""
    cases = dict.fromkeys((x.variable, x.value) for x in literals if x.value is not None)
    meanings, doubts = {}, {}
    for variable, value in dict.fromkeys(x[:2] for x in literals):
        if value is not None:
            answer = yes_or_no(value)
            meanings[variable, value] = variable, value if answer is None else answer
            continue
        owners = [case for case in cases if case[1] == variable and yes_or_no(variable) is None]
        clashes = [case for case in cases if case[0] == variable and yes_or_no(case[1]) is None]
        if len(owners) > 1 or clashes:
            spelt = " or ".join(f"{name}={case}" for name, case in owners + clashes)
            doubts[variable] = f"{variable} alone is ambiguous; write {spelt}"
        else:
            meanings[variable, value] = owners[0] if owners else (variable, True)
    return meanings, doubts
