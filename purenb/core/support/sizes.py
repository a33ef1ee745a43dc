"""How large a space would be. One that is too large is refused before it is built."""

from __future__ import annotations

import itertools
import math

from .errors import LimitExceeded, brief

MAX_OUTCOMES = 5_000_000
MAX_DRAWS = 10_000
MAX_SLOTS = 100_000_000  # Outcomes × draws: long tuples fill memory as surely as many do.


def check_size(outcomes: int, advice: str = "") -> None:
    if outcomes > MAX_OUTCOMES:
        advice = advice or "build it in stages with .then, merging outcomes with .map as you go"
        raise LimitExceeded(f"that space has more than {MAX_OUTCOMES:,} outcomes; {advice}")


def check_product(sizes: list[int]) -> None:
    """Refuse a product of spaces that have these sizes, if it is too large."""
    advice = "if they are alike and their order does not matter, use draws with ordered=False"
    _check_room(math.prod(sizes), len(sizes), advice)


def check_draws(counts: list[int], n: int, replace: bool, ordered: bool) -> None:
    """Refuse so many draws from a bag with these counts, if their space is too large."""
    if n > MAX_DRAWS:
        raise LimitExceeded(f"{brief(n)} draws are more than {MAX_DRAWS:,}; make fewer")
    k = len(counts)
    advice = (
        "if the order does not matter, add ordered=False"
        if ordered and math.comb(n + k - 1, n) <= MAX_OUTCOMES
        else "keep only what the question needs, one draw at a time, with .then and .map; of "
        f"{k} equally likely values, {n} all differ with chance Fraction(perm({k}, {n}), {k}**{n})"
    )
    most = min(MAX_OUTCOMES, MAX_SLOTS // max(n, 1))
    _check_room(count_draws(counts, n, replace, ordered, most), n, advice)


def count_draws(counts: list[int], n: int, replace: bool, ordered: bool, most: int) -> int:
    """How many outcomes n draws have. It stops counting once they are more than `most`."""
    limits = [n if replace else count for count in counts]
    partial = {0: 1}  # Draws so far → arrangements. Each of them can be completed.
    total = 1
    for count, later in zip(limits, items_after_each(limits)):
        extended: dict[int, int] = {}
        total = 0
        for drawn, ways in partial.items():
            for new in range(max(drawn, n - later), min(drawn + count, n) + 1):
                more = ways * (math.comb(new, drawn) if ordered else 1)
                extended[new] = extended.get(new, 0) + more
                total += more
                if total > most:
                    return total
        partial = extended
    return total


def _check_room(outcomes: int, length: int, advice: str) -> None:
    check_size(outcomes, advice)
    if outcomes * length > MAX_SLOTS:
        raise LimitExceeded(
            f"those outcomes would hold more than {MAX_SLOTS:,} items in all; {advice}"
        )


def items_after_each(counts: list[int]) -> list[int]:
    """For each kind of item, how many items the kinds after it hold."""
    total = sum(counts)
    return [total - so_far for so_far in itertools.accumulate(counts)]
