"""The values that a text offers, found from its tokens. The working around them need not parse."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...core.support.errors import PurenbError
from ..arithmetic import FUNCTIONS, evaluate
from ..expressions import Member, Node, P
from ..notation.clauses import EQUALS, JOINERS, LEADS
from ..notation.markup import UNCLEAR
from ..notation.parser import Parser, Stop
from ..notation.tokens import END, OPERATORS, Token

ANSWERS = "answer ans prediction predict respuesta resposta réponse antwort ответ".split()
ROUGH = "about approximately roughly around nearly almost".split()
TURNS = """not isn't than twice half under over below above least most between minus""".split()
SCALES = "million billion thousand hundred times percent per".split()
HEARSAY = "says said book book's textbook friend".split()
SIGNS = (*(sign for sign in OPERATORS if sign not in (*EQUALS, "x")), "±", "%", "\\", UNCLEAR)
BREAKS = ("", ",", ";", ":", "→", ".", "?", "#", "⟦", "⟧", "(", ")")
NEAR = 40  # So many words before a value are taken to be its clause, at most.


class Item(NamedTuple):
    """A word or a sign; or a whole P(…), which is "P"; or a run of arithmetic, which is "N"."""

    word: str
    tokens: Sequence[Token] = ()
    member: Member | None = None
    amount: Fraction | None = None
    is_rough: bool = False  # It follows "about".


class Value(NamedTuple):
    """A run of arithmetic that a sentence offers."""

    sentence: Sentence
    at: int
    member: Member
    amount: Fraction
    working: Member | None  # The arithmetic that it is said to equal.
    subjects: Sequence[P]  # Each P(…) that it is said to equal.
    is_result: bool
    is_a_share: bool  # It may be a probability.


