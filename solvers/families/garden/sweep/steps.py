"""A garden's rules as one table for each sand cell. The other kernels know no rule.

A pattern is the set of a cell's sides that the stroke crosses. A frontier state is one word: two bits for
each edge that the frontier cuts, and above them flags, which a pattern may mark and may clash with.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.runtime.kernel import inlined, kernel, popcount

INTERPRETABLE = True

Array = NDArray[Any]

# A cell of the ground holds its kind, and above that the sides that the stroke must cross.
STONE, RIPPLE, SAND, GATE = range(4)
KIND_BITS = 2
MARGIN = 2
LEFT, UP, DOWN, RIGHT = 1, 2, 4, 8
PLAIN, WIDE_RAKE, NO_U_TURN = range(3)
FORBIDDEN = -1
STATE_BITS = 63
TOO_WIDE = -1

STEP = np.dtype(
    [
        ("line", np.int64),
        ("column", np.int64),
        ("ends_line", np.bool_),
        ("is_last", np.bool_),
        ("plugs", np.int64),
        ("spent", np.int64),  # Flags that are cleared before this step marks any.
        ("freed", np.int64),  # Flags that are cleared afterwards, for another ring to use.
        ("turns", np.int8, 16),
        ("clash", np.int64, 16),
        ("mark", np.int64, 16),
    ],
    align=True,
)


@inlined
def _kind(ground: Array, y: int, x: int) -> Any:
    return ground[y, x] & (1 << KIND_BITS) - 1


@inlined
def _sand(ground: Array, y: int, x: int) -> Any:
    return _kind(ground, y, x) >= SAND


@inlined
def _has_room(ground: Array, y: int, x: int) -> Any:
    most = 1 if _kind(ground, y, x) == GATE else 2
    return _sand(ground, y, x) and popcount(np.int64(ground[y, x] >> KIND_BITS)) < most


@inlined
def _ring_cell(y: int, x: int, index: int) -> tuple[int, int]:
    """The cells round a stone, clockwise from the upper left."""
    return y + (0x12221000 >> 4 * (index & 7) & 3) - 1, x + (0x00122210 >> 4 * (index & 7) & 3) - 1


@inlined
def _tie_ring(ground: Array, y: int, x: int) -> int:
    """One run takes every edge of an open ring. Returns how many more edges the ring has than a run."""
    cells = edges = 0
    for index in range(8):
        cells += _sand(ground, *_ring_cell(y, x, index))
    for index in range(8):
        here, there = _ring_cell(y, x, index), _ring_cell(y, x, index + 1)
        if _sand(ground, *here) and _sand(ground, *there):
            edges += 1
            if cells < 8:
                level = here[0] == there[0]
                early, late = (here, there) if index < 4 else (there, here)
                ground[early[0], early[1]] |= (RIGHT if level else DOWN) << KIND_BITS
                ground[late[0], late[1]] |= (LEFT if level else UP) << KIND_BITS
    return edges - max(cells - 1, 0)


@inlined
def _allow_patterns(step: Any, ground: Array, rule: int, entry: int, may_end: bool, end_flag: int) -> None:
    y, x = step.line + MARGIN, step.column + MARGIN
    tied = ground[y, x] >> KIND_BITS
    free = LEFT * _has_room(ground, y, x - 1) | RIGHT * _has_room(ground, y, x + 1)
    free |= UP * _has_room(ground, y - 1, x) | DOWN * _has_room(ground, y + 1, x)
    if rule == WIDE_RAKE and _sand(ground, y, x - 1) and _sand(ground, y, x + 1):
        may_end = may_end and not (_sand(ground, y - 1, x) and _sand(ground, y + 1, x))
    for pattern in range(16):
        crossed = pattern | entry if _kind(ground, y, x) == GATE else pattern
        ends = popcount(crossed) == 1
        possible = pattern & tied == tied and not pattern & ~(tied | free)
        turns = crossed & (LEFT | RIGHT) != 0 and crossed & (UP | DOWN) != 0
        allowed = possible and (may_end if ends else popcount(crossed) == 2)
        step.turns[pattern] = turns if allowed else FORBIDDEN
        step.clash[pattern] = step.mark[pattern] = end_flag if ends else 0


@inlined
def _bars_u_turn(ground: Array, rule: int, ahead: tuple[int, int], also_ahead: tuple[int, int]) -> Any:
    return rule == NO_U_TURN or _sand(ground, *ahead) or _sand(ground, *also_ahead)


@inlined
def _bar_u_turns(step: Any, ground: Array, rule: int, flag: int) -> None:
    """A U-turn is three sides of a square. `flag` bars the edge on this cell's right."""
    y, x, plug = step.line + MARGIN, step.column + MARGIN, 3 << 2 * step.column
    step.spent |= flag
    for pattern in range(16):
        if pattern & RIGHT:
            step.clash[pattern] |= flag
    if _bars_u_turn(ground, rule, (y + 1, x), (y + 1, x + 1)):
        step.clash[UP | RIGHT] |= plug << 4
    if _bars_u_turn(ground, rule, (y - 1, x - 1), (y - 1, x)):
        step.clash[LEFT | DOWN] |= plug >> 2
    if _sand(ground, y + 1, x + 1) and _bars_u_turn(ground, rule, (y, x - 1), (y + 1, x - 1)):
        step.mark[DOWN | RIGHT] |= flag
    if _sand(ground, y + 1, x - 1) and _bars_u_turn(ground, rule, (y, x + 1), (y + 1, x + 1)):
        step.mark[LEFT | DOWN] |= flag >> 1


