"""What a reader or a writer cannot use is named."""

import pytest

import solvers

DOMINO = '\n[[piece]]\nshape = "##"'


def shapes_file(*voxels):
    shapes = "".join(f'<voxel x="2" y="1" z="1" type="0">{text}</voxel>' for text in voxels)
    return f'<puzzle version="2"><shapes>{shapes}</shapes></puzzle>'


@pytest.mark.parametrize(
    "text, choices, cause",
    [
        ("optional = [[0, 0]]" + DOMINO, {"shape": "1x2"}, "optional describes the file's own target"),
        ("colours = [1, 2]" + DOMINO, {"shape": "1x2"}, "colours describes the file's own target"),
        ("target = { cells = [[0, 0], [0, 1]] }\ncolours = [1, 2]" + DOMINO, {}, "colours stands beside"),
        ("cells = [[0, 0], [0, 1], [0, 0]]\ncolours = [1, 1, 2]" + DOMINO, {}, "listed twice"),
        (shapes_file("##"), {"shape": "1x2", "problem": 2}, "no problem 2"),
        ("2 1 1\n1 1 2\n1 2", {"extension": "puz"}, "voxel dimensions 1 1 2 differ"),
    ],
)
def test_what_could_change_the_answer_is_refused(text, choices, cause):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.loads(text, **choices)


def test_an_obj_with_curved_surfaces_is_refused(tmp_path):
    pytest.importorskip("trimesh").creation.box([2, 1, 1]).export(mesh := tmp_path / "brick.obj")
    mesh.write_text(mesh.read_text() + "\nsurf 0 1 0 1 1 2 3 4\n")
    with pytest.raises(solvers.PuzzleError, match="surf is not read"):
        solvers.generate_interlocking(mesh, cell_size=1, pieces=2, level=1)


def test_variable_cells_in_a_piece_are_pointed_out():
    with pytest.warns(solvers.PuzzleWarning, match="variable cells"):
        assert solvers.loads(shapes_file("#+"), shape="1x1").volumes == (1, 1)


def test_bare_shapes_keep_their_colours():
    assert solvers.loads(shapes_file("#1#"), shape="1x2").pieces[0].colours == (1, 0)


def test_a_picture_in_a_table_keeps_its_optional_cells():
    assert solvers.loads('target = { file = "##?" }' + DOMINO).optional == {(0, 2)}


@pytest.mark.parametrize(
    "text, key",
    [
        ('target = "##?"\nmax_holes = 0', "max_holes"),
        ('lattice = "cube"\ntarget = "##"\nflip = false', "flip"),
    ],
)
def test_a_key_with_no_effect_is_pointed_out(text, key):
    with pytest.warns(solvers.PuzzleWarning, match=f"{key} has no effect"):
        solvers.loads(text + DOMINO)


@pytest.mark.parametrize("extension", ["scad", "stl", "3mf"])
@pytest.mark.parametrize(
    "text, lost",
    [
        (DOMINO + "\ncolours = [1, 2]", "colours are"),
        (DOMINO + "\ncount = [0, 1]", "range of copies is"),
        ("\nflip = false" + DOMINO, "flip = false is"),
    ],
)
def test_printing_says_what_plain_pieces_lack(text, lost, extension, tmp_path):
    with pytest.warns(solvers.PuzzleWarning, match=f"{lost} not in this file"):
        solvers.export(solvers.loads('target = "##"' + text), tmp_path / f"p.{extension}")
