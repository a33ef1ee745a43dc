"""From the options and a file to a fitted model."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

from ..errors import PurenbError, brief, listing, no_such
from ..naive_bayes.base import NaiveBayes
from ..naive_bayes.loading import from_json
from ..naive_bayes.models import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB
from ..naive_bayes.rows import Row
from .cells import MISSING, Column
from .console import file_name, note, progress, read_lines
from .table import TableFile, tidy

MODELS: dict[str, tuple[type[NaiveBayes], str]] = {
    "categorical": (CategoricalNB, "category"),
    "bernoulli": (BernoulliNB, "yes/no"),
    "multinomial": (MultinomialNB, "count"),
    "gaussian": (GaussianNB, "number"),
}
SETTINGS = ["alpha", "prior_alpha", "ddof", "min_variance", "unseen"]
MODEL_OPTIONS = ["model", "gaussian", "label", "ignore", *SETTINGS]


class Dataset(NamedTuple):
    """A fitted model, with its training rows unless it came from a saved file."""

    model: NaiveBayes
    rows: list[Row] | None = None
    labels: list[Any] | None = None


def load(path: str, options: Namespace) -> Dataset:
    """Fit a table, or open a saved model."""
    lines = read_lines(path, options.encoding)
    first = next(lines, "")
    if not (first.lstrip().startswith("{") or path.lower().endswith(".json")):
        return fit_table(TableFile(file_name(path), chain([first], lines), options), options)
    fixed = [n for n in MODEL_OPTIONS if getattr(options, n)]
    if fixed:
        raise PurenbError(
            f"a saved model has its own settings; drop {flag(fixed[0])}, or fit again"
        )
    return Dataset(open_model(path, chain([first], lines)))


def open_model(path: str, lines: Iterable[str]) -> NaiveBayes:
    text = "".join(lines)
    with located(file_name(path)):
        return from_json(text)


def fit_table(table: TableFile, options: Namespace) -> Dataset:
    with located(table.name):
        source = _source(table, options)
        model, kinds = _new_model(table, source, options)
    lines, cells = _all_rows(table)

    values, measured = {}, []
    for name, kind in {**kinds, source["label"]: "category"}.items():
        column = Column(name, kind, source["missing"], table.case_sensitive)
        column.decimal_comma = table.decimal_comma
        texts = [row[name] for row in cells]
        if kind == "category":
            column.learn(texts, table.name)
        if name in kinds and column.looks_measured(len(texts)):
            measured.append(name)
        values[name] = _read_all(column, texts, lines, table.name)
    if measured:
        names = ",".join(measured)
        note(f"numbers are read as categories; if they are measurements, add --gaussian {names}")

    labels = values.pop(source["label"])
    if None in labels:
        line = lines[labels.index(None)]
        raise PurenbError(f"{table.name}, line {line}: {no_label(source['label'])}")
    if not options.label and len(set(labels)) in (1, max(len(labels), 4)):
        note(
            f"the label is taken from column {brief(source['label'])}, whose values are all "
            f"{'the same' if len(set(labels)) == 1 else 'different'}; --label chooses another"
        )
    gaps = sum(column.count(None) for column in values.values())
    if gaps:
        note(f"{table.name}: left out missing cells ({gaps:,}); their rows still count")
    rows = values.get(source["text"]) or [dict(zip(values, row)) for row in zip(*values.values())]
    model.fit(rows, labels)
    model._source = source
    return Dataset(model, rows, labels)


def no_label(column: str) -> str:
    return (
        f"the label is missing from column {brief(column)}; fill it in, remove the row, "
        "or choose the column with --label (--missing sets what counts as missing)"
    )


def find(name: str, columns: Collection[str], case_sensitive: bool) -> str:
    """The column that a typed name means."""
    name = tidy(name)
    alike = [column for column in columns if column.casefold() == name.casefold()]
    if name in columns or (len(alike) == 1 and not case_sensitive):
        return name if name in columns else alike[0]
    error = no_such("column", name, columns)
    raise PurenbError(f"{error}; for numbered columns add --no-header") if name.isdigit() else error


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a file, or a file and line, in front of any error."""
    try:
        yield
    except PurenbError as error:
        raise type(error)(f"{place}: {error}") from None


