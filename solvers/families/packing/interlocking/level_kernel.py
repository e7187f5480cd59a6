"""The level of a cut, by breadth-first search over a table of the offsets at which two pieces collide.

It is built to judge a million similar cuts, and gives up on any that rattle. What it finds is confirmed
by `disassembly`, with which it shares no code.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.runtime.kernel import inlined, popcount, trailing_zeros

Numbers = NDArray[np.int64]

# Marks the offsets at which one piece has just left the other's box.
RIM = -1

# A word holds a set of pieces for each of the three axes, so that one pass closes all three relations.
_FIELD = 21
_EACH_AXIS = 1 | 1 << _FIELD | 1 << 2 * _FIELD
_WHOLE_FIELD = (1 << _FIELD) - 1
_FOR_EVER = 1 << 30
_SLOT_BITS = 12
_MOST_POSITIONS = 1 << _SLOT_BITS - 1
_MOST_GROUPS = 128

_PAIR = np.dtype([("first", np.uint8), ("second", np.uint8)])
_POSITION = np.dtype([("key", np.uint64), ("depth", np.int32), ("slot", np.uint32)])


class Collisions(NamedTuple):
    """`overlaps[centres[i, j] + offset]` counts the cells shared by pieces i < j once j moves `offset`."""

    overlaps: NDArray[np.int16]
    centres: Numbers
    strides: tuple[int, int, int]


class Walk(NamedTuple):
    """Scratch space. A position is a row of `entries`: where each pair of pieces stands in `overlaps`.

    Its key is linear in the pieces' offsets, and the same wherever the whole stands.
    """

    pairs: NDArray[np.void]
    entries: NDArray[np.uint32]
    positions: NDArray[np.void]
    slots: NDArray[np.uint16]
    weights: NDArray[np.uint64]
    pushes: Numbers
    groups: Numbers


def new_walk(pieces: int) -> Walk:
    return Walk(
        pairs=np.zeros(math.comb(pieces, 2), _PAIR),
        entries=np.zeros((_MOST_POSITIONS, math.comb(pieces, 2)), np.uint32),
        positions=np.zeros(_MOST_POSITIONS, _POSITION),
        slots=np.zeros(1 << _SLOT_BITS, np.uint16),
        weights=np.random.PCG64(0).random_raw(pieces),
        pushes=np.zeros(pieces, np.int64),
        groups=np.zeros(_MOST_GROUPS, np.int64),
    )


@inlined
def first_separation(table: Collisions, walk: Walk, part: int) -> tuple[int, int, int]:
    """The level of the set of pieces `part`, how many positions were seen, and the pieces that then leave.

    The level is 0 if they are stuck, and also if they rattle too freely to be worth following.
    """
    pairs = _start(table, walk, part)
    # As plain literals, these would have numba compile each helper twice.
    seen, at = int(np.int64(1)), int(np.int64(0))
    while at < seen and _find_pushes(table, walk, at, pairs):
        rigid = _close_pushes(walk, part)
        crowded = False
        for axis in range(3):
            if rigid >> axis * _FIELD & part == part:
                continue
            stride = table.strides[axis]
            groups = _list_groups(walk, axis, part)
            crowded |= groups == _MOST_GROUPS
            for index in range(1, groups):
                group = walk.groups[index]
                if group == part:
                    continue
                room = _room(table, walk, at, pairs, group, stride)
                if room == _FOR_EVER:
                    return walk.positions[at]["depth"] + 1, seen, group
                if seen + room > _MOST_POSITIONS:
                    return 0, seen, 0
                weight = _weight(walk, group, part)
                for step in range(1, room + 1):
                    if _is_new(walk, walk.positions[at]["key"] + weight * np.uint64(step * stride), seen):
                        _queue(walk, at, pairs, group, step * stride, seen)
                        seen += 1
        if crowded:
            break
        at += 1
    return 0, seen, 0


@inlined
def looseness(walk: Walk) -> int:
    """How often, over the three axes, one piece fails to push another in the position last examined."""
    missing = 0
    for pushed in walk.pushes:
        missing += 3 * len(walk.pushes) - popcount(pushed)
    return missing


@inlined
def _start(table: Collisions, walk: Walk, part: int) -> int:
    """List the pairs of pieces in `part`, all at home in the first position. Returns how many."""
    pairs = 0
    for second in range(len(walk.pushes)):
        for first in range(second):
            if part >> first & part >> second & 1:
                walk.pairs[pairs]["first"] = first
                walk.pairs[pairs]["second"] = second
                walk.entries[0, pairs] = table.centres[first, second]
                pairs += 1
    return pairs


@inlined
def _find_pushes(table: Collisions, walk: Walk, at: int, pairs: int) -> bool:
    """Note what each piece bumps into on a step up each axis. False if the position is off the table."""
    overlaps, pushes = table.overlaps, walk.pushes
    for piece in range(len(pushes)):
        pushes[piece] = _EACH_AXIS << piece
    for pair in range(pairs):
        entry = walk.entries[at, pair]
        if overlaps[entry] == RIM:
            return False
        ahead = behind = 0
        for axis in range(3):
            ahead |= (overlaps[np.uint64(entry + table.strides[axis])] > 0) << axis * _FIELD
            behind |= (overlaps[np.uint64(entry - table.strides[axis])] > 0) << axis * _FIELD
        first, second = walk.pairs[pair]["first"], walk.pairs[pair]["second"]
        pushes[second] |= ahead << first
        pushes[first] |= behind << second
    return True


@inlined
def _close_pushes(walk: Walk, part: int) -> int:
    """Add all that each piece pushes by way of others. Returns what every piece of `part` pushes."""
    pushes = walk.pushes
    rigid, middles = -1, part
    while middles:
        middle = trailing_zeros(middles)
        middles &= middles - 1
        onward = pushes[np.uint64(middle)]
        rigid, pushers = -1, part
        while pushers:
            piece = np.uint64(trailing_zeros(pushers))
            pushers &= pushers - 1
            pushes[piece] |= onward & (pushes[piece] >> middle & _EACH_AXIS) * _WHOLE_FIELD
            rigid &= pushes[piece]
    return rigid


@inlined
def _list_groups(walk: Walk, axis: int, part: int) -> int:
    """List, once each, the sets of pieces that push nothing outside themselves. Returns how many."""
    found = 1
    while part:
        piece = trailing_zeros(part)
        part &= part - 1
        pushed = walk.pushes[piece] >> axis * _FIELD & _WHOLE_FIELD
        for index in range(found):
            added = pushed & ~walk.groups[index]
            if added & -added == 1 << piece and found < _MOST_GROUPS:
                walk.groups[found] = walk.groups[index] | pushed
                found += 1
    return found


@inlined
def _sense(walk: Walk, pair: int, group: int) -> int:
    """Which way a pair's offset goes when `group` moves: 1, -1, or 0 if they keep together."""
    first, second = walk.pairs[pair]["first"], walk.pairs[pair]["second"]
    return int((group >> second & 1) - (group >> first & 1))


