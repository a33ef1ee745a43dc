"""The lines that a table on a page stands for, and what of a page is left unchecked."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..notation.clauses import Clause
from ..notation.statements import Chain, Conclusion
from ..notation.tables import VALUE, Table, claims_of
from ..notation.text import Document
from ..notation.tokens import RELATIONS, Token, tokenize


class Unread:
    """Each number and formula that is in no claim."""

    def __init__(self) -> None:
        self.figures: list[Token] = []
        self.rows: dict[int, str] = {}

    def lines_of(self, table: Table) -> list[list[Token]]:
        """The claims that its heads spell out; else each cell that is a claim of its own."""
        claims = claims_of(table)
        cells = list(table.cells())
        is_of_heads = any(claim.chars[0].isalpha() for claim in claims)
        if not claims or (is_of_heads and len(claims) < len(cells)):
            rows = dict(zip(table.lines, table.rows))
            self.rows |= {line: " | ".join(rows[line]) for line, *_ in cells}
        own = [
            Document(cell, line).text()
            for line, row in zip(table.lines, table.rows)
            for cell in row
            if any(sign in cell for sign in RELATIONS) or not VALUE.fullmatch(cell)
        ]
        return list(map(tokenize, claims or own))

    def add(self, clause: Clause) -> None:
        """The clause got no mark."""
        if clause.statement is None or isinstance(clause.statement, (Chain, Conclusion)):
            self.figures += filter(_is_a_figure, clause.tokens)

    def by_line(self, taken: Iterable[Token] = ()) -> dict[int, str]:
        """Each line as it was typed. `taken` are the tokens of the answers."""
        used = set(taken)
        figures: Sequence[Token] = [token for token in self.figures if token not in used]
        firsts = {token.line: token for token in figures}
        return {line: token.document.typed_line(line) for line, token in firsts.items()} | self.rows


def _is_a_figure(token: Token) -> bool:
    has_a_digit = token.kind == "quoted" and any(map(str.isdigit, token.text))
    return token.kind in ("number", "P") or has_a_digit
