"""Count rakings exactly, by adding up the ways to reach each state of a sweep.

Counts can exceed 64 bits, so each is stored as several limbs of LIMB_BITS bits, lowest first. Carries are put
off until some limb is near overflow. To count by turns, each state has a count for each slack (see `Layer`).
"""

from collections.abc import Iterable, Iterator

import numpy as np

from solvers.families.garden.sweep.layers import SLICE, START, Buffer, Frontier, Layer, add_along, reserve
from solvers.families.garden.sweep.steps import Array
from solvers.runtime.budget import Budget

LIMB_BITS = 48
# Fewer than 512 arcs enter a state, so limbs below this cannot overflow in one layer.
_CARRY_FROM = 2**54


def tally(
    layers: Iterable[Layer], window: int, budget: Budget, start: Frontier = START
) -> Iterator[Frontier]:
    """After each layer, how many strokes reach each state with each slack below `window`."""
    buffers = Buffer(np.int64, budget), Buffer(np.int64, budget)
    counts = start.counts
    for layer in layers:
        _, span, limbs = counts.shape
        if window > 1:
            span = min(window, _slacks_in_use(counts) + int(layer.slacks.max(initial=0)))
        after = buffers[layer.swept % 2].filled(len(layer.states) * span * limbs, 0)
        _add(layer, limbs, counts.reshape(len(counts), -1), after.reshape(-1, span * limbs), budget)
        counts = after.reshape(-1, span, limbs)
        if counts.max(initial=0) >= _CARRY_FROM:
            counts = _carried(counts, budget)
        yield Frontier(layer.swept, layer.states, layer.turns, counts)


def totals(frontier: Frontier) -> list[int]:
    """The number of rakings with each slack, from a sweep's last frontier."""
    if not len(frontier.counts):
        return []
    rows = frontier.counts[0].tolist()
    return [sum(limb << (LIMB_BITS * place) for place, limb in enumerate(row)) for row in rows]


def _slacks_in_use(counts: Array) -> int:
    span: int = counts.shape[1]
    while span > 1 and not counts[:, span - 1].any():
        span -= 1
    return span


def _add(layer: Layer, limbs: int, before: Array, after: Array, budget: Budget) -> None:
    stride = max(1, 8 * SLICE // (after.shape[1] + 4))
    for first in range(0, len(layer.arcs), stride):
        budget.check()
        part = slice(first, first + stride)
        add_along(layer.sources[part], layer.arcs[part], layer.slacks[part], limbs, before, after)


def _carried(counts: Array, budget: Budget) -> Array:
    """Propagate the carries between limbs, adding a limb if the top one is nearly full."""
    if counts[..., -1].max() >= _CARRY_FROM:
        reserve(budget, 2 * counts.nbytes)
        counts = np.pad(counts, ((0, 0), (0, 0), (0, 1)))
    stride = max(1, SLICE // counts[0].size)
    for start in range(0, len(counts), stride):
        budget.check()
        part = counts[start : start + stride]
        carries = part[..., :-1] >> LIMB_BITS
        part[..., :-1] &= 2**LIMB_BITS - 1
        part[..., 1:] += carries
    return counts
