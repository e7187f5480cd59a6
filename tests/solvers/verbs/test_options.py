"""A verb's options are the same for mypy, at run time and on the command line."""

import inspect
import os
import re
import subprocess
import sys
from typing import get_type_hints

import pytest
import typer

import solvers
from solvers.cli.app import build_app
from solvers.runtime.options import ABOUT, Options, flag
from solvers.verbs.options import names_in, options_of
from tests.support.cli import ROOT
from tests.support.manual import BLOCK

FUNCTIONS = {name: getattr(solvers, name) for name in dir(solvers) if not name.startswith("_")}
VERBS = {
    name: verb
    for name, verb in FUNCTIONS.items()
    if inspect.isfunction(verb) and "options" in inspect.signature(verb).parameters
}

# A page holds several programs, which reuse names, and know that their searches are not stopped.
LENIENT = "# mypy: allow-redefinition, allow-untyped-globals, no-strict-optional\n"
# mypy must report just the lines that end in an error's code.
CALLS = """\
from pathlib import Path
from typing import assert_type

import solvers
from constraints import Model
from puzzles.garden import Garden

assert_type(solvers.count("soma", symmetry="fixed", time_limit=5, checkpoint=Path("c")).count, int | None)
assert_type(solvers.check(Garden.empty(3, 3), "raking.json").valid, bool | None)
solvers.solve(Model(), engine="cpsat", params={"num_workers": 1}, watch=print)
solvers.each(solvers.count, ["soma"], by_pieces=True, workers=2)
solvers.count("soma", symetry="fixed")  # call-arg
solvers.solve("soma", checkpoint="c")  # call-arg
solvers.verify("proof", engine="sat")  # call-arg
solvers.generate_sliding("3x3", rule="plain")  # call-arg
solvers.load("soma", optimal=True)  # call-arg
solvers.count("soma", time_limit="5")  # arg-type
solvers.unique("soma", optimal="yes")  # arg-type
solvers.solve(5)  # arg-type
solvers.each(solvers.count, ["soma"], symetry="fixed")  # call-overload
solvers.count("soma").verdict  # attr-defined
"""


@pytest.mark.parametrize("name", VERBS)
def test_a_verb_declares_each_option_with_its_type(name):
    declared = get_type_hints(options_of(VERBS[name]))
    types = get_type_hints(Options)
    assert declared == {option: types[option] for option in declared}


def test_some_verb_takes_each_option():
    assert {option for verb in VERBS.values() for option in names_in(options_of(verb))} == set(ABOUT)


@pytest.mark.parametrize("name", VERBS)
def test_a_verb_refuses_what_its_type_does_not_list(name):
    verb = VERBS[name]
    with pytest.raises(solvers.PuzzleError, match="unknown option 'problm'"):
        verb(problm=2)
    if "checkpoint" not in names_in(options_of(verb)):
        with pytest.raises(solvers.Unsupported, match="--checkpoint does not apply to"):
            verb(checkpoint="file")


def test_an_option_at_its_default_is_not_refused():
    assert solvers.solve("garden-2x2", checkpoint=None).status == "solved"


def test_each_passes_arguments_on():
    raking = solvers.solve("garden-2x2")
    results = solvers.each(solvers.check, ["garden-2x2", "garden-3x3"], raking)
    assert [result.affirmative for result in results] == [True, False]


def test_a_command_has_a_flag_for_each_option_of_its_verb():
    commands = dict(typer.main.get_command(build_app()).commands)
    generators = commands.pop("generate")
    commands |= {f"generate_{name}": command for name, command in generators.commands.items()}
    commands["generate_pencil"] = generators.get_command(None, "sudoku")
    assert commands.keys() - VERBS.keys() == {"edit", "examples"}
    for name in commands.keys() & VERBS.keys():
        flags = {each for parameter in commands[name].params for each in parameter.opts}
        shared = {flag(option) for option in ABOUT if ABOUT[option].has_flag}
        own = {flag(parameter) for parameter in inspect.signature(VERBS[name]).parameters}
        taken = {flag(option) for option in names_in(options_of(VERBS[name]))}
        assert (flags & shared) - own == taken & shared, name


@pytest.mark.slow
def test_mypy_accepts_the_manuals_programs_and_rejects_bad_calls(tmp_path):
    (tmp_path / "calls.py").write_text(CALLS)
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
        program = "\n".join(text for language, file, text in blocks if language == "python" and not file)
        (tmp_path / f"manual_{page.stem.replace('-', '_')}.py").write_text(LENIENT + program, "utf-8")
    settings = ["--follow-imports=silent", "--ignore-missing-imports"]
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *settings, "."],
        cwd=tmp_path,
        env=os.environ | {"MYPYPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    errors = re.findall(r"^(\S+):(\d+): error: .*\[([\w-]+)\]$", checked.stdout, re.MULTILINE)
    lines = enumerate(CALLS.splitlines(), 1)
    expected = [("calls.py", str(number), line.split("# ")[1]) for number, line in lines if "# " in line]
    assert errors == expected, checked.stdout + checked.stderr
