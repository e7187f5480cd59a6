"""Kernels: the set of positions that a search has reached."""

from __future__ import annotations

from solvers.disassembly.records import MIXER, Positions, Records
from solvers.runtime.kernel import inlined, lean_kernel

# Most assemblies reach a handful of positions, so little of the hash table is used at first.
_FEWEST_SLOTS = 32
_FUEL_A_LOOK = 64


@inlined
def keep_if_new(positions: Positions, cursor: Records, parent: int) -> bool:
    """Keep the position that has been written just after the last one, unless it is known.

    The first position needs no keeping: set `cursor.count` to 1 and `cursor.mask` to 0.
    """
    at, parents, slots = positions
    first = cursor.count
    if 2 * cursor.count > cursor.mask:
        cursor.mask = 2 * cursor.mask + 1 | _FEWEST_SLOTS - 1
        for slot in range(cursor.mask + 1):
            slots[slot] = 0
        first = 0
    for row in range(first, cursor.count + 1):
        mixed = 0
        for piece in range(cursor.pieces):
            mixed = (mixed + at[row, piece]) * MIXER
        slot = (mixed ^ mixed >> 32) * MIXER >> 32 & cursor.mask
        while slots[slot]:
            known, piece = slots[slot] - 1, 0
            while piece < cursor.pieces and at[known, piece] == at[row, piece]:
                piece += 1
            if piece == cursor.pieces:
                return False
            slot = slot + 1 & cursor.mask
        slots[slot] = row + 1
    parents[cursor.count] = parent
    cursor.count += 1
    return True


@lean_kernel
def keep_again(positions: Positions, cursor: Records, end: int) -> None:
    """Enter the rows from `cursor.count` up to `end`, all different, in a new hash table."""
    while cursor.count < end:
        keep_if_new(positions, cursor, positions.parents[cursor.count])


@inlined
def spend(cursor: Records) -> None:
    """Account for one look at every pair of pieces."""
    cursor.fuel -= cursor.pieces * cursor.pieces + _FUEL_A_LOOK
    cursor.looks += 1
