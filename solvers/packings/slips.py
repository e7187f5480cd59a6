"""For a packing with no assembly, a small change that gives it one: most often a slip in typing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, product

from puzzles.packing import Packing
from puzzles.packing.burr import COLUMNS, ROWS, STICKS, Block, block_of, burr
from puzzles.packing.obstacles import obstacle
from solvers.engines.search import Question
from solvers.options import Options
from solvers.packings.search import open_search
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run

_SECONDS = 3.0


def _mirrored(block: Block) -> Block:
    return tuple(row[::-1] for row in block)


def _inverted(block: Block) -> Block:
    return tuple(row.translate(str.maketrans("01", "10")) for row in block)


def _reordered(*order: int) -> Callable[[Block], Block]:
    return lambda block: tuple(block[row] for row in order)


_STICK_SLIPS = {
    "is mirrored": _mirrored,
    "has its last two rows swapped": _reordered(0, 1, 3, 2),
    "has its first two rows swapped": _reordered(1, 0, 2, 3),
    "has its middle rows swapped": _reordered(0, 2, 1, 3),
    "has 0 and 1 swapped": _inverted,
}


def find_slip(packing: Packing, run: Run) -> str | None:
    """What to tell the owner, if a few seconds' search finds a change that fits."""
    trial = Run(Options(engine=run.options.engine, workers=1))
    trial.budget = run.budget.child()
    deadline = run.budget.elapsed + _SECONDS - run.stats.get("compile_seconds", 0)
    try:
        for advice, changed in _burr_slips(packing) if packing.stick_length else _turning_over(packing):
            allowed = deadline + run.stats.get("compile_seconds", 0)
            trial.budget.time_limit = min(allowed, run.budget.time_limit or allowed)
            trial.budget.check()
            if (
                not obstacle(changed)
                and open_search(changed, Question("first", symmetry="fixed"), trial).first()
            ):
                return advice
    except Stopped:
        pass
    return None


def _turning_over(packing: Packing) -> Iterator[tuple[str, Packing]]:
    if not packing.flip and not packing.lattice.solid:
        yield "it fits if pieces may be turned over, which flip = false forbids", replace(packing, flip=True)


def _burr_slips(packing: Packing) -> Iterator[tuple[str, Packing]]:
    length = packing.stick_length or 0
    blocks = tuple(block_of(stick, length) for stick in packing.pieces)
    tried = {blocks}
    for slip, changed in _retyped(blocks):
        if changed not in tried:
            tried.add(changed)
            yield f"it fits if {slip}", burr(changed, length)


def _retyped(blocks: tuple[Block, ...]) -> Iterator[tuple[str, tuple[Block, ...]]]:
    """The likeliest slips first."""

    def with_changed(change: Callable[[Block], Block], *sticks: int) -> tuple[Block, ...]:
        return tuple(change(block) if stick in sticks else block for stick, block in enumerate(blocks))

    for slip, change in _STICK_SLIPS.items():
        for stick in range(STICKS):
            yield f"stick {stick + 1} {slip}", with_changed(change, stick)
        # The mirror image of a whole burr fits no better.
        if change is not _mirrored:
            yield f"every stick {slip}", with_changed(change, *range(STICKS))
    for first, second in combinations(range(STICKS), 2):
        yield f"sticks {first + 1} and {second + 1} are mirrored", with_changed(_mirrored, first, second)
    for stick, row, column in product(range(STICKS), range(ROWS), range(COLUMNS)):
        rows = list(blocks[stick])
        if rows[row][column] == "1":
            rows[row] = f"{rows[row][:column]}0{rows[row][column + 1 :]}"
            changed = (*blocks[:stick], tuple(rows), *blocks[stick + 1 :])
            yield f"row {row + 1} of stick {stick + 1} is {rows[row]}", changed
