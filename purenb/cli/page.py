"""The training table that a page of working prints, for --data."""

from __future__ import annotations

import csv
import re
from argparse import Namespace
from collections.abc import Sequence
from itertools import groupby

from ..by_hand.notation.lines import lines_of
from ..by_hand.notation.tables import cells_of
from ..core.support.errors import PurenbError
from .console import file_name, note
from .dialect import Record
from .table import TableFile

TABLE_FILES = (".csv", ".tsv", ".tab", ".data", ".arff", ".json")
CLAIM = r"\b(?:P|p|Pr)\}?\s?(?:\\left)?\([^\n]{1,200}?(?:=|≈|\\approx)"
FEWEST_LINES = 4


class PageTable(TableFile):
    def __init__(self, name: str, rows: Sequence[Record], options: Namespace) -> None:
        self.name = name
        self.case_sensitive = options.case_sensitive
        self.decimal_comma = False
        self.take_header(*rows[0], is_data=options.no_header)
        self.first_line = 0
        body = rows if options.no_header else rows[1:]
        # A row whose class is a question mark is to be classified, and is no training row.
        self.records = ((line, cells) for line, cells in body if cells[-1] != "?")


def table_in_page(path: str, lines: Sequence[str], is_a_page: bool) -> list[Record] | None:
    """The page's longest table of training rows; None if the file is a table and no page."""
    text = "".join(lines)
    if not is_a_page and (path.lower().endswith(TABLE_FILES) or not re.search(CLAIM, text)):
        return None
    records = [(line.line, _cells(line.chars)) if line else (0, []) for line in lines_of(text)]
    runs = [list(run) for width, run in groupby(records, lambda x: len(x[1])) if width > 1]
    rows = max(filter(_ends_in_classes, runs), key=len, default=[])
    name = file_name(path)
    if len(rows) >= FEWEST_LINES:
        note(f"{name}: the training table is on lines {rows[0][0]} to {rows[-1][0]}")
        return rows
    if is_a_page:
        raise PurenbError(
            f"{name} has no table of training rows: a header, and three or more rows that each "
            "end in a class; save the table as CSV, and give that file to --data"
        )
    return None


def _cells(line: str) -> list[str]:
    cells = cells_of(line)
    return cells if len(cells) > 1 else [cell.strip() for cell in next(csv.reader([line]))]


def _ends_in_classes(rows: Sequence[Record]) -> bool:
    """A class is no fraction or formula, and some class has more than one row."""
    classes = [cells[-1] for _, cells in rows[1:]]
    return len(set(classes)) < len(classes) and not re.search(r"\d[./]\d|P\(", " ".join(classes))
