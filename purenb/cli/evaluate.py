"""The evaluate command: accuracy and the confusion matrix, on rows that the model has not seen."""

from __future__ import annotations

import json
from argparse import Namespace
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from ..errors import PurenbError, Undecided, brief
from ..naive_bayes.base import NaiveBayes
from ..naive_bayes.rows import Row, in_order
from ..rationals import beside
from ..working.factors import names_of
from ..working.sheet import Sheet
from .console import as_flags, note, progress, say
from .dataset import Dataset, load, located, no_label
from .queries import Queries

MOST_CLASSES = 12  # Beyond this a matrix is too wide, and the commonest confusions are listed.

Trial = tuple[NaiveBayes, Row, Hashable]  # A model, a row that it has not seen, and its label.


def evaluate(options: Namespace) -> int:
    dataset = load(options.table, options)
    trials = _test_table(dataset.model, options) if options.test else _folds(dataset, options)
    confusion: Counter[tuple[Any, Any]] = Counter()
    labels: Counter[Any] = Counter(dict.fromkeys(dataset.model.classes_, 0))
    first_undecided = ""
    for number, (model, row, label) in enumerate(trials, start=1):
        labels[label] += 1
        try:
            confusion[label, model.predict_one(row)] += 1
        except Undecided as error:
            first_undecided = first_undecided or as_flags(error)
        if number % 200 == 0:
            progress(f"{number:,} rows classified")
    progress("")

    names = names_of(dict.fromkeys(in_order(labels)))
    rows, correct = sum(labels.values()), sum(confusion[c, c] for c in names)
    if rows == 0:
        raise PurenbError(f"{options.test} has no rows to test; add some")
    undecided = rows - sum(confusion.values())
    notes = [beside(f"Accuracy: {correct}/{rows}", Fraction(100 * correct, rows), 4) + "%"]
    if undecided:
        notes.append(f"Undecided, and counted as not correct: {undecided:,}")
        note(f"rows are undecided ({undecided:,}). The first: {first_undecided}")

    if options.format == "json":
        matrix = {names[a]: {names[p]: confusion[a, p] for p in names} for a in names}
        result = {"rows": rows, "correct": correct, "undecided": undecided, "confusion": matrix}
        say(json.dumps(result, indent=2))
    else:
        say(getattr(Sheet(_table(confusion, names), notes), options.format)())
    return 0


def stratified(labels: Sequence[Hashable], folds: int, seed: int) -> list[int]:
    """Each row's fold. Every class is shuffled, then dealt out evenly like cards."""
    order = list(range(len(labels)))
    Random(seed).shuffle(order)
    order.sort(key=lambda i: str(labels[i]))
    fold_of = {i: dealt % folds for dealt, i in enumerate(order)}
    return [fold_of[i] for i in range(len(labels))]


def _folds(dataset: Dataset, options: Namespace) -> Iterator[Trial]:
    model, rows, labels = dataset
    if rows is None or labels is None:
        raise PurenbError("a saved model has no rows to hold out; add --test TABLE")
    folds = min(10, len(rows)) if options.folds is None else options.folds
    if not 2 <= folds <= len(rows):
        raise PurenbError(f"--folds must be at least 2 and at most the number of rows, {len(rows)}")
    fold_of = stratified(labels, folds, options.seed)
    for fold in range(folds):
        kept = [i for i in range(len(rows)) if fold_of[i] != fold]
        trained = type(model)(**model.settings).fit(
            [rows[i] for i in kept], [labels[i] for i in kept]
        )
        yield from ((trained, rows[i], labels[i]) for i in range(len(rows)) if fold_of[i] == fold)


def _test_table(model: NaiveBayes, options: Namespace) -> Iterator[Trial]:
    queries = Queries(model, options)
    table, label_name = queries.open(options.test), str(queries.label.name)
    if label_name not in table.columns:
        raise PurenbError(f"{table.name} has no label column, {brief(label_name)}; add it")
    for line, cells in table:
        with located(f"{table.name}, line {line}"):
            named = table.named(cells)
            row, label = queries.row(named), queries.label.read(named[label_name])
            if label is None:
                raise PurenbError(no_label(label_name))
        yield model, row, label


def _table(confusion: Counter[tuple[Any, Any]], names: dict[Any, str]) -> list[list[str]]:
    if len(names) <= MOST_CLASSES:
        body = [[names[a], *(str(confusion[a, p]) for p in names)] for a in names]
        return [["actual \\ predicted", *names.values()], *body]
    mistakes = [[names[a], names[p], str(n)] for (a, p), n in confusion.most_common() if a != p]
    return [["actual (commonest mistakes)", "predicted", "rows"], *mistakes[:MOST_CLASSES]]
