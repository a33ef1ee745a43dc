"""From tokens to expressions, and from expressions to exact values, without `eval`.

An expression is a list in postfix order: 1/2 × P(A) is [1/2, P(A), "*"].
"""

from __future__ import annotations

import operator
import re
import unicodedata
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Union

from ..errors import LimitExceeded, PurenbError, Undecided, brief
from ..probability.estimation import PI
from ..rationals import exact, precision, to_decimal, with_decimal_point
from .events import MAX_DEPTH, Question
from .prose import RELATIONS, Formula
from .spellings import OPERAND_STARTS, Token

MAX_TOKENS = 2_000
MAX_BITS = 300_000  # For any one value.
MAX_WORK = 1_500_000  # The bits of all the values that one expression passes through.
FUNCTIONS = {"sqrt", "exp", "ln"}


class Typed(NamedTuple):
    """A number as it was typed. `unit` is the worth of its last digit, or 0 if it must be exact."""

    value: Fraction
    unit: Fraction = Fraction(0)
    cut: bool = False  # It ends in dots, as 0.666... does.


Step = Union[Typed, Question, str]
Answer = Callable[[Question], Fraction]


class Member(NamedTuple):
    """One side of a relation."""

    relation: Token | None  # The one before it.
    steps: list[Step]
    text: str
    inexact: bool = False  # It holds a root, a logarithm, e or π.

    def lone(self) -> Step | None:
        return self.steps[0] if len(self.steps) == 1 else None

    def is_rounded(self) -> bool:
        """Whether it is a lone decimal or percentage."""
        lone = self.lone()
        return isinstance(lone, Typed) and lone.unit > 0

    def questions(self) -> list[Question]:
        return [step for step in self.steps if isinstance(step, Question)]


class Unreadable(PurenbError):
    """A formula cannot be read. The message says where reading stopped."""

    def __init__(self, token: Token, why: str) -> None:
        super().__init__(f"reading stops at line {token.line}, column {token.column}: {why}")


class Parser:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, formula: Formula, question: Callable[[str], Question]) -> None:
        if len(formula.tokens) > MAX_TOKENS:
            raise LimitExceeded(f"a formula has more than {MAX_TOKENS:,} parts; split it up")
        last = formula.tokens[-1]
        self.tokens = [*formula.tokens, Token("end", "", last.line, last.column + len(last.text))]
        self.question = question
        self.position = self.depth = 0

    def members(self) -> list[Member]:
        members: list[Member] = []
        while not members or self.next.kind in RELATIONS:
            relation = self.take() if members else None
            if self.next.kind == "=" and self.next.text in "~≈" and members:
                self.take()  # = ~0.33
            start, steps = self.position, self.sum()
            part = Formula(None)
            part.tokens = self.tokens[start : self.position]
            roots = any(b == "^" and not _is_whole(a) for a, b in zip(steps, steps[1:]))
            inexact = roots or part.has({"function", "constant"})
            members.append(Member(relation, steps, str(part), inexact))
        self.expect("end", "an operator or =")
        return members

    def sum(self) -> list[Step]:
        steps = self.product()
        while self.next.kind in ("+", "-"):
            sign = self.take().kind
            steps += [*self.product(), sign]
        return steps

    def product(self) -> list[Step]:
        steps = self.signed()
        while self.next.kind in {"*", "/"} | OPERAND_STARTS:
            sign = self.take().kind if self.next.kind in ("*", "/") else self.unwritten_times()
            steps += self.signed()
            # As in the books, P(A) / P(B) P(C) divides by both.
            while sign == "/" and self.tokens[self.position - 1].kind == self.next.kind == "P":
                steps += [*self.signed(), "*"]
            steps.append(sign)
        return steps

    def unwritten_times(self) -> str:
        """0.5 0.2 is a product, but 1 1/2, 1 000 and 0.5.2 might be anything."""
        before, after = self.tokens[self.position - 1], self.next
        touching = after.column == before.column + len(before.text)
        numbers = {before.kind, after.kind} <= {"number", "ratio"}
        if numbers and (touching or before.text.isdigit() or after.text.isdigit()):
            raise Unreadable(after, "two numbers stand side by side; put + or × between them")
        return "*"

    def signed(self) -> list[Step]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise LimitExceeded(f"a formula is nested more than {MAX_DEPTH} deep; split it up")
        if self.next.kind == "-":
            self.take()
            steps = self.signed()
            lone = steps[0] if len(steps) == 1 else None
            steps = (
                [lone._replace(value=-lone.value)] if isinstance(lone, Typed) else [*steps, "neg"]
            )
        else:
            steps = self.power()
        self.depth -= 1
        return steps

    def power(self) -> list[Step]:
        steps = self.atom()
        if self.next.kind == "raised":
            steps += [self.read(self.take(), typed), "^"]
        elif self.next.kind == "^":
            self.take()
            steps += [*self.signed(), "^"]
        return steps

    def atom(self) -> list[Step]:
        token = self.take()
        if token.kind in ("number", "ratio"):
            return [self.read(token, typed)]
        if token.kind == "P":
            return [self.read(token, self.question)]
        if token.kind == "constant":
            return [Typed(Fraction(1)), "exp"] if token.text == "e" else [Typed(Fraction(PI))]
        if token.kind == "function":
            argument = self.group() if self.next.kind == "(" else self.signed()
            return [*argument, token.text.lstrip("\\").replace("√", "sqrt")]
        if token.kind == "frac":
            return [*self.group(), *self.group(), "/"]
        self.position -= 1
        if token.kind == "unclosed":
            raise Unreadable(token, "this P( is never closed; add the )")
        return self.group("a number, P(...) or a bracket")

    def group(self, wanted: str = "a bracket") -> list[Step]:
        self.expect("(", wanted)
        steps = self.sum()
        self.expect(")", "a closing bracket")
        return steps

    def read(self, token: Token, reader: Callable[[str], Step]) -> Step:
        try:
            return reader(token.text)
        except LimitExceeded:
            raise
        except PurenbError as error:
            raise Unreadable(token, str(error)) from None

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def take(self) -> Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def expect(self, kind: str, wanted: str) -> None:
        if self.next.kind != kind:
            found = f", not {brief(self.next.text)}" if self.next.text else " here"
            raise Unreadable(self.next, f"expected {wanted}{found}")
        self.take()


