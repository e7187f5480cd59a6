"""The states of a problem and the moves between them, forwards and perhaps backwards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from solvers.engines.states import table_kernels
from solvers.engines.states.circuit import FALSE, TRUE, Wire, negated
from solvers.engines.states.programs import Mover, Sieve, Successors
from solvers.engines.states.system import States, System, Transition

# Parts that can trade places. Each is the places of its variables, which correspond in order.
Parts = Sequence[tuple[int, ...]]


class Direction:
    """Moves that lead only to `allowed` states. States that differ by an order of `parts` count as one."""

    def __init__(
        self, system: System, transitions: Sequence[Transition], allowed: Wire, parts: Sequence[Parts] = ()
    ) -> None:
        by_cost: defaultdict[int, dict[int, Transition]] = defaultdict(dict)
        for number, transition in enumerate(transitions):
            if transition.when != FALSE:
                by_cost[transition.cost][number] = transition
        self.costs = sorted(by_cost)
        self.moves_made = 0
        self._movers = {cost: Mover(system, by_cost[cost]) for cost in self.costs}
        self._allowed = None if allowed == TRUE else Sieve(system.circuit, allowed)
        self._sortings = [
            (
                np.array([[system.fields[place].first for place in part] for part in group], np.int32),
                np.array([system.fields[place].width for place in group[0]], np.int32),
                np.empty(len(group), np.uint64),
            )
            for group in parts
        ]

    def successors(self, states: States, cost: int) -> Iterator[Successors]:
        """By the moves of one cost. They are not yet `canonical`."""
        for made in self._movers[cost].successors(states):
            self.moves_made += len(made.states)
            yield made.only(self._allowed.passing(made.states)) if self._allowed else made

    def canonical(self, states: States) -> States:
        """The states with their interchangeable parts in order."""
        if self._sortings:
            states = states.copy()
        for sorting in self._sortings:
            table_kernels.sort_parts(*sorting, states)
        return states

    def canonical_successors(self, states: States, cost: int) -> Iterator[Successors]:
        for made in self.successors(states, cost):
            yield Successors(self.canonical(made.states), made.origins)


@dataclass(frozen=True)
class Space:
    """`backward` undoes moves, and starts from `ends`: all the goal states that a plan could reach."""

    forward: Direction
    goal: Sieve
    backward: Direction | None = None
    ends: States | None = None


def onward(system: System, allowed: Wire = TRUE, parts: Sequence[Parts] = ()) -> Direction:
    """The problem's own moves. None is made once the goal holds."""
    both = system.circuit.both
    moves = [each._replace(when=both(each.when, negated(system.goal))) for each in system.transitions]
    return Direction(system, moves, both(system.invariant, allowed), parts)


def plain_space(system: System) -> Space:
    return Space(onward(system), Sieve(system.circuit, system.goal))
