"""Lower bounds on the turns still to come, with which a sweep for cheap rakings drops nearly every state.

The bounds come from a relaxation that allows loops. A state is then only the set of frontier edges in use, so
a backward sweep can fill a dense table, with the fewest turns that finish from each such set.
"""

from typing import NamedTuple

import numpy as np

from solvers.families.garden.sweep.layers import Layer
from solvers.families.garden.sweep.layout import SweepLayout
from solvers.families.garden.sweep.steps import FORBIDDEN, Array
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, kernel

_ROOM = 2**29
_WIDEST = 22
# More turns than a garden has cells, with room to add to it in 16 bits.
HOPELESS = 60_000
_HOPELESS_BYTE = 255


class Table(NamedTuple):
    """The turns to come are at least `base`, plus a byte for each set of edges that the frontier uses."""

    base: int
    extra: Array


class TurnBounds(NamedTuple):
    """A bound for the whole garden, and tables for the states after as many steps as there is room for."""

    turns: int
    tables: dict[int, Table]

    def turns_to_come(self, layer: Layer) -> Array:
        """A bound for each state: HOPELESS if it cannot finish, and 0 if there is no table."""
        turns = np.zeros(len(layer.states), np.int32)
        if table := self.tables.get(layer.swept):
            look_up(layer.states, *table, turns)
        return turns


NO_BOUNDS = TurnBounds(0, {})


def has_turn_bounds(layout: SweepLayout) -> bool:
    """Whether bounds are worth making. They ignore rules on U-turns, which leave few states anyway."""
    return layout.rule == "plain" and layout.width <= _WIDEST and _spacing(layout, _ROOM) <= layout.width


def turn_bounds(layout: SweepLayout, budget: Budget) -> TurnBounds:
    size = 2 << layout.width
    spacing = _spacing(layout, max(1, min(_ROOM, budget.bytes_left // 2)))
    budget.reserve(size * (len(layout.steps) // spacing + 8), "the table of bounds")
    tables = {}
    after = np.full(size, HOPELESS, np.uint16)
    before = np.empty(size, np.uint16)
    after[0] = 0
    for index in reversed(range(len(layout.steps))):
        budget.check()
        budget.report("bounding the turns", len(layout.steps) - index, len(layout.steps))
        if (index + 1) % spacing == 0:
            tables[index + 1] = _table(after)
        if layout.steps[index]["ends_line"]:
            # Undo the shift of the plugs at the end of a line.
            before[: size // 2], before[size // 2 :] = after[::2], HOPELESS
            after, before = before, after
        before.fill(HOPELESS)
        step_back(layout.steps, index, after, before)
        after, before = before, after
    return TurnBounds(int(after[0]), tables)


def _table(turns: Array) -> Table:
    extra = np.empty(len(turns), np.uint8)
    return Table(pack(turns, extra), extra)


def _spacing(layout: SweepLayout, room: int) -> int:
    """Keep a table after every so many steps, so that they all fit in `room` bytes."""
    return 1 + (len(layout.steps) << (layout.width + 1)) // room


@kernel
def step_back(steps: Array, index: int, after: Array, before: Array) -> None:
    """Fill `before`, which starts HOPELESS, with the fewest turns to come before step `index`.

    Both tables are indexed by a bit for each frontier edge.
    """
    step = steps[index]
    low = np.uint64(1 << step.column)
    blocks = np.uint64(len(before) >> (step.column + 2))
    for pattern in range(16):
        if step.turns[pattern] == FORBIDDEN:
            continue
        turns = np.uint16(step.turns[pattern])
        entering = low * np.uint64(pattern & 3)
        leaving = low * np.uint64(pattern >> 2)
        for block in range(blocks):
            base = np.uint64(block) * low * np.uint64(4)
            for place in range(low):
                at = base + np.uint64(place)
                before[at + entering] = min(before[at + entering], np.uint16(after[at + leaving] + turns))


@inlined
def _edges_in_use(state: int) -> int:
    """Squeeze each two-bit plug into one bit, which is set if the edge is used."""
    bits = (state | state >> 1) & 0x5555555555555555
    bits = (bits | bits >> 1) & 0x3333333333333333
    bits = (bits | bits >> 2) & 0x0F0F0F0F0F0F0F0F
    bits = (bits | bits >> 4) & 0x00FF00FF00FF00FF
    bits = (bits | bits >> 8) & 0x0000FFFF0000FFFF
    return (bits | bits >> 16) & 0xFFFFFFFF


@kernel
def pack(turns: Array, extra: Array) -> int:
    """Store in `extra` how far each entry exceeds the smallest, capped to a byte. Returns the smallest."""
    base = np.uint16(HOPELESS)
    for index in range(len(turns)):
        base = min(base, turns[index])
    for index in range(len(turns)):
        above = min(np.uint16(turns[index] - base), np.uint16(_HOPELESS_BYTE - 1))
        extra[index] = np.uint8(above) if turns[index] < HOPELESS else np.uint8(_HOPELESS_BYTE)
    return int(base)


@kernel
def look_up(states: Array, base: int, extra: Array, turns: Array) -> None:
    """The fewest turns that can still come after each state."""
    for index in range(len(states)):
        above = extra[_edges_in_use(states[index]) & (len(extra) - 1)]
        turns[index] = HOPELESS if above == _HOPELESS_BYTE else base + above
