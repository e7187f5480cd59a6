"""`all` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from rich.text import Text

    from solvers.cli.call import Call
    from solvers.verbs.listing import ListingResult


def register(app: typer.Typer) -> None:
    app.command("all")(command)


@flags.shared(*flags.SEARCH)
def command(
    call: Call,
    puzzles: flags.Puzzles,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Stop after N solutions.")] = None,
) -> None:
    """List every solution, as each is found."""
    call.each(partial(_printing, call), puzzles, describe, parallel=False, limit=limit)


def describe(result: ListingResult) -> Iterator[str | Text]:
    if result.status == "unsolvable":
        yield wording.no_solution(result)
    else:
        listed = wording.solutions(result, result.listed)
        yield f"{listed} in all" if result.complete else f"{listed} listed; there may be more"


def _printing(call: Call, puzzle: Any, **options: Any) -> ListingResult:
    with solvers.all_solutions(puzzle, **options) as listing:
        about = listing.result
        printed = 0
        try:
            with suppress(solvers.Stopped):
                for solution in listing:
                    if call.json:
                        call.terminal.json({"solution": solution.to_json(), "cost": solution.cost})
                    else:
                        heading = f"Solution {printed + 1:,}{wording.of_cost(about, solution.cost)}"
                        call.terminal.print(heading, wording.drawing(about, solution), "")
                    printed += 1
        except KeyboardInterrupt:
            raise solvers.Interrupted(replace(listing.result, listed=printed)) from None
        return listing.result
