"""The commands and code in the README and the manual do what the pages show."""

import re
import shutil

import pytest

from tests.support.cli import ROOT
from tests.support.manual import BLOCK, run_examples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def by_name(page):
    return page.name


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    if page.name == "adding-a-puzzle.md":
        for package in ("puzzles", "constraints", "encoders", "solvers"):
            shutil.copytree(ROOT / package, package)
    run_examples(page)


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)(?:#([\w-]+))?', prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page_and_ci_runs_its_test_command():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    (command,) = re.findall(r"^pytest .*$", readme, re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
