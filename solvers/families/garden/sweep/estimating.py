"""Estimate the count from sweeps that keep only a weighted sample of each layer's states.

A state's weight is the number of strokes that it stands for. When a layer is too large, each state survives
with a chance in proportion to its weight, and a survivor's weight is divided by that chance. So each sweep's
count is unbiased, and the interval comes from the spread of several.
"""

import math
import statistics
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np

from puzzles.errors import Unsupported
from solvers.core.search import Estimate
from solvers.families.garden.sweep.frontier import DEAD, TARGET_SHIFT
from solvers.families.garden.sweep.layers import layers
from solvers.families.garden.sweep.layout import SweepLayout
from solvers.families.garden.sweep.steps import Array
from solvers.families.garden.sweep.turn_bounds import HOPELESS, TurnBounds
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.run import Run

_FEWEST_SWEEPS = 8
_SWEEPS = 32
_STATES_IN_A_SWEEP = 2**21
_FEWEST_STATES = 2**11
_LARGEST = 1e280


class _Sample(NamedTuple):
    rakings: float
    exact: bool


def estimates(layout: SweepLayout, turn_bounds: TurnBounds, run: Run) -> Iterator[Estimate]:
    """Yield a better estimate after each sweep, or the exact count if no state had to be dropped."""
    states = max(_FEWEST_STATES, _STATES_IN_A_SWEEP // len(layout.cells))
    seeds = [(run.options.seed, index) for index in range(_SWEEPS)]
    # The tables of turn bounds are too large to send to a cluster.
    samples = run.aside(cluster=None).map(partial(_sample, layout, turn_bounds, states), seeds)
    counts = []
    with closing(samples):
        for count, exact in samples:
            if exact:
                yield Estimate(count, count, count, 1)
                return
            counts.append(count)
            run.budget.report("sampling the garden", len(counts), _SWEEPS)
            if len(counts) >= _FEWEST_SWEEPS and any(counts):
                yield _estimate(counts)
    if not any(counts):
        raise Stopped("no sample reached a raking, so there is no estimate; try count, or solve --any")


def _estimate(counts: list[float]) -> Estimate:
    """The interval is taken on a log scale, since the counts are skewed upward."""
    mean = statistics.fmean(counts)
    freedom = len(counts) - 1
    students_t = 1.96 + 2.4 / freedom + 3 / freedom**2
    factor = math.exp(students_t * statistics.stdev(count / mean for count in counts) / len(counts) ** 0.5)
    return Estimate(mean, mean / factor, mean * factor, len(counts))


def _sample(
    layout: SweepLayout, turn_bounds: TurnBounds, states: int, seed: tuple[int, int], budget: Budget
) -> _Sample:
    rng = np.random.default_rng(seed)
    weights: Array = np.ones(min(1, len(layout.steps)))
    exact = True
    for layer in layers(layout, budget):
        weights = np.bincount(layer.arcs >> TARGET_SHIFT, weights[layer.sources], len(layer.states))
        if weights.max(initial=0) > _LARGEST:
            raise Unsupported(
                f"--estimate goes up to about {_LARGEST:.0e} rakings, and this garden passes that"
            )
        if len(weights) > states:
            exact = False
            weights[turn_bounds.turns_to_come(layer) >= HOPELESS] = 0
            # Sample in two groups. States that have yet to place the free end have low weights so far, but
            # the most completions.
            ended = (layer.states & layout.end_flag) != 0
            chances = np.empty(len(weights))
            for group in (ended, ~ended):
                chances[group] = _chances(weights[group], states // 2)
            # Systematic sampling: draw a state each time the running sum of chances passes a whole number.
            drawn = np.diff(np.floor(np.cumsum(chances) + rng.random()), prepend=0) > 0
            layer.states[~drawn] = DEAD
            weights = np.divide(weights, chances, out=np.zeros_like(weights), where=drawn)
    return _Sample(float(weights.sum()), exact)


def _chances(weights: Array, number: int) -> Array:
    """Chances that add up to about `number`, in proportion to the weights as far as they stay below 1."""
    if np.count_nonzero(weights) <= number:
        return np.sign(weights)
    for _ in range(3):
        weights = np.minimum(1, weights / weights.sum() * number)
    return weights
