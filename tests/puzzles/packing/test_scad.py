import random
from dataclasses import replace
from fractions import Fraction

import pytest

import solvers
from puzzles.packing import CUBE, Packing, Piece, PlacedPiece
from puzzles.packing.scad import read_scad, write_scad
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
    with pytest.warns(solvers.PuzzleWarning, match="left out"):
        assert read(off.format('burr_piece("xxx");') + 'n = 2 * 3; burr_piece("xx");').volumes == (2, 2)


TWO_MODULES = 'module used() { burr_plate(["xx"]); } module old() { burr_plate(["x", "x"]); } '
TWICE = "module twice() { children(); translate([0, 40, 0]) children(); } "


def sizes(packing):
    return sorted(len(piece.cells) for piece in packing.pieces for _ in range(piece.most))


@pytest.mark.filterwarnings("ignore::solvers.PuzzleWarning")
@pytest.mark.parametrize(
    "text, made",
    [
        (TWO_MODULES + "used(); *old();", [2]),
        (TWO_MODULES + "used(); %old();", [2]),
        (TWO_MODULES + "used();", [2]),
        (TWO_MODULES + "#used(); translate([0, 40, 0]) used();", [2, 2]),
        (TWO_MODULES + "used(); !old(); !used();", [1, 1]),
        (TWO_MODULES + "used(); *translate([0, 40, 0]) !old();", [2]),
        ('burr_piece("xx"); !burr_piece("xxx");', [3]),
        ('for (i = [1:2]) burr_piece("xx"); module p() { !burr_piece("xxx"); } p();', [3]),
        (TWICE + 'twice() burr_piece("xx");', [2, 2]),
        (TWICE + 'twice() twice() burr_piece("xx");', [2, 2, 2, 2]),
        ('module none() {} none() burr_piece("x"); burr_piece("xx");', [2]),
        ('module p() burr_piece("x"); module p() burr_piece("xx"); p();', [2]),
        ('module p() burr_piece("x"); module q() { module p() burr_piece("xx"); p(); } q();', [2]),
        ('burr_piece("xx", num_copies = 3);', [2]),
        ('burr_plate(["xx"], num_copies = 3);', [2, 2, 2]),
        ('burr_piece("x+x");', [3]),
        ('burr_piece(["xx|x", "x"]);', [4]),
    ],
)
def test_the_pieces_are_those_that_openscad_makes(text, made):
    assert sizes(read(text)) == made


def test_pieces_that_are_not_made_are_pointed_out():
    with pytest.warns(solvers.PuzzleWarning, match="line 2: OpenSCAD does not make these pieces"):
        read(TWO_MODULES + "used(); *old();")


@pytest.mark.parametrize("calls, found", [("", [1, 1, 2]), ("*used(); *old(); *used();", [1, 1, 2])])
@pytest.mark.filterwarnings("ignore::solvers.PuzzleWarning")
def test_where_nothing_is_made_each_module_is_read_once(calls, found):
    assert sizes(read(TWO_MODULES + "module both() { used(); old(); } " + calls)) == found


def test_thin_cells_make_flat_pieces():
    text = '$burr_scale = [16, 16, 5.6]; burr_plate(repeat(4, "xx"));'
    assert [solvers.count(read(text, shape=shape), symmetry="fixed").count for shape in ("2x4", "2x4x1")] == [
        5,
        5,
    ]
    with pytest.raises(solvers.Unsupported, match="which are flat"):
        read(text, shape="2x2x2")


BOX = 'packing_box(["xxxx|xxxx|xxxx|xxxx", "xxxx|x..x|x..x|xxxx", "xxxx|xxxx|xxxx|xxxx"]);'


LETTERED = f'difference() {{ {BOX} translate([9, 1, 9]) linear_extrude(1) text("Two"); }}'


@pytest.mark.parametrize("shape", [None, "2x1x2"])
@pytest.mark.parametrize("box", [BOX, f"module box() {{ {BOX} }} *box();", f"module box() {LETTERED}"])
def test_a_packing_box_gives_the_box_and_the_target(box, shape):
    packing = read('$burr_scale = 18; burr_plate(["xx", "xx"]); ' + box, shape=shape)
    assert (packing.box.size, packing.box.wall) == ((1, 2, 2), (Fraction(1, 3),) * 3)
    found = solvers.disassemble(packing)
    assert (found.assemblies, found.separable) == (1, 0)


def test_a_box_has_the_handedness_of_its_pieces():
    """The one piece that fills this inside is a screw, and its mirror image does not fit."""
    whole = '"xxxx|xxxx|xxxx|xxxx"'
    box = f'packing_box([{whole}, "xxxx|x..x|x.xx|xxxx", "xxxx|xxxx|x.xx|xxxx", {whole}]);'
    assert solvers.count(read(f'burr_piece(["xx|x.", "..|x."]); {box}')).count == 1
    assert solvers.count(read(f'burr_piece(["xx|.x", "..|.x"]); {box}')).count == 0


def test_a_box_is_written_as_it_is_read(tmp_path):
    box = '["xxxx|xxxx|xxxx|xxxx", "x.xx|x..x|x...|xxxx", "x.xx|x.+x|x+.x|xxx."]'
    box += ", $box_wall_thickness = [4, 4, 6]"
    packing = read(f'$burr_scale = 12; burr_plate(["xx", "x"]); packing_box({box});')
    assert packing.box.wall == (Fraction(1, 2), Fraction(1, 3), Fraction(1, 3))
    assert (packing.box.gaps >= {(1, 3, 1), (2, 3, 1), (2, 0, 3)}, len(packing.optional)) == (True, 4)
    solvers.export(packing, tmp_path / "p.toml")
    assert solvers.load(tmp_path / "p.toml") == packing
    pieces = [PlacedPiece(0, piece.name, piece.cells) for piece in packing.pieces[1:]]
    assert read_scad(write_scad(packing.lattice, pieces, "", 10, 0.2, 0, packing.box)) == packing


