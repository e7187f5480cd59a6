"""PrusaSlicer takes our 3MF files."""

import re
import subprocess

import pytest

import solvers
from tests.support.box_puzzles import NOTCHED
from tests.support.outside import program

pytest.importorskip("manifold3d")


def slicer(folder, *arguments):
    command = [program("prusa-slicer"), "--datadir", folder / "settings", *arguments]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True)
    assert "error" not in (ran.stdout + ran.stderr).lower()
    return ran.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "puzzle, options, objects",
    [(lambda: "blue-burr", {"bevel": 0.5}, 6), (lambda: solvers.loads(NOTCHED), {}, 8)],
    ids=["burr", "box"],
)
def test_the_parts_are_whole_and_slice_with_no_error(tmp_path, puzzle, options, objects):
    model, gcode = tmp_path / "puzzle.3mf", tmp_path / "puzzle.gcode"
    solvers.export(puzzle(), model, **options)
    assert re.findall(r"manifold = (\w+)", slicer(tmp_path, "--info", model)) == ["yes"] * objects
    slicer(tmp_path, "--export-gcode", "--gcode-label-objects", "--output", gcode, model)
    text = gcode.read_text()
    assert len(set(re.findall(r"; printing object (.*)", text))) == objects
    assert float(re.search(r"filament used \[cm3\] = (.*)", text)[1]) > 3
