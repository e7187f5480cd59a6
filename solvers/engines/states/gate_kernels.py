"""Kernels that run a circuit on a batch of states at once.

The batch is transposed, so that each wire has a row with one bit for each state, and a gate is one vector
instruction. `rows` is flat, and holds the row of wire w at `w * lanes.WORDS`.
"""

from typing import Any

import numpy as np

from solvers.runtime import lanes
from solvers.runtime.kernel import inlined, lean_kernel, trailing_zeros

INTERPRETABLE = True
BATCH = 64 * lanes.WORDS


@inlined
def _swap_blocks(square: Any, size: int, mask: Any) -> None:
    for start in range(0, 64, 2 * size):
        for row in range(start, start + size):
            change = (square[row] >> np.uint64(size) ^ square[row + size]) & np.uint64(mask)
            square[row] ^= change << np.uint64(size)
            square[row + size] ^= change


@inlined
def _transpose(square: Any) -> None:
    _swap_blocks(square, 32, 0x00000000FFFFFFFF)
    _swap_blocks(square, 16, 0x0000FFFF0000FFFF)
    _swap_blocks(square, 8, 0x00FF00FF00FF00FF)
    _swap_blocks(square, 4, 0x0F0F0F0F0F0F0F0F)
    _swap_blocks(square, 2, 0x3333333333333333)
    _swap_blocks(square, 1, 0x5555555555555555)


@lean_kernel
def _run(gates: Any, rows: Any, square: Any, states: Any, first: int, count: int) -> None:
    columns = states.shape[1]
    for column in range(columns):
        for word in range((count + 63) // 64):
            for index in range(min(64, count - 64 * word)):
                square[index] = states[first + 64 * word + index, column]
            _transpose(square)
            for bit in range(64):
                at = 2 * (1 + 64 * column + bit) * lanes.WORDS + word
                rows[at] = square[bit]
                rows[at + lanes.WORDS] = ~square[bit]
    ones = lanes.spread(lanes.FULL)
    for gate in range(len(gates)):
        left = lanes.load(rows, gates[gate, 0] * lanes.WORDS)
        row = lanes.both(left, lanes.load(rows, gates[gate, 1] * lanes.WORDS))
        at = 2 * (1 + 64 * columns + gate) * lanes.WORDS
        lanes.store(rows, at, row)
        lanes.store(rows, at + lanes.WORDS, lanes.minus(ones, row))


@lean_kernel
def select(gates: Any, rows: Any, square: Any, wire: int, states: Any, chosen: Any) -> int:
    """Lists the states in which a wire is true, and returns their number."""
    found = 0
    for first in range(0, len(states), BATCH):
        count = min(BATCH, len(states) - first)
        _run(gates, rows, square, states, first, count)
        for word in range((count + 63) // 64):
            holds = rows[wire * lanes.WORDS + word]
            while holds:
                index = 64 * word + trailing_zeros(holds)
                holds &= holds - np.uint64(1)
                if index < count:
                    chosen[found] = first + index
                    found += 1
    return found


@lean_kernel
def expand(
    gates: Any,
    rows: Any,
    square: Any,
    moves: Any,
    masks: Any,
    computed: Any,
    states: Any,
    successors: Any,
    origins: Any,
) -> tuple[int, int]:
    """Makes every possible move, batch by batch while there is room. Returns states done and states made.

    A move has its condition's wire, its range in `computed`, and its number. Its `masks` are the bits to
    keep and then those to flip. `computed` has a bit and a wire for each of the others. An origin is the
    index of a state and the number of a move.
    """
    made = 0
    for first in range(0, len(states), BATCH):
        count = min(BATCH, len(states) - first)
        _run(gates, rows, square, states, first, count)
        made_before = made
        for move in range(len(moves)):
            for word in range((count + 63) // 64):
                possible = rows[moves[move, 0] * lanes.WORDS + word]
                while possible:
                    lane = trailing_zeros(possible)
                    possible &= possible - np.uint64(1)
                    index = first + 64 * word + lane
                    if index >= len(states):
                        break
                    if made == len(successors):
                        return first, made_before
                    for column in range(states.shape[1]):
                        kept = states[index, column] & masks[move, 0, column]
                        successors[made, column] = kept ^ masks[move, 1, column]
                    for entry in range(moves[move, 1], moves[move, 2]):
                        bit = computed[entry, 0]
                        value = rows[computed[entry, 1] * lanes.WORDS + word] >> np.uint64(lane) & np.uint64(
                            1
                        )
                        successors[made, bit >> 6] |= value << np.uint64(bit & 63)
                    origins[made, 0] = index
                    origins[made, 1] = moves[move, 3]
                    made += 1
    return len(states), made
