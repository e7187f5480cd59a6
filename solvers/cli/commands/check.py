"""`check` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from rich.text import Text

    from solvers.cli.call import Call
    from solvers.verbs.check import CheckResult


def register(app: typer.Typer) -> None:
    app.command("check")(command)


@flags.shared(*flags.WHICH_PUZZLE, "symmetry", "engine", "seed", "time_limit", "memory_limit", "workers")
def command(
    call: Call,
    puzzle: flags.Puzzle,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A solution as it was printed, or a lettered picture.")
    ],
) -> None:
    """Say whether a solution obeys the rules."""
    call.each(solvers.check, [puzzle], describe, solution=file)


def describe(result: CheckResult) -> Iterator[str | Text]:
    if result.valid and result.checked > 1:
        yield f"valid: all {result.checked:,} obey the rules"
    elif result.valid:
        yield f"valid: {wording.one_solution(result)}{wording.of_cost(result, result.cost)}"
    elif result.valid is not None:
        yield f"not valid: {result.reason}"