def typed(text: str) -> Typed:
    """Read a number token.

    >>> typed("6.20 × 10^-9").unit, typed("12.5%").unit, typed("3/4").unit
    (Fraction(1, 100000000000), Fraction(1, 1000), Fraction(0, 1))
    """
    text = re.sub(r"(?<=\.)([0-9]+)\s*[^0-9\s.…]+\s*10(?=[\^⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", r"\1e", text)
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/").replace("−", "-").lower()
    text, cut = re.subn(r"\.\.\.|\\[lc]?dots", "", re.sub(r"per ?cent", "%", text))
    digits, rest = re.split(r"(?<=[0-9])(?=[e%/]|$)", re.sub(r"[\s\\^(){}]", "", text), maxsplit=1)
    digits = with_decimal_point(digits)
    value = exact(digits + rest)
    if value == 0 or not ("." in digits or "%" in rest or "e-" in rest):
        return Typed(value)
    return Typed(value, exact("1" + rest) / 10 ** len(digits.partition(".")[2]), bool(cut))


def evaluate(member: Member, answer: Answer) -> Fraction:
    """The expression's value, given a way to answer each P(...)."""
    return list(partial_values(member, answer))[-1]


def partial_values(member: Member, answer: Answer) -> Iterator[Fraction]:
    """The value of each part of the expression; the last is the whole."""
    stack: list[Fraction] = []
    work = 0
    for step in member.steps:
        if isinstance(step, str):
            operands = [stack.pop() for _ in range(arity(step))]
            stack.append(apply(step, *reversed(operands)))
            work += bits(stack[-1])
            _check_size(work, MAX_WORK)
        else:
            stack.append(step.value if isinstance(step, Typed) else answer(step))
        yield stack[-1]


def arity(operation: str) -> int:
    return 1 if operation in FUNCTIONS or operation == "neg" else 2


def apply(operation: str, *operands: Fraction) -> Fraction:
    _check_size(sum(map(bits, operands)), MAX_BITS)
    if operation in FUNCTIONS:
        return as_fraction(getattr(precision(50), operation)(to_decimal(operands[0], 50)))
    try:
        return _OPERATIONS[operation](*operands)
    except ZeroDivisionError:
        raise Undecided("it divides by zero") from None


def as_fraction(x: Decimal) -> Fraction:
    """An irrational number's 50 digits, as a fraction that the arithmetic can carry."""
    if x.is_nan():
        raise Undecided("it takes the root or logarithm of a negative number")
    _check_size(MAX_BITS + 1 if x.is_infinite() else 4 * abs(x.adjusted()), MAX_BITS)
    return Fraction(x)


def bits(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def _is_whole(step: Step) -> bool:
    return isinstance(step, Typed) and step.value.denominator == 1


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        return as_fraction(precision(50).power(to_decimal(base, 50), to_decimal(exponent, 50)))
    _check_size((bits(base) - 1) * abs(exponent.numerator), MAX_BITS)
    return base**exponent.numerator


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise LimitExceeded("the numbers grow too long to work out; use smaller powers")


_OPERATIONS: dict[str, Callable[..., Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "neg": operator.neg,
}
