"""From lines to cells: commas, semicolons, tabs or a Markdown table."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count

from ..core.support.errors import PurenbError

DELIMITERS = "\t|;,"  # In order of preference: commas also turn up inside numbers and text.
WHOLE_LINES = "\x1f"  # The delimiter of a table with one column.

Record = tuple[int, list[str]]  # The line on which a row starts, and its cells.


def guess_delimiter(sample: list[str]) -> str:
    """The delimiter under which the most rows have the same width."""
    if _is_from_r([line.strip() for line in sample if line.strip()]):
        return " "

    def regularity(delimiter: str) -> float:
        widths = [len(cells) for _, cells in readable_records(sample, delimiter) if any(cells)]
        usual = Counter(width for width in widths if width > 1).most_common(1)
        return usual[0][1] / len(widths) if usual else 0

    best = max(DELIMITERS, key=regularity)
    return best if regularity(best) else WHOLE_LINES


def _is_from_r(lines: list[str]) -> bool:
    """Whether R's write.table wrote it: spaces between quoted names, or numbered rows."""
    if len(lines) < 2:
        return False
    if re.fullmatch(r'"[^"]*"( "[^"]*")*', lines[0]):
        return '" "' in lines[0] or bool(re.match(r'"[0-9]+" ', lines[1]))
    width = len(lines[0].split()) + 1
    return width > 2 and all(
        re.fullmatch(rf"{number}( [^\s,;|]+){{{width - 1}}}", line)
        for number, line in enumerate(lines[1:], start=1)
    )


def readable_records(sample: list[str], delimiter: str) -> list[Record]:
    """The rows of the first lines of a file, which may well end inside quotes."""
    found = []
    with suppress(PurenbError):
        for record in records(sample, delimiter, ""):
            found.append(record)
    return found


def records(text: Iterable[str], delimiter: str, name: str) -> Iterator[Record]:
    """Each row, with the spaces around its cells removed. `name` is the file's, for errors."""
    if delimiter == " ":  # R puts a backslash before a quote that is inside quotes.
        text = (re.sub(r'\\"(?=.*")', '""', line).strip(" \n") + "\n" for line in text)
    lines = _Lines(text)
    separators = None  # How many the previous row had.
    is_fenced = False
    while line := lines.peek():
        number = lines.number + 1
        has_begun = separators == 0 if delimiter == WHOLE_LINES else bool(separators)
        if re.fullmatch(r"\s*```\w*\s*", line) and (is_fenced or not has_begun):
            is_fenced = True  # The table was pasted with its code fence.
            next(lines)
            continue
        if delimiter == "|":
            cells = _markdown_cells(next(lines))
        elif '"' not in line or _quotes_are_text(lines, delimiter, separators):
            cells = next(lines).split(delimiter.strip(" ") or None)
        else:
            cells = _quoted_cells(lines, delimiter, f"{name}, line {number}")
        if cells is not None:
            cells = [cell.strip() for cell in cells]
            separators = len(cells) - 1 if any(cells) else separators
            yield number, cells


def _markdown_cells(line: str) -> list[str] | None:
    line = line.strip()
    if not line.strip("|:- ") and re.search(r"--|:-|-:|\|-\|", line):
        return None  # The rule under the header.
    cells = re.split(r"(?<!\\)\|", line)
    if line.startswith("|"):
        cells = cells[1:] if cells[-1] else cells[1:-1]
    return [re.sub(r"^\*\*(.+)\*\*$", r"\1", cell.strip()).replace("\\|", "|") for cell in cells]


def _quoted_cells(lines: _Lines, delimiter: str, place: str) -> list[str]:
    """Read strictly, or one stray quote would silently swallow the rows after it."""
    mark = re.escape(delimiter)
    cell = re.compile(rf'((?:^|(?<={mark})) *"[^"]*(?:""[^"]*)*"?)(?:[ \xa0]+(?={mark}|$))?')
    # Drop the spaces after a closing quote. Every line but the first starts inside quotes.
    tidy = (
        cell.sub(r"\1", '"' + line)[1:] if later else cell.sub(r"\1", line)
        for later, line in enumerate(lines)
    )
    try:
        return next(csv.reader(tidy, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise PurenbError(
            f"{place}: a quoted cell cannot be read ({error}); close its quotes, double any "
            f"quote inside it, and keep it under {csv.field_size_limit():,} characters"
        ) from None


def _quotes_are_text(lines: _Lines, delimiter: str, separators: int | None) -> bool:
    """Spreadsheets quote tab-separated cells as CSV does, but many data sets never quote."""
    if delimiter not in ("\t", WHOLE_LINES):
        return False
    line = lines.peek()
    opened = [cell for cell in map(str.strip, line.split(delimiter)) if cell.startswith('"')]
    if all(re.fullmatch(r'"[^"]*(""[^"]*)*"', cell) for cell in opened):
        return not opened
    if not all(re.fullmatch(r'"[^"]*(""[^"]*)*"?', cell) for cell in opened):
        return True
    # A quote is left open. It starts a longer cell unless this line and the next are whole rows.
    following = next(each for each in map(lines.peek, count(1)) if each != "\n") or line
    counts = {separators, line.count(delimiter), following.count(delimiter)}
    return len(counts - {None}) == 1 and delimiter == "\t"


class _Lines(Iterator[str]):
    """Numbered lines, with a look at what is coming."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.rest = iter(lines)
        self.number = 0
        self.ahead: list[str] = []

    def peek(self, skip: int = 0) -> str:
        """A line that has not been taken yet, or "" at the end of the file."""
        while len(self.ahead) <= skip:
            self.ahead.append(next(self.rest, ""))
        return self.ahead[skip]

    def __next__(self) -> str:
        if not self.peek():
            raise StopIteration
        self.number += 1
        return self.ahead.pop(0)
