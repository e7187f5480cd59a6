"""The arrays that the kernels share. Scalars live in records, which are passed as one pointer.

A contact is 16 bits. Bit d says that one piece cannot take a step in direction d without pushing the
other, and bit EVER + d that it would meet the other sooner or later. Direction 2a + 1 is 2a reversed.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.runtime.kernel import inlined, lean_kernel

INTERPRETABLE = True

Integers = NDArray[np.int64]
Contacts = NDArray[np.uint16]
Records = Any

EVER = 8
EVERY_WAY = 0xFFFF
CONTACTS_A_WORD = 4
# A shift is one integer, with this many bits for each coordinate, so that shifts add and subtract at once.
COORDINATE_BITS = 21
MIXER = 0x2545F4914F6CDD1D

# Why a kernel returned: it has used its fuel, needs a larger table, found a way out, or has no more to do.
PAUSED, FULL, OPEN, DONE = range(4)
# Nothing leaves an assembly that is LOCKED, while one that is STUCK loses some pieces first.
# One is DOUBTFUL if the pieces that stay together might all find groups.
UNKNOWN, LOCKED, STUCK, DOUBTFUL, SEPARABLE = range(5)
# A body's group is a number if all copies of its piece may be in it, or else one of these.
NO_GROUP = 0
SOME_GROUP = -1


def _fields(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in names], align=True)


# Cells that follow each other at one step, on one line of movement.
RUN = _fields("line", "first", "last")
# Where the runs of one shape along one axis start, and its shadows: what it touches in a step either way.
SPAN = _fields("runs", "shadows")
# One step along an axis, and how a shift in each coordinate changes a cell's line and its place on it.
AXIS = _fields("step", "layer_line", "row_line", "column_line", "layer_place", "row_place", "column_place")
# A placed piece: a shape, shifted.
BODY = _fields("shape", "offset", "group")
# A contact that has been measured.
MEMORY = _fields("shift", "pair_and_contact")
# For a locked assembly, its positions. For another, the single steps that lead to a first separation.
# For one that is stuck, the pieces that are left.
FINDING = _fields("verdict", "positions", "steps", "left")

MEMBER = _fields(
    "shape",
    "known_shape",  # The contacts are up to date for this shape...
    "known_at",  # ...at this offset.
    "drift",  # How far it has moved since.
    "followed",  # The ways in which piece 0 is known to push all that this one touches.
    "loose",  # Member k names the k-th piece that can move without piece 0...
    "chosen",  # ...and says whether that piece is in the set being tried.
    "moving",  # The step that this piece takes in the slide being made.
    "body",  # Member k holds the k-th piece of the assembly being sifted...
    "offset",  # ...and where it stands.
    "side_start",  # In the last member of a side: its first.
)
CURSOR = _fields(
    *("pieces", "loose", "fuel", "examined"),
    *("count", "mask", "current"),  # Of the table of positions.
    *("row", "side_end", "flooding"),  # Of the flood.
    *("layer", "next_layer", "thorough", "direction", "leader", "sliding"),  # Of the search for a level.
)


class Shapes(NamedTuple):
    """`spans[s * len(axes) + a]` is for shape s along axis a, and the next span ends it.

    Each stretch of `runs` is sorted by line.
    """

    runs: Records
    spans: Records
    axes: Records


class Scene(NamedTuple):
    """Some pieces, and who blocks whom. Each `_words` array is a view of its namesake.

    `reach` has the ways in which piece 0 pushes each piece, through others too. `pushes` has that among the
    loose pieces, and on its diagonal the directions that are open to each.
    """

    members: Records
    memories: Records
    contacts: Contacts
    contact_words: Integers
    reach: Contacts
    reach_words: Integers
    pushes: Contacts
    push_words: Integers


class Positions(NamedTuple):
    """A row of `at` holds each piece's offset. Piece 0 never moves, so no position is a shift of another.

    Each was reached from its row in `parents`. `slots` is a hash table of row numbers plus one.
    """

    at: Integers
    parents: NDArray[np.int32]
    slots: NDArray[np.int32]


def new_records(length: int, fields: np.dtype[np.void]) -> Records:
    return np.zeros(length, fields)


def as_records(table: Integers, fields: np.dtype[np.void]) -> Records:
    """A record for each row of a table that has a column for each field."""
    return np.ascontiguousarray(table, np.int64).view(fields)[:, 0]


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
            mixed = int(np.int64((mixed + at[row, piece]) * MIXER))
        slot = (mixed ^ mixed >> 32) * MIXER >> 32 & cursor.mask
        while slots[slot]:
            known = slots[slot] - 1
            piece = 0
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
    cursor.examined += 1