def _all_rows(table: TableFile) -> tuple[list[int], list[dict[str, str]]]:
    """Each row's line and cells. The commonest spelling is known only once all have been read."""
    lines, rows = [], []
    for line, cells in table:
        with located(f"{table.name}, line {line}"):
            rows.append(table.named(cells))
        lines.append(line)
        if len(lines) % 20_000 == 0:
            progress(f"reading line {line:,}")
    progress("")
    if not rows:
        raise PurenbError(f"{table.name} has a header but no rows; add some, or use --no-header")
    return lines, rows


def _read_all(column: Column, cells: list[str], lines: list[int], file: str) -> list[Any]:
    values = {}
    for cell in dict.fromkeys(cells):
        try:
            values[cell] = column.read(cell)
        except PurenbError as error:
            raise type(error)(f"{file}, line {lines[cells.index(cell)]}: {error}") from None
    return [values[cell] for cell in cells]


def _source(table: TableFile, options: Namespace) -> dict[str, Any]:
    """Which column plays which part. A saved model remembers this."""
    if len(table.columns) < 2:
        raise PurenbError("only one column was found, and a label needs another; try --delimiter")
    text = options.text and find(options.text, table.columns, table.case_sensitive)
    ignored = _find_all(options.ignore, table)
    others = [column for column in table.columns if column != text and column not in ignored]
    if options.label:
        label = find(options.label, table.columns, table.case_sensitive)
    else:
        label = (others or table.columns)[-1]
    if label not in others or text in ignored or (others == [label] and not text):
        raise PurenbError("the label and the features need columns of their own; check --ignore")
    if text and len(others) > 1:
        ignored += [column for column in others if column != label]
        note(f"the label is {brief(label)}, and --text leaves out {listing(ignored)}")
    return {
        "columns": table.columns,
        "label": label,
        "text": text or None,
        "ignored": ignored,
        "missing": ["", *options.missing] if options.missing else MISSING,
        "case_sensitive": table.case_sensitive,
    }


def _new_model(
    table: TableFile, source: dict[str, Any], options: Namespace
) -> tuple[NaiveBayes, dict[str, str]]:
    """The model that the options ask for, and the kind of each column that it reads."""
    name = options.model or ("multinomial" if source["text"] else "categorical")
    model, kind = MODELS[name]
    used = [c for c in table.columns if c != source["label"] and c not in source["ignored"]]
    kinds = dict.fromkeys(used, "text" if source["text"] else kind)
    if source["text"] and name not in ("multinomial", "bernoulli"):
        raise PurenbError(f"--model {name} cannot read --text; use multinomial or bernoulli")
    settings: dict[str, Any] = {}
    if options.gaussian:
        settings["gaussian"] = _find_all(options.gaussian, table)
        if name != "categorical" or not kinds.keys() >= set(settings["gaussian"]):
            raise PurenbError(
                "--gaussian takes feature columns of the categorical model; drop one of them"
            )
        model, name = MixedNB, "mixed"
        kinds.update(dict.fromkeys(settings["gaussian"], "number"))
    allowed = model(**settings).settings
    for setting in SETTINGS:
        if getattr(options, setting) is not None:
            if setting not in allowed:
                raise PurenbError(f"{flag(setting)} does not apply to the {name} model; drop it")
            settings[setting] = getattr(options, setting)
    return model(**settings), kinds


def _find_all(typed: list[str] | None, table: TableFile) -> list[str]:
    """The columns in some COL,COL lists. A name may itself hold a comma."""
    lists = ([text] if tidy(text) in table.columns else text.split(",") for text in typed or ())
    names = (find(name, table.columns, table.case_sensitive) for each in lists for name in each)
    return list(dict.fromkeys(names))


def flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")
