"""The commands that make puzzles, and that survey random ones."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import solvers
from solvers.cli import flags
from solvers.cli.flags import argument, option, shared, switch
from solvers.verbs.options import (
    GardenOptions,
    InterlockingOptions,
    RepairOptions,
    RunOptions,
    SlidingOptions,
    SurveyOptions,
)

if TYPE_CHECKING:
    from solvers.cli.call import Call


@shared(GardenOptions)
def garden(
    call: "Call",
    size: str | None = option("RxC", "Rows by columns. The default is 7x7."),
    unique: str = option("KIND", "raking: just one raking. par: just one at par.", "raking"),
    stones: int | None = option("N", "Exactly so many plain stones. The default is few."),
    ripples: int | None = option("N", "Exactly so many ripple stones."),
    difficulty: str | None = option("GRADE", "easy, medium or hard."),
    par: int | None = option("N", "Only levels with this par."),
    sketch: str | None = option(
        "SKETCH", "Keep this garden's stones, its gate, and sand drawn as _.", None, "--from"
    ),
    count: int = option("K", "How many levels.", 1),
    out: str | None = option("DIR", "Write the levels here, and do not draw them.", None, "--out", "-o"),
    name: str | None = option("STEM", "Levels are named STEM-01 and so on. The default is garden."),
    proof: bool = switch("--proof", "Write certificates, in --out or in PROOF_DIR."),
    # Other verbs take `--proof DIR`, so that works here too, as the flag and then this argument.
    proof_folder: str | None = argument("PROOF_DIR", "After --proof: where the certificates go.", None),
    patience: float | None = flags.PATIENCE,
    force: bool = flags.FORCE,
) -> None:
    """Make Samon levels that have one answer, each proved and graded."""
    if proof_folder is not None and not proof:
        raise solvers.PuzzleError(
            f"{proof_folder[:60]!r} needs an option before it, such as --from, --size or --out"
        )
    wanted = {"unique": unique, "stones": stones, "ripples": ripples, "difficulty": difficulty, "par": par}
    files = {"out": out, "name": name, "proof": proof_folder or proof, "force": force}
    call.one(solvers.generate_garden, size, sketch=sketch, count=count, patience=patience, **wanted, **files)


@shared(SlidingOptions)
def sliding(
    call: "Call",
    size: str = option("RxC", "Rows by columns.", "4x4"),
    moves: int | None = option("N", "Only boards whose shortest plan has exactly N moves."),
    count: int = option("K", "How many boards.", 1),
    out: str | None = option("DIR", "Write the boards here, and do not draw them.", None, "--out", "-o"),
    patience: float | None = flags.PATIENCE,
    force: bool = flags.FORCE,
) -> None:
    """Make solvable sliding boards: uniformly at random, or a chosen number of moves from the goal."""
    call.one(
        solvers.generate_sliding, size, moves=moves, count=count, out=out, patience=patience, force=force
    )


@shared(InterlockingOptions)
def interlocking(
    call: "Call",
    shape: str | None = option("5x5x5|FILE", "A box, or a picture, mesh or packing to take it from."),
    pieces: int | None = option("K", "How many pieces."),
    start: str | None = option("PUZZLE", "Raise the level of this design instead.", None, "--from"),
    keep: list[str] | None = flags.KEEP,
    level: int | None = option("L", "At least this many moves free the first piece."),
    out: str = option("FILE", "The .toml file to write.", ..., "--out", "-o"),
    holes: int | None = option("N", "How many cells stay empty. The default is 1, or 4 with --turns."),
    thickness: int | None = option("N", "Repeat a flat picture in N layers."),
    cell_size: float | None = option("LENGTH", "A cell's side, in the units of a mesh."),
    force: bool = flags.FORCE,
) -> None:
    """Cut a shape into interlocking pieces, or improve your own.

    The search ends after five minutes unless --time-limit is given, and keeps the best puzzle found.
    """
    cut = {"pieces": pieces, "level": level, "holes": holes, "thickness": thickness, "cell_size": cell_size}
    call.one(solvers.generate_interlocking, shape, start=start, keep=keep or (), out=out, force=force, **cut)


@shared(RepairOptions)
def repair(
    call: "Call",
    puzzle: str = flags.PUZZLE,
    out: str | None = option("FILE", "Write the best repair here.", None, "--out", "-o"),
    keep: list[str] | None = flags.KEEP,
    force: bool = flags.FORCE,
) -> None:
    """Find the fewest cells to cut away or hand over, so that a design can be built.

    The search ends after five minutes unless --time-limit is given.
    """
    call.one(solvers.repair, puzzle, out=out, keep=keep or (), force=force)


@shared()
def edit(
    call: "Call",
    path: str = argument("FILE|FOLDER", "What to open. The editor touches only that folder.", "."),
    port: int = option("N", "The port to listen on. By default, any that is free.", 0),
    no_browser: bool = switch("--no-browser", "Only print the address."),
) -> None:
    """Draw a puzzle in the browser, and see its verdict as you draw. Ctrl-C ends it."""

    def started(url: str) -> None:
        if call.json:
            call.terminal.json({"url": url})
        else:
            call.terminal.write(f"The editor is at this url, until Ctrl-C: {url}\n")
        call.terminal.progress.clear(for_good=True)

    with suppress(KeyboardInterrupt):
        solvers.edit(path, port=port, browser=not no_browser, started=started)


def pencil(genre: str) -> Callable[..., None]:
    @shared(RunOptions)
    def command(
        call: "Call",
        size: str | None = option("RxC", "Rows by columns. The default depends on the genre."),
        key: list[str] | None = option("KEY=VALUE", "Set a key, such as stars=2. May be repeated."),
        difficulty: str | None = option("GRADE", "easy, medium or hard."),
        symmetric: bool = switch("--symmetric", "Place the clues so that they look alike upside down."),
        solution: str | None = option(
            "FILE", "Set puzzles that have this solution, or add givens to this layout.", None, "--from"
        ),
        count: int = option("K", "How many puzzles.", 1),
        out: str | None = option("DIR", "Write the puzzles here, and do not draw them.", None, "--out", "-o"),
        patience: float | None = flags.PATIENCE,
        force: bool = flags.FORCE,
    ) -> None:
        """Make pencil puzzles that have one solution, each proved and graded."""
        wanted = {"difficulty": difficulty, "symmetric": symmetric, "solution": solution, "count": count}
        keys = flags.settings("--key", key or ())
        call.one(
            solvers.generate_pencil, genre, size, keys=keys, out=out, patience=patience, force=force, **wanted
        )

    return command


@shared(SurveyOptions)
def survey(
    call: "Call",
    size: str = option("RxC", "Rows by columns.", "7x7"),
    stones: str = option("N,N,...", "A row for each number of stones.", "0,2,4,6"),
    samples: int = option("N", "Random gardens for each row.", 300),
    as_csv: bool = switch("--csv", "Print CSV instead of a table."),
) -> None:
    """Measure how often random gardens are solvable and unique, under each rule."""
    if as_csv and call.json:
        raise solvers.PuzzleError("--csv and --json each take the whole output; keep one")
    result = solvers.survey(size, stones=stones, samples=samples, **call.options)
    call.report(result, result.to_csv() if as_csv else None)
