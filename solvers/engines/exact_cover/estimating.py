"""A count by sampling, with an interval from the spread of independent samples."""

import math
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

import numpy as np

from puzzles.errors import Unsupported
from solvers.core.search import Estimate
from solvers.engines.exact_cover.matrix import Ints, Prefix
from solvers.engines.exact_cover.sampling import Floats
from solvers.engines.exact_cover.tree import Tree
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

# What each of some solutions adds to the count.
Worth = Callable[[Ints], Floats]

_SAMPLES = 20
_STUDENT_T = 2.093  # for a 95% interval from that many samples
_FIRST_TRIPS = 64
_GROWTH = 4
_GOOD_ENOUGH = 0.02
_LAST_ROUND_SECONDS = 6.0


def estimates(tree: Tree, root: Prefix, run: Run, worth: Worth | None = None) -> Iterator[Estimate]:
    """Yield an estimate from each round of ever larger samples.

    Rounds are not pooled, because small samples seldom meet a rare solution.
    """
    trips = _FIRST_TRIPS
    seeds = np.random.default_rng(run.options.seed)
    while True:
        outcomes = run.map(
            partial(_sample, tree, root, trips, worth), seeds.integers(2**62, size=_SAMPLES).tolist()
        )
        with closing(outcomes):
            counts, nodes, seconds, spent = zip(*outcomes, strict=True)
        mean = statistics.mean(counts)
        margin = _STUDENT_T * statistics.stdev(counts) / math.sqrt(_SAMPLES)
        # If no solution was met, the only upper bound is the number of nodes in the tree.
        high = mean + margin if mean else statistics.mean(nodes)
        yield Estimate(mean, max(0.0, mean - margin), min(high, sys.float_info.max), trips * _SAMPLES)
        is_precise = mean > 0 and margin <= _GOOD_ENOUGH * mean
        # Sampling for longer than the whole search would take is no use.
        if is_precise or sum(spent) >= min(max(seconds), _LAST_ROUND_SECONDS):
            return
        trips *= _GROWTH


def _sample(
    tree: Tree, root: Prefix, trips: int, worth: Worth | None, seed: int, budget: Budget
) -> tuple[float, float, float, float]:
    """Estimates of the count, the nodes and the search time, and then the time that sampling took."""
    sample = tree.sample(root, trips, seed, budget)
    with np.errstate(over="ignore"):
        weights = sample.weights
        if worth:
            weights = weights * worth(sample.solutions)
        count = float(weights.sum())
    if not math.isfinite(count):
        raise Unsupported("this count is too large to estimate: it has more than 300 digits")
    return count, sample.nodes, sample.seconds, sample.spent
