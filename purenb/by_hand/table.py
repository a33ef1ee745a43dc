"""What a fitted model says about any P(event | given). Columns not mentioned are summed out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import Any

from ..errors import PurenbError, brief
from ..naive_bayes.bernoulli import WordPresence, yes_or_no
from ..naive_bayes.counts import Counts
from ..naive_bayes.gaussian import Measurements
from ..naive_bayes.multinomial import WordCounts
from ..naive_bayes.rows import Row, is_missing
from ..rationals import check_budget, net_powers, product_of_powers
from .events import Event, Literal, Question
from .expressions import apply, as_fraction
from .names import CLASS, DOCUMENT, UNSEEN

Data = Sequence[tuple[Row, Hashable]]
Powers = list[tuple[Fraction, int]]


class TableAnswers:
    """`data` holds the training rows with their labels, if they are known."""

    def __init__(self, counts: Counts, data: Data | None) -> None:
        self.counts, self.data = counts, data
        self.prior = {c: term.value for c, term in counts.prior().items()}
        self.words = counts.words
        self.known: dict[Question, Fraction] = {}
        self.variants: dict[object, TableAnswers] = {}

    def answer(self, question: Question) -> Fraction:
        """P(event | given) = P(event, given) / P(given)."""
        if question not in self.known:
            joint, given = _literals(question.joint().event), _literals(question.given)
            if question.counted:
                top, bottom = self._count(joint, joint), self._count(given, joint)
            else:
                top, bottom = self.joint(joint), self.joint(given)
            if bottom == 0:
                raise question.impossible()
            self.known[question] = top / bottom
        return self.known[question]

    def joint(self, literals: Sequence[Literal]) -> Fraction:
        """Σ P(class) Π P(feature | class), over the classes that the literals allow."""
        products = [
            net_powers([(self.prior[c], 1), *self.factors(literals, c)])
            for c in self.prior
            if _allows(literals, CLASS, c)
        ]
        check_budget(products)
        return sum(map(product_of_powers, products), Fraction(0))

    def factors(self, literals: Sequence[Literal], label: Hashable) -> Powers:
        """P(feature | label), with its power, for each feature that is mentioned."""
        mentioned = dict.fromkeys(x.variable for x in literals if x.variable not in (CLASS, UNSEEN))
        factors = self._word_factors if self.words else self._column_factors
        return [
            factor
            for name in mentioned
            for factor in factors(name, [x for x in literals if x.variable == name], label)
        ]

    def parts(self, question: Question) -> list[Fraction]:
        """True quantities that a calculation of this one might round."""
        features = [x for x in _literals(question.joint().event) if x.variable is not CLASS]
        evidence = self.joint(features)
        parts = [*self.prior.values(), evidence]
        for label, prior in self.prior.items():
            powers = self.factors(features, label)[:50]
            factors = [apply("^", value, Fraction(power)) for value, power in powers]
            score = self.joint([*features, Literal(CLASS, label)])
            parts += [value for value, _ in powers] + [1 - value for value, _ in powers]
            parts += [*accumulate(factors, mul), *accumulate(factors, mul, initial=prior), score]
            parts += [score / evidence] if evidence else []
            for column in self.measured(features):
                mean, variance = column.curve(label)
                parts += [mean, variance, apply("sqrt", variance)]
        return parts

    def measured(self, literals: Sequence[Literal]) -> list[Measurements]:
        """The Gaussian columns that are mentioned. Their densities are not exact."""
        columns = (self.counts.likelihoods.get(x.variable) for x in literals)
        return [column for column in columns if isinstance(column, Measurements)]

    def with_settings(self, **changes: Any) -> TableAnswers:
        """The same rows, counted under other settings."""
        key = tuple(changes.items())
        if key not in self.variants:
            self.variants[key] = TableAnswers(self.counts.copy(**changes), self.data)
        return self.variants[key]

    def as_other_model(self) -> TableAnswers:
        """The same rows under the multinomial model instead of the Bernoulli, or the reverse."""
        if "other" not in self.variants and self.data is not None:
            kind = WordCounts if self.counts.for_words is WordPresence else WordPresence
            counts = Counts(self.counts.settings, None, kind)
            counts.learn((self._bag(row) for row, _ in self.data), (c for _, c in self.data))
            # A column that is always 0 still belongs to the vocabulary.
            counts.likelihoods["words"].values.update(self.counts.reader.columns)
            self.variants["other"] = TableAnswers(counts, None)
        return self.variants["other"]

    def answer_as_words(self, question: Question, whole: bool) -> Fraction:
        """Answer a question put to the other model. If `whole`, unnamed words are absent."""

        def translated(event: Event) -> Event:
            kept = [x for x in _literals(event) if x.variable in (CLASS, DOCUMENT)]
            named: Counter[Any] = Counter()
            for x in event[0]:
                if x not in kept:
                    named[x.variable] += bool(x.value) != x.negated
            if whole and named:
                kept.append(Literal(DOCUMENT, frozenset(word for word in named if named[word])))
                return (tuple(kept),)
            return ((*kept, *(Literal(word, times) for word, times in named.items())),)

        event, given = translated(question.event), translated(question.given)
        return self.answer(question._replace(event=event, given=given))

    def _bag(self, row: Row) -> Counter[Any]:
        """A training row as words with their counts. A yes in a column is one occurrence."""
        cells = self.counts.reader.cells(row)
        if self.words:
            return +Counter(cells[0])
        return Counter(
            name for name, cell in zip(self.counts.likelihoods, cells) if yes_or_no(cell)
        )

    def _column_factors(self, name: Hashable, literals: list[Literal], label: Hashable) -> Powers:
        column = self.counts.likelihoods[name]
        if isinstance(column, Measurements):
            if literals[0].negated or len(set(literals)) > 1:
                raise PurenbError(f"{brief(name)} is Gaussian, so ask for its density at one value")
            return [(as_fraction(column.term(literals[0].value, label).value), 1)]
        allowed = [value for value in column.values if _allows(literals, name, value)]
        return [(Fraction(sum(Fraction(column.term(value, label).value) for value in allowed)), 1)]

    def _word_factors(self, word: Hashable, literals: list[Literal], label: Hashable) -> Powers:
        model = self.words
        assert model is not None
        if word is DOCUMENT:
            factors, _ = model.explain([w for x in literals for w in x.value], [label])
            powers = [(Fraction(factor.terms[label].value), factor.power) for factor in factors]
        else:
            chance = Fraction(model.term(word, label).value)
            if isinstance(model, WordPresence):
                states = {bool(x.value) != x.negated for x in literals}
                if len(states) > 1:  # Said to be both present and absent.
                    return [(Fraction(0), 1)]
                return [(chance if True in states else 1 - chance, 1)]
            powers = [(chance, sum(x.value for x in literals))]
        if any(x.negated for x in literals):
            raise PurenbError("only a word of the Bernoulli model can be absent; leave out the not")
        return powers

    def _count(self, literals: Sequence[Literal], needed: Sequence[Literal]) -> Fraction:
        """How many training rows match, among those that have every needed value."""
        if self.data is None:
            raise PurenbError(
                "P_data counts the training rows, which a model lacks; give the table"
            )
        if any(x.variable in (DOCUMENT, UNSEEN) for x in needed):
            raise PurenbError("P_data takes single words and known values; list them with commas")
        if self.words:
            literals = [
                x if x.variable is CLASS else x._replace(value=bool(x.value)) for x in literals
            ]
        rows = (self._values(row, label, needed) for row, label in self.data)
        return Fraction(
            sum(
                all(_allows(literals, name, value) for name, value in row.items())
                for row in rows
                if not any(map(is_missing, row.values()))
            )
        )

    def _values(self, row: Row, label: Hashable, needed: Sequence[Literal]) -> dict[Any, Any]:
        """One training row's value for each needed variable, as a literal would hold it."""
        cells = dict(zip(self.counts.likelihoods, self.counts.reader.cells(row)))
        values = {CLASS: label}
        for name in {x.variable for x in needed} - {CLASS}:
            if self.words:
                bag = cells["words"]
                values[name] = bool(bag.get(name) if isinstance(bag, dict) else name in bag)
            else:
                cell = cells[name]
                values[name] = (
                    None if is_missing(cell) else self.counts.likelihoods[name].read(cell)
                )
        return values


def _allows(literals: Sequence[Literal], variable: Hashable, value: object) -> bool:
    return all((x.value == value) != x.negated for x in literals if x.variable == variable)


def _literals(event: Event) -> tuple[Literal, ...]:
    if len(event) > 1:
        raise PurenbError("with a table, events cannot be joined by or; add up their probabilities")
    return event[0]
