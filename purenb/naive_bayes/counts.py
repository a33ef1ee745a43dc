"""What a model has learnt: how many rows each class has, and a tally for each column and class."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from ..errors import PurenbError, Undecided, brief, listing, no_such
from ..probability.rule import Prior
from ..working.factors import Given
from .gaussian import Measurements
from .likelihood import Explanation, Likelihood, Tally, smoothed
from .rows import (
    CountedDocuments,
    CountTable,
    Documents,
    Row,
    Table,
    chunks,
    is_document,
    is_missing,
)
from .settings import Settings

Tallies = Mapping[tuple[Any, Any], Tally]  # (column, label) → tally


class Counts:
    """The state of a model, which is given its kind of likelihood for columns and for words."""

    def __init__(
        self,
        settings: Settings,
        for_columns: type[Likelihood] | None,
        for_words: type[Likelihood] | None,
    ) -> None:
        self.settings = settings
        self.for_columns, self.for_words = for_columns, for_words
        self.reader = Table()
        self.class_sizes: Tally = Counter()
        self.likelihoods: dict[Any, Likelihood] = {}

    def prior(self) -> Prior:
        """P(class) = (its rows + prior_alpha) / (all rows + prior_alpha × K), unless fixed."""
        classes, fixed = self.classes(), self.settings.prior
        if fixed is None:
            rows, alpha = sum(self.class_sizes.values()), self.settings.prior_alpha
            return {c: smoothed(self.class_sizes[c], rows, alpha, len(classes)) for c in classes}
        lacking = [c for c in fixed if c not in self.class_sizes]
        if lacking:
            raise Undecided(
                f"the prior names {listing(lacking)}, which no row has; correct the prior, "
                "or use partial_fit if those rows are still to come"
            )
        return {c: Given(fixed[c]) for c in classes}

    def explain(self, row: Row, classes: Sequence[Hashable]) -> Explanation:
        """The row's factors, column by column. A missing value has none."""
        factors, skipped = [], {}
        for likelihood, cell in zip(self.likelihoods.values(), self.reader.cells(row)):
            if is_missing(cell):
                skipped[likelihood.column] = "no value given"
            else:
                more_factors, more_skipped = likelihood.explain(cell, classes)
                factors += more_factors
                skipped.update(more_skipped)
        return factors, skipped

    def classes(self) -> list[Any]:
        """Sorted where the labels allow it; else in the order in which they were first seen."""
        if not self.class_sizes:
            raise PurenbError(
                "the model is not fitted: it has seen no rows; call fit(rows, labels)"
            )
        try:
            return sorted(self.class_sizes)
        except TypeError:
            return list(self.class_sizes)

    @property
    def words(self) -> Likelihood | None:
        """The one likelihood of a model that counts words; None if it has one for each column."""
        return self.likelihoods["words"] if isinstance(self.reader, Documents) else None

    def learn(self, rows: Iterable[Row], labels: Iterable[Hashable]) -> None:
        """Count rows on the side, and take them in only when every one has been read."""
        reader = self.reader if self.class_sizes else None
        sizes: Tally = Counter()
        tallies: Tallies = defaultdict(Counter)
        for some_rows, some_labels in chunks(rows, labels):
            reader = reader or self.reader_for(is_document(some_rows[0]))
            done = sum(sizes.values())
            try:
                reader = self._count(reader, some_rows, some_labels, sizes, tallies)
            except (PurenbError, TypeError):
                self._blame(reader, some_rows, some_labels, done)
                raise
        if reader:
            self.add(reader, sizes, tallies)

    def add(self, reader: Table, sizes: Tally, tallies: Tallies) -> None:
        """Take in tallies. Whatever can fail is checked before anything changes."""
        for label in sizes:
            if self.settings.prior is not None and label not in self.settings.prior:
                raise no_such("prior for the class", label, self.settings.prior)
        for column in (*self.settings.gaussian, *(self.settings.categories or ())):
            if column not in reader.columns:
                raise no_such("column", column, reader.columns)
        self.likelihoods = {slot: self._likelihood(reader, slot) for slot in reader.slots()}
        self.reader = reader
        self.class_sizes.update(sizes)
        for (slot, label), tally in tallies.items():
            self.likelihoods[slot].add(label, tally)

    def tallies(self) -> Tallies:
        """Every tally, including the empty ones."""
        return {
            (slot, label): likelihood.tallies[label]
            for slot, likelihood in self.likelihoods.items()
            for label in self.class_sizes
        }

    def copy(self, **changes: Any) -> Counts:
        """The same counts, sharing nothing that can change, with any of the settings replaced."""
        twin = Counts(self.settings._replace(**changes), self.for_columns, self.for_words)
        if self.class_sizes:
            twin.add(self.reader, self.class_sizes, self.tallies())
        return twin

    def reader_for(self, documents: bool, columns: Iterable[Hashable] = ()) -> Table:
        """The first row decides how all rows are read."""
        if self.for_columns is None:
            return CountedDocuments() if documents else CountTable(columns)
        return Documents() if documents and self.for_words else Table(columns)

    def _likelihood(self, reader: Table, slot: Hashable) -> Likelihood:
        if slot in self.likelihoods:
            return self.likelihoods[slot]
        kind = self.for_words if isinstance(reader, Documents) else self.for_columns
        if slot in self.settings.gaussian:
            if slot in (self.settings.categories or ()):
                raise PurenbError(f"column {brief(slot)} is in gaussian and categories; choose one")
            kind = Measurements
        assert kind is not None  # reader_for only gives readers that have a likelihood.
        return kind(slot, self.settings, self.class_sizes)

    def _count(
        self, reader: Table, rows: list[Row], labels: list[Any], sizes: Tally, tallies: Tallies
    ) -> Table:
        """Add rows to `sizes` and `tallies`. Returns a reader that knows any new columns."""
        reader = type(reader)(reader.columns)
        reader.learn(rows)
        by_class = defaultdict(list)
        for row, label in zip(rows, labels):
            by_class[label].append(row)
        likelihoods = [self._likelihood(reader, slot) for slot in reader.slots()]
        for label, members in by_class.items():
            if is_missing(label):
                raise PurenbError("the label is missing; give it one, or leave the row out")
            sizes[label] += len(members)
            for likelihood, cells in zip(likelihoods, reader.by_slot(members)):
                likelihood.count(tallies[likelihood.column, label], cells)
        return reader

    def _blame(self, reader: Table, rows: list[Row], labels: list[Any], done: int) -> None:
        """Rows are counted in bulk. After an error, go one at a time to find the row to name."""
        for number, (row, label) in enumerate(zip(rows, labels), start=done + 1):
            try:
                reader = self._count(reader, [row], [label], Counter(), defaultdict(Counter))
            except PurenbError as error:
                raise type(error)(f"row {number}: {error}") from None
            except TypeError as error:
                raise PurenbError(
                    f"row {number}: {error}; values and labels must be like str, int or tuple"
                ) from None
