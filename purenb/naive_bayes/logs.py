"""Comparing scores through their logarithms, to as many digits as it takes.

This serves scores that are too long to multiply out, and scores that hold densities, which
are not rational. Squaring a score clears the densities' square roots, and 2π cancels, so

    2 ln(score_a / score_b) = ln R − q

where R (from priors, probabilities and variances) and q (from the (x − μ)² / σ²) are rational.
The logarithm of a rational other than 1 is irrational, so this is 0 only if R = 1 and q = 0.
That is tested exactly. In every other case, doubling the precision must settle the sign.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any

from ..probability.rule import Prior, impossible, prior_space, rational_terms
from ..rationals import net_powers, precision, to_decimal
from ..working.factors import Density, Factor
from ..working.record import Working

WAY_OUT = "smooth the counts with alpha=1"


class Contest:
    """The scores of some classes for one row."""

    def __init__(self, prior: Prior, factors: list[Factor], classes: Sequence[Hashable]) -> None:
        self.prior, self.factors, self.classes = prior, factors, classes
        self.squared = {c: _squared_score(prior, factors, c) for c in classes}
        self.possible = [c for c in classes if not self.squared[c][0][0]]  # No factor is 0.

    def winners(self) -> list[Any]:
        """The classes with the highest score."""
        if not self.possible:
            raise impossible(self.prior, self.factors, WAY_OUT)
        best = self.possible[:1]
        for c in self.possible[1:]:
            lead = self.log_ratio(c, best[0])
            if lead >= 0:
                best = [c] if lead else [*best, c]
        return best

    def posterior(self) -> dict[Any, Decimal]:
        """score / Σ scores, to 28 digits. Dividing through by the best avoids underflow."""
        best = self.winners()[0]
        with localcontext(precision(45)):
            shares = {c: self.log_ratio(c, best).exp() for c in self.possible}
            total = sum(shares.values())
        return {c: precision(28).divide(shares.get(c, 0), total) for c in self.classes}

    def working(self, skipped: dict[Any, str]) -> Working:
        """The working in Decimals, for a model whose factors may be densities."""
        with localcontext(precision(45)):
            scores = {c: to_decimal(self.prior[c].value, 45) for c in self.classes}
            for factor in self.factors:
                for c in scores:
                    scores[c] *= to_decimal(factor.terms[c].value, 45)
            evidence = sum(scores.values(), Decimal(0))
        return Working(
            prior=prior_space(self.prior),
            prior_terms=self.prior,
            factors=self.factors,
            skipped=skipped,
            scores={c: to_decimal(score) for c, score in scores.items()},
            evidence=to_decimal(evidence),
            posterior=self.posterior() if self.possible else None,
            winners=self.winners() if self.possible else [],
        )

    def log_ratio(self, a: Hashable, b: Hashable) -> Decimal:
        """ln(score_a / score_b), to 40 significant digits, and 0 only for an exact tie."""
        ratio = self.squared[a][0].copy()
        ratio.subtract(self.squared[b][0])
        q = self.squared[a][1] - self.squared[b][1]
        digits = 60
        while True:
            with localcontext(precision(digits)):
                terms = [n * to_decimal(base, digits).ln() for base, n in ratio.items() if n]
                terms.append(-to_decimal(q, digits))
                total = sum(terms, Decimal(0))
                # Each term, and each addition, is off by a few units in the last place.
                error = sum(map(abs, terms), Decimal(0)).scaleb(2 - digits) * len(terms)
                if abs(total) >= error.scaleb(40):
                    return total / 2
            ratio = _coprime(ratio)  # If R = 1 nothing is left of it, and the next round is exact.
            digits *= 2


def _squared_score(
    prior: Prior, factors: list[Factor], c: Hashable
) -> tuple[Counter[int], Fraction]:
    """score² = R × exp(−q), apart from 2π: R as net powers, and q."""
    densities = [t for t in (factor.terms[c] for factor in factors) if isinstance(t, Density)]
    powers = [(value, 2 * power) for value, power in rational_terms(prior, factors, c)]
    powers += [(density.variance, -1) for density in densities]
    q = sum(((d.x - d.mean) ** 2 / d.variance for d in densities), Fraction(0))
    return net_powers(powers), q


def _coprime(powers: Counter[int]) -> Counter[int]:
    """The same product over bases that share no factor. It is 1 only if none is left.

    >>> _coprime(Counter({6: 1, 2: -1, 3: -1}))
    Counter()
    """
    done: Counter[int] = Counter()
    waiting = list(powers.items())
    while waiting:
        base, power = waiting.pop()
        if base == 1 or power == 0:
            continue
        other = next((other for other in done if math.gcd(base, other) > 1), None)
        if other is None:
            done[base] = power
            continue
        shared, its_power = math.gcd(base, other), done.pop(other)
        waiting += [
            (base // shared, power),
            (other // shared, its_power),
            (shared, power + its_power),
        ]
    return done
