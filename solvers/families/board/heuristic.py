"""What the native engine asks of a lower bound."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from solvers.families.board.position import Position
from solvers.runtime.budget import Budget

NODES_A_SLICE = 200_000
TRAILS_A_SLICE = 256
# Memory is reserved only for plans longer than this, since asking takes time.
LONG_PLAN = 2_000


class Slice(NamedTuple):
    """One slice of search: the nodes generated, and the blank's trail of cells in each plan found."""

    nodes: int
    trails: NDArray[np.uint32]


class Heuristic(Protocol):
    def lower_bound(self, position: Position) -> int: ...

    def walk(self, position: Position, length: int, budget: Budget) -> Iterator[Slice]:
        """All plans of exactly `length` moves, 1 or more. Every heuristic finds them in the same order."""
        ...
