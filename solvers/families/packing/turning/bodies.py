"""One body against another: the turns that it can make from the places that slides bring it to."""

import math
import zlib
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.families.packing.turning import contact_kernel, tree_kernel
from solvers.families.packing.turning.contact_kernel import Floats, Pair, Still
from solvers.runtime.budget import Budget

Integers = NDArray[np.int64]

_FUEL = 4_000
_SHIFT_BIN = 0.4
_ANGLE_BIN = math.radians(12)
_DIAGONALS = ((1, (math.pi / 2, math.pi)), (2, (math.pi,)), (3, (2 * math.pi / 3,)))
_UPRIGHT = np.array(
    [
        (0.0, 0.0, 0.0),
        *(
            np.array(axis) * angle / math.sqrt(size)
            for size, angles in _DIAGONALS
            for axis in product((-1, 0, 1), repeat=3)
            if np.count_nonzero(axis) == size
            for angle in angles
        ),
    ]
)


class Motion(NamedTuple):
    """`path` begins at the shift of one of the `starts`, and is in radians."""

    start: int
    pivot: Floats
    path: Floats
    separates: bool


def margins(play: float) -> tuple[float, float]:
    """The limit for samples, and the slack between them. Together they stay inside the rule check's."""
    return (play - 0.001, 0.0005) if play >= 0.002 else (play + 2e-5, 5e-5)


def still_body(centres: Floats, halves: Floats) -> Still:
    """From the centres of some blocks, which must round to 0 or more, and half of each of their sides."""
    cells = np.rint(centres).astype(np.int64)
    first = np.full(cells.max(axis=0) + 1, -1, np.int32)
    following = np.empty(len(cells), np.int32)
    for block, cell in enumerate(map(tuple, cells.tolist())):
        following[block], first[cell] = first[cell], block
    overhang = max(0.0, float((np.abs(centres - cells) + halves).max()) - 0.5)
    bounds = np.array([(centres - halves).min(axis=0) + 0.5, (centres + halves).max(axis=0) - 0.5])
    return Still(np.column_stack([centres, 0.5 - halves]), first, following, overhang, bounds)


