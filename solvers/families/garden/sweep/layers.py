"""The sweep itself: the frontier's states after each cell, and the arcs that lead to them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from solvers.families.garden.sweep.frontier import MOST_ARCS, TARGET_SHIFT, TURN_SHIFT, VACANT, advance
from solvers.families.garden.sweep.layout import SweepLayout
from solvers.families.garden.sweep.steps import Array
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.kernel import kernel

INTERPRETABLE = True

SLICE = 2**20
_UNCOUNTED = np.empty(0, np.int32)
_MOST_STATES = 2 ** (31 - TARGET_SHIFT)
_UNREACHED = 2**30
_WORTH_RESERVING = 2**20


def reserve(budget: Budget, size: int) -> None:
    if size > _WORTH_RESERVING:
        budget.reserve(size, "the sweep")


class Buffer:
    """An array that is reused for each layer, because touching fresh memory is slow."""

    def __init__(self, dtype: Any, budget: Budget) -> None:
        self._array = np.empty(0, dtype)
        self._budget = budget

    def take(self, size: int) -> Array:
        if size > len(self._array):
            self._array = np.empty(0, self._array.dtype)
            reserve(self._budget, size * self._array.itemsize)
            self._array = np.empty(size + size // 2, self._array.dtype)
        return self._array[:size]

    def filled(self, size: int, value: int) -> Array:
        array = self.take(size)
        for start in range(0, size, 16 * SLICE):
            self._budget.check()
            array[start : start + 16 * SLICE] = value
        return array


@dataclass
class Layer:
    """The states after `swept` cells, and the arcs into them. Valid until the next layer is asked for.

    Setting a state to DEAD drops it from the rest of the sweep.

    Where turns matter, `turns` holds the fewest turns with which each state is reached. An arc's slack is how
    many more than that it arrives with. So the slacks along a raking add up to its turns above par.
    """

    swept: int
    states: Array
    sources: Array
    arcs: Array
    turns: Array = field(default_factory=_UNCOUNTED.view)
    slacks: Array = field(default_factory=_UNCOUNTED.view)


class Frontier(NamedTuple):
    """All that a count needs to go on after `swept` cells. `counts` is by state, slack and limb."""

    swept: int
    states: Array
    turns: Array
    counts: Array


START = Frontier(0, np.zeros(1, np.int64), np.zeros(1, np.int32), np.ones((1, 1, 1), np.int64))


def layers(layout: SweepLayout, budget: Budget, start: Frontier = START) -> Iterator[Layer]:
    """A layer for each step after `start`, ending early with an empty one if there is no raking."""
    state_buffers = Buffer(np.int64, budget), Buffer(np.int64, budget)
    slots, source_buffer, arc_buffer = (Buffer(np.int32, budget) for _ in range(3))
    states = start.states
    for index in range(start.swept, len(layout.steps)):
        most = MOST_ARCS * len(states)
        if most > _MOST_STATES:
            raise Stopped("the sweep has too many states; try --estimate, or ask about a narrower garden")
        table = slots.filled(1 << most.bit_length(), VACANT)
        after = state_buffers[index % 2].take(most)
        sources, arcs = source_buffer.take(most), arc_buffer.take(most)
        found = linked = 0
        for first in range(0, len(states), SLICE):
            budget.check()
            found, linked = advance(
                layout.steps,
                index,
                states[: first + SLICE],
                first,
                table,
                after,
                sources,
                arcs,
                found,
                linked,
            )
        states = after[:found]
        yield Layer(index + 1, states, sources[:linked], arcs[:linked])
        if not found:
            return


def with_turns(plain: Iterable[Layer], budget: Budget, start: Frontier = START) -> Iterator[Layer]:
    """The same layers, with their `turns` and `slacks` filled in."""
    turn_buffers = Buffer(np.int32, budget), Buffer(np.int32, budget)
    slack_buffer = Buffer(np.int32, budget)
    turns = start.turns
    for layer in plain:
        layer.turns = turn_buffers[layer.swept % 2].filled(len(layer.states), _UNREACHED)
        layer.slacks = slack_buffer.take(len(layer.arcs))
        relax(layer.sources, layer.arcs, turns, layer.turns, layer.slacks)
        turns = layer.turns
        yield layer


@kernel
def relax(sources: Array, arcs: Array, before: Array, after: Array, slacks: Array) -> None:
    """Find the fewest turns into each state, and by how many each arc exceeds them."""
    for index in range(len(arcs)):
        target = np.uint32(arcs[index] >> TARGET_SHIFT)
        slacks[index] = before[np.uint32(sources[index])] + (arcs[index] >> TURN_SHIFT & 1)
        after[target] = min(after[target], slacks[index])
    for index in range(len(arcs)):
        slacks[index] -= after[np.uint32(arcs[index] >> TARGET_SHIFT)]


@kernel
def add_along(sources: Array, arcs: Array, slacks: Array, limbs: int, before: Array, after: Array) -> None:
    """Add each source's row to its target's, moved up by the arc's slack if there are slacks."""
    for index in range(len(arcs)):
        source = np.uint32(sources[index])
        target = np.uint32(arcs[index] >> TARGET_SHIFT)
        offset = slacks[index] * limbs if len(slacks) else 0
        for place in range(min(before.shape[1], after.shape[1] - offset)):
            after[target, np.uint64(place + offset)] += before[source, np.uint64(place)]
