import gzip
import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import solvers
from puzzles.packing import CUBE, HEX, PRISM, SQUARE, TRIANGLE
from tests.support.brute_slides import replay
from tests.support.cli import run_cli
from tests.support.outside import output_of
from tests.support.random_designs import random_design
from tests.support.reference import reference
from tests.support.solids import LATTICES

pytestmark = pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
GRIDS = [lattice for lattice in LATTICES if lattice.tile != "hex"]


def name_of(lattice):
    return f"{lattice.name}{lattice.phase}"


def exported(puzzle, path, **options):
    solvers.export(puzzle, path, **options)
    return path


def by_burrtools(path):
    """Assemblies, solutions and the highest level."""
    printed = output_of("burrTxt", "-d", "-q", "-o", "all", path)
    if re.search("units too|place nowhere", printed):
        return 0, 0, None
    assemblies, solutions = re.search(r"(\d+) assemblies and (\d+) solutions", printed).groups()
    return int(assemblies), int(solutions), max(map(int, re.findall(r"level: (\d+)", printed)), default=None)


@pytest.mark.parametrize("lattice", LATTICES, ids=name_of)
def test_toml_reads_back_equal(tmp_path, lattice):
    chance = random.Random(1)
    for _ in range(15):
        packing = random_design(lattice, chance)
        again = solvers.load(exported(packing, tmp_path / "out.toml"))
        assert (again, again.name) == (packing, packing.name)


@pytest.mark.parametrize("lattice", GRIDS, ids=name_of)
def test_an_xmpuzzle_reads_back_with_the_same_answers(tmp_path, lattice):
    chance, solvable = random.Random(2), 0
    for _ in range(5):
        packing = random_design(lattice, chance)
        again = solvers.load(exported(packing, tmp_path / "out.xmpuzzle"))
        assert again.name == packing.name
        for symmetry in ("distinct", "fixed"):
            options = {"symmetry": symmetry, "separable": lattice.solid}
            count = solvers.count(packing, **options).count
            assert solvers.count(again, **options).count == count
            solvable += bool(count)
    assert solvable


@pytest.mark.parametrize("name", ["Prisgon", "lohe.key_trap", "CubeInCage"])
def test_a_burrtools_file_goes_through_toml_and_back(tmp_path, name):
    first = reference(f"xmpuzzle/{name}.xmpuzzle")
    assert solvers.load(exported(first, tmp_path / "out.toml")) == solvers.load(first)
    again = exported(tmp_path / "out.toml", tmp_path / "out.xmpuzzle")
    before, after = solvers.disassemble(first), solvers.disassemble(again)
    assert (before.assemblies, before.separable, before.level) == (
        after.assemblies,
        after.separable,
        after.level,
    )


def test_what_an_xmpuzzle_cannot_hold_is_said(tmp_path):
    chance, path = random.Random(3), tmp_path / "out.xmpuzzle"
    with pytest.raises(solvers.Unsupported, match="hexagons"):
        solvers.export(random_design(HEX, chance), path)
    with pytest.raises(solvers.Unsupported, match="colours up to 63"):
        solvers.export(replace(random_design(CUBE, chance), target_colours={(0, 0, 0): 64}), path)
    assert not path.exists()
    with pytest.warns(solvers.PuzzleWarning, match="made solid"):
        solvers.export(random_design(SQUARE, chance), path)
    assert run_cli("export", "garden-3x3", "-o", path).code == 2


