"""`verify` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from puzzles.errors import PuzzleError
from solvers.cli import flags
from solvers.results import Result

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.verbs.verify import VerifyResult


def register(app: typer.Typer) -> None:
    app.command("verify")(command)


@flags.shared("seed", "time_limit", "memory_limit", "workers")
def command(
    call: Call,
    folders: Annotated[
        list[str], typer.Argument(metavar="DIR", help="Folders that --proof wrote, or a folder of them.")
    ],
) -> None:
    """Say whether a certificate holds. No solver is called."""
    call.show(_results(call, folders), describe)


def _results(call: Call, folders: list[str]) -> Iterator[Result]:
    from solvers.proofs.folder import certificates_in

    for folder in (inner for outer in folders for inner in certificates_in(outer)):
        try:
            yield solvers.verify(folder, **call.options)
        except PuzzleError as error:
            yield Result(puzzle=folder, status="error", reason=str(error))


def describe(result: VerifyResult) -> Iterator[str]:
    if result.valid:
        yield f"valid: {result.statement}"
        yield f"Grounds: {result.grounds}."
    elif result.valid is None:
        yield "The certificate is neither accepted nor rejected"
    else:
        yield f"not valid: {result.reason}"
