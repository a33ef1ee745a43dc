"""A solution as text, Markdown, LaTeX, JSON and a notebook's table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..core.support.hints import Json
from ..working.numbers import fraction_text
from ..working.sheet import COMMANDS, Sheet, latex_text, printable
from .writers import LatexWriter, Step, Writer

WIDEST = 90  # The rules are lined up beside steps of up to so many characters.


class Section(NamedTuple):
    """The working and the answers under one label."""

    label: str
    in_decimals: bool
    above: list[str]  # What X stands for, or an experiment's sources.
    steps: list[Step]
    notes: list[str]
    answers: list[Step]  # The `rule` of each is its question as it was typed, or its words.

    def titles(self) -> list[str]:
        return list(filter(None, [self.label, *self.above]))

    def sheet(self) -> Sheet:
        writer = Writer(self.in_decimals)
        rows = []
        for step in self.steps:
            rows += [[case, ""] for case in step.cases]
            rows.append([writer.line(step), step.rule])
        answers = [f"Answer: {x.rule} {writer.result(x.value)}".strip() for x in self.answers]
        return Sheet([["step", "rule"], *rows], self.notes + answers, self.titles())

    def text(self) -> str:
        sheet = self.sheet()
        rows = sheet.rows[1:]
        width = max((len(line) for line, rule in rows if rule and len(line) <= WIDEST), default=0)
        working = [f"{line:<{width}}  {rule}".rstrip() for line, rule in rows]
        gap = [] if self.label else [""]
        return "\n".join(map(printable, [*self.titles(), *working, *gap, *sheet.notes]))

    def latex(self) -> str:
        writer = LatexWriter(self.in_decimals)
        lines = list(map(latex_text, self.titles()))
        for step in self.steps:
            lines += [*map(latex_text, step.cases), rf"${writer.line(step)}$ \hfill {step.rule}"]
        lines += map(latex_text, self.notes)
        for step in self.answers:
            result = writer.result(step.value).translate(COMMANDS)
            lines.append(f"Answer: {latex_text(step.rule)}" + (f" ${result}$" if result else ""))
        return "\n\n".join(lines)

    def step_as_json(self, step: Step) -> Json:
        write = Writer(self.in_decimals).expression
        found: Json = {
            "question": write(step.subject),
            "formula": write(step.formula),
            "numbers": write(step.numbers),
            "value": fraction_text(step.value),
            "rule": step.rule,
        }
        optional = {"cases": list(step.cases), "place": self.label}
        return found | {name: value for name, value in optional.items() if value}


class Solution:
    """What `solve` returns. Print it to see the steps.

    answers  each question, as it was typed → its exact value; or True or False; or a class
    """

    def __init__(self, answers: Json, sections: Sequence[Section]) -> None:
        self.answers = answers
        self._sections = sections

    def __repr__(self) -> str:
        return "\n\n".join(map(Section.text, self._sections))

    def to_markdown(self) -> str:
        """A table for each part."""
        return "\n\n".join(section.sheet().markdown() for section in self._sections)

    def _repr_html_(self) -> str:
        return "\n".join(section.sheet().html() for section in self._sections)

    def to_latex(self) -> str:
        """A paragraph for each step, which needs no package."""
        sections = map(Section.latex, self._sections)
        return "\n\n".join([r"\begin{flushleft}", *sections, r"\end{flushleft}"])

    def to_dict(self) -> Json:
        """The whole solution, ready for JSON. Numbers are strings."""
        values = (fraction_text(step.value) for each in self._sections for step in each.answers)
        return {
            "answers": dict(zip(self.answers, values)),
            "steps": [each.step_as_json(step) for each in self._sections for step in each.steps],
            "notes": [note for each in self._sections for note in each.above + each.notes],
        }
