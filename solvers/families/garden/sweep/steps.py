"""Compile a garden's rules into a table for each sand cell, so that the other kernels need know no rule.

A pattern is the set of a cell's sides that the stroke crosses. A cell's step says, for each pattern, whether
it is forbidden and whether it turns.

A frontier state is one word: two bits for each edge that the frontier cuts, and flags above them. Flags carry
the rules that span several cells: one free end, no U-turns, one gap in a ripple's ring. A pattern sets the
flags in its `mark`, and cannot be used in a state that has any bit of its `clash`.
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
LEFT = 1
UP = 2
DOWN = 4
RIGHT = 8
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
    return ground[y, x] & ((1 << KIND_BITS) - 1)


@inlined
def _sand(ground: Array, y: int, x: int) -> Any:
    return _kind(ground, y, x) >= SAND


@inlined
def _has_room(ground: Array, y: int, x: int) -> Any:
    """Whether a cell is sand that can take another edge, beside those that it is already forced to."""
    most = 1 if _kind(ground, y, x) == GATE else 2
    return _sand(ground, y, x) and popcount(np.int64(ground[y, x] >> KIND_BITS)) < most


@inlined
def _ring_cell(y: int, x: int, index: int) -> tuple[int, int]:
    """The cells round a stone, clockwise from the upper left."""
    # Each hexadecimal digit, from the right, is one cell's offset plus one.
    digit = 4 * (index & 7)
    return y + ((0x12221000 >> digit) & 3) - 1, x + ((0x00122210 >> digit) & 3) - 1


@inlined
def _tie_ring(ground: Array, y: int, x: int) -> int:
    """If the ring of sand round a ripple stone is open, force the stroke along all its edges.

    Returns the ring's edges less those of one run: 1 if it is closed, 0 if open, negative if in pieces.
    """
    cells = edges = 0
    for index in range(8):
        cells += _sand(ground, *_ring_cell(y, x, index))
    for index in range(8):
        here, there = _ring_cell(y, x, index), _ring_cell(y, x, index + 1)
        if _sand(ground, *here) and _sand(ground, *there):
            edges += 1
            if cells < 8:
                is_horizontal = here[0] == there[0]
                early, late = (here, there) if index < 4 else (there, here)
                ground[early[0], early[1]] |= (RIGHT if is_horizontal else DOWN) << KIND_BITS
                ground[late[0], late[1]] |= (LEFT if is_horizontal else UP) << KIND_BITS
    return edges - max(cells - 1, 0)


@inlined
def _allow_patterns(step: Any, ground: Array, rule: int, entry: int, may_end: bool, end_flag: int) -> None:
    """Fill in the patterns that a cell allows, given its neighbours and the edges that are forced."""
    y, x = step.line + MARGIN, step.column + MARGIN
    tied = ground[y, x] >> KIND_BITS
    free = 0
    if _has_room(ground, y, x - 1):
        free |= LEFT
    if _has_room(ground, y, x + 1):
        free |= RIGHT
    if _has_room(ground, y - 1, x):
        free |= UP
    if _has_room(ground, y + 1, x):
        free |= DOWN
    if rule == WIDE_RAKE and _sand(ground, y, x - 1) and _sand(ground, y, x + 1):
        may_end = may_end and not (_sand(ground, y - 1, x) and _sand(ground, y + 1, x))
    for pattern in range(16):
        crossed = pattern | entry if _kind(ground, y, x) == GATE else pattern
        ends = popcount(crossed) == 1
        possible = (pattern & tied) == tied and not pattern & ~(tied | free)
        turns = (crossed & (LEFT | RIGHT)) != 0 and (crossed & (UP | DOWN)) != 0
        allowed = possible and (may_end if ends else popcount(crossed) == 2)
        step.turns[pattern] = turns if allowed else FORBIDDEN
        step.clash[pattern] = step.mark[pattern] = end_flag if ends else 0


@inlined
def _bars_u_turn(ground: Array, rule: int, ahead: tuple[int, int], also_ahead: tuple[int, int]) -> Any:
    return rule == NO_U_TURN or _sand(ground, *ahead) or _sand(ground, *also_ahead)


@inlined
def _bar_u_turns(step: Any, ground: Array, rule: int, flag: int) -> None:
    """Forbid the U-turns at a cell. A U-turn is three sides of a square.

    A state that has `flag` may not use the edge on this cell's right.
    """
    y, x = step.line + MARGIN, step.column + MARGIN
    plug = 3 << (2 * step.column)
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
    """Let a closed ring leave out only one edge. `sides` are this cell's, and `flag` records the gap."""
    for pattern in range(16):
        gaps = popcount(sides & ~pattern)
        if gaps == 2:
            step.turns[pattern] = FORBIDDEN
        elif gaps == 1:
            step.clash[pattern] |= flag
            step.mark[pattern] |= flag


@inlined
def _watch_ring(steps: Array, first: int, sand: int, free: Array) -> bool:
    """Give a flag to the closed ring whose upper left cell is step `first`. False if no bit is free."""
    bit = 0
    while free[bit] > first:
        bit += 1
        if bit == STATE_BITS:
            return False
    for index in range(first, sand):
        down = steps[index].line - steps[first].line
        across = steps[index].column - steps[first].column
        if 0 <= across <= 2:
            sides = 0
            if down != 1 and across < 2:
                sides |= RIGHT
            if across != 1 and down < 2:
                sides |= DOWN
            _allow_one_gap(steps[index], 1 << bit, sides)
            if down == 2 and across == 1:
                steps[index].spent |= 1 << bit
                steps[index].freed = 1 << bit
                free[bit] = index + 1
                break
    return True


@inlined
def _list_sand(ground: Array, steps: Array, plugs: int) -> tuple[int, int, int]:
    """Start a step for each sand cell.

    Returns their number, the gate's chequerboard colour, and how many more cells have it than the other.
    """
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
                odd += (y + x) & 1
                if _kind(ground, y, x) == GATE:
                    colour = (y + x) & 1

    lead = 2 * odd - sand if colour else sand - 2 * odd
    return sand, colour, lead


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
        has_end_colour = (step.line + step.column + colour + sand) & 1 == 1
        is_gate = _kind(ground, step.line + MARGIN, step.column + MARGIN) == GATE
        may_end = has_end_colour and (sand == 1 or not is_gate)
        _allow_patterns(step, ground, rule, entry, may_end, 1 << end_bit)
        if rule != PLAIN:
            _bar_u_turns(step, ground, rule, 2 << (end_bit + step.column))
    for bit in range(STATE_BITS):
        free[bit] = sand if bit < bits else 0
    for index in range(sand):
        y, x = steps[index].line + MARGIN + 1, steps[index].column + MARGIN + 1
        closed = _kind(ground, y, x) == RIPPLE and _tie_ring(ground, y, x) > 0
        if closed and not _watch_ring(steps, index, sand, free):
            return TOO_WIDE
    return sand
