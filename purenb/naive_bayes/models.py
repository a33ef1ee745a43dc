"""The five models. Each chooses a likelihood, and takes the settings that apply to it.

alpha         added to every count; 0 is plain counting, as done by hand
prior_alpha   the same, for the class counts
prior         fixed class probabilities, instead of counted ones
categories    column → its values, where there are more than the data shows
unseen        for a value that is in no training row: "error", or "skip" its column
ddof          the variance divides by n − ddof
min_variance  a floor under the variance; without one, a variance of 0 is refused
gaussian      the columns that are measurements
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..probability.space import generator
from ..rationals import Number, whole
from .base import NaiveBayes
from .bernoulli import WordPresence, YesNo
from .categorical import Categories
from .gaussian import Measurements
from .multinomial import WordCounts
from .rows import Row

if TYPE_CHECKING:
    from random import Random

    from ..probability.space import Probabilities


class CategoricalNB(NaiveBayes):
    """For columns that each take one of a few values.

    >>> model = CategoricalNB().fit([["red"], ["red"], ["blue"], ["red"]], ["A", "A", "A", "B"])
    >>> model.posterior(["red"])
    Space({'A': 2/3, 'B': 1/3})
    """

    __slots__ = ()
    _for_columns = Categories

    def __init__(
        self,
        *,
        alpha: Number = 0,
        prior_alpha: Number = 0,
        prior: Probabilities | None = None,
        categories: Mapping[Any, Iterable[Hashable]] | None = None,
        unseen: str = "error",
    ) -> None:
        super().__init__(
            alpha=alpha, prior_alpha=prior_alpha, prior=prior, categories=categories, unseen=unseen
        )


class BernoulliNB(NaiveBayes):
    """For yes/no columns, or for which words a document has and lacks.

    >>> BernoulliNB(alpha=1).fit(["win cash", "see you"], ["spam", "ham"]).posterior("win")
    Space({'ham': 1/5, 'spam': 4/5})
    """

    __slots__ = ()
    _for_columns = YesNo
    _for_words = WordPresence

    def __init__(
        self, *, alpha: Number = 0, prior_alpha: Number = 0, prior: Probabilities | None = None
    ) -> None:
        super().__init__(alpha=alpha, prior_alpha=prior_alpha, prior=prior)


class MultinomialNB(NaiveBayes):
    """For how often each word occurs, in documents or in rows of whole counts.

    >>> MultinomialNB(alpha=1).fit(["win cash", "see you"], ["spam", "ham"]).posterior("win")
    Space({'ham': 1/3, 'spam': 2/3})
    """

    __slots__ = ()
    _for_words = WordCounts

    def __init__(
        self, *, alpha: Number = 0, prior_alpha: Number = 0, prior: Probabilities | None = None
    ) -> None:
        super().__init__(alpha=alpha, prior_alpha=prior_alpha, prior=prior)

    def sample(
        self, n: Number, *, rng: Random | None = None, length: Number | None = None
    ) -> list[tuple[Row, Any]]:
        """n (row, label) pairs. A row has `length` words; by default, its class's average."""
        return self._sample(n, generator(rng), None if length is None else whole(length, "length"))


class GaussianNB(NaiveBayes):
    """For measurements.

    >>> GaussianNB().fit([[0], [2], [4], [6]], ["A", "A", "B", "B"]).posterior([2])["A"]
    Decimal('0.9820137900379084419732068621')
    """

    __slots__ = ()
    _for_columns = Measurements
    _exact = False

    def __init__(
        self,
        *,
        prior_alpha: Number = 0,
        prior: Probabilities | None = None,
        ddof: Number = 0,
        min_variance: Number = 0,
    ) -> None:
        super().__init__(prior_alpha=prior_alpha, prior=prior, ddof=ddof, min_variance=min_variance)


class MixedNB(NaiveBayes):
    """For a table in which the `gaussian` columns are measurements and the rest are categories."""

    __slots__ = ()
    _for_columns = Categories
    _exact = False

    def __init__(
        self,
        *,
        gaussian: Iterable[Hashable],
        alpha: Number = 0,
        prior_alpha: Number = 0,
        prior: Probabilities | None = None,
        categories: Mapping[Any, Iterable[Hashable]] | None = None,
        unseen: str = "error",
        ddof: Number = 0,
        min_variance: Number = 0,
    ) -> None:
        super().__init__(
            gaussian=gaussian,
            alpha=alpha,
            prior_alpha=prior_alpha,
            prior=prior,
            categories=categories,
            unseen=unseen,
            ddof=ddof,
            min_variance=min_variance,
        )
