"""What stands inside P( ): names, joined by and, or and not, perhaps with a condition."""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import reduce
from typing import Any, NamedTuple, Protocol

from ..errors import ImpossibleEvidence, LimitExceeded, PurenbError, brief
from .spellings import AND, EQUALS, GIVEN, NOT, OR, QUOTED, TOKENS

MAX_NAMES = 1_000
MAX_DEPTH = 50


class Literal(NamedTuple):
    """variable = value, or its opposite."""

    variable: Hashable
    value: Any
    negated: bool = False


Event = tuple[tuple[Literal, ...], ...]  # Alternatives, each of which is several literals at once.
ANYTHING: Event = ((),)


class Question(NamedTuple):
    """P(event | given), with both parts as they were typed."""

    event: Event
    given: Event
    event_text: str
    given_text: str
    counted: bool = False  # P_data

    def joint(self) -> Question:
        """P(given, event)."""
        text = ", ".join(filter(None, (self.given_text, self.event_text)))
        return Question(both(self.given, self.event), ANYTHING, text, "", self.counted)

    def condition(self) -> Question:
        """P(given)."""
        return Question(self.given, ANYTHING, self.given_text, "", self.counted)

    def reversed(self) -> Question:
        """P(given | event)."""
        return Question(self.given, self.event, self.given_text, self.event_text, self.counted)

    def literals(self) -> list[Literal]:
        """Everything that is named, on either side of the bar."""
        return [x for each in self.event + self.given for x in each]

    def impossible(self) -> ImpossibleEvidence:
        """The error for when P(given) is 0."""
        return ImpossibleEvidence(f"{self.condition()} is 0, so nothing is conditional on it")

    def __str__(self) -> str:
        inside = " | ".join(filter(None, (self.event_text, self.given_text)))
        return f"P_data({inside})" if self.counted else f"P({inside})"


class Names(Protocol):
    """What the names mean: those of a table, or those that a word problem makes up."""

    def whole(self, text: str) -> Literal | None:
        """The meaning of the text as it stands, if it is already a name, as `Not Spam` may be."""

    def bare(self, name: str, quoted: bool = False) -> Literal:
        """The meaning of a name that cannot be taken apart any further."""

    def assigned(self, name: str, value: str) -> Literal:
        """The meaning of name=value."""


class EventReader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.abbreviations: dict[str, Event | PurenbError] = {}

    def abbreviate(self, text: str) -> None:
        """Remember `X = (offer, win)`. If it is faulty, that matters only once X is used."""
        name, meaning = map(str.strip, text.split("=", 1))
        if not re.fullmatch(QUOTED, meaning):
            meaning = meaning.lstrip("\\")[1:-1].rstrip("\\")
        try:
            self.abbreviations[name] = self._event(meaning, 0)
        except PurenbError as error:
            self.abbreviations[name] = error

    def question(self, text: str) -> Question:
        """Read the whole of `P(...)`."""
        head = re.match(TOKENS["P"], text)[0]  # type: ignore[index]
        inside = text[len(head) : -1].replace("\\_", "_")
        parts = [part.strip() for part in _split(inside, GIVEN)]
        if len(parts) > 2:
            raise PurenbError("there is more than one |; join the conditions with commas")
        given = self._event(parts[1], 0) if parts[1:] else ANYTHING
        return Question(
            self._event(parts[0], 0), given, parts[0], "".join(parts[1:]), "data" in head
        )

    def _event(self, text: str, depth: int) -> Event:
        text, depth = text.strip(), depth + 1
        if depth > MAX_DEPTH:
            raise LimitExceeded(f"an event is nested more than {MAX_DEPTH} deep; simplify it")
        if text in self.abbreviations:
            meaning = self.abbreviations[text]
            if isinstance(meaning, PurenbError):
                raise type(meaning)(f"in the abbreviation {text}, {meaning}")
            return meaning
        if literal := self.names.whole(text):
            return ((literal,),)
        if len(parts := _split(text, OR)) > 1:
            return reduce(either, (self._event(part, depth) for part in parts))
        if len(parts := _split(text, AND)) > 1:
            return reduce(both, (self._event(part, depth) for part in parts))
        if re.fullmatch(r"[({]_*[)}]", _masked(text)):
            return self._event(text[1:-1], depth)
        negation = re.fullmatch(NOT, _masked(text))
        if negation and negation[1]:
            return opposite(self._event(text[negation.start(1) :], depth))
        if equals := re.search(EQUALS, _masked(text)):
            name, value = _unquoted(text[: equals.start()]), _unquoted(text[equals.end() :])
            return ((self.names.assigned(name, value)._replace(negated=bool(equals[1])),),)
        if negation:
            return opposite(self._event(text[: negation.end(2)], depth))
        return ((self.names.bare(_unquoted(text), quoted=_unquoted(text) != text),),)


def both(a: Event, b: Event) -> Event:
    _check_size(sum(map(len, a)) * len(b) + sum(map(len, b)) * len(a))
    return tuple(x + y for x in a for y in b)


def either(a: Event, b: Event) -> Event:
    _check_size(sum(map(len, a + b)))
    return a + b


def opposite(event: Event) -> Event:
    """De Morgan: in every alternative, some literal fails."""
    failures = (tuple((x._replace(negated=not x.negated),) for x in each) for each in event)
    return reduce(both, failures)


def _check_size(names: int) -> None:
    if names > MAX_NAMES:
        raise LimitExceeded(f"an event has more than {MAX_NAMES:,} names in it; shorten it")


def _masked(text: str) -> str:
    """The text, with whatever is in quotes or brackets blanked out."""
    masked, depth = [], 0
    for character in re.sub(QUOTED, lambda match: "_" * len(match[0]), text):
        depth -= character in ")}"
        masked.append("_" if depth > 0 else character)
        depth += character in "({"
    return "".join(masked)


def _split(text: str, separator: str) -> list[str]:
    cuts = [0, *(i for m in re.finditer(separator, _masked(text)) for i in m.span()), len(text)]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2])]


def _unquoted(text: str) -> str:
    text = text.strip()
    if re.fullmatch(QUOTED, text):
        return text[1:-1]
    if not text or re.search(r'["“”|\\]', text):
        raise PurenbError(f"{brief(text)} is not a name" if text else "a name is missing")
    return text
