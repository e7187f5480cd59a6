"""`--proof`, as the verbs see it. What writes the certificate is imported only when one is asked for."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from puzzles.errors import Unsupported
from solvers.runtime.files import PathLike

if TYPE_CHECKING:
    from solvers.inquiry import Inquiry


def refuse_unprovable(inquiry: Inquiry, folder: PathLike) -> None:
    """Say before the search if no certificate could be written after it."""
    from solvers.proofs.folder import replaceable_files

    question = inquiry.question
    if question.separable:
        raise Unsupported("--separable cannot go with --proof: a certificate says nothing of taking apart")
    extension, _ = inquiry.family.write(inquiry.puzzle)
    replaceable_files(Path(folder), f"puzzle.{extension}")


def certify(inquiry: Inquiry, claim: str, solution: Any, folder: PathLike) -> None:
    """Write the certificate for one of the claims in `solvers.proofs.claim.KINDS`, whole or not at all."""
    from solvers.proofs.writing import write_certificate

    with inquiry.run.timing("proof_seconds"):
        write_certificate(inquiry, claim, solution, Path(folder))
