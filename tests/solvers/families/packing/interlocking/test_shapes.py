from itertools import product

import pytest

import solvers
from puzzles.errors import PuzzleError
from solvers.families.packing.targets import read_shape

STEP = [(0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0)]


@pytest.mark.parametrize("size", ["2x3x4", "2X3X4", "２ｘ３ｘ４", "2 x 3 x 4", (2, 3, 4)])
def test_a_box_is_layers_by_rows_by_columns(size):
    assert read_shape(size).cells == tuple(product(range(2), range(3), range(4)))


@pytest.mark.parametrize(
    "content",
    [
        b"##\n#.\n\n#.\n..\n",
        b"A small step\n; two layers\n\n```\n  ...\n  .##\n  .#.\n\n  ...\n  .#.\n```",
        "＃＃\r\n＃．\r\n\r\n＃".encode("utf-16"),
        b'lattice = "cube"\ntarget = """\n##\n#.\n\n#.\n"""',
        b"2 2 2\n1 1 1\n1 0 1 2 0 0 2 0",
    ],
    ids=["plain", "titled and fenced", "notepad", "toml", "puz"],
)
@pytest.mark.parametrize("name", ["step.txt", "step"])
def test_a_file_is_known_by_its_content(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert list(read_shape(tmp_path / name).cells) == STEP


def test_a_flat_picture_is_repeated_with_its_optional_cells(tmp_path):
    (tmp_path / "flat.txt").write_text(".#?")
    shape = read_shape(tmp_path / "flat.txt", thickness=2)
    assert shape.cells == ((0, 0, 0), (0, 0, 1), (1, 0, 0), (1, 0, 1))
    assert shape.optional == {(0, 0, 1), (1, 0, 1)}


def test_two_sides_make_a_flat_target():
    assert read_shape("6x10") == read_shape((6, 10)) == read_shape("1x6x10")
    assert read_shape("6x10", thickness=2) == read_shape("2x6x10")
    assert solvers.count(solvers.loads('pieces = "pentominoes"', shape="3x20")).count == 2


@pytest.mark.parametrize("extension", ["toml", "xmpuzzle"])
@pytest.mark.parametrize(
    "more, lost",
    [("colours = [1, 0, 0, 0]", "colours"), ("max_holes = 0", "holes")],
)
def test_a_target_with_more_than_cells_is_refused(more, lost, extension, tmp_path):
    text = f'lattice = "cube"\ntarget = "##\\n#?"\n{more}\n[[piece]]\nshape = "#"\ncount = [3, 4]'
    solvers.export(solvers.loads(text), file := tmp_path / f"shape.{extension}")
    with pytest.raises(solvers.Unsupported, match=f"{lost} would be lost"):
        solvers.generate_interlocking(file, pieces=2, level=1)
    with pytest.raises(solvers.Unsupported, match=f"{lost} would be lost"):
        solvers.loads('lattice = "cube"\n[[piece]]\nshape = "##"\ncount = 2', shape=file)


def test_an_example_gives_its_target():
    assert read_shape("soma").cells == read_shape("3x3x3").cells
    assert len(read_shape("pentominoes-6x10", thickness=3).cells) == 180


def test_a_mesh_needs_a_cell_size(tmp_path):
    pytest.importorskip("trimesh").creation.box([40, 30, 20]).export(tmp_path / "brick.stl")
    assert read_shape(tmp_path / "brick.stl", cell_size=10).cells == read_shape("2x3x4").cells
    with pytest.raises(PuzzleError, match="add --cell-size"):
        read_shape(tmp_path / "brick.stl")


def test_a_slip_in_a_picture_is_named_by_line(tmp_path):
    (tmp_path / "logo.txt").write_text("My logo\n###\n#o#\n")
    with pytest.raises(PuzzleError, match=r"logo\.txt, line 3: 'o' is not a mark"):
        read_shape(tmp_path / "logo.txt")


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("5", {}, "written like 5x5x5"),
        ("0x5x5", {}, "sides of 1 or more"),
        ("1000x1000x1000", {}, "past the limit"),
        ("1x5x5", {"thickness": 10**9}, "past the limit"),
        ("1x5x5", {"thickness": 0}, "1 or more"),
        ("3x3x3", {"thickness": 2}, "several layers"),
        ("3x3x3", {"cell_size": 2}, "STL or OBJ"),
        ("no-such-logo.txt", {}, "no such file"),
        ("garden-3x3", {}, "a picture, a mesh or a packing"),
        ("heptiamonds", {}, "triangle lattice"),
    ],
)
def test_what_is_no_shape_is_refused(source, settings, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_shape(source, **settings)
