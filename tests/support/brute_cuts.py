"""What a cut puzzle promises, checked the slow way and with none of the product's code."""

from itertools import permutations, product

import numpy as np

from puzzles.packing import CUBE
from tests.support.brute_slides import first_separation, inseparable_parts, moved, steps_of

STEPS = steps_of(CUBE)
SYMMETRIES = [
    np.eye(3, dtype=int)[list(axes)] * signs
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
]
ROTATIONS = [matrix for matrix in SYMMETRIES if np.linalg.det(matrix) > 0]


def is_connected(cells):
    reached = {min(cells)}
    while fresh := {cell for step in STEPS for cell in moved(reached, step)} & set(cells) - reached:
        reached |= fresh
    return reached == set(cells)


def level_of(pieces):
    """The level, or None unless the pieces come wholly apart."""
    level, sides = first_separation(CUBE, pieces)
    return level if level and not any(inseparable_parts(CUBE, side) for side in sides) else None


def distinct_assemblies(target, optional, pieces):
    """How many ways there are to pack the pieces, up to the symmetries of the target."""
    target, optional = frozenset(target), frozenset(optional)
    found = [()]
    for piece in pieces:
        turned = {frozenset(map(tuple, (np.array(list(piece)) @ turn).tolist())) for turn in ROTATIONS}
        laid = {moved(cells, np.subtract(spot, min(cells)).tolist()) for cells in turned for spot in target}
        fitting = [cells for cells in laid if cells <= target]
        found = [(*begun, new) for begun in found for new in fitting if all(map(new.isdisjoint, begun))]
    whole = [assembly for assembly in found if (target - optional) <= frozenset().union(*assembly)]
    maps = [
        image
        for image in (_onto_own_corner(target, matrix) for matrix in SYMMETRIES)
        if set(image.values()) == target and {image[cell] for cell in optional} == optional
    ]
    return len(
        {
            frozenset(frozenset(frozenset(map(image.get, cells)) for cells in assembly) for image in maps)
            for assembly in whole
        }
    )


def _onto_own_corner(target, matrix):
    cells = np.array(list(target))
    images = cells @ matrix
    return dict(
        zip(target, map(tuple, (images - images.min(axis=0) + cells.min(axis=0)).tolist()), strict=True)
    )
