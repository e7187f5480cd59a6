"""`hint` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from rich.text import Text

    from solvers.cli.call import Call
    from solvers.verbs.hint import HintResult


def register(app: typer.Typer) -> None:
    app.command("hint")(command)


@flags.shared(*flags.WHICH_PUZZLE, "symmetry", "separable", *flags.ENGINE, *flags.RESOURCES)
def command(
    call: Call,
    puzzle: flags.Puzzle,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A partial solution, in any form that `check` reads.")
    ],
) -> None:
    """Judge a partial solution, and give a next step."""
    call.each(solvers.hint, [puzzle], describe, partial=file)


def describe(result: HintResult) -> Iterator[str | Text]:
    if result.status == "stopped":
        yield f"The verdict is {result.verdict}"
    else:
        yield f"{result.verdict}: {result.reason}" if result.reason else result.verdict
    yield from result.advice
    if result.followed is not None:
        yield wording.drawing(result, result.followed)
