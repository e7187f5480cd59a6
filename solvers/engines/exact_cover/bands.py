"""Counting along a long, narrow problem, such as a strip to tile, in time that grows with its length.

The items are put in an order in which each row spans only a few. The rows chosen for the items so far then
matter only by which of the next few they cover, and there are not many such states.
"""

from itertools import pairwise

import numpy as np

from solvers.engines.exact_cover.matrix import Matrix, Prefix
from solvers.runtime.budget import Budget

# A shorter problem is left to the search, which shares its work out and keeps checkpoints.
_LONG = 150
_WIDEST, _MOST_STATES = 128, 2_000


def count_along(matrix: Matrix, root: Prefix, budget: Budget) -> int | None:
    """None unless it is long and narrow, with no colours and no item that is covered more than once."""
    is_plain = not matrix.colours.any() and (matrix.most[matrix.sizes > 0] <= 1).all()
    if matrix.depth < _LONG or not is_plain or not matrix.rows_with(matrix.fewest > 0).all():
        return None
    if (subproblem := matrix.subproblem(root)) is None:
        return 0
    needs, matrix = matrix.fewest - subproblem.uses, matrix.keeping(subproblem.live)
    if (needs > matrix.sizes.clip(max=1)).any():
        return 0
    order = _banded(matrix, budget)
    places = np.argsort(order)[matrix.items]
    firsts = np.minimum.reduceat(places, matrix.starts[:-1]) if len(matrix) else places
    if (places - firsts[matrix.rows]).max(initial=0) >= _WIDEST:
        return None
    # For each place, the rows that start there, as bits from that place on.
    starting: list[list[int]] = [[] for _ in order]
    steps = (places - firsts[matrix.rows]).tolist()
    for first, (start, end) in zip(firsts.tolist(), pairwise(matrix.starts.tolist()), strict=True):
        starting[first].append(sum(1 << step for step in steps[start:end]))
    counts = {0: 1}
    for rows, is_needed in zip(starting, (needs[order] > 0).tolist(), strict=True):
        budget.check()
        before, counts = counts, {}
        for covered, count in before.items():
            states = [covered] if covered & 1 or not is_needed else []
            states += [covered | row for row in rows if not covered & row]
            for state in states:
                counts[state >> 1] = counts[state >> 1] + count if state >> 1 in counts else count
        if len(counts) > _MOST_STATES:
            return None
    return sum(counts.values())


def _banded(matrix: Matrix, budget: Budget) -> list[int]:
    """Each connected part breadth first, from the item at which a first such search ends."""
    item_starts, entries = matrix.by_item
    starts, items, rows = matrix.starts.tolist(), matrix.items.tolist(), matrix.rows[entries].tolist()
    bounds = item_starts.tolist()

    def reached(first: int) -> list[int]:
        queue, seen = [first], {first}
        for item in queue:
            budget.check()
            for row in rows[bounds[item] : bounds[item + 1]]:
                fresh = [other for other in items[starts[row] : starts[row + 1]] if other not in seen]
                seen.update(fresh)
                queue += fresh
        return queue

    order: dict[int, None] = {}
    for item in range(len(matrix.most)):
        if item not in order:
            order |= dict.fromkeys(reached(reached(item)[-1]))
    return list(order)
