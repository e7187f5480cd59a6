"""Which engine searches a planning problem."""

from constraints import Planning
from constraints.plans import Moves
from constraints.replay import Replay
from puzzles.errors import Unsupported
from solvers.core.search import ANY_COST, Costs, Search
from solvers.engines.states.search import StateSearch
from solvers.families.planning.horizons import Horizons
from solvers.families.planning.turns import Turns
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


def open_search(problem: Planning, given: Moves, run: Run) -> Search[Moves]:
    if run.options.checkpoint or run.options.cluster:
        raise Unsupported(
            "--checkpoint and --cluster do not apply: the search of states is one task, in memory"
        )
    engine = run.options.engine
    start = Replay(problem).end_of(given.moves)
    if isinstance(start, str):
        return _NoPlans(engine.replace("auto", "native"))
    if engine == "native":
        return StateSearch(problem, given, start, run)
    if engine == "auto":
        return Turns(problem, given, start, run)
    return Horizons(problem, given, start, run, engine)


class _NoPlans(Search[Moves]):
    def __init__(self, engine: str) -> None:
        self.engine = engine

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Moves]:
        yield from ()
