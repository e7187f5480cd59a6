"""`verify`: whether a certificate holds."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from puzzles.errors import PuzzleError, Unsupported
from solvers.proofs.claim import CLAIM, VERSION, Claim, Rejected, certificates_in, read_claim
from solvers.proofs.verifying import check_grounds, read_statement
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike
from solvers.runtime.options import Options
from solvers.runtime.results import Result
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.options import RunOptions, checks_options
from solvers.verbs.results import VerifyResult


@checks_options
def verify(folder: PathLike, **options: Unpack[RunOptions]) -> VerifyResult:
    """Check a folder that `solve` or `unique` wrote for `proof`. No solver is trusted."""
    run = Run(Options.of(options))
    run.heading |= {"puzzle": os.fsdecode(folder), "engine": "native"}
    path = Path(folder)
    return conclude(run, VerifyResult(), _snapshots(path.parent if path.name == CLAIM else path, run))


@checks_options
def verify_each(folders: Iterable[str], **options: Unpack[RunOptions]) -> Stream[Result]:
    """Check many certificates, or folders of them. A bad one gives a result with the status `error`."""
    for folder in (inner for outer in folders for inner in certificates_in(outer)):
        try:
            yield verify(folder, **options)
        except PuzzleError as error:
            yield Result(puzzle=folder, status="error", reason=str(error))


def _snapshots(folder: Path, run: Run) -> Stream[VerifyResult]:
    content = read_claim(folder)
    version = content.get("version")
    if type(version) is not int or not 1 <= version <= VERSION:
        cause = f"this release checks certificates of versions 1 to {VERSION}, not {version!r:.20}"
        raise Unsupported(cause, file=str(folder / CLAIM))
    snapshot = VerifyResult()
    try:
        claim = Claim.from_json(content)
        snapshot = replace(snapshot, claim=claim.claim, release=claim.release)
        yield snapshot
        statement = read_statement(claim, folder)
        snapshot = replace(snapshot, statement=str(statement), subject=statement.puzzle)
        yield snapshot
        grounds = check_grounds(statement, folder, run)
        yield replace(snapshot, valid=True, grounds=grounds.text, proved_afresh=grounds.proved_afresh)
    except Rejected as rejection:
        yield replace(snapshot, valid=False, reason=str(rejection))
