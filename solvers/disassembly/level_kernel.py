"""Kernels: the fewest moves to a separation, breadth first.

Each layer is expanded twice: by what one piece pushes, and then by every movable set. The first pass is
cheap, and a way out that it finds spares the second, which can be exponential.
"""

from __future__ import annotations

from typing import NamedTuple

from solvers.disassembly.bodies import Integers, Shapes
from solvers.disassembly.contact_kernel import Scene, contact, exits, find_loose
from solvers.disassembly.position_kernel import (
    COUNT,
    CURRENT,
    DONE,
    FUEL,
    FULL,
    OPEN,
    PAUSED,
    PIECES,
    Positions,
    copy_to_end,
    keep_if_new,
    restart,
    spend,
)
from solvers.runtime.kernel import inlined, lean_kernel

# Entries of `Front.cursor`. The rows from LAYER up to NEXT_LAYER are being expanded.
TESTED, LAYER, NEXT_LAYER, EXPANDING, THOROUGH, DIRECTION, LEADER, SLIDING = range(8)
CURSORS = 8


class Front(NamedTuple):
    """How far the search has come. `chosen` marks the last set tried among the loose pieces.

    `moving` has that set's step for each piece, or 0. SLIDING means that it must be slid again.
    """

    cursor: Integers
    chosen: Integers
    moving: Integers


@inlined
def _next_led_set(scene: Scene, front: Front, loose: int) -> bool:
    """Choose all that the next piece pushes."""
    cursor, way = front.cursor, 1 << front.cursor[DIRECTION]
    for leader in range(cursor[LEADER], loose):
        if scene.pushes[leader, leader] & way:
            for other in range(loose):
                front.chosen[other] = scene.pushes[leader, other] & way
            cursor[LEADER] = leader + 1
            return True
    return False


@inlined
def _next_movable_set(scene: Scene, front: Front, loose: int) -> bool:
    """Choose the next set, in lexical order, that holds all that it pushes. No other subset is visited."""
    chosen, pushes, way = front.chosen, scene.pushes, 1 << front.cursor[DIRECTION]
    for added in range(loose - 1, -1, -1):
        fits = pushes[added, added] & way != 0 and not chosen[added]
        for earlier in range(added if fits else 0):
            fits &= chosen[earlier] != 0 or not pushes[added, earlier] & way
        chosen[added] = way if fits else 0
        if fits:
            for member in range(added + 1):
                for later in range(added + 1, loose):
                    chosen[later] |= chosen[member] & pushes[member, later]
            return True
    return False


@inlined
def _next_set(scene: Scene, front: Front, loose: int) -> bool:
    if front.cursor[THOROUGH]:
        return _next_movable_set(scene, front, loose)
    return _next_led_set(scene, front, loose)


@inlined
def _is_blocked(shapes: Shapes, scene: Scene, front: Front, at: Integers, pieces: int) -> bool:
    for piece in range(pieces):
        for other in range(pieces if front.moving[piece] else 0):
            if not front.moving[other]:
                shift = at[piece] - at[other]
                ways = contact(shapes, scene.remembered, scene.shape[piece], scene.shape[other], shift)
                if ways >> front.cursor[DIRECTION] & 1:
                    return True
    return False


@inlined
def _slide(shapes: Shapes, scene: Scene, positions: Positions, front: Front, loose: int) -> bool:
    """Keep each position along the chosen set's way. False if the table filled up first."""
    at, pieces, parent = positions.at, positions.tally[PIECES], front.cursor[EXPANDING]
    for piece in range(pieces):
        front.moving[piece] = 0
    for member in range(loose):
        if front.chosen[member]:
            front.moving[scene.loose[member]] = shapes.steps[front.cursor[DIRECTION]]
    row = parent
    while positions.tally[COUNT] < len(at):
        spend(positions)
        row = copy_to_end(positions, row)
        for piece in range(pieces):
            at[row, piece] += front.moving[piece]
        keep_if_new(positions, parent)
        if _is_blocked(shapes, scene, front, at[row], pieces):
            return True
    return False


@inlined
def _advance(cursor: Integers, count: int) -> None:
    cursor[EXPANDING], cursor[DIRECTION] = cursor[EXPANDING] + 1, 0
    if cursor[EXPANDING] == cursor[NEXT_LAYER]:
        if cursor[THOROUGH]:
            cursor[LAYER], cursor[NEXT_LAYER] = cursor[NEXT_LAYER], count
        cursor[EXPANDING], cursor[THOROUGH] = cursor[LAYER], 1 - cursor[THOROUGH]


@inlined
def _expand(shapes: Shapes, scene: Scene, positions: Positions, front: Front) -> int:
    """Go on adding the moves from one position. PAUSED if it stops to have them tested."""
    cursor, tally = front.cursor, positions.tally
    exits(shapes, scene, positions.at[cursor[EXPANDING]], tally[PIECES])
    loose = find_loose(shapes, scene, tally[PIECES])
    while cursor[DIRECTION] < len(shapes.steps):
        if tally[FUEL] < 0:
            return PAUSED
        if cursor[SLIDING] or _next_set(scene, front, loose):
            cursor[SLIDING] = not _slide(shapes, scene, positions, front, loose)
            if cursor[SLIDING]:
                return FULL
        else:
            cursor[DIRECTION], cursor[LEADER] = cursor[DIRECTION] + 1, 0
            for member in range(loose):
                front.chosen[member] = 0
    _advance(cursor, tally[COUNT])
    return DONE


@lean_kernel
def search_exit(shapes: Shapes, scene: Scene, positions: Positions, front: Front) -> int:
    """From the first row. If OPEN, the current position is a nearest one at which pieces separate."""
    cursor, tally = front.cursor, positions.tally
    if not cursor[NEXT_LAYER]:
        restart(scene, positions, tally[PIECES])
        cursor[NEXT_LAYER] = 1
    while tally[FUEL] >= 0:
        spend(positions)
        if cursor[TESTED] < tally[COUNT]:
            tally[CURRENT] = cursor[TESTED]
            cursor[TESTED] += 1
            if exits(shapes, scene, positions.at[tally[CURRENT]], tally[PIECES]):
                return OPEN
        elif cursor[EXPANDING] == tally[COUNT]:
            return DONE
        elif _expand(shapes, scene, positions, front) == FULL:
            return FULL
    return PAUSED
