"""A search on `sat` that begins with a narrowed model, and widens it only if that may have lost solutions."""

from itertools import count

from encoders.pencil import encode
from puzzles.pencil import Answer, Pencil
from solvers.core.search import ANY_COST, Costs, Search
from solvers.engines.sat import incremental
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class WideningSearch(Search[Answer]):
    engine = "sat"

    def __init__(self, puzzle: Pencil, given: Answer | None, run: Run) -> None:
        self._puzzle, self._given, self._run = puzzle, given, run

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Answer]:
        run, seen = self._run, set[Answer]()
        for narrowing in count(1):
            with run.timing("encode_seconds"):
                encoding = encode(self._puzzle, narrowing=narrowing)
                model, beyond = encoding.model, encoding.unknowns.beyond
                # These are only assumed, since what a narrowing rests on need not keep to the given part.
                facts = [fact for fact, _ in encoding.unknowns.facts(self._given)] if self._given else []
                wanted = model.numbers([*facts, ~model.any_of(beyond)] if beyond else facts)
            run.stats |= {"variables": model.variable_count, "constraints": len(model.constraints)}
            with incremental(model, run) as solver:
                run.stats["clauses"] = len(solver.lowering.formula.clauses)
                while values := solver.solve(wanted):
                    if (answer := encoding.decode(values)) not in seen:
                        seen.update([answer] * bool(beyond))
                        yield answer
                    solver.clauses.add(solver.lowering.blocking_clause(values.answer))
                if not beyond or solver.solve([-wanted[-1]]) is None:
                    return
