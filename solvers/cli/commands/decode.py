"""`decode` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from rich.text import Text

    from solvers.cli.call import Call
    from solvers.verbs.decode import DecodeResult

_FROM = "The export's format: dimacs, wcnf, cpsat, lp or dlx. By default, what FILE looks like."


def register(app: typer.Typer) -> None:
    app.command("decode")(command)


@flags.shared(*flags.SEARCH)
def command(
    call: Call,
    puzzle: flags.Puzzle,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="What the solver printed, or - for standard input.")
    ],
    format: Annotated[str | None, typer.Option("--from", metavar="FORMAT", help=_FROM)] = None,
) -> None:
    """Read an outside solver's answer to an export, and check it."""
    call.one(solvers.decode, describe, puzzle, file, format=format)


def describe(result: DecodeResult) -> Iterator[str | Text]:
    if result.valid:
        yield f"valid: {wording.one_solution(result)}{wording.of_cost(result, result.cost)}"
        yield wording.drawing(result, result.solution)
    elif result.valid is not None:
        yield f"not valid: {result.reason}"
    elif result.status == "unsolvable":
        yield str(result.reason)
