import itertools
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import solvers
from puzzles.errors import PuzzleWarning
from puzzles.packing import CUBE, PRISM, Packing, Piece
from puzzles.packing.shapes import images, shape_of
from puzzles.packing.voxels import read_mesh
from tests.support.box_puzzles import NOTCHED
from tests.support.cli import run_cli
from tests.support.solids import centre_of, overhang, winding

pytest.importorskip("manifold3d")
trimesh = pytest.importorskip("trimesh")

HEXAGONS = 'lattice = "hex"\ntarget = "# # #"\n[[piece]]\nshape = "# #"\n[[piece]]\nshape = "#"'
WEDGE = ((0, 0, 0), (0, 0, 1), (1, 0, 1))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def objects_in(path):
    """The named meshes that a 3MF package builds, found by following its relationships."""
    with zipfile.ZipFile(path) as package:
        assert "3dmodel+xml" in package.read("[Content_Types].xml").decode()
        (link,) = ElementTree.fromstring(package.read("_rels/.rels"))
        model = ElementTree.fromstring(package.read(link.get("Target").lstrip("/")))
    assert model.get("unit") == "millimeter"
    meshes = {}
    for item in model.findall("{*}build/{*}item"):
        entry = model.find(f"{{*}}resources/{{*}}object[@id='{item.get('objectid')}']")
        vertices = [[float(vertex.get(axis)) for axis in "xyz"] for vertex in entry.findall(".//{*}vertex")]
        faces = [
            [int(face.get(f"v{corner}")) for corner in "123"] for face in entry.findall(".//{*}triangle")
        ]
        meshes[entry.get("name")] = trimesh.Trimesh(vertices, faces)
    return meshes


@pytest.mark.parametrize("example", ["soma", "blue-burr"])
def test_pieces_read_back_turned_but_not_mirrored(example):
    ran = run_cli("export", example, "--to", "stl", "-o", "pieces", "--cell-size", 8, "--json")
    for piece, file in zip(solvers.load(example).pieces, ran.json["files"], strict=True):
        assert trimesh.load_mesh(file).is_volume
        turns = images(CUBE, shape_of(CUBE, piece.cells), CUBE.rotations)
        assert shape_of(CUBE, read_mesh(Path(file), 8)) in turns


@pytest.mark.parametrize(
    "packing",
    [
        lambda: solvers.load("pentominoes-6x10"),
        lambda: solvers.load("heptiamonds"),
        lambda: solvers.loads(HEXAGONS),
        lambda: solvers.load("soma"),
        lambda: Packing(PRISM, WEDGE, (Piece("wedge", WEDGE),)),
    ],
    ids=["square", "triangle", "hex", "cube", "prism"],
)
def test_both_formats_hold_the_same_watertight_pieces_on_the_bed(packing):
    puzzle = packing()
    solvers.export(puzzle, "plate.stl")
    solvers.export(puzzle, "plate.3mf")
    plate, meshes = trimesh.load_mesh("plate.stl"), objects_in("plate.3mf")
    assert list(meshes) == [piece.name for piece in puzzle.pieces]
    assert plate.is_volume
    assert all(mesh.is_volume and mesh.bounds[0, 2] == 0 for mesh in meshes.values())
    assert plate.volume == pytest.approx(sum(mesh.volume for mesh in meshes.values()), rel=1e-5)


def test_assembled_pieces_stand_as_the_given_solution_has_them():
    *_, assembly = itertools.islice(solvers.all_solutions("soma"), 5)
    solvers.export("soma", "cube.3mf", assembled=True, solution=assembly, cell_size=20, clearance=1)
    meshes = objects_in("cube.3mf")
    bounds = trimesh.util.concatenate(meshes.values()).bounds
    assert bounds == pytest.approx(np.array([[0, 0, 0], [59, 59, 59]]))
    for placed in assembly.pieces:
        for cell in placed.cells:
            centre = 20 * np.add(centre_of(CUBE, cell), (0, 3, 0)) - 0.5
            assert [name for name, mesh in meshes.items() if winding(mesh.triangles, centre)] == [placed.name]


def test_an_assembly_with_no_clearance_is_still_watertight():
    solvers.export("soma", "cube.stl", assembled=True, clearance=0)
    cube = trimesh.load_mesh("cube.stl")
    assert cube.is_volume
    assert cube.volume == pytest.approx(27_000, rel=1e-3)