@inlined
def _allow_one_gap(step: Any, flag: int, sides: int) -> None:
    """One run takes all but one edge of a closed ring. `flag` says that one has been left out."""
    for pattern in range(16):
        gaps = popcount(sides & ~pattern)
        if gaps == 2:
            step.turns[pattern] = FORBIDDEN
        elif gaps == 1:
            step.clash[pattern] |= flag
            step.mark[pattern] |= flag


@inlined
def _watch_ring(steps: Array, first: int, sand: int, free: Array) -> bool:
    """Give a flag to the closed ring whose upper left cell is at step `first`, if one is to spare."""
    bit = 0
    while free[bit] > first:
        bit += 1
        if bit == STATE_BITS:
            return False
    for index in range(first, sand):
        down, across = steps[index].line - steps[first].line, steps[index].column - steps[first].column
        if 0 <= across <= 2:
            sides = RIGHT * (down != 1 and across < 2) | DOWN * (across != 1 and down < 2)
            _allow_one_gap(steps[index], 1 << bit, sides)
            if down == 2 and across == 1:
                steps[index].spent |= 1 << bit
                steps[index].freed = 1 << bit
                free[bit] = index + 1
                break
    return True


@inlined
def _list_sand(ground: Array, steps: Array, plugs: int) -> tuple[int, int, int]:
    """Returns the number of sand cells, the gate's colour, and by how many that colour leads."""
    sand = colour = odd = 0
    for y in range(MARGIN, ground.shape[0] - MARGIN):
        for x in range(MARGIN, ground.shape[1] - MARGIN):
            if _sand(ground, y, x):
                step = steps[sand]
                step.line, step.column, step.plugs = y - MARGIN, x - MARGIN, plugs
                step.spent = step.freed = 0
                step.ends_line = step.is_last = True
                if sand:
                    steps[sand - 1].ends_line = steps[sand - 1].line != step.line
                    steps[sand - 1].is_last = False
                sand += 1
                odd += y + x & 1
                colour = y + x & 1 if _kind(ground, y, x) == GATE else colour
    return sand, colour, 2 * odd - sand if colour else sand - 2 * odd


@kernel
def lay_steps(ground: Array, rule: int, entry: int, steps: Array, free: Array) -> int:
    """Fill `steps` and return their number: 0 if there is plainly no raking, or TOO_WIDE.

    `ground` has a margin of stone. The gate is entered by the side `entry`. `free` is scratch space, for
    the step from which each bit of a state is free.
    """
    width = ground.shape[1] - 2 * MARGIN
    end_bit = 2 * width + 2
    bits = end_bit + 1 + (0 if rule == PLAIN else width)
    if bits > STATE_BITS:
        return TOO_WIDE
    sand, colour, lead = _list_sand(ground, steps, (1 << end_bit) - 1)
    if not 0 <= lead <= 1:
        return 0
    for y in range(MARGIN, ground.shape[0] - MARGIN):
        for x in range(MARGIN, ground.shape[1] - MARGIN):
            if _kind(ground, y, x) == RIPPLE and _tie_ring(ground, y, x) < 0:
                return 0
    for index in range(sand):
        step = steps[index]
        may_end = (step.line + step.column + colour + sand) & 1 == 1 and (
            sand == 1 or _kind(ground, step.line + MARGIN, step.column + MARGIN) != GATE
        )
        _allow_patterns(step, ground, rule, entry, may_end, 1 << end_bit)
        if rule != PLAIN:
            _bar_u_turns(step, ground, rule, 2 << end_bit + step.column)
    for bit in range(STATE_BITS):
        free[bit] = sand if bit < bits else 0
    for index in range(sand):
        y, x = steps[index].line + MARGIN + 1, steps[index].column + MARGIN + 1
        closed = _kind(ground, y, x) == RIPPLE and _tie_ring(ground, y, x) > 0
        if closed and not _watch_ring(steps, index, sand, free):
            return TOO_WIDE
    return sand
