"""Every garden with a given number of stones, where there are few enough to try them all."""

import random
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb

from solvers.families.garden.design.layouts import Layout, LayoutFilter
from solvers.families.garden.design.levels import Found, LevelTester
from solvers.families.garden.design.request import EFFORT_PER_SECOND, Request
from solvers.runtime.budget import Budget

_BATCH_EFFORT = EFFORT_PER_SECOND // 50
_SIEVING_EFFORT = 3
# About one layout in so many passes the filter.
_ODDS = 4
_ODDS_WITH_A_DEAD_END = 12


def effort(request: Request, additions: int) -> int:
    """The expected effort of trying every layout with this many added stones."""
    cells, ripples = len(request.free) - 1, request.added_ripples
    layouts = len(request.gates) * comb(cells, ripples) * comb(cells - ripples, additions)
    counts = layouts // (_ODDS_WITH_A_DEAD_END if request.needs_dead_end else _ODDS)
    return layouts * _SIEVING_EFFORT + counts * request.effort(len(request.base.stones) + additions)


def batches(request: Request, additions: int, seed: int, budget: Budget) -> list[list[Layout]]:
    """Layouts that lack only their last stone, shuffled so that the first levels found are a fair sample."""
    starts = []
    for start in _layouts(request, max(0, additions - 1)):
        budget.check()
        starts.append(start)
    random.Random(seed).shuffle(starts)
    size = 1 + _BATCH_EFFORT * len(starts) // effort(request, additions)
    return [starts[index : index + size] for index in range(0, len(starts), size)]


def levels_in(request: Request, additions: int, batch: list[Layout], budget: Budget) -> Iterator[Found]:
    """Yield each level of a batch as it is proved, and finally the batch's totals with no level."""
    tester = LevelTester(request, budget)
    layout_filter = LayoutFilter(request.base)
    needs_dead_end = request.needs_dead_end
    layouts: Iterable[Layout] = batch
    if additions:
        layouts = (layout for start in batch for layout in _finished(request, start))
    dull = 0
    for layout in layouts:
        if not layout_filter.passes(layout, needs_dead_end):
            continue
        garden = layout.on(request.base)
        if tester.distance(garden) == 1 and not tester.too_hard_by(garden):
            if tester.is_puzzle(garden):
                yield Found([tester.level(garden)], 0)
            else:
                dull += 1
    yield Found([], tester.effort, dull)


def _layouts(request: Request, additions: int) -> Iterator[Layout]:
    for gate in request.gates:
        cells = [cell for cell in request.free if cell != gate]
        for ripples in combinations(cells, request.added_ripples):
            for stones in combinations([cell for cell in cells if cell not in ripples], additions):
                yield Layout(gate, ripples, stones)


def _finished(request: Request, start: Layout) -> Iterator[Layout]:
    """Each way to add one more stone, after the others in reading order."""
    gate, ripples, stones = start
    sand = request.free
    first = sand.index(stones[-1]) + 1 if stones else 0
    for cell in sand[first:]:
        if cell != gate and cell not in ripples:
            yield Layout(gate, ripples, (*stones, cell))
