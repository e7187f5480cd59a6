"""The commands that answer a question about a puzzle."""

import itertools
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import solvers
from solvers.cli import flags
from solvers.cli.flags import argument, option, shared, switch
from solvers.verbs.options import (
    CheckOptions,
    ConflictOptions,
    CountOptions,
    ForcedOptions,
    HintOptions,
    RunOptions,
    SearchOptions,
)

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.families.packing.disassembly.values import Disassembly
    from solvers.verbs.loading import Loaded


@shared(SearchOptions)
def solve(
    call: "Call",
    puzzles: list[str] = flags.PUZZLES,
    first: bool = switch("--any", "Take the first solution that is found."),
    explain: bool = switch("--explain", "Grade a garden or a pencil puzzle, and print the reasoning."),
    proof: str | None = flags.PROOF,
    cross_check: bool = flags.CROSS_CHECK,
) -> None:
    """Find one solution: the cheapest, where there is a cost."""
    call.each(solvers.solve, puzzles, any=first, explain=explain, proof=proof, cross_check=cross_check)


@shared(SearchOptions)
def all(
    call: "Call",
    puzzles: list[str] = flags.PUZZLES,
    limit: int | None = option("N", "Stop after N solutions."),
) -> None:
    """List every solution, as each is found."""
    call.each(partial(_printing_solutions, call), puzzles, parallel=False, limit=limit)


def _printing_solutions(call: "Call", puzzle: "Loaded", **options: Any) -> "solvers.Result":
    with solvers.all_solutions(puzzle, **options) as listing:
        about = listing.result
        printed = 0
        try:
            with suppress(solvers.Stopped):
                for solution in listing:
                    call.print_solution(about, printed + 1, solution)
                    printed += 1
        except KeyboardInterrupt:
            raise solvers.Interrupted(replace(listing.result, listed=printed)) from None
        return listing.result


@shared(CountOptions)
def count(
    call: "Call",
    puzzles: list[str] = flags.PUZZLES,
    by_cost: bool = switch("--by-cost", "Add the histogram of turns or moves."),
    by_symmetry: bool = switch("--by-symmetry", "Add the count under each --symmetry."),
    by_pieces: bool = switch("--by-pieces", "Packings: add the count for each set of pieces."),
    by_level: bool = switch("--by-level", "Packings: rank those sets by level. It implies --separable."),
    estimate: bool = switch("--estimate", "Sample the search; do not finish it."),
    cross_check: bool = flags.CROSS_CHECK,
) -> None:
    """Count the solutions exactly."""
    # For people, None adds the conventions that are customary for the puzzle.
    conventions = by_symmetry if by_symmetry or call.json else None
    call.each(
        solvers.count,
        puzzles,
        by_cost=by_cost,
        by_symmetry=conventions,
        by_pieces=by_pieces,
        by_level=by_level,
        estimate=estimate,
        cross_check=cross_check,
    )


@shared(SearchOptions)
def unique(
    call: "Call",
    puzzles: list[str] = flags.PUZZLES,
    proof: str | None = flags.PROOF,
    cross_check: bool = flags.CROSS_CHECK,
) -> None:
    """Decide whether exactly one solution exists."""
    call.each(solvers.unique, puzzles, proof=proof, cross_check=cross_check)


@shared(ForcedOptions)
def forced(
    call: "Call",
    puzzles: list[str] = flags.PUZZLES,
    output: str | None = option("FILE", "Also draw it, in this .svg file.", None, "--output", "-o"),
) -> None:
    """Show what all solutions share."""
    call.each(solvers.forced, puzzles, output=output)


@shared(ConflictOptions)
def conflict(call: "Call", puzzles: list[str] = flags.PUZZLES) -> None:
    """Say why there is no solution: clues that clash, of which none can be dropped."""
    call.each(solvers.conflict, puzzles)


@shared(ConflictOptions)
def spare(call: "Call", puzzles: list[str] = flags.PUZZLES) -> None:
    """List the clues of a unique pencil puzzle, each of which could go by itself."""
    call.each(solvers.spare, puzzles)


@shared(CheckOptions)
def check(
    call: "Call",
    puzzle: str = flags.PUZZLE,
    file: str = argument("FILE", "A solution as it was printed, or a lettered picture."),
) -> None:
    """Say whether a solution obeys the rules."""
    call.each(solvers.check, [puzzle], solution=file)


@shared(RunOptions)
def verify(
    call: "Call", folders: list[str] = argument("DIR", "Folders that --proof wrote, or a folder of them.")
) -> None:
    """Say whether a certificate holds. No solver is trusted."""
    call.show(solvers.verify_each(folders, **call.options))


@shared(SearchOptions)
def disassemble(
    call: "Call",
    puzzles: list[str] = flags.PUZZLES,
    every: bool = switch("--all", "First list every assembly, with its level."),
    first: bool = switch("--any", "Stop at the first assembly that comes apart."),
    min_level: int | None = option("N", "Only assemblies of level N or more."),
    assemble: bool = switch("--assemble", "Give the steps to put it together."),
    positions: bool = switch("--positions", "List the positions that stuck pieces reach."),
    solution: str | None = option("FILE", "Take this assembly apart."),
) -> None:
    """Find which assemblies come apart, and the steps for the hardest."""
    verb = partial(_printing_assemblies, call) if every else solvers.disassemble
    call.each(
        verb,
        puzzles,
        parallel=not every,
        min_level=min_level,
        assemble=assemble,
        positions=positions,
        any=first,
        solution=solution,
    )


def _printing_assemblies(call: "Call", loaded: "Loaded", **options: Any) -> "solvers.Result":
    numbers = itertools.count(1)

    def show(found: "Disassembly") -> None:
        if call.json:
            call.terminal.json(found.to_json(options["assemble"]))
        else:
            details = found.lines(loaded.puzzle, steps=False)
            call.terminal.print(f"Assembly {next(numbers):,}: {found.verdict}", *details, "")

    return solvers.disassemble(loaded, each=show, **options)


@shared(HintOptions)
def hint(
    call: "Call",
    puzzle: str = flags.PUZZLE,
    file: str = argument("FILE", "A partial solution, in any form that `check` reads."),
) -> None:
    """Judge a partial solution, and give a next step."""
    call.each(solvers.hint, [puzzle], partial=file)
