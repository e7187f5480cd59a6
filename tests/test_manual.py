"""The commands and code in the README and the manual do what the pages show.

A `text file=NAME` block is written to the working folder, a `python` block is run, and each `$` line of a
`console` block is run and must print the lines under it. `...` stands for anything.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.cli import ROOT, run_cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PROGRAM = "python -m solvers.cli "
TIMING = re.compile(r"\s*\((\w+, )?[\d.]+ s\)$")


def by_name(page):
    return page.name


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"__name__": "manual"}
    for language, file, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "console":
            for exchange in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
                command, *shown = exchange.splitlines()
                assert_prints(command, shown)


def assert_prints(command, shown):
    code, printed = run(command)
    assert code != 2 or any("error" in line for line in shown), f"{command}\n{printed}"
    lines = [TIMING.sub("", line).rstrip() for line in printed.splitlines()]
    for line in filter(None, (TIMING.sub("", line).rstrip() for line in shown)):
        pattern = ".*".join(map(re.escape, line.split("...")))
        assert any(re.fullmatch(pattern, each) for each in lines), f"{command}\nlacks: {line}\n{printed}"


def run(command):
    words = shlex.split(command, comments=True)
    if not command.startswith(PROGRAM) or {"|", "&&"} & set(words):
        own_python = command.replace("python ", f'"{sys.executable}" ')
        done = subprocess.run(own_python, shell=True, capture_output=True, encoding="utf-8")
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
        return done.returncode, done.stdout + done.stderr
    words, target = (words[:-2], words[-1]) if ">" in words else (words, None)
    ran = run_cli(*(match for word in words[3:] for match in expanded(word)))
    if target:
        Path(target).write_text(ran.out, encoding="utf-8")
    return ran.code, ran.out + ran.err


def expanded(word):
    return sorted(Path().glob(word)) if "*" in word else [word]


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
    (command,) = re.findall(r"^python3 .*pytest.*$", readme, re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text()
