"""Picking formulas out of prose, and joining those that continue over several lines.

A formula is an unbroken run of mathematical tokens with a relation in it. When in doubt, a run
is kept, so that it is reported as unreadable instead of passing unread.
"""

from __future__ import annotations

import re

from .spellings import OPERAND_ENDS, OPERAND_STARTS, Token, tokens_of, undressed

RELATIONS = {"=", "∝", "compare"}
OPERATORS = {"+", "-", "*", "/", "^"}
PROSE = {"word", "mark", "arrow", "call", "abbreviation"}
LIST_MARKERS = re.compile(r"(?:\s*(?:[-*•>]|\(?\w{1,2}\)|\w{1,2}\.)\s(?!\s*[-+*/×·^=≈]))*")


class Formula:
    """A run of tokens, and the kind of token that stood before it."""

    def __init__(self, follows: str | None) -> None:
        self.follows = follows
        self.tokens: list[Token] = []

    def has(self, kinds: set[str]) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def __str__(self) -> str:
        text, end = "", (0, 0)
        for token in self.tokens:
            text += token.text if (token.line, token.column) == end else " " + token.text
            end = token.line, token.column + len(token.text)
        return " ".join(text.split())


def formulas(text: str) -> list[Formula]:
    """The text's claims and abbreviations, in order."""
    found: list[Formula] = []
    last: Formula | None = None  # The formula that the next line may continue.
    at_end, margin = False, 0  # Whether it reached the end of its line; where that line starts.
    for number, line in enumerate(map(undressed, re.split(r"\r\n|\r|\n", text)), start=1):
        indent = len(line) - len(line.lstrip())
        hanging = at_end and indent > margin
        start = 0 if hanging else LIST_MARKERS.match(line).end()  # type: ignore[union-attr]
        tokens = _without_asides(list(tokens_of(line, number, start, after_operand=hanging)))
        if not tokens:
            at_end = at_end and not line
            continue
        runs = _runs(tokens)
        if last and runs and _continues(last, tokens, at_end, hanging):
            last.tokens += runs[0].tokens
            runs[0] = last
            found += runs[1:]
        else:
            found += runs
            margin = indent if start == 0 else len(line)  # A list item's children are not its tail.
        last = next(
            (run for run in reversed(runs) if run.has(RELATIONS)), runs[-1] if runs else None
        )
        at_end = last is not None and last.tokens[-1] is tokens[-1] and last.has(OPERAND_ENDS)
    return [formula for formula in found if _claims_something(formula)]


def _without_asides(tokens: list[Token]) -> list[Token]:
    """Brackets around words or a whole claim belong to the prose. Idle gaps go."""
    opened: list[int] = []
    last_prose = -1
    for index, token in enumerate(tokens):
        if token.kind == "(":
            opened.append(index)
        elif token.kind == ")" and opened and last_prose > (start := opened.pop()):
            tokens[start], tokens[index] = (
                tokens[start]._replace(kind="mark"),
                token._replace(kind="mark"),
            )
        elif token.kind in RELATIONS or token.kind in PROSE - {"mark"}:
            last_prose = index
    kept: list[Token] = []
    gap = None
    for token in tokens:
        if token.kind != "gap":
            if gap and kept and kept[-1].kind in OPERAND_ENDS and token.kind in OPERAND_STARTS:
                kept.append(gap._replace(kind="mark"))
            kept.append(token)
        gap = token if token.kind == "gap" else None
    return kept


def _runs(tokens: list[Token]) -> list[Formula]:
    runs: list[Formula] = []
    kinds = ["", "", *(token.kind for token in tokens), ""]
    current = None
    for token, earlier, before, after in zip(tokens, kinds, kinds[1:], kinds[3:]):
        # A word that is being calculated with is not prose: P(A) * y = 0.3
        operand = before in OPERATORS and earlier in OPERAND_ENDS and token.kind in ("word", "call")
        operand = operand or (before, after) == ("P", "=")
        # A number or dash between a word and a probability is: Problem 2 P(A) = 0.3
        heading = (before, after) == ("word", "P") and (token.text.isdigit() or token.kind == "-")
        if token.kind == "abbreviation":
            runs.append(Formula(before))
            runs[-1].tokens.append(token)
        if heading or (token.kind in PROSE and not operand):
            current = None
            continue
        if current is None:
            current = Formula(before)
            runs.append(current)
        current.tokens.append(token)
    return runs


def _continues(last: Formula, tokens: list[Token], at_end: bool, hanging: bool) -> bool:
    first = tokens[0].kind
    if first in PROSE or last.has({"abbreviation"}):
        return False
    if first in ("=", "∝"):
        return True
    if first in OPERATORS:
        return at_end and (hanging or first != "-")
    claim_of_its_own = [token.kind for token in tokens[:2]] == ["P", "="] and not hanging
    return at_end and last.tokens[-1].kind in OPERATORS | RELATIONS and not claim_of_its_own


def _claims_something(formula: Formula) -> bool:
    """Whether it is a claim. A leading label, as in `score = 1/2 × 1/2 = 1/4`, is cut off."""
    tokens = formula.tokens
    if tokens[-1].kind == "unclosed":
        return formula.has(RELATIONS) or bool(re.search("[=≈∝]|approx", tokens[-1].text))
    if formula.has({"abbreviation"}):
        return True
    if not formula.has(RELATIONS) or not formula.has({"number", "ratio", "P"}):
        return False
    if tokens[0].kind in RELATIONS and formula.follows:
        steps = [
            a.kind not in RELATIONS and b.kind in RELATIONS for a, b in zip(tokens, tokens[1:])
        ]
        if any(steps):
            del tokens[0]
        return any(steps) or formula.follows == "call"  # alpha = 1 is a setting, not a claim.
    # A comparison with a word on one side, or an HTML tag, is prose.
    return formula.has({"=", "∝"}) or RELATIONS.isdisjoint((tokens[0].kind, tokens[-1].kind))
