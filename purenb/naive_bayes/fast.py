"""The fast argmax: the definition's answer, without working the definition out.

A factor's *cost* is −ln(factor), as a whole number of units of 2⁻⁴⁰. The class with the least
total cost has the highest score. Each value or word gets one big integer, which holds its cost
for every class, each in a *lane* of 64 bits, so one `sum` scores all classes at once. These
integers are made when first needed, so new training rows rebuild nothing in advance.

Every estimate comes with a bound on its error. A class whose cost exceeds the least by more
than twice the bound has certainly lost. If several classes are left, `logs` compares them
exactly. So rounding can cost time, but never changes an answer.

The bound, with u = 2⁻⁵³:

Probabilities. Only costs below 128 are estimated. Rounding the fraction to a float moves its
logarithm by u, `math.log` adds a few units in the last place (each at most 2⁻⁴⁶), and rounding
to a whole unit adds half of one. So a cost is off by less than 1 unit. A Bernoulli word's lane
is a difference of two costs, so we allow 2 units for every term. Integer sums add no error.

Zeros and overflow. A zero factor costs ZERO = 2⁵⁶ units. A finite lane is below 2⁴⁸, and at
most 255 terms are summed in lanes. So no lane spills into the next, and a lane reaches ZERO
exactly when it holds a zero factor. Longer rows are summed in Python's unbounded integers.

Absent words. Their total is summed once, in floats, with `fsum`. Each of the V words is off by
u, and by a few u of its own size: together less than V × 2⁻¹² units plus 2⁻⁴⁸ of the total.

Densities. Apart from a constant, d of them cost Σ ½ ln σ² + D², where D is the distance from
the point (x s) to the point (μ s), and s = 1 / √(2σ²) in each column. Each coordinate has a
relative error of at most 4u, and `math.dist` adds at most (d + 4)u. If M is the length of
(μ s), then (x s) is no longer than D + M, so D is off by less than δ = 2(d + 16)u (D + M), and
D² by less than δ(2D + δ). The logarithms add 1 unit each, and the last addition 32 units.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import repeat
from operator import add, itemgetter, mul
from struct import Struct
from typing import Any, cast

from ..errors import Undecided
from ..probability.rule import impossible
from ..working.factors import Factor
from .bernoulli import WordPresence
from .counts import Counts
from .fast_sums import plain_floats
from .gaussian import Measurements
from .likelihood import Likelihood
from .logs import WAY_OUT, Contest
from .multinomial import WordCounts
from .rows import Documents, Row, is_missing

UNIT = 2**40
LARGEST = 128 * UNIT
ZERO = 2**56
MOST_TERMS = 254  # The prior makes it 255.
TOLERANCE = UNIT // 10**9  # A posterior is off by at most half the error of the costs.
NEGLIGIBLE = 40 * UNIT  # A class this far behind has a posterior below 5e-18.

Estimate = tuple[Sequence[float], float]  # Each class's cost, and the bound on its error.


class Unsure(Exception):
    """The numbers are outside the range for which the bound holds."""


class Scorer:
    """Answers queries for counts that do not change while it is in use."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        self.prior = counts.prior()
        self.classes = list(self.prior)
        self.lanes = Struct(f"<{len(self.classes)}Q")
        self.zero_bits = self.pack([2**64 - ZERO] * len(self.classes))
        try:
            self.start: int | None = self.pack(cost(p.value) for p in self.prior.values())
        except Unsure:
            self.start = None

    def winners(self, row: Row) -> list[Any]:
        """The classes with the highest score."""
        costs, least, error = self.estimate(row)
        reach = least + 2 * error
        close = [c for c, its_cost in zip(self.classes, costs) if its_cost <= reach]
        if len(close) == 1 and reach < math.inf:
            return close
        return self.contest(row, close).winners()

    def probabilities(self, row: Row) -> list[float]:
        """The posterior, to within 1e-9."""
        costs, least, error = self.estimate(row)
        reach = least + 2 * error + NEGLIGIBLE
        close = [c for c, its_cost in zip(self.classes, costs) if its_cost <= reach]
        if reach < math.inf and (error <= TOLERANCE or len(close) == 1):
            shares = [math.exp((least - its_cost) / UNIT) for its_cost in costs]
            total = math.fsum(shares)
            return [share / total for share in shares]
        posterior = self.contest(row, close).posterior()
        return [float(posterior.get(c, 0)) for c in self.classes]

    def contest(self, row: Row, classes: list[Any]) -> Contest:
        """The exact comparison, from the plain definition's factors."""
        factors, _ = self.counts.explain(row, classes)
        return Contest({c: self.prior[c] for c in classes}, factors, classes)

    def estimate(self, row: Row) -> tuple[Sequence[float], float, float]:
        """Each class's cost, the least of them, and the bound on their error."""
        try:
            costs, error = self.costs(row)
        except (Unsure, Undecided, TypeError, OverflowError):
            # No class is ruled out. If the row is at fault, the definition will say how.
            return [0] * len(self.classes), 0, math.inf
        least = min(costs)
        if least == math.inf:
            raise impossible(self.prior, self.suspects(row), WAY_OUT)
        return costs, least, error

    def suspects(self, row: Row) -> list[Factor]:
        """Factors among which are all of the row's zeros."""
        return self.counts.explain(row, self.classes)[0]

    def costs(self, row: Row) -> Estimate:
        raise NotImplementedError

    def pack(self, costs: Iterable[int]) -> int:
        return int.from_bytes(self.lanes.pack(*costs), "little")

    def unpack(self, packed: int) -> Sequence[float]:
        costs = self.lanes.unpack(packed.to_bytes(self.lanes.size, "little"))
        return [math.inf if c >= ZERO else c for c in costs] if packed & self.zero_bits else costs

    def total(
        self, packed: Iterable[int], terms: int, times: Iterable[int] = ()
    ) -> Sequence[float]:
        """The prior's cost plus each packed cost, taken once or so many times."""
        if self.start is None or terms > 2**60:
            raise Unsure
        if terms <= MOST_TERMS and not times:
            return self.unpack(sum(packed, self.start))
        costs = self.unpack(self.start)
        for each, n in zip(packed, times or repeat(1)):
            costs = list(map(add, costs, map(mul, self.unpack(each), repeat(n))))
        return costs