class Bodies:
    """The `moving` cubes can be shifted by each of `starts`. They turn about the axes in `spins`."""

    def __init__(
        self, moving: Floats, still: Still, starts: Floats, flat: bool, spins: Sequence[int], play: float
    ) -> None:
        self.moving = moving
        self.starts = starts
        self.spins = spins
        self.play = play
        # The pushes that have failed to move it, or infinity once one has.
        self._tested = 0.0
        self._middle = np.rint(moving.mean(axis=0))
        inertia = ((moving - self._middle) ** 2).sum(axis=1).mean() + 0.5
        shifts = [0, 1, 1] if flat else [1, 1, 1]
        self._ease = np.array([*shifts, *(1 / inertia if axis in spins else 0.0 for axis in range(3))])
        scratch = np.zeros((contact_kernel.AXES, 4)), np.zeros((contact_kernel.MOST_CONTACTS, 9)), np.zeros(7)
        self.pair = Pair(moving, still, self._middle, self._ease, *scratch)

    def quarter_turns(self, budget: Budget) -> Iterator[Motion]:
        """About each line through the centres or the corners of the cells around the two bodies."""
        pair = self.pair._replace(pivot=np.zeros(3))
        cursor = self._cursor()
        for (start, shift), axis in product(enumerate(self.starts), self.spins):
            budget.check()
            both = np.rint(np.concatenate([self.moving, pair.still.bounds - shift])).astype(np.int64)
            low, size = both.min(axis=0) - 1.0, np.ptp(both, axis=0) + 3
            low[axis] = self._middle[axis]
            size[axis] = 1
            centres = np.indices(size).reshape(3, -1).T + low
            corners = centres + np.where(np.arange(3) == axis, 0, 0.5)
            pivots = np.concatenate([centres, corners])
            for angle in (math.pi / 2, -math.pi / 2):
                path = np.array([[*shift, 0, 0, 0]] * 2, float)
                clear = np.zeros(len(pivots), bool)
                path[1, 3 + axis] = angle
                tree_kernel.quarter_turns(pair, path[0], path[1], pivots, clear, cursor)
                yield from (Motion(start, pivot, path, False) for pivot in pivots[clear])

    def is_jammed(self, pushes: int, seed: Sequence[int], budget: Budget) -> bool:
        """Whether so many pushes from each start all fail to move the body to another bin, as is usual."""
        if pushes > self._tested:
            self._tested = pushes
            count = len(self.starts)
            steps = tree_kernel.LONGEST_PUSH * pushes * count
            pair, tree, cursor = self._planted(None, pushes, count + 2 * tree_kernel.LONGEST_PUSH, seed)
            budget.check()
            cursor["fuel"] = steps
            tree_kernel.grow(pair, tree, cursor)
            self._tested = pushes if cursor["bins"] == count else math.inf
        return self._tested < math.inf

    def explored(
        self, axis: int | None, pushes: int, steps: int, seed: Sequence[int], budget: Budget
    ) -> Iterator[Motion | int]:
        """The turns about one axis, or about any, found within `steps`. The last item is the steps taken."""
        count = len(self.starts)
        pair, tree, cursor = self._planted(
            axis, pushes, count + steps // 2 + 2 * tree_kernel.LONGEST_PUSH, seed
        )
        outcome = tree_kernel.PAUSED
        spent = 0
        while outcome not in (tree_kernel.DONE, tree_kernel.FREE) and spent < steps:
            budget.check()
            cursor["fuel"] = fuel = min(_FUEL, steps - spent)
            outcome = tree_kernel.grow(pair, tree, cursor)
            spent += fuel - cursor["fuel"]
            if outcome in (tree_kernel.ON_GRID, tree_kernel.FREE):
                nodes = [cursor["nodes"] - 1]
                while nodes[-1] >= count:
                    nodes.append(tree.parents[nodes[-1]])
                yield Motion(
                    int(nodes[-1]), self._middle, tree.poses[nodes[::-1]], outcome == tree_kernel.FREE
                )
        yield int(spent)

    def _planted(
        self, axis: int | None, pushes: int, nodes: int, seed: Sequence[int]
    ) -> tuple[Pair, tree_kernel.Tree, Any]:
        """A tree with a root at each start."""
        ease = self._ease.copy()
        if axis is not None:
            ease[[3 + other for other in range(3) if other != axis]] = 0
        pair = self.pair._replace(ease=ease)
        cursor = self._cursor()
        count = len(self.starts)
        tree = _tree(nodes)
        tree.poses[:count, :3] = self.starts
        tree.poses[:count, 3:] = 0
        tree.heads[:count] = tree.parents[:count] = np.arange(count)
        for pose in tree.poses[:count]:
            tree_kernel.is_new(tree, pose, 1.0, 0.01, 1)
            tree_kernel.is_new(tree, pose, _SHIFT_BIN, _ANGLE_BIN, 1)
        cursor["nodes"] = cursor["bins"] = count
        cursor["pushes"] = pushes
        cursor["chance"] = zlib.crc32(repr([*seed, axis]).encode())
        pair.between[contact_kernel.SAMPLES] = 0
        return pair, tree, cursor

    def _cursor(self) -> Any:
        cursor = np.zeros(1, tree_kernel.CURSOR)[0]
        cursor["limit"], cursor["slack"] = margins(self.play)
        cursor["shift_bin"], cursor["angle_bin"] = _SHIFT_BIN, _ANGLE_BIN
        return cursor


def _tree(nodes: int) -> tree_kernel.Tree:
    parents, heads = np.empty((2, nodes), np.int64)
    keys = np.zeros(4 << nodes.bit_length() - 1, np.int64)
    return tree_kernel.Tree(
        np.empty((nodes, 6)),
        parents,
        heads,
        np.zeros(nodes, np.int64),
        np.zeros(tree_kernel.ORIENTATIONS, np.int64),
        keys,
        _UPRIGHT,
        np.zeros(6),
    )
