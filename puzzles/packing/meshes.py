"""Pieces as solids to print. x is east, y is north and z is up, so nothing is mirrored."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import missing_extra
from puzzles.packing.box_grid import BoxGrid
from puzzles.packing.lattice import Cell, Lattice, shifted

# In cells. Even with no clearance, faces that only touch must stay apart in a file of 32-bit numbers.
_LEAST_GAP = 1e-4
_SLIVER = 1e-6
# The start and the length of each stretch that lies within one of length 1, or of 2.
_SPANS_WITHIN = {1: [(0, 1)], 2: [(0, 1), (1, 1), (0, 2)]}
# From layer, row and column to x, y and z.
TO_PRINT = np.array([(0, 0, 1), (0, -1, 0), (1, 0, 0)])
# A Manifold of manifold3d, which may not be installed.
Solid = Any


class Mesh(NamedTuple):
    """A closed surface. Each triangle runs anticlockwise as seen from outside."""

    vertices: NDArray[np.float64]
    triangles: NDArray[np.int64]

    def moved(self, shift: Iterable[float]) -> Mesh:
        return Mesh(self.vertices + np.array(list(shift)), self.triangles)

    def scaled(self, factor: float) -> Mesh:
        return Mesh(self.vertices * factor, self.triangles)


def mesh_of(lattice: Lattice, cells: Collection[Cell], gap: float, bevel: float = 0) -> Mesh:
    """The cells as a solid with edges of length 1, every face drawn in by half of `gap`.

    Flat cells are one layer thick. Cells that meet only at an edge or a corner are not joined there.
    """
    return surface_of(solid_of(lattice, cells, gap, bevel))


def manifold() -> Any:
    try:
        import manifold3d
    except ImportError:
        raise missing_extra("print", "writing a mesh") from None
    return manifold3d


def union(solids: Iterable[Solid]) -> Solid:
    return manifold().Manifold.batch_boolean(list(solids), manifold().OpType.Add)


def inset_of(gap: float) -> float:
    return max(gap, _LEAST_GAP) / 2


def surface_of(solid: Solid) -> Mesh:
    surface = solid.as_original().simplify(_SLIVER).to_mesh64()
    return Mesh(np.array(surface.vert_properties[:, :3]), np.array(surface.tri_verts, np.int64))


def solid_of(lattice: Lattice, cells: Collection[Cell], gap: float, bevel: float = 0) -> Solid:
    """Only cubes and squares take a `bevel`, which is how much of each face an outer edge loses."""
    manifold3d = manifold()
    inset = inset_of(gap)
    if bevel:
        blocks = _blocks({(0, *cell)[-3:] for cell in cells})
        return union(_bevelled(corner, shifted(corner, size), inset, bevel) for corner, size in blocks)

    def slab(tiles: Collection[Cell], bottom: float, height: float) -> Any:
        outline = manifold3d.CrossSection(
            [[(x, -y) for x, y in reversed(lattice.corners(tile))] for tile in sorted(tiles)]
        )
        shrunk = outline.offset(-inset, manifold3d.JoinType.Miter, 4).simplify(_SLIVER)
        return shrunk.extrude(height).translate((0, 0, bottom))

    layers: dict[int, set[Cell]] = {}
    for cell in cells:
        layers.setdefault(cell[0] if lattice.solid else 0, set()).add(cell[-2:])
    slabs = [slab(tiles, layer + inset, 1 - 2 * inset) for layer, tiles in sorted(layers.items())]
    for layer, tiles in sorted(layers.items()):
        if joint := tiles.intersection(layers.get(layer + 1, ())):
            slabs.append(slab(joint, layer + 0.5, 1))
    return union(slabs)


def grid_solid(grid: BoxGrid, gap: float, bevel: float) -> Solid:
    """As `solid_of`, for cells of any size."""
    return union(
        _bevelled(grid.corner(corner), grid.corner(shifted(corner, size)), inset_of(gap), bevel)
        for corner, size in _blocks(grid.cells)
    )


def _blocks(cubes: Set[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """The corner and size of each largest block of up to 2x2x2. They overlap, so faces get no grooves."""
    covered: set[tuple[Cell, Cell]] = set()
    for size in sorted(product((1, 2), repeat=3), key=sum, reverse=True):
        for corner in sorted(cubes):
            if not all(shifted(corner, step) in cubes for step in product(*map(range, size))):
                continue
            if (corner, size) not in covered:
                yield corner, size
            for spans in product(*(_SPANS_WITHIN[side] for side in size)):
                step, smaller = zip(*spans, strict=True)
                covered.add((shifted(corner, step), smaller))


def _bevelled(low: Sequence[float], high: Sequence[float], inset: float, bevel: float) -> Solid:
    """A block between two corners. Each corner becomes three points, one on each of its faces."""
    points = []
    for is_high, face in product(product((False, True), repeat=3), range(3)):
        depths = np.full(3, inset + bevel)
        depths[face] = inset
        points.append(np.where(is_high, high - depths, low + depths))
    return manifold().Manifold.hull_points(np.array(points) @ TO_PRINT.T)


def lying_flat(lattice: Lattice, cells: Collection[Cell]) -> tuple[Cell, ...]:
    """The piece turned to stand lowest, and then to have the fewest cells with nothing under them."""
    if not lattice.solid:
        return tuple(lattice.normalised(list(cells)))

    def awkwardness(turned: list[Cell]) -> tuple[int, int]:
        filled = set(turned)
        overhanging = sum(layer > 0 and (layer - 1, *tile) not in filled for layer, *tile in turned)
        return max(turned)[0], overhanging

    turns = (lattice.normalised(lattice.transformed(cells, rotation)) for rotation in lattice.rotations)
    return tuple(min(turns, key=awkwardness))


def laid_out(meshes: Sequence[Mesh]) -> list[Mesh]:
    """The meshes on the plane z = 0, in rows that make a rough square, on the grid and a cell apart."""
    rooms = [np.ceil(np.ptp(mesh.vertices, axis=0)[:2]) + 1 for mesh in meshes]
    row_length = math.sqrt(sum(width * depth for width, depth in rooms))
    east = north = next_row = 0.0
    placed = []
    for mesh, (width, depth) in zip(meshes, rooms, strict=True):
        if east >= row_length:
            east = 0.0
            north = next_row
        placed.append(mesh.moved((east, north, 0) - mesh.vertices.min(axis=0)))
        east, next_row = east + width, max(next_row, north + depth)
    return placed


def at_origin(meshes: Sequence[Mesh]) -> list[Mesh]:
    """The meshes moved together, so that the box around them all starts at the origin."""
    corner = np.min([mesh.vertices.min(axis=0) for mesh in meshes], axis=0)
    return [mesh.moved(-corner) for mesh in meshes]