class TableScorer(Scorer):
    """A lookup for each categorical column, and bell curves for the Gaussian ones."""

    def __init__(self, counts: Counts) -> None:
        super().__init__(counts)
        columns = list(counts.likelihoods.values())
        self.measured = [i for i, each in enumerate(columns) if isinstance(each, Measurements)]
        self.counted = [i for i, each in enumerate(columns) if not isinstance(each, Measurements)]
        self.tables = [Lazy(partial(self.packed_value, columns[i])) for i in self.counted]
        self.curves = [cast(Measurements, columns[i]) for i in self.measured]
        self.shapes = Lazy(partial(bell_shapes, self.classes))
        # For the shortcut in `winners`, which is off if `width` is None.
        plain = not self.measured and len(self.classes) > 1 and 1 < len(columns) <= MOST_TERMS
        self.width = len(columns) if plain and self.start is not None else None
        self.in_order = itemgetter(*counts.likelihoods or [None])

    def winners(self, row: Row) -> list[Any]:
        """The commonest case, a full row with a clear winner, in as few calls as possible."""
        if type(row) in (list, tuple, dict) and len(row) == self.width:
            try:
                cells = self.in_order(row) if type(row) is dict else row
                packed = sum(map(dict.__getitem__, self.tables, cells), self.start or 0)
            except (Unsure, KeyError, TypeError):
                return super().winners(row)
            costs = self.lanes.unpack(packed.to_bytes(self.lanes.size, "little"))
            ranked = sorted(costs)
            if ranked[0] + 2 * (2 * MOST_TERMS + 2) < ranked[1] and ranked[0] < ZERO:
                return [self.classes[costs.index(ranked[0])]]
        return super().winners(row)

    def costs(self, row: Row) -> Estimate:
        cells, terms = self.counts.reader.cells(row), len(self.tables)
        if not self.measured:
            return self.total(map(dict.__getitem__, self.tables, cells), terms), 2 * terms + 2
        if terms:
            lookups = map(dict.__getitem__, self.tables, map(cells.__getitem__, self.counted))
            costs, cells = self.total(lookups, terms), [cells[i] for i in self.measured]
        else:
            costs = self.prior_costs
        more, error = self.densities(cells)
        return list(map(add, costs, more)), error + 2 * terms + 2

    @cached_property
    def prior_costs(self) -> Sequence[float]:
        return self.total((), 0)

    @cached_property
    def all_bells(self) -> Bells:
        return Bells([self.shapes[each] for each in self.curves])

    def densities(self, cells: Sequence[Any]) -> Estimate:
        xs = plain_floats(cells)
        if xs is not None:
            return self.all_bells.costs(xs)
        given = {each: x for each, x in zip(self.curves, cells) if not is_missing(x)}
        if not given:
            return [0] * len(self.classes), 0
        xs = [float(each.read(x)) for each, x in given.items()]
        return Bells([self.shapes[each] for each in given]).costs(xs)

    def packed_value(self, column: Likelihood, cell: Hashable) -> int | None:
        if is_missing(cell):
            return 0 if cell is None else None  # Every NaN is a new key, so none is kept.
        factors, _ = column.explain(cell, self.classes)
        terms = factors[0].terms.values() if factors else ()
        return self.pack(cost(cast(Fraction, term.value)) for term in terms) if terms else None


