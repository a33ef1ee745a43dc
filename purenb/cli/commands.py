"""The commands, apart from evaluate. Each returns its exit status."""

from __future__ import annotations

import csv
import io
import json
import re
import sys
import textwrap
from argparse import Namespace
from collections import Counter
from typing import TYPE_CHECKING, Any

from ..errors import PurenbError, Undecided, brief
from ..naive_bayes import export as exporting
from ..naive_bayes.gaussian import Measurements
from ..probability import rule
from ..rationals import fraction_text, with_decimal_point
from ..working.factors import name_of
from ..working.record import Working
from ..working.sheet import Sheet, printable
from .console import as_flags, complain, file_name, note, progress, read_lines, say, write_file
from .dataset import MODEL_OPTIONS, fit_table, flag, load, located, open_model
from .queries import Queries
from .table import TableFile, tidy

if TYPE_CHECKING:
    from ..by_hand.marking import Mark


def explain(options: Namespace) -> int:
    model = load(options.table, options).model
    row = Queries(model, options).from_words(options.query)
    working = model.explain(row)
    _show(working, options.format)
    if working.posterior is None:
        model.posterior(row)  # This raises the error that names the zero factors.
    return 0


def bayes(options: Namespace) -> int:
    spellings: dict[str, str] = {}
    prior = _probabilities(options.prior, spellings)
    likelihoods = [_probabilities(words, spellings) for words in options.likelihood]
    _show(rule.bayes(prior, *likelihoods), options.format)
    return 0


def check(options: Namespace) -> int:
    from ..by_hand import marking  # Slow to import, and no other command needs it.

    if options.file == options.data == "-":
        raise PurenbError("standard input can be read only once; put one of the two in a file")
    text = "".join(read_lines(options.file, options.encoding))
    model = rows = labels = None
    if options.data:
        model, rows, labels = load(options.data, options)
    for name in ("text", *MODEL_OPTIONS):
        if getattr(options, name) and not options.data:
            raise PurenbError(f"{flag(name)} describes a table; add --data TABLE")
    with located(file_name(options.file)):
        marks = marking.check(text, model, rows=rows, labels=labels)
    _show_marks(marks, options.format)
    return int(any(mark.verdict in ("wrong", "unreadable") for mark in marks))


def fit(options: Namespace) -> int:
    lines = read_lines(options.table, options.encoding)
    model = fit_table(TableFile(file_name(options.table), lines, options), options).model
    measured = [c for c in model._counts.likelihoods.values() if isinstance(c, Measurements)]
    for column in measured:  # Say now if a query would find that it has no bell curve.
        try:
            for label in model.classes_:
                column.curve(label)
        except Undecided as error:
            note(as_flags(error))
    write_file(options.output, model.to_json(), source=options.table)
    return 0


def predict(options: Namespace) -> int:
    model = open_model(options.model, read_lines(options.model, "utf-8-sig"))
    queries, classes = Queries(model, options), model.classes_
    table, status = queries.open(options.table), 0
    cell_of = {label: _csv_cell(name_of(label)) for label in classes}
    say("prediction,probability")
    for number, (line, cells) in enumerate(table, start=1):
        try:
            row = queries.row(table.named(cells))
            label = model.predict_one(row)
            probability = model.predict_proba([row])[0][classes.index(label)]
            say(f"{cell_of[label]},{probability:.10g}")
        except PurenbError as error:
            say(",")
            complain(f"{table.name}, line {line}: {error}")
            status = max(status, 1 if isinstance(error, Undecided) else 2)
        if options.table == "-":
            sys.stdout.flush()
        if number % 5_000 == 0 and not sys.stdout.isatty():
            progress(f"{number:,} rows classified")
    progress("")
    return status


def export(options: Namespace) -> int:
    model = open_model(options.model, read_lines(options.model, "utf-8-sig"))
    write_file(options.output, exporting.export(model), source=options.model)
    return 0


def _show(working: Working, form: str) -> None:
    if form == "json":
        say(json.dumps(working.to_dict(), indent=2))
    else:
        say(getattr(working._sheet(), form)())


def _show_marks(marks: list[Mark], form: str) -> None:
    verdicts = Counter(mark.verdict for mark in marks)
    summary = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    if form == "json":
        say(json.dumps([_mark_dict(mark) for mark in marks], indent=2))
    elif form == "text":
        for mark in marks:
            causes = f"  [{', '.join(mark.causes)}]" if mark.causes else ""
            say(printable(f"line {mark.line:<3} {mark.verdict:<10} {mark.text}{causes}"))
            if mark.causes or mark.verdict in ("wrong", "unreadable"):
                say(textwrap.indent(textwrap.fill(printable(mark.message), 70), " " * 20))
        say(f"\n{summary}")
    else:
        rows = [[str(mark.line), mark.text, mark.verdict, mark.message] for mark in marks]
        say(getattr(Sheet([["line", "claim", "verdict", "note"], *rows], [summary]), form)())


def _mark_dict(mark: Mark) -> dict[str, Any]:
    expected = None if mark.expected is None else fraction_text(mark.expected)
    return {**mark._asdict(), "expected": expected}


def _probabilities(words: list[str], spellings: dict[str, str]) -> dict[str, str]:
    """A=1% B=99% as a mapping. `spellings` makes names that differ only in case the same."""
    numbers = {}
    for word in words:
        name, _, number = map(tidy, word.rpartition("="))
        if not name:
            raise PurenbError(f"{brief(word)} is not NAME=PROBABILITY; write it like Disease=1%")
        name = spellings.setdefault(name.casefold(), name)
        if name in numbers:
            raise PurenbError(f"{brief(name)} is given twice; repeat --likelihood for more data")
        numbers[name] = with_decimal_point(number)
    return numbers


def _csv_cell(text: str) -> str:
    """One cell on one line, which no spreadsheet will take for a formula."""
    text = printable(text)
    if not re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?", text):
        # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
        text = re.sub(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])', r"\1'", text)
    cell = io.StringIO()
    csv.writer(cell, lineterminator="").writerow([text])
    return cell.getvalue()
