"""Shapes up to translation, and their orientations."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzles.graphs import components
from puzzles.packing.lattice import Cell, Lattice, Transform, difference, shifted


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


def orientations_of(lattice: Lattice, shape: Shape, turns: tuple[Transform, ...]) -> tuple[Shape, ...]:
    """The shape under each turn, and then its twins under each. Every image is listed equally often."""
    found = list(images(lattice, shape, turns))
    for cells in lattice.twins(shape.cells):
        if (twin := shape_of(lattice, cells, shape.colours)) not in found:
            found += images(lattice, twin, turns)
    if len(found) > len(turns):
        # Fewer of a twin's own symmetries may be turns of the lattice.
        times = Counter(found)
        most = max(times.values())
        for image, listed in times.items():
            found += [image] * (most - listed)
    return tuple(found)


def motion_between(
    lattice: Lattice, cells: Sequence[Cell], placed: Sequence[Cell], transforms: Sequence[Transform]
) -> Callable[[Sequence[Cell]], list[Cell]]:
    """What carries any cells as a shape is carried from one place to another. The identity is tried first."""
    wanted = shape_of(lattice, placed)
    transform = next(
        each for each in transforms if shape_of(lattice, lattice.transformed(cells, each)) == wanted
    )
    shift = difference(min(placed), min(lattice.transformed(cells, transform)))
    return lambda others: [shifted(cell, shift) for cell in lattice.transformed(others, transform)]


def corner_of(cells: Collection[Cell]) -> Cell:
    return tuple(map(min, zip(*cells, strict=True)))


def at_origin(cells: Collection[Cell]) -> tuple[Cell, ...]:
    """The cells, sorted, and moved so that the box around them starts at the origin."""
    corner = corner_of(cells)
    return tuple(sorted(difference(cell, corner) for cell in cells))


def loose_cells(lattice: Lattice, cells: Sequence[Cell]) -> list[Cell]:
    """Those that are not joined to the largest part of the shape."""
    parts = sorted(components(cells, lattice.neighbours), key=len)
    return sorted(cell for part in parts[:-1] for cell in part)
