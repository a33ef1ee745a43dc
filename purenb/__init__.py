"""Finite probability and Naive Bayes, in exact fractions.

>>> product(coin(), die()).P({("Heads", 4)})
Fraction(1, 12)

Spaces       Space, Event, coin, die, deck, product, draws
Bayes' rule  total_probability, bayes, Working
Estimation   bernoulli_likelihood, bernoulli_nll, bernoulli_mle, Beta, Normal
Naive Bayes  CategoricalNB, BernoulliNB, MultinomialNB, GaussianNB, MixedNB,
             words, naive_assumption, parameter_counts, from_json
By hand      check
Numbers      exact
Errors       PurenbError, ImpossibleEvidence, LimitExceeded

Only these names, the command line and the saved form are public.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from .errors import ImpossibleEvidence, LimitExceeded, PurenbError
from .probability.estimation import Beta, Normal, bernoulli_likelihood, bernoulli_mle, bernoulli_nll
from .probability.experiments import coin, deck, die, draws, product
from .probability.rule import bayes, total_probability
from .probability.space import Event, Space
from .rationals import exact
from .working.record import Working

__version__ = "0.1.0"

__all__ = [
    "Space", "Event", "coin", "die", "deck", "product", "draws",
    "total_probability", "bayes", "Working",
    "bernoulli_likelihood", "bernoulli_nll", "bernoulli_mle", "Beta", "Normal",
    "CategoricalNB", "BernoulliNB", "MultinomialNB", "GaussianNB", "MixedNB",
    "words", "naive_assumption", "parameter_counts", "from_json",
    "check", "exact", "PurenbError", "ImpossibleEvidence", "LimitExceeded",
]  # fmt: skip

if TYPE_CHECKING:
    from .by_hand.marking import check
    from .naive_bayes.assumption import naive_assumption, parameter_counts
    from .naive_bayes.loading import from_json
    from .naive_bayes.models import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB
    from .naive_bayes.text import words
else:
    # A program pays only for what it uses: each of these modules is loaded on first use.
    _HOMES = {
        "check": "by_hand.marking",
        "from_json": "naive_bayes.loading",
        "words": "naive_bayes.text",
        **dict.fromkeys(["naive_assumption", "parameter_counts"], "naive_bayes.assumption"),
        **{name: "naive_bayes.models" for name in __all__ if name.endswith("NB")},
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module("." + _HOMES[name], __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
