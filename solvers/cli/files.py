"""The commands that write a puzzle out, or read an answer back."""

from typing import TYPE_CHECKING

import solvers
from solvers.cli import flags
from solvers.cli.flags import argument, option, shared, switch
from solvers.verbs.options import ConflictOptions, ExportOptions, ViewOptions

if TYPE_CHECKING:
    from solvers.cli.call import Call


@shared(ExportOptions)
def export(
    call: "Call",
    puzzles: list[str] = argument("PUZZLE", "A file, -, or a name from `examples`. A pdf takes several."),
    output: str | None = option("PATH", "Where to write.", None, "-o", "--output"),
    to: str | None = option(
        "FORMAT",
        "dimacs, wcnf, cpsat, lp, dlx, toml, xmpuzzle, stl, 3mf, scad, pencil, pzprv3, puzzlink, "
        "fpuzzles, sudokupad, iss or pdf.",
    ),
    solution: str | None = option("FILE", "xmpuzzle, stl, 3mf: the assembly to hold."),
    hints: bool = switch("--hints", "pdf: add pages with each puzzle's first step and its hardest."),
) -> None:
    """Write a puzzle for another solver, for BurrTools or for a 3D printer, or puzzles as a booklet."""
    puzzle = puzzles[0] if len(puzzles) == 1 else puzzles
    call.one(solvers.export, puzzle, output, to=to, solution=solution, hints=hints)


@shared(ConflictOptions)
def decode(
    call: "Call",
    puzzle: str = flags.PUZZLE,
    file: str = argument("FILE", "What the solver printed, or - for standard input."),
    export_format: str | None = option(
        "FORMAT", "dimacs, wcnf, cpsat, lp or dlx. By default, what FILE looks like.", None, "--from"
    ),
) -> None:
    """Read an outside solver's answer to an export, and check it."""
    # The `format` of `solvers.decode` is the export's, so the puzzle is loaded here.
    call.one(solvers.decode, call.load(puzzle), file, format=export_format)


@shared(ViewOptions)
def view(
    call: "Call",
    puzzles: list[str] = flags.PUZZLES,
    output: str = option("FILE", "A picture (.svg) or a page (.html).", ..., "--output", "-o"),
    solution: str | None = option("FILE", "Show the solution, or the solutions, in this file."),
    limit: int | None = option("N", "Show N solutions. The default is 1, or 20 in 3D."),
    unsolved: bool = switch("--unsolved", "Give no solution away."),
    explain: bool = switch("--explain", "Gardens and pencil puzzles: draw the reasoning, step by step."),
) -> None:
    """Write a picture, a contact sheet, a playable page or a 3D viewer.

    All the puzzles go in the one file. Each is searched for a minute at most, unless --time-limit is given.
    """
    # The file is still to be written when a limit stops a search, so that must not end the program.
    call.several = True
    shown = solvers.view(
        puzzles, output, solution=solution, limit=limit, unsolved=unsolved, explain=explain, **call.options
    )
    call.show(shown.parts)


@shared()
def examples(call: "Call", names: list[str] | None = argument("NAME", "Print these files.", None)) -> None:
    """List the bundled puzzles, or print one to start your own from."""
    call.print_examples(solvers.examples(*names or ()))
