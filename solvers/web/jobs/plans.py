"""The verdict on a puzzle that is solved by moves: a sliding board, sliding blocks or a Sokoban level."""

from typing import Any

import solvers
from puzzles.sokoban import Walk
from puzzles.wording import plural
from solvers.web.jobs.job import Job, News, headline, offer

_MOST_MOVES_SHOWN = 400
_SECONDS_TO_COUNT = 10


def verdict(job: Job) -> News:
    watch = job.watching(lambda so_far: (so_far.cost, so_far.lower_bound), _bounds)
    found = job.ask(solvers.solve, job.puzzle, watch=watch)
    if found.solution is None:
        yield headline("none", "plan") | {"facts": {"Why": found.reason, "Fewest": None}}
        return
    words = f"{plural(found.solution.cost, 'move')} at the fewest" if found.cost else "It starts at its goal"
    yield {"verdict": "solvable", "headline": words, "facts": {"Fewest": None, **_plan(found.solution)}}
    if found.cost:
        counted = solvers.count(job.puzzle, time_limit=_SECONDS_TO_COUNT, **job.options)
        count = f"not counted: {counted.reason}" if counted.count is None else f"{counted.count:,}"
        yield {"facts": {"Shortest plans": count}}


def _bounds(so_far: Any) -> dict[str, Any]:
    """What is known of the shortest plan while it is being sought."""
    least = f"at least {plural(so_far.lower_bound, 'move')}" if so_far.lower_bound else None
    if so_far.solution is None:
        return {"facts": {"Fewest": least}}
    words = f"At most {plural(so_far.cost, 'move')}"
    return {"verdict": "solvable", "headline": words, "facts": {"Fewest": least, **_plan(so_far.solution)}}


def _plan(plan: Any) -> dict[str, str]:
    if not plan.moves:
        return {}
    more = "…; Play has all of it" if plan.cost > _MOST_MOVES_SHOWN else ""
    moves = plan.moves[:_MOST_MOVES_SHOWN]
    if isinstance(plan, Walk):
        return {"Plan": moves + more, "Pushes": f"{plan.pushes:,}"}
    return {"Plan": ", ".join(map(str, moves)) + more}


def explore(job: Job) -> News:
    found = job.ask(solvers.explore, job.puzzle)
    facts = {"Positions": f"{found.positions:,} in reach, of which {found.solvable:,} lead to the goal"}
    if found.farthest is None:
        yield {"facts": facts | {"Hardest start": f"there is none: {found.reason}"}}
    elif found.farthest_cost == found.cost:
        yield {"facts": facts | {"Hardest start": "this one"}}
    else:
        label = f"Take the hardest start, of {plural(found.farthest_cost, 'move')}"
        yield {"facts": facts, "offers": [offer(label, found.farthest)]}


JOBS = {"verdict": verdict, "explore": explore}
