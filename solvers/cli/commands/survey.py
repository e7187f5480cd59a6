"""`survey` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from puzzles.errors import PuzzleError
from puzzles.text import plural
from solvers.cli import flags
from solvers.cli.exit_codes import exit_code

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.design.intervals import Median, Share
    from solvers.verbs.survey import SurveyResult

_HEADINGS = [
    ("", "Parity", "", "", "Median", "No U-turn:", "Wide rake:", "Wide rake:", "Wide rake:"),
    ("Stones", "passes", "Solvable", "Unique", "rakings", "solvable", "solvable", "unique", "median"),
]


def register(app: typer.Typer) -> None:
    app.command("survey")(command)


@flags.shared("engine", *flags.RESOURCES)
def command(
    call: Call,
    size: Annotated[str, typer.Option(metavar="RxC", help="Rows by columns.")] = "7x7",
    stones: Annotated[
        str, typer.Option(metavar="N,N,...", help="A row for each number of stones.")
    ] = "0,2,4,6",
    samples: Annotated[int, typer.Option(metavar="N", help="Random gardens for each row.")] = 300,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV instead of a table.")] = False,
) -> None:
    """Measure how often random gardens are solvable and unique, under each rule."""
    if not as_csv:
        call.one(solvers.survey, describe, size, stones=stones, samples=samples)
        return
    if call.json:
        raise PuzzleError("--csv and --json each take the whole output; keep one")
    result = solvers.survey(size, stones=stones, samples=samples, **call.options)
    call.exit_code = exit_code(result)
    call.terminal.write(result.to_csv())
    if result.reason:
        call.terminal.notice(f"stopped: {result.reason}")


def describe(result: SurveyResult) -> Iterator[str]:
    yield f"{plural(result.samples, 'random garden')} a row, with 95% intervals"
    lines = list(_HEADINGS)
    for row in result.rows:
        lines += zip((str(row.stones), ""), *map(_figures, row.measures), strict=True)
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines if result.rows else ():
        yield "  ".join(map(str.rjust, line, widths))


def _figures(measure: Share | Median) -> tuple[str, str]:
    """The value, and its interval."""
    value, low, high = map(_figure, measure[:3])
    return value, "" if measure.low is None else f"{low.rstrip('%')}-{high}"


def _figure(number: float | None) -> str:
    if number is None:
        return "-"
    if isinstance(number, int):
        return f"{number:,}"
    return f"{number:.2%}" if 0 < number < 0.01 else f"{number:.1%}"
