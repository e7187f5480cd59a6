"""Exact counts of any size, from a sweep."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from solvers.gardens.kernels.costs import add_along
from solvers.gardens.kernels.steps import Array
from solvers.gardens.layers import SLICE, Buffer, Layer, reserve
from solvers.runtime.budget import Budget

_LIMB_BITS = 48
# Fewer than 512 arcs enter a state, so limbs below this cannot overflow in one layer.
_CARRY_FROM = 2**54


def tally(layers: Iterable[Layer], window: int, budget: Budget) -> list[int]:
    """How many rakings have each slack below `window`. Zeros at the end may be missing."""
    buffers = Buffer(np.int64, budget), Buffer(np.int64, budget)
    counts = np.ones((1, 1, 1), np.int64)  # By state, slack and limb.
    for index, layer in enumerate(layers):
        if not len(layer.states):
            return []
        _, span, limbs = counts.shape
        span = min(window, span + int(layer.slacks.max(initial=0)))
        after = buffers[index % 2].filled(len(layer.states) * span * limbs, 0).reshape(-1, span * limbs)
        before = counts.reshape(len(counts), -1)
        stride = max(1, 8 * SLICE // (span * limbs + 4))
        for start in range(0, len(layer.arcs), stride):
            budget.check()
            part = slice(start, start + stride)
            add_along(layer.sources[part], layer.arcs[part], layer.slacks[part], limbs, before, after)
        counts = after.reshape(-1, span, limbs)
        if counts.max() >= _CARRY_FROM:
            counts = _carried(counts, budget)
    return [sum(limb << _LIMB_BITS * place for place, limb in enumerate(row)) for row in counts[0].tolist()]


def _carried(counts: Array, budget: Budget) -> Array:
    if counts[..., -1].max() >= _CARRY_FROM:
        reserve(budget, 2 * counts.nbytes)
        counts = np.pad(counts, ((0, 0), (0, 0), (0, 1)))
    stride = max(1, SLICE // counts[0].size)
    for start in range(0, len(counts), stride):
        budget.check()
        part = counts[start : start + stride]
        carries = part[..., :-1] >> _LIMB_BITS
        part[..., :-1] &= 2**_LIMB_BITS - 1
        part[..., 1:] += carries
    return counts
