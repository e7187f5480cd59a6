"""Why a stroke that has been started should take a certain step next."""

from dataclasses import replace

from puzzles.garden import Garden, Raking, check
from puzzles.garden.values import COMPASS, Cell
from puzzles.wording import plural
from solvers.core.search import Question
from solvers.families.garden.deduction.grounds import TracedMarks, grounded, needed_for
from solvers.families.garden.deduction.marks import StepGraph
from solvers.families.garden.deduction.reasoning import consequences, deduce_step
from solvers.families.garden.deduction.techniques import Move
from solvers.families.garden.deduction.wording import Deduction, worded
from solvers.families.garden.family import FAMILY
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run

# A hint is of use without its reason, so the reason does not hold it up for longer.
_MOST_SECONDS = 20


def reasons_for(garden: Garden, started: Raking, finish: Raking, run: Run) -> list[Deduction]:
    """The deductions that force the next step of `finish`, or else what the other steps would cost."""
    graph = StepGraph(garden)
    here, ahead = finish.path[len(started.path) - 1 : len(started.path) + 1]
    step = graph.number[here, ahead]
    run = run.aside()
    run.budget = run.budget.child(_MOST_SECONDS)
    try:
        moves, _ = consequences(graph, started, run.budget)
        if not any(step in move.draws for move in moves):
            if rivals := _rivals(garden, started, ahead, run):
                choice = worded(Move("choice", here, [step], []), graph)
                return [replace(choice, argument=_comparison(finish.cost, rivals))]
            moves = deduce_step(graph, started, step, run.budget)
    except Stopped:
        return []
    marks = TracedMarks(graph)
    marks.rake(started)
    return [worded(move, graph) for move in needed_for([step], grounded(moves, marks))]


def _rivals(garden: Garden, started: Raking, ahead: Cell, run: Run) -> dict[str, int]:
    """The other ways in which the stroke can be finished, each with its fewest turns."""
    rivals = {}
    for cell in garden.neighbours[started.path[-1]]:
        other = Raking((*started.path, cell))
        if cell == ahead or check.partial_fault(garden, other):
            continue
        for bounds in FAMILY.search(garden, Question("best", given=other), run).improve():
            if bounds.best:
                rivals[COMPASS[other.headings[-1]]] = bounds.best.cost
    return rivals


def _comparison(turns: int, rivals: dict[str, int]) -> str:
    others = " and ".join(f"{way} to {cost}" for way, cost in rivals.items())
    return f"Choice: nothing is forced. At best this way leads to {plural(turns, 'turn')}, and {others}."
