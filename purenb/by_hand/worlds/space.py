"""What a Space says about its named events. Every value is the core's own."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from ...core.space import Space, weights_of
from ...core.support.errors import ImpossibleEvidence, no_such
from ..expressions import Name, key_of
from ..terms import Event, Literal, Question, quoted, written
from .world import Counts, Unknown, World, impossible


class SpaceWorld(World):
    kind = "the space"

    def __init__(self, space: Space, events: Mapping[str, frozenset[Any]]) -> None:
        super().__init__()
        self.space = space
        self.events = events
        self.weights = weights_of(space)
        self.outcomes = cache(self._outcomes)

    def lookup(self, name: Name) -> Event:
        alike = [each for each in self.events if key_of(each) == key_of(name.text)]
        if name.text in alike or len(alike) == 1:
            return ((Literal(name.text if name.text in alike else alike[0], True),),)
        raise Unknown(str(no_such("event", name.text, self.events)))

    def answer(self, question: Question) -> Fraction:
        try:
            return self.space.P(self.outcomes(question.event), given=self.outcomes(question.given))
        except ImpossibleEvidence:
            raise impossible(question) from None

    def key(self, question: Question) -> Hashable:
        sides = (question.joint().event, question.given)
        return tuple(frozenset(self.outcomes(side)) for side in sides)

    def counts(self, question: Question) -> Counts:
        count, total = (
            sum(self.weights[outcome] for outcome in self.outcomes(event))
            for event in (question.joint().event, question.given)
        )
        return Counts("cases", count, total)

    def spelt(self, question: Question) -> Question:
        return written(question, lambda x: "not " * x.negated + quoted(str(x.variable)))

    def _outcomes(self, event: Event) -> set[Any]:
        found: set[Any] = set()
        for literals in event:
            allowed = set(self.space)
            for x in literals:
                named = self.events[str(x.variable)]
                allowed = allowed - named if x.negated else allowed & named
            found |= allowed
        return found
