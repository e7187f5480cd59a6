"""Values from BurrTools 0.7.1, from Chen, Wang, Song and Bickel (2022), and from Cutler."""

import csv
import re

import pytest

import solvers
from tests.support.brute_slides import replay
from tests.support.reference import reference, reference_cases, reference_json

pytestmark = pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")


def figures(source, **options):
    """The three figures, once the printed moves have been replayed."""
    result = solvers.disassemble(source, **options)
    printed, packing = result.to_json(), result.subject
    if result.moves:
        for side in replay(packing.lattice, printed["solution"], printed["moves"]):
            groups = [dict(packing.pieces[result.solution.pieces[index].piece].groups) for index in side]
            assert set.intersection(*map(set, groups))
        assert [move.separates for move in result.moves].index(True) + 1 == result.level
        assert result.dotted_level.split(".")[0] == str(result.level)
    return result.assemblies, result.separable, result.level


@pytest.mark.parametrize(
    "name, expected",
    [
        ("blue-burr", (1, 1, 1)),
        ("keyed-burr", (1, 1, 1)),
        ("loves-dozen", (154, 90, 12)),
        ("knot", (1, 1, 2)),
    ],
)
def test_examples(name, expected):
    assert figures(name) == expected


def test_the_blue_burr_comes_apart_in_halves():
    assert solvers.disassemble("blue-burr").moves[0].pieces in ((0, 1, 2), (3, 4, 5))


@pytest.mark.parametrize(
    "name, expected", reference_cases(lambda: reference_json("burrs/expected.json").items(), width=2)
)
def test_burrs(name, expected):
    assert figures(reference("burrs") / name) == tuple(
        map(expected.get, ("assemblies", "separable", "level"))
    )


@pytest.mark.parametrize("path", reference_cases(lambda: sorted(reference("interlocking").iterdir())))
def test_interlocking_cubes(path):
    assert figures(path) == (1, 1, int(re.search(r"_L([0-9]+)", path.name)[1]))


def burrtools_rows():
    for row in csv.DictReader(reference("xmpuzzle/expected.csv").read_text().splitlines()):
        if row["level"]:
            slow = float(row["burrtools_0.7.1_cpu_seconds"]) > 10 or row["file"].startswith("Dracula")
            yield pytest.param(row, id=f"{row['file']}-{row['problem']}", marks=[pytest.mark.slow] * slow)


@pytest.mark.parametrize("row", reference_cases(burrtools_rows))
def test_burrtools_files(row):
    expected = tuple(int(row[key]) for key in ("assemblies", "separable", "level"))
    assert figures(reference("xmpuzzle") / row["file"], problem=int(row["problem"])) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, expected", [("onega", (132_958, 1)), ("3D_Onat", (55_575, 156)), ("eyckmans.arnes_cube", (352, 1))]
)
def test_the_counts_that_burrtools_stored_after_long_runs(name, expected):
    assert figures(reference(f"xmpuzzle/{name}.xmpuzzle"))[:2] == expected


def test_cutlers_solid_notchable_burrs():
    assert figures(reference("xmpuzzle/SolidSixPieceBurrs.xmpuzzle"), symmetry="rotations") == (1063, 314, 1)


@pytest.mark.parametrize("name", ["n5igzoxlcz87", "s1bnnnc74j95"])
def test_broken_files_get_a_reason(name):
    result = solvers.disassemble(reference(f"xmpuzzle/{name}.xmpuzzle"))
    assert (result.status, result.assemblies, result.separable) == ("unsolvable", 0, 0)
    assert "too much area" in result.reason


def test_the_rhombic_grid_is_refused_by_name():
    with pytest.raises(solvers.Unsupported, match="rhombic"):
        solvers.disassemble(reference("xmpuzzle/DiagonalCube.xmpuzzle"))
