"""Find symmetries in the matrix itself, so that a count searches only one of each set of equivalent branches.

The count branches first on one item, the pivot. Rows of the pivot that a symmetry maps to each other form an
orbit, and have the same count.

Symmetries are found by colour refinement, as in nauty. Each row and item gets a hash of its surroundings, its
shade, which every symmetry preserves. To map one row to another, we single each out, refine again and match
equal shades. Hashes only suggest a symmetry, so each is checked entry by entry before it is used.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.engines.exact_cover.matrix import Matrix, Prefix
from solvers.runtime.budget import Budget

Hashes = NDArray[np.uint64]
Indices = NDArray[np.intp]

_MOST_ROUNDS = 20
_MOST_GUESSES = 12
_SECONDS_A_ROUND = 1e-4
_SECONDS_AN_ENTRY = 2e-8


class Orbits(NamedTuple):
    """The count is the sum of each root's count times its weight. Each root allows some rows of `pivot`."""

    roots: list[Prefix]
    weights: list[int]
    pivot: int | None = None


class _Colouring(NamedTuple):
    """The shade of each row and item. No symmetry maps one to another of a different shade."""

    rows: Hashes
    items: Hashes


def find_orbits(matrix: Matrix, seconds: float, budget: Budget) -> Orbits:
    """The orbits of the best pivot's rows, after searching for symmetries for about `seconds`."""
    finder = _Finder(matrix, seconds, budget)
    bounds = (matrix.fewest.astype(np.uint64) << np.uint64(32)) | matrix.most.astype(np.uint64)
    colouring = finder.refined(_Colouring(np.zeros(len(matrix), np.uint64), bounds))
    if _shades(colouring.rows) == len(matrix) or not matrix.exact.any():
        return Orbits([Prefix()], [1])
    _, class_of, class_sizes = np.unique(colouring.items, return_inverse=True, return_counts=True)
    # A pivot needs two rows or more. Of those, prefer an item with a rare shade, since more symmetries fix
    # it, and then one with few rows.
    exact = np.flatnonzero(matrix.exact)
    row_counts = matrix.sizes[exact]
    ranking = np.lexsort((row_counts, class_sizes[class_of][exact], row_counts < 2))
    pivot = int(exact[ranking[0]])
    colouring = finder.refined(colouring._replace(items=_singled_out(colouring.items, pivot)))
    options = matrix.options[matrix.rows_of(pivot)]
    firsts, sizes = np.unique(finder.orbits(colouring, pivot), return_counts=True)
    # One root for each size of orbit, which bans all of the pivot's rows but the first of each such orbit.
    weights = sorted(set(sizes.tolist()))
    roots = [Prefix((), tuple(np.delete(options, firsts[sizes == weight]).tolist())) for weight in weights]
    return Orbits(roots, weights, pivot)


class _Finder:
    def __init__(self, matrix: Matrix, seconds: float, budget: Budget) -> None:
        self._matrix, self._budget = matrix, budget
        self._rounds_left = seconds / (_SECONDS_A_ROUND + _SECONDS_AN_ENTRY * len(matrix.items))
        self._paints = _mixed(matrix.colours.astype(np.uint64))

    def orbits(self, colouring: _Colouring, pivot: int) -> Indices:
        """For each of the pivot's rows, the first row of its orbit.

        Both are positions among the pivot's rows.
        """
        rows = self._matrix.rows_of(pivot)
        firsts = np.arange(len(rows))
        for place, row in enumerate(rows.tolist()):
            like = int(np.argmax(colouring.rows[rows] == colouring.rows[row]))
            if firsts[place] == firsts[like] or self._rounds_left <= 0:
                continue
            images = self._symmetry(colouring, int(rows[like]), row, pivot)
            if images is not None:
                for one, other in enumerate(rows.searchsorted(images[rows]).tolist()):
                    low, high = sorted((firsts[one], firsts[other]))
                    firsts[firsts == high] = low
        return firsts

    def refined(self, colouring: _Colouring) -> _Colouring:
        """Mix each shade with those of its neighbours, until that distinguishes no more items."""
        matrix = self._matrix
        rows, items = colouring
        kinds = 0
        for _ in range(_MOST_ROUNDS):
            self._budget.check()
            self._rounds_left -= 1
            rows, items = _mixed(rows), _mixed(items)
            np.add.at(rows, matrix.rows, _mixed(items)[matrix.items] ^ self._paints)
            np.add.at(items, matrix.items, _mixed(rows)[matrix.rows] ^ self._paints)
            before, kinds = kinds, _shades(items)
            if kinds == before:
                break
        return _Colouring(rows, items)

    def _symmetry(self, colouring: _Colouring, row: int, image: int, pivot: int) -> Indices | None:
        """The image of every row under a symmetry that keeps the pivot and maps `row` to `image`."""
        left = right = colouring
        for _ in range(_MOST_GUESSES):
            left = self.refined(left._replace(rows=_singled_out(left.rows, row)))
            right = self.refined(right._replace(rows=_singled_out(right.rows, image)))
            if not np.array_equal(np.sort(left.rows), np.sort(right.rows)):
                return None
            rows = _matched(left.rows, right.rows)
            items = _matched(left.items, right.items)
            if items[pivot] == pivot and self._is_symmetry(rows, items):
                return rows
            _, some_rows, sizes = np.unique(left.rows, return_index=True, return_counts=True)
            if sizes.max() == 1 or self._rounds_left <= 0:
                break
            row = int(some_rows[sizes.argmax()])
            image = int(rows[row])
        return None

    def _is_symmetry(self, rows: Indices, items: Indices) -> bool:
        matrix = self._matrix
        width = len(items)
        entries = matrix.rows.astype(np.int64) * width + matrix.items
        images = rows[matrix.rows] * width + items[matrix.items]
        order, image_order = np.argsort(entries), np.argsort(images)
        return (
            np.array_equal(entries[order], images[image_order])
            and np.array_equal(matrix.colours[order], matrix.colours[image_order])
            and np.array_equal(matrix.fewest, matrix.fewest[items])
            and np.array_equal(matrix.most, matrix.most[items])
        )


def _shades(hashes: Hashes) -> int:
    """How many differ. A plain `np.unique` would import `numpy.ma`, which takes longer than most searches."""
    return len(np.unique_counts(hashes).values)


def _mixed(values: Hashes) -> Hashes:
    values = (values + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ values >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    return values ^ values >> np.uint64(29)


def _singled_out(colouring: Hashes, index: int) -> Hashes:
    marked = colouring.copy()
    marked[index] ^= np.uint64(1)
    return marked


def _matched(left: Hashes, right: Hashes) -> Indices:
    """A permutation that takes each shade on the left to the same shade on the right, if there is one."""
    images = np.empty(len(left), np.intp)
    images[np.argsort(left, kind="stable")] = np.argsort(right, kind="stable")
    return images
