"""Depth-first search, for problems in which any plan is as cheap as another."""

from collections.abc import Generator

from solvers.engines.states.space import Space
from solvers.engines.states.system import States
from solvers.engines.states.table import Table
from solvers.runtime.budget import Budget

_AT_ONCE = 128


def dive(space: Space, start: States, budget: Budget) -> Generator[int, None, States | None]:
    """Yields the number of states seen, and returns those of a plan. The start is not at the goal."""
    forward = space.forward
    table = Table(forward.canonical(start), budget)
    waiting = [range(1)]
    while waiting:
        budget.check()
        deepest = waiting.pop()
        if len(deepest) > _AT_ONCE:
            waiting.append(deepest[:-_AT_ONCE])
            deepest = deepest[-_AT_ONCE:]
        size = table.size
        for cost in forward.costs:
            for made in forward.canonical_successors(table.states[deepest.start : deepest.stop], cost):
                table.add(made, deepest.start)
        if table.size > size:
            if len(goals := space.goal.passing(table.states[size:])):
                return table.trail(size + goals[0])
            waiting.append(range(size, table.size))
        yield table.size
    return None
