"""The states that a search has seen."""

import numpy as np

from solvers.engines.states import table_kernels
from solvers.engines.states.programs import Indices, Successors
from solvers.engines.states.system import States
from solvers.runtime.budget import Budget, Stopped

_FIRST_SLOTS = 2**12
_MOST_SLOTS = 2**31
_FULLEST = 0.7
_SLOTS_A_SLICE = 2**22


class OutOfRoom(Stopped):
    """The states do not fit in memory. Another engine may still go on."""


def reserve(budget: Budget, size: int) -> None:
    try:
        budget.reserve(size, "the table of states")
    except Stopped as stop:
        raise OutOfRoom(str(stop)) from None


class Table:
    """Each state once, in the order in which they came, with the index of the state that led to it."""

    def __init__(self, sources: States, budget: Budget) -> None:
        self.size = 0
        self._budget = budget
        self._slots = np.zeros(_FIRST_SLOTS, np.uint64)
        self._states = np.empty((int(_FULLEST * _FIRST_SLOTS), sources.shape[1]), np.uint64)
        self._parents = np.empty(len(self._states), np.int32)
        self.add(Successors(sources, np.zeros((len(sources), 2), np.int32)), offset=-1)

    @property
    def states(self) -> States:
        return self._states[: self.size]

    def add(self, successors: Successors, offset: int) -> None:
        """`offset` turns the indices in their origins into the table's."""
        while self.size + len(successors.states) > len(self._states):
            self._grow()
        self.size = table_kernels.add(
            self._slots, self._states, self._parents, self.size, *successors, offset
        )

    def find(self, states: States) -> Indices:
        """The index of each, or -1."""
        indices = np.empty(len(states), np.int32)
        table_kernels.find(self._slots, self._states, states, indices)
        return indices

    def trail(self, index: int) -> States:
        """The states from a source to this one."""
        indices = []
        while index >= 0:
            indices.append(index)
            index = int(self._parents[index])
        return self._states[indices[::-1]]

    def _grow(self) -> None:
        if len(self._slots) == _MOST_SLOTS:
            raise OutOfRoom(f"the search has met {self.size:,} states, which is all that it can hold")
        reserve(self._budget, 2 * self._slots.nbytes + self._states.nbytes + self._parents.nbytes)
        slots = np.zeros(2 * len(self._slots), np.uint64)
        for first in range(0, len(self._slots), _SLOTS_A_SLICE):
            self._budget.check()
            table_kernels.move_over(self._slots[first : first + _SLOTS_A_SLICE], slots)
        self._slots = slots
        states = np.empty((int(_FULLEST * len(slots)), self._states.shape[1]), np.uint64)
        parents = np.empty(len(states), np.int32)
        states[: self.size] = self.states
        parents[: self.size] = self._parents[: self.size]
        self._states, self._parents = states, parents
