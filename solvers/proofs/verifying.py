"""Checking a certificate. Nothing here calls a solver."""

from pathlib import Path

from constraints.formula import Formula
from puzzles.errors import PuzzleError, held_warnings
from puzzles.reading.text import decode
from solvers.families import family_of
from solvers.families.reading import read_puzzles
from solvers.proofs.claim import FORMULA, PROOF, Claim, Rejected
from solvers.proofs.drat.checking import check_proof
from solvers.proofs.statement import Statement, argument, derive, interpret
from solvers.runtime.budget import Budget
from solvers.runtime.files import read_bytes
from solvers.runtime.run import Run

_LITERALS_SHOWN = 8
# A file's bytes, and what is parsed from them.
_MEMORY_PER_BYTE = 3


def read_statement(claim: Claim, folder: Path) -> Statement:
    """The claim in its puzzle's terms, once its solution has passed the rules."""
    try:
        with held_warnings():
            puzzle, *others = read_puzzles(read_bytes(folder / claim.puzzle), Path(claim.puzzle))
    except PuzzleError as error:
        error.file = claim.puzzle
        raise Rejected(str(error)) from None
    if others:
        raise Rejected(f"{claim.puzzle} holds several puzzles")
    return interpret(claim, puzzle, family_of(puzzle))


def check_grounds(statement: Statement, folder: Path, run: Run) -> str:
    """Raise `Rejected` unless the rest of the certificate shows the statement. Returns what it rests on."""
    claim = statement.claim
    if statement.needs_formula:
        return _check_refutation(statement, folder, run)
    if claim.cuts or (folder / FORMULA).exists() or (folder / PROOF).exists():
        raise Rejected("this claim rests on no formula, yet the certificate has one")
    if claim.argument is None:
        return "the solution obeys the rules"
    obstacle = statement.family.obstacle(statement.puzzle)
    if obstacle is None or obstacle.kind != claim.argument.get("kind"):
        raise Rejected(f"the argument from {claim.argument.get('kind')} does not hold for this puzzle")
    if claim.argument != argument(obstacle, decode(read_bytes(folder / claim.puzzle))):
        raise Rejected("the argument was made for another puzzle")
    return obstacle.reason


def _check_refutation(statement: Statement, folder: Path, run: Run) -> str:
    stored = _read(folder / FORMULA, run.budget)
    try:
        with run.timing("encode_seconds"):
            formula = derive(statement).formula
    except PuzzleError as error:
        raise Rejected(f"no formula follows from this claim: {error}") from None
    run.stats |= {"variables": formula.variable_count, "clauses": len(formula.clauses)}
    if stored != "".join(formula.dimacs()).encode():
        _require_same_clauses(formula, stored, run.budget)

    run.stats["lemmas"] = check_proof(formula.clauses, _read(folder / PROOF, run.budget), run.budget)
    return "the proof refutes the formula, which follows from the puzzle and the claim"


def _require_same_clauses(formula: Formula, stored: bytes, budget: Budget) -> None:
    """Order, spacing and comments may differ."""
    derived = dict.fromkeys(map(frozenset, formula.clauses))
    missing = dict(derived)
    clause: list[int] = []
    for number, line in enumerate(stored.splitlines(), 1):
        budget.check()
        for word in () if line.lstrip().startswith((b"c", b"p")) else line.split():
            if not word.removeprefix(b"-").isdigit() or len(word) > len("-2147483647"):
                raise Rejected(f"{FORMULA} is not in the DIMACS format, at line {number}")
            if literal := int(word):
                clause.append(literal)
                continue
            if frozenset(clause) not in derived:
                raise Rejected(
                    f"the clause {_shown(clause)} on line {number} of {FORMULA} is not justified "
                    "by this puzzle and this claim"
                )
            missing.pop(frozenset(clause), None)
            clause = []
    if clause:
        raise Rejected(f"{FORMULA} ends in the middle of a clause")
    if missing:
        lacking = _shown(sorted(next(iter(missing)), key=abs))
        raise Rejected(f"{FORMULA} is not the formula of this puzzle and this claim: it lacks {lacking}")


def _shown(clause: list[int]) -> str:
    more = " ..." if len(clause) > _LITERALS_SHOWN else ""
    return f"({' '.join(map(str, clause[:_LITERALS_SHOWN]))}{more})"


def _read(path: Path, budget: Budget) -> bytes:
    if not path.is_file():
        raise Rejected(f"{path.name} is missing")
    try:
        budget.reserve(_MEMORY_PER_BYTE * path.stat().st_size, f"reading {path.name}")
        return path.read_bytes()
    except OSError as error:
        raise PuzzleError(f"cannot read: {error.strerror}", file=str(path)) from None