def turned(cell, number):
    """BurrTools' numbered rotations of cubes."""
    x, y, z = cell
    for _ in range(number % 4):
        y, z = -z, y
    return [(x, y, z), (-z, y, x), (-x, y, -z), (z, y, -x), (-y, x, z), (y, -x, z)][number // 4]


def voxels(shape, marks):
    width, depth = int(shape.get("x")), int(shape.get("y"))
    return [
        (i % width, i // width % depth, i // width // depth)
        for i, mark in enumerate(shape.text)
        if mark in marks
    ]


def stored_moves(node, at):
    """The moves of a separation tree. `at` has each piece's position, and is kept up to date."""
    pieces = [int(word) for word in node.find("pieces").text.split()]
    states = [
        list(zip(*(map(int, axis.text.split()) for axis in state), strict=True))
        for state in node.findall("state")
    ]
    assert states[0] == [at[piece] for piece in pieces]
    for state in states[1:]:
        moving = {piece: place for piece, place in zip(pieces, state, strict=True) if place != at[piece]}
        ((*shift,),) = {
            tuple(a - b for a, b in zip(place, at[piece], strict=True)) for piece, place in moving.items()
        }
        separates = state is states[-1]
        yield {
            "pieces": list(moving),
            "shift": [along // 20_000 for along in shift] if separates else shift,
            "separates": separates,
        }
        at |= {} if separates else moving
    for child in node.findall("separation"):
        assert (child.get("type") == "removed") == (int(child.find("pieces").text.split()[0]) in moving)
        yield from stored_moves(child, at)


@pytest.mark.parametrize("name", ["blue-burr", "loves-dozen", "knot"])
def test_a_stored_solution_fills_the_target_and_its_moves_replay(tmp_path, name):
    found = solvers.disassemble(name)
    path = exported(name, tmp_path / "out.xmpuzzle", solution=found)
    root = ElementTree.fromstring(gzip.decompress(path.read_bytes()))
    shapes, problem = list(root.find("shapes")), root.find("problems/problem")
    slots = [
        shapes[int(entry.get("id"))]
        for entry in problem.find("shapes")
        for _ in range(int(entry.get("count")))
    ]
    numbers = [int(word) for word in problem.find(".//assembly").text.split(" ")]
    at, pieces = {}, []
    for slot, shape in enumerate(slots):
        *place, rotation = numbers[4 * slot : 4 * slot + 4]
        at[slot] = tuple(place)
        pieces.append(
            [tuple(map(sum, zip(turned(cell, rotation), place, strict=True))) for cell in voxels(shape, "#")]
        )
    filled = [cell for cells in pieces for cell in cells]
    assert len(filled) == len(set(filled))
    assert set(voxels(shapes[-1], "#")) <= set(filled) <= set(voxels(shapes[-1], "#+"))
    moves = list(stored_moves(problem.find(".//separation"), at))
    assert len(moves) == len(found.moves)
    assert not replay(CUBE, {"pieces": [{"cells": cells} for cells in pieces]}, moves)


def test_separable_stores_an_assembly_that_comes_apart(tmp_path):
    path = exported("loves-dozen", tmp_path / "out.xmpuzzle", separable=True)
    assert b"<separation>" in gzip.decompress(path.read_bytes())
    assert b"<solution>" not in gzip.decompress(exported("loves-dozen", path).read_bytes())


class TestBurrToolsOpensThem:
    @pytest.mark.parametrize(
        "name, expected", [("loves-dozen", (154, 90, 12)), ("knot", (1, 1, 2)), ("soma", (240, 240, 1))]
    )
    def test_examples(self, tmp_path, name, expected):
        path = exported(name, tmp_path / "out.xmpuzzle", solution=solvers.disassemble(name))
        assert by_burrtools(path) == expected
        assert f"level: {expected[2]}\n" in output_of("burrTxt", "-x", path)

    def test_a_stored_solution_of_prisms(self, tmp_path):
        source = reference("xmpuzzle/Prisgon.xmpuzzle")
        path = exported(source, tmp_path / "out.xmpuzzle", solution=solvers.disassemble(source))
        assert by_burrtools(path) == (1, 1, 9)
        assert "level: 9\n" in output_of("burrTxt", "-x", path)

    @pytest.mark.parametrize("tries", [6, pytest.param(150, marks=pytest.mark.slow)])
    @pytest.mark.parametrize("lattice", [CUBE, PRISM.with_phase(1), SQUARE, TRIANGLE], ids=name_of)
    def test_random_designs(self, tmp_path, lattice, tries):
        for seed in range(tries):
            packing = random_design(lattice, random.Random(seed))
            theirs = by_burrtools(exported(packing, tmp_path / "out.xmpuzzle"))
            ours = solvers.disassemble(packing)
            compared = 3 if lattice.solid else 1
            assert theirs[:compared] == (ours.assemblies, ours.separable, ours.level)[:compared], seed
