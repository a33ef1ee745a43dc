"""What every Naive Bayes model can do. The five models differ only in their likelihoods."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ..errors import PurenbError, brief, listing
from ..probability.rule import impossible, prior_space, work_out
from ..probability.space import Space, generator
from ..rationals import Number, Value, plain
from ..working.record import Working
from .counts import Counts
from .fast import Scorer, scorer_for
from .likelihood import Likelihood
from .logs import WAY_OUT, Contest
from .rows import Row, chunks, require_rows
from .settings import Settings, read_settings

if TYPE_CHECKING:
    from random import Random

Model = TypeVar("Model", bound="NaiveBayes")
Answer = TypeVar("Answer")


class NaiveBayes:
    """score(class) = P(class) × Π P(xᵢ | class), and the highest score wins."""

    __slots__ = ("_counts", "_names", "_scorer", "_source")

    _for_columns: ClassVar[type[Likelihood] | None] = None
    _for_words: ClassVar[type[Likelihood] | None] = None
    _exact: ClassVar[bool] = True  # False where a factor may be a density.

    def __init__(self, **settings: Any) -> None:
        self._names = tuple(settings)
        self._counts = Counts(read_settings(settings), self._for_columns, self._for_words)
        self._scorer: Scorer | None = None
        self._source: dict[str, Any] | None = None  # The table file's layout, if there was one.

    # Asking about one row

    def explain(self, row: Row) -> Working:
        """Every step from the counts to the posterior."""
        prior = self._counts.prior()
        factors, skipped = self._counts.explain(row, self.classes_)
        if self._exact:
            return work_out(prior, factors, skipped)
        return Contest(prior, factors, self.classes_).working(skipped)

    def posterior(self, row: Row) -> Mapping[Any, Value]:
        """P(class | row): a Space or, from GaussianNB and MixedNB, a dict of Decimals."""
        working = self.explain(row)
        if working.posterior is None:
            raise impossible(self._counts.prior(), working.factors, WAY_OUT)
        return working.posterior

    def predict_one(self, row: Row, *, rng: Random | None = None) -> Any:
        """The class with the highest score. Of tied classes, the first, or rng's choice."""
        winners = (self._scorer or self._fast()).winners(row)
        return rng.choice(winners) if rng and len(winners) > 1 else winners[0]

    # Asking about many rows

    def predict(self, rows: Iterable[Row]) -> list[Any]:
        """The label of each row."""
        return [winners[0] for winners in _each(self._fast().winners, rows)]

    def predict_proba(self, rows: Iterable[Row]) -> list[list[float]]:
        """Each row's posterior, in floats that are good to 1e-9, in the order of `classes_`."""
        return _each(self._fast().probabilities, rows)

    def accuracy(self, rows: Iterable[Row], labels: Iterable[Hashable]) -> Fraction:
        """The share of rows whose label is predicted."""
        right = total = 0
        for some_rows, some_labels in chunks(rows, labels):
            winners = _each(self._fast().winners, some_rows, done=total)
            right += sum(bool(best[0] == label) for best, label in zip(winners, some_labels))
            total += len(some_rows)
        if total == 0:
            raise PurenbError("the accuracy on no rows is 0/0; give at least one")
        return Fraction(right, total)

    # Learning

    def fit(self: Model, rows: Iterable[Row], labels: Iterable[Hashable]) -> Model:
        """Count these rows, and forget any earlier ones."""
        counts = Counts(self._counts.settings, self._for_columns, self._for_words)
        counts.learn(rows, labels)
        counts.prior()  # It refuses no rows, and a fixed prior with classes that have none.
        self._counts, self._scorer, self._source = counts, None, None
        return self

    def partial_fit(self: Model, rows: Iterable[Row], labels: Iterable[Hashable]) -> Model:
        """Count these rows as well."""
        self._counts.learn(rows, labels)
        self._scorer = None
        return self

    def merge(self: Model, other: Model) -> Model:
        """A new model, equal to one that was fitted on the rows of both."""
        self._check_mergeable(other)
        merged = type(self).__new__(type(self))
        merged.__setstate__((self if self._counts.class_sizes else other).__getstate__())
        if self._counts.class_sizes:
            theirs = other._counts
            merged._counts.add(merged._counts.reader, theirs.class_sizes, theirs.tallies())
        return merged

    # The model itself

    @property
    def classes_(self) -> list[Any]:
        """The labels: sorted if they can be, else first seen first."""
        return self._counts.classes()

    @property
    def prior_(self) -> Space:
        """P(class)."""
        return prior_space(self._counts.prior())

    @property
    def settings(self) -> dict[str, Any]:
        """The keyword arguments that would make a model like this one, as exact values."""
        values = {name: getattr(self._counts.settings, name) for name in self._names}
        return {name: dict(v) if isinstance(v, dict) else v for name, v in values.items()}

    def sample(self, n: Number, *, rng: Random | None = None) -> list[tuple[Row, Any]]:
        """n (row, label) pairs from P(X, Y): draw a class, then each column given the class."""
        return self._sample(n, generator(rng), None)

    def to_json(self) -> str:
        """The saved form, which `from_json` reads."""
        from .saved import write  # It loads json, which most programs do not need.

        return write(type(self).__name__, self.settings, self._counts, self._source)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NaiveBayes):
            return NotImplemented
        return type(self) is type(other) and self._state() == other._state()

    def __getstate__(self) -> tuple[Any, ...]:
        # A copy must not share counts with its original, and needs none of the lookup tables.
        return self._names, self._counts.copy(), self._source

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._names, self._counts, self._source = state
        self._scorer = None

    def __repr__(self) -> str:
        defaults = Settings()._asdict()
        changed = [f"{k}={_setting(v)}" for k, v in self.settings.items() if v != defaults[k]]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _fast(self) -> Scorer:
        self._scorer = self._scorer or scorer_for(self._counts)
        return self._scorer

    def _sample(self, n: Number, rng: Random, length: int | None) -> list[tuple[Row, Any]]:
        labels = self.prior_.sample(n, rng=rng)
        cells = {
            c: [each.draw(c, size, rng, length) for each in self._counts.likelihoods.values()]
            for c, size in Counter(labels).items()
        }
        return [(self._counts.reader.row([drawn.pop() for drawn in cells[c]]), c) for c in labels]

    def _state(self) -> tuple[object, ...]:
        counts = self._counts
        tallies = {key: {k: n for k, n in t.items() if n} for key, t in counts.tallies().items()}
        reader = counts.reader
        return counts.settings, type(reader), reader.columns, counts.class_sizes, tallies

    def _check_mergeable(self, other: object) -> None:
        if not isinstance(other, NaiveBayes) or type(other) is not type(self):
            raise PurenbError(f"{self} merges only with its own class, not with {brief(other)}")
        ours, theirs = self._counts, other._counts
        if ours.settings != theirs.settings:
            raise PurenbError(f"the settings differ: {self} and {other}; fit both with the same")
        same = (
            type(ours.reader) is type(theirs.reader)
            and ours.reader.columns == theirs.reader.columns
        )
        if ours.class_sizes and theirs.class_sizes and not same:
            raise PurenbError(
                f"the columns differ: {listing(ours.reader.columns)} against "
                f"{listing(theirs.reader.columns)}; fit both with the same, using None for missing"
            )


def _each(answer: Callable[[Row], Answer], rows: Iterable[Row], done: int = 0) -> list[Answer]:
    """Answer every row. An error names the row, counting from 1."""
    require_rows(rows)
    answers = []
    for number, row in enumerate(rows, start=done + 1):
        try:
            answers.append(answer(row))
        except PurenbError as error:
            raise type(error)(f"row {number}: {error}") from None
    return answers


def _setting(value: object) -> str:
    if isinstance(value, Fraction):
        return brief(value.numerator) if value.denominator == 1 else repr(plain(value))
    return brief(value)
