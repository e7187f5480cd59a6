import io
import itertools
import math
import random

import numpy as np
import pytest

from puzzles.packing import CUBE, HEX, PRISM, SQUARE, TRIANGLE
from puzzles.packing.mesh_files import write_stl
from puzzles.packing.meshes import laid_out, lying_flat, mesh_of
from puzzles.packing.shapes import images, shape_of
from tests.support.solids import LATTICES, centre_of, random_piece, winding

manifold3d = pytest.importorskip("manifold3d")
trimesh = pytest.importorskip("trimesh")

INRADIUS = {"square": 0.5, "triangle": math.sqrt(3) / 6, "hex": math.sqrt(3) / 2}


def through_stl(mesh):
    """As a slicer sees it: in 32-bit numbers, with triangles joined where their corners coincide."""
    return trimesh.load_mesh(io.BytesIO(write_stl([mesh.scaled(10)])), "stl")


def as_manifold(mesh):
    return manifold3d.Manifold(manifold3d.Mesh64(mesh.vertices, mesh.triangles.astype(np.uint64)))


@pytest.mark.parametrize("lattice", LATTICES, ids=str)
@pytest.mark.parametrize("gap", [0, 0.02, 0.49])
def test_random_pieces_are_watertight_and_hold_just_their_own_cells(lattice, gap):
    chance = random.Random(7)
    for size in (1, 2, 5, 9, 17, 40):
        cells = random_piece(lattice, size, chance)
        solid = through_stl(mesh_of(lattice, cells, gap))
        assert solid.is_watertight and solid.is_winding_consistent
        assert solid.area_faces.min() > 0
        for cell in set(cells).union(*map(lattice.neighbours, cells)):
            assert winding(solid.triangles / 10, centre_of(lattice, cell)) == (cell in cells)


@pytest.mark.parametrize("lattice", [SQUARE, TRIANGLE, HEX, CUBE, PRISM], ids=str)
def test_every_face_of_a_cell_is_drawn_in_by_half_the_gap(lattice):
    cell = (0,) * lattice.dimension
    inradius, sides = INRADIUS[lattice.tile], len(lattice.corners(cell))
    area = sides * inradius / 2 * (1 - 0.05 / inradius) ** 2
    assert through_stl(mesh_of(lattice, [cell], 0.1)).volume == pytest.approx(1000 * area * 0.9)


@pytest.mark.parametrize("lattice", LATTICES, ids=str)
def test_pieces_that_touch_stand_just_the_gap_apart(lattice):
    chance = random.Random(3)
    for _ in range(5):
        whole = random_piece(lattice, 25, chance)
        first = set(chance.sample(whole, 12))
        solids = [as_manifold(mesh_of(lattice, cells, 0.04)) for cells in (first, set(whole) - first)]
        assert solids[0].min_gap(solids[1], 1) == pytest.approx(0.04, abs=1e-6)


@pytest.mark.parametrize(
    "cells",
    [
        [(0, 0, 0), (0, 1, 1)],
        [(0, 0, 0), (1, 1, 1)],
        [cell for cell in itertools.product(range(2), repeat=3) if sum(cell) % 3],
        [cell for cell in itertools.product(range(3), repeat=3) if cell != (1, 1, 1)],
    ],
    ids=["edge", "corner", "ring", "cavity"],
)
def test_pinches_and_cavities_are_watertight_with_no_gap(cells):
    solid = through_stl(mesh_of(CUBE, cells, 0))
    assert solid.is_watertight
    assert solid.volume == pytest.approx(1000 * len(cells), rel=1e-3)


@pytest.mark.parametrize("lattice", LATTICES, ids=str)
def test_lying_flat_turns_a_piece_and_never_mirrors_it(lattice):
    cells = random_piece(lattice, 9, random.Random(1))
    assert shape_of(lattice, lying_flat(lattice, cells)) in images(
        lattice, shape_of(lattice, cells), lattice.rotations
    )


def test_a_table_lies_on_its_top():
    top = [(1, row, column) for row in range(3) for column in range(3)]
    layers = [cell[0] for cell in lying_flat(CUBE, [*top, (0, 0, 0), (0, 2, 2)])]
    assert (layers.count(0), layers.count(1)) == (9, 2)


def test_laid_out_pieces_rest_on_the_bed_and_keep_apart():
    chance = random.Random(2)
    meshes = laid_out([mesh_of(HEX, random_piece(HEX, size, chance), 0.02) for size in range(1, 12)])
    boxes = [(mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)) for mesh in meshes]
    assert all(low[2] == 0 and low.min() >= 0 for low, _ in boxes)
    for (low, high), (other_low, other_high) in itertools.combinations(boxes, 2):
        assert np.maximum(low - other_high, other_low - high).max() >= 1 - 1e-9