@inlined
def _room(table: Collisions, walk: Walk, at: int, pairs: int, group: int, stride: int) -> int:
    """How many steps a group can take, given that it can take one."""
    room = _FOR_EVER
    for pair in range(pairs):
        shift = stride * _sense(walk, pair, group)
        entry = walk.entries[at, pair] + shift
        steps = 0
        if shift:
            while table.overlaps[np.uint64(entry)] == 0:
                entry += shift
                steps += 1
            if table.overlaps[np.uint64(entry)] != RIM:
                room = steps if steps < room else room
                if room == 1:
                    break
    return room


@inlined
def _weight(walk: Walk, group: int, part: int) -> np.uint64:
    """What a position's key gains for each unit of offset by which `group` moves."""
    # The lowest piece counts as standing still.
    others_move = group & part & -part
    moving = part ^ group if others_move else group
    weight = np.uint64(0)
    while moving:
        weight += walk.weights[trailing_zeros(moving)]
        moving &= moving - 1
    return np.uint64(0) - weight if others_move else weight


@inlined
def _is_new(walk: Walk, key: np.uint64, seen: int) -> bool:
    """Whether no position has this key; if so it becomes the key of position `seen`.

    The slots are never cleared: one is in use only if it names a known position that names it back.
    """
    slot = key >> np.uint64(64 - _SLOT_BITS)
    while walk.slots[slot] < seen and walk.positions[walk.slots[slot]]["slot"] == slot:
        if walk.positions[walk.slots[slot]]["key"] == key:
            return False
        slot = (slot + np.uint64(1)) & np.uint64((1 << _SLOT_BITS) - 1)
    walk.slots[slot] = seen
    walk.positions[seen]["slot"] = slot
    walk.positions[seen]["key"] = key
    return True


@inlined
def _queue(walk: Walk, at: int, pairs: int, group: int, offset: int, seen: int) -> None:
    """Make position `seen` the one that follows position `at` when `group` moves by `offset`."""
    for pair in range(pairs):
        walk.entries[seen, pair] = walk.entries[at, pair] + offset * _sense(walk, pair, group)
    walk.positions[seen]["depth"] = walk.positions[at]["depth"] + 1
