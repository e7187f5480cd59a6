import random

import pytest
import trimesh

import solvers
from puzzles.packing import CUBE
from puzzles.packing.joints import parts_of, stacked, standing
from puzzles.packing.meshes import solid_of, surface_of, union
from tests.support.cli import run_cli
from tests.support.solids import overhang, random_piece


@pytest.mark.parametrize("seed", range(24))
def test_parts_need_no_supports_and_join_into_the_piece(seed):
    chance = random.Random(seed)
    cells = standing(random_piece(CUBE, chance.randint(8, 30), chance))
    gap, bevel, joint = (
        chance.choice([0, 0.02, 0.15]),
        chance.choice([0, 0.05, 0.2]),
        chance.choice(["peg", "snap"]),
    )
    parts, whole = parts_of(cells, gap, bevel, joint), solid_of(CUBE, cells, gap, bevel)
    for part in parts:
        mesh = trimesh.Trimesh(*surface_of(part))
        assert mesh.is_volume
        assert len(part.decompose()) == 1
        assert overhang(mesh) < 1e-6
    joined = union(parts)
    assert (joined - whole).volume() < 1e-6
    assert joined.volume() == pytest.approx(sum(part.volume() for part in parts), abs=1e-6)
    # All that is missing is the room round the pegs, of which two join a pair of parts.
    assert (whole - joined).volume() <= 0.08 * (len(parts) - 1) * len(parts) / 2 + 1e-6


def test_a_piece_that_prints_whole_is_not_split():
    arch = [(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 0, 2), (0, 0, 2)]
    assert (len(stacked(arch)), len(stacked(standing(arch)))) == (3, 1)


def test_a_bevel_takes_the_outer_edges_and_leaves_faces_flat():
    bar = solid_of(CUBE, [(0, 0, column) for column in range(5)], 0, 0.1)
    edges, corners = 4 * 0.1**2 / 2 * (5 + 1 + 1), 8 * 0.1**3 * 2 / 3
    assert bar.volume() == pytest.approx(5 - edges + corners, abs=2e-3)


def test_exported_parts_need_no_supports(tmp_path):
    assert (
        run_cli(
            "export", "cube-4x4x4-3", "--to", "stl", "-o", tmp_path, "--joints", "snap", "--bevel", 1
        ).code
        == 0
    )
    meshes = [trimesh.load(file) for file in tmp_path.iterdir()]
    assert len(meshes) > 3
    assert all(mesh.is_volume and overhang(mesh) < 1e-3 for mesh in meshes)


def test_assembled_pieces_do_not_intersect():
    solids = [
        solid_of(CUBE, placed.cells, 0.02, 0.1) for placed in solvers.solve("blue-burr").solution.pieces
    ]
    assert union(solids).volume() == pytest.approx(sum(solid.volume() for solid in solids))


def test_the_fit_is_the_least_that_the_turns_need(tmp_path):
    def fit_with(**options):
        return solvers.export("turning-cube", tmp_path / "cube.3mf", turns=True, **options).fit

    fit = fit_with()
    assert 0.2 <= fit["clearance"] < 10 * fit["play"]
    assert 0 < fit["bevel"] <= 15 * fit["play"]
    for clearance, bevel in [
        (fit["clearance"] - 0.01, fit["bevel"]),
        (fit["clearance"], fit["bevel"] - 0.01),
    ]:
        with pytest.warns(solvers.PuzzleWarning, match="will rub"):
            fit_with(clearance=clearance, bevel=bevel)
    sharp = fit_with(bevel=0)["clearance"]
    assert 5 * fit["play"] < sharp <= 10 * fit["play"]
    assert fit_with(clearance=sharp)["bevel"] == 0


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["knot", "--bevel", "3"], "from 0 to 2 mm"),
        (["knot", "--bevel", "-1"], "from 0 to 2 mm"),
        (["knot", "--joints", "glue"], "joint 'glue'"),
        (["knot", "--joints", "peg", "--assembled"], "--assembled"),
        (["heptiamonds", "--bevel", "1"], "triangle lattice"),
    ],
)
def test_a_bad_request_is_refused(arguments, message, tmp_path):
    ran = run_cli("export", *arguments, "-o", tmp_path / "x.stl")
    assert ran.code == 2
    assert message in ran.err
