"""Beam search: find a short plan by a breadth-first search that keeps only the most promising positions.

It does not prove that the plan is shortest.
"""

import numpy as np
from numpy.typing import NDArray

from puzzles.board import Plan
from solvers.families.board.patterns.database import Database
from solvers.families.board.patterns.records import Records
from solvers.families.board.patterns.search_kernel import expand
from solvers.families.board.position import Position
from solvers.runtime.budget import Budget

_WIDEST = 50_000
# What one position of a beam costs, in nodes of the depth-first search.
_NODES_A_POSITION = 8
# Memory for one position's children, their copies and its history.
_BYTES_A_POSITION = 3_000


def beam_search(
    database: Database, position: Position, most: int, effort: int, budget: Budget
) -> Plan | None:
    """A plan that makes at most `most` further moves. `effort` is in nodes."""
    width = 1 + effort // (_NODES_A_POSITION * database.lower_bound(position))
    width = max(1, min(width, _WIDEST, budget.bytes_left // (2 * _BYTES_A_POSITION)))
    # The current layer fills the first `width` nodes of the tree, and its children go after them.
    tree = database.tree(position, 5 * width, width)
    count = 1
    history = []
    for left in range(most - 1, -1, -1):
        budget.check()
        child_count, _ = expand(database.lookup, tree, 0, count, width, 0, left)
        if not child_count:
            return None
        children = slice(width, width + child_count)
        best = width + _most_promising(tree.nodes[children], tree.parts[children])[:width]
        count = len(best)
        tree.nodes[:count] = tree.nodes[best]
        tree.parts[:count] = tree.parts[best]
        history.append(np.stack([tree.nodes[field][:count] for field in ("blank", "parent")], axis=1))
        if tree.nodes[0]["totals"][0] == 0:
            return position.plan(_trail(history))
    return None


def _most_promising(nodes: Records, parts: Records) -> NDArray[np.intp]:
    """One node for each position, nearest to the goal first. Positions are told apart by a hash."""
    words = parts.view(np.uint32)
    mixer = np.random.default_rng(0).integers(2**63, size=words.shape[1], dtype=np.uint64)
    _, distinct = np.unique(words @ mixer, return_index=True)
    return distinct[np.argsort(parts["distance"][distinct].sum(axis=1), kind="stable")]


def _trail(history: list[NDArray[np.uint32]]) -> list[int]:
    """The blank's cells on the way to the best node of the last layer, found by following parents."""
    node = 0
    backwards = []
    for layer in reversed(history):
        blank, node = layer[node].tolist()
        backwards.append(blank)
    return backwards[::-1]