class Sentence:
    """Its items, where it announces an answer, and its values."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.line = tokens[0].line
        self.items = list(_items(tokens))
        self.words = [item.word for item in self.items]
        self.has_a_share = any(0 < (item.amount or 0) < 1 for item in self.items)
        self.last_number = max((at for at, x in enumerate(self.words) if x == "N"), default=0)
        self.answer_at = next(filter(self._announces, range(len(self.words))), None)
        self.announced = [] if self.answer_at is None else self.items[self.answer_at + 1 :]
        self.values = list(self._values())

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def is_led(self, at: int) -> bool:
        """Whether it opens its clause, or follows a word such as "is"."""
        return self.word(at - 1) in (*EQUALS, *LEADS, *BREAKS, *ANSWERS)

    def _announces(self, at: int) -> bool:
        """A box, or "Answer" as the first word or before a colon, a sign, "is" or a value."""
        is_pointing = self.word(at + 1) in (":", "→", "is", "N", "yes", "no", *EQUALS)
        return self.word(at) == "⟦" or (self.word(at) in ANSWERS and (is_pointing or at == 0))

    def _values(self) -> Iterator[Value]:
        """Each run of arithmetic that ends its chain, stands free, and is not turned."""
        subjects: list[P] = []
        start = 0
        for at, item in enumerate(self.items):
            before = self.word(at - 1)
            after = self.word(at + 1)
            is_in_a_chain = before in (*EQUALS, *SIGNS, "P", "N", "(", ")", "x")
            if item.word in ("P", "N") and not (is_in_a_chain or self._follows_a_subject(at)):
                subjects, start = [], at
            is_equated = after in (*EQUALS, "is", ":") and before not in (*SIGNS, "P", "N")
            stands_free = after not in (*EQUALS, *SIGNS, "P") and before not in SIGNS
            if item.word == "P" and is_equated:
                subjects += [item.member.node] if item.member else []  # type: ignore[list-item]
            elif item.word == "N" and stands_free:
                if not self._is_turned(start, at):
                    yield from self._value(at, subjects)
                subjects = []
            elif before != "P" and (item.word in (",", ";", ":") or item.word.islower()):
                subjects, start = [], at + 1

    def _value(self, at: int, subjects: list[P]) -> Iterator[Value]:
        """The value of the arithmetic at this place, if it has one."""
        item = self.items[at]
        if item.member and item.amount is not None:
            is_equated = self.word(at - 1) in EQUALS
            working = self.items[at - 2].member if is_equated and self.word(at - 2) == "N" else None
            is_result = is_equated or (self.is_led(at) and self._ends_a_clause(at))
            is_a_share = 0 < item.amount < 1 or (is_result and self._stands_alone(at))
            yield Value(
                self, at, item.member, item.amount, working, subjects, is_result, is_a_share
            )

    def _follows_a_subject(self, at: int) -> bool:
        return self.word(at - 1) in ("is", ":") and self.word(at - 2) == "P"

    def _ends_a_clause(self, at: int) -> bool:
        return self.word(at + 1) in (*BREAKS, *JOINERS)

    def _stands_alone(self, at: int) -> bool:
        """A number such as 0, 1 or 12 is offered only if nothing likelier is."""
        return self._ends_a_clause(at) and (self.word(at - 1) in EQUALS or not self.has_a_share)

    def _is_turned(self, start: int, at: int) -> bool:
        """As in "not 0.3", "more than the 30%", "0.3 or less", "1/5 million" or "he says"."""
        clause: list[str] = []
        for word in self.words[max(0, start - NEAR) : start]:
            clause = [] if word in (*BREAKS, *JOINERS) and word != ":" else [*clause, word]
        near: list[str] = []
        for word in clause[-3:]:
            near = [] if word in ("is", ":", *EQUALS) else [*near, word]
        after = [word for word in self.words[at + 1 : at + 5] if word not in (",", "(", ")")]
        is_left_open = after[:1] == ["or"] and at == self.last_number and after[1:2] != ["so"]
        is_a_range = after[:2] == ["to", "N"] or clause[-2:] == ["N", "to"]
        is_scaled = any(word in SCALES for word in after[:1])
        is_quoted = any(word in HEARSAY for word in clause)
        return (
            any(word in TURNS for word in near)
            or is_left_open
            or is_a_range
            or is_scaled
            or is_quoted
        )


def sentences_of(pieces: Iterable[Sequence[Token]]) -> list[Sentence]:
    """A sentence ends at a full stop, a question mark or its line's end, but goes on at "or".

    "Answer" alone goes on to a line that opens with a number, a yes or a no.
    """
    found: list[list[Token]] = []
    for tokens in pieces:
        ends = [at for at in range(1, len(tokens)) if _is_a_break(tokens[at - 1], tokens[at])]
        for start, end in zip([0, *ends], [*ends, len(tokens)]):
            part = list(tokens[start:end])
            if part and found and _goes_on(found[-1], part):
                if found[-1][-1].text == ".":
                    found[-1].pop()
                found[-1] += part
            elif part:
                found.append(part)
    return list(map(Sentence, found))


def _is_a_break(before: Token, token: Token) -> bool:
    return before.text in (".", "?") and token.is_spaced


def _goes_on(above: list[Token], part: list[Token]) -> bool:
    words = [token.word for token in above[:5] if token.word not in (":", ".")]
    is_a_bare_answer = len(above) < 5 and len(words) in (1, 2) and words[-1] in ANSWERS
    opens_with_a_value = part[0].kind in ("number", "P") or part[0].word in ("(", "-", "yes", "no")
    is_an_alternative = part[0].word == "or" and [token.text for token in part[1:2]] != [":"]
    is_quoting = above[-1].word in (*LEADS, *HEARSAY, ":") and any(
        x.word in HEARSAY for x in above[-5:]
    )
    return is_an_alternative or ((is_a_bare_answer or is_quoting) and opens_with_a_value)


def _with_dashes_as_colons(tokens: Sequence[Token]) -> list[Token]:
    """Beside a word, a dash is no minus, unless it touches only the number that follows it."""
    found = []
    for before, token, after in zip([END, *tokens], tokens, [*tokens[1:], END]):
        follows_a_word = (before.kind == "word" and len(before.text) > 1) or before.text == ":"
        is_a_sign = token.is_spaced and not after.is_spaced
        leads_a_word = after.kind == "word" and after.is_spaced and after.word not in FUNCTIONS
        is_a_dash = token.word == "-" and ((follows_a_word and not is_a_sign) or leads_a_word)
        found.append(token._replace(word=":", text=":") if is_a_dash else token)
    return found


def _items(typed: Sequence[Token]) -> Iterator[Item]:
    """The tokens, with each P(…) and each run of arithmetic as one item, and "about" left out."""
    tokens = _with_dashes_as_colons(typed)
    arithmetic = list(map(_in_arithmetic, tokens, [*tokens[1:], END]))
    at = 0
    while at < len(tokens):
        token = tokens[at]
        parser = Parser(arithmetic, at)
        item = None
        if _starts_a_probability(tokens, at):
            parser = Parser(typed, at)
            item = Item("P", (), _read(parser, is_a_probability=True))
        elif token.kind == "number" or arithmetic[at].word in ("(", "[", "-", "c", *FUNCTIONS):
            member = _read(parser, is_a_probability=False)
            if member or token.kind == "number":
                is_rough = at > 0 and tokens[at - 1].word in (*ROUGH, "≈")
                item = Item("N", (), member, _amount(member), is_rough)
        start = at
        at = max(parser.at, at + 1) if item else at + 1
        if item or token.word not in ROUGH:
            yield (item or Item(token.word))._replace(tokens=typed[start:at])


def _starts_a_probability(tokens: Sequence[Token], at: int) -> bool:
    """P(…), or a measure such as E(X)."""
    after = Parser(tokens, at).peek(1)
    is_called = tokens[at].kind == "word" and after.text in ("(", "[") and not after.is_spaced
    return tokens[at].kind == "P" or (is_called and tokens[at].word not in ("c", *FUNCTIONS))


def _in_arithmetic(token: Token, after: Token) -> Token:
    """A word ends a run. So does a space before a bracket, as in "0.27 (54/200)"."""
    is_a_function = token.word in ("c", *FUNCTIONS) and after.text == "(" and not after.is_spaced
    is_times = token.word == "x" and (after.kind == "number" or after.text == "(")
    if token.text in ("{", "⟦") or not (
        token.kind in ("number", "sign") or is_a_function or is_times
    ):
        return END
    return token._replace(is_apart=True) if token.text == "(" and token.is_spaced else token


def _read(parser: Parser, is_a_probability: bool) -> Member | None:
    """None if it does not parse. The parser is then past all that was tried."""
    start = parser.at
    try:
        node: Node = parser.probability() if is_a_probability else parser.sum()
        return Member(node, parser.text_from(start), parser.tokens[start].line)
    except Stop:
        if is_a_probability:
            parser.at = start + 1
            while parser.peek().kind != "P" and parser.next().text not in (")", ""):
                pass
        return None


def _amount(member: Member | None) -> Fraction | None:
    try:
        return evaluate(member.node) if member else None
    except PurenbError:
        return None
