"""BurrTools' grids of spheres and of tetrahedra, in its own coordinates. Pieces do not slide on them.

A cell is a point of a finer cubic grid, most of whose points are no cell.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from operator import mul

from puzzles import limits
from puzzles.packing.lattice import CUBE, LATTICES, Cell, Lattice, Transform, difference, shifted

Point = tuple[float, ...]

_TOUCHING = [step for step in product((-1, 0, 1), repeat=3) if sum(map(abs, step)) == 2]
_DIAGONALS = ((1, 1, 1), (1, 1, -1), (1, -1, 1), (-1, 1, 1))
_MOST_TWINS = 100


@dataclass(frozen=True)
class SpaceLattice(Lattice):
    """Space is cut into cubes of `block` points a side. If `chequered`, every other one is mirrored."""

    block: int = 1
    chequered: bool = False

    @property
    def dimension(self) -> int:
        return 3

    def with_phase(self, phase: int) -> Lattice:
        return self

    def holds(self, cell: Cell) -> bool:
        return bool(self.vertices(cell))

    def sort_of(self, cell: Cell) -> Cell:
        return difference(cell, self.shift_to(cell))

    def shift_to(self, cell: Cell) -> Cell:
        """The shift of the lattice that takes the block at the origin, or the next, to a cell's."""
        *blocks, last = (along // self.block for along in cell)
        if self.chequered:
            last -= (sum(blocks) + last) % 2
        return tuple(self.block * along for along in (*blocks, last))

    def is_shift(self, shift: Cell) -> bool:
        return self.shift_to(shift) == shift

    def normalised(self, cells: Sequence[Cell]) -> list[Cell]:
        shift = self.shift_to(min(cells))
        return [difference(cell, shift) for cell in cells]

    def transformed(self, cells: Iterable[Cell], transform: Transform) -> list[Cell]:
        """Spheres turn about one of them, and tetrahedra about a corner of a block."""
        odd = 1 if self.block > 1 else 0
        doubled = ([2 * along + odd for along in cell] for cell in cells)
        return [tuple(sum(map(mul, row, centre)) // 4 for row in transform) for centre in doubled]

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [shifted(cell, step) for step in _steps(self, self.sort_of(cell))]

    def vertices(self, cell: Cell) -> list[Point]:
        """A tetrahedron's four, or a sphere's centre, in blocks. None for a point that is no cell."""
        blocks, inner = zip(*(divmod(along, self.block) for along in cell), strict=True)
        is_odd = sum(blocks) % 2
        points = list[Point]()
        if self.block == 1:
            points = [] if is_odd else [(0.5, 0.5, 0.5)]
        elif not self.chequered and sorted(abs(along - 2) for along in inner) == [0, 1, 2]:
            face = tuple({0: 0, 4: 1}.get(along, 0.5) for along in inner)
            points = [
                (0.5, 0.5, 0.5),
                face,
                *product(*([0, 1] if along == 2 else [along > 2] for along in inner)),
            ]
        elif self.chequered and inner == (1, 1, 1):
            points = [corner for corner in product((0, 1), repeat=3) if sum(corner) % 2 == is_odd]
        elif self.chequered and 1 not in inner and sum(inner) // 2 % 2 != is_odd:
            corner = [along // 2 for along in inner]
            points = [other for other in product((0, 1), repeat=3) if math.dist(corner, other) <= 1]
        return [tuple(block + along for block, along in zip(blocks, point, strict=True)) for point in points]

    def twins(self, cells: Sequence[Cell]) -> list[list[Cell]]:
        """Spheres may also make a half turn about the normal to a close-packed layer, as in BurrTools.

        That and the 24 turns of a cube give its 120 orientations. A twin's own twins count too, so that it
        does not matter which of them is drawn.
        """
        if self.block > 1:
            return []
        found = [[difference(cell, cells[0]) for cell in cells]]
        if not _twins(found[0]):
            return []
        seen = {tuple(self.transformed(found[0], turn)) for turn in self.rotations}
        for pose in found:
            for twin in _twins(pose):
                if tuple(twin) not in seen:
                    seen.update(tuple(self.transformed(twin, turn)) for turn in self.rotations)
                    found.append(twin)
            limits.enforce(len(found), _MOST_TWINS, "ways to turn a shape whose spheres are so far apart")
        return found[1:]


def _twins(cells: list[Cell]) -> list[list[Cell]]:
    """After each half turn about a cube's diagonal that leaves every sphere on the lattice."""
    found = []
    for axis in _DIAGONALS:
        heights = [sum(map(mul, cell, axis)) for cell in cells]
        if all(height % 3 == 0 for height in heights):
            feet = (tuple(2 * height // 3 * along for along in axis) for height in heights)
            found.append(list(map(difference, feet, cells)))
    return found


@cache
def _steps(lattice: SpaceLattice, cell: Cell) -> list[Cell]:
    """To the spheres that touch, or the tetrahedra that share a face."""
    if lattice.block == 1:
        return _TOUCHING
    own = set(lattice.vertices(cell))
    steps = product(range(-2, 3), repeat=3)
    return [step for step in steps if len(own.intersection(lattice.vertices(shifted(cell, step)))) == 3]


def _on_cubes(name: str, block: int, chequered: bool) -> SpaceLattice:
    return SpaceLattice(name, name, CUBE.rotations, CUBE.reflections, (), block=block, chequered=chequered)


SPHERE = _on_cubes("sphere", 1, True)
RHOMBIC = _on_cubes("rhombic", 5, False)
TETRA_OCTA = _on_cubes("tetrahedra-octahedra", 3, True)
EVERY_LATTICE = LATTICES | {lattice.name: lattice for lattice in (SPHERE, RHOMBIC, TETRA_OCTA)}
