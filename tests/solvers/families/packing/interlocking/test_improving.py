from dataclasses import replace

import pytest

import solvers
from tests.support import brute_turns
from tests.support.cli import run_cli


def test_a_burr_stays_a_burr_and_gains_levels(tmp_path):
    ran = run_cli(
        "generate", "interlocking", "--from", "blue-burr", "--level", 5, "-o", tmp_path / "b.burr", "--json"
    )
    found = solvers.disassemble(tmp_path / "b.burr")
    assert (found.separable, found.level) == (1, ran.json["level"])
    assert found.level >= 5
    assert found.subject.stick_length == 6


def test_kept_pieces_and_unmarked_cells_stay():
    start = solvers.generate_interlocking("4x4x4", pieces=4, level=1).subject
    kept = solvers.generate_interlocking(start=start, keep=["D"], level=3)
    assert kept.level >= 3
    assert kept.subject.pieces[3] == start.pieces[3]
    marked = [replace(piece, changeable=piece.cells[2:]) for piece in start.pieces]
    improved = solvers.generate_interlocking(start=replace(start, pieces=marked), level=3).subject
    assert all(
        set(old.cells[:2]) <= set(new.cells) for old, new in zip(start.pieces, improved.pieces, strict=True)
    )
    assert solvers.unique(improved, separable=True).verdict == "unique"


@pytest.mark.parametrize(
    "make",
    [
        lambda: solvers.load("turning-cube"),
        lambda: solvers.generate_interlocking("4x4x4", pieces=3, turns=True).subject,
    ],
)
def test_a_turning_cube_has_one_assembly_that_only_a_turn_frees(make):
    cube = make()
    assert (solvers.count(cube).count, solvers.count(cube, separable=True).count) == (1, 0)
    printed = solvers.disassemble(cube, turns=True).to_json()
    assert printed["turns"] >= 1
    assert printed["play"] <= 0.1
    brute_turns.replay(cube.lattice, printed["solution"], printed["moves"])


@pytest.mark.parametrize(
    "arguments, code, message",
    [
        (["--from", "locked-knot"], 1, "run `repair` first"),
        (["--from", "knot", "--keep", "O", "--keep", "C"], 1, "no cell of this design may change"),
        (["--from", "knot", "--pieces", "3"], 2, "--pieces does not go with --from"),
        (["--from", "pentominoes-6x10"], 2, "only cubes"),
        (["--shape", "4x4x4"], 2, "give --shape, --pieces and --level"),
    ],
)
def test_what_cannot_be_improved_says_why(arguments, code, message, tmp_path):
    ran = run_cli("generate", "interlocking", *arguments, "-o", tmp_path / "x.toml")
    assert ran.code == code
    assert message in ran.out + ran.err
