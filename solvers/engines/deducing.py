"""What all of a model's solutions share, and which of its constraints clash. Each takes one SAT solver."""

import copy
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from constraints import Assignment, Clue
from constraints.flat import FlatModel
from solvers.core.search import Costs
from solvers.engines.sat import IncrementalSolver, incremental
from solvers.runtime.run import Run


def backbone(
    model: FlatModel, variables: Iterable[int], costs: Costs, run: Run, check: Callable[[Assignment], object]
) -> set[int] | None:
    """The literals of these variables that hold in every solution, or None if there is no solution.

    Each solution is handed to `check`, since it is what shows that a variable is open.
    """
    with incremental(model, run) as solver:
        solver.restrict(costs)
        if (values := solver.solve()) is None:
            return None
        shared = [variable if variable in values.true else -variable for variable in variables]
        while values is not None:
            check(values)
            shared = [literal for literal in shared if values.holds(literal)]
            run.budget.report("Values that may be forced", len(shared))
            # Ask for a solution that breaks one of them. Earlier such clauses are weaker, so they can stay.
            solver.clauses.add([-literal for literal in shared])
            solver.clauses.prefer([-literal for literal in shared])
            values = solver.solve()
        return set(shared)


def minimal_conflict(model: FlatModel, clues: Iterable[Clue], costs: Costs, run: Run) -> list[Clue] | None:
    """A set of the clues that leaves the model no solution, and from which none can be dropped.

    None if the model has a solution.
    """
    with _switched(model, clues, run) as (solver, switches):
        solver.restrict(costs)
        core = minimal_core(solver, list(switches), run)
    return None if core is None else [clue for switch, clue in switches.items() if switch in core]


@contextmanager
def _switched(
    model: FlatModel, clues: Iterable[Clue], run: Run
) -> Iterator[tuple[IncrementalSolver, dict[int, Clue]]]:
    """A solver in which the constraints of each clue hold only while that clue's literal does."""
    model = copy.copy(model)
    switches = {clue: model.new_gate() for clue in dict.fromkeys(clues)}
    by_index = {index: switches[clue] for index, clue in model.clues.items() if clue in switches}
    with incremental(model, run, by_index) as solver:
        yield solver, {switch: clue for clue, switch in switches.items()}


def minimal_core(
    solver: IncrementalSolver, assumptions: list[int], run: Run, fixed: Iterable[int] = ()
) -> set[int] | None:
    """A minimal set of the assumptions that cannot hold beside the `fixed` ones. None if they all can."""
    needed = list(fixed)
    start = len(needed)
    if solver.solve(needed + assumptions):
        return None
    doubtful = solver.clauses.core(assumptions)
    while doubtful:
        run.budget.report("Clues that may clash", len(needed) + len(doubtful))
        dropped = doubtful.pop()
        if solver.solve(needed + doubtful):
            needed.append(dropped)
        else:
            doubtful = solver.clauses.core(doubtful)
    return set(needed[start:])
