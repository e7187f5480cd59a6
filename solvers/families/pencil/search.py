"""A search on `sat` that begins with a narrowed model, and widens it only if that may have lost solutions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from constraints import Assignment
from encoders.pencil import PencilEncoding, encode, given
from puzzles.pencil import Answer, Pencil, checking
from puzzles.pencil.marks import marks_of
from solvers.core.search import ANY_COST, Costs, Search
from solvers.engines.sat import IncrementalSolver, incremental
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class WideningSearch(Search[Answer]):
    engine = "sat"

    def __init__(self, puzzle: Pencil, part: Answer | None, narrowest: PencilEncoding, run: Run) -> None:
        self._puzzle = puzzle
        self._part = part or Answer()
        self._narrowest = narrowest
        self._run = run

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Answer]:
        seen = set[Answer]()
        for narrowing in count(1):
            with self._run.timing("encode_seconds"):
                encoding = self._narrowest if narrowing == 1 else encode(self._puzzle, narrowing=narrowing)
                model, unknowns = encoding.model, encoding.unknowns
                # These are only assumed, since what a narrowing rests on need not keep to the given part.
                facts = tuple(fact.number for fact in given.facts(model, unknowns, marks_of(self._part)))
                beyond = model.any_of(model.beyond).number if model.beyond else None
                likely = (model.all_of(model.likely).number,) if model.likely else ()
            self._run.stats |= {
                "variables": model.flat.variable_count,
                "constraints": len(model.flat.constraints),
            }
            with incremental(model.flat, self._run) as solver:
                self._run.stats["clauses"] = len(solver.lowering.formula.clauses)
                for values in _each(solver, [facts + likely, facts] if likely else [facts]):
                    answer = encoding.decode(values)
                    is_beyond = beyond and values.holds(beyond)
                    if answer not in seen and (not is_beyond or self._is_true(answer)):
                        if beyond:
                            seen.add(answer)
                        yield answer
                    if is_beyond:
                        break
                else:
                    if not (beyond and facts and solver.solve([beyond])):
                        return

    def _is_true(self, answer: Answer) -> bool:
        return not checking.fault(self._puzzle, answer) and checking.completes(
            self._puzzle, answer, self._part
        )


def _each(solver: IncrementalSolver, assumptions: Iterable[Sequence[int]]) -> Iterator[Assignment]:
    """The solutions under each set of assumptions in turn, with none twice."""
    for assumed in assumptions:
        while values := solver.solve(assumed):
            yield values
            solver.clauses.add(solver.lowering.blocking_clause(values.answer))
