"""Check a certificate.

A claim is always judged by this release's rules, and by a proof that is checked against the formula which
this release derives. If the stored formula is that one, the stored proof is checked. If it differs:

- a certificate from this release has been tampered with, and is rejected;
- one from another release may just have had another encoder, so its claim is proved afresh.

A forger gains nothing by naming another release, since a false claim has no proof.
"""

from pathlib import Path
from typing import NamedTuple

from constraints.lowering.formula import Formula
from puzzles.errors import PuzzleError, UnknownName, Unsupported, held_warnings
from puzzles.reading.text import decode
from solvers.families import family_of
from solvers.families.reading import read_puzzles
from solvers.proofs.claim import FORMULA, PROOF, Claim, Rejected
from solvers.proofs.drat.checking import check_proof
from solvers.proofs.refuting import needed_cuts, refutation
from solvers.proofs.statement import Statement, argument, derive, interpret
from solvers.runtime import version
from solvers.runtime.budget import Budget
from solvers.runtime.files import read_bytes
from solvers.runtime.run import Run

_LITERALS_SHOWN = 8
# Memory for each byte of a file, including what is parsed from it.
_MEMORY_PER_BYTE = 3


class Grounds(NamedTuple):
    """What a valid claim rests on."""

    text: str
    proved_afresh: bool = False


class _OtherGrounds(Rejected):
    """The stored formula or argument is not the one that this release derives for the claim."""


def read_statement(claim: Claim, folder: Path) -> Statement:
    """The claim in its puzzle's terms, once its solution has passed the rules."""
    try:
        with held_warnings():
            puzzle, *others = read_puzzles(read_bytes(folder / claim.puzzle), Path(claim.puzzle))
    except UnknownName as error:
        cause = f"unknown {error.subject}; only a program that knows it can check this certificate"
        raise Unsupported(cause, error.line, str(folder / claim.puzzle)) from None
    except Unsupported as error:
        error.file = str(folder / claim.puzzle)
        raise
    except PuzzleError as error:
        error.file = claim.puzzle
        raise Rejected(str(error)) from None
    if others:
        raise Rejected(f"{claim.puzzle} holds several puzzles")
    return interpret(claim, puzzle, family_of(puzzle))


def check_grounds(statement: Statement, folder: Path, run: Run) -> Grounds:
    """Raise `Rejected` unless the statement is shown to be true."""
    release = statement.claim.release
    try:
        return Grounds(_check_stored_grounds(statement, folder, run))
    except _OtherGrounds:
        if release == version.RELEASE:
            raise
    text = _prove_afresh(statement, run)
    return Grounds(f"proved afresh, since release {release} reasoned otherwise: {text}", proved_afresh=True)


def _check_stored_grounds(statement: Statement, folder: Path, run: Run) -> str:
    claim = statement.claim
    if statement.needs_formula:
        return _check_refutation(statement, folder, run)
    if claim.cuts or (folder / FORMULA).exists() or (folder / PROOF).exists():
        raise Rejected("this claim rests on no formula, yet the certificate has one")
    if claim.argument is None:
        return "the solution obeys the rules"
    obstacle = statement.family.obstacle(statement.puzzle)
    if obstacle is None or obstacle.kind != claim.argument.get("kind"):
        raise _OtherGrounds(f"the argument from {claim.argument.get('kind')} does not hold for this puzzle")
    if claim.argument != argument(obstacle, decode(read_bytes(folder / claim.puzzle))):
        raise Rejected("the argument was made for another puzzle")
    return obstacle.reason


def _check_refutation(statement: Statement, folder: Path, run: Run) -> str:
    stored = _read(folder / FORMULA, run.budget)
    proof = _read(folder / PROOF, run.budget)
    try:
        formula = _formula(statement, run)
    except PuzzleError as error:
        raise _OtherGrounds(f"no formula follows from this claim: {error}") from None
    except Rejected as rejection:  # A cut is stated in the terms of its own release's encoding.
        raise _OtherGrounds(str(rejection)) from None
    if stored != "".join(formula.dimacs()).encode():
        _require_same_clauses(formula, stored, run.budget)
    run.stats["lemmas"] = check_proof(formula.clauses, proof, run.budget)
    return "the proof refutes the formula, which follows from the puzzle and the claim"


def _prove_afresh(statement: Statement, run: Run) -> str:
    """Prove the claim again. The solver is not trusted: its cuts and proof are checked like stored ones."""
    if statement.claim.argument is not None:
        obstacle = statement.family.obstacle(statement.puzzle)
        if obstacle:
            return obstacle.reason
    statement = statement.amended(cuts=(), argument=None)
    lowering = derive(statement)
    if lowering.graphs:
        statement = statement.amended(cuts=needed_cuts(lowering, run))
    formula = _formula(statement, run)
    try:
        proof = b"".join(refutation(formula, run))
    except OSError as error:
        raise PuzzleError(f"cannot prove the claim afresh: {error.strerror or error}") from None
    run.stats["lemmas"] = check_proof(formula.clauses, proof, run.budget)
    return "a new proof, which was checked, refutes the formula that follows from the puzzle and the claim"


def _formula(statement: Statement, run: Run) -> Formula:
    with run.timing("encode_seconds"):
        formula = derive(statement).formula
    run.stats |= {"variables": formula.variable_count, "clauses": len(formula.clauses)}
    return formula


def _require_same_clauses(formula: Formula, stored: bytes, budget: Budget) -> None:
    """Raise unless the stored DIMACS has the formula's clauses. Order, spacing and comments may differ."""
    derived = dict.fromkeys(map(frozenset, formula.clauses))
    missing = dict(derived)
    clause: list[int] = []
    for number, line in enumerate(stored.splitlines(), 1):
        budget.check()
        if line.lstrip().startswith((b"c", b"p")):
            continue
        for word in line.split():
            if not word.removeprefix(b"-").isdigit() or len(word) > len("-2147483647"):
                raise Rejected(f"{FORMULA} is not in the DIMACS format, at line {number}")
            if literal := int(word):
                clause.append(literal)
                continue
            if frozenset(clause) not in derived:
                raise _OtherGrounds(
                    f"the clause {_shown(clause)} on line {number} of {FORMULA} is not justified "
                    "by this puzzle and this claim"
                )
            missing.pop(frozenset(clause), None)
            clause = []
    if clause:
        raise Rejected(f"{FORMULA} ends in the middle of a clause")
    if missing:
        lacking = _shown(sorted(next(iter(missing)), key=abs))
        raise _OtherGrounds(f"{FORMULA} is not the formula of this puzzle and this claim: it lacks {lacking}")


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
