"""Dropping the rows that are in no solution, because taking one leaves some item with no row."""

from __future__ import annotations

import numpy as np

from solvers.covers import bits
from solvers.covers.matrix import Matrix
from solvers.runtime.budget import Budget

# Words of bit sets that one pass may read.
_MOST_WORDS = 300_000_000
_MOST_TABLE_WORDS = 2**24
_WORTH_ANOTHER_PASS = 0.98


def pruned(matrix: Matrix, budget: Budget) -> Matrix:
    """A row's images under any symmetry of the problem are dropped with it."""
    while True:
        words = len(matrix) // 64 + 1
        if (
            len(matrix.items) * words > _MOST_WORDS
            or (len(matrix) + len(matrix.items) // 8) * words > _MOST_TABLE_WORDS
        ):
            return matrix
        masks = bits.masks(matrix, np.arange(len(matrix)), words)
        agreeing = bits.agreeing_rows(matrix, masks, budget)
        supported = np.full(words, -1)
        for item in np.flatnonzero(matrix.fewest).tolist():
            budget.check()
            supported &= np.bitwise_or.reduce(agreeing[matrix.rows_of(item)]) | ~masks.spared[item]
        before, matrix = len(matrix), matrix.keeping(bits.unpacked(supported, len(matrix)))
        if len(matrix) >= _WORTH_ANOTHER_PASS * before:
            return matrix
