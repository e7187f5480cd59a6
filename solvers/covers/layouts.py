"""Which of the two forms of search state suits a matrix, and the arrays for each."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.covers.bitsets import MOST_COLUMNS, MOST_ROWS, WORD, Bitsets, BitTables, Words
from solvers.covers.lanes import LANES
from solvers.covers.matrix import Ints, Matrix, offsets
from solvers.covers.tallies import Tallies
from solvers.runtime.budget import Budget

State = Bitsets | Tallies

_CACHE_BYTES = 2**25
_MOST_BITSET_BYTES = 2**28
# Vector steps a node up to which bit sets are taken anyway. Only they can remember counts, which repays more.
_CHEAP_STEPS = 2_000
_CHEAP_STEPS_COUNTING = 40_000


class Layout(NamedTuple):
    """Makes each thread's state, which numbers `items` from 0. With no `key_length` it remembers no counts.

    `node_steps` is roughly the most that one node can cost, in nanoseconds.
    """

    new_state: Callable[[], State]
    state_bytes: int
    node_steps: int
    key_length: int
    items: NDArray[np.intp]


def layout(matrix: Matrix, counting: bool, budget: Budget) -> Layout:
    """Bit sets recount every item at each node, which is quickest until the matrix is large and sparse."""
    words = len(matrix) // WORD + 1
    columns = len(_counted(matrix))
    masks = len(matrix.most) + len(np.unique(_paints(matrix)))
    table_bytes = 4 * words * (3 * masks + columns)
    state_bytes = 4 * (matrix.depth + 1) * (2 * words + columns + LANES)
    entries_a_node = len(matrix.items) // (matrix.depth + 1)
    longest_row = int(np.diff(matrix.starts).max(initial=0))
    cheap = max(_CHEAP_STEPS_COUNTING if counting else _CHEAP_STEPS, 4 * entries_a_node)
    if (
        columns <= MOST_COLUMNS
        and len(matrix) < MOST_ROWS
        and table_bytes + state_bytes <= _MOST_BITSET_BYTES
        and words * (columns // LANES + 1) <= cheap
    ):
        budget.reserve(table_bytes, "the search's tables")
        tables = _bit_tables(matrix)
        key_length = 2 * words + len(tables.fewest) // LANES + len(tables.multiples)
        cache_bytes = min(_CACHE_BYTES, 8 * WORD * words**2)
        return Layout(
            partial(_bitsets, tables, matrix.depth),
            state_bytes + cache_bytes,
            100 + words * (longest_row // 8 + columns // LANES + 2),
            key_length,
            _counted(matrix),
        )
    budget.reserve(20 * len(matrix.items), "the search's tables")
    order = np.argsort(matrix.items, kind="stable")
    new_state = partial(_tallies, matrix, matrix.rows[order], matrix.colours[order])
    clashes = int(np.bincount(matrix.rows, matrix.sizes[matrix.items]).max(initial=0))
    node_steps = 100 + len(matrix.most) // 4 + min(clashes * longest_row, len(matrix.items))
    return Layout(
        new_state, 5 * len(matrix) + 16 * len(matrix.most), node_steps, 0, np.arange(len(matrix.most))
    )


def _tallies(matrix: Matrix, item_rows: Ints, item_colours: Ints) -> Tallies:
    padding = (0, -len(matrix.most) % LANES)
    return Tallies(
        starts=matrix.starts,
        items=matrix.items,
        colours=matrix.colours,
        item_starts=offsets(matrix.sizes),
        item_rows=item_rows,
        item_colours=item_colours,
        fewest=matrix.fewest,
        full=matrix.fewest - matrix.most,
        live=np.ones(len(matrix), np.bool_),
        sizes=np.pad(matrix.sizes, padding),
        need=np.pad(matrix.fewest, padding),
        trail=np.zeros(len(matrix), np.int32),
        height=np.zeros(1, np.int64),
        marks=np.zeros(matrix.depth + 1, np.int64),
    )


def _counted(matrix: Matrix) -> NDArray[np.intp]:
    return np.flatnonzero((matrix.fewest > 0) | (matrix.most > 1))


def _paints(matrix: Matrix) -> NDArray[np.int64]:
    """The item and the colour of each coloured entry, as one number."""
    painted = matrix.colours > 0
    return matrix.items[painted].astype(np.int64) << 32 | matrix.colours[painted]


def _bit_tables(matrix: Matrix) -> BitTables:
    counted = _counted(matrix)
    everything = _bit_rows(np.zeros(len(matrix), np.int32), np.arange(len(matrix), dtype=np.int32), 1, matrix)
    by_item = _bit_rows(matrix.items, matrix.rows, len(matrix.most), matrix)
    width = (len(counted) // LANES + 1) * LANES
    columns = _aligned((by_item.shape[1], width), np.uint32)
    columns[:, : len(counted)] = by_item[counted].T
    columns[:, len(counted)] = everything[0]
    spared, masks = _masks(matrix, by_item)
    shared = matrix.most[matrix.items] > 1
    return BitTables(
        free=len(counted),
        columns=columns,
        fewest=np.pad(matrix.fewest[counted], (0, width - len(counted))),
        full=(matrix.fewest - matrix.most)[counted],
        multiples=np.flatnonzero(matrix.most[counted] > 1).astype(np.int32),
        spared=spared,
        clash_starts=matrix.starts_of(~shared),
        clash_masks=masks[~shared],
        shared_starts=matrix.starts_of(shared),
        shared_masks=masks[shared],
        shared_columns=np.searchsorted(counted, matrix.items[shared]).astype(np.int32),
        everything=everything[0],
    )


def _bitsets(tables: BitTables, depth: int) -> Bitsets:
    words = len(tables.everything)
    lines = 1 << min((words * WORD - 1).bit_length(), (_CACHE_BYTES // (8 * words)).bit_length())
    return Bitsets(
        tables,
        live=np.zeros((depth + 1, words), np.uint32),
        active=np.zeros((depth + 1, words), np.uint32),
        size=np.zeros(depth + 1, np.uint32),
        need=_aligned((depth + 1, len(tables.fewest)), np.int32),
        compatible=np.empty((lines, words), np.uint32),
        cached=np.full(lines, -1, np.int32),
    )


def _aligned(shape: tuple[int, int], dtype: type) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = shape[0] * shape[1]
    room: NDArray[Any] = np.zeros(size + 16, dtype)
    start = -room.ctypes.data % 64 // 4
    return room[start : start + size].reshape(shape)


def _bit_rows(lines: NDArray[np.integer], rows: Ints, height: int, matrix: Matrix) -> Words:
    bits = np.zeros((height, len(matrix) // WORD + 1), np.uint32)
    np.add.at(
        bits.ravel(), lines.astype(np.int64) * bits.shape[1] + (rows >> 5), 1 << (rows & 31).view(np.uint32)
    )
    return bits


def _masks(matrix: Matrix, by_item: Words) -> tuple[Words, Ints]:
    """A mask for each item and then for each item in each of its colours, and the mask of each entry."""
    painted = matrix.colours > 0
    kinds, kind_of = np.unique(_paints(matrix), return_inverse=True)
    agreeing = _bit_rows(kind_of, matrix.rows[painted], len(kinds), matrix)
    masks = matrix.items.copy()
    masks[painted] = len(by_item) + kind_of
    return np.concatenate([~by_item, ~by_item[kinds >> 32] | agreeing]), masks
