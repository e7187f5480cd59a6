import random
from dataclasses import replace

import pytest

import solvers
from puzzles.packing import CUBE, Packing, Piece
from puzzles.packing.shapes import at_origin
from tests.support.solids import random_piece

HEAD = "include <puzzlecad.scad>\n"


def read(text, **choices):
    return solvers.loads(HEAD + text, **choices)


def shapes(packing):
    return sorted(
        min(turned)
        for piece, turned in zip(packing.pieces, packing.orientations, strict=True)
        for _ in range(piece.most)
    )


def test_strings_keep_their_handedness():
    (piece,) = read('burr_piece(["xx|x.", ".x|.."]);').pieces
    assert set(piece.cells) == {(0, 1, 0), (0, 1, 1), (0, 0, 0), (1, 1, 1)}


def test_kaenel_numbers_make_a_burr():
    # Love's Dozen, as its numbers are published.
    burr = read("*burr_plate([88, 512, 704, 960, 992, 1008]);")
    assert burr.stick_length == 6
    assert solvers.disassemble(burr).level == 12


def test_parts_are_joined_by_their_labels_in_uncalled_modules():
    parts = """module a() { burr_plate([["xx{connect=mz+y+,clabel=A}"]]); }
    module b() { burr_plate([["x{connect=fz+y+,clabel=A}|x"], "xxx"], $plate_width = 2 * f(3)); }"""
    assert shapes(read(parts)) == shapes(read('burr_plate([["xx|..", ".x|.x"], "xxx"]);'))


@pytest.mark.parametrize("off", ["*{}", "%{}", "*translate([0, 5, 0]) {}", "*union() {{ {} }}"])
def test_a_call_that_is_turned_off_gives_way_to_one_that_is_not(off):
    assert read(off.format('burr_piece("xxx");') + 'n = 2 * 3; burr_piece("xx");').volumes == (2, 2)


def test_a_module_that_is_called_twice_is_pointed_out():
    with pytest.warns(solvers.PuzzleWarning, match="p is called several times"):
        read('module p() { burr_piece("xx"); } module q() p(); q(); translate([0, 5, 0]) p();')


def test_a_caller_that_is_turned_off_changes_nothing():
    text = 'module p() { burr_piece("xx"); } module demo() { scale(2) p(); } *demo(); !p();'
    assert read(text).volumes == (2, 2)


def test_a_burr_keeps_the_names_of_its_sticks(tmp_path):
    burr = solvers.load("loves-dozen")
    named = tuple(replace(stick, name=name) for stick, name in zip(burr.pieces, "UVWXYZ", strict=True))
    solvers.export(replace(burr, pieces=named), tmp_path / "p.scad")
    back = solvers.load(tmp_path / "p.scad")
    assert ([stick.name for stick in back.pieces], solvers.count(back).count) == (list("UVWXYZ"), 154)


@pytest.mark.parametrize("ending", ["\r", "\r\n"])
def test_a_remark_ends_with_its_line(ending):
    assert read(f'// A remark{ending}burr_piece("xx");').volumes == (2, 2)


def test_pieces_alone_get_no_made_up_target_in_a_burrtools_file(tmp_path):
    with pytest.raises(solvers.PuzzleError, match="add --shape"):
        solvers.export(read('burr_plate(["xx", "xxx"]);'), tmp_path / "p.xmpuzzle")


def test_a_target_comes_from_shape():
    text = 'burr_plate(repeat(4, "xx"));'
    with pytest.raises(solvers.PuzzleError, match=r"4 pieces of 8 cells .* add --shape"):
        solvers.count(read(text))
    assert solvers.count(read(text, shape="2x2x2"), symmetry="fixed").count == 9


@pytest.mark.parametrize(
    "text, cause",
    [
        ('burr_plate([concat("x", "y")]);', "'concat' needs evaluating"),
        ('for (i = [1:3]) burr_piece("x");', "'for' needs evaluating"),
        ('mirror([1, 0, 0]) burr_piece("x");', "'mirror' needs evaluating"),
        ('module p() { burr_piece("x"); } module q() p(); mirror([1, 0, 0]) if (a) q();', "'mirror' needs"),
        (
            'module p() { burr_piece("x"); } for (i = [0:3]) if (i) cube(1); else p();',
            "'for' needs evaluating",
        ),
        ('burr_piece("x{components=z+}");', "only whole cubes"),
        ('burr_piece("x{connect=mz+y+,clabel=A}");', "labelled 'A' has no mate"),
        ('burr_plate(["x", ', "ends inside a call"),
        ('burr_plate(repeat(999999, "x"));', "too many copies"),
        ('// burr_piece("x");', "no burr_plate"),
    ],
)
def test_what_is_not_literal_is_refused_with_its_cause(text, cause):
    with pytest.raises(solvers.PuzzleError, match=cause):
        read(text)


@pytest.mark.parametrize("seed", range(6))
def test_our_file_reads_back_and_names_stay_text(seed, tmp_path):
    chance = random.Random(seed)
    names = ['"); cube(9); //', "*/ 庭", "C"]
    pieces = [
        Piece(name, at_origin(random_piece(CUBE, 5 + n, chance)), 1 + n % 2, 1 + n % 2)
        for n, name in enumerate(names)
    ]
    solvers.export(Packing(CUBE, [(0, 0, 0)], pieces, name="a title"), tmp_path / "p.scad")
    back = solvers.load(tmp_path / "p.scad")
    assert (back.name, back.pieces) == ("a title", tuple(pieces))
    assert [line[:2] for line in (tmp_path / "p.scad").read_text().splitlines() if "cube(9)" in line] == [
        "//"
    ]
