"""The Working: every step from the prior to the posterior, as data and as a table."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any

from ..errors import listing
from ..rationals import Value, decimal_text, fraction_text, precision, show, to_decimal
from .factors import Factor, Term, name_of, names_of, term_dict
from .folding import folded, leading_classes, telling_factors
from .sheet import Figures, Sheet


class Working:
    """What `bayes` and `explain` return. Print it to see the table.

    prior       class → P(class); `prior_terms` has the counts behind it
    factors     one Factor for each column or word that was used
    skipped     column or word → why it was left out
    scores      class → prior × factors
    evidence    the sum of the scores
    posterior   class → score / evidence; None if every score is 0
    prediction  the class with the highest score; None if every score is 0
    tied        the classes that share the highest score; empty if there is no tie
    exact       True if the results are Fractions, False if they are Decimals
    """

    def __init__(
        self,
        *,
        prior: Mapping[Any, Fraction],
        prior_terms: Mapping[Any, Term],
        factors: list[Factor],
        skipped: dict[Any, str],
        scores: Mapping[Any, Value],
        evidence: Value,
        posterior: Mapping[Any, Value] | None,
        winners: list[Any],
    ) -> None:
        self.prior = prior
        self.prior_terms = prior_terms
        self.factors = factors
        self.skipped = skipped
        self.scores = scores
        self.evidence = evidence
        self.posterior = posterior
        self.prediction = winners[0] if winners else None
        self.tied = winners if len(winners) > 1 else []
        self.exact = not isinstance(evidence, Decimal)

    def __repr__(self) -> str:
        return self._sheet().text()

    def to_markdown(self) -> str:
        """The table in Markdown."""
        return self._sheet().markdown()

    def to_latex(self) -> str:
        """The table in LaTeX."""
        return self._sheet().latex()

    def _repr_html_(self) -> str:
        return self._sheet().html()

    def to_dict(self) -> dict[str, Any]:
        """The whole working, with nothing folded, ready for JSON. Numbers are strings."""
        names = names_of(self.prior)

        def by_class(values: Mapping[Any, Value]) -> dict[str, str]:
            return {names[label]: fraction_text(value) for label, value in values.items()}

        return {
            "prediction": None if self.posterior is None else names[self.prediction],
            "tied": [names[label] for label in self.tied],
            "prior": by_class(self.prior),
            "factors": [
                {
                    "name": name_of(factor.name),
                    "value": None if factor.value is None else name_of(factor.value),
                    "power": fraction_text(factor.power),
                    "terms": {names[c]: term_dict(term) for c, term in factor.terms.items()},
                }
                for factor in self.factors
            ],
            "skipped": [{"name": name_of(n), "reason": why} for n, why in self.skipped.items()],
            "scores": by_class(self.scores),
            "evidence": fraction_text(self.evidence),
            "posterior": None if self.posterior is None else by_class(self.posterior),
            "exact": self.exact,
        }

    def _sheet(self) -> Sheet:
        """The table for the board: a column for each class, to be read downwards."""
        names = names_of(self.prior)
        # Exact scores are cheaper to rank than exact posteriors; densities can underflow.
        ranking = self.scores if self.exact else self.posterior or self.scores
        classes = leading_classes(ranking, self.tied or [self.prediction])
        shown, rest = telling_factors(self.factors, classes)

        lines = [("prior", [str(self.prior_terms[c]) for c in classes])]
        lines += [(f.title(), [str(f.terms[c]) for c in classes]) for f in shown]
        if rest:
            products = [decimal_text(folded(rest, c)) for c in classes]
            lines.append((f"{len(rest):,} other factors", products))
        lines.append(("score (the product)", [show(self.scores[c]) for c in classes]))
        if self.posterior is not None:
            lines.append(("posterior", [show(self.posterior[c]) for c in classes]))

        rows = [["", *(names[c] for c in classes)]]
        rows += [[title, *map(Figures, cells)] for title, cells in lines]
        notes = [f"Evidence (the sum of the scores): {show(self.evidence)}"]
        if len(classes) < len(names):
            notes.append(_other_classes(ranking, classes))
        return Sheet(rows, [*notes, *self._skipped_notes(), self._conclusion(names)])

    def _skipped_notes(self) -> list[str]:
        by_reason: dict[str, list[str]] = {}
        for name, reason in self.skipped.items():
            by_reason.setdefault(reason, []).append(name_of(name))
        return [f"Skipped ({reason}): {listing(names, str)}" for reason, names in by_reason.items()]

    def _conclusion(self, names: Mapping[Any, str]) -> str:
        if self.posterior is None:
            return "No prediction: every score is 0."
        tie = f" (the first of a tie: {listing(self.tied, names.__getitem__)})"
        return f"Prediction: {names[self.prediction]}{tie if self.tied else ''}"


def _other_classes(ranking: Mapping[Any, Value], shown: list[Hashable]) -> str:
    with localcontext(precision(28)):
        hidden = sum((to_decimal(ranking[c]) for c in ranking if c not in shown), Decimal(0))
        share = hidden / sum(map(to_decimal, ranking.values())) if hidden else 0
    others = len(ranking) - len(shown)
    return f"Not shown: {others:,} other classes, whose posteriors sum to {decimal_text(share)}"
