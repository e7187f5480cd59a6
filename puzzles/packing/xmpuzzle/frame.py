"""BurrTools' coordinates, and its numbering of rotations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from puzzles.packing.lattice import Cell, Lattice, Transform


class Box(NamedTuple):
    """The box around some cells. `origin` is the cell that BurrTools calls (0, 0, 0)."""

    origin: Cell
    sizes: Cell

    @classmethod
    def around(cls, lattice: Lattice, cells: Sequence[Cell]) -> Box:
        layers, rows, columns = zip(*cells, strict=True)
        origin = (min(layers), max(rows), min(columns))
        if lattice.tile != "square" and not lattice.points_up(origin):
            origin = (*origin[:2], origin[2] - 1)
        return cls(
            origin, (max(columns) - origin[2] + 1, origin[1] - min(rows) + 1, max(layers) - origin[0] + 1)
        )

    def place(self, cell: Cell) -> Cell:
        return cell[2] - self.origin[2], self.origin[1] - cell[1], cell[0] - self.origin[0]


def numbered_rotations(lattice: Lattice) -> list[Transform]:
    if lattice.tile == "square":
        return [_cube_rotation(*divmod(number, 4)) for number in range(24)]
    # BurrTools turns prisms anticlockwise.
    return [lattice.rotations[over + -turns % 6] for over in (0, 6) for turns in range(6)]


def _cube_rotation(facing: int, rolls: int) -> Transform:
    """Quarter turns about x, and then one of six ways to point x."""
    columns = []
    for x, y, z in ((0, 0, 2), (0, -2, 0), (2, 0, 0)):
        for _ in range(rolls):
            y, z = -z, y
        x, y, z = [(x, y, z), (-z, y, x), (-x, y, -z), (z, y, -x), (-y, x, z), (y, -x, z)][facing]
        columns.append((z, -y, x))
    return tuple(zip(*columns, strict=True))
