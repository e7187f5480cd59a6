"""Choose the quickest search strategy for a problem, by sampling the tree of each candidate.

Planning is limited to a small share of the estimated search time. All times are computed from counts of work,
never read from a clock, so the same problem always gets the same strategy.
"""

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
# They seldom overestimate, though, so a candidate that seems this many times slower is dropped at once.
_OUTCLASSED = 4
# The shares of the search's own time that go to sampling one candidate, and to all of them.
_SAMPLING_SHARE = 0.015
_PLANNING_SHARE = 0.1
_LONGEST_SAMPLING = 0.03
_LONGEST_PLANNING = 1.5
_SETTING_UP_SECONDS = 0.004
_SECONDS_AN_ENTRY = 3e-7
_SECONDS_A_SAMPLE = 5e-4
_SECONDS_A_TRIAL = 0.08
_WORTH_A_TRIAL_SECONDS = 1.0
_TRIAL_NODES = 500_000
# A trial ends early if by this many nodes the memo has saved next to none.
_FIRST_TRIAL_NODES = 100_000
_PROMISING_SHARE = 0.05
_PROBING_NODES = 50_000
# A tree is deep if a solution needs this many rows.
_DEEP = 30
# Added to the estimate for a deep tree in which sampling met no solution.
_UNSAMPLED_SECONDS = 100.0
# A memo that saves this many nodes for each one visited makes a strategy `dense`.
_DENSE_GAIN = 20
# Limits on `pruned`: the words that one pass may read, and the size of its table.
_MOST_WORDS = 300_000_000
_MOST_TABLE_WORDS = 2**24
_WORTH_ANOTHER_PASS = 0.98


class Strategy(NamedTuple):
    """A tree to search below some roots, whose solutions are disjoint. `seconds` is an estimate.

    A `dense` strategy counts mostly from its memo, so its time is unknown and more workers do not help it.
    """

    tree: Tree
    roots: Sequence[Prefix]
    seconds: float
    # Each root's part of the time, in any unit.
    parts: Sequence[float]
    dense: bool = False


def quickest(offered: Iterable[Candidate], counting: bool, budget: Budget) -> Strategy:
    """The quickest of the candidates.

    It stops trying more once planning has used up its share of the time.
    """
    best: Strategy | None = None
    spent = 0.0
    for tree, roots in offered:
        rival_seconds = best.seconds if best else np.inf
        strategy, cost = estimated(tree, roots, budget, rival_seconds)
        has_memo = counting and tree.order is not None
        if has_memo and min(strategy.seconds, rival_seconds) > _WORTH_A_TRIAL_SECONDS:
            strategy = _after_trial(strategy, budget)
            cost += _SECONDS_A_TRIAL
        if strategy.dense:
            return strategy
        if best is None:
            cost = 0.0  # The first candidate has to be sampled in any case.
        spent += _SETTING_UP_SECONDS + _SECONDS_AN_ENTRY * len(tree.matrix.items) + cost
        if best is None or strategy.seconds < best.seconds:
            best = strategy
        if spent > min(_PLANNING_SHARE * best.seconds, _LONGEST_PLANNING):
            break
    assert best is not None
    return best


def estimated(
    tree: Tree, roots: Sequence[Prefix], budget: Budget, rival: float = np.inf
) -> tuple[Strategy, float]:
    """A strategy, and about how long sampling it took. `rival` is the time of the best so far."""
    trips = tree.few_trips(len(roots) or 1)
    spent = 0.0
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
        and _partial_count(tree, roots, _PROBING_NODES, budget)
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
    """General-purpose candidates: the tree as given, fixed orders, and the tree of the pruned matrix.

    The first fixed order begins with the item `first`.
    """
    yield tree, roots
    matrix = pruned(tree.matrix, budget)
    if fixed_order_fits(matrix):
        closing = closing_order(matrix, budget, first)
        written = np.flatnonzero(matrix.exact).astype(np.int32)
        yield Tree(matrix, closing), roots
        if not np.array_equal(closing, written):
            yield Tree(matrix, written), roots
    if len(matrix) < len(tree.matrix):
        yield Tree(matrix), roots


def closing_order(matrix: Matrix, budget: Budget, first: int | None = None) -> Ints:
    """A greedy order of the items, which next takes the item that has lost the largest share of its rows.

    It starts from `first`, or else from the item with the fewest rows.
    """
    left = matrix.sizes.astype(np.float64)
    score = left.copy()
    if first is not None:
        score[first] = -1
    waiting = matrix.exact.copy()
    untouched = np.ones(len(matrix), np.bool_)
    order = np.empty(np.count_nonzero(waiting), np.int32)
    for place in range(len(order)):
        budget.check()
        order[place] = item = np.where(waiting, score, np.inf).argmin()
        rows = matrix.rows_of(int(item))
        left -= matrix.sizes_among(rows[untouched[rows]])
        waiting[item] = untouched[rows] = False
        score = left / matrix.sizes.clip(1)
    return order


def _after_trial(strategy: Strategy, budget: Budget) -> Strategy:
    """Correct a strategy's estimate by starting its count, since sampling cannot tell what the memo saves."""
    tally = _partial_count(strategy.tree, strategy.roots, _FIRST_TRIAL_NODES, budget)
    if tally and tally.spared >= _PROMISING_SHARE * tally.nodes:
        tally = _partial_count(strategy.tree, strategy.roots, _TRIAL_NODES, budget)
    if tally is None:
        return strategy._replace(seconds=0.0, dense=True)
    gain = 1 + tally.spared / tally.nodes
    return strategy._replace(seconds=strategy.seconds / gain, dense=gain > _DENSE_GAIN)


def _partial_count(tree: Tree, roots: Sequence[Prefix], limit: int, budget: Budget) -> Tally | None:
    """The work that a count has done after `limit` nodes, or None if it has finished by then."""
    nodes = spared = 0
    for root in roots:
        tally = tree.count(root, budget, limit - nodes)
        nodes, spared = nodes + tally.nodes, spared + tally.spared
        if nodes > limit:
            return Tally(0, nodes, spared)
    return None


def pruned(matrix: Matrix, budget: Budget) -> Matrix:
    """Drop each row that clashes with all the rows of some required item, in passes while that pays.

    The result keeps every symmetry of the problem, since a row's images are dropped with it.
    """
    while True:
        words = len(matrix) // 64 + 1
        words_read = len(matrix.items) * words
        table_words = (len(matrix) + len(matrix.items) // 8) * words
        if words_read > _MOST_WORDS or table_words > _MOST_TABLE_WORDS:
            return matrix
        masks = bits.masks(matrix, np.arange(len(matrix)), words)
        agreeing = bits.agreeing_rows(matrix, masks, budget)
        supported = np.full(words, -1)
        for item in np.flatnonzero(matrix.fewest).tolist():
            budget.check()
            supported &= np.bitwise_or.reduce(agreeing[matrix.rows_of(item)]) | ~masks.spared[item]
        before = len(matrix)
        matrix = matrix.keeping(bits.unpacked(supported, before))
        if len(matrix) >= _WORTH_ANOTHER_PASS * before:
            return matrix
