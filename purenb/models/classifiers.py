"""The five models: each is the core's, with what `Model` adds."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ..core import classifiers as core
from ..core.naive_bayes import YesNo
from ..core.support.estimator import Column
from ..core.support.hints import Number, Random
from ..core.support.rationals import whole
from . import sampling
from .base import Model
from .likelihoods import FileCategorical, QuickBernoulli, QuickGaussian


class CategoricalNB(Model, core.CategoricalNB):
    """For columns that each take one of a few values."""

    def likelihood_for(self, name: Hashable, document: bool) -> Column:
        return FileCategorical(name, self.options)


class BernoulliNB(Model, core.BernoulliNB):
    """For yes/no columns, or for which words a document has and lacks."""

    def likelihood_for(self, name: Hashable, document: bool) -> Column:
        return (QuickBernoulli if document else YesNo)(name, self.options)


class MultinomialNB(Model, core.MultinomialNB):
    """For how often each word occurs, in documents or in rows of whole counts."""

    def sample(
        self, n: Number, *, rng: Random | None = None, length: Number | None = None
    ) -> list[tuple[Any, Any]]:
        """n (row, label) pairs. A row has `length` words; by default, its class's average."""
        if length is None:
            return sampling.sample(
                self, n, rng, lambda c: round(self.words.totals[c] / self.sizes[c])
            )
        return sampling.sample(self, n, rng, lambda c: whole(length, "length"))


class GaussianNB(Model, core.GaussianNB):
    """For measurements."""

    exact = False

    def likelihood_for(self, name: Hashable, document: bool) -> Column:
        return QuickGaussian(name, self.options)


class MixedNB(Model, core.MixedNB):
    """For a table in which the `gaussian` columns are measurements and the rest are categories."""

    exact = False

    def likelihood_for(self, name: Hashable, document: bool) -> Column:
        is_measured = name in self.options.gaussian
        return (QuickGaussian if is_measured else FileCategorical)(name, self.options)


MODELS: dict[str, type[Model]] = {
    model.__name__: model
    for model in (CategoricalNB, BernoulliNB, MultinomialNB, GaussianNB, MixedNB)
}
