"""From the assemblies that a search with broken symmetry finds, to one of each class."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from puzzles.packing.classes import Classes
from solvers.covers.matrix import Ints
from solvers.covers.prefix import Prefix
from solvers.packings.sieve_kernel import BANNED, CHOSEN, RANK, SCRATCH, sift

# So many rows are sifted in Python, which spares a small puzzle the compiling of a kernel.
_ROWS_IN_PYTHON = 400


class Sieve:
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
        classes, size = self._classes, len(self._demands)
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
        return (
            0 if any(rival < own for rival in np.sort(self._orders[RANK, found]).tolist()) else len(members)
        )


def tidied(solutions: Ints, placements: int) -> Ints:
    """Each row's placements in rising order, and then -1 for its holes and padding."""
    rows = np.where(solutions < placements, solutions, np.int32(-1))
    rows.view(np.uint32).sort()
    return rows
