"""`generate sliding` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from puzzles.text import plural
from solvers.cli import flags

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.verbs.generate_sliding import BoardsResult


def register(app: typer.Typer) -> None:
    app.command("sliding")(command)


@flags.shared("goal", *flags.RESOURCES)
def command(
    call: Call,
    size: Annotated[str, typer.Option(metavar="RxC", help="Rows by columns.")] = "4x4",
    moves: Annotated[
        int | None, typer.Option(metavar="N", help="Only boards whose shortest plan has exactly N moves.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="K", help="How many boards.")] = 1,
    out: Annotated[
        str | None,
        typer.Option("--out", "-o", metavar="DIR", help="Write the boards here, and do not draw them."),
    ] = None,
    patience: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Give up after so long without a board. The default is 60."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that are already there.")] = False,
) -> None:
    """Make solvable sliding boards: uniformly at random, or a chosen number of moves from the goal."""
    call.one(
        solvers.generate_sliding,
        describe,
        size,
        moves=moves,
        count=count,
        out=out,
        patience=patience,
        force=force,
    )


def describe(result: BoardsResult) -> Iterator[str]:
    from puzzles.board.slide import picture

    made = plural(len(result.boards), "board")
    if result.status == "unsolvable":
        yield f"{made}: {result.reason}"
    elif result.boards and result.cost is not None:
        yield f"{made} with a shortest plan of {plural(result.cost, 'move')}"
    else:
        yield made
    yield from result.files
    for board in () if result.files else result.boards:
        yield from ("", *picture(board.tiles, board.columns))
