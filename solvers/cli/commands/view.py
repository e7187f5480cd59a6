"""`view` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.verbs.view import ViewResult


def register(app: typer.Typer) -> None:
    app.command("view")(command)


@flags.shared(*flags.SEARCH)
def command(
    call: Call,
    puzzles: flags.Puzzles,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="A picture (.svg) or a page (.html).")
    ],
    solution: Annotated[
        str | None, typer.Option(metavar="FILE", help="Show the solution, or the solutions, in this file.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", help="Show N solutions. The default is 1, or 20 in 3D.")
    ] = None,
    unsolved: Annotated[bool, typer.Option("--unsolved", help="Give no solution away.")] = False,
    image: Annotated[
        str | None, typer.Option(metavar="FILE", help="Boards: cut this picture into the tiles.")
    ] = None,
    colours: Annotated[
        bool, typer.Option("--colours", "--colors", help="Boards: give each tile a colour.")
    ] = False,
) -> None:
    """Write a picture, a contact sheet, a playable page or a 3D viewer.

    All the puzzles go in the one file. Each is searched for a minute at most, unless --time-limit is given.
    """
    # The file is still to be written when a limit stops a search, so that must not end the program.
    call.several, call.describe = True, describe
    result = solvers.view(
        puzzles,
        output,
        solution=solution,
        limit=limit,
        unsolved=unsolved,
        image=image,
        colours=colours,
        **call.options,
    )
    call.show(result.parts, describe)


def describe(result: ViewResult) -> Iterator[str]:
    shown = wording.solutions(result, result.shown) if result.shown else "the puzzle unsolved"
    yield f"Wrote {result.files[0]}, with {shown}" if result.files else "No file was written"
    if result.status == "unsolvable":
        yield wording.no_solution(result)
