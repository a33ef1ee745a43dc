"""The parts of the docs that doctest does not see: commands, links and figures."""

import ast
import re
import shlex
import shutil
from pathlib import Path

import pytest

from worked_examples.figures import figures

from .data import ROOT, TABLES

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for pattern in ("README.md", "docs/*.md", "worked_examples/*.md")
    for path in sorted(ROOT.glob(pattern))
}


def defined_names(path):
    """Each function, class, Class.method and constant of a source file."""
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.AnnAssign):
            yield node.target.id
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield node.name
            yield from (f"{node.name}.{getattr(inner, 'name', '')}" for inner in node.body)


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in PAGES[page]])
def test_commands_print_what_the_page_shows(page, purenb, tmp_path, monkeypatch):
    shutil.copytree(TABLES, tmp_path / "worked_examples" / "data")
    monkeypatch.chdir(tmp_path)
    for block in re.findall(r"```console\n(.*?)```", PAGES[page], re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            program, *arguments = shlex.split(command.removeprefix("python3 -m "))
            result = purenb(*arguments)
            assert (program, result.err + result.out) == ("purenb", shown), command


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_what_they_name(page):
    links = re.findall(r"\[([^]]*)\](?:\(|: )([^\s)]+)", re.sub(r"(?s)```.*?```", "", PAGES[page]))
    assert links
    for text, link in links:
        name, _, anchor = link.partition("#")
        target = ROOT / (Path(page).parent / name if name else page)
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
        if target.suffix == ".py" and re.fullmatch(r"`[\w.]+(?<!\.py)`", text):
            assert text.strip("`") in set(defined_names(target)), link


def test_the_index_lists_every_worked_test_and_no_other():
    listed = set(re.findall(r"`(test_\w+)`", PAGES["worked_examples/README.md"]))
    worked = set(defined_names(ROOT / "tests" / "test_worked_numbers.py"))
    published = set(defined_names(ROOT / "tests" / "test_published_examples.py"))
    assert {name for name in worked if re.fullmatch(r"test_\w+", name)} <= listed
    assert listed <= worked | published


@pytest.mark.parametrize("path", figures(), ids=lambda path: path.name)
def test_a_figure_is_up_to_date(path):
    assert path.read_text(encoding="utf-8") == figures()[path], "python3 -m worked_examples.figures"
