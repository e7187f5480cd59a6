"""From a verb's answer to a certificate."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from constraints import Model
from constraints.formula import Formula
from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, held_warnings
from puzzles.solution import Obstacle
from solvers.engines.clause_solver import TooHard
from solvers.inquiry import EngineFault, Inquiry
from solvers.loading import loads
from solvers.proofs.claim import Claim
from solvers.proofs.folder import CLAIM, FORMULA, PROOF, drafting
from solvers.proofs.formulas import LATEST_VERSION, derive
from solvers.proofs.refuting import needed_cuts, refutation
from solvers.proofs.rejection import Rejected
from solvers.proofs.statement import Statement, argument, interpret
from solvers.results import jsonable
from solvers.runtime.files import replacing, write_file
from solvers.runtime.run import Run

# Resolution needs exponentially many steps to count.
_COUNTING_OBSTACLES = ("parity", "area")
# How long to try for a formula's proof where an argument is at hand.
_SLICES_BEFORE_ARGUING = 30


def write_certificate(inquiry: Inquiry, kind: str, solution: Any, folder: Path) -> None:
    run = inquiry.run
    extension, text = inquiry.family.write(inquiry.puzzle)
    limits.enforce(len(text), limits.FILE_BYTES, "characters for a certificate's puzzle")
    # Everything is derived from the puzzle as `verify` will read it.
    with held_warnings():
        puzzle = loads(text, extension)
    claim = _claim(inquiry, kind, solution, f"puzzle.{extension}")
    try:
        statement = _supported(interpret(claim, puzzle, inquiry.family), inquiry.obstacle, text, run)
        with drafting(folder, claim.puzzle) as draft:
            write_file(draft / claim.puzzle, text)
            if statement.needs_formula:
                _write_refutation(derive(statement).formula, draft, run)
            write_file(draft / CLAIM, statement.claim.text())
    except Rejected as rejection:
        if claim.min_cost is not None and isinstance(puzzle, Model) and puzzle.helpers_have_a_cost:
            raise Unsupported(
                "the helpers can bring a cheaper answer up to this --cost, which a certificate cannot tell "
                "from one that costs so much; use --max-cost or --optimal"
            ) from None
        raise EngineFault(f"no certificate can be written: {rejection}") from None


def _claim(inquiry: Inquiry, kind: str, solution: Any, puzzle_file: str) -> Claim:
    question = inquiry.question
    return Claim(
        version=LATEST_VERSION,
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
        return _amended(statement, cuts=needed_cuts(lowering, run) if lowering.circuits else ())
    if obstacle.kind not in _COUNTING_OBSTACLES:
        # A puzzle that has no model, or too large a one, raises PuzzleError.
        with suppress(TooHard, PuzzleError):
            return _amended(statement, cuts=needed_cuts(derive(statement), run, _SLICES_BEFORE_ARGUING))
    return _amended(statement, argument=argument(obstacle, puzzle_text))


def _amended(statement: Statement, **keys: Any) -> Statement:
    return replace(statement, claim=replace(statement.claim, **keys))


def _write_refutation(formula: Formula, folder: Path, run: Run) -> None:
    write_file(folder / FORMULA, "".join(formula.dimacs()))
    with replacing(folder / PROOF) as stream:
        stream.writelines(refutation(formula, run))
