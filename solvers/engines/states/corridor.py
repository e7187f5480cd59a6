"""All the plans up to a cost: counted without listing them, or listed with no dead ends."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.engines.states.distances import distances_to_goal, edges_from
from solvers.engines.states.meeting import Meeting
from solvers.engines.states.programs import Indices
from solvers.engines.states.system import States
from solvers.runtime.budget import Budget

_STATES_REMEMBERED = 2**16


class _Layer(NamedTuple):
    """The states that the start of a plan reaches at one cost, and in how many ways, as Python's integers."""

    cost: int
    indices: Indices
    ways: NDArray[Any]


class _Step(NamedTuple):
    """A move, and the state after it: as it really is, and by its index in the table."""

    least_to_finish: int
    move: int
    cost: int
    state: bytes
    entry: int


class Corridor:
    """The states that lie on plans of cost at most `most`. The meeting has found the cheapest of those."""

    def __init__(self, meeting: Meeting, most: int, budget: Budget) -> None:
        meeting.cover(most)
        self._wave, self._budget = meeting.forward, budget
        self._least = int(meeting.least)
        self._distances = distances_to_goal(self._wave, meeting.space.goal, budget, most - self._least)

    def histogram(self, most: int) -> dict[int, int]:
        counts = {}
        for cost, indices, ways in self._layers(most):
            if count := ways[self._distances[indices] == 0].sum():
                counts[cost] = count
        return counts

    def plans(self, start: States, fewest: int, most: int) -> Iterator[list[int]]:
        """The numbers of the moves of each plan, depth first, with the cheapest finish tried first."""
        if self._distances[0] == 0:
            if fewest <= 0:
                yield []
            return
        can_finish = self._finishing(fewest, most)
        steps_from = lru_cache(_STATES_REMEMBERED)(self._steps_from)
        moves: list[int] = []
        stack = [(0, iter(steps_from(start.tobytes())))]
        while stack:
            self._budget.check()
            spent, steps = stack[-1]
            step = next(steps, None)
            del moves[len(stack) - 1 :]
            if step is None:
                stack.pop()
            elif can_finish(step.entry, spent + step.cost):
                moves.append(step.move)
                if step.least_to_finish == step.cost:
                    yield moves.copy()
                else:
                    stack.append((spent + step.cost, iter(steps_from(step.state))))

    def _steps_from(self, state: bytes) -> list[_Step]:
        direction = self._wave.direction
        steps = []
        states = np.frombuffer(state, np.uint64).reshape(1, -1).copy()
        for cost in direction.costs:
            for made in direction.successors(states, cost):
                indices = self._wave.table.find(direction.canonical(made.states))
                for after, move, index in zip(made.states, made.origins[:, 1], indices, strict=True):
                    if index >= 0:
                        least = cost + int(self._distances[index])
                        steps.append(_Step(least, int(move), cost, after.tobytes(), int(index)))
        return sorted(steps)

    def _finishing(self, fewest: int, most: int) -> Callable[[int, int], bool]:
        """Whether a plan within the costs passes through a state after so much is spent."""
        distances = self._distances
        if fewest <= self._least:
            return lambda index, spent: bool(spent + distances[index] <= most)
        live: defaultdict[int, set[int]] = defaultdict(set)
        for spent, indices in reversed([layer[:2] for layer in self._layers(most)]):
            if spent >= fewest:
                live[spent].update(indices.tolist())
            for cost, positions, targets in edges_from(self._wave, indices, self._budget):
                pairs = zip(indices[positions].tolist(), targets.tolist(), strict=True)
                live[spent].update(source for source, target in pairs if target in live[spent + cost])
        return lambda index, spent: index in live[spent]

    def _layers(self, most: int) -> Iterator[_Layer]:
        arriving = {0: [_Layer(0, np.zeros(1, np.int32), np.ones(1, object))]}
        while arriving:
            layer = _merged(arriving.pop(min(arriving)))
            self._budget.report("Counting plans", layer.cost, most)
            yield layer
            for cost, positions, targets in edges_from(self._wave, layer.indices, self._budget):
                spent = layer.cost + cost
                is_useful = self._distances[targets] <= most - spent
                if is_useful.any():
                    part = _Layer(spent, targets[is_useful], layer.ways[positions[is_useful]])
                    arriving.setdefault(spent, []).append(part)


def _merged(parts: list[_Layer]) -> _Layer:
    indices, positions = np.unique(np.concatenate([part.indices for part in parts]), return_inverse=True)
    ways = np.zeros(len(indices), object)
    np.add.at(ways, positions, np.concatenate([part.ways for part in parts]))
    return _Layer(parts[0].cost, indices, ways)
