"""`generate garden` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from puzzles.errors import PuzzleError
from puzzles.text import plural
from solvers.cli import flags

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.verbs.generate_garden import GardensResult


def register(app: typer.Typer) -> None:
    app.command("garden")(command)


@flags.shared("rule", *flags.ENGINE, *flags.RESOURCES)
def command(
    call: Call,
    size: Annotated[
        str | None, typer.Option(metavar="RxC", help="Rows by columns. The default is 7x7.")
    ] = None,
    unique: Annotated[
        str, typer.Option(metavar="KIND", help="raking: just one raking. par: just one at par.")
    ] = "raking",
    stones: Annotated[
        int | None, typer.Option(metavar="N", help="Exactly so many plain stones. The default is few.")
    ] = None,
    ripples: Annotated[int | None, typer.Option(metavar="N", help="Exactly so many ripple stones.")] = None,
    difficulty: Annotated[str | None, typer.Option(metavar="GRADE", help="easy, medium or hard.")] = None,
    sketch: Annotated[
        str | None, typer.Option("--from", metavar="SKETCH", help="Keep this garden's stones and gate.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="K", help="How many levels.")] = 1,
    out: Annotated[
        str | None,
        typer.Option("--out", "-o", metavar="DIR", help="Write the levels here, and do not draw them."),
    ] = None,
    name: Annotated[str, typer.Option(metavar="STEM", help="Levels are named STEM-01 and so on.")] = "garden",
    proof: Annotated[
        bool,
        typer.Option("--proof", help="Write certificates, in --out or in PROOF_DIR."),
    ] = False,
    # Other verbs take `--proof DIR`, so that works here too, as the flag and then this argument.
    proof_folder: Annotated[
        str | None, typer.Argument(metavar="PROOF_DIR", help="After --proof: where the certificates go.")
    ] = None,
    patience: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS", help="Give up after about so much work without a level. The default is 60."
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that are already there.")] = False,
) -> None:
    """Make Samon levels that have one answer, each proved and graded."""
    if proof_folder is not None and not proof:
        raise PuzzleError(f"{proof_folder[:60]!r} needs an option before it, such as --from, --size or --out")
    call.one(
        solvers.generate_garden,
        describe,
        size,
        unique=unique,
        stones=stones,
        ripples=ripples,
        difficulty=difficulty,
        sketch=sketch,
        count=count,
        out=out,
        name=name,
        proof=proof_folder or proof,
        patience=patience,
        force=force,
    )


def describe(result: GardensResult) -> Iterator[str]:
    from puzzles.garden.samon import picture

    made = plural(len(result.levels), "level")
    yield f"{made}: {result.reason}" if result.status == "unsolvable" else made
    for level in result.levels:
        certificate = f" Its certificate is {level.proof}." if level.proof else ""
        yield f"{level.file or level.garden.name}: {level.summary}{certificate}"
        if level.file is None:
            yield from picture(level.garden)
    if result.fewest_stones:
        yield f"No such level has fewer than {plural(result.fewest_stones, 'stone')}."
