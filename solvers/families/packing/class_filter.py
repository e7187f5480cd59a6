"""Keep one assembly of each class. A search with broken symmetry may still find several."""

from collections.abc import Sequence

import numpy as np
from numpy import uint32
from numpy.typing import NDArray

from puzzles.packing.classes import Classes
from solvers.engines.exact_cover.matrix import Ints, Mask, Prefix
from solvers.runtime.kernel import inlined, lean_kernel

# So many rows are sifted in Python, which spares a small puzzle the compiling of a kernel.
_ROWS_IN_PYTHON = 400
CHOSEN = 1
BANNED = -1
# Lines of the scratch array.
OWN, IMAGE, LEAST, HELD, SUMS = SCRATCH = range(5)
# Lines of the orders: the one in which the least member found is kept, and the placements' own.
RANK, NUMBER = range(2)
_AFTER_ALL = 2**31 - 1


class ClassFilter:
    """Of the members of a class that lie below the roots, it keeps the least. Threads may share one."""

    def __init__(self, classes: Classes, roots: Sequence[Prefix], favoured: Ints | None = None) -> None:
        """The `favoured` options come first in that order, so assemblies that begin with them are kept."""
        self.symmetries, size = classes.images.shape
        self._classes = classes
        self._demands = np.zeros((size, len(roots)), np.int8)
        for index, root in enumerate(roots):
            self._demands[list(root.chosen), index] = CHOSEN
            self._demands[list(root.banned), index] = BANNED
        self._chosen = np.array([len(root.chosen) for root in roots], np.int32)
        self._orders = np.tile(np.arange(size, dtype=np.int32), (2, 1))
        if favoured is not None:
            first = favoured[(favoured >= 0) & (favoured < size)]
            self._orders[RANK, first] = np.arange(-len(first), 0)
        self._rows_met = 0

    def sift(self, solutions: Ints) -> tuple[Ints, Ints]:
        """The least image of each class kept, as a tidy row, and the class's size."""
        classes = self._classes
        size = len(self._demands)
        rows = tidied(solutions, size)
        sizes = np.ones(len(rows), np.int32)
        if self.symmetries == 1 or not len(rows):
            return rows, sizes
        self._rows_met += len(rows)
        if self._rows_met <= _ROWS_IN_PYTHON:
            for index, row in enumerate(rows):
                sizes[index] = self._sift_one(row[: np.count_nonzero(row >= 0)])
        else:
            scratch = np.zeros((len(SCRATCH), max(size, len(self._chosen))), np.int32)
            sift(
                classes.images,
                self._orders,
                self._demands,
                self._chosen,
                scratch,
                classes.counting(rows),
                rows,
                sizes,
            )
        return tidied(rows[sizes > 0], size), sizes[sizes > 0]

    def _sift_one(self, row: Ints) -> int:
        """As the kernel does: the row becomes its least image, and its size is 0 unless it is kept."""
        own = sorted(self._orders[RANK, row].tolist())
        members = np.array(self._classes.members(row.tolist()), np.int32)
        row[:] = members[0]
        found = members[(self._demands[members].sum(axis=1) == self._chosen).any(axis=1)]
        rivals = np.sort(self._orders[RANK, found]).tolist()
        return 0 if any(rival < own for rival in rivals) else len(members)


def tidied(solutions: Ints, placements: int) -> Ints:
    """Each row's placements in rising order, and then -1 for its holes and padding."""
    rows = np.where(solutions < placements, solutions, np.int32(-1))
    rows.view(np.uint32).sort()
    return rows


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
        size = index - index  # With a literal 0, numba would compile each helper twice.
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
            if symmetry == 0:
                own_rank = rank
            members += 1
            if rank <= own_rank:
                order = _compare(scratch, OWN, size, orders[RANK]) if rank == own_rank else -1
                if order == 0:
                    unchanged += 1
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
    lowest = _AFTER_ALL
    owner = 0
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
