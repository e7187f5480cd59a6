"""Which way of searching is quickest, as sampling tells. The same problem always gets the same plan."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solvers.covers.matrix import Ints, Matrix
from solvers.covers.prefix import Prefix
from solvers.covers.sweep_walker import sweep_fits
from solvers.covers.tree import Tree
from solvers.runtime.budget import Budget

Candidate = tuple[Tree, Sequence[Prefix]]

# Few trips tend to miss the rare branches that hold most of a tree.
_ENOUGH_TRIPS = 200
# The shares of the search's own time that go to sampling one candidate, and to all of them.
_SAMPLING_SHARE, _PLANNING_SHARE = 0.015, 0.15
_LONGEST_SAMPLING, _LONGEST_PLANNING = 0.03, 1.5
_SETTING_UP_SECONDS, _SECONDS_AN_ENTRY = 0.004, 3e-7
_WORTH_A_TRIAL_SECONDS = 1.0
_TRIAL_NODES = 500_000
# A memo that spares this many nodes for each one met goes on to spare ever more.
_DENSE_GAIN = 20


class Plan(NamedTuple):
    """The solutions below some roots, no two of which share one. `seconds` is an estimate.

    A `dense` plan counts mostly from its memo, so its time is unknown and more workers do not help it.
    """

    tree: Tree
    roots: Sequence[Prefix]
    seconds: float
    dense: bool = False


def quickest(candidates: Iterable[Candidate], counting: bool, budget: Budget) -> Plan:
    """The candidates are made and tried only for as long as the search is long enough to repay that."""
    best, spent = None, 0.0
    for tree, roots in candidates:
        plan, cost = gauged(tree, roots, budget, best.seconds if best else np.inf)
        if (
            counting
            and tree.order is not None
            and min(plan, best or plan, key=_time).seconds > _WORTH_A_TRIAL_SECONDS
        ):
            plan = _after_trial(plan, budget)
        if plan.dense:
            return plan
        best = min(best or plan, plan, key=_time)
        spent += cost + _SETTING_UP_SECONDS + _SECONDS_AN_ENTRY * len(tree.matrix.items)
        if spent > min(_PLANNING_SHARE * best.seconds, _LONGEST_PLANNING):
            break
    assert best is not None
    return best


def gauged(tree: Tree, roots: Sequence[Prefix], budget: Budget, rival: float = np.inf) -> tuple[Plan, float]:
    """A plan, and about how long sampling it took. `rival` is the time of the best plan so far."""
    trips, spent = tree.few_trips(len(roots) or 1), 0.0
    while True:
        samples = [tree.sample(root, trips, trips + index, budget) for index, root in enumerate(roots)]
        seconds = sum(sample.seconds for sample in samples)
        spent += (latest := sum(sample.spent for sample in samples))
        stake = min(seconds, rival)
        is_sound = trips * len(roots) >= _ENOUGH_TRIPS and 2 * latest >= _SAMPLING_SHARE * stake
        if is_sound or latest >= min(stake, _LONGEST_SAMPLING):
            return Plan(tree, roots, seconds), spent
        trips *= 4


def sweeps(matrix: Matrix, roots: Sequence[Prefix], budget: Budget) -> Iterator[Candidate]:
    """Fixed orders for a problem about which nothing else is known."""
    if sweep_fits(matrix):
        yield Tree(matrix, closing_order(matrix, budget)), roots
        yield Tree(matrix, np.flatnonzero(matrix.exact).astype(np.int32)), roots


def closing_order(matrix: Matrix, budget: Budget) -> Ints:
    """From the item with the fewest rows, always on to the one that earlier items hem in the most."""
    left = matrix.sizes.astype(np.float64)
    score = left.copy()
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


def _time(plan: Plan) -> float:
    return plan.seconds


def _after_trial(plan: Plan, budget: Budget) -> Plan:
    """Sampling cannot tell what the memo will spare, so the count is begun to find out."""
    nodes = spared = 0
    for root in plan.roots:
        tally = plan.tree.count(root, budget, _TRIAL_NODES - nodes)
        nodes, spared = nodes + tally.nodes, spared + tally.spared
        if nodes > _TRIAL_NODES:
            gain = 1 + spared / nodes
            return plan._replace(seconds=plan.seconds / gain, dense=gain > _DENSE_GAIN)
    return plan._replace(seconds=0.0, dense=True)
