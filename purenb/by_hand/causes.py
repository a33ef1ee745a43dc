"""Why a number is wrong. Each cause recomputes the answer as if that slip had been made.

To add a cause, write a function that yields (name, sentence) and list it in CAUSES.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ..errors import PurenbError
from ..naive_bayes.bernoulli import WordPresence
from ..rationals import plain
from .events import Literal, Question
from .expressions import Answer, Member, evaluate
from .names import CLASS
from .table import Powers, TableAnswers

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)
ALPHAS = (ZERO, HALF, ONE, Fraction(2))
# (alpha, prior_alpha) → the tools that use them unless told otherwise.
TOOLS = {(ONE, ZERO): "scikit-learn and river", (HALF, HALF): "NLTK", (ONE, ONE): "Weka"}

Found = Iterator[tuple[str, str]]


class Slip(NamedTuple):
    """A wrong claim, as the causes see it."""

    asked: Member
    answer: Answer
    table: TableAnswers | None
    fits: Callable[[Fraction], bool]  # Whether a value gives the number that was typed.
    fits_truncated: bool  # Whether the true value does, if digits were cut instead of rounded.
    miscalculated: str  # What is wrong with a step of the arithmetic, if anything is.

    def given_by(self, answer: Answer) -> bool:
        """Whether this other way of answering each P(...) gives the number that was typed."""
        try:
            return self.fits(evaluate(self.asked, answer))
        except PurenbError:
            return False

    def conditional(self) -> Question | None:
        lone = self.asked.lone()
        return lone if isinstance(lone, Question) and lone.given_text else None


def unnormalised(slip: Slip) -> Found:
    question = slip.conditional()
    if question and slip.given_by(lambda q: slip.answer(q.joint())):
        is_posterior = not slip.table or any(x.variable is CLASS for x in question.event[0])
        what = "the score" if is_posterior else "the joint probability"
        still = f"It has still to be divided by {question.condition()}."
        yield "unnormalised", f"That is {what}, {question.joint()}. {still}"


def prior_left_out(slip: Slip) -> Found:
    features = [
        x for q in slip.asked.questions() for x in q.joint().event[0] if x.variable is not CLASS
    ]
    if slip.table and features:
        flat = copy(slip.table)
        flat.prior, flat.known = dict.fromkeys(flat.prior, ONE), {}
        # Without priors nothing sums to 1, so a score or an evidence is not divided by anything.
        if slip.given_by(lambda q: flat.answer(q) if q.given_text else flat.joint(q.event[0])):
            yield "prior-left-out", "That comes from the likelihoods alone: the prior is left out."


def conditional_reversed(slip: Slip) -> Found:
    question = slip.conditional()
    if question and slip.given_by(lambda q: slip.answer(q.reversed())):
        sentence = f"That is {question.reversed()}, the other way round. Bayes' rule links the two."
        yield "conditional-reversed", sentence


def smoothing(slip: Slip) -> Found:
    if not slip.table:
        return
    table, used = slip.table, slip.table.counts.settings[:2]

    def changes(pair: tuple[Any, ...]) -> tuple[bool, bool]:
        return pair[0] != used[0], pair[1] != used[1]

    candidates = [(a, used[1]) for a in ALPHAS] + [(used[0], a) for a in ALPHAS]
    candidates += [(a, a) for a in ALPHAS] + list(TOOLS)
    fitting = [
        (a, b)
        for a, b in dict.fromkeys(candidates)
        if slip.given_by(table.with_settings(alpha=a, prior_alpha=b).answer)
    ]
    if fitting:
        # The smallest change explains it best. A tool is named if its defaults include that change.
        a, b = min(fitting, key=lambda pair: (sum(changes(pair)), pair not in TOOLS))
        tools = [TOOLS[pair] for pair in fitting if pair in TOOLS]
        default = (
            f" That is what you get by default from {', and from '.join(tools)}." if tools else ""
        )
        if changes((a, b))[0]:
            how = f"with {a} added to every count" if a else "by plain counting"
            sentence = f"That is the answer {how} (alpha={a}), but alpha is {plain(used[0])} here."
            yield "alpha", sentence + ("" if changes((a, b))[1] else default)
        if changes((a, b))[1]:
            how = f"has {b} added to each class's count" if b else "is not smoothed"
            yield "prior-smoothed", f"Its prior {how} (prior_alpha={b}).{default}"


def ddof(slip: Slip) -> Found:
    choices = {0: "n (ddof=0), as scikit-learn does", 1: "n − 1 (ddof=1), as R's e1071 does"}
    table = slip.table
    for choice, how in choices.items():
        if table and not table.words and slip.given_by(table.with_settings(ddof=choice).answer):
            yield "ddof", f"That is the answer if the variance divides by {how}."


def other_model(slip: Slip) -> Found:
    table = slip.table
    if not table or table.data is None or table.counts.for_words is None:
        return
    other = table.as_other_model()
    if isinstance(other.words, WordPresence):
        # The words that are named may be the whole document, or only some of its words.
        ways, model = [True, False], "Bernoulli model, which counts documents"
    else:
        ways, model = [False], "multinomial model, which counts occurrences"
    if any(slip.given_by(partial(other.answer_as_words, whole=whole)) for whole in ways):
        yield "other-model", f"That is the answer of the {model}."


def counted_jointly(slip: Slip) -> Found:
    table = slip.table
    if table and slip.given_by(lambda q: table.answer(q._replace(counted=True))):
        instead = "Naive Bayes multiplies one factor for each feature instead."
        sentence = f"That is the share of the table's rows that match, P_data. {instead}"
        yield "counted-jointly", sentence


def truncated(slip: Slip) -> Found:
    table = slip.table
    if slip.fits_truncated:
        yield "truncated", "Digits were cut off instead of being rounded."
    elif table and any(slip.given_by(_CutFactors(table, digits).answer) for digits in (2, 3)):
        yield "truncated", "That comes from factors whose digits were cut off, not rounded."


def arithmetic(slip: Slip) -> Found:
    if slip.miscalculated:
        yield "arithmetic", slip.miscalculated


class _CutFactors(TableAnswers):
    """The table's answers, if every factor is cut off after so many decimal places."""

    def __init__(self, table: TableAnswers, digits: int) -> None:
        super().__init__(table.counts, table.data)
        self.scale = 10**digits

    def factors(self, literals: Sequence[Literal], label: Any) -> Powers:
        exact = super().factors(literals, label)
        return [(Fraction(int(p * self.scale), self.scale), power) for p, power in exact]


CAUSES: list[Callable[[Slip], Found]] = [
    unnormalised,
    prior_left_out,
    conditional_reversed,
    smoothing,
    ddof,
    other_model,
    counted_jointly,
    truncated,
    arithmetic,
]
