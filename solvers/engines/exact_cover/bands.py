"""Count the solutions of a long, narrow problem, such as a strip to tile, in time linear in its length.

This is the transfer-matrix method. The items are ordered so that each row spans only a few neighbours, and
are then decided one by one. The rows chosen so far matter only by which of the next few items they cover, so
it is enough to keep a count for each such set, and there are not many.
"""

from itertools import pairwise

import numpy as np

from solvers.engines.exact_cover.matrix import Matrix, Prefix
from solvers.runtime.budget import Budget

# A shorter problem is left to the search, which shares its work out and keeps checkpoints.
_LONG = 150
_WIDEST = 128
_MOST_STATES = 2_000


def count_along(matrix: Matrix, root: Prefix, budget: Budget) -> int | None:
    """The count, or None unless the problem is long and narrow, with no colours and no multiplicities."""
    is_plain = not matrix.colours.any() and (matrix.most[matrix.sizes > 0] <= 1).all()
    if matrix.depth < _LONG or not is_plain or not matrix.rows_with(matrix.fewest > 0).all():
        return None
    if (subproblem := matrix.subproblem(root)) is None:
        return 0
    needs = matrix.fewest - subproblem.uses
    matrix = matrix.keeping(subproblem.live)
    if (needs > matrix.sizes.clip(max=1)).any():
        return 0
    order = _banded(matrix, budget)
    # The place in the order of each entry's item, and the first place of each row.
    places = np.argsort(order)[matrix.items]
    firsts = np.minimum.reduceat(places, matrix.starts[:-1]) if len(matrix) else places
    if (places - firsts[matrix.rows]).max(initial=0) >= _WIDEST:
        return None
    # For each place, the rows that start there, as bits from that place on.
    starting: list[list[int]] = [[] for _ in order]
    steps = (places - firsts[matrix.rows]).tolist()
    for first, (start, end) in zip(firsts.tolist(), pairwise(matrix.starts.tolist()), strict=True):
        starting[first].append(sum(1 << step for step in steps[start:end]))
    # A state has a bit for each covered item, from the current place on.
    counts = {0: 1}
    for rows, is_needed in zip(starting, (needs[order] > 0).tolist(), strict=True):
        budget.check()
        before, counts = counts, {}
        for covered, count in before.items():
            states = [covered | row for row in rows if not covered & row]
            if covered & 1 or not is_needed:
                states.append(covered)
            for state in states:
                ahead = state >> 1
                counts[ahead] = counts[ahead] + count if ahead in counts else count
        if len(counts) > _MOST_STATES:
            return None
    return sum(counts.values())


def _banded(matrix: Matrix, budget: Budget) -> list[int]:
    """Order the items so that those which share a row are close together, as Cuthill-McKee does.

    Each connected part is listed breadth first, from a far end: the last item that a first such search
    reaches.
    """
    item_starts, entries = matrix.by_item
    starts = matrix.starts.tolist()
    items = matrix.items.tolist()
    rows = matrix.rows[entries].tolist()
    bounds = item_starts.tolist()

    def reached(first: int) -> list[int]:
        queue = [first]
        seen = {first}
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
            far_end = reached(item)[-1]
            order |= dict.fromkeys(reached(far_end))
    return list(order)
