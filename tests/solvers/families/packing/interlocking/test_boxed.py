"""`generate interlocking` for a box."""

import pytest

import solvers

INSIDE = 'lattice = "cube"\ntarget = "###\\n###\\n###\\n\\n###\\n###\\n###"\n'
NOTCH = 'top = "### ### #.."\nsouth = "#.. #.."'


@pytest.fixture
def box(tmp_path):
    def written(walls, inside=INSIDE):
        (tmp_path / "box.toml").write_text(f"{inside}[box]\n{walls}\n")
        return tmp_path / "box.toml"

    return written


def test_the_bundled_design_is_made_again_and_has_one_way_in(box, tmp_path):
    shape = box(f"wall = 0.25\n{NOTCH}")
    result = solvers.generate_interlocking(shape, pieces=3, level=6, out=tmp_path / "p.toml", workers=1)
    design = solvers.load(tmp_path / "p.toml")
    assert design == result.subject == solvers.load("box-3x3x2-3")
    assert (result.sizes, len(design.optional)) == ((3, 6, 5), 18)
    apart = solvers.disassemble(design)
    assert (apart.assemblies, apart.separable, apart.level) == (56, 1, 6)
    assert solvers.count(design, separable=True, engine="sat").count == 1


def test_holes_are_as_many_as_asked_and_where_they_may_be(box):
    shape = box(f"wall = 1\n{NOTCH}", INSIDE.replace("###", "???", 3))
    design = solvers.generate_interlocking(shape, pieces=3, level=2, holes=3, workers=1).subject
    assert len(design.target) - design.volumes[0] == 3
    assert {cell[0] for cell in design.optional} == {1}
    assert solvers.disassemble(design).separable == 1


@pytest.mark.slow
def test_a_fine_opening_is_judged_as_it_is(box):
    shape = box('wall = 0.5\nsouth = "#....# #....# #....# #....#"')
    result = solvers.generate_interlocking(shape, pieces=3, level=3, workers=1)
    apart = solvers.disassemble(result.subject)
    assert (result.subject.box.fineness, apart.separable, apart.level) == (2, 1, result.level)


def test_a_loose_packing_is_improved_and_keeps_its_box(box):
    pieces = "".join(f'[[piece]]\nname = "{name}"\nshape = "##\\n#."\n' for name in "xyz")
    loose = solvers.load(
        box(f"wall = 1\n{NOTCH}\n{pieces}", "merge_equal = false\n" + INSIDE.replace("#", "?"))
    )
    assert solvers.disassemble(loose).separable > 100
    design = solvers.generate_interlocking(start=loose, level=4, workers=1).subject
    assert (design.box, [piece.name for piece in design.pieces]) == (loose.box, ["box", *"xyz"])
    apart = solvers.disassemble(design)
    assert apart.separable == 1
    assert apart.level >= 4


@pytest.mark.slow
def test_a_design_that_needs_a_turn(box):
    design = solvers.generate_interlocking(box('south = "#.. #.."'), pieces=3, turns=True).subject
    assert solvers.disassemble(design).separable == 0
    assert solvers.disassemble(design, turns=True).separable == 1


@pytest.mark.parametrize("walls", ["", 'top = "###### ###### ##.### ###### ###### ######"'])
def test_a_box_that_lets_nothing_in_is_refused_at_once(box, walls):
    result = solvers.generate_interlocking(box(walls), pieces=3, level=1)
    assert (result.status, result.reason) == ("unsolvable", "no opening of this box lets a cube through")


def test_a_file_of_pieces_takes_its_box_from_the_shape(box):
    shape = box('wall = 0.5\ntop = "open"', 'lattice = "cube"\ntarget = "##\\n##"\n')
    packing = solvers.loads('lattice = "cube"\n[[piece]]\nshape = "##\\n#."', shape=shape)
    assert (packing.box.size, len(packing.optional)) == ((1, 2, 2), 4)
    assert solvers.disassemble(packing).separable == 1
