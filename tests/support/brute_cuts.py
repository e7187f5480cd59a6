"""What a cut puzzle promises, checked the slow way and with none of the product's code."""

from itertools import combinations, permutations, product

import numpy as np

STEPS = [tuple(sign * (axis == along) for axis in range(3)) for along in range(3) for sign in (1, -1)]
SYMMETRIES = [
    np.eye(3, dtype=int)[list(axes)] * signs
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
]
ROTATIONS = [matrix for matrix in SYMMETRIES if np.linalg.det(matrix) > 0]


def moved(cells, shift):
    return frozenset((a + shift[0], b + shift[1], c + shift[2]) for a, b, c in cells)


def is_connected(cells):
    reached = {min(cells)}
    while fresh := {cell for step in STEPS for cell in moved(reached, step)} & set(cells) - reached:
        reached |= fresh
    return reached == set(cells)


def level_of(pieces):
    """The level, trying every subset in every direction; None unless the pieces come wholly apart."""
    start = tuple(map(frozenset, pieces))
    everyone = range(len(start))
    subsets = [group for size in range(1, len(start)) for group in combinations(everyone[1:], size)]
    queue, seen = [(start, 1)], {start}
    for position, level in queue:
        far = int(np.ptp(list(frozenset().union(*position)), axis=0).max()) + 1
        for group, step in product(subsets, STEPS):
            staying = [position[piece] for piece in everyone if piece not in group]
            obstacles, slid = frozenset().union(*staying), position
            for _ in range(far):
                slid = tuple(
                    moved(slid[piece], step) if piece in group else slid[piece] for piece in everyone
                )
                if any(slid[piece] & obstacles for piece in group):
                    break
                if slid not in seen:
                    seen.add(slid)
                    queue.append((slid, level + 1))
            else:
                sides = (staying, [position[piece] for piece in group])
                return level if all(len(side) == 1 or level_of(side) for side in sides) else None
    return None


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
