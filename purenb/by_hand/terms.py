"""Events, and the questions that a world answers about them."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from ..core.support.errors import LimitExceeded
from ..working.factors import name_of

MAX_NAMES = 1_000
STATISTICS = ("mean", "sd", "variance")  # What may be asked of a Gaussian column.

# Variables that have no name on the page.
CLASS = object()  # A table's class.
DOCUMENT = object()  # A whole document, whose value is its words.
UNSEEN = object()  # A value that the model skips.
OTHER = "any other case"  # A value that the page has no name for.


class Literal(NamedTuple):
    """variable = value, or its opposite. A frozenset stands for any one of its values."""

    variable: Hashable
    value: Any
    negated: bool = False


Event = tuple[tuple[Literal, ...], ...]  # Alternatives, each of which is several literals at once.
ANYTHING: Event = ((),)


def both(a: Event, b: Event) -> Event:
    """A and B."""
    _check_size(sum(map(len, a)) * len(b) + sum(map(len, b)) * len(a))
    return tuple(x + y for x in a for y in b)


def either(a: Event, b: Event) -> Event:
    """A or B."""
    _check_size(sum(map(len, a + b)))
    return a + b


def opposite(event: Event) -> Event:
    """Not A. By De Morgan's laws, some literal fails in every alternative."""
    failures = (tuple((x._replace(negated=not x.negated),) for x in each) for each in event)
    return reduce(both, failures)


def lone_literal(event: Event) -> Literal | None:
    """The literal, if the event is nothing more."""
    return event[0][0] if len(event) == len(event[0]) == 1 else None


def features_among(literals: Iterable[Literal]) -> list[Literal]:
    return [x for x in literals if x.variable is not CLASS]


def classes_among(literals: Sequence[Literal]) -> list[Literal]:
    return [x for x in literals if x.variable is CLASS]


def _check_size(names: int) -> None:
    if names > MAX_NAMES:
        raise LimitExceeded(f"an event has more than {MAX_NAMES:,} names in it; shorten it")


class Question(NamedTuple):
    """P(event | given), with the text of both parts."""

    event: Event
    given: Event = ANYTHING
    event_text: str = ""
    given_text: str = ""
    measure: str = "P"  # Or P_data, count, mean, sd or variance.

    def joint(self) -> Question:
        """P(given, event)."""
        text = ", ".join(filter(None, (self.given_text, self.event_text)))
        return Question(both(self.given, self.event), ANYTHING, text, "", self.measure)

    def condition(self) -> Question:
        """P(given)."""
        return Question(self.given, ANYTHING, self.given_text, "", self.measure)

    def prior(self) -> Question:
        """P(event)."""
        return self._replace(given=ANYTHING, given_text="")

    def reversed(self) -> Question:
        """P(given | event)."""
        return Question(self.given, self.event, self.given_text, self.event_text, self.measure)

    def denied(self) -> Question:
        """P(not event | given)."""
        text = self.event_text if lone_literal(self.event) else f"({self.event_text})"
        return self._replace(event=opposite(self.event), event_text=f"not {text}")

    def literals(self) -> Sequence[Literal]:
        """Everything that is named, on either side of the bar."""
        return [x for each in self.event + self.given for x in each]

    def __str__(self) -> str:
        sides = filter(None, (self.event_text, self.given_text))
        return f"{self.measure}({' | '.join(sides)})"


def spelt(x: Literal) -> str:
    """A literal of a table, as it might be typed."""
    if x.variable is DOCUMENT:
        return "“" + " ".join(map(name_of, x.value)) + "”"
    value = quoted(name_of(x.value))
    name = value if x.variable is CLASS else f"{quoted(name_of(x.variable))}={value}"
    return "not " * x.negated + name


def quoted(name: str) -> str:
    """The name, in quotes if it would otherwise be read as a formula."""
    has_plain_signs = re.fullmatch(r"[\w .+%-]+", name)
    has_a_keyword = re.search(r"(?i)\b(and|or|given|in|union|intersection)\b| [nu] ", name)
    return name if has_plain_signs and not has_a_keyword else f"“{name}”"


def written(question: Question, name: Callable[[Literal], str], joint: str = " and ") -> Question:
    """The question with its text made anew, from a name for each literal."""

    def text(event: Event, joint: str) -> str:
        parts = [joint.join(map(name, literals)) for literals in event]
        if len(parts) > 1:
            parts = [f"({part})" if len(each) > 1 else part for part, each in zip(parts, event)]
        return " or ".join(parts)

    return question._replace(
        event_text=text(question.event, joint), given_text=text(question.given, ", ")
    )


def question_of(event: Sequence[Literal], given: Sequence[Literal] = ()) -> Question:
    """P(event | given), for the literals of a table."""
    return written(Question((tuple(event),), (tuple(given),)), spelt, ", ")


class Relationship(NamedTuple):
    """Some events are "independent" or "exclusive", or they form a "partition"."""

    kind: str
    events: tuple[Event, ...]
    given: Event = ANYTHING
