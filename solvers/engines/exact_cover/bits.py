"""Bit sets of a matrix's rows, and tables of which rows are compatible.

A line is a bit set stored as 64-bit words. Two rows agree if a solution may hold both.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.engines.exact_cover.matrix import Ints, Mask, Matrix
from solvers.runtime.budget import Budget

Longs = NDArray[np.int64]

_CACHE_LINE = 64
_CHUNK_WORDS = 2**15


class Masks(NamedTuple):
    """For each item, and then each pair of item and colour, the rows that stay live once it is taken.

    `spared` holds those lines, and `of_entry` gives the index of the line for each entry of the matrix.
    """

    spared: Longs
    of_entry: Ints


def round_up(number: int, multiple: int) -> int:
    return (number + multiple - 1) // multiple * multiple


def aligned(height: int, width: int, kind: type[np.integer]) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = height * width * np.dtype(kind).itemsize
    room = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    return room[start : start + size].view(kind).reshape(height, width)


def bit_lines(lines: NDArray[np.integer], bits: NDArray[np.integer], height: int, words: int) -> Longs:
    """A table in which bit `bits[i]` of line `lines[i]` is set. No pair may be given twice."""
    table = np.zeros(height * words, np.int64)
    np.add.at(table, lines.astype(np.int64) * words + (bits >> 6), np.int64(1) << (bits & 63))
    return table.reshape(height, words)


def unpacked(lines: Longs, size: int) -> Mask:
    return np.unpackbits(lines.astype("<i8").view(np.uint8), -1, size, "little").view(np.bool_)


def masks(matrix: Matrix, bits: NDArray[np.integer], words: int) -> Masks:
    """The masks of a matrix, in which row r is bit `bits[r]`."""
    by_item = bit_lines(matrix.items, bits[matrix.rows], len(matrix.most), words)
    painted = matrix.colours > 0
    paints, paint_of = np.unique(matrix.paints, return_inverse=True)
    agreeing = bit_lines(paint_of, bits[matrix.rows[painted]], len(paints), words)
    of_entry = matrix.items.copy()
    of_entry[painted] = len(by_item) + paint_of
    # A coloured entry spares the rows that lack its item, and those that give it the same colour.
    by_colour = ~by_item[paints >> 32] | agreeing
    return Masks(np.concatenate([~by_item, by_colour]), of_entry)


def agreeing_rows(matrix: Matrix, masks: Masks, budget: Budget) -> Longs:
    """For each row, the rows that stay live once it is taken.

    Items with room for several rows are ignored.
    """
    clashing = matrix.most[matrix.items] <= 1
    starts = matrix.starts_of(clashing)
    of_entry = np.append(masks.of_entry[clashing], np.int32(0))
    words = masks.spared.shape[1]
    # The extra last mask spares every row. It stands in for the missing entries of shorter rows.
    spared = np.concatenate([masks.spared, np.full((1, words), -1)])
    table = np.full((len(matrix), words), -1, np.int64)
    chunk = _CHUNK_WORDS // words + 1
    for first in range(0, len(matrix), chunk):
        budget.check()
        begins = starts[:-1][first : first + chunk]
        ends = starts[1:][first : first + chunk]
        for place in range(int((ends - begins).max())):
            entries = np.minimum(begins + place, ends)
            table[first : first + chunk] &= spared[np.where(entries < ends, of_entry[entries], -1)]
    return table
