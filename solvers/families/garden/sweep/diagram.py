"""List rakings, from a decision diagram that is made of a sweep's layers.

All the layers' arcs are kept. A backward pass then finds, for each state, the slacks with which a stroke can
arrive there and still finish at a wanted cost, and drops the arcs that lead nowhere. Each path through what
is left is one raking, so a depth-first walk lists them without meeting a dead end.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from puzzles.garden import Raking
from solvers.families.garden.sweep.frontier import LEAVES_DOWN, LEAVES_RIGHT, TARGET_SHIFT
from solvers.families.garden.sweep.layers import Layer, reserve
from solvers.families.garden.sweep.layout import SweepLayout
from solvers.families.garden.sweep.steps import Array
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, kernel

INTERPRETABLE = True

_BATCH_CELLS = 2**15


class Diagram(NamedTuple):
    """Node 0 is the finish and the last node is the start. `firsts` gives where each node's arcs begin.

    Bit k of a node's row in `finishes` says that a stroke which arrives with slack k can finish.
    """

    firsts: Array
    arcs: Array
    slacks: Array
    finishes: Array


class _Kept(NamedTuple):
    """A copy of one layer's arcs, and the number of states that they start from."""

    size_before: int
    sources: Array
    arcs: Array
    slacks: Array


def diagram(layers: Iterable[Layer], wanted: range, budget: Budget) -> Diagram | None:
    """The diagram of the rakings whose slack is in `wanted`, or None if there are none."""
    kept = []
    size = 1
    for layer in layers:
        reserve(budget, 3 * layer.arcs.nbytes)
        slacks = layer.slacks if len(layer.slacks) else np.zeros(len(layer.arcs), np.uint16)
        near = slacks < wanted.stop
        kept.append(_Kept(size, layer.sources[near], layer.arcs[near], slacks[near].astype(np.uint16)))
        size = len(layer.states)
    return _trimmed(kept, wanted, budget) if size else None


def _trimmed(kept: list[_Kept], wanted: range, budget: Budget) -> Diagram | None:
    """The backward pass: keep the arcs on a path to the finish, and number their nodes."""
    words = (wanted.stop + 63) // 64
    bits = (1 << wanted.stop) - (1 << wanted.start)
    after = np.array([[(bits >> (64 * word)) & (2**64 - 1) for word in range(words)]], np.uint64)
    degrees = [np.zeros(2, np.int8)]
    all_arcs = []
    all_slacks = []
    finishes = [after]
    numbers = np.zeros(1, np.int64)
    nodes = 1
    while kept:
        budget.check()
        size, sources, arcs, slacks = kept.pop()
        reserve(budget, 2 * size * words * 8)
        before = np.zeros((size, words), np.uint64)
        useful = np.zeros(len(arcs), np.bool_)
        pull_back(sources, arcs, slacks, before, after, useful)
        arcs = arcs[useful]
        degree = np.bincount(sources[useful], minlength=size)
        if not len(arcs):
            return None
        targets = numbers[arcs >> TARGET_SHIFT]
        all_arcs.append((targets << TARGET_SHIFT) | (arcs & (2**TARGET_SHIFT - 1)))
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


def rakings(layout: SweepLayout, diagram: Diagram, budget: Budget) -> Iterator[Raking]:
    beside = layout.beside()
    cells = layout.cells
    gate = cells.index(layout.gate)
    start = len(diagram.finishes) - 1
    trail = np.zeros((3, len(layout.steps)), np.int64)
    trail[:, 0] = start, 0, diagram.firsts[start] - 1
    paths = np.empty((1 + _BATCH_CELLS // len(layout.steps), len(layout.steps)), np.int32)
    depth, batch = 0, 2
    while depth >= 0:
        budget.check()
        found, depth = walk(*diagram, beside, gate, trail, depth, paths[:batch])
        batch = min(4 * batch, len(paths))
        for path in paths[:found].tolist():
            yield Raking(tuple([cells[step] for step in path]))


@kernel
def pull_back(sources: Array, arcs: Array, slacks: Array, before: Array, after: Array, useful: Array) -> None:
    """Compute a layer's `finishes` rows from those of the next, and flag the arcs that are of use."""
    words = after.shape[1]
    for index in range(len(arcs)):
        source, target = sources[index], arcs[index] >> TARGET_SHIFT
        skip = slacks[index] >> 6
        shift = np.uint64(slacks[index] & 63)
        for word in range(skip, words):
            bits = after[target, word] >> shift
            if shift and word + 1 < words:
                bits |= np.uint64(after[target, word + 1] << (np.uint64(64) - shift))
            before[source, word - skip] |= bits
            useful[index] |= bits != 0


@inlined
def _can_finish(finishes: Array, node: int, slack: int) -> Any:
    word = slack >> 6
    if word >= finishes.shape[1]:
        return False
    return (finishes[node, word] >> np.uint64(slack & 63)) & np.uint64(1) != 0


@inlined
def _trace(arcs: Array, taken: Array, beside: Array, gate: int, path: Array) -> None:
    """Turn the arcs taken into a path of steps, from the gate.

    `beside` gives each step's neighbours: left, up, down and right, or -1.
    """
    last, here = -1, gate
    for index in range(len(path)):
        path[index] = here
        for side in range(4):
            there = beside[here, side]
            # The arc of the earlier of two cells says whether the edge between them is used.
            edge = LEAVES_DOWN if side in (1, 2) else LEAVES_RIGHT
            if there not in (last, -1) and arcs[taken[min(here, there)]] & edge:
                last, here = here, there
                break


@kernel
def walk(
    firsts: Array,
    arcs: Array,
    slacks: Array,
    finishes: Array,
    beside: Array,
    gate: int,
    trail: Array,
    depth: int,
    paths: Array,
) -> tuple[int, int]:
    """Fill `paths` with the next rakings. Returns their number, and the depth to go on from, or -1.

    The rows of `trail` hold, for each depth, the node, the slack so far and the arc last taken.
    """
    nodes, spent, taken = trail[0], trail[1], trail[2]
    found = 0
    while depth >= 0 and found < len(paths):
        taken[depth] += 1
        arc = taken[depth]
        if arc == firsts[nodes[depth] + 1]:
            depth -= 1
            continue
        node, slack = arcs[arc] >> TARGET_SHIFT, spent[depth] + slacks[arc]
        if not _can_finish(finishes, node, slack):
            continue
        if depth == len(nodes) - 1:
            _trace(arcs, taken, beside, gate, paths[found])
            found += 1
        else:
            depth += 1
            nodes[depth], spent[depth], taken[depth] = node, slack, firsts[node] - 1
    return found, depth
