"""`generate blocks` and `generate rushhour`: trays whose shortest plan has a chosen length."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple, Unpack

from puzzles import limits
from puzzles.blocks import Blocks
from puzzles.blocks.rush_hour import write_board
from puzzles.blocks.text import write_blocks
from puzzles.blocks.values import STEPS
from puzzles.checks import whole
from puzzles.errors import PuzzleError
from puzzles.wording import plural
from solvers.core.generating import numbered_files, numbered_names, parse_size, patience_for
from solvers.families.planning import generator
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.options import TrayOptions, checks_options
from solvers.verbs.results import TraysResult

_MOST_REPEATS = 20


class _Order(NamedTuple):
    """What is to be made. `extension` also begins the puzzles' names."""

    style: generator.Style
    moves: int
    extension: str
    write: Callable[[Blocks], str]


@checks_options
def generate_blocks(
    size: str | Sequence[int] = "5x4",
    *,
    moves: int = 40,
    metric: str = STEPS,
    count: int = 1,
    out: PathLike | None = None,
    force: bool = False,
    patience: float | None = None,
    **options: Unpack[TrayOptions],
) -> TraysResult:
    """Make puzzles like Klotski whose shortest plan has `moves` moves: steps, slides or paths, by `metric`.

    It makes `count` different puzzles, and writes them to `out`.
    The search for one puzzle gives up after `patience` seconds.
    """
    rows, columns = parse_size(size, "5x4")
    limits.enforce(rows * columns, limits.DESIGNED_TRAY_CELLS, "cells in the tray")
    if min(rows, columns) < 3:
        raise PuzzleError("--size needs sides of 3 or more, for blocks to pass the square")
    order = _Order(generator.blocks_style(rows, columns, metric), moves, "blocks", write_blocks)
    return _generate(order, count, out, force, patience, Run(Options.of(options)))


@checks_options
def generate_rushhour(
    *,
    moves: int = 20,
    count: int = 1,
    out: PathLike | None = None,
    force: bool = False,
    patience: float | None = None,
    **options: Unpack[TrayOptions],
) -> TraysResult:
    """Make Rush Hour boards whose shortest plan has `moves` moves.

    It makes `count` different boards, and writes them to `out`.
    The search for one board gives up after `patience` seconds.
    """
    order = _Order(generator.rush_hour_style(), moves, "rushhour", write_board)
    return _generate(order, count, out, force, patience, Run(Options.of(options)))


def _generate(
    order: _Order, count: int, out: PathLike | None, force: bool, patience: float | None, run: Run
) -> TraysResult:
    whole(order.moves, "--moves", 1)
    trays = _different_trays(order, patience_for(patience, run.options.time_limit), run)
    names = numbered_names(order.extension, count)
    files = [] if out is None else numbered_files(out, order.extension, f".{order.extension}", count, force)
    run.heading |= {"puzzle": order.extension, "engine": "native"}

    def snapshots() -> Stream[TraysResult]:
        result = TraysResult(cost=order.moves)
        with closing(trays):
            for index, (name, tray) in enumerate(zip(names, trays, strict=False)):
                tray = replace(tray, name=name)
                text = f"; The shortest plan has {plural(order.moves, 'move')}.\n{order.write(tray)}"
                result = replace(result, trays=(*result.trays, tray), texts=(*result.texts, text))
                if files:
                    write_file(files[index], text)
                    result = replace(result, files=(*result.files, str(files[index])))
                yield result
                run.budget.report("Making puzzles", index + 1, count)

    return conclude(run, TraysResult(cost=order.moves), snapshots())


def _different_trays(order: _Order, patience: float, run: Run) -> Stream[Blocks]:
    seeds = (f"{run.options.seed}/{number}" for number in itertools.count())
    seen: set[Blocks] = set()
    repeats = 0
    with closing(run.map(partial(_attempt, order, patience), seeds, in_python=True)) as trays:
        for tray in trays:
            repeats = repeats + 1 if tray in seen else 0
            if tray is None or repeats > _MOST_REPEATS:
                advice = "lower --moves, or raise --patience" if tray is None else "lower --count"
                raise Stopped(
                    f"the search for a new puzzle that needs {order.moves:,} moves gave up; {advice}"
                )
            if not repeats:
                seen.add(tray)
                yield tray


def _attempt(order: _Order, patience: float, seed: str, budget: Budget) -> Blocks | None:
    try:
        return generator.tray_at(order.style, order.moves, Random(seed), budget.child(patience))
    except Stopped:
        budget.check()
        return None
