"""`verify`: whether a certificate holds."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from puzzles.errors import Unsupported
from solvers.options import Options
from solvers.proofs.claim import Claim
from solvers.proofs.folder import CLAIM, read_claim
from solvers.proofs.formulas import LATEST_VERSION, VERSIONS
from solvers.proofs.rejection import Rejected
from solvers.proofs.verifying import check_grounds, read_statement
from solvers.results import HIDDEN, Result
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike
from solvers.runtime.run import Run


@dataclass(frozen=True, kw_only=True)
class VerifyResult(Result):
    """`valid` is None if a limit came first. `statement` is the claim in words, with all its conditions."""

    valid: bool | None = None
    claim: str | None = None
    statement: str | None = None
    reason: str | None = None
    grounds: str | None = field(default=None, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return bool(self.valid)


def verify(folder: PathLike, **options: Any) -> VerifyResult:
    """Check a folder that `solve` or `unique` wrote for `proof`. No solver is called."""
    run = Run(Options.of(options))
    run.options.refuse_all_but((), "verify")
    run.heading |= {"puzzle": os.fsdecode(folder), "engine": "native"}
    path = Path(folder)
    return conclude(run, VerifyResult(), _drafts(path.parent if path.name == CLAIM else path, run))


def _drafts(folder: Path, run: Run) -> Iterator[VerifyResult]:
    content = read_claim(folder)
    version = content.get("version")
    if type(version) is not int or version not in VERSIONS:
        cause = f"this release checks certificates of versions 1 to {LATEST_VERSION}, not {version!r:.20}"
        raise Unsupported(cause, file=str(folder / CLAIM))
    draft = VerifyResult()
    try:
        claim = Claim.from_json(content)
        yield (draft := replace(draft, claim=claim.claim))
        statement = read_statement(claim, folder)
        yield (draft := replace(draft, statement=str(statement), subject=statement.puzzle))
        yield replace(draft, valid=True, grounds=check_grounds(statement, folder, run))
    except Rejected as rejection:
        yield replace(draft, valid=False, reason=str(rejection))
