"""The cheapest plan: a wave from the start, until it meets the goal or a wave from the goal."""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from solvers.engines.states.space import Space
from solvers.engines.states.system import States
from solvers.engines.states.wave import Wave
from solvers.runtime.budget import Budget


class Meeting:
    """`least` is the cost of the cheapest plan so far."""

    def __init__(self, space: Space, start: States, budget: Budget) -> None:
        self.space = space
        self.forward = Wave(space.forward, start, budget)
        self._backward = None
        if space.backward and space.ends is not None:
            self._backward = Wave(space.backward, space.ends, budget)
        self.least: float = math.inf
        self._met = start[:0]
        self._look(self.forward, 0, range(1))

    @property
    def size(self) -> int:
        return self.forward.table.size + (self._backward.table.size if self._backward else 0)

    @property
    def lower_bound(self) -> float:
        """No plan costs less. It is `least` once that is proved, and infinite if there is no plan."""
        unmet = self.forward.radius + 1
        if self._backward:
            # A plan may cross between the waves by one move, and touch no state that both have.
            dearest = max(self.space.forward.costs, default=1)
            behind = self._backward.radius
            unmet = max(unmet, behind + 1, unmet + behind + 1 - dearest)
        return min(self.least, unmet)

    def advance(self) -> None:
        wave = self.forward
        if self._backward and self._backward.width < wave.width:
            wave = self._backward
        self._look(wave, *wave.advance())

    def trail(self) -> States:
        """The states of the cheapest plan so far."""
        ahead = self.forward.table
        trail = ahead.trail(ahead.find(self._met)[0])
        if not self._backward:
            return trail
        behind = self._backward.table
        return np.concatenate([trail[:-1], behind.trail(behind.find(self._met)[0])[::-1]])

    def cover(self, most: int) -> None:
        """Bring into the forward wave every state of a plan that costs at most so much.

        Others may be left out, so this meeting cannot then serve a higher cost.
        """
        backward = self._backward
        while backward and self.forward.radius + backward.radius < most:
            self.advance()
        while self.forward.radius < most:
            self.forward.advance(partial(_near_enough, backward, most) if backward else None)

    def _look(self, wave: Wave, cost: int, new: range) -> None:
        if not new:
            return
        states = wave.table.states[new.start : new.stop]
        other = self._backward if wave is self.forward else self.forward
        if other is None:
            meetings = self.space.goal.passing(states)
            if len(meetings) and cost < self.least:
                self.least, self._met = cost, states[meetings[:1]]
            return
        indices = other.table.find(states)
        if indices.max() >= 0:
            nearest = indices[indices >= 0].min(keepdims=True)
            total = cost + int(other.costs_of(nearest)[0])
            if total < self.least:
                self.least, self._met = total, other.table.states[nearest]


def _near_enough(backward: Wave, most: int, states: States, cost: int) -> NDArray[np.integer]:
    """The backward wave has gone far enough to hold all the states that can finish within the cost."""
    indices = backward.table.find(states)
    known = np.flatnonzero(indices >= 0)
    near: NDArray[np.integer] = known[cost + backward.costs_of(indices[known]) <= most]
    return near
