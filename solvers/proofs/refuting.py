"""Finding a proof that a formula has no solution. This is the one part that calls a SAT solver."""

import math
import tempfile
from collections.abc import Iterator

from constraints.cnf import Cut, Lowering
from constraints.lowering.formula import Formula
from solvers import engines
from solvers.proofs.claim import Rejected
from solvers.runtime.run import Run

_EMPTY_CLAUSE = b"0\n"
_PIECE_BYTES = 2**22
_COUNTEREXAMPLE = "the SAT solver found a solution that the claim rules out"


def needed_cuts(lowering: Lowering, run: Run, slices: float = math.inf) -> tuple[Cut, ...]:
    """Add cuts to the formula until it has no solution, and return them."""
    cuts: list[Cut] = []
    with engines.clause_solver.ClauseSolver(lowering.formula, _plain(run), slices=slices) as solver:
        while solver.solve():
            found = lowering.cuts(solver.holding(lowering.model.variable_count))
            if not found:
                raise Rejected(_COUNTEREXAMPLE)
            cuts += found
            lowering.formula.clauses += map(lowering.cut_clause, found)
    return tuple(cuts)


def refutation(formula: Formula, run: Run) -> Iterator[bytes]:
    """A DRAT proof as text, in pieces, from solving the formula afresh."""
    if formula.has_empty_clause:
        yield _EMPTY_CLAUSE
        return
    with tempfile.TemporaryFile() as trace:
        with engines.clause_solver.ClauseSolver(formula, _plain(run)) as solver, solver.tracing(trace):
            if solver.solve():
                raise Rejected(_COUNTEREXAMPLE)
        trace.seek(0)
        while lines := trace.readlines(_PIECE_BYTES):
            run.budget.check()
            if _EMPTY_CLAUSE in lines:
                yield b"".join(lines[: lines.index(_EMPTY_CLAUSE) + 1])
                return
            yield b"".join(lines)
    # CaDiCaL says nothing when a write fails.
    raise OSError(f"the temporary folder, {tempfile.gettempdir()}, has no room for the proof")


def _plain(run: Run) -> Run:
    """A run with CaDiCaL's defaults, since the search's own --solver and --param may not suit a proof."""
    return run.aside(solver="cadical195", params={})