@pytest.mark.filterwarnings("ignore:a range of copies")
def test_every_copy_that_might_be_used_is_printed_under_a_safe_name():
    puzzle = solvers.loads('target = "######"\n[[piece]]\nname = "../<a&b>"\nshape = "##"\ncount = [0, 99]')
    files = solvers.export(puzzle, "pieces", to="stl").files
    assert list(map(Path, files)) == [Path("pieces", f"{copy}-a-b-{copy}.stl") for copy in (1, 2, 3)]
    solvers.export(puzzle, "pieces.3mf")
    assert list(objects_in("pieces.3mf")) == [f"../<a&b>#{copy}" for copy in (1, 2, 3)]


def test_a_piece_that_would_fall_to_bits_is_warned_of():
    cells = ((0, 0, 0), (0, 1, 1))
    with pytest.warns(PuzzleWarning, match="2 loose parts"):
        solvers.export(Packing(CUBE, cells, (Piece("hinge", cells),)), "hinge.stl")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["soma", "--cell-size", 0], "--cell-size must"),
        (["soma", "--cell-size", "inf"], "--cell-size must"),
        (["soma", "--clearance", -1], "--clearance must"),
        (["soma", "--clearance", "nan"], "--clearance must"),
        (["soma", "--clearance", 5], "under half"),
        (["garden-3x3"], "does not apply"),
    ],
)
def test_a_bad_request_writes_nothing(arguments, cause):
    ran = run_cli("export", *arguments, "--to", "stl", "-o", "out.stl")
    assert (ran.code, Path("out.stl").exists()) == (2, False)
    assert cause in ran.err


def test_a_puzzle_with_no_assembly_is_printed_only_loose():
    Path("short.toml").write_text('target = "###"\n[[piece]]\nshape = "##"')
    assert run_cli("export", "short.toml", "-o", "out.stl", "--assembled").code == 1
    assert not Path("out.stl").exists()
    assert run_cli("export", "short.toml", "-o", "out.stl").code == 0


def test_a_box_has_thin_walls_and_a_lid_and_needs_no_supports():
    solvers.export(solvers.loads(NOTCHED), "box.3mf")
    meshes = objects_in("box.3mf")
    tray, lid = meshes["box"], meshes["box lid"]
    assert all(mesh.is_volume and mesh.bounds[0, 2] == 0 and overhang(mesh) < 1e-3 for mesh in (tray, lid))
    closed = 34.8 * 24.8 * 24.8 - 30.2 * 20.2 * 20.2
    assert 0.85 * closed < tray.volume + lid.volume < closed


def test_a_flat_box_has_a_floor_and_a_lid_round_its_pieces():
    text = 'target = "###"\n[box]\nwall = 0.2\neast = "open"\n[[piece]]\nname = "I"\nshape = "###"'
    solvers.export(solvers.loads(text), "box.3mf", assembled=True)
    box, piece = objects_in("box.3mf").values()
    east, north, up = piece.bounds.mean(axis=0)
    inside = [winding(box.triangles, (east, north, up + rise)) for rise in (-6, -5, 0, 5, 6)]
    assert inside == [1, 0, 0, 0, 1]


def test_walls_that_are_too_thin_to_print_or_to_snap():
    with pytest.warns(PuzzleWarning, match="glue the lid"):
        solvers.export(solvers.loads(NOTCHED), "box.stl", cell_size=4)
    with pytest.raises(solvers.PuzzleError, match="over half of the box"):
        solvers.export(solvers.loads(NOTCHED), "box.stl", cell_size=1)


def test_a_box_goes_to_puzzlecad_as_a_box():
    puzzle = solvers.loads(re.sub(r"(?s)top = .*?\n\n", 'top = "### #.."\n', NOTCHED))
    solvers.export(puzzle, "box.scad")
    read = solvers.load("box.scad")
    assert read.box == puzzle.box
    assert sum(piece.most for piece in read.pieces) == 7


def test_the_pieces_do_not_replace_the_mesh_of_their_target():
    trimesh.creation.box((20, 10, 10)).export("brick.stl")
    before = Path("brick.stl").read_bytes()
    Path("brick.toml").write_text('target = "brick.stl"\ncell_size = 10\n[[piece]]\nshape = "##"\n')
    assert run_cli("export", "brick.toml", "-o", "brick.stl").code == 2
    assert Path("brick.stl").read_bytes() == before
    assert run_cli("export", "brick.toml", "-o", "pieces.stl").code == 0
