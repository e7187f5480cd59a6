"""From a verb's answer to a certificate. This is the one part that needs a SAT solver."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from constraints.cnf import Cut, Lowering
from constraints.formula import Formula
from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, held_warnings
from puzzles.solution import Obstacle
from solvers import engines
from solvers.core.inquiry import EngineFault, Inquiry
from solvers.families.reading import read_puzzles
from solvers.proofs.claim import CLAIM, FORMULA, PROOF, VERSION, Claim, Rejected, drafting, replaceable_files
from solvers.proofs.statement import Statement, argument, derive, interpret
from solvers.runtime.files import PathLike, replacing, write_file
from solvers.runtime.results import jsonable
from solvers.runtime.run import Run

# How long to try for a formula's proof where an argument is at hand.
_SLICES_BEFORE_ARGUING = 30
_EMPTY_CLAUSE = b"0\n"
_PIECE_BYTES = 2**22
_COUNTEREXAMPLE = "the SAT solver found a solution that the claim rules out"


def refuse_unprovable(inquiry: Inquiry[Any, Any], folder: PathLike) -> None:
    """Say before the search if no certificate could be written after it."""
    if reason := inquiry.family.unprovable(inquiry.question):
        raise Unsupported(reason)
    replaceable_files(Path(folder), f"puzzle.{inquiry.family.write(inquiry.puzzle)[0]}")


def certify(inquiry: Inquiry[Any, Any], kind: str, solution: Any, folder: PathLike) -> None:
    """Write the certificate for a claim of one of the `KINDS`, whole or not at all."""
    with inquiry.run.timing("proof_seconds"):
        _write(inquiry, kind, solution, Path(folder))


def _write(inquiry: Inquiry[Any, Any], kind: str, solution: Any, folder: Path) -> None:
    run = inquiry.run
    extension, text = inquiry.family.write(inquiry.puzzle)
    limits.enforce(len(text), limits.FILE_BYTES, "characters for a certificate's puzzle")
    # Everything is derived from the puzzle as `verify` will read it.
    with held_warnings():
        (puzzle,) = read_puzzles(text.encode(errors="replace"), Path(f"puzzle.{extension}"))
    claim = _claim(inquiry, kind, solution, f"puzzle.{extension}")
    try:
        statement = _supported(interpret(claim, puzzle, inquiry.family), inquiry.obstacle, text, run)
        with drafting(folder, claim.puzzle) as draft:
            write_file(draft / claim.puzzle, text)
            if statement.needs_formula:
                _write_refutation(derive(statement).formula, draft, run)
            write_file(draft / CLAIM, statement.claim.text())
    except Rejected as rejection:
        if claim.min_cost is not None and not inquiry.family.exact_costs:
            raise Unsupported(
                "the helpers can bring a cheaper answer up to this --cost, which a certificate cannot tell "
                "from one that costs so much; use --max-cost or --optimal"
            ) from None
        raise EngineFault(f"no certificate can be written: {rejection}") from None


def _claim(inquiry: Inquiry[Any, Any], kind: str, solution: Any, puzzle_file: str) -> Claim:
    question = inquiry.question
    return Claim(
        version=VERSION,
        revision=inquiry.family.encoder_revision,
        puzzle=puzzle_file,
        claim=kind,
        solution=jsonable(solution),
        cost=None if solution is None else solution.cost,
        min_cost=question.costs.low,
        max_cost=question.costs.high,
        given=jsonable(question.given),
        symmetry=question.symmetry,
    )


def _supported(statement: Statement, obstacle: Obstacle | None, puzzle_text: str, run: Run) -> Statement:
    """The statement with what its claim rests on: loop cuts, or an argument."""
    if not statement.needs_formula:
        return statement
    if obstacle is None:
        lowering = derive(statement)
        return _amended(statement, cuts=needed_cuts(lowering, run) if lowering.graphs else ())
    if not obstacle.counts:
        # A puzzle that has no model, or too large a one, raises PuzzleError.
        with suppress(engines.clause_solver.TooHard, PuzzleError):
            return _amended(statement, cuts=needed_cuts(derive(statement), run, _SLICES_BEFORE_ARGUING))
    return _amended(statement, argument=argument(obstacle, puzzle_text))


def _amended(statement: Statement, **keys: Any) -> Statement:
    return replace(statement, claim=replace(statement.claim, **keys))


def _write_refutation(formula: Formula, folder: Path, run: Run) -> None:
    write_file(folder / FORMULA, "".join(formula.dimacs()))
    with replacing(folder / PROOF) as stream:
        stream.writelines(refutation(formula, run))


def needed_cuts(lowering: Lowering, run: Run, slices: float = math.inf) -> tuple[Cut, ...]:
    """Loop cuts after which the formula has no solution. They are added to it."""
    model = lowering.model
    cuts: list[Cut] = []
    with engines.clause_solver.ClauseSolver(lowering.formula, _plain(run), slices=slices) as solver:
        while solver.solve():
            if not (found := lowering.cuts(model.assignment(solver.true_variables(model.variable_count)))):
                raise Rejected(_COUNTEREXAMPLE)
            cuts += found
            lowering.formula.clauses += map(lowering.cut_clause, found)
    return tuple(cuts)


def refutation(formula: Formula, run: Run) -> Iterator[bytes]:
    """A DRAT proof as text, in pieces, from solving the formula afresh."""
    if [] in formula.clauses:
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
    """Always CaDiCaL as it comes: the search's own --solver and --param may not suit a proof."""
    return run.aside(solver="cadical195", params={})
