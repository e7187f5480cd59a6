"""Why a stroke that has been started should take a certain step next."""

from collections.abc import Sequence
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
_SECONDS_FOR_COSTS = 3


def reasons_for(garden: Garden, started: Raking, finish: Raking, run: Run) -> list[Deduction]:
    """The deductions that force the next step of `finish`, or else what the other steps would cost."""
    graph = StepGraph(garden)
    here, ahead = finish.path[len(started.path) - 1 : len(started.path) + 1]
    step = graph.number[here, ahead]
    run = run.briefly(_MOST_SECONDS)
    try:
        moves, _ = consequences(graph, started, run.budget)
        if not any(step in move.draws for move in moves):
            if rivals := _rivals(garden, started, ahead, run):
                choice = worded(Move("choice", here, [step], []), graph)
                return [replace(choice, argument=_comparison(garden, finish.cost, rivals, run))]
            moves = deduce_step(graph, started, step, run.budget)
    except Stopped:
        return []
    marks = TracedMarks(graph)
    marks.rake(started)
    return [worded(move, graph) for move in needed_for([step], grounded(moves, marks))]


def _rivals(garden: Garden, started: Raking, ahead: Cell, run: Run) -> list[Raking]:
    """The other next steps from which the stroke can be finished."""
    others = (Raking((*started.path, cell)) for cell in garden.neighbours[started.path[-1]] if cell != ahead)
    legal = (other for other in others if not check.partial_fault(garden, other))
    return [other for other in legal if FAMILY.search(garden, Question("first", given=other), run).first()]


def _comparison(garden: Garden, turns: int, rivals: Sequence[Raking], run: Run) -> str:
    ways = [COMPASS[rival.headings[-1]] for rival in rivals]
    opening = f"Choice: nothing is forced. At best this way leads to {plural(turns, 'turn')}"
    run = run.briefly(_SECONDS_FOR_COSTS)
    try:
        costs = [_fewest_turns(garden, rival, run) for rival in rivals]
    except Stopped:
        return f"{opening}, and going {' or '.join(ways)} does no better."
    others = (f"{way} to {cost}" for way, cost in zip(ways, costs, strict=True))
    return f"{opening}, and {' and '.join(others)}."


def _fewest_turns(garden: Garden, started: Raking, run: Run) -> int:
    search = FAMILY.search(garden, Question("best", given=started), run)
    return min(bounds.best.cost for bounds in search.improve() if bounds.best)
