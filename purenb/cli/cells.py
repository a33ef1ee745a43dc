"""From cells to values: missing marks, letter case, decimal commas."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from ..core.support.errors import PurenbError, brief, listing
from ..core.support.rationals import exact, whole
from ..core.support.values import YES_OR_NO
from ..working.factors import name_of
from ..working.numbers import with_decimal_point
from .console import note
from .table import NUMBER, fold, tidy

MISSING = ["", "?", "NA", "N/A", "nan", "NaN"]


class Column:
    """Reads one column. Its kind is "category", "yes/no", "number", "count" or "text"."""

    def __init__(
        self, name: Hashable, kind: str, missing: Iterable[str], case_sensitive: bool
    ) -> None:
        self.name = name
        self.kind = kind
        self.case_sensitive = case_sensitive
        self.marks = set(missing)
        self.decimal_comma = False
        self.closed = False  # Whether the known values are all that there can be.
        self.missing = set(map(self._fold, self.marks))
        self.exactly: dict[str, Any] = {}  # A known spelling → its value.
        self.loosely: dict[str, Any] = {}  # The same, by key.

    def read(self, cell: str) -> Any:
        """The value in a cell, or None if it is missing."""
        if self.kind == "text":
            return cell
        if cell in self.exactly:
            return self.exactly[cell]
        if self._fold(cell) in self.missing or (self.kind != "category" and cell.lower() == "nan"):
            return None
        key = self.key(cell) if self.key(cell) in self.loosely else _shortest(self.key(cell))
        if self.closed and key not in self.loosely:
            raise PurenbError(
                f"{brief(cell)} is not among the declared values of {brief(self.name)}"
            )
        if self.kind == "category":
            return self.loosely.get(key, tidy(cell))
        try:
            return self._checked(cell)
        except PurenbError as error:
            raise type(error)(
                f"column {brief(self.name)}: {error}. If that means missing, use --missing; "
                "if the column is no feature, use --label or --ignore"
            ) from None

    def know(self, values: Iterable[Hashable]) -> None:
        """Read cells as these values, whatever their letter case."""
        self.exactly = {name_of(value): value for value in values}
        for spelling, value in self.exactly.items():
            self.loosely.setdefault(self.key(spelling), value)
        self.loosely = {_shortest(key): x for key, x in self.loosely.items()} | self.loosely

    def is_missing(self, cell: str) -> bool:
        """In a training table, Na and Nan are names, unless they are given as marks."""
        return cell in self.marks or (self._fold(cell) in self.missing and not cell.istitle())

    def learn(self, cells: Sequence[str], file: str) -> None:
        """Choose the commonest spelling of each category, and say what is merged, or nearly is."""
        counts = Counter(cells)
        spellings: dict[str, list[str]] = {}
        for cell, _ in counts.most_common():
            is_a_genotype = re.fullmatch(r"(?i)(([a-z])\2)+", cell)  # AA, Aa and aa all differ.
            if not self.is_missing(cell):
                spellings.setdefault(cell if is_a_genotype else self.key(cell), []).append(cell)
        numeric = all(map(NUMBER.fullmatch, spellings))
        for key, same in spellings.items():
            self.loosely[key] = self._pointed(tidy(same[0])) if numeric else tidy(same[0])
            self.exactly.update(dict.fromkeys(same, self.loosely[key]))
        merged = ["/".join(same) for same in spellings.values() if len(set(map(tidy, same))) > 1]
        if merged:
            note(
                f"{file}: in column {brief(self.name)}, merged {listing(merged, most=5)} "
                "(--case-sensitive keeps letter case apart)"
            )
        twins: dict[str, list[str]] = {}
        for key, same in spellings.items():
            twins.setdefault(normalize("NFKC", key).strip(".*'\"") or key, []).append(same[0])
        apart = ["/".join(alike) for alike in twins.values() if len(alike) > 1]
        if apart and not numeric:
            note(f"{file}: in column {brief(self.name)}, {listing(apart, most=5)} are kept apart")

    def key(self, cell: str) -> str:
        """What two spellings of one category share."""
        return re.sub(r"^(-?[0-9]+)\.0+$", r"\1", self._pointed(self._fold(cell)))

    def _fold(self, cell: str) -> str:
        return fold(cell, self.case_sensitive)

    def _pointed(self, cell: str) -> str:
        with suppress(PurenbError):
            if "," in cell and NUMBER.fullmatch(cell):
                return with_decimal_point(cell, self.decimal_comma)
        return cell

    def _checked(self, cell: str) -> Any:
        if self.kind == "yes/no":
            if self.key(cell).lower() not in YES_OR_NO:
                raise PurenbError(f"{brief(cell)} is not yes/no or 1/0; correct it")
            return cell if cell.lower() in YES_OR_NO else self.key(cell)
        number = with_decimal_point(cell, self.decimal_comma)
        if self.kind == "count":
            return whole(number, "a count")
        exact(number)
        return number  # Left as text, so that the working shows it as it was typed.


def _shortest(key: str) -> str:
    """0.50 as 0.5. Other text stays as it is."""
    return re.sub(r"^(-?[0-9]*\.[0-9]+?)0+$", r"\1", key)
