"""An estimate of the count, from sweeps that keep only a weighted sample of each layer's states."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from puzzles.errors import Unsupported
from solvers.engines.search import ANY_COST, Costs, Estimate
from solvers.gardens.kernels.frontier import DEAD, TARGET_SHIFT, TURN_SHIFT
from solvers.gardens.kernels.steps import Array
from solvers.gardens.layers import Layer, layers
from solvers.gardens.plan import Plan
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

_SWEEPS = 40
_STATES = 2**13
POWER = 1.0


class _Sample(NamedTuple):
    count: float
    exact: bool


def estimates(plan: Plan, costs: Costs, run: Run) -> Iterator[Estimate]:
    counts = []
    seeds = [(run.options.seed, index) for index in range(_SWEEPS)]
    for sample in run.map(partial(_sample, plan, costs), seeds):
        counts.append(sample.count)
    yield counts


def _sample(plan: Plan, costs: Costs, seed: tuple[int, int], budget: Budget) -> _Sample:
    random = np.random.default_rng(seed)
    weights, exact = np.ones(1), True
    for layer in layers(plan, budget):
        weights = np.bincount(layer.arcs >> TARGET_SHIFT, weights[layer.sources], len(layer.states))
        if len(weights) > _STATES:
            exact = False
            size = weights**POWER
            chances = np.minimum(1, size * (0.8 * _STATES / size.sum()))
            for _ in range(3):
                chances = np.minimum(1, chances * (_STATES / chances.sum()))
            marks = np.floor(np.cumsum(chances) + random.random())
            layer.states[np.diff(marks, prepend=0) == 0] = DEAD
            weights /= chances
    return _Sample(float(weights.sum()), exact)
