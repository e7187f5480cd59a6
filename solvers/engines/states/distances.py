"""How far each state of a wave is from the goal, by a search back along the moves between them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.engines.states.programs import Indices, Sieve
from solvers.engines.states.table import reserve
from solvers.engines.states.wave import SLICE, Wave
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import lean_kernel

INTERPRETABLE = True
# The distance of a state that cannot reach the goal. No plan that can be found costs as much.
FAR = 2**61
_STATES_A_SLICE = 2**16


class Edges(NamedTuple):
    """Moves of one cost, each from one of some given states, by position, to an index of the table."""

    cost: int
    positions: Indices
    targets: Indices


def edges_from(wave: Wave, indices: Indices, budget: Budget) -> Iterator[Edges]:
    """Those that stay within the wave's table."""
    for first in range(0, len(indices), SLICE):
        states = wave.table.states[indices[first : first + SLICE]]
        for cost in wave.direction.costs:
            budget.check()
            for made in wave.direction.canonical_successors(states, cost):
                targets = wave.table.find(made.states)
                is_known = targets >= 0
                yield Edges(cost, made.origins[is_known, 0] + np.int32(first), targets[is_known])


def distances_to_goal(wave: Wave, goal: Sieve, budget: Budget, slack: int = FAR) -> NDArray[np.int64]:
    """By the moves that reach their state at no more than `slack` above its least cost."""
    size = wave.table.size
    reserve(budget, 17 * size)
    distances = np.full(size, FAR, np.int64)
    latest = np.full(size, -1, np.int32)
    links = np.empty((SLICE, 3), np.int32)
    count = 0
    for indices in wave.slices():
        distances[indices[goal.passing(wave.table.states[indices])]] = 0
        for cost, positions, targets in edges_from(wave, indices, budget):
            sources = indices[positions]
            is_direct = wave.costs_of(sources) + cost - wave.costs_of(targets) <= slack
            while count + len(targets) > len(links):
                reserve(budget, 2 * links.nbytes)
                links = np.concatenate([links, np.empty_like(links)])
            count = _link(latest, links, count, sources[is_direct], targets[is_direct], cost)
        budget.report("Tracing moves", int(indices[-1]), size)
    is_queued = (distances == 0).view(np.uint8)
    goals = np.flatnonzero(is_queued)
    queue = np.empty(size, np.int32)
    head = 0
    tail = len(goals)
    queue[:tail] = goals
    while head < tail:
        budget.check()
        head, tail = _spread(latest, links, distances, is_queued, queue, head, tail)
    return distances


@lean_kernel
def _link(latest: Any, links: Any, count: int, sources: Any, targets: Any, cost: int) -> int:
    """Each state has a list of the moves into it. A link is a source, a cost, and the link before."""
    for index in range(len(sources)):
        links[count, 0] = sources[index]
        links[count, 1] = cost
        links[count, 2] = latest[targets[index]]
        latest[targets[index]] = count
        count += 1
    return count


@lean_kernel
def _spread(
    latest: Any, links: Any, distances: Any, is_queued: Any, queue: Any, head: int, tail: int
) -> tuple[int, int]:
    """A slice of the Bellman-Ford search with a queue, which is a ring."""
    end = head + _STATES_A_SLICE
    while head < min(tail, end):
        state = queue[head % len(queue)]
        head += 1
        is_queued[state] = 0
        link = latest[state]
        while link >= 0:
            source, distance = links[link, 0], distances[state] + links[link, 1]
            if distance < distances[source]:
                distances[source] = distance
                if not is_queued[source]:
                    is_queued[source] = 1
                    queue[tail % len(queue)] = source
                    tail += 1
            link = links[link, 2]
    return head, tail
