"""Reading the saved form. A file is only ever data, and is checked before it is believed."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..core.support.errors import PurenbError, brief
from ..core.support.hints import Json
from .base import Model
from .classifiers import MODELS
from .saving import MAX_DEPTH, VERSION
from .splitting import SPLITTINGS
from .tallies import could_count, restore, size_of

_TAGGED: dict[str, tuple[str, Callable[[str], object]]] = {
    "fraction": (r"-?[0-9]{1,4300}/[0-9]{1,4300}", Fraction),
    "decimal": (r"-?[0-9.]{1,4300}([eE][-+][0-9]{1,4})?", Decimal),
    "float": (r"-?inf", float),
}


def from_json(text: str | bytes) -> Model:
    """The model that `to_json` saved.

    >>> from purenb import BernoulliNB
    >>> model = BernoulliNB(alpha=1).fit(["win cash", "see you"], ["spam", "ham"])
    >>> from_json(model.to_json()) == model
    True
    """
    try:
        document = json.loads(text, object_pairs_hook=_unique)
        _require(
            isinstance(document, dict) and document.get("format") == "purenb", "no format mark"
        )
        version = _count(document["version"], "the version", least=1)
        if version <= VERSION:
            return _model(document)
    except json.JSONDecodeError as error:
        cause = f"it is cut short or is not JSON (line {error.lineno}: {error.msg})"
    except RecursionError:
        cause = "it is nested too deeply"
    except KeyError as error:
        cause = f"{brief(error.args[0])} is missing or unknown"
    except (ValueError, TypeError, AttributeError, ArithmeticError) as error:
        cause = str(error)
    else:
        raise PurenbError(
            f"this model was saved in format version {brief(version)}, which is newer than "
            f"version {VERSION}; upgrade purenb to open it"
        )
    raise PurenbError(f"not a valid saved model: {cause}; restore the file, or fit it again")


def _model(document: Json) -> Model:
    settings = {name: _setting(value) for name, value in document["settings"].items()}
    model = MODELS[document["model"]](**settings)
    _require(settings.keys() == model.settings.keys(), "a setting is missing")
    _restore(model, document)
    model.source = _source(document["source"])
    return model


def _restore(model: Model, document: Json) -> None:
    _require(type(document["columns"]) is list, "the columns are not a list")
    columns = _unique((_decode(column), None) for column in document["columns"])
    documents = document["documents"] is True
    splitting = 1 if document["version"] == 1 else _count(document["splitting"], "the splitting")
    reader = type(model._reader_for(["" if documents else {}]))(columns, SPLITTINGS[splitting])
    _require(not (documents and columns), "a model of documents has columns")

    classes = _unique((_decode(each["label"]), each) for each in document["classes"])
    sizes = Counter({c: _count(classes[c]["rows"], "a class's rows", least=1) for c in classes})
    rows = _count(document["rows"], "the number of rows", least=1)
    _require(sum(sizes.values()) == rows, f"the classes' rows do not add up to the total, {rows}")
    model._add(reader, sizes, {})

    for label, saved in classes.items():
        entries = _unique((_decode(each["column"]), each) for each in saved["tallies"])
        _require(list(entries) == reader.names(), f"class {brief(label)} has other columns")
        for column, entry in entries.items():
            place = f"the counts of {brief(column)} in class {brief(label)}"
            likelihood = model.columns[column]
            tally = Counter(_mapping(entry["counts"]))
            _require(
                could_count(likelihood, tally, sizes[label]), f"{place} are negative or impossible"
            )
            if reader.of_words and columns:
                tally = _with_zeros(tally, columns)
            restore(likelihood, label, tally, sizes[label])
            total = _count(entry["total"], "a total")
            _require(size_of(likelihood, tally) == total, f"{place} disagree with their total")


def _with_zeros(tally: Counter[Any], columns: dict[Any, None]) -> Counter[Any]:
    """Zeros are not saved, yet a column of nothing but zeros is still part of the vocabulary."""
    _require(tally.keys() <= columns.keys(), "a count belongs to no column")
    return Counter({column: tally[column] for column in columns})


def _source(source: Any) -> Json | None:
    """What the command line remembers about the table."""
    if source is not None:
        lists = [source["columns"], source["ignored"], source["missing"]]
        names = [source["label"], source["text"] or "", *(name for each in lists for name in each)]
        fine = all(type(each) is list for each in lists) and all(type(n) is str for n in names)
        fine = fine and source["label"] in source["columns"]
        _require(fine and type(source["case_sensitive"]) is bool, "its source is malformed")
    return source  # type: ignore[no-any-return]


def _setting(value: Any) -> Any:
    if isinstance(value, dict) and "mapping" in value:
        return _mapping(value["mapping"])
    return None if value is None else _decode(value)


def _mapping(pairs: list[Any]) -> dict[Any, Any]:
    _require(
        type(pairs) is list and all(type(p) is list for p in pairs), "expected a list of pairs"
    )
    return _unique((_decode(key), _decode(value)) for key, value in pairs)


def _decode(value: Any, depth: int = 0) -> Any:
    if isinstance(value, list):
        _require(depth < MAX_DEPTH, "it is nested too deeply")
        return tuple(_decode(item, depth + 1) for item in value)
    if isinstance(value, dict):
        ((tag, text),) = value.items()
        pattern, read = _TAGGED[tag]
        _require(re.fullmatch(pattern, text), f"{brief(text)} is not a {tag}")
        value = read(text)
    _require(value is not None and value == value, "null or NaN stands where a value should")
    return value


def _count(value: Any, what: str, least: int = 0) -> int:
    _require(type(value) is int and value >= least, f"{what} cannot be {brief(value)}")
    return int(value)


def _unique(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise PurenbError(f"{brief(key)} is there twice")
        mapping[key] = value
    return mapping


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise PurenbError(otherwise)
