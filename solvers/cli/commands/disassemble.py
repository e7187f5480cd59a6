"""`disassemble` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Annotated, Any

import typer

import solvers
from puzzles.text import plural
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from rich.text import Text

    from puzzles.packing import Packing
    from solvers.cli.call import Call
    from solvers.disassembly.values import Disassembly
    from solvers.verbs.disassemble import DisassembleResult


def register(app: typer.Typer) -> None:
    app.command("disassemble")(command)


@flags.shared(*flags.SEARCH)
def command(
    call: Call,
    puzzles: flags.Puzzles,
    every: Annotated[bool, typer.Option("--all", help="First list every assembly, with its level.")] = False,
    min_level: Annotated[
        int | None, typer.Option(metavar="N", help="Only assemblies of level N or more.")
    ] = None,
    assemble: Annotated[bool, typer.Option("--assemble", help="Give the steps to put it together.")] = False,
    positions: Annotated[
        bool, typer.Option("--positions", help="List the positions that stuck pieces reach.")
    ] = False,
    solution: Annotated[str | None, typer.Option(metavar="FILE", help="Take this assembly apart.")] = None,
) -> None:
    """Find which assemblies come apart, and the steps for the hardest."""
    call.each(
        partial(_listing, call) if every else solvers.disassemble,
        puzzles,
        describe,
        parallel=not every,
        min_level=min_level,
        assemble=assemble,
        positions=positions,
        solution=solution,
    )


def describe(result: DisassembleResult) -> Iterator[str | Text]:
    from solvers.disassembly.values import Disassembly

    yield _headline(result)
    if result.solution and result.matching != 0:
        found = Disassembly(result.solution, result.moves, result.dotted_level, result.stuck)
        yield from _details(result.subject, found, assemble=bool(result.assembly_moves))


def _headline(result: DisassembleResult) -> str:
    if result.status == "unsolvable":
        return wording.no_solution(result)
    if result.status == "stopped":
        if not result.so_far:
            return "No assembly was reached"
        tried, apart = (result.so_far[figure] or 0 for figure in ("assemblies", "separable"))
        best = f"; the highest level is {result.dotted_level}" if apart else ""
        return f"So far {wording.solutions(result, tried)}, {apart:,} separable{best}"
    figures = f"{wording.solutions(result, result.assemblies or 0)}, {result.separable:,} separable"
    if result.reason:
        return f"{figures}: {result.reason}"
    matching = f", {result.matching:,} of level {result.min_level} or more" if result.matching else ""
    return f"{figures}{matching}; {'' if result.separable == 1 else 'highest '}level {result.dotted_level}"


def _details(
    packing: Packing, found: Disassembly, assemble: bool, steps: bool = True
) -> Iterator[str | Text]:
    from puzzles.packing.drawing import draw
    from solvers.disassembly.instructions import Instructions

    words = Instructions(packing.lattice, found.solution)
    yield draw(packing, found.solution)
    if found.moves and steps:
        aim = "put it together" if assemble else "take it apart"
        yield f"To {aim}, with north at the top of the picture:"
        yield from words.steps(found.moves, assemble)
    if stuck := found.stuck:
        yield from (f"  {words.slide(move)}" for move in stuck.opening)
        what = f"Then {words.names(stuck.pieces)} are" if stuck.opening else "It is"
        yield f"{what} stuck under straight slides, which reach {plural(stuck.positions, 'position')}."
        for number, position in enumerate(stuck.listed, 1):
            moved = zip(stuck.pieces, position.shifts, strict=True)
            places = [
                f"{words.names([piece])} is {words.distance(shift)}" for piece, shift in moved if any(shift)
            ]
            yield f"  Position {number:,}: {'; '.join(places) or 'as drawn'}"
        if 0 < len(stuck.listed) < stuck.positions:
            yield f"  and {stuck.positions - len(stuck.listed):,} more"


def _listing(call: Call, puzzle: Any, **options: Any) -> DisassembleResult:
    """`puzzle` has been loaded."""
    numbers, assemble = count(1), options["assemble"]

    def show(found: Disassembly) -> None:
        if call.json:
            call.terminal.json(found.to_json(assemble))
        else:
            verdict = {True: f"level {found.dotted_level}", False: "stuck", None: "unknown"}[found.separable]
            details = _details(puzzle.puzzle, found, assemble, steps=False)
            call.terminal.print(f"Assembly {next(numbers):,}: {verdict}", *details, "")

    return solvers.disassemble(puzzle, each=show, **options)
