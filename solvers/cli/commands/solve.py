"""`solve` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from rich.text import Text

    from solvers.cli.call import Call
    from solvers.verbs.solve import SolveResult


def register(app: typer.Typer) -> None:
    app.command("solve")(command)


@flags.shared(*flags.SEARCH, "cross_check")
def command(
    call: Call,
    puzzles: flags.Puzzles,
    first: Annotated[bool, typer.Option("--any", help="Take the first solution that is found.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Gardens: print the deductions in order.")
    ] = False,
    proof: flags.Proof = None,
) -> None:
    """Find one solution: the cheapest, where there is a cost."""
    call.each(solvers.solve, puzzles, describe, any=first, explain=explain, proof=proof)


def describe(result: SolveResult) -> Iterator[str | Text]:
    found = f"{wording.one_solution(result)}{wording.of_cost(result, result.cost, result.cheapest)}"
    if result.status == "stopped":
        best = "Nothing was found yet" if result.solution is None else f"The best so far is {found}"
        yield best + (f"; the lower bound is {result.lower_bound:,}" if result.lower_bound else "")
    else:
        yield wording.no_solution(result) if result.solution is None else found
    if result.solution is not None:
        yield wording.drawing(result, result.solution)
    if result.explanation is not None:
        yield from result.explanation.lines()
    yield from wording.certificate(result.proof)
