"""Judging one chain of equal things. It is right if every member equals the first."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ..errors import PurenbError
from ..rationals import Value, show, to_decimal
from .causes import CAUSES, Slip
from .expressions import Member, Typed, evaluate, partial_values
from .rounding import Source, readings, rounds_to, same, truncates_to
from .table import TableAnswers
from .word_problem import WordProblem

MEMORY = 100  # How many numbers from earlier lines a decimal may be a rounding of.


class Verdict(NamedTuple):
    verdict: str
    expected: Value | None
    causes: list[str]
    message: str


class Chain:
    """`earlier` holds the numbers of earlier lines, and gains this chain's."""

    def __init__(
        self, members: list[Member], world: TableAnswers | WordProblem, earlier: list[Source]
    ) -> None:
        self.members, self.world, self.earlier = members, world, earlier
        self.table = world if isinstance(world, TableAnswers) else None
        self.asked = subject(members)
        self.questions = list(dict.fromkeys(q for member in members for q in member.questions()))
        literals = [x for q in self.questions for x in q.literals()]
        densities = self.table is not None and bool(self.table.measured(literals))
        self.inexact = densities or any(member.inexact for member in members)
        self.steps: list[Source] = []  # The numbers that this chain has passed through so far.
        self.truth = self.value(self.asked)

    def verdict(self) -> Verdict:
        expected = self.shown(self.truth)
        accepted, rounded = [self.truth], False
        wrong: list[Member] = []
        for member in self.members:
            if not self.fits(member, self.truth):
                if wrong or not self.fits_unrounded(member, accepted):
                    wrong.append(member)
                    continue
                rounded = True
            if not member.is_rounded():
                *parts, whole = partial_values(member, self.world.answer)
                self.steps += [(part, part) for part in parts] + [(whole, self.truth)]
                accepted.append(whole)
        self.earlier += [(self.truth, self.truth), *self.steps[-1:]]

        if wrong:
            causes = self.causes(wrong)
            opening = f"{self.asked.text} is {show(expected)}, not {self.quoted(wrong[0])}."
            return Verdict("wrong", expected, list(causes), " ".join([opening, *causes.values()]))
        if rounded:
            message = f"It uses rounded numbers. Unrounded, it is {show(expected)}."
            return Verdict("right", expected, ["rounded-early"], message)
        return Verdict("right", expected, [], f"{show(expected)}.")

    def fits(self, member: Member, value: Fraction) -> bool:
        lone = member.lone()
        if isinstance(lone, Typed) and lone.unit:
            return rounds_to(value, lone)
        return same(self.value(member), value, self.inexact)

    def fits_unrounded(
        self, member: Member, values: list[Fraction], truncated: bool = False
    ) -> bool:
        """Whether it comes to one of the values, once its decimals are what they stand for."""
        found = self.readings(member, truncated)
        return any(same(reading, value, self.inexact) for reading in found for value in values)

    def readings(self, member: Member, truncated: bool = False) -> list[Fraction]:
        if not any(isinstance(step, Typed) and step.unit for step in member.steps):
            return []
        latest = self.earlier[-MEMORY:][::-1]
        sources = list(dict.fromkeys([*self.steps, *self.true_parts, *latest]))
        return readings(member, self.world.answer, sources, truncated)

    @cached_property
    def true_parts(self) -> list[Source]:
        parts = [self.truth]
        for question in self.questions:
            with suppress(PurenbError):  # Another class's factor may have no value.
                parts += self.world.parts(question)
        return [(part, part) for part in parts]

    def causes(self, wrong: list[Member]) -> dict[str, str]:
        """The causes that give the first wrong member or, failing any, the final answer."""
        found = self.causes_of(wrong[0])
        return self.causes_of(wrong[-1]) if wrong[1:] and found.keys() <= {"arithmetic"} else found

    def causes_of(self, member: Member) -> dict[str, str]:
        unrounded = [] if member.lone() else self.readings(member)
        slip = Slip(
            asked=self.asked,
            answer=self.world.answer,
            table=self.table if self.asked.questions() else None,
            fits=lambda value: self.fits(member, value) or value in unrounded,
            fits_truncated=self.fits_unrounded(member, [self.truth], truncated=True),
            miscalculated=self.miscalculation(),
        )
        return {name: sentence for cause in CAUSES for name, sentence in cause(slip)}

    def miscalculation(self) -> str:
        """The first step at which some arithmetic does not give the number that follows it."""
        for before, after in zip(self.members, self.members[1:]):
            lone, value = after.lone(), self.value(before)
            if before.questions() or before.is_rounded() or after.questions():
                continue
            cut = isinstance(lone, Typed) and truncates_to(value, lone)
            excused = self.fits(after, self.truth) or (
                not lone and self.fits_unrounded(after, [value])
            )
            if not (self.fits(after, value) or cut or excused):
                if before is self.asked:
                    return "The arithmetic has slipped."
                return f"The arithmetic has slipped: {before.text} is {show(self.shown(value))}."
        return ""

    def value(self, member: Member) -> Fraction:
        return evaluate(member, self.world.answer)

    def shown(self, value: Fraction) -> Value:
        return to_decimal(value) if self.inexact else value

    def quoted(self, member: Member) -> str:
        """The member as typed, with what it comes to if that is not plain to see."""
        if isinstance(member.lone(), Typed):
            return member.text
        return f"{member.text}, which is {show(self.shown(self.value(member)))}"


def subject(members: list[Member]) -> Member:
    """What a chain is about: its first probability, else its first member that is not rounded."""
    return min(members, key=lambda member: (not member.questions(), member.is_rounded()))
