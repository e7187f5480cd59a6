"""Kernels: which piece blocks which, in every direction at once.

A contact is 16 bits. Bit d says that one piece cannot take a step in direction d without pushing the
other, and bit 8 + d that it would meet the other sooner or later. Four contacts make a word.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.disassembly.bodies import COORDINATE_BITS, Integers, Shapes
from solvers.runtime.kernel import inlined, lean_kernel

Contacts = NDArray[np.uint16]

EVERY_WAY = 0xFFFF
EVER = 8
MIXER = 0x2545F4914F6CDD1D
_FOUR_TIMES = 0x0001000100010001
_FORWARD = 0x5555
_HALF = 1 << COORDINATE_BITS - 1


class Scene(NamedTuple):
    """Pieces of `shape`, and their contacts as of `known_shape` at `known_at`.

    `reach` has the ways in which piece 0 pushes each piece, through others too; `pushes` has that for
    the `loose` pieces, which can move without piece 0. Each `_words` array is a view of its namesake.
    """

    shape: Integers
    known_shape: Integers
    known_at: Integers
    drift: Integers
    remembered: Integers
    contacts: Contacts
    contact_words: Integers
    reach: Contacts
    reach_words: Integers
    followed: Contacts
    loose: Integers
    pushes: Contacts
    push_words: Integers


@inlined
def opposite(ways: int) -> int:
    return (ways & _FORWARD) << 1 | ways >> 1 & _FORWARD


@lean_kernel
def _measure(shapes: Shapes, mover: int, other: int, shift: int) -> int:
    """The contact of one shape, shifted, with another."""
    column = (shift + _HALF & 2 * _HALF - 1) - _HALF
    shift = shift - column >> COORDINATE_BITS
    row = (shift + _HALF & 2 * _HALF - 1) - _HALF
    layer = shift - row >> COORDINATE_BITS
    frames, runs, shadows, axes = shapes.frames, shapes.runs, shapes.shadows, len(shapes.strides)
    found = 0
    for axis in range(axes):
        across = frames[axis, 0, 0] * layer + frames[axis, 0, 1] * row + frames[axis, 0, 2] * column
        along = frames[axis, 1, 0] * layer + frames[axis, 1, 1] * row + frames[axis, 1, 2] * column
        first, end = shapes.run_starts[other * axes + axis], shapes.run_starts[other * axes + axis + 1]
        own = mover * axes + axis
        for shadow in range(shapes.shadow_starts[own], shapes.shadow_starts[own + 1]):
            line, low, high = shadows[shadow, 0] + across, shadows[shadow, 1] + along, shadows[shadow, 2] + along
            while first < end and runs[first, 0] < line:
                first += 1
            run = first
            while run < end and runs[run, 0] == line:
                ahead, behind = runs[run, 2] > low, runs[run, 1] < high
                touches = (ahead & (runs[run, 1] <= high)) | (behind & (runs[run, 2] >= low)) << 1
                found |= (touches | ahead << EVER | behind << EVER + 1) << 2 * axis
                run += 1
    return found


@inlined
def contact(shapes: Shapes, remembered: Integers, mover: int, other: int, shift: int) -> int:
    """As `_measure`, through a table in which a new answer takes the place of an old one."""
    pair = (mover << 23 | other) + 1
    slot = (shift * MIXER + pair) * MIXER >> 40 & len(remembered) - 1
    if remembered[slot, 0] != shift or remembered[slot, 1] >> 16 != pair:
        remembered[slot, 0] = shift
        remembered[slot, 1] = pair << 16 | _measure(shapes, mover, other, shift)
    return remembered[slot, 1] & EVERY_WAY


@inlined
def _update_contacts(shapes: Shapes, scene: Scene, at: Integers, pieces: int) -> None:
    """Only pairs that have moved against each other, or changed shape, are looked at again."""
    shape, drift, contacts = scene.shape, scene.drift, scene.contacts
    for piece in range(pieces):
        reshaped = scene.known_shape[piece] != shape[piece]
        drift[piece] = (1 << 62) + piece if reshaped else at[piece] - scene.known_at[piece]
        scene.known_shape[piece], scene.known_at[piece] = shape[piece], at[piece]
    for piece in range(pieces):
        if drift[piece]:
            for other in range(pieces):
                if drift[other] != drift[piece] and (other > piece or not drift[other]):
                    ways = contact(shapes, scene.remembered, shape[piece], shape[other], at[piece] - at[other])
                    contacts[piece, other], contacts[other, piece] = ways, opposite(ways)


@inlined
def exits(shapes: Shapes, scene: Scene, at: Integers, pieces: int) -> int:
    """Look at a position. Returns the directions in which piece 0 can leave some piece behind for good."""
    _update_contacts(shapes, scene, at, pieces)
    reach, followed = scene.reach, scene.followed
    for piece in range(pieces):
        reach[piece] = followed[piece] = 0
    reach[0] = EVERY_WAY
    growing = True
    while growing:
        growing = False
        for piece in range(pieces):
            if reach[piece] != followed[piece]:
                followed[piece] = reach[piece]
                ways = np.int64(reach[piece]) * _FOUR_TIMES
                for word in range(pieces + 3 >> 2):
                    scene.reach_words[word] |= scene.contact_words[piece, word] & ways
                growing = True
    common = EVERY_WAY
    for piece in range(pieces):
        common &= reach[piece]
    return ~common >> EVER & (1 << len(shapes.steps)) - 1


@inlined
def find_loose(shapes: Shapes, scene: Scene, pieces: int) -> int:
    """After `exits`: list the loose pieces, and which of them push which. Returns how many there are.

    Row and column k of `pushes` are piece `loose[k]`. The diagonal has the directions that are open to it.
    """
    loose, pushes, words = scene.loose, scene.pushes, scene.push_words
    directions = (1 << len(shapes.steps)) - 1
    count = 0
    for piece in range(pieces):
        loose[count] = piece
        count += ~scene.reach[piece] & directions != 0
    for row in range(count):
        ways = opposite(~scene.reach[loose[row]] & directions)
        for column in range(count):
            pushes[row, column] = scene.contacts[loose[row], loose[column]] & ways
    for middle in range(count):
        for row in range(count):
            if pushes[row, middle]:
                ways = np.int64(pushes[row, middle]) * _FOUR_TIMES
                for word in range(count + 3 >> 2):
                    words[row, word] |= words[middle, word] & ways
    return count
