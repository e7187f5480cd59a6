"""A short plan with no proof: breadth-first search that keeps only the most promising positions."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from puzzles.board import Plan
from solvers.boards.ladder import ladder
from solvers.boards.patterns.database import Database, scratch
from solvers.boards.patterns.search_kernel import BLANK, BOUND, HEADER, PARENT, TOTAL, expand
from solvers.boards.position import Position
from solvers.runtime.budget import Budget

_WIDEST = 50_000
# What one position of a beam costs, in nodes of the depth-first search.
_NODES_A_POSITION = 8


def beam_search(position: Position, shorter_than: int, effort: int, budget: Budget) -> Plan | None:
    """`effort` is in nodes. It needs pattern tables, and uses whichever are already loaded."""
    database = ladder(position.frame).heuristic
    if not isinstance(database, Database):
        return None
    layer = database.root(position)[None]
    width = min(_WIDEST, 1 + effort // (_NODES_A_POSITION * int(layer[0, BOUND])))
    nodes, room = np.empty((4 * width + 4, layer.shape[1]), np.uint32), scratch(width)
    mixer = np.random.default_rng(0).integers(2**63, size=layer.shape[1] - HEADER, dtype=np.uint64)
    history = []
    for allowed in range(shorter_than - len(position.moves) - 2, -1, -1):
        budget.check()
        count = len(layer)
        nodes[:count] = layer
        kept, _ = expand(database.lookup, nodes, 0, count, count, 0, allowed, room)
        if not kept:
            return None
        layer = _most_promising(nodes[count : count + kept], width, mixer)
        history.append(layer[:, [BLANK, PARENT]])
        if layer[0, BOUND] == 0:
            return position.plan(_trail(history))
    return None


def _most_promising(nodes: NDArray[np.uint32], width: int, mixer: NDArray[np.uint64]) -> NDArray[np.uint32]:
    _, distinct = np.unique(nodes[:, HEADER:] @ mixer + nodes[:, BLANK], return_index=True)
    totals = nodes[distinct, TOTAL] + nodes[distinct, TOTAL + 1]
    return nodes[distinct[np.argsort(totals, kind="stable")[:width]]]


def _trail(history: list[NDArray[np.uint32]]) -> list[int]:
    node, backwards = 0, []
    for layer in reversed(history):
        blank, node = layer[node].tolist()
        backwards.append(blank)
    return backwards[::-1]
