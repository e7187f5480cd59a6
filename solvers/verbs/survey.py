"""`survey`: how often random gardens are solvable, and unique, under each rule."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Unpack

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.reading.text import fold
from solvers.core.generating import parse_size
from solvers.families.garden.design.survey import Batch, Sample, measure, median, share
from solvers.runtime.concluding import conclude
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.options import SurveyOptions, checks_options
from solvers.verbs.results import SurveyResult, SurveyRow

MOST_SAMPLES = 1_000_000
_SAMPLES_PER_TASK = 100


@checks_options
def survey(
    size: str | Sequence[int] = "7x7",
    *,
    stones: str | int | Sequence[int] = (0, 2, 4, 6),
    samples: int = 300,
    **options: Unpack[SurveyOptions],
) -> SurveyResult:
    """Measure how often random gardens are solvable and unique, under each rule.

    There is a row for each number of `stones`, from `samples` gardens, with 95% intervals.
    """
    run = Run(Options.of(options))
    if run.options.engine not in ("auto", "native"):
        raise Unsupported("a survey's counts are too large for a model; it needs --engine native")
    rows, columns = parse_size(size)
    limits.enforce(rows * columns, limits.GARDEN_CELLS, "cells in the garden")
    if not 1 <= samples <= MOST_SAMPLES:
        raise PuzzleError(f"--samples must be from 1 to {MOST_SAMPLES:,}, not {samples}")
    empty = SurveyResult(puzzle=f"{rows}x{columns}", engine="native", samples=samples)
    return conclude(run, empty, _snapshots(empty, rows, columns, _numbers(stones, rows * columns), run))


def _numbers(stones: str | int | Sequence[int], cells: int) -> list[int]:
    words = fold(stones).replace(",", " ").split() if isinstance(stones, str) else stones
    numbers = [str(words)] if isinstance(words, int) else list(map(str, words))
    if not numbers or not all(word.isdecimal() and len(word) < 10 and int(word) < cells for word in numbers):
        raise PuzzleError(
            f"--stones takes numbers from 0 to {cells - 1}, such as 0,2,4, not {str(stones)[:60]!r}"
        )
    return list(dict.fromkeys(map(int, numbers)))


def _snapshots(
    snapshot: SurveyResult, rows: int, columns: int, stones: list[int], run: Run
) -> Stream[SurveyResult]:
    samples = snapshot.samples
    firsts = range(0, samples, _SAMPLES_PER_TASK)
    tasks = (
        Batch(number, first, min(_SAMPLES_PER_TASK, samples - first)) for number in stones for first in firsts
    )
    with closing(run.map(partial(measure, rows, columns, run.options.seed), tasks)) as outcomes:
        for number in stones:
            measured: list[Sample] = []
            for first in firsts:
                run.budget.report(
                    "Counting random gardens", len(snapshot.rows) * samples + first, len(stones) * samples
                )
                measured += next(outcomes)
            snapshot = replace(snapshot, rows=(*snapshot.rows, _row(number, measured)))
            yield snapshot


def _row(stones: int, samples: list[Sample]) -> SurveyRow:
    parity, plain, no_u_turn, wide_rake = zip(*samples, strict=True)
    size = len(samples)
    return SurveyRow(
        stones=stones,
        parity_passes=share(sum(parity), size),
        solvable=share(size - plain.count(0), size),
        unique=share(plain.count(1), size),
        median_rakings=median(count for count in plain if count),
        no_u_turn_solvable=share(size - no_u_turn.count(0), size),
        wide_rake_solvable=share(size - wide_rake.count(0), size),
        wide_rake_unique=share(wide_rake.count(1), size),
        wide_rake_median_rakings=median(count for count in wide_rake if count),
    )
