"""Boxes with thin or thick walls, fine openings, and openings that meet."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest

import solvers
from puzzles.errors import PuzzleError
from puzzles.packing import Assembly, PlacedPiece
from puzzles.packing.moves import Move, moves_fault, moves_from_json
from puzzles.packing.toml_format import read_packing
from puzzles.packing.toml_writer import write_packing
from puzzles.packing.turns import Turn
from tests.support.reference import reference
from tests.support.scaled_boxes import Boxed, random_boxed


def tray(size, box, *shapes, lattice="square"):
    """Any cell of it may stay empty."""
    layers, rows, columns = (1, *size)[-3:]
    target = "\n".join([("?" * columns + "\n") * rows] * layers)
    pieces = "".join(f'[[piece]]\nshape = """\n{shape}"""\n' for shape in shapes)
    return read_packing(f'lattice = "{lattice}"\ntarget = """\n{target}"""\n[box]\n{box}\n{pieces}')


def with_piece_at(packing, *cells):
    box = packing.pieces[0]
    return Assembly((PlacedPiece(0, "box", box.cells, box.colours), PlacedPiece(1, "1", cells)))


@pytest.mark.parametrize("flat", [True, False])
def test_a_real_box_agrees_with_the_same_puzzle_drawn_larger(flat):
    verdicts = set()
    for seed in range(40 if flat else 12):
        case = random_boxed(random.Random(seed), flat)
        packing, found = read_packing(case.text()), []
        assert read_packing(write_packing(packing)) == packing
        solvers.disassemble(packing, each=found.append, workers=1)
        for each in islice(found, 4):
            large, assembly = case.enlarged(each.solution)
            assert solvers.disassemble(large, solution=assembly).separable == each.separable, case.text()
            verdicts.add(each.separable)
    assert verdicts == {True, False}


@pytest.mark.parametrize("symmetry", ["distinct", "rotations", "fixed", "labelled"])
def test_a_fine_opening_breaks_the_symmetry_that_it_should(symmetry):
    """All the cells of these walls hold some of the box."""
    parts = [[(0, 0), (0, 1), (1, 0)], [(1, 1)]]
    for holes in [{"north": {(1,), (2,)}}, {"north": {(0,)}}, {"north": {(0,)}, "south": {(3,)}}]:
        case = Boxed((2, 2), Fraction(1, 2), 2, holes, parts)
        packing = read_packing(case.text())
        large, _ = case.enlarged(solvers.solve(packing).solution)
        counts = [solvers.count(each, symmetry=symmetry).count for each in (packing, large)]
        assert counts[0] == counts[1]


def test_a_piece_slides_by_a_third_of_a_cell_to_its_opening():
    packing = tray((1, 2), 'north = "#...##"', "#")
    found = solvers.disassemble(packing, solution=with_piece_at(packing, (1, 2)))
    assert found.moves == (Move((1,), (0, Fraction(-1, 3))), Move((1,), (-1, 0), True))
    assert moves_from_json(json.loads(json.dumps(found.to_json()))["moves"]) == found.moves
    for distance in (Fraction(-1, 4), Fraction(-1, 2)):
        moves = [Move((1,), (0, distance)), found.moves[1]]
        assert moves_fault(packing, found.solution, moves) == "move 2 runs piece 1 into piece box"


def test_openings_that_meet_at_an_edge_join():
    walls = 'north = "open"\neast = "open"'
    joined = tray((2, 2), f"wall = 1\n{walls}", "##\n##")
    assert (0, 3) not in joined.box.cells
    assert (0, 0) in joined.box.cells
    with pytest.warns(UserWarning, match="write wall = 1 to join them"):
        older = tray((2, 2), walls, "##\n##")
    assert older == tray((2, 2), f"bars = true\n{walls}", "##\n##")
    assert set(older.box.cells) == {*joined.box.cells, (0, 3)}
    assert read_packing(write_packing(older)) == older
    assert tray((2, 2), f"bars = true\ncut = [[0, 3]]\n{walls}", "##\n##") == joined


@pytest.mark.parametrize("wall", [1, 0.3, 0.05, 1e-6])
def test_no_piece_leaves_a_closed_box(wall):
    packing = tray((2, 2), f"wall = {wall}", "##")
    assert solvers.disassemble(packing, turns=True, play=0.25, effort=0).separable == 0
    assembly = with_piece_at(packing, (1, 1), (1, 2))
    through = Turn((1,), (0, 1, 1), ((0,) * 6, (0, -4, 0, 0, 0, 0)), separates=True)
    assert "runs piece 1 into piece box" in moves_fault(packing, assembly, [through], 0.25)
    assert "runs piece 1 into piece box" in moves_fault(packing, assembly, [Move((1,), (-1, 0), True)])


def test_a_thin_wall_neither_slips_between_two_cubes_nor_stays_in_one():
    packing = tray((2, 2), 'wall = 0.05\nnorth = "#."', "#\n#")
    assembly, half_out = with_piece_at(packing, (1, 1), (2, 1)), Move((1,), (-1, 0))
    sawing = Turn((1,), (0, 1, 1), ((0,) * 6, (0, 0, 1, 0, 0, 0), (0,) * 6))
    assert "runs piece 1 into" in moves_fault(packing, assembly, [half_out, sawing], whole=False)
    single = tray((2, 2), "wall = 0.05", "#")
    outside = Turn((1,), (0, 1, 1), ((0,) * 6, (0, -1, 0, 0, 0, 0)))
    assert "parts overlap" in moves_fault(single, with_piece_at(single, (1, 1)), [outside], whole=False)


@pytest.mark.parametrize(
    ("box", "words"),
    [
        ("wall = 0", "thickness in cells"),
        ("wall = -1", "thickness in cells"),
        ("wall = nan", "thickness in cells"),
        ("wall = inf", "thickness in cells"),
        ("wall = true", "thickness in cells"),
        ('wall = "1/0"', "thickness in cells"),
        ("wall = [1, 1, 1]", "one for each of the 2 axes"),
        ('north = "##....##"', "the north of this box .* two or three times as fine"),
        ("cut = [[1, 1]]", "in no wall"),
        ("tilts = false", "one layer of cubes"),
    ],
)
def test_a_box_that_cannot_be_held_is_refused(box, words):
    with pytest.raises(PuzzleError, match=words):
        tray((2, 2), box, "#")


def test_burrtools_gets_no_rounded_box(tmp_path):
    with pytest.raises(PuzzleError, match="only a box of whole cubes"):
        solvers.export(tray((2, 2), "wall = 0.5", "#"), to="xmpuzzle", output=tmp_path / "p.xmpuzzle")


def test_a_checkpoint_belongs_to_the_walls_only_where_they_differ_from_their_cells(tmp_path):
    plain, file = tray((2, 2), 'north = "open"', "##"), tmp_path / "plain.json"
    assert solvers.count(replace(plain, box=None), checkpoint=file).count == 3
    assert solvers.count(plain, checkpoint=file).count == 3
    thin = tray((2, 2), 'wall = "1/3"\nnorth = "open"', "##")
    assert solvers.count(thin, checkpoint=tmp_path / "thin.json").count == 3
    with pytest.raises(PuzzleError, match="checkpoint"):
        solvers.count(thin, checkpoint=file)


@pytest.mark.slow
def test_kamelle_box_comes_apart_with_its_real_walls():
    text = reference("turning/kamelle-box.toml").read_text()
    packing = solvers.loads(text.replace("[box]", '[box]\nwall = "6/17"'))
    result = solvers.disassemble(packing, turns=True, any=True)
    assert result.turns
    assert result.play <= 0.1
    assert solvers.check(packing, result.to_json()).valid
    assert not solvers.check(solvers.loads(text), result.to_json()).valid
