"""Keeps one assembly of each class, and turns it into the class's least image."""

from __future__ import annotations

import numpy as np
from numpy import uint32
from numpy.typing import NDArray

from solvers.covers.matrix import Ints, Mask
from solvers.runtime.kernel import inlined, lean_kernel

CHOSEN, BANNED = 1, -1
# Lines of the scratch array.
OWN, IMAGE, LEAST, HELD, SUMS = SCRATCH = range(5)
# Lines of the orders: the one in which the least member found is kept, and the placements' own.
RANK, NUMBER = range(2)
_AFTER_ALL = 2**31 - 1


@lean_kernel
def sift(
    images: Ints,
    orders: Ints,
    demands: NDArray[np.int8],
    chosen: Ints,
    scratch: Ints,
    counting: Mask,
    rows: Ints,
    sizes: Ints,
) -> None:
    """Replace each row by its least image, and set its class's size: 0 if another member is kept instead.

    `demands[placement, root]` is CHOSEN, BANNED or 0, and a root has `chosen[root]` placements.
    `counting[row, symmetry]` tells whether that image counts. `scratch` is zero at first.
    """
    for index in range(len(rows)):
        size = index - index
        while size < rows.shape[1] and rows[index, size] >= 0:
            scratch[OWN, size] = rows[index, size]
            size += 1
        members = unchanged = 0
        own_rank = least_number = _AFTER_ALL
        for symmetry in range(len(images)):
            if not counting[index, symmetry]:
                continue
            rank = number = _AFTER_ALL
            for place in range(size):
                placement = scratch[IMAGE, place] = images[symmetry, uint32(scratch[OWN, place])]
                rank, number = min(rank, orders[RANK, uint32(placement)]), min(number, placement)
            own_rank = own_rank if symmetry else rank
            members += 1
            if rank <= own_rank:
                order = _compare(scratch, OWN, size, orders[RANK]) if rank == own_rank else -1
                unchanged += order == 0
                if order < 0 and _is_below_a_root(scratch, size, demands, chosen):
                    members = 0
                    break
            if number < least_number or (
                number == least_number and _compare(scratch, LEAST, size, orders[NUMBER]) < 0
            ):
                least_number = number
                for place in range(size):
                    rows[index, place] = scratch[LEAST, place] = scratch[IMAGE, place]
        sizes[index] = members // unchanged


@inlined
def _compare(scratch: Ints, other: int, size: int, order: Ints) -> int:
    """Negative if the image comes first: if it has the lowest placement that only one of the two has."""
    for place in range(size):
        scratch[HELD, uint32(scratch[IMAGE, place])] -= 1
        scratch[HELD, uint32(scratch[other, place])] += 1
    lowest, owner = _AFTER_ALL, 0
    for place in range(2 * size):
        placement = uint32(scratch[other if place & 1 else IMAGE, place >> 1])
        if scratch[HELD, placement] and order[placement] < lowest:
            lowest, owner = order[placement], scratch[HELD, placement]
        scratch[HELD, placement] = 0
    return owner


@inlined
def _is_below_a_root(scratch: Ints, size: int, demands: NDArray[np.int8], chosen: Ints) -> bool:
    """The image's demands add up to a root's `chosen` only if it has all of those and nothing banned."""
    for place in range(size):
        placement = uint32(scratch[IMAGE, place])
        for root in range(len(chosen)):
            scratch[SUMS, root] += demands[placement, root]
    found = False
    for root in range(len(chosen)):
        found |= scratch[SUMS, root] == chosen[root]
        scratch[SUMS, root] = 0
    return found
