"""A sweep that keeps its arcs, from which solutions are read with no dead ends."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

import numpy as np

from solvers.engines.native.network import Term, amount
from solvers.engines.native.sweep import layers
from solvers.engines.native.sweep.counting import same_answers
from solvers.engines.native.sweep.kernels import Indices, Words
from solvers.engines.native.sweep.layers import NO_STATE
from solvers.engines.native.sweep.program import Program
from solvers.runtime.run import Run

# Above any cost, and still so once a cost is added.
_NEVER = 2**62
# For each state that an answer so far reaches: its least cost, and the choices to it, as (last, earlier).
_Reached = dict[int, tuple[int, Any]]


class Diagram:
    def __init__(self, program: Program, cost: Sequence[Term], run: Run) -> None:
        self._steps, self._budget = program.steps, run.budget
        self._arcs: list[Indices] = []
        states = layers.first_layer(program.words, is_counted=False)
        sweeper = layers.Sweeper(program, run.budget)
        for step in program.steps:
            states, arcs = sweeper.next_arcs(step, states)
            self._arcs.append(arcs)
            run.add("states", len(states))
            run.budget.report("sweeping", len(self._arcs), len(program.steps))
            if not len(states):
                break
        self._prices = self._prices_of(cost)
        # For each step, the cheapest way on from each of its states.
        self._cheapest_choices: list[Any] = []
        self.is_empty = not len(states)
        if not self.is_empty:
            self._prune(len(states))

    def cheapest(self) -> list[int]:
        """The values of a cheapest solution."""
        state = 0
        choices: Any = None
        for arcs, cheapest in zip(self._arcs, self._cheapest_choices, strict=True):
            choices = int(cheapest[state]), choices
            state = int(arcs[state, choices[0]])
        return self._values(choices)

    def solutions(self, free: Set[int]) -> Iterator[list[int]]:
        """The values of each answer once, with the cheapest values of the free helpers."""
        if self.is_empty:
            return
        groups = [same_answers(step, free) for step in self._steps]
        waiting: list[tuple[int, _Reached]] = [(0, {0: (0, None)})]
        while waiting:
            level, reached = waiting.pop()
            if level == len(self._steps):
                self._budget.check()
                yield self._values(min(reached.values(), key=lambda way: way[0])[1])
                continue
            prices = self._prices[level]
            ways = [(self._arcs[level][state].tolist(), way) for state, way in reached.items()]
            for group in reversed(groups[level]):
                following: _Reached = {}
                for targets, (cost, earlier) in ways:
                    for choice in group:
                        target, total = targets[choice], cost + prices[choice]
                        if target != NO_STATE and (target not in following or total < following[target][0]):
                            following[target] = total, (choice, earlier)
                if following:
                    waiting.append((level + 1, following))

    def _prices_of(self, cost: Sequence[Term]) -> list[list[int]]:
        """For each step, what each choice costs."""
        terms_of: dict[int, list[Term]] = {}
        for term in cost:
            terms_of.setdefault(term[0], []).append(term)
        prices = []
        for step in self._steps:
            terms = [(at, term) for at, each in enumerate(step.variables) for term in terms_of.get(each, ())]
            prices.append(
                [sum(amount(*term[1:], values[at]) for at, term in terms) for values in step.choices]
            )
        return prices

    def _prune(self, ends: int) -> None:
        """From the last step back, find each state's cheapest way on, and cut the arcs to those with none."""
        to_come: Words = np.append(np.zeros(ends, np.int64), _NEVER)
        for arcs, prices in zip(reversed(self._arcs), reversed(self._prices), strict=True):
            self._budget.check()
            layers.reserve(20 * arcs.size, self._budget)
            beyond = to_come[arcs]
            is_dead = beyond == _NEVER
            arcs[is_dead] = NO_STATE
            totals = np.where(is_dead, _NEVER, beyond + np.array(prices))
            self._cheapest_choices.append(totals.argmin(axis=1).astype(np.int16))
            to_come = totals.min(axis=1)
        self._cheapest_choices.reverse()

    def _values(self, choices: Any) -> list[int]:
        values: dict[int, int] = {}
        for step in reversed(self._steps):
            choice, choices = choices
            values.update(zip(step.variables, step.choices[choice], strict=True))
        return [values[variable] for variable in range(len(values))]
