"""Every state that a problem can reach, each with its least cost to the goal: what a designer asks for."""

import math

import numpy as np

from constraints import Planning
from constraints.planning import State
from solvers.engines.states.distances import FAR, distances_to_goal
from solvers.engines.states.programs import Sieve
from solvers.engines.states.space import Direction
from solvers.engines.states.system import System
from solvers.engines.states.wave import Wave
from solvers.runtime.budget import Budget


class Atlas:
    """Moves go on past the goal here, since a state that lies beyond it is as good a start as any."""

    def __init__(self, problem: Planning, budget: Budget) -> None:
        self._system = system = System(problem, budget)
        self._budget = budget
        moves = Direction(system, system.transitions, system.invariant)
        self._wave = Wave(moves, system.packed(problem.start), budget)
        self._distances = np.zeros(0, np.int64)

    @property
    def size(self) -> int:
        return self._wave.table.size

    def chart(self, most_states: float = math.inf) -> bool:
        """Find the states and their distances. Returns False as soon as there are too many."""
        while self._wave.radius < math.inf:
            self._wave.advance()
            self._budget.report("States", self.size)
            if self.size > most_states:
                return False
        goal = Sieve(self._system.circuit, self._system.goal)
        self._distances = distances_to_goal(self._wave, goal, self._budget)
        return True

    @property
    def start_distance(self) -> int | None:
        return None if self._distances[0] == FAR else int(self._distances[0])

    def by_distance(self) -> dict[int, int]:
        """How many states are at each distance, of those that can reach the goal."""
        distances, counts = np.unique(self._distances[self._distances < FAR], return_counts=True)
        return dict(zip(distances.tolist(), counts.tolist(), strict=True))

    def state_at(self, distance: int, number: int = 0) -> State:
        """One of the states at a distance. The start is number 0 of those at its own."""
        index = np.flatnonzero(self._distances == distance)[number]
        return self._system.unpacked(self._wave.table.states[index])
