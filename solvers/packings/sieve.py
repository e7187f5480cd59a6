"""From the assemblies that a search with broken symmetry finds, to one of each class."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from puzzles.packing.classes import Classes
from solvers.covers.matrix import Ints, offsets
from solvers.covers.prefix import Prefix
from solvers.packings.sieve_kernel import Scratch, SieveTables, sift

# So many rows are sifted in Python, which spares a small puzzle the compiling of a kernel.
_ROWS_IN_PYTHON = 400


class Sieve:
    """Of the members of a class that lie below the roots, it keeps the least. Threads may share one."""

    def __init__(self, classes: Classes, roots: Sequence[Prefix], favoured: Ints | None = None) -> None:
        """The `favoured` placements come first in that order, so assemblies that begin with them are kept."""
        size = len(classes.placements)
        bans = np.zeros((len(roots), size), np.bool_)
        for index, root in enumerate(roots):
            bans[index, list(root.banned)] = True
        ranks = np.arange(size, dtype=np.int32)
        if favoured is not None:
            first = favoured[(favoured >= 0) & (favoured < size)]
            ranks += len(first)
            ranks[first] = np.arange(len(first))
        self.symmetries = len(classes.images)
        self._classes, self._roots = classes, roots
        self._rows_met = 0
        self._tables = SieveTables(
            images=classes.images,
            doubtful=classes.doubtful,
            kinds=classes.placements.kinds,
            fewest=classes.fewest,
            most=classes.most,
            given=np.array(sorted(classes.given), np.int32),
            root_starts=offsets(np.array([len(root.chosen) for root in roots], np.int32)),
            root_chosen=np.fromiter(chain.from_iterable(root.chosen for root in roots), np.int32),
            root_bans=bans,
            ranks=ranks,
            numbers=np.arange(size, dtype=np.int32),
        )

    def sift(self, solutions: Ints) -> tuple[Ints, Ints]:
        """The least image of each class kept, as a tidy row, and the class's size."""
        tables = self._tables
        rows = tidied(solutions, len(tables.kinds))
        sizes = np.ones(len(rows), np.int32)
        if self.symmetries == 1 or not len(rows):
            return rows, sizes
        self._rows_met += len(rows)
        if self._rows_met <= _ROWS_IN_PYTHON:
            for index, row in enumerate(rows):
                sizes[index] = self._sift_one(row[: np.count_nonzero(row >= 0)])
        else:
            own, image = np.empty((2, rows.shape[1]), np.int32)
            scratch = Scratch(own, image, np.zeros(len(tables.kinds), np.uint8), np.zeros_like(tables.most))
            sift(tables, scratch, rows, sizes)
        return tidied(rows[sizes > 0], len(tables.kinds)), sizes[sizes > 0]

    def _sift_one(self, row: Ints) -> int:
        """As the kernel does: the row becomes its least image, and the size is 0 if it is not the one kept."""
        own, ranks = tuple(row.tolist()), self._tables.ranks
        members = self._classes.members(own)
        row[:] = members[0]
        rivals = [own, *(each for each in members if each != own and self._is_below_a_root(set(each)))]
        return len(members) if min(rivals, key=lambda each: sorted(ranks[list(each)])) == own else 0

    def _is_below_a_root(self, assembly: set[int]) -> bool:
        bans = self._tables.root_bans
        return any(
            assembly.issuperset(root.chosen) and not bans[index, list(assembly)].any()
            for index, root in enumerate(self._roots)
        )


def tidied(solutions: Ints, placements: int) -> Ints:
    """Each row's placements in rising order, and then -1 for its holes and padding."""
    rows = np.where(solutions < placements, solutions, np.int32(-1))
    rows.view(np.uint32).sort()
    return rows
