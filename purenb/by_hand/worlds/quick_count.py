"""A shortcut to what `counting.by_hands` gives, for when no draw is named and the hands are many.

It takes one kind of item at a time, and keeps only how many draws are made and the totals so far.
Twins are kinds that differ only to `distinct` and `alike`, as the 13 ranks do. They go together:
j of them appear, and there are C(twins, j) ways to choose which.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ..notation.statements import Source
from .counting import Kind, named_draws, too_many
from .variables import View

FEW_HANDS = 50
MAX_STEPS = 500_000
OF_SAMENESS = ("distinct", "alike")

# A total so far, after k more items that each show x.
STEPS: dict[Any, Callable[[Any, Any, int], Any]] = {
    "count": lambda total, x, k: total + x * k,
    "sum": lambda total, x, k: total + x * k,
    "max": lambda total, x, k: max(total, x),
    "min": lambda total, x, k: min(total, x),
    "distinct": lambda total, x, k: total + 1,
    "alike": lambda total, x, k: max(total, k),
}
STARTS: dict[Any, Any] = {"max": -math.inf, "min": math.inf}

States = Counter[tuple[int, Kind]]  # How many draws are made, and the totals → in how many ways.


def applies(source: Source, kinds: Counter[Kind], views: Sequence[View]) -> bool:
    """Each value that `distinct` or `alike` looks at must belong to one kind."""
    looking = [i for i, view in enumerate(views) if view.which in OF_SAMENESS]
    are_unshared = all(len({kind[i] for kind in kinds}) == len(kinds) for i in looking)
    are_many = math.comb(source.n + len(kinds) - 1, source.n) > FEW_HANDS
    return are_many and are_unshared and not named_draws(views)


def by_one_pass(source: Source, kinds: Counter[Kind], views: Sequence[View]) -> Counter[Kind]:
    """The value of each view → in how many ways the draws give those values."""
    groups = Counter((_unnamed(kind, views), size) for kind, size in kinds.items())
    states: States = Counter({(0, tuple(STARTS.get(view.which, 0) for view in views)): 1})
    later = sum(kinds.values())  # How many items the kinds that are still to come hold.
    steps = 0
    for (kind, size), twins in groups.items():
        layer = states
        for j in range(1, min(twins, source.n) + 1):
            is_last = later == size * j
            steps += sum(len(_amounts(source, size, drawn, is_last)) for drawn, _ in layer)
            if steps > MAX_STEPS:
                raise too_many(source)
            layer = _with_a_kind(layer, kind, size, is_last, source, views)
            choices = math.comb(twins, j)
            for state, ways in layer.items():
                states[state] += ways * choices
        later -= size * twins
    return Counter({totals: ways for (drawn, totals), ways in states.items() if drawn == source.n})


def _unnamed(kind: Kind, views: Sequence[View]) -> Kind:
    return tuple(None if view.which in OF_SAMENESS else x for view, x in zip(views, kind))


def _amounts(source: Source, size: int, drawn: int, is_last: bool) -> range:
    """How many items of a kind may be drawn next. The last kind must fill the hand."""
    need = source.n - drawn
    least = max(1, need) if is_last else 1
    most = need if source.replace else min(need, size)
    return range(least, most + 1)


def _with_a_kind(
    states: States, kind: Kind, size: int, is_last: bool, source: Source, views: Sequence[View]
) -> States:
    """Each state, after at least one item of this kind."""
    after: States = Counter()
    steps = [STEPS[view.which] for view in views]
    choices: dict[int, list[tuple[int, int]]] = {}  # They depend only on how many are drawn.
    for (drawn, totals), ways in states.items():
        if drawn not in choices:
            choices[drawn] = [
                (k, math.comb(drawn + k, k) * size**k if source.replace else math.comb(size, k))
                for k in _amounts(source, size, drawn, is_last)
            ]
        for k, more in choices[drawn]:
            new = tuple([step(total, x, k) for step, total, x in zip(steps, totals, kind)])
            after[drawn + k, new] += ways * more
    return after
