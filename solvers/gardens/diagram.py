"""The rakings themselves: a sweep's useful arcs are kept, and each way through them is one raking."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from puzzles.garden import Raking
from solvers.gardens.kernels.frontier import TARGET_SHIFT
from solvers.gardens.kernels.steps import Array
from solvers.gardens.kernels.walk import pull_back, walk
from solvers.gardens.layers import Layer, reserve
from solvers.gardens.plan import Plan
from solvers.runtime.budget import Budget

_BATCH_CELLS = 2**15


class Diagram(NamedTuple):
    """Node 0 is the finish and the last node is the start. `firsts` gives where each node's arcs begin."""

    firsts: Array
    arcs: Array
    slacks: Array
    finishes: Array


class _Kept(NamedTuple):
    size_before: int
    sources: Array
    arcs: Array
    slacks: Array


def diagram(layers: Iterable[Layer], wanted: range, budget: Budget) -> Diagram | None:
    """The rakings whose slack is in `wanted`, if there are any."""
    kept, size = [], 1
    for layer in layers:
        reserve(budget, 3 * layer.arcs.nbytes)
        slacks = layer.slacks if len(layer.slacks) else np.zeros(len(layer.arcs), np.uint16)
        near = slacks < wanted.stop
        kept.append(_Kept(size, layer.sources[near], layer.arcs[near], slacks[near].astype(np.uint16)))
        size = len(layer.states)
    return _trimmed(kept, wanted, budget) if size else None


def _trimmed(kept: list[_Kept], wanted: range, budget: Budget) -> Diagram | None:
    words = (wanted.stop + 63) // 64
    bits = (1 << wanted.stop) - (1 << wanted.start)
    after = np.array([[bits >> 64 * word & 2**64 - 1 for word in range(words)]], np.uint64)
    degrees, all_arcs, all_slacks, finishes = [np.zeros(2, np.int8)], [], [], [after]
    numbers, nodes = np.zeros(1, np.int64), 1
    while kept:
        budget.check()
        size, sources, arcs, slacks = kept.pop()
        reserve(budget, 2 * size * words * 8)
        before, useful = np.zeros((size, words), np.uint64), np.zeros(len(arcs), np.bool_)
        pull_back(sources, arcs, slacks, before, after, useful)
        arcs, degree = arcs[useful], np.bincount(sources[useful], minlength=size)
        if not len(arcs):
            return None
        all_arcs.append(numbers[arcs >> TARGET_SHIFT] << TARGET_SHIFT | arcs & 2**TARGET_SHIFT - 1)
        all_slacks.append(slacks[useful])
        alive = degree > 0
        degrees.append(degree[alive].astype(np.int8))
        finishes.append(before[alive])
        numbers, after = np.cumsum(alive) + (nodes - 1), before
        nodes += len(degrees[-1])
    if not after[0, 0] & 1:
        return None
    reserve(budget, 8 * nodes + sum(part.nbytes for part in all_arcs + all_slacks + finishes))
    firsts = np.cumsum(np.concatenate(degrees), dtype=np.int64)
    return Diagram(firsts, np.concatenate(all_arcs), np.concatenate(all_slacks), np.concatenate(finishes))


def rakings(plan: Plan, diagram: Diagram, budget: Budget) -> Iterator[Raking]:
    beside, gate, cell_at = plan.beside(), plan.cells.index(plan.gate), plan.cells.__getitem__
    start = len(diagram.finishes) - 1
    trail = np.zeros((3, len(plan.steps)), np.int64)
    trail[:, 0] = start, 0, diagram.firsts[start] - 1
    paths = np.empty((1 + _BATCH_CELLS // len(plan.steps), len(plan.steps)), np.int32)
    depth, batch = 0, 2
    while depth >= 0:
        budget.check()
        found, depth = walk(*diagram, beside, gate, trail, depth, paths[:batch])
        batch = min(4 * batch, len(paths))
        for path in paths[:found].tolist():
            yield Raking(tuple(map(cell_at, path)))
