"""Follow a diagram's arcs to whole rakings, with no dead end."""

from __future__ import annotations

from typing import Any

import numpy as np

from solvers.gardens.kernels.frontier import TARGET_SHIFT
from solvers.gardens.kernels.steps import Array
from solvers.runtime.kernel import inlined, kernel


@kernel
def pull_back(sources: Array, arcs: Array, slacks: Array, before: Array, after: Array, useful: Array) -> None:
    """Bit k of a state's row says that a stroke which comes with slack k can finish at a wanted cost."""
    words = after.shape[1]
    for index in range(len(arcs)):
        source, target = sources[index], arcs[index] >> TARGET_SHIFT
        skip, shift = slacks[index] >> 6, np.uint64(slacks[index] & 63)
        for word in range(skip, words):
            bits = after[target, word] >> shift
            if shift and word + 1 < words:
                bits |= after[target, word + 1] << np.uint64(64) - shift
            before[source, word - skip] |= bits
            useful[index] |= bits != 0


@inlined
def _can_finish(finishes: Array, node: int, slack: int) -> Any:
    word = slack >> 6
    return word < finishes.shape[1] and finishes[node, word] >> np.uint64(slack & 63) & np.uint64(1) != 0


@inlined
def _trace(arcs: Array, taken: Array, beside: Array, gate: int, path: Array) -> None:
    """`beside` gives each step's neighbours: left, up, down and right, or -1."""
    last, here = -1, gate
    for index in range(len(path)):
        path[index] = here
        for side in range(4):
            there = beside[here, side]
            # The earlier cell of two decides the edge between them.
            if there not in (last, -1) and arcs[taken[min(here, there)]] & (1 if side in (1, 2) else 2):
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
