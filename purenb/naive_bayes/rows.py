"""How a model reads its rows: as a table, as documents, or as a table of word counts.

Each reader turns a row into cells, one for each of the model's likelihoods.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import Any, Union

from ..errors import PurenbError, brief, no_such, require_collection
from ..rationals import whole
from .text import words

Row = Any
Bag = Union[list[Any], Set[Any], dict[Any, int]]  # A document's words; in a dict, with counts.

CHUNK = 4_096


class Table:
    """A mapping names its columns; a list or tuple goes by position."""

    def __init__(self, columns: Iterable[Hashable] = ()) -> None:
        self.columns = dict.fromkeys(columns)

    def slots(self) -> list[Hashable]:
        """The names of the cells."""
        return list(self.columns)

    def learn(self, rows: Sequence[Row]) -> None:
        """Take the columns from training rows."""
        if not self.columns and not isinstance(rows[0], Mapping):
            self.columns = dict.fromkeys(range(len(_values(rows[0]))))
        if not self._all_plain(rows):
            for row in rows:
                if isinstance(row, Mapping):
                    self.columns.update(dict.fromkeys(row))
                self.named(row)

    def named(self, row: Row) -> Mapping[Any, Any]:
        """The row as a mapping from column to value."""
        if isinstance(row, Mapping) and not is_document(row):
            if not row.keys() <= self.columns.keys():
                raise no_such("column", next(n for n in row if n not in self.columns), self.columns)
            return row
        values = _values(row)
        if len(values) != len(self.columns):
            raise PurenbError(
                f"{brief(row)} has {len(values)} values, but there are {len(self.columns)} "
                "columns; write None for a missing value"
            )
        return dict(zip(self.columns, values))

    def cells(self, row: Row) -> Sequence[Any]:
        """One row's cells."""
        if type(row) in (list, tuple) and len(row) == len(self.columns):
            return row  # type: ignore[no-any-return]
        return list(map(self.named(row).get, self.columns))

    def by_slot(self, rows: Sequence[Row]) -> Iterable[Iterable[Any]]:
        """Many rows' cells, column by column."""
        return zip(*(rows if self._all_plain(rows) else map(self.cells, rows)))

    def row(self, cells: Sequence[Any]) -> Row:
        """Cells as a row again."""
        positional = list(self.columns) == list(range(len(self.columns)))
        return tuple(cells) if positional else dict(zip(self.columns, cells))

    def _all_plain(self, rows: Sequence[Row]) -> bool:
        return set(map(type, rows)) <= {list, tuple} and set(map(len, rows)) == {len(self.columns)}


class Documents(Table):
    """A row is one cell: a str, a set of words or a Counter."""

    def slots(self) -> list[Hashable]:
        return ["words"]

    def learn(self, rows: Sequence[Row]) -> None:
        pass

    def cells(self, row: Row) -> Sequence[Bag]:
        return (self.bag(row),)

    def by_slot(self, rows: Sequence[Row]) -> Iterable[Iterable[Bag]]:
        return (map(self.bag, rows),)

    def row(self, cells: Sequence[Any]) -> Row:
        return cells[0]

    def bag(self, row: Row) -> Bag:
        """The row's words."""
        if isinstance(row, str):
            return words(row)
        if isinstance(row, Set):
            return row
        if isinstance(row, Counter):
            return {word: n for word, n in _whole_counts(row).items() if n}
        raise PurenbError(
            f"this model reads documents, and {brief(row)} is not one; pass a str, or convert "
            "the words with set(...) or Counter(...)"
        )


class CountedDocuments(Documents):
    """Documents, for a model to which a plain mapping can only mean word counts."""

    def bag(self, row: Row) -> Bag:
        return super().bag(Counter(row) if isinstance(row, Mapping) else row)


class CountTable(Documents):
    """A table of whole counts. Its columns are the vocabulary."""

    def learn(self, rows: Sequence[Row]) -> None:
        Table.learn(self, rows)

    def row(self, cells: Sequence[Any]) -> Row:
        return Table.row(self, [cells[0][column] for column in self.columns])

    def bag(self, row: Row) -> Bag:
        return super().bag(row) if is_document(row) else _whole_counts(self.named(row))


def is_document(row: Row) -> bool:
    return isinstance(row, (str, Set, Counter))


def is_missing(value: object) -> bool:
    """None, or NaN, which is the one value that differs from itself."""
    return value is None or value != value


def in_order(values: Iterable[Any]) -> list[Any]:
    """Sorted in a way that depends on neither the order of arrival nor the hash seed."""
    values = list(values)
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=repr)


def require_rows(rows: object) -> None:
    if isinstance(rows, (str, Mapping)):
        raise PurenbError(
            f"expected a list of rows, not the single row {brief(rows)}; "
            "put it in a list or, to classify one row, call predict_one"
        )
    require_collection(rows, "the rows")


def chunks(rows: Iterable[Row], labels: Iterable[Any]) -> Iterator[tuple[list[Row], list[Any]]]:
    """Rows and their labels, a few thousand at a time, so that a generator is never held whole."""
    require_rows(rows)
    require_collection(labels, "the labels")
    rows = iter(rows) if isinstance(rows, (list, tuple)) else map(_snapshot, rows)
    labels, done = iter(labels), 0
    while True:
        some_rows, some_labels = list(islice(rows, CHUNK)), list(islice(labels, CHUNK))
        if len(some_rows) != len(some_labels):
            done += min(len(some_rows), len(some_labels))
            fewer = "rows" if len(some_rows) < len(some_labels) else "labels"
            raise PurenbError(
                f"rows and labels differ in length: the {fewer} end after {done:,}; "
                "give one label for each row"
            )
        if not some_rows:
            return
        yield some_rows, some_labels
        done += len(some_rows)


def _snapshot(row: Row) -> Row:
    """A generator may yield the same list or dict again and again, refilled."""
    return row.copy() if isinstance(row, (list, dict, set)) else row


def _values(row: Row) -> Sequence[Any]:
    if is_document(row) or isinstance(row, bytes):
        raise PurenbError(
            f"this model reads table rows, and {brief(row)} is not one; convert it to a list or a "
            "dict of column values, or fit BernoulliNB or MultinomialNB on documents"
        )
    if not isinstance(row, Iterable) or isinstance(row, Iterator):
        raise PurenbError(
            f"{brief(row)} is not a row; a row is a list, a tuple or a dict, even with one "
            "column, and predict_one is the call for a single row"
        )
    return list(row)


def _whole_counts(row: Mapping[Any, Any]) -> dict[Any, int]:
    return {word: n if type(n) is int and n >= 0 else _count(word, n) for word, n in row.items()}


def _count(word: Hashable, n: Any) -> int:
    return 0 if is_missing(n) else whole(n, f"the count of {brief(word)}")
