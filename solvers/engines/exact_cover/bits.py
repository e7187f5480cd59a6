"""Sets of a matrix's rows as lines of 64-bit words, and which rows agree with which."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.engines.exact_cover.matrix import Ints, Mask, Matrix
from solvers.runtime.budget import Budget

Longs = NDArray[np.int64]

_CACHE_LINE = 64
_CHUNK_WORDS = 2**15


class Masks(NamedTuple):
    """A mask for each item, then for each item in each of its colours: the rows that it leaves live."""

    spared: Longs
    of_entry: Ints


def aligned(height: int, width: int, kind: type[np.integer]) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = height * width * np.dtype(kind).itemsize
    room = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    return room[start : start + size].view(kind).reshape(height, width)


def bit_lines(lines: NDArray[np.integer], bits: NDArray[np.integer], height: int, words: int) -> Longs:
    """Lines with some bits set, none of which is named twice."""
    table = np.zeros(height * words, np.int64)
    np.add.at(table, lines.astype(np.int64) * words + (bits >> 6), np.int64(1) << (bits & 63))
    return table.reshape(height, words)


def unpacked(lines: Longs, size: int) -> Mask:
    return np.unpackbits(lines.astype("<i8").view(np.uint8), -1, size, "little").view(np.bool_)


def masks(matrix: Matrix, bits: NDArray[np.integer], words: int) -> Masks:
    """Row r of the matrix is bit `bits[r]`."""
    by_item = bit_lines(matrix.items, bits[matrix.rows], len(matrix.most), words)
    painted = matrix.colours > 0
    paints, paint_of = np.unique(matrix.paints, return_inverse=True)
    agreeing = bit_lines(paint_of, bits[matrix.rows[painted]], len(paints), words)
    of_entry = matrix.items.copy()
    of_entry[painted] = len(by_item) + paint_of
    return Masks(np.concatenate([~by_item, ~by_item[paints >> 32] | agreeing]), of_entry)


def agreeing_rows(matrix: Matrix, masks: Masks, budget: Budget) -> Longs:
    """For each row, the rows that it leaves live, if no item that has room for several fills up."""
    clashing = matrix.most[matrix.items] <= 1
    starts, of_entry = matrix.starts_of(clashing), np.append(masks.of_entry[clashing], np.int32(0))
    words = masks.spared.shape[1]
    spared = np.concatenate([masks.spared, np.full((1, words), -1)])
    table = np.full((len(matrix), words), -1, np.int64)
    chunk = _CHUNK_WORDS // words + 1
    for first in range(0, len(matrix), chunk):
        budget.check()
        begins, ends = starts[:-1][first : first + chunk], starts[1:][first : first + chunk]
        for place in range(int((ends - begins).max())):
            entries = np.minimum(begins + place, ends)
            table[first : first + chunk] &= spared[np.where(entries < ends, of_entry[entries], -1)]
    return table
