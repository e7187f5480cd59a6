"""Choosing the quickest strategy by sampling its tree. The same problem always gets the same one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solvers.engines.exact_cover import bits
from solvers.engines.exact_cover.fixed_order import fixed_order_fits
from solvers.engines.exact_cover.matrix import Ints, Matrix, Prefix
from solvers.engines.exact_cover.tree import Sample, Tree
from solvers.engines.exact_cover.walker import Tally
from solvers.runtime.budget import Budget

Candidate = tuple[Tree, Sequence[Prefix]]

# Few trips tend to miss the rare branches that hold most of a tree.
_ENOUGH_TRIPS = 200
# But they seldom overrate one, so a candidate that seems this many times slower is sampled no more.
_OUTCLASSED = 4
# The shares of the search's own time that go to sampling one candidate, and to all of them.
_SAMPLING_SHARE, _PLANNING_SHARE = 0.015, 0.1
_LONGEST_SAMPLING, _LONGEST_PLANNING = 0.03, 1.5
_SETTING_UP_SECONDS, _SECONDS_AN_ENTRY = 0.004, 3e-7
_SECONDS_A_SAMPLE, _SECONDS_A_TRIAL = 5e-4, 0.08
_WORTH_A_TRIAL_SECONDS = 1.0
_TRIAL_NODES, _PROBING_NODES = 500_000, 50_000
_DEEP, _UNSAMPLED_SECONDS = 30, 100.0
# A memo that spares this many nodes for each one met goes on to spare ever more.
_DENSE_GAIN = 20
# Words of bit sets that one pass may read.
_MOST_WORDS = 300_000_000
_MOST_TABLE_WORDS = 2**24
_WORTH_ANOTHER_PASS = 0.98


class Strategy(NamedTuple):
    """The solutions below some roots, no two of which share one. `seconds` is an estimate.

    A `dense` one counts mostly from its memo, so its time is unknown and more workers do not help it.
    """

    tree: Tree
    roots: Sequence[Prefix]
    seconds: float
    # Each root's part of the time, in any unit.
    parts: Sequence[float]
    dense: bool = False


def quickest(offered: Iterable[Candidate], counting: bool, budget: Budget) -> Strategy:
    """The candidates are made and tried only for as long as the search is long enough to repay that."""
    best, spent = None, 0.0
    for tree, roots in offered:
        strategy, cost = estimated(tree, roots, budget, best.seconds if best else np.inf)
        if (
            counting
            and tree.order is not None
            and min(strategy, best or strategy, key=_time).seconds > _WORTH_A_TRIAL_SECONDS
        ):
            strategy, cost = _after_trial(strategy, budget), cost + _SECONDS_A_TRIAL
        if strategy.dense:
            return strategy
        spent += _SETTING_UP_SECONDS + _SECONDS_AN_ENTRY * len(tree.matrix.items) + (cost if best else 0.0)
        best = min(best or strategy, strategy, key=_time)
        if spent > min(_PLANNING_SHARE * best.seconds, _LONGEST_PLANNING):
            break
    assert best is not None
    return best


def estimated(
    tree: Tree, roots: Sequence[Prefix], budget: Budget, rival: float = np.inf
) -> tuple[Strategy, float]:
    """A strategy, and about how long sampling it took. `rival` is the time of the best so far."""
    trips, spent = tree.few_trips(len(roots) or 1), 0.0
    while True:
        samples = [tree.sample(root, trips, trips + index, budget) for index, root in enumerate(roots)]
        seconds = sum(sample.seconds for sample in samples)
        latest = sum(sample.spent for sample in samples)
        spent += latest + _SECONDS_A_SAMPLE * len(roots)
        stake = min(seconds, rival)
        is_sound = trips * len(roots) >= _ENOUGH_TRIPS and 2 * latest >= _SAMPLING_SHARE * stake
        if is_sound or latest >= min(stake, _LONGEST_SAMPLING) or seconds > _OUTCLASSED * rival:
            break
        trips *= 4
    if (
        seconds < _UNSAMPLED_SECONDS
        and may_be_huge(tree, samples)
        and _begun(tree, roots, _PROBING_NODES, budget)
    ):
        seconds += _UNSAMPLED_SECONDS
    return Strategy(tree, roots, seconds, [sample.seconds for sample in samples]), spent


def may_be_huge(tree: Tree, samples: Sequence[Sample]) -> bool:
    """Whether every probe of a deep tree met a dead end early, so that its estimate may be far too low."""
    matrix = tree.matrix
    is_deep = matrix.fewest.sum() >= _DEEP * np.diff(matrix.starts).max(initial=1)
    return bool(is_deep) and not any(len(sample.solutions) for sample in samples)


def candidates(
    tree: Tree, roots: Sequence[Prefix], budget: Budget, first: int | None = None
) -> Iterator[Candidate]:
    """For a problem about which nothing else is known. One fixed order begins with the item `first`."""
    yield tree, roots
    matrix = pruned(tree.matrix, budget)
    if fixed_order_fits(matrix):
        closing, written = closing_order(matrix, budget, first), np.flatnonzero(matrix.exact).astype(np.int32)
        yield Tree(matrix, closing), roots
        if not np.array_equal(closing, written):
            yield Tree(matrix, written), roots
    if len(matrix) < len(tree.matrix):
        yield Tree(matrix), roots


def closing_order(matrix: Matrix, budget: Budget, first: int | None = None) -> Ints:
    """From `first`, or the item with the fewest rows, on to the one that earlier items constrain most."""
    left = matrix.sizes.astype(np.float64)
    score = left.copy()
    if first is not None:
        score[first] = -1
    waiting, untouched = matrix.exact.copy(), np.ones(len(matrix), np.bool_)
    order = np.empty(np.count_nonzero(waiting), np.int32)
    for place in range(len(order)):
        budget.check()
        order[place] = item = np.where(waiting, score, np.inf).argmin()
        rows = matrix.rows_of(int(item))
        left -= matrix.sizes_among(rows[untouched[rows]])
        waiting[item] = untouched[rows] = False
        score = left / matrix.sizes.clip(1)
    return order


def _time(strategy: Strategy) -> float:
    return strategy.seconds


def _after_trial(strategy: Strategy, budget: Budget) -> Strategy:
    """Sampling cannot tell what the memo will spare, so the count is begun to find out."""
    tally = _begun(strategy.tree, strategy.roots, _TRIAL_NODES, budget)
    if tally is None:
        return strategy._replace(seconds=0.0, dense=True)
    gain = 1 + tally.spared / tally.nodes
    return strategy._replace(seconds=strategy.seconds / gain, dense=gain > _DENSE_GAIN)


def _begun(tree: Tree, roots: Sequence[Prefix], limit: int, budget: Budget) -> Tally | None:
    """What a count has done after so many nodes, or None if it has ended by then."""
    nodes = spared = 0
    for root in roots:
        tally = tree.count(root, budget, limit - nodes)
        nodes, spared = nodes + tally.nodes, spared + tally.spared
        if nodes > limit:
            return Tally(0, nodes, spared)
    return None


def pruned(matrix: Matrix, budget: Budget) -> Matrix:
    """A row's images under any symmetry of the problem are dropped with it."""
    while True:
        words = len(matrix) // 64 + 1
        if (
            len(matrix.items) * words > _MOST_WORDS
            or (len(matrix) + len(matrix.items) // 8) * words > _MOST_TABLE_WORDS
        ):
            return matrix
        masks = bits.masks(matrix, np.arange(len(matrix)), words)
        agreeing = bits.agreeing_rows(matrix, masks, budget)
        supported = np.full(words, -1)
        for item in np.flatnonzero(matrix.fewest).tolist():
            budget.check()
            supported &= np.bitwise_or.reduce(agreeing[matrix.rows_of(item)]) | ~masks.spared[item]
        before, matrix = len(matrix), matrix.keeping(bits.unpacked(supported, len(matrix)))
        if len(matrix) >= _WORTH_ANOTHER_PASS * before:
            return matrix
