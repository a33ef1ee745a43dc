"""A page against a sheet: the mark of each line, and its answer to each question."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from ...working.factors import name_of
from ...working.numbers import Value, show
from ..expressions import Member, Name, is_numeric
from ..notation.clauses import Clause, clauses_of
from ..notation.statements import events_named_in
from ..notation.tokens import Token, tokens_of
from ..sheet import Asked, Stated
from ..worlds.givens import GivensWorld
from ..worlds.model import ModelWorld
from ..worlds.vocabulary import Vocabulary
from . import choices
from .answers import Goal, Taken
from .causes import Cause
from .comparing import Comparison, Memory
from .findings import Finding, finding_of
from .lines import Marker
from .marks import Marks
from .places import Path, Places
from .reading import Unread
from .values import Sentence, sentences_of


class Homework:
    """Text that only one question stands under is that question's place. Other text is shared."""

    def __init__(self, sheet: Stated) -> None:
        self.sheet = sheet
        self.under: dict[Path, list[Asked]] = defaultdict(list)
        self.by_text: dict[str, list[Asked]] = defaultdict(list)
        for asked in sheet.questions:
            if not asked.wanted.is_a_distribution:
                text = asked.wanted.numbers[0].text if asked.wanted.numbers else asked.text
                self.by_text[_words(tokens_of(text.rstrip("?")))].append(asked)
            for n in range(len(asked.path) + 1):
                self.under[asked.path[:n]].append(asked)
        self.markers = {id(x.setting): Marker(x.setting.world) for x in sheet.questions}
        self.markers_under = cache(self._markers_under)
        self.of_arithmetic = Marker(GivensWorld(Vocabulary([])))
        self.places: dict[int, list[Sequence[Token]]] = defaultdict(list)  # By the question's id.
        self.shared: dict[Path, list[Sequence[Token]]] = defaultdict(list)
        self.shared_sentences = cache(lambda path: sentences_of(self.shared[path]))
        self.findings: list[Finding] = []
        self.unread = Unread()
        self.taken: list[Token] = []

    def marks(self, text: str) -> Marks:
        places = Places([asked.path for asked in self.sheet.questions])
        lacking = []
        for piece in places.pieces(text):
            path = places.on_the_sheet(piece.path)
            if path is None:
                lacking.append(piece.path[0])
                continue
            for tokens in self.unread.lines_of(piece.table) if piece.table else [piece.tokens]:
                self._mark_lines(tokens, path)
                self._file(tokens, path, is_in_a_table=piece.table is not None)
        answers = [
            self._answer(asked)._replace(text=asked.title()) for asked in self.sheet.questions
        ]
        marks = Marks(sorted(self.findings, key=lambda finding: finding.line), answers)
        marks.unread = self.unread.by_line(self.taken)
        marks.lacking = list(dict.fromkeys(lacking))
        marks.assumptions = [note for asked in self.sheet.questions for note in asked.setting.notes]
        marks.assumptions += [
            note.replace("line", "the sheet's line", 1) for note in self.sheet.notes.values()
        ]
        return marks

    # Lines

    def _mark_lines(self, tokens: Sequence[Token], path: Path) -> None:
        is_a_test = any(asked.wanted.relation for asked in self.under[path][:50])
        for clause in clauses_of(tokens):
            finding = self._marker_for(clause, path).finding(clause, is_a_test)
            if finding:
                self.findings.append(finding)
            else:
                self.unread.add(clause)

    def _markers_under(self, path: Path) -> list[Marker]:
        return list(dict.fromkeys(self.markers[id(asked.setting)] for asked in self.under[path]))

    def _marker_for(self, clause: Clause, path: Path) -> Marker:
        """Where several problems share the text, the only one that knows its names."""
        names = list(events_named_in(clause.statement)) if clause.statement else []
        return self._only_marker_of(names, path) or self.of_arithmetic

    def _only_marker_of(self, names: Sequence[Name], path: Path) -> Marker | None:
        markers = self.markers_under(path)
        if len(markers) > 1:
            knowing = (x for x in markers if all(map(x.world.knows, names)))
            markers = list(islice(knowing, 2))
        return markers[0] if len(markers) == 1 else None

    # Answers

    def _file(self, tokens: Sequence[Token], path: Path, is_in_a_table: bool) -> None:
        """A line that repeats a question after "Answer:" is in that question's place."""
        questions = self.under[path]
        ends = [at for at, token in enumerate(tokens[:200]) if token.word in ("=", "≈", "?")]
        for end in ends if _words(tokens[:2]) == "answer :" else ():
            named = self.by_text.get(_words(tokens[2:end]), [])
            named = [asked for asked in named if asked.path[: len(path)] == path]
            if len({id(asked.setting) for asked in named}) == 1:
                for asked in named:
                    self.places[id(asked)].append([*tokens[:2], *tokens[end + 1 :]])
                return
        if len(questions) == 1 and not is_in_a_table:
            self.places[id(questions[0])].append(tokens)
        else:
            self.shared[path].append(tokens)

    def _answer(self, asked: Asked) -> Finding:
        place = sentences_of(self.places[id(asked)])
        paths = [asked.path[:n] for n in range(len(asked.path) + 1)]
        if asked.wanted.decision:
            is_alone = (sum(bool(x.wanted.decision) for x in self.under[p]) == 1 for p in paths)
            shared = [
                x for p, alone in zip(paths, is_alone) if alone for x in self.shared_sentences(p)
            ]
            return self._word(asked, place or shared)
        marker = self.markers[id(asked.setting)]
        findings = []
        for member in asked.wanted.numbers:
            goal = Goal(member, marker)
            taken = (
                goal.by_its_name(place)
                if asked.wanted.is_a_distribution
                else goal.in_its_place(place)
            )
            taken = taken or goal.by_its_name(list(self._shared_with(asked.names, marker, paths)))
            findings.append(self._number(member, marker, taken))
        if not asked.wanted.is_a_distribution:
            return findings[0]
        values = ", ".join(str(each.expected) for each in findings)
        for member, finding in zip(asked.wanted.numbers, findings):
            if finding.verdict != "right":
                return finding._replace(said=f"For {member.text}: {finding.said}", expected=values)
        return findings[-1]._replace(said="Each of its values is claimed rightly.", expected=values)

    def _shared_with(
        self, names: Sequence[Name], marker: Marker, paths: list[Path]
    ) -> Iterator[Sentence]:
        """Shared text can answer a question only if no other problem there has its names."""
        for path in paths:
            if self.shared[path] and self._only_marker_of(names, path) is marker:
                yield from self.shared_sentences(path)

    def _number(self, asked: Member, marker: Marker, taken: Taken | None) -> Finding:
        expected = Comparison([asked], marker.world, Memory()).expected
        if not taken or not taken.value or taken.verdict == "unanswered":
            return _unanswered(expected, _doubt_of(taken))
        value = taken.value.member
        for item in taken.value.sentence.items:
            if item.word == "P" or item.amount == taken.value.amount:
                self.taken += item.tokens
        said = f"The answer is taken to be {value.text}, on line {value.line}."
        working = [] if taken.value.amount == expected else taken.working
        memory = marker.memory.before(min(member.line for member in (*working, value)))
        chain = Comparison([asked, value], marker.world, memory)
        if chain.wrong:  # Its working may show an early rounding, or the slip.
            chain = Comparison([asked, *working, value], marker.world, memory)
        finding = finding_of(chain, value.line, asked.text, Memory())
        if taken.verdict == "wrong":
            finding = self._as_wrong(finding, chain, [*working, value])
        return finding._replace(
            line=value.line, verdict=taken.verdict, said=f"{said} {finding.said}", checked="fully"
        )

    def _as_wrong(self, answer: Finding, chain: Comparison, members: Sequence[Member]) -> Finding:
        """The answer points to its wrong line, and does not repeat that line's message."""
        if answer.verdict == "right":
            return answer._replace(
                said=f"{chain.asked.text} is {show(chain.expected)}. An answer that is not exact "
                "must be right to two significant digits."
            )
        lines = {member.line for member in members}
        for line in self.findings:
            if line.verdict == "wrong" and line.line in lines and line.expected == answer.expected:
                causes = [Cause(cause.name, "") for cause in answer.causes]
                return answer._replace(said=f"See the mark of line {line.line}.", causes=causes)
        has_slipped = len(members) > 1 and Comparison(members, chain.world, Memory()).wrong
        is_a_step = is_numeric(chain.asked.node) and not has_slipped  # The question is no step.
        causes = [x for x in answer.causes if not (is_a_step and x.name == "arithmetic")]
        return answer._replace(causes=causes)

    def _word(self, asked: Asked, sentences: Sequence[Sentence]) -> Finding:
        decision = asked.wanted.decision
        world = asked.setting.world
        assert decision
        if asked.wanted.relation:
            said = choices.yes_or_no(asked.wanted.relation.kind, sentences)
        else:
            assert isinstance(world, ModelWorld)
            said = choices.classes(list(map(name_of, world.prior)), sentences)
        expected = decision.words[0]
        words = sorted({choice.word for choice in said})
        if len(words) != 1:
            doubt = (
                f"Up to line {said[-1].sentence.line}, it says {' and '.join(words)}."
                if said
                else ""
            )
            return _unanswered(expected, doubt)
        line = said[-1].sentence.line
        verdict = "right" if words[0] in decision.words else "wrong"
        message = f"The answer is taken to be {words[0]}, on line {line}. It is {expected}."
        return Finding(line, asked.text, verdict, message, expected)


def _words(tokens: Sequence[Token]) -> str:
    return " ".join(token.word for token in tokens)


def _doubt_of(taken: Taken | None) -> str:
    if taken and taken.value:
        member = taken.value.member
        return f"Line {member.line} has “{member.text}”, but {taken.doubt}."
    return f"The answer is in doubt: {taken.doubt}." if taken else ""


def _unanswered(expected: Value | str, doubt: str) -> Finding:
    value = expected if isinstance(expected, str) else show(expected)
    said = f"{doubt or 'No answer was found.'} End the part with “Answer: …”. It is {value}."
    return Finding(0, "", "wrong", said, expected, [Cause("unanswered", "")])
