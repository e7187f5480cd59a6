"""The symmetries of a target, and what they do to placements."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.lattice import Lattice, Transform
from puzzles.packing.placements import NOWHERE, Ints, Placements
from puzzles.packing.shapes import Shape, images, shape_of
from puzzles.packing.values import Packing

Longs = NDArray[np.int64]


class Symmetry(NamedTuple):
    """Where each target cell goes, and which kind of piece each kind becomes (or NOWHERE)."""

    cells: tuple[int, ...]
    kinds: tuple[int, ...]


def symmetries(packing: Packing, convention: str) -> list[Symmetry]:
    """The symmetries that join solutions under a counting convention, the identity first."""
    lattice = packing.lattice
    unchanged = tuple(range(len(packing.kinds)))
    transforms = dict.fromkeys(lattice.rotations[:1], unchanged)
    if convention in ("distinct", "rotations"):
        transforms |= dict.fromkeys(lattice.rotations, unchanged)
    if convention == "distinct":
        transforms |= dict.fromkeys(lattice.reflections, mirror_partners(packing))
    # Cells may be typed far from the origin, past what an array holds.
    cells = np.array(lattice.normalised(packing.target), np.int64)
    marks = np.array(
        [(cell in packing.optional, packing.target_colours.get(cell, 0)) for cell in packing.target]
    )
    moves = (
        (_cell_images(packing, cells, marks, transform), kinds) for transform, kinds in transforms.items()
    )
    return list(dict.fromkeys(Symmetry(moved, kinds) for moved, kinds in moves if moved))


def mirror_partners(packing: Packing) -> tuple[int, ...]:
    """The kind that is each kind's mirror image. Entries of equal shape are paired in the file's order."""
    by_shape: dict[Shape, list[int]] = {}
    for index, kind in enumerate(packing.kinds):
        by_shape.setdefault(min(packing.orientations[kind.entries[0]]), []).append(index)
    partners = [NOWHERE] * len(packing.kinds)
    for shape, kinds in by_shape.items():
        mirrored = min(images(packing.lattice, shape, packing.lattice.reflections))
        others = kinds if mirrored in packing.orientations[packing.kinds[kinds[0]].entries[0]] else None
        for index, partner in zip(kinds, others or by_shape.get(mirrored, []), strict=False):
            partners[index] = partner
    return tuple(partners)


def _cell_images(packing: Packing, cells: Longs, marks: Longs, transform: Transform) -> tuple[int, ...]:
    """The index to which each target cell goes; empty unless the target, marks and all, meets itself."""
    turned = _turned(packing.lattice, cells, transform)
    order = np.lexsort(turned.T[::-1])
    shift = cells[0] - turned[order[0]]
    meets = np.array_equal(turned[order] + shift, cells) and np.array_equal(marks[order], marks)
    return tuple(np.argsort(order).tolist()) if meets and packing.lattice.is_shift(tuple(shift)) else ()


def _turned(lattice: Lattice, cells: Longs, transform: Transform) -> Longs:
    """A transform is linear between cells of one chequer colour, so a few cells tell where all of them go."""
    turned = np.empty_like(cells)
    colours = cells[:, -2:].sum(axis=1) % 2
    double_steps = 2 * np.eye(lattice.dimension + 1, lattice.dimension, -1, np.int64)
    for colour in np.unique(colours):
        alike = cells[colours == colour]
        probes = np.array(lattice.transformed(map(tuple, (alike[0] + double_steps).tolist()), transform))
        turned[colours == colour] = probes[0] + (alike - alike[0]) @ (probes[1:] - probes[0]) // 2
    return turned


def placement_images(placements: Placements, symmetry: Symmetry) -> Ints:
    """The placement that each placement becomes, or NOWHERE."""
    packing = placements.packing
    moved = np.array(symmetry.cells, np.int32)
    found = np.full(len(placements), NOWHERE, np.int32)
    for (kind, shape, variant, cells), numbers in zip(placements.poses, placements.numbers, strict=True):
        if symmetry.kinds[kind] == NOWHERE:
            continue
        # All positions of a pose turn into one other pose, and the same one of their cells comes first.
        turned = [packing.target[cell] for cell in moved[cells[0]].tolist()]
        key = symmetry.kinds[kind], shape_of(packing.lattice, turned, shape.colours), variant
        if (pose := placements.pose_index.get(key)) is not None:
            first_cells = moved[cells[:, turned.index(min(turned))]]
            found[numbers] = placements.numbers[pose][
                placements.poses[pose].cells[:, 0].searchsorted(first_cells)
            ]
    return found
