"""`unique` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from rich.text import Text

    from solvers.cli.call import Call
    from solvers.verbs.unique import UniqueResult


def register(app: typer.Typer) -> None:
    app.command("unique")(command)


@flags.shared(*flags.SEARCH, "cross_check")
def command(call: Call, puzzles: flags.Puzzles, proof: flags.Proof = None) -> None:
    """Decide whether exactly one solution exists."""
    call.each(solvers.unique, puzzles, describe, proof=proof)


def describe(result: UniqueResult) -> Iterator[str | Text]:
    found = wording.solutions(result, len(result.solutions)) + wording.of_cost(
        result, result.cost, result.cheapest
    )
    yield {
        "unique": f"unique: exactly {found}",
        "multiple": f"not unique: here are {found}",
        "none": wording.no_solution(result),
        "unknown": f"The verdict is unknown, with {found} found",
    }[result.verdict]
    for solution in result.solutions:
        yield wording.drawing(result, solution)
    yield from wording.certificate(result.proof)
