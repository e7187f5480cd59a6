import itertools
import random
import warnings

import pytest

from puzzles.errors import PuzzleError, PuzzleWarning
from puzzles.packing import CUBE
from puzzles.packing.shapes import shape_of
from puzzles.packing.toml_format import read_packing
from puzzles.packing.voxels import read_mesh
from tests.support.solids import centre_of, random_piece

trimesh = pytest.importorskip("trimesh")
pytestmark = pytest.mark.filterwarnings("error::puzzles.errors.PuzzleWarning")

VERTICES = "".join(f"v {x} {y} {z}\n" for x in (0, 20) for y in (0, 10) for z in (0, 10))
FACES = ["1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4"]
DOMINO = [(0, 0, 0), (0, 0, 1)]


def obj(faces=FACES):
    return VERTICES + "".join(f"f {face}\n" for face in faces)


def blocks(cells, size):
    """A cube for each cell, with their inner faces left in, as a simple CAD export has them."""
    cubes = [trimesh.creation.box().apply_translation(centre_of(CUBE, cell)) for cell in cells]
    return trimesh.util.concatenate(cubes).apply_scale(size)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="shape.obj"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj"])
def test_a_shape_reads_back_unmirrored_wherever_it_stands(saved, kind):
    chance = random.Random(5)
    for size in (1, 4, 12, 30):
        cells = random_piece(CUBE, size, chance)
        mesh = blocks(cells, 2.5).apply_translation([-31.7, 0.4, 100])
        assert shape_of(CUBE, read_mesh(saved(mesh.export(file_type=kind)), 2.5)) == shape_of(CUBE, cells)


def test_x_is_east_y_is_north_and_z_is_up(saved):
    centres = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0), (0, 0, 1)]
    mesh = trimesh.util.concatenate([trimesh.creation.box().apply_translation(at) for at in centres])
    cells = read_mesh(saved(mesh.export(file_type="stl")), 1)
    assert sorted(cells) == [(0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 1, 2), (1, 1, 0)]


def test_a_cavity_stays_empty(saved):
    cavity = trimesh.creation.box()
    cavity.invert()
    mesh = trimesh.util.concatenate([trimesh.creation.box([3, 3, 3]), cavity])
    cells = read_mesh(saved(mesh.export(file_type="stl")), 1)
    assert set(itertools.product(range(3), repeat=3)) - set(cells) == {(1, 1, 1)}


def test_solids_that_overlap_are_joined(saved):
    bars = [trimesh.creation.box(sides) for sides in ([3, 1, 1], [1, 1, 3])]
    assert len(read_mesh(saved(trimesh.util.concatenate(bars).export(file_type="stl")), 1)) == 5


def test_a_ball_is_off_the_grid_and_gives_the_cells_whose_centres_it_holds(saved):
    path = saved(trimesh.creation.icosphere(3, radius=25).export(file_type="stl"))
    with pytest.warns(PuzzleWarning, match="does not sit on a grid of size 10"):
        cells = read_mesh(path, 10)
    box = itertools.product(range(5), repeat=3)
    assert cells == [cell for cell in box if sum((place - 2) ** 2 for place in cell) < 2.5**2]


def test_a_wrong_cell_size_is_warned_of(saved):
    with pytest.warns(PuzzleWarning, match="check the cell size"):
        read_mesh(saved(obj()), 9)


@pytest.mark.parametrize(
    "content",
    [
        obj(),
        obj().replace("\n", "\r\n").encode("utf-16"),
        "# 箱\nmtllib missing.mtl\no bar\n".encode("cp932") + obj().encode(),
        obj(" ".join(f"{index}/1/1" for index in face.split()) for face in FACES),
        obj(" ".join(str(int(index) - 9) for index in face.split()) for face in FACES) + "v 99 99 99\n",
        obj(face[::-1] for face in FACES),
        obj([*FACES[:-1], FACES[-1][::-1]]),
    ],
    ids=["plain", "notepad", "materials", "textures", "counting back", "inside out", "one face turned"],
)
def test_obj_files_as_programs_write_them(saved, content):
    assert read_mesh(saved(content), 10) == DOMINO


@pytest.mark.parametrize(
    ("content", "size", "cause"),
    [
        ("", 10, "no faces"),
        ("hello", 10, "no faces"),
        (obj(FACES[:-1]), 10, "not closed"),
        (obj(["1 2 99"]), 10, "damaged"),
        (obj(["1 2"]), 10, "not a face"),
        (obj().replace("20", "nan"), 10, "finite"),
        (obj(), 1000, "too thin"),
        (obj(), 0.001, "past the limit"),
        (obj(), 0.2, "past the limit"),
        (obj(), 0, "above 0"),
    ],
)
def test_a_bad_mesh_is_refused_by_name(saved, content, size, cause):
    with pytest.raises(PuzzleError, match=rf"shape\.obj.*{cause}"):
        read_mesh(saved(content), size)


def test_a_file_that_is_cut_short_is_refused(saved):
    with pytest.raises(PuzzleError, match="STL or OBJ file"):
        read_mesh(saved(blocks(DOMINO, 1).export(file_type="stl")[:-70]), 1)


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "obj"])
def test_damage_gives_cells_or_a_clear_error(saved, kind):
    chance = random.Random(11)
    content = blocks(DOMINO, 10).export(file_type=kind)
    outcomes = set()
    for _ in range(100):
        damaged = bytearray(content.encode() if isinstance(content, str) else content)
        for _ in range(chance.randint(1, 4)):
            damaged[chance.randrange(len(damaged))] = chance.choice(b"\0\n\x7f\xff -./019ef")
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.simplefilter("ignore", PuzzleWarning)
            try:
                outcomes.add(bool(read_mesh(saved(bytes(damaged)), 10)))
            except PuzzleError:
                outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    "text",
    [
        'lattice = "cube"\ncell_size = 5\ntarget = "bar.obj"\n[[piece]]\nshape = "bar.obj"\ncell_size = 10',
        'target = {file = "bar.obj", cell_size = 5}\n[[piece]]\nshape = {file = "bar.obj", cell_size = 10}',
    ],
)
def test_a_packing_names_meshes_beside_its_file(saved, text):
    packing = read_packing(text, saved(obj(), "bar.obj").parent)
    assert (packing.lattice, len(packing.target), list(packing.pieces[0].cells)) == (CUBE, 16, DOMINO)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('target = "bar.obj"', "write cell_size"),
        ('target = "bar.obj"\ncell_size = "ten"', "write cell_size"),
        ('target = "bar.obj"\ncell_size = 10\nlattice = "hex"', 'write lattice = "cube"'),
        ('target = "gone.stl"\ncell_size = 10', r"gone\.stl: cannot read"),
    ],
)
def test_a_packing_with_a_bad_mesh_names_the_line(saved, keys, cause):
    with pytest.raises(PuzzleError, match=cause) as refusal:
        read_packing(f'name = "bar"\n{keys}\n[[piece]]\nshape = "#"', saved(obj(), "bar.obj").parent)
    assert (refusal.value.file, refusal.value.line) == (None, 2)
