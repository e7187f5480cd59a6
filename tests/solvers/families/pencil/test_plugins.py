"""A user's genres."""

import importlib
import os
import subprocess
import sys

import pytest

import solvers
from encoders.pencil.registry import BUILT_IN, GENRES
from solvers.web.pencil_toolbox import toolbox
from tests.support import made_up_genres
from tests.support.cli import run_cli

PLUGIN = made_up_genres.__file__
GAPS = "genre: gaps\nedges: 2 r1c1 r1c2\nthermo: r1c1 r2c1 r3c1\n...\n...\n..."


def test_a_plugin_serves_every_command(written, tmp_path):
    file = written("one.pencil", GAPS)
    assert "unknown genre" in run_cli("unique", file).err
    assert run_cli("unique", file, "--plugin", PLUGIN, "--proof", tmp_path / "proof").code == 0
    assert run_cli("verify", tmp_path / "proof", "--plugin", PLUGIN).code == 0
    assert run_cli("generate", "beads", "--plugin", PLUGIN, "--size", "3x3", "--workers", "1").code == 0
    assert {tool["name"] for tool in toolbox("gaps", [3, 3])["tools"]} > {"Clues", "Edges", "Thermo"}


@pytest.mark.slow
def test_workers_know_a_plugin(written):
    solvers.load_plugin(PLUGIN)
    files = [written(f"{number}.pencil", GAPS) for number in range(3)]
    ran = run_cli("unique", *files, "--workers", "2", "--json")
    assert ran.out.count('"verdict": "unique"') == 3
    assert len(solvers.generate_pencil("gaps", "4x4", count=12, workers=2).puzzles) == 12


def test_another_process_finds_entry_points_and_loaded_plugins(written, tmp_path):
    (info := tmp_path / "mine-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[puzzleproof.genres]\nmine = mine:GENRE\n")
    declaration = "from puzzles.pencil import Genre\nfrom puzzles.pencil.answers.choices import Shading\n"
    (tmp_path / "mine.py").write_text(declaration + "GENRE = Genre('sudoku', Shading())")
    solvers.load_plugin(written("other.py", declaration + "OTHER = Genre('other', Shading())"))
    program = "from encoders.pencil.registry import GENRES as G; print(G['sudoku'].kind, G['other'].kind)"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    ran = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert (ran.stdout, BUILT_IN["sudoku"].kind) == ("shading shading\n", "numbers"), ran.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x = 1\n1 / 0", "line 2: this plugin fails with ZeroDivisionError"), ("x = 1", "declares no genre")],
)
def test_a_bad_plugin_is_refused_with_its_cause(text, cause, written):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.load_plugin(written("bad.py", text))
    assert "sudoku" in GENRES


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("thermo: r1c1 r3c3", "line 2: .* each touching the one before"),
        ("thermo: r1c1 r1c9", "cells of the grid"),
        ("thermo: r1c1 a2", "'a2' is no cell"),
        ("edges: r1c1 r1c2", "write a number before the cells"),
        ("edges: 1 r1c1 r2c2", "two neighbours"),
        ("edges: 1 r1c1 r1c2\nedges: 2 r1c2 r1c1", "line 3: these cells already have"),
        ("termo: r1c1 r1c2", "did you mean 'thermo'"),
    ],
)
def test_a_bad_line_of_cells_is_refused(line, cause):
    solvers.load_plugin(PLUGIN)
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.loads(f"genre: gaps\n{line}\n...\n...\n...")


def test_a_variant_is_blamed_printed_and_not_lost_in_an_export():
    puzzle = solvers.loads("genre: sudoku\nthermo: r1c1 r1c2\n4...\n....\n....\n...1")
    assert [clue.name for clue in solvers.conflict(puzzle).clues] == [
        "the 4 at r1c1",
        "the thermo at r1c1 r1c2",
    ]
    assert "thermometer" in solvers.view(puzzle, unsolved=True).content
    with pytest.raises(solvers.Unsupported, match="no sudoku with such thermo"):
        solvers.export(puzzle, to="puzzlink")


@pytest.mark.parametrize("package", ["puzzles.pencil", "puzzles.pencil.pzpr", "encoders.pencil"])
def test_each_part_that_a_package_lists_can_be_imported(package):
    face = importlib.import_module(package)
    assert len([getattr(face, name) for name in face.__all__]) > 30
