"""The problems and pages of sheets.txt and hand_calculations.txt, through the command line."""

import re

import pytest

from ..data import TABLES
from .cases import cases_in

CASES = cases_in("sheets.txt") | cases_in("hand_calculations.txt")
PAGES = [name for name, (_, block) in CASES.items() if "\n-----\n" in block]
ALLOWED = {"not-right": ("wrong", "unanswered")}


def options_of(fields):
    files = {table.name: table for table in TABLES.iterdir()}
    return [files.get(word, word) for word in fields.get("options", "").split()]


def says_the_right_things(fields, result):
    said = " ".join((result.out + result.err).split())
    assert fields.get("says", "") in said and fields.get("never", "\0") not in said


@pytest.mark.parametrize("name", [name for name in CASES if name not in PAGES])
def test_a_problem(name, purenb):
    fields, problem = CASES[name]
    says_the_right_things(fields, purenb("solve", "-", *options_of(fields), stdin=problem))
    result = purenb("solve", "-", *options_of(fields), "--format", "json", stdin=problem)
    answers = "refused" if result.status == 2 else " ".join(result.json["answers"].values())
    assert answers in fields["answers"].split(" or ")


@pytest.mark.parametrize("name", PAGES)
def test_a_page(name, purenb, tmp_path):
    fields, block = CASES[name]
    problem, page = re.split(r"(?m)^-----\n", block)
    (tmp_path / "sheet").write_text(problem, encoding="utf-8")
    command = ["check", "-", "--problem", tmp_path / "sheet", *options_of(fields)]
    result = purenb(*command, stdin=page)
    says_the_right_things(fields, result)
    shown = re.findall(r"(?m)^answer +(\w+)", result.out)
    due = fields["marks"].split()
    assert len(shown) == len(due)
    assert all(mark in ALLOWED.get(each, [each]) for mark, each in zip(shown, due)), shown

    marks = purenb(*command, "--format", "json", stdin=page).json[: -len(shown)]
    for verdict in ("right", "wrong"):
        lines = {str(mark["line"]) for mark in marks if mark["verdict"] == verdict}
        assert lines >= set(fields.get(verdict, "").split())
        assert lines.isdisjoint(fields.get(f"not {verdict}", "").split())
    fails = set(shown) != {"right"} or "wrong" in fields
    assert result.status == int(fields.get("exit", fails))
