"""From a verb's answer to a certificate."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from constraints.lowering.formula import Formula
from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, held_warnings
from puzzles.solution import Obstacle
from solvers import engines
from solvers.core.inquiry import EngineFault, Inquiry
from solvers.families.reading import read_puzzles
from solvers.proofs.claim import CLAIM, FORMULA, PROOF, VERSION, Claim, Rejected, replaceable_files, staging
from solvers.proofs.refuting import needed_cuts, refutation
from solvers.proofs.statement import Statement, argument, derive, interpret
from solvers.runtime import version
from solvers.runtime.files import PathLike, replacing, write_file
from solvers.runtime.results import jsonable
from solvers.runtime.run import Run

# If a cheap argument shows that there is no solution, try for a DRAT proof for only this many solver slices.
_SLICES_BEFORE_ARGUING = 30


def refuse_unprovable(inquiry: Inquiry[Any, Any], folder: PathLike) -> None:
    """Raise before the search starts, if no certificate could be written after it."""
    if reason := inquiry.family.unprovable(inquiry.question):
        raise Unsupported(reason)
    extension, _ = inquiry.family.write(inquiry.puzzle)
    replaceable_files(Path(folder), f"puzzle.{extension}")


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
        with staging(folder, claim.puzzle) as staged:
            write_file(staged / claim.puzzle, text)
            if statement.needs_formula:
                _write_refutation(derive(statement).formula, staged, run)
            write_file(staged / CLAIM, statement.claim.text())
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
        release=version.RELEASE,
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
        return statement.amended(cuts=needed_cuts(lowering, run) if lowering.graphs else ())
    if not obstacle.counts:
        # A puzzle that has no model, or too large a one, raises PuzzleError.
        with suppress(engines.clause_solver.TooHard, PuzzleError):
            return statement.amended(cuts=needed_cuts(derive(statement), run, _SLICES_BEFORE_ARGUING))
    return statement.amended(argument=argument(obstacle, puzzle_text))


def _write_refutation(formula: Formula, folder: Path, run: Run) -> None:
    write_file(folder / FORMULA, "".join(formula.dimacs()))
    with replacing(folder / PROOF) as stream:
        stream.writelines(refutation(formula, run))
