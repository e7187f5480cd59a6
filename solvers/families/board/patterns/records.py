"""The arrays that the search under pattern tables works on.

A *view* is the board as it stands, or reflected in its diagonal. Each view has patterns of its own.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]

# Where one pattern's share of each array of `Lookup` starts, and how long a row of it is.
LAYOUT = np.dtype([(name, np.uint32) for name in ("slides", "slides_row", "steps", "table", "table_row")])
# The blank may not step back to `barred`. `totals` holds the bound that each view gives.
NODE = np.dtype(
    [("parent", np.uint32), ("blank", np.uint16), ("barred", np.uint16), ("totals", np.uint32, 2)]
)
# One pattern's state in one node.
PART = np.dtype([(name, np.uint32) for name in ("covered", "footprint", "order", "distance")])
# A candidate move, and for each view what it does to the pattern of the tile that slides.
MOVE = np.dtype(
    [
        ("parent", np.uint32),
        ("slide", np.uint32),
        ("address", np.uint32),
        ("word", np.uint32),
        ("footprint", np.uint32, 2),
        ("order", np.uint32, 2),
        ("pattern", np.uint8, 2),
        ("rises", np.uint8, 2),
        ("way", np.uint16),
        ("cell", np.uint16),
    ]
)


class Lookup(NamedTuple):
    """Every pattern's arrays, end to end."""

    beside: NDArray[np.uint32]
    view_cells: NDArray[np.uint32]
    view_ways: NDArray[np.uint32]
    layouts: Records
    slides: NDArray[np.uint32]
    steps: NDArray[np.uint16]
    bit_steps: NDArray[np.uint8]
    table: NDArray[np.uint32]


class Tree(NamedTuple):
    """Nodes with their `parts[node, pattern]`, and room for the moves from one batch of them."""

    nodes: Records
    parts: Records
    moves: Records

    @classmethod
    def empty(cls, capacity: int, patterns: int, batch: int) -> Tree:
        return cls(
            np.empty(capacity, NODE), np.empty((capacity, patterns), PART), np.empty(4 * batch + 1, MOVE)
        )
