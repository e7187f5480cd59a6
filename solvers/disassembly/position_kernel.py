"""Kernels: the set of positions that a search has reached."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.disassembly.bodies import Integers
from solvers.disassembly.contact_kernel import MIXER, Scene
from solvers.runtime.kernel import inlined

# Why a kernel returned: it has used its fuel, needs a larger table, found a way out, or has no more to do.
PAUSED, FULL, OPEN, DONE = range(4)
# Entries of `Positions.tally`.
PIECES, COUNT, MASK, CURRENT, FUEL, LOOKS = range(6)
TALLIES = 6
FEWEST_SLOTS = 32


class Positions(NamedTuple):
    """A row of `at` holds each piece's offset. Piece 0 never moves, so no position is a shift of another.

    Each was reached from its row in `parents`. `slots` is a hash table of row numbers plus one, of which
    little is used at first: most assemblies reach a handful of positions.
    """

    at: Integers
    parents: NDArray[np.int32]
    slots: NDArray[np.int32]
    tally: Integers


@inlined
def _slot(positions: Positions, row: int) -> int:
    """Where the position in `row` is in the table, or belongs."""
    at, slots, pieces, mask = positions.at, positions.slots, positions.tally[PIECES], positions.tally[MASK]
    mixed = 0
    for piece in range(pieces):
        mixed = (mixed + at[row, piece]) * MIXER
    slot = (mixed ^ mixed >> 32) * MIXER >> 32 & mask
    while slots[slot]:
        known, piece = slots[slot] - 1, 0
        while piece < pieces and at[known, piece] == at[row, piece]:
            piece += 1
        if piece == pieces:
            break
        slot = slot + 1 & mask
    return slot


@inlined
def keep_if_new(positions: Positions, parent: int) -> bool:
    """Keep the position that has been written just after the last one, unless it is known."""
    tally, slots = positions.tally, positions.slots
    row = first = tally[COUNT]
    if row == 0 or 2 * row > tally[MASK]:
        tally[MASK] = 2 * tally[MASK] + 1 if row else FEWEST_SLOTS - 1
        for slot in range(tally[MASK] + 1):
            slots[slot] = 0
        first = 0
    for entered in range(first, row + 1):
        slot = _slot(positions, entered)
        if slots[slot]:
            return False
        slots[slot] = entered + 1
    positions.parents[row] = parent
    tally[COUNT] = row + 1
    return True


@inlined
def restart(scene: Scene, positions: Positions, pieces: int) -> None:
    """Forget all but the position that has been written in the first row."""
    for piece in range(pieces, len(scene.shape)):
        scene.known_shape[piece] = -1
    tally = positions.tally
    tally[PIECES], tally[COUNT], tally[CURRENT] = pieces, 0, 0
    keep_if_new(positions, tally[CURRENT])


@inlined
def copy_to_end(positions: Positions, row: int) -> int:
    end = positions.tally[COUNT]
    for piece in range(positions.tally[PIECES]):
        positions.at[end, piece] = positions.at[row, piece]
    return end


@inlined
def spend(positions: Positions) -> None:
    """Account for one look at every pair of pieces."""
    positions.tally[FUEL] -= positions.tally[PIECES] ** 2 + 64
    positions.tally[LOOKS] += 1
