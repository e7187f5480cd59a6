"""`count` on the command line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags, wording

if TYPE_CHECKING:
    from rich.text import Text

    from solvers.cli.call import Call
    from solvers.verbs.count import CountResult


_BAR_WIDTH = 40
_MEANINGS = {
    "distinct": "up to rotation and reflection",
    "rotations": "up to rotation",
    "fixed": "with the target standing still",
    "labelled": "counting each copy and orientation, even where it looks the same",
}


def register(app: typer.Typer) -> None:
    app.command("count")(command)


@flags.shared(*flags.SEARCH, "checkpoint", "cross_check")
def command(
    call: Call,
    puzzles: flags.Puzzles,
    by_cost: Annotated[bool, typer.Option("--by-cost", help="Add the histogram of turns or moves.")] = False,
    by_symmetry: Annotated[
        bool, typer.Option("--by-symmetry", help="Add the count under each --symmetry.")
    ] = False,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Sample the search; do not finish it.")
    ] = False,
) -> None:
    """Count the solutions exactly."""
    conventions = by_symmetry or (False if call.json else None)
    call.each(solvers.count, puzzles, describe, by_cost=by_cost, by_symmetry=conventions, estimate=estimate)


def describe(result: CountResult) -> Iterator[str | Text]:
    cost = wording.of_cost(result, result.cost, result.cheapest)
    if result.estimate:
        mean, low, high, samples = result.estimate
        nouns = wording.solutions(result, 2).removeprefix("2 ")
        yield f"an estimate, not a count: about {mean:.3g} {nouns}{cost}"
        yield f"The 95% interval is {low:.3g} to {high:.3g}, from {samples:,} samples."
    elif result.count is None:
        yield "There is no count"
    else:
        yield wording.solutions(result, result.count) + (cost if result.count else f": {result.reason}")
    if result.count and result.by_symmetry:
        width = len(f"{max(result.by_symmetry.values()):,}")
        for symmetry, number in result.by_symmetry.items():
            yield f"  {symmetry:9}  {number:>{width},}  {_MEANINGS[symmetry]}"
    if result.by_cost:
        yield from _histogram(result.by_cost)


def _histogram(by_cost: Mapping[int, int]) -> Iterator[Text]:
    from rich.text import Text

    most = max(by_cost.values())
    cost_width = max(len(str(cost)) for cost in by_cost)
    for cost, number in by_cost.items():
        bar = "█" * (number * _BAR_WIDTH // most) or "·"
        yield Text.assemble(f"  {cost:>{cost_width}}  {number:>{len(f'{most:,}')},}  ", (bar, "yellow"))