def test_flat_pieces_in_a_box_do_not_tilt():
    assert not read('$burr_scale = [16, 16, 5.6]; burr_plate(["xx", "xx"]); ' + BOX).box.tilts


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        (BOX.replace('xxxx"]', 'xx{circle=1}xx"]'), ", which has a round opening .circle=.,"),
        (BOX.replace('xxxx"]', 'xx{components={x-,z-}}xx"]'), ", which has a diagonal opening .*,"),
        (BOX.replace('xxxx"]', 'xxx"]'), ", which has rows or layers of unequal size,"),
        (BOX.replace("]", "], $box_wall_thickness = 2 * 3"), ", which has a .box_wall_thickness that .*,"),
        (BOX.replace("]", "], $burr_scale = 20"), ", which has another .burr_scale than the pieces,"),
        (BOX.replace("x..x", "x...x").replace("xxxx", "xxxxx"), ", whose inside is not this --shape,"),
        ("packing_box([3, 3, 1.5] * 20, 4);", ", which has a shape that is no literal list of strings,"),
        (LETTERED.replace("extrude(1)", "extrude(9)"), ", which has lettering that may cut through a wall,"),
        (f"difference() {{ {BOX} cube(9); }}", ""),
        (f"mirror([1, 0, 0]) {BOX}", ""),
        (f"{BOX} module lid() cube(9);", ""),
        (BOX + BOX, ""),
    ],
)
def test_a_box_is_never_dropped(box, cause, tmp_path):
    refusal = f"packing_box of line 2{cause} is not read"
    with pytest.warns(solvers.PuzzleWarning, match=refusal):
        packing = read('burr_plate(["xx", "xx"]); ' + box, shape="1x2x2")
    assert solvers.count(packing, symmetry="fixed").count == 2
    apart = solvers.disassemble(replace(packing, unread="")).to_json()
    for ask in (
        lambda packing: solvers.check(packing, apart),
        solvers.disassemble,
        solvers.repair,
        lambda packing: solvers.count(packing, separable=True),
        lambda packing: solvers.generate_interlocking(start=packing),
        lambda packing: solvers.export(packing, tmp_path / "p.toml"),
        lambda packing: solvers.export(packing, tmp_path / "p.xmpuzzle"),
    ):
        with pytest.raises(solvers.Unsupported, match=refusal):
            ask(packing)
    solvers.view(packing, tmp_path / "p.svg")
    assert "level" not in (tmp_path / "p.svg").read_text().lower()


def test_a_box_is_left_out_on_request(tmp_path):
    (tmp_path / "p.scad").write_text(f'{HEAD}module two() burr_plate(["xx", "xx"]); {BOX}')
    with pytest.warns(solvers.PuzzleWarning, match="packing_box of line 2 is left out"):
        assert solvers.disassemble(solvers.load(tmp_path / "p.scad", shape="2x2", module="two")).separable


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
            'module p() { burr_piece("x"); } for (i = [0:3]) if (i) echo(i); else p();',
            "'for' needs evaluating",
        ),
        ('module flip() { mirror([1, 0, 0]) children(); } flip() burr_piece("x");', "'mirror' needs"),
        ('module one() children(0); one() { burr_piece("x"); burr_piece("xx"); }', "'children' needs"),
        ('module p() burr_piece("x"); if (a) p();', "'if' needs"),
        ('difference() { burr_piece("xx"); cube(12); }', "'difference' needs"),
        ('burr_piece("xx"); cube(12);', "cube may be a piece"),
        ('burr_piece("xx"); burr_stick_plate([1]);', "burr_stick_plate may be a piece"),
        ('burr_piece("xx") burr_piece("x");', "'burr_piece' needs"),
        ('include <more.scad>\nburr_piece("xx");', "line 2: include <more.scad> may add"),
        ('function repeat(n, x) = [x]; burr_plate(repeat(2, "x"));', "'repeat' needs"),
        ('burr_plate(["x"], 1 + 1);', "'[+]' needs"),
        ('burr_piece("x|xx");', "row 2 of layer 1 reaches past"),
        ('burr_piece(["x", "x|x"]);', "row 2 of layer 2 reaches past"),
        ('burr_piece("x\\nx");', "not a mark"),
        ('burr_piece("x{half}");', "annotation 'half'"),
        ('burr_piece("x.{connect=mz+y+}");', "on an empty cell"),
        ('burr_piece("x"); burr_piece("x", $burr_scale = 20);', "cells must be of one size"),
        ('s = [9, 9, 5]; burr_piece(["x", "x"], $burr_scale = s);', "neither cubes nor flat squares"),
        ('module p() { burr_piece("x"); p(); } p();', "p may be a piece"),
        (TWICE + "twice() " * 20 + 'burr_piece("x");', "too many calls"),
        ('burr_piece("x{components=z+}");', "only whole cubes"),
        ('burr_piece("x{connect=mz+y+,clabel=A}");', "labelled 'A' has no mate"),
        ('burr_plate(["x", ', "ends inside a call"),
        (f'burr_piece(repeat(2000, "{"." * 1001}"));', "too many characters in a piece"),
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
