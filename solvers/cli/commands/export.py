"""`export` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.results import FilesResult

_FORMATS = (
    "dimacs, wcnf, cpsat, lp, dlx, toml, xmpuzzle, stl or 3mf. By default, what PATH's extension names."
)


def register(app: typer.Typer) -> None:
    app.command("export")(command)


@flags.shared(*flags.SEARCH)
def command(
    call: Call,
    puzzle: flags.Puzzle,
    output: Annotated[str, typer.Option("-o", "--output", metavar="PATH", help="Where to write.")],
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help=_FORMATS)] = None,
    solution: Annotated[
        str | None, typer.Option(metavar="FILE", help="xmpuzzle, stl, 3mf: the assembly to hold.")
    ] = None,
    cell_size: Annotated[float | None, typer.Option(metavar="MM", help="stl, 3mf: a cell's size.")] = None,
    clearance: Annotated[
        float | None, typer.Option(metavar="MM", help="stl, 3mf: the gap between pieces.")
    ] = None,
    assembled: Annotated[
        bool, typer.Option("--assembled", help="stl, 3mf: put the pieces together, not flat for printing.")
    ] = False,
) -> None:
    """Write a puzzle for another solver, for BurrTools or for a 3D printer."""
    sizes = {"cell_size": cell_size, "clearance": clearance}
    call.one(solvers.export, describe, puzzle, output, to=to, solution=solution, assembled=assembled, **sizes)


def describe(result: FilesResult) -> Iterator[str]:
    if result.status == "unsolvable":
        yield wording.no_solution(result)
    else:
        yield f"wrote {', '.join(result.files) or 'nothing'}"
