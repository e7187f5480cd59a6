"""Symmetry broken before the search: roots below which every class has a member, and most have only one.

A pivot is a piece or cell that every assembly must use. Of its placements that are images of each other,
only the first is tried. Where that one is its own image, the symmetries that keep it go on to another pivot.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzles.packing.classes import Classes
from solvers.engines.exact_cover.matrix import Ints, Mask, Matrix, Prefix
from solvers.runtime.budget import Budget

_MOST_CELL_PIVOTS = 100
_MOST_ORBITS = 200
# How many entries of the matrix may be read in looking for further pivots.
_DEEPENING_ENTRIES = 20_000_000
_MOST_DEEPENINGS = 100


class Root(NamedTuple):
    """If `sole`, no assembly below it is its own image, or has an image below any root."""

    prefix: Prefix
    sole: bool = False


class Pivot(NamedTuple):
    """If `once`, each assembly uses the item once, and each symmetry maps its placements to its own."""

    item: int
    once: bool
    orbits: int


class _Node(NamedTuple):
    """`group` has the images under each symmetry that keeps this node. `live` is a mask of placements."""

    chosen: tuple[int, ...]
    banned: Mask
    live: Mask
    group: Ints
    sole: bool


class SymmetryBreaker:
    def __init__(self, matrix: Matrix, classes: Classes, budget: Budget) -> None:
        self._matrix = matrix
        self._budget = budget
        self._size = size = len(classes.placements)
        packing = classes.placements.packing
        self._options = matrix.options[matrix.rows]
        self._can_pivot = matrix.fewest > 0
        # An optional cell may be covered by a hole, which is no placement.
        self._can_pivot[[packing.cell_index[cell] for cell in packing.optional]] = False
        self._can_pivot[len(packing.target) + len(packing.kinds) :] = False
        self._first_kind = len(packing.target)
        self._deepenings = 0
        given = tuple(sorted(classes.given))
        sole = not classes.doubtful.any()
        self._top = _Node(
            given, np.zeros(size, np.bool_), self._live_after(given), classes.images[~classes.doubtful], sole
        )

    def pivots(self) -> list[Pivot]:
        """The pivots to begin with, the most promising first. None, if there is no symmetry to break."""
        return self._pivots(self._top)

    def roots(self, pivot: Pivot | None, deepen: bool = True) -> list[Root]:
        """Unless it may `deepen`, a pivot that is used once gives a single root."""
        affordable = min(_MOST_DEEPENINGS, _DEEPENING_ENTRIES // (len(self._options) + 1) + 2)
        self._deepenings = affordable if deepen else 0
        return list(self._below(self._top, pivot))

    def _below(self, node: _Node, pivot: Pivot | None) -> Iterator[Root]:
        if pivot is None:
            yield _root(node, node.sole and len(node.group) == 1)
        elif pivot.once:
            yield from self._pinning(node, self._live_placements(node, pivot.item))
        else:
            yield from self._orbit_by_orbit(node, self._live_placements(node, pivot.item))

    def _pinning(self, node: _Node, placements: Ints) -> Iterator[Root]:
        """Banning the other placements, where it will do, leaves the search free to branch as it likes."""
        images = node.group[:, placements]
        first = images.min(axis=0) == placements
        own_image = (images == placements).sum(axis=0) > 1
        deepened = placements[first & own_image][: self._deepenings]
        self._deepenings -= len(deepened)
        if len(rest := np.setdiff1d(placements[first], deepened)):
            banned = node.banned.copy()
            banned[np.setdiff1d(placements, rest)] = True
            yield _root(
                node._replace(banned=banned), node.sole and len(deepened) == int((first & own_image).sum())
            )
        for placement in deepened.tolist():
            yield from self._deepened(self._choosing(node, placement))

    def _orbit_by_orbit(self, node: _Node, placements: Ints) -> Iterator[Root]:
        """An assembly belongs to the first orbit that it meets, and has an image with that orbit's first."""
        node = node._replace(sole=False)
        _, firsts = np.unique(node.group[:, placements].min(axis=0), return_index=True)
        for placement in placements[firsts[:_MOST_ORBITS]].tolist():
            child = self._choosing(node, placement)
            if len(child.group) > 1 and self._deepenings > 0:
                self._deepenings -= 1
                yield from self._deepened(child)
            else:
                yield _root(child)
            orbit = np.zeros(self._size, np.bool_)
            orbit[node.group[:, placement]] = True
            node = node._replace(banned=node.banned | orbit)
        if len(firsts) > _MOST_ORBITS:
            yield _root(node)

    def _deepened(self, node: _Node) -> Iterator[Root]:
        return self._below(node, next(iter(self._pivots(node)), None))

    def _pivots(self, node: _Node) -> list[Pivot]:
        matrix = self._matrix
        if len(node.group) == 1:
            return []
        subproblem = matrix.subproblem(Prefix(node.chosen))
        if not subproblem:
            return []
        entries = self._entries(node.live & ~node.banned)
        items, placements = matrix.items[entries], self._options[entries]
        firsts = node.group.min(axis=0)
        sizes = np.bincount(items, minlength=len(matrix.most))
        orbit_sizes = np.bincount(firsts)[firsts]
        # An item that is its own image holds whole orbits, and then these shares add up to their number.
        shares = np.bincount(items, 1 / orbit_sizes[placements], len(matrix.most))
        pivots = []
        needy = np.flatnonzero(self._can_pivot & (subproblem.uses < matrix.fewest))
        cells = needy[needy < self._first_kind]
        cells = np.sort(cells[np.argsort(sizes[cells], kind="stable")[:_MOST_CELL_PIVOTS]])
        for item in [*cells.tolist(), *needy[needy >= self._first_kind].tolist()]:
            once = item >= self._first_kind and matrix.most[item] == 1 and self._is_own_image(node, item)
            pivots.append(Pivot(item, bool(once), round(shares[item]) if once else int(sizes[item])))
        return sorted(pivots, key=lambda pivot: (not pivot.once, pivot.orbits))

    def _is_own_image(self, node: _Node, item: int) -> bool:
        held = self._options_of(item)
        return bool((node.group[:, held[:1]] == held).any(axis=1).all())

    def _choosing(self, node: _Node, placement: int) -> _Node:
        self._budget.check()
        chosen = (*node.chosen, placement)
        group = node.group[node.group[:, placement] == placement]
        return node._replace(chosen=chosen, live=self._live_after(chosen), group=group)

    def _live_after(self, chosen: tuple[int, ...]) -> Mask:
        live = np.zeros(self._size, np.bool_)
        if subproblem := self._matrix.subproblem(Prefix(chosen)):
            options = self._matrix.options[subproblem.live]
            live[options[options < self._size]] = True
        return live

    def _options_of(self, item: int) -> Ints:
        return self._matrix.options[self._matrix.rows_of(item)]

    def _entries(self, placements: Mask) -> Mask:
        return np.append(placements, False)[np.minimum(self._options, self._size)]

    def _live_placements(self, node: _Node, item: int) -> Ints:
        held = self._options_of(item)
        return held[node.live[held] & ~node.banned[held]]


def _root(node: _Node, sole: bool = False) -> Root:
    return Root(Prefix(node.chosen, tuple(np.flatnonzero(node.banned & node.live).tolist())), sole)
