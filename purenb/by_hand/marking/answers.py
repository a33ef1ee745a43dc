"""Which of a page's values answers a question that asks for a number, and whether it is right."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ...core.support.errors import PurenbError
from ..arithmetic import evaluate, second_digit
from ..expressions import Member, numbers_in, questions_in
from ..terms import Question
from .comparing import Comparison
from .lines import Marker
from .rounding import rounds_to
from .values import Sentence, Value

DOUBTS = """maybe perhaps possibly possibility might could should if unless otherwise alternatively
    wait actually instead go""".split()
HEDGES = ("maybe", "perhaps", "possibly")
REASONS = ("because", "since", "as")
CONCLUDING = ("so", "therefore", "thus", "hence")
NEIGHBOURS = 50  # So many values on each side of an answer may be its rivals, or its working.


class Taken(NamedTuple):
    """The verdict; and the value that was taken, or else why none was."""

    verdict: str  # "right", "wrong" or "unanswered"
    value: Value | None = None
    doubt: str = ""
    working: Sequence[Member] = ()


class Goal:
    def __init__(self, asked: Member, marker: Marker) -> None:
        self.asked = asked
        self.marker = marker
        self.world = marker.world
        self.truth = evaluate(asked.node, self.world.answer)
        question = asked.question()
        is_of_p = question.measure[0] == "P" if question else True
        self.is_a_share = is_of_p and 0 <= self.truth <= 1
        self.values: list[Value] = []

    def in_its_place(self, place: Sequence[Sentence]) -> Taken | None:
        """What follows "Answer"; else the last claim about what was asked; else the last result."""
        announcing = [each for each in place if any(item.word == "N" for item in each.announced)]
        finals = [at for at, each in enumerate(announcing) if _is_final(each)]
        announcing = announcing[finals[-1] if finals else 0 :]
        if announcing:
            return self._announced(announcing, place)
        wordy = [
            at for at, each in enumerate(place) if any(x.word.islower() for x in each.announced)
        ]
        self._look_at(place[wordy[0] if wordy else 0 :])  # "Answer: I give up" withdraws the rest.
        value = self._claim() or self._last_result()
        taken = value and self._judged(value)
        if value and taken and taken.verdict == "wrong" and not self._is_surely_wrong(value):
            return Taken("unanswered", value, "it may not be meant as the answer")
        return taken

    def by_its_name(self, sentences: Sequence[Sentence]) -> Taken | None:
        """In text that several questions share, only a claim about what was asked answers it."""
        self._look_at(sentences)
        value = self._claim()
        return value and self._judged(value)

    # Which value

    def _look_at(self, sentences: Sequence[Sentence], announced: Sequence[Value] = ()) -> None:
        kept = set(map(id, announced))
        self.values = [
            value
            for sentence in sentences
            for value in sentence.values
            if id(value) in kept
            or (self._may_be_it(value) and (value.amount <= 1 or not self.is_a_share))
        ]
        self.places = {id(value): at for at, value in enumerate(self.values)}

    def _may_be_it(self, value: Value) -> bool:
        return value.is_a_share or (not self.is_a_share and value.sentence.is_led(value.at))

    def _announced(self, sentences: Sequence[Sentence], place: Sequence[Sentence]) -> Taken:
        """The first value after each "Answer". All of them must get the same verdict."""
        stated = []
        for each in sentences:
            later = (x for x in each.values if x.at > (each.answer_at or 0) and self._may_be_it(x))
            stated.append(next(later, None))
            if stated[-1] is None:
                return Taken(
                    "unanswered",
                    doubt=f"what follows “Answer” on line {each.line} is no plain value",
                )
        values = list(filter(None, stated))
        self._look_at(place, values)
        *others, last = (self._judged(value, is_announced=True) for value in values[-NEIGHBOURS:])
        for other in others:
            if other.verdict != last.verdict and other.value:
                return Taken("unanswered", last.value, _offered(other.value))
        return last

    def _claim(self) -> Value | None:
        return next(filter(self._is_asked, reversed(self.values)), None)

    def _subjects(self, value: Value) -> list[Question]:
        """Those that the world has names for."""
        found = []
        for subject in value.subjects:
            with suppress(PurenbError):
                question = self.world.question(subject)
                if self.world.settled(question) is not None:
                    found.append(question)
        return found

    def _is_asked(self, value: Value) -> bool:
        asked = self.asked.question()
        return any(asked and self.world.are_the_same(asked, each) for each in self._subjects(value))

    def _last_result(self) -> Value | None:
        """The last value if it is precise; else the last result; else the last value.

        It passes over checks, reasons, rougher restatements and the sheet's other quantities.
        """
        kept: list[Value] = []
        for value in self.values[-NEIGHBOURS:]:
            is_a_check = "check" in value.sentence.words[: min(value.at, 3)]
            is_aside = is_a_check or (kept and _is_a_reason(kept[-1], value))
            is_rougher = kept and _agrees(value, kept[-1].amount) and not self._is_precise(value)
            if not (self._subjects(value) or is_aside or is_rougher):
                kept.append(value)
        if kept and not self._is_precise(kept[-1]):
            kept = [value for value in kept if value.is_result] or kept
        return kept[-1] if kept else None

    def _is_surely_wrong(self, taken: Value) -> bool:
        """It names what was asked; or it is a last result, and no right value is near."""
        is_last = all(_agrees(x, taken.amount) for x in self.values[self.places[id(taken)] :])
        is_alone = not any(map(self._is_precise, self._near(taken)))
        return self._is_asked(taken) or (taken.is_result and is_last and is_alone)

    # Whether it is right

    def _near(self, value: Value) -> list[Value]:
        at = self.places.get(id(value), 0)
        return self.values[max(0, at - NEIGHBOURS) : at + NEIGHBOURS]

    def _judged(self, taken: Value, is_announced: bool = False) -> Taken:
        """Right if it agrees with the truth, its sentence has it precisely, and it has no rival."""
        if any(taken.sentence.word(taken.at - back) in HEDGES for back in (1, 2, 3)):
            return Taken("unanswered", taken, "it is hedged")
        for other in self._near(taken):
            if self._is_a_rival(taken, other, is_announced):
                return Taken("unanswered", taken, _offered(other))
        restated = (x for x in self._near(taken) if x.sentence is taken.sentence)
        precise = [x for x in restated if _agrees(x, self.truth) and self._is_precise(x)]
        if self._is_precise(taken):
            return Taken("right", taken, working=self._working(taken))
        if precise and _agrees(taken, self.truth):
            return Taken("right", precise[0])
        return Taken("wrong", taken, working=self._working(taken))

    def _working(self, value: Value) -> list[Member]:
        """The last arithmetic that led to this number."""
        alike = (x for x in self._near(value) if x.working and x.amount == value.amount)
        return [each.working for each in alike if each.working][-1:]

    def _is_precise(self, value: Value) -> bool:
        """Exact; rounded, with two significant digits or exact working; or rounded on the way."""
        number = value.member.number()
        if value.amount == self.truth:
            return True
        if number and rounds_to(self.truth, number):
            is_worked_exactly = (
                value.working and self.world.settled(value.working.node) == self.truth
            )
            return abs(number.value) >= 10 * number.unit or bool(is_worked_exactly)
        members = [*self._working(value), value.member]
        rounded = [x for member in members for x in numbers_in(member.node) if x.unit]
        exact = [x for q in questions_in(self.asked.node) for x in self.world.parts(q)]
        have_two_digits = all(abs(x.value) >= 10 * x.unit or x.value in exact for x in rounded)
        leeway = second_digit(self.truth) * (3 if have_two_digits else 1) / 2
        if not self.truth or abs(value.amount - self.truth) > leeway:
            return False
        with suppress(PurenbError):
            return not Comparison([self.asked, *members], self.world, self.marker.memory).wrong
        return False

    def _is_a_rival(self, taken: Value, other: Value, is_announced: bool) -> bool:
        """Whether a value that differs from the one taken is offered as well."""
        are_alike = _agrees(other, taken.amount) or _agrees(taken, other.amount)
        are_both_true = _agrees(other, self.truth) and _agrees(taken, self.truth)
        if are_alike or are_both_true or (self.is_a_share and other.amount >= 1):
            return False
        if other.sentence is taken.sentence:
            return self._is_offered_beside(taken, other)
        return self._is_offered_below(taken, other, is_announced)

    def _is_offered_beside(self, taken: Value, other: Value) -> bool:
        """In one sentence, with a word of doubt; or later, and not just in passing."""
        at = self.places[id(other)]
        is_later = at > self.places[id(taken)]
        neighbour = self.values[at - 1 if is_later else at + 1]
        if _has_doubt(other.sentence, *sorted((neighbour.at, other.at))):
            return True
        is_in_passing = other.at > taken.at + 2 and other.sentence.word(other.at - 1).isalpha()
        is_quoted = is_in_passing and self.world.is_given(other.amount) and not other.is_result
        return is_later and not (other.subjects or is_quoted or _is_a_reason(taken, other))

    def _is_offered_below(self, taken: Value, other: Value, is_announced: bool) -> bool:
        """In a later sentence, with a word of doubt or as a conclusion."""
        distance = self.places[id(other)] - self.places[id(taken)]
        if distance < 0 or (other.subjects and not self._is_asked(other)):
            return False
        sentence = other.sentence
        is_next = distance == 1 and sentence.line <= taken.member.line + 1
        is_a_second_answer = is_next and sentence.answer_at is not None
        is_put_forward = sentence.word(0) in CONCLUDING or is_a_second_answer
        is_doubted = _has_doubt(sentence, 0, 2) or _has_doubt(sentence, other.at - 4, other.at)
        return is_doubted or (other.is_result and is_put_forward and not is_announced)


def _is_final(sentence: Sentence) -> bool:
    return sentence.word((sentence.answer_at or 0) - 1) == "final"


def _offered(other: Value) -> str:
    return f"{other.member.text}, on line {other.member.line}, is offered as well"


def _agrees(value: Value, amount: Fraction) -> bool:
    """It is that amount, or a rounding of it; or, after "about", a round number that is near it."""
    number = value.member.number()
    if value.amount == amount or (number and rounds_to(amount, number)):
        return True
    is_round = not value.member.is_rounded() or value.amount * 20 % 1 == 0
    is_near = 20 * abs(value.amount - amount) <= abs(amount)
    return value.sentence.items[value.at].is_rough and is_round and is_near


def _has_doubt(sentence: Sentence, start: int, end: int) -> bool:
    """A word of doubt stands between these places. An "or" between two words is none."""
    for at in range(start, end):
        is_between_words = sentence.word(at - 1).islower() and sentence.word(at + 1).islower()
        if sentence.word(at) in DOUBTS or (sentence.word(at) == "or" and not is_between_words):
            return True
    return False


def _is_a_reason(value: Value, later: Value) -> bool:
    """The later value follows "because" in the same sentence."""
    between = value.sentence.words[value.at : later.at]
    return value.sentence is later.sentence and any(word in REASONS for word in between)
