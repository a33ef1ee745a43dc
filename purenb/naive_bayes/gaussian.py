"""The Gaussian likelihood, for a column of measurements: one bell curve for each class.

p(x | class) = exp(−(x − μ)² / 2σ²) / √(2πσ²)
μ            = Σ x / n
σ²           = Σ (x − μ)² / (n − ddof) = (Σ x² − n μ²) / (n − ddof)

The last form needs only n, Σ x and Σ x². In floats it loses digits; in fractions it cannot.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..errors import PurenbError, Undecided, brief
from ..probability.estimation import normal_density
from ..rationals import exact
from ..working.factors import Density
from .fast_sums import quick_sums
from .likelihood import Likelihood, Tally
from .rows import is_missing

if TYPE_CHECKING:
    from random import Random


class Measurements(Likelihood):
    def term(self, value: Any, label: Hashable) -> Density:
        x = self.read(value)
        mean, variance = self.curve(label)
        return Density(normal_density(x, mean, variance), x, mean, variance)

    def curve(self, label: Hashable) -> tuple[Fraction, Fraction]:
        """The class's mean and variance."""
        tally, ddof = self.tallies[label], self.settings.ddof
        n = tally["n"]
        if n <= ddof:
            raise Undecided(
                f"{self._place(label)} has {n} values, too few for a variance with ddof {ddof}; "
                "add rows, or leave the column out of the query"
            )
        mean = Fraction(tally["sum"]) / n
        variance = max((tally["squares"] - n * mean**2) / (n - ddof), self.settings.min_variance)
        if variance == 0:
            raise Undecided(
                f"{self._place(label)} has variance 0, so it has no density; "
                "leave the column out, or set a floor such as min_variance=0.01"
            )
        return mean, variance

    def count(self, tally: Tally, cells: Iterable[Any]) -> None:
        """Add to n, Σ x and Σ x². `quick_sums` is only a shortcut to the same two sums."""
        cells = list(cells)
        sums = quick_sums(cells)
        if sums is None:
            cells = [cell for cell in cells if not is_missing(cell)]
            sums = quick_sums(cells)
        if sums is None:
            xs = [self.read(cell) for cell in cells]
            sums = sum(xs, Fraction(0)), sum((x * x for x in xs), Fraction(0))
        tally.update({"n": len(cells), "sum": sums[0], "squares": sums[1]})

    def draw(self, label: Hashable, n: int, rng: Random, length: int | None) -> list[Any]:
        mean, variance = map(float, self.curve(label))
        return [rng.normalvariate(mean, math.sqrt(variance)) for _ in range(n)]

    def could_count(self, tally: Tally, rows: int) -> bool:
        n, total, squares = tally["n"], tally["sum"], tally["squares"]
        return (
            tally.keys() <= {"n", "sum", "squares"}
            and type(n) is int
            and {type(total), type(squares)} <= {int, Fraction}
            and 0 <= n <= rows
            # A variance is never negative, and fewer than two values have none.
            and (n * squares >= total**2 if n > 1 else squares == total**2 == n * squares)
        )

    def add(self, label: Hashable, tally: Tally) -> None:
        self.tallies[label].update(tally)
        self.totals[label] += tally["n"]

    def read(self, cell: Any) -> Fraction:
        try:
            return exact(cell)
        except PurenbError as error:
            raise type(error)(f"column {brief(self.column)} is Gaussian, but {error}") from None

    def _place(self, label: Hashable) -> str:
        return f"column {brief(self.column)} in class {brief(label)}"