class WordScorer(Scorer):
    """The multinomial model: a lookup for each word."""

    def __init__(self, counts: Counts) -> None:
        super().__init__(counts)
        self.bag = cast(Documents, counts.reader).bag
        self.words = cast("WordCounts | WordPresence", counts.likelihoods["words"])
        self.tallies = [self.words.tallies[c] for c in self.classes]
        # Within a class, a word's cost depends only on its count, and few counts occur.
        self.by_count = [Lazy(partial(self.lane, c)) for c in self.classes]
        self.lookup = Lazy(self.packed_word).__getitem__

    def costs(self, row: Row) -> Estimate:
        bag = self.bag(row)
        if len(bag) <= MOST_TERMS and not isinstance(bag, dict):
            return self.total(map(self.lookup, bag), len(bag)), 2 * len(bag) + 2
        times = +Counter(bag)
        terms = sum(times.values())
        return self.total(map(self.lookup, times), terms, times.values()), 2 * terms + 2

    def lane(self, label: Hashable, count: int) -> int:
        return cost(self.words.chance(count, label).value)

    def packed_word(self, word: Hashable) -> int | None:
        if word not in self.words.values:
            return None
        counts = map(dict.get, self.tallies, repeat(word), repeat(0))
        return self.pack(map(dict.__getitem__, self.by_count, counts))


class PresenceScorer(WordScorer):
    """The Bernoulli model: start as if every word were absent, and correct for those present."""

    words: WordPresence

    def __init__(self, counts: Counts) -> None:
        super().__init__(counts)
        self.all_absent: list[int] = []
        self.drift = 0  # The error in `all_absent`.
        self.required: dict[int, set[Any]] = {}  # Class's index → words whose absence scores 0.

    def costs(self, row: Row) -> Estimate:
        if not self.all_absent:
            self.all_absent = [self.cost_of_absence(i) for i in range(len(self.classes))]
            self.drift = (len(self.words.values) >> 12) + (max(self.all_absent) >> 48) + 3
        present = set(self.bag(row))
        corrections = self.total(map(self.lookup, present), len(present))
        costs: list[float] = list(map(add, self.all_absent, corrections))
        for i, needed in self.required.items():
            if not needed <= present:
                costs[i] = math.inf
        return costs, 2 * len(present) + 2 + self.drift

    def suspects(self, row: Row) -> list[Factor]:
        present = self.words.values.intersection(self.bag(row))
        return self.words.factors(present.union(*self.required.values()), present, self.classes)

    def lane(self, label: Hashable, count: int) -> int:
        present = self.words.chance(count, label).value
        if present == 0:
            return ZERO
        # Adding LARGEST keeps the lane positive, and is the same for every class.
        return cost(present) - (cost(1 - present) if present < 1 else 0) + LARGEST

    def cost_of_absence(self, i: int) -> int:
        costs = []
        for count, how_many in self.words.histogram(self.classes[i]).items():
            absent = self.words.chance(count, self.classes[i], present=False).value
            if absent:
                costs.append(how_many * negative_log(absent))
            else:
                self.required[i] = {word for word, n in self.tallies[i].items() if n == count}
        return round(math.fsum(costs))


class Bells:
    """The cost of a point under each class's bell curves."""

    def __init__(self, shapes: list[list[tuple[float, float, int]]]) -> None:
        self.classes = []
        for columns in zip(*shapes):
            scales, centre, widths = zip(*columns)
            self.classes.append((scales, centre, sum(widths)))
        self.longest = max(math.hypot(*centre) for _, centre, _ in self.classes)
        self.slack = (len(shapes) + 16) * 2.0**-52

    def costs(self, xs: Sequence[float]) -> Estimate:
        costs, farthest = [], 0.0
        for scales, centre, width in self.classes:
            distance = math.dist(tuple(map(mul, xs, scales)), centre)
            costs.append(width + distance * distance)
            farthest += distance  # The sum bounds each distance, and keeps any NaN.
        if not farthest + self.longest < 1e150:
            raise Unsure
        delta = self.slack * (farthest + self.longest)
        return costs, delta * (2 * farthest + delta) + 2 * len(xs) + 32


class Lazy(dict[Any, Any]):
    """A dict that computes a value on first use. None means 0, and is not kept."""

    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self.compute = compute

    def __missing__(self, key: Hashable) -> Any:
        value = self.compute(key)
        if value is None:
            return 0
        self[key] = value
        return value


def scorer_for(counts: Counts) -> Scorer:
    if counts.words is None:
        return TableScorer(counts)
    return PresenceScorer(counts) if counts.for_words is WordPresence else WordScorer(counts)


def cost(probability: Fraction) -> int:
    return round(negative_log(probability)) if probability else ZERO


def negative_log(probability: Fraction) -> float:
    nearest = probability.numerator / probability.denominator
    if nearest < 1e-55:  # That is a cost of 126.6, just within the bound's 128.
        raise Unsure
    return -math.log(nearest) * UNIT


def bell_shapes(classes: list[Any], column: Measurements) -> list[tuple[float, float, int]]:
    """For each class: s, μ s and ½ ln σ², all scaled so that costs come out in units."""
    shapes = []
    for label in classes:
        mean, variance = map(float, column.curve(label))
        if not 1e-100 < variance < 1e100:
            raise Unsure
        scale = math.sqrt(UNIT / 2 / variance)
        shapes.append((scale, mean * scale, round(math.log(variance) / 2 * UNIT)))
    return shapes
