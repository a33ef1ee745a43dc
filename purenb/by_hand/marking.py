"""`check`: read every formula in a text, and mark each claim in it."""

from __future__ import annotations

import operator
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from typing import NamedTuple

from ..errors import LimitExceeded, PurenbError, Undecided, brief
from ..naive_bayes.base import NaiveBayes
from ..naive_bayes.models import CategoricalNB, MultinomialNB
from ..naive_bayes.rows import Row, chunks, is_document
from ..rationals import Value, show
from .events import EventReader, Question
from .expressions import Member, Parser, Unreadable, evaluate
from .judging import Chain, Verdict, subject
from .names import TableNames
from .prose import Formula, formulas
from .rounding import Source
from .table import TableAnswers
from .word_problem import FreeNames, WordProblem

COMPARISONS = {
    "<": operator.lt,
    ">": operator.gt,
    **dict.fromkeys(["<=", "≤", r"\le", r"\leq"], operator.le),
    **dict.fromkeys([">=", "≥", r"\ge", r"\geq"], operator.ge),
    **dict.fromkeys(["!=", "≠", r"\ne", r"\neq"], operator.ne),
}


class Mark(NamedTuple):
    """The mark for one claim."""

    line: int  # Where the claim starts, counting from 1.
    text: str
    verdict: str  # "right", "wrong", "given" or "unreadable"
    expected: Value | None
    causes: list[str]
    message: str

    def __repr__(self) -> str:
        return f"line {self.line}, {self.verdict}: {self.message}"


def check(
    text: str,
    model: NaiveBayes | None = None,
    *,
    rows: Iterable[Row] | None = None,
    labels: Iterable[Hashable] | None = None,
    label_name: str | None = None,
) -> list[Mark]:
    """Mark a hand calculation against a model, against rows and labels, or on its own terms.

    >>> check("P(A) = 1/4, so P(not A) = 0.75")
    [line 1, given: Taken as given., line 1, right: 3/4 = 0.75.]
    """
    if not isinstance(text, str):
        raise PurenbError(f"check takes the calculation as a str, not {brief(text)}")
    table, names = _table(model, rows, labels, label_name)
    reader = EventReader(names or FreeNames())
    claims = [(each, members) for each in formulas(text) if (members := _read(each, reader))]
    if not claims:
        raise PurenbError("there is nothing to mark; write claims such as P(A | B) = 1/2")

    readable = [each for _, members in claims if isinstance(members, list) for each in members]
    marker = Marker(table or WordProblem(q for each in readable for q in each.questions()))
    marks = []
    for formula, members in claims:
        with _limits_of(formula):
            if isinstance(members, list):
                verdicts = marker.mark(members)
            else:
                verdicts = (table and _general_law(formula)) or [_unreadable(str(members))]
        marks += [Mark(formula.tokens[0].line, str(formula), *verdict) for verdict in verdicts]
    return marks


