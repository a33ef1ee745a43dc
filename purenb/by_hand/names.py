"""What a name in a hand calculation means in a table: a class, a column, a word or a value."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

from ..errors import PurenbError, brief, did_you_mean, listing, no_such
from ..naive_bayes.bernoulli import WordPresence, yes_or_no
from ..naive_bayes.counts import Counts
from ..naive_bayes.gaussian import Measurements
from ..naive_bayes.rows import in_order
from ..naive_bayes.text import words
from ..rationals import exact, whole
from ..working.factors import name_of
from .events import Literal

CLASS, DOCUMENT, UNSEEN = object(), object(), object()  # Variables that are not columns or words.


class TableNames:
    def __init__(self, counts: Counts, label_name: str | None) -> None:
        self.counts = counts
        self.classes = Index(counts.classes())
        self.label_names = Index(["class", "label", "c", "y"])
        self.label_name = Index([] if label_name is None else [label_name])
        self.words = counts.words
        self.features = Index(self.words.values if self.words else counts.likelihoods)
        columns = {} if self.words else counts.likelihoods
        self.values = {column: Index(each.values) for column, each in columns.items()}

    def whole(self, text: str) -> Literal | None:
        """A class, else a word or a yes/no column, else the value of the one column that has it."""
        meanings = [Literal(CLASS, c) for c in self.classes.find(text)]
        meanings = meanings or [x for name in self.features.find(text) for x in self._present(name)]
        meanings = meanings or [
            Literal(column, value)
            for column in self.values
            for value in self.values[column].find(text)
        ]
        return _only(text, meanings) if meanings else None

    def bare(self, name: str, quoted: bool = False) -> Literal:
        if literal := self.whole(name):
            return literal
        if self.words and quoted and len(words(name)) > 1:
            return Literal(DOCUMENT, tuple(words(name)))
        for column in self.features.find(name):
            raise PurenbError(f"{brief(column)} is not a yes/no column; write {name}=VALUE")
        known = [*self.classes, *self.features, *(v for each in self.values.values() for v in each)]
        raise PurenbError(
            f"{brief(name)} is not a class, column, value or word of the table"
            f"{did_you_mean(name, known)}; correct it, or define it as in X = (a, b)"
        )

    def assigned(self, name: str, value: str) -> Literal:
        columns = self.features.find(name)
        names_class = self.label_name.find(name) or (self.label_names.find(name) and not columns)
        if names_class or (self.label_names.find(name) and self.words and self.classes.find(value)):
            return _only(value, [Literal(CLASS, c) for c in self.classes.require(value, "class")])
        if not columns:
            kind = "word" if self.words else "column"
            raise no_such(kind, name, [*self.label_name, *self.features])
        column = _only(name, [Literal(column, None) for column in columns]).variable
        if self.words:
            answer = yes_or_no(value)
            times = whole(value, f"the count of {name}") if answer is None else int(answer)
            return Literal(column, min(times, 1) if isinstance(self.words, WordPresence) else times)
        likelihood = self.counts.likelihoods[column]
        if isinstance(likelihood, Measurements):
            return Literal(column, likelihood.read(value))
        if self.counts.settings.unseen == "skip" and not self.values[column].alike(value):
            return Literal(UNSEEN, None)
        found = self.values[column].require(value, f"value of {name} called")
        return _only(value, [Literal(column, each) for each in found])

    def _present(self, name: Hashable) -> list[Literal]:
        """The meaning of a bare word, or of a bare column that holds only yes and no."""
        if self.words:
            return [Literal(name, 1)]
        answers = {value: yes_or_no(value) for value in self.values[name]}
        return [] if None in answers.values() else [Literal(name, v) for v in answers if answers[v]]


class Index(list[Any]):
    """Values that can be found by how a person might type them."""

    def __init__(self, values: Iterable[Hashable]) -> None:
        super().__init__(in_order(values))
        self.by_key: dict[str, list[Any]] = {}
        for value in self:
            self.by_key.setdefault(_key(name_of(value)), []).append(value)

    def find(self, text: str) -> list[Any]:
        """The values spelt exactly so or, failing that, in another case."""
        found = self.by_key.get(_key(text), [])
        return [value for value in found if name_of(value) == text] or found

    def alike(self, text: str) -> list[Any]:
        """The same, but yes also finds True, and 1.0 finds 1."""
        meaning = _meaning(text)
        return self.find(text) or [
            v for v in self if meaning is not None and _meaning(v) == meaning
        ]

    def require(self, text: str, kind: str) -> list[Any]:
        found = self.alike(text)
        if not found:
            raise no_such(kind, text, self)
        return found


def _key(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split()) or text


def _meaning(value: Any) -> object:
    with suppress(PurenbError):
        return exact(value)
    return yes_or_no(value)


def _only(text: str, meanings: list[Literal]) -> Literal:
    if len(meanings) > 1:
        spelt = listing(
            meanings,
            lambda x: brief(x.value) if x.variable is CLASS else f"{x.variable}={name_of(x.value)}",
        )
        raise PurenbError(f"{brief(text)} is ambiguous; write one of {spelt}")
    return meanings[0]
