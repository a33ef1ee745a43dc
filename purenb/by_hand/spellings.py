"""Every way of writing a thing, in one table, and the tokens that a line is cut into."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_P = r"(?:Prob|Pr|P|p|ℙ)\u0302?\s*(?:_\s*\{?\s*data\s*\}?\s*)?[(\[{]"
_OPERAND = rf"(?=\s*(?:\.?[0-9]|[(\[]|{_P}|\\[dt]?frac))"
_DIGITS = r"(?:[0-9]+(?:,[0-9]+)*(?:\.[0-9]+)?|\.[0-9]+)"
_RAISED = "⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
_TIMES = r"[*×·⋅∗∙]|\\times|\\cdot(?!s)|\\ast"
_TEN_TO = rf"\s*(?:{_TIMES}|[xX])\s*10(?:\^(?:[-−]?[0-9]+|[({{][-−]?[0-9]+[)}}])|{_RAISED})"
_WORD = r"\\?[^\W\d][\w\u0300-\u036f]*(?:(?<=_)\{[^{}]*\})?(?:\^\{?2\}?(?=\s*=))?"
_LIST = r"""\([^()]*\)|\\?\{[^{}]*\}|<[^<>]*>|\[[^][]*\]|["“][^"“”]*["”]"""

# Kind of token → its spellings. The first that matches wins. A kind that ends in "?" counts
# only after an operand; elsewhere those spellings are ordinary words and full stops.
TOKENS = {
    "comment": r"(?<!\S)#(?![0-9]).*",
    "gap": rf"\$+|\\[][()\\]|\\q?quad|(?<=[0-9%])(?:\s\s+|\t)(?={_P})",
    "aside?": rf"\s+\((?={_DIGITS}\s?%\)(?:[.,;]|\s*$))",  # 0.795 (79.5%)
    "space": r"\s+|&|`",
    "^?": r"(?<=[0-9)])\*\*(?=[-0-9(])|(?<=\s)\*\*(?=\s)",
    "emphasis": r"\*\*+",
    "P": _P,
    "arrow": r"={3,}|-{2,}>?|[-=]>|\\(?:Right|right)arrow|\\implies|\\therefore|–(?=\s[a-z]{2})",
    "compare": r"[<>]=?|[≤≥≠]|!=|\\[lgn]eq?\b",
    "=": r"==?|~=|[≈≃≅]|\\approx|\\simeq|~(?=\s*\.?[0-9])",
    "∝": r"∝|\\propto",
    # A fraction written without spaces is one number, so that 2/9 / 5/14 means what it seems to.
    "ratio": r"[¼-¾⅐-⅞]|(?<![/^])[0-9]+/0*[1-9][0-9]*"
    rf"(?![0-9/%]|[.,eE]-?[0-9]|\s*(?:\^|\*\*\s?[0-9])|{_RAISED})",
    "number": rf"[0-9]+\.[0-9]+{_TEN_TO}"
    rf"|{_DIGITS}(?:[eE][-+−]?[0-9]+|\.\.\.|…|\\[lc]?dots)?(?:\s*(?:\\?%|per ?cent\b))?",
    "raised": _RAISED,
    "*": _TIMES,
    "*?": rf"x(?![^\W\d])|(?:[xX]|times){_OPERAND}|(?<=\))\.(?=[(Pp])|(?<=\s)\.(?=\s){_OPERAND}",
    "/": r"[/÷∕⁄]|\\div\b",
    "/?": rf"(?:over|out of|divided by){_OPERAND}",
    "+": r"\+",
    "+?": rf"plus{_OPERAND}",
    "-": "[-−–]",
    "-?": rf"minus{_OPERAND}",
    "^": r"\^",
    "(": r"[(\[{]",
    ")": r"[)\]}]",
    "frac": r"\\[dtc]?frac(?![a-z])",
    "function": r"\\?(?:sqrt|exp|ln)(?=\s*[({]|\s*P\()|√",
    "constant": r"\\pi(?![a-z])|pi\b|π|e(?=\^)",
    "junk": r"\\?log(?=[\s_0-9]*[({P])|\\sum|[Σ∑Π∏]|[%@±]|(?![∴∵])[\u2200-\u22ff]",
    "junk?": r"(?<=[0-9])\w+|\\[a-zA-Z]+",
    "abbreviation": rf"(?!{_P})\w+'?\s*=\s*(?:{_LIST})(?!\s*[-+*/×·^=≈(])",
    "call": r"\w+\([^()]*\)(?=\s*[=≈])",
    "word": _WORD,
    "mark": r"(?s:.)",
}

# Inside P( ).
GIVEN = r"[|∣]|\\mid\b|\\vert\b|\sgiven\s"
OR = r"[∪∨]|\\(?:cup|vee|lor)\b|\s(?:or|OR)\s"
AND = r"[,;∩∧&]|\\(?:cap|wedge|land)\b|\s(?:and|AND)\s"
EQUALS = r"(!=|≠|\\neq?\b)|==?"
NOT = (
    r"(?:[~¬!∼]|(?i:not)\b|\\(?:neg|lnot|sim|bar|overline)\b)(.+)"
    r"|(.+?)(?:['’′ᶜ\u0304\u0305]|\^\{?[cC]\}?)"
)
QUOTED = r"""["“][^"“”]*["”]|(?<![\w)'])['‘][^'‘’]*['’](?!\w)"""

# LaTeX and invisible characters that change only the look. They become spaces, so columns hold.
_DRESS = (
    r"\\(?:text(?:bf|it|rm|tt)?|math(?:rm|bb|bf|it)|operatorname|hat|boxed)\{([^{}]*)\}"
    r"|\\(?:begin|end)\{[a-z]+\*?\}|\\(?:left|right|[bB]igg?[lr]?|displaystyle|boxed)(?![a-z])"
    r"|(?<!\\)\\[,;:! ]|[\ufeff\u200b-\u200f\u2060]"
)
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Full-width ＝ and the like.
_PATTERNS = [(kind, re.compile(pattern)) for kind, pattern in TOKENS.items()]

OPERAND_ENDS = {"number", "ratio", "P", ")", "raised", "constant"}
OPERAND_STARTS = {"number", "ratio", "P", "(", "frac", "function", "constant"}


class Token(NamedTuple):
    kind: str
    text: str
    line: int
    column: int  # Counting from 1.


def undressed(line: str) -> str:
    """The line without what only changes its look."""
    line = unicodedata.normalize("NFC", line).translate(_NARROW)
    return re.sub(_DRESS, lambda m: f"{m[1] or ''} ".rjust(len(m[0]))[-len(m[0]) :], line)


def tokens_of(line: str, number: int, start: int, after_operand: bool) -> Iterator[Token]:
    """The tokens of one line, from the position `start`."""
    while start < len(line):
        kind, end = next(
            (kind.rstrip("?"), match.end())
            for kind, pattern in _PATTERNS
            if (after_operand or not kind.endswith("?")) and (match := pattern.match(line, start))
        )
        if kind == "P":
            closed = _closing(line, end)
            kind, end = ("P", closed) if closed else ("unclosed", len(line))
        elif kind == "word" and line.startswith("(", end):
            kind = "junk"  # A function that we do not know.
        elif kind == "aside":
            yield Token("=", "≈", number, end)
            line = line[:end] + line[end:].replace(")", " ", 1)
            kind, after_operand = "space", False
        if kind not in ("space", "emphasis", "comment"):
            yield Token(kind, line[start:end], number, start + 1)
            after_operand = kind in OPERAND_ENDS or (after_operand and kind == "gap")
        start = end


def _closing(line: str, start: int) -> int | None:
    """Where the bracket that opened just before `start` ends."""
    depth = 1
    for match in re.compile(rf"{QUOTED}|([(\[{{])|([)\]}}])").finditer(line, start):
        depth += bool(match[1]) - bool(match[2])
        if depth == 0:
            return match.end()
    return None