class Marker:
    """Marks formulas in order, remembering what the earlier ones established."""

    def __init__(self, world: TableAnswers | WordProblem) -> None:
        self.world = world
        self.earlier: list[Source] = []

    def mark(self, members: list[Member]) -> list[Verdict]:
        """A verdict for each chain of equal things, and for each < or > between two chains."""
        verdicts = []
        try:
            chains = [members[:1]]
            for member in members[1:]:
                assert member.relation is not None
                if member.relation.kind == "=":
                    chains[-1].append(member)
                elif member.relation.kind == "∝":
                    chains.append([_score_of(chains[-1][0]), member])
                else:
                    chains.append([member])
            verdicts += [self._chain(chain) for chain in chains if len(chain) > 1]
            for left, right in zip(chains, chains[1:]):
                if right[0].relation:
                    verdicts.append(
                        self._comparison(subject(left), right[0].relation.text, subject(right))
                    )
        except LimitExceeded:
            raise
        except Undecided as error:
            verdicts.append(Verdict("wrong", None, [], f"That cannot be: {error}."))
        except PurenbError as error:
            verdicts.append(_unreadable(str(error)))
        return verdicts

    def _chain(self, members: list[Member]) -> Verdict:
        given = False
        unknown = [member for member in members if self._is_open(member)]
        if unknown and isinstance(self.world, WordProblem):
            # Numbers go first, because they may settle what the other members hold.
            others = [member for member in members if member is not unknown[0]]
            for other in sorted(others, key=lambda m: (m in unknown, m.is_rounded())):
                if self._is_open(unknown[0]) or self._is_open(other):
                    given |= self.world.equate(unknown[0], other)
        known = [member for member in members if not self._is_open(member)]
        if known:
            verdict = Chain(known, self.world, self.earlier).verdict()
        else:
            verdict = Verdict("right", None, [], "That holds whatever the numbers are.")
        if given and verdict.verdict == "right":
            return verdict._replace(verdict="given", message="Taken as given.")
        return verdict

    def _is_open(self, member: Member) -> bool:
        world = self.world
        return isinstance(world, WordProblem) and any(map(world.is_open, member.questions()))

    def _comparison(self, left: Member, sign: str, right: Member) -> Verdict:
        a, b = evaluate(left, self.world.answer), evaluate(right, self.world.answer)
        verdict = "right" if COMPARISONS[sign](a, b) else "wrong"
        order = "less than" if a < b else "greater than" if a > b else "equal to"
        return Verdict(
            verdict, a, [], f"{left.text} is {order} {right.text}: {show(a)} against {show(b)}."
        )


def _read(formula: Formula, reader: EventReader) -> list[Member] | Unreadable | None:
    """A claim's members, or why it has none. An abbreviation is only remembered."""
    if formula.has({"abbreviation"}):
        reader.abbreviate(formula.tokens[0].text)
        return None
    with _limits_of(formula):
        try:
            return Parser(formula, reader.question).members()
        except Unreadable as error:
            return error


def _general_law(formula: Formula) -> list[Verdict]:
    """Homework on a table often quotes a law, such as Bayes' rule, in letters of its own."""
    with suppress(PurenbError):
        members = Parser(formula, EventReader(FreeNames()).question).members()
        verdicts = Marker(WordProblem(q for m in members for q in m.questions())).mark(members)
        if all(verdict.verdict == "right" and verdict.expected is None for verdict in verdicts):
            return verdicts
    return []


def _score_of(member: Member) -> Member:
    """What ∝ compares with: the posterior before it is divided by the evidence."""
    question = member.lone()
    if not isinstance(question, Question):
        raise PurenbError("∝ must have a probability such as P(class | data) on its left")
    return Member(None, [question.joint()], str(question.joint()))


def _unreadable(why: str) -> Verdict:
    return Verdict("unreadable", None, [], f"{why[0].upper()}{why[1:]}.")


@contextmanager
def _limits_of(formula: Formula) -> Iterator[None]:
    try:
        yield
    except LimitExceeded as error:
        raise LimitExceeded(f"line {formula.tokens[0].line}: {error}") from None


def _table(
    model: NaiveBayes | None,
    rows: Iterable[Row] | None,
    labels: Iterable[Hashable] | None,
    label_name: str | None,
) -> tuple[TableAnswers, TableNames] | tuple[None, None]:
    """What the model knows. Rows without a fitted model are fitted here."""
    if (rows is None) != (labels is None):
        raise PurenbError("rows and labels go together; give both, or neither")
    if model is not None and not isinstance(model, NaiveBayes):
        raise PurenbError(f"{brief(model)} is not a model; give a table as rows= and labels=")
    data = None
    if rows is not None and labels is not None:
        data = [pair for chunk in chunks(rows, labels) for pair in zip(*chunk)]
        if model is None:
            model = MultinomialNB() if data and is_document(data[0][0]) else CategoricalNB()
        if not model._counts.class_sizes:
            model = copy(model).fit([row for row, _ in data], [label for _, label in data])
    if model is None:
        return None, None
    label_name = label_name or (model._source or {}).get("label")
    return TableAnswers(model._counts, data), TableNames(model._counts, label_name)
