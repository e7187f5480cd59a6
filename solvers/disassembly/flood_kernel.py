"""Kernels: whether pieces come apart at all, by visiting the positions that they reach.

Any move can be made as single steps of smallest movable sets, so only those are tried. And since every
move can be undone, it does not matter which separation is taken.
"""

from __future__ import annotations

from typing import NamedTuple

from solvers.disassembly.bodies import Bodies, Integers, Shapes
from solvers.disassembly.contact_kernel import EVER, Scene, exits, find_loose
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
from solvers.runtime.kernel import inlined, lean_kernel, trailing_zeros

# What is known of an assembly. Nothing leaves one that is LOCKED; one that is STUCK loses some pieces first.
# One is DOUBTFUL if the pieces that stay together might all find groups.
LOCKED, STUCK, DOUBTFUL, LEVEL_ONE, DEEPER, UNKNOWN = range(6)
# Entries of `Sieve.cursor`.
ROW, SIDES, FLOODING = range(3)
# A body's group is a number if all copies of its piece may be in it, or one of these.
NO_GROUP, SOME_GROUP = 0, -1


class Sieve(NamedTuple):
    """Assemblies as `rows` of bodies, padded with -1, and what is found for each.

    The present one's pieces are `body` at `offset`. Sides still to take apart are stretches of those, with
    a stack of their `ends`. For a stuck assembly, `reached` is how many positions the stuck side has.
    """

    rows: Integers
    groups: Integers
    verdicts: Integers
    reached: Integers
    body: Integers
    offset: Integers
    ends: Integers
    cursor: Integers


@inlined
def _flood(shapes: Shapes, scene: Scene, positions: Positions) -> int:
    """Breadth first, so that pieces that rattle do not lead it astray. If OPEN, it stands at a way out."""
    tally, pushes, pieces = positions.tally, scene.pushes, positions.tally[PIECES]
    while tally[CURRENT] < tally[COUNT]:
        if tally[FUEL] < 0:
            return PAUSED
        if tally[COUNT] + len(shapes.steps) * pieces >= len(positions.at):
            return FULL
        spend(positions)
        current = tally[CURRENT]
        if exits(shapes, scene, positions.at[current], pieces):
            return OPEN
        tally[CURRENT] += 1
        loose = find_loose(shapes, scene, pieces)
        for leader in range(loose):
            # A smallest set is led by its first piece, and all that the leader pushes push it in turn.
            ways = pushes[leader, leader] & 0xFF
            for other in range(loose):
                ways &= ~pushes[leader, other] | (pushes[other, leader] if other >= leader else 0)
            while ways:
                direction = trailing_zeros(ways)
                ways &= ways - 1
                row = copy_to_end(positions, current)
                for other in range(leader, loose):
                    if pushes[leader, other] >> direction & 1:
                        positions.at[row, scene.loose[other]] += shapes.steps[direction]
                keep_if_new(positions, current)
    return DONE


@inlined
def _load_row(bodies: Bodies, sieve: Sieve) -> None:
    pieces = 0
    for body in sieve.rows[sieve.cursor[ROW]]:
        if body >= 0:
            sieve.body[pieces], sieve.offset[pieces] = body, bodies.offset[body]
            pieces += 1
    sieve.ends[1] = pieces
    sieve.cursor[SIDES] = 1


@inlined
def _needs_no_search(sieve: Sieve, start: int, end: int) -> bool:
    group = sieve.groups[sieve.body[start]]
    for piece in range(start, end):
        if sieve.groups[sieve.body[piece]] != group:
            return False
    return group > 0 or end - start == 1


@inlined
def _load_side(bodies: Bodies, scene: Scene, positions: Positions, sieve: Sieve, start: int, end: int) -> None:
    for piece in range(start, end):
        scene.shape[piece - start] = bodies.shape[sieve.body[piece]]
        positions.at[0, piece - start] = sieve.offset[piece]
    restart(scene, positions, end - start)


@inlined
def _split_side(shapes: Shapes, scene: Scene, positions: Positions, sieve: Sieve, start: int, end: int) -> None:
    """Put the pieces that go with piece 0 before the others, and make two sides of them."""
    at, body, offset = positions.at[positions.tally[CURRENT]], sieve.body, sieve.offset
    common = 0xFFFF
    for piece in range(end - start):
        common &= scene.reach[piece]
    way = 1 << EVER + trailing_zeros(~common >> EVER)
    middle = start
    for piece in range(start, end):
        offset[piece] = at[piece - start]
        if scene.reach[piece - start] & way:
            body[piece], body[middle] = body[middle], body[piece]
            offset[piece], offset[middle] = offset[middle], offset[piece]
            middle += 1
    sieve.ends[sieve.cursor[SIDES]], sieve.ends[sieve.cursor[SIDES] + 1] = middle, end
    sieve.cursor[SIDES] += 1


@inlined
def _stuck_verdict(sieve: Sieve, start: int, end: int) -> int:
    for piece in range(start, end):
        if sieve.groups[sieve.body[piece]] == NO_GROUP:
            return STUCK
    return DOUBTFUL


@lean_kernel
def sift(bodies: Bodies, scene: Scene, positions: Positions, sieve: Sieve) -> int:
    """Give each row its verdict. Returns DONE, or PAUSED or FULL to be called again."""
    cursor, verdicts = sieve.cursor, sieve.verdicts
    while cursor[ROW] < len(sieve.rows):
        row = cursor[ROW]
        if not cursor[SIDES]:
            _load_row(bodies, sieve)
        start, end = sieve.ends[cursor[SIDES] - 1], sieve.ends[cursor[SIDES]]
        whole = verdicts[row] == UNKNOWN
        if not whole and _needs_no_search(sieve, start, end):
            cursor[SIDES] -= 1
        else:
            if not cursor[FLOODING]:
                _load_side(bodies, scene, positions, sieve, start, end)
            outcome = _flood(bodies.shapes, scene, positions)
            cursor[FLOODING] = outcome in (PAUSED, FULL)
            if cursor[FLOODING]:
                return outcome
            if outcome == OPEN:
                if whole:
                    verdicts[row] = DEEPER if positions.tally[CURRENT] else LEVEL_ONE
                _split_side(bodies.shapes, scene, positions, sieve, start, end)
            else:
                verdicts[row] = LOCKED if whole else _stuck_verdict(sieve, start, end)
                sieve.reached[row] = positions.tally[COUNT]
                cursor[SIDES] = 0
        cursor[ROW] += not cursor[SIDES]
    return DONE
