"""Total probability and Bayes' rule. Every exact posterior in the package comes from here.

score(c)     = P(c) × P(x₁ | c) × P(x₂ | c) × ...
evidence     = Σ score(c)
posterior(c) = score(c) / evidence
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Union

from ..errors import ImpossibleEvidence, PurenbError, brief, listing, no_such
from ..rationals import chance, check_budget, net_powers, product_of_powers
from ..working.factors import Count, Density, Factor, Given, name_of
from ..working.record import Working
from .space import Space, weighted

if TYPE_CHECKING:
    from .space import Probabilities

Prior = Mapping[Any, Union[Count, Given]]


def total_probability(prior: Probabilities, likelihood: Probabilities) -> Fraction:
    """P(A) = Σ P(A | B) P(B), over the cases B of a partition.

    >>> total_probability({"blue": "1/3", "other": "2/3"}, {"blue": "1/4", "other": "3/8"})
    Fraction(1, 3)
    """
    cases = Space(prior)
    given = _likelihood_of_each(cases, likelihood)
    return sum((given[case].value * cases[case] for case in cases), Fraction(0))


def bayes(prior: Probabilities, likelihood: Probabilities, *more: Probabilities) -> Working:
    """P(B | A) = P(A | B) P(B) / P(A). Several likelihoods multiply, as in Naive Bayes.

    >>> test = bayes({"Disease": "1%", "Healthy": "99%"}, {"Disease": "99%", "Healthy": "1%"})
    >>> test.evidence, test.posterior["Disease"]
    (Fraction(99, 5000), Fraction(1, 2))
    """
    cases = Space(prior)
    terms = {case: Given(cases[case]) for case in cases}
    factors = [
        Factor(f"data {number}" if more else "data", None, _likelihood_of_each(cases, each))
        for number, each in enumerate((likelihood, *more), start=1)
    ]
    working = work_out(terms, factors, skipped={})
    if working.posterior is None:
        raise impossible(terms, factors, "check the likelihoods")
    return working


def work_out(prior: Prior, factors: list[Factor], skipped: dict[Any, str]) -> Working:
    """The rule itself: multiply, add up, divide."""
    products = {c: net_powers(rational_terms(prior, factors, c)) for c in prior}
    check_budget(products.values())

    scores = {c: product_of_powers(products[c]) for c in prior}
    evidence = sum(scores.values(), Fraction(0))
    posterior = weighted(dict(scores), total=evidence) if evidence else None  # score / evidence
    highest = max(scores.values())

    return Working(
        prior=prior_space(prior),
        prior_terms=prior,
        factors=factors,
        skipped=skipped,
        scores=scores,
        evidence=evidence,
        posterior=posterior,
        winners=[c for c in prior if scores[c] == highest] if evidence else [],
    )


def rational_terms(prior: Prior, factors: list[Factor], c: Hashable) -> list[tuple[Fraction, int]]:
    """What a class's score multiplies, densities apart: each probability, with its power."""
    terms = [(prior[c], 1), *((factor.terms[c], factor.power) for factor in factors)]
    return [(term.value, power) for term, power in terms if not isinstance(term, Density)]


def prior_space(prior: Prior) -> Space:
    """The prior's probabilities, without the counts behind them."""
    return Space({c: term.value for c, term in prior.items()})


def impossible(prior: Prior, factors: list[Factor], way_out: str) -> ImpossibleEvidence:
    """The error for when every score is 0. It names each class's zero factors."""

    def zeros(c: Hashable) -> str:
        titles = [f"P({name_of(c)})"] if prior[c].value == 0 else []
        titles += [factor.title(name_of(c)) for factor in factors if factor.is_zero(c)]
        return listing(titles, "{} = 0".format, most=5)

    return ImpossibleEvidence(
        f"every score is 0, so the evidence is impossible: {listing(prior, zeros)}; {way_out}"
    )


def _likelihood_of_each(cases: Space, likelihood: Probabilities) -> dict[Any, Given]:
    if not isinstance(likelihood, Mapping):
        raise PurenbError(
            f"a likelihood maps each case to a probability, unlike {brief(likelihood)}"
        )
    for case in likelihood:
        if case not in cases:
            raise no_such("prior for", case, cases)
    lacking = [case for case in cases if case not in likelihood]
    if lacking:
        raise PurenbError(f"there is no likelihood for {listing(lacking)}; give one for each case")
    return {c: Given(chance(likelihood[c], f"the likelihood of {brief(c)}")) for c in cases}
