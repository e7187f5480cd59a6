"""`generate interlocking` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.verbs.generate_interlocking import InterlockingResult


def register(app: typer.Typer) -> None:
    app.command("interlocking")(command)


@flags.shared(*flags.RESOURCES)
def command(
    call: Call,
    shape: Annotated[
        str, typer.Option(metavar="5x5x5|FILE", help="A box, or a picture, mesh or packing to take it from.")
    ],
    pieces: Annotated[int, typer.Option(metavar="K", help="How many pieces.")],
    level: Annotated[int, typer.Option(metavar="L", help="At least this many moves free the first piece.")],
    out: Annotated[str, typer.Option("--out", "-o", metavar="FILE", help="The .toml file to write.")],
    holes: Annotated[int, typer.Option(metavar="N", help="How many cells stay empty.")] = 1,
    thickness: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat a flat picture in N layers.")
    ] = None,
    cell_size: Annotated[
        float | None, typer.Option(metavar="LENGTH", help="A cell's side, in the units of a mesh.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Cut a shape into interlocking pieces.

    The search ends after five minutes unless --time-limit is given, and keeps the best puzzle found.
    """
    call.one(
        solvers.generate_interlocking,
        describe,
        shape,
        pieces=pieces,
        level=level,
        holes=holes,
        thickness=thickness,
        cell_size=cell_size,
        out=out,
        force=force,
    )


def describe(result: InterlockingResult) -> Iterator[str]:
    if result.level is None:
        yield f"not made: {result.reason}" if result.status == "unsolvable" else "Nothing was saved"
        return
    in_full = "" if result.dotted_level == str(result.level) else f" ({result.dotted_level})"
    yield f"saved a puzzle of level {result.level}{in_full}"
    *larger, smallest = result.sizes
    sizes = f"{', '.join(map(str, larger))} and {smallest}"
    yield f"Its pieces have {sizes} cells. They go together in one way, and come wholly apart."
