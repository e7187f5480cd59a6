"""Shapes up to translation, and their orientations."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles.packing.lattice import Cell, Lattice, Transform


class Shape(NamedTuple):
    """Sorted cells near the origin. `colours` has one number a cell, or is empty if all are neutral."""

    cells: tuple[Cell, ...]
    colours: tuple[int, ...] = ()


def shape_of(lattice: Lattice, cells: Sequence[Cell], colours: Sequence[int] = ()) -> Shape:
    """Equal for two sets of cells just when one is a shifted copy of the other."""
    moved = lattice.normalised(cells)
    if not any(colours):
        return Shape(tuple(sorted(moved)))
    pairs = sorted(zip(moved, colours, strict=True))
    return Shape(tuple(cell for cell, _ in pairs), tuple(colour for _, colour in pairs))


@lru_cache(maxsize=4096)
def images(lattice: Lattice, shape: Shape, transforms: tuple[Transform, ...]) -> tuple[Shape, ...]:
    """The shape under each transform, repeats included."""
    return tuple(
        shape_of(lattice, lattice.transformed(shape.cells, transform), shape.colours)
        for transform in transforms
    )
