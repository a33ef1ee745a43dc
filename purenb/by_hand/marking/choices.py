"""Answers that are words: a yes or a no, or a class. Exactly one thing must be said."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..notation.clauses import JOINERS, SUPPOSING
from ..notation.tokens import text_of, tokens_of
from .answers import CONCLUDING, DOUBTS
from .values import HEARSAY, Sentence

CLAUSE = re.compile(rf" (?=(?:{'|'.join(JOINERS)}|[,;:→(-]) )")
YES_OR_NO = re.compile(
    r"(?:^(?:\W ){0,9}|\b(?:so|is|say|get|answer|ans) )"
    r"(?:(yes|yeah|yep|true$)\b|nope|nah|false$|no(?= ?$| \W| (?:they|it|the|not|as|bc|P|N)\b))"
)
KINDS = {"independent": r"\b(in)?depend[ae]nt\b", "exclusive": r"\b()(?:exclusive|disjoint)\b"}
DENIAL = re.compile(r"\b(not|cannot|non|arent|isnt|dont|cant)\b|n't\b")
SAYING_NOTHING = {*SUPPOSING, *HEARSAY, "?", "when", "means", "maybe", "perhaps"}


class Choice(NamedTuple):
    word: str
    sentence: Sentence
    concludes: bool = False  # Its clause opens with "so".


def yes_or_no(kind: str, place: Sequence[Sentence]) -> list[Choice]:
    """All that is said from "Answer" on; else all in the place, unless a last "so" decides."""
    start = next((at for at, x in enumerate(place) if x.answer_at is not None), len(place))
    said = list(_verdicts(place[start:], kind, is_announced=True))
    if not said:
        said = list(_verdicts(place, kind, is_announced=False))
        said = said[-1:] if said and said[-1].concludes else said
    return said


def classes(names: Sequence[str], place: Sequence[Sentence]) -> list[Choice]:
    """The classes that are named after "Answer"; else in the last sentence, if it has no sum."""
    spellings = {" ".join(token.word for token in tokens_of(name)): name for name in names}
    pattern = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    clauses = [(each, each.announced) for each in place if each.announced]
    said = []
    for sentence, items in clauses or [
        (each, each.items) for each in place[-1:] if not each.values
    ]:
        text = " ".join("P" if item.word == "P" else text_of(item.tokens).lower() for item in items)
        text = re.sub(r" \( [^()]*\)", "", text)  # A remark.
        pieces = re.split(rf"(?<!\S)({pattern})(?!\S)", text)
        others = " ".join(pieces[::2])
        is_plain = not DENIAL.search(others) and {*SAYING_NOTHING, *DOUBTS}.isdisjoint(
            others.split()
        )
        ends_a_clause = re.match(rf"$| \W| (?:{'|'.join(JOINERS)})\b", pieces[-1])
        if is_plain and ends_a_clause:
            said += [Choice(spellings[spelling], sentence) for spelling in pieces[1::2]]
    return said


def _verdicts(sentences: Sequence[Sentence], kind: str, is_announced: bool) -> Iterator[Choice]:
    """Each yes or no. A supposing clause, and a question, say nothing."""
    for sentence in sentences:
        start = (sentence.answer_at or 0) if is_announced else 0
        for clause in CLAUSE.split(" ".join(sentence.words[start:])):
            concludes = clause.split(" ")[0] in (*CONCLUDING, "→")
            for word in _words_of(clause, kind):
                yield Choice(word, sentence, concludes)


def _words_of(clause: str, kind: str) -> Iterator[str]:
    if found := YES_OR_NO.search(clause):
        yield "yes" if found[1] else "no"
    if re.search(r"\b(or|maybe|perhaps) (yes|no|not)\b", clause) and "?" not in clause:
        yield from ("yes", "no")
    if kind not in KINDS or not SAYING_NOTHING.isdisjoint(clause.split()):
        return
    for found in re.finditer(KINDS[kind], clause):
        words = re.split(r"[NP] ", clause[max(0, found.start() - 200) : found.start()])[-1].split()
        is_a_purpose = not {"for", "to", "check", "test"}.isdisjoint(words)
        if not is_a_purpose and not DENIAL.search(" ".join(words[:-3])):
            is_denied = bool(DENIAL.search(" ".join(words[-3:])))
            says_dependent = found[1] is None
            yield "yes" if is_denied == says_dependent else "no"
