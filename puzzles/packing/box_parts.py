"""A box as parts that print with no supports: a tray, and a lid that snaps on.

The tray has all that stands on the floor. The lid, which prints upside down, has the top and all that hangs
from it, such as the wall above a window. Any side may serve as the top. Tabs on the lid snap into slots in
the middle of the walls, so that nothing juts out on either face.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import count, pairwise, product, takewhile
from typing import NamedTuple

import numpy as np

from puzzles.graphs import components
from puzzles.packing.box_grid import BoxGrid, grid_of
from puzzles.packing.lattice import CUBE, Cell, Transform, difference, shifted
from puzzles.packing.meshes import TO_PRINT, Solid, grid_solid, inset_of, manifold, union
from puzzles.packing.walls import Block, Box

# As shares of a wall's thickness.
_WIDEST_BEVEL, _TAB, _LOOSEST_FIT = 0.25, 0.3, 0.04
# In cells.
_FIT, _LONGEST_TAB = 0.01, 0.8
# Depths in cells below the lid, each with how many fits the tab is wider there, on each face.
_TAB_PROFILE = ((-0.01, 0), (0.2, 0), (0.26, 2), (0.34, -1))
_MOST_TABS = 6


class BoxParts(NamedTuple):
    """`trays` and `lids` stand together, as the box does with its floor down.

    `has_overhang` says that no side gave a floor and a lid that hold all of the walls. `is_loose` says that
    some part has no tab to hold it.
    """

    trays: list[Solid]
    lids: list[Solid]
    has_overhang: bool
    is_loose: bool


class _Split(NamedTuple):
    """The grid's cells of each part. The lids start at `level`, and `overhang` needs supports."""

    grid: BoxGrid
    level: int
    trays: list[set[Cell]]
    lids: list[set[Cell]]
    overhang: set[Cell]

    def contact(self, tray: set[Cell], lid: set[Cell]) -> set[Cell]:
        """The rows and columns in which a lid rests on a tray."""
        return {cell[1:] for cell in lid if cell[0] == self.level and (self.level - 1, *cell[1:]) in tray}

    def awkwardness(self) -> tuple[float, ...]:
        hanging = [cell for lid in self.lids for cell in lid if cell[0] < self.level]
        unheld = [lid for lid in self.lids if not any(self.contact(tray, lid) for tray in self.trays)]
        return self._volume(self.overhang), len(unheld), len(self.trays + self.lids), self._volume(hanging)

    def _volume(self, cells: Collection[Cell]) -> float:
        sides = (np.subtract(self.grid.far_corner(cell), self.grid.corner(cell)) for cell in cells)
        return round(sum(map(math.prod, sides)), 9)


class _Tab(NamedTuple):
    """The row and column of its middle, and half its size along each. `fit` is the room around it."""

    middle: tuple[float, ...]
    halves: tuple[float, ...]
    fit: float

    def meets(self, other: "_Tab") -> bool:
        distances = np.abs(np.subtract(self.middle, other.middle))
        return bool((distances < np.add(self.halves, other.halves) + 8 * _FIT).all())

    def solid(self, height: float, room: float) -> Solid:
        """It hangs from `height`. With some `room`, it is the slot."""
        across = np.eye(2)[np.argmin(self.halves)]
        rings = []
        for depth, fits in _TAB_PROFILE:
            halves = np.add(self.halves, room) + across * fits * self.fit
            level = height - depth - (2 * room if fits < 0 else 0)
            rings.append([(level, *(self.middle + halves * signs)) for signs in product((-1, 1), repeat=2)])
        hulls = (np.array(upper + lower) @ TO_PRINT.T for upper, lower in pairwise(rings))
        return union(map(manifold().Manifold.hull_points, hulls))


def widest_gap(box: Box) -> float:
    """More clearance would leave less than half of the thinnest wall."""
    return float(box.thinnest) / 2


def whole_box(box: Box, gap: float, bevel: float) -> Solid:
    """In one piece, where it stands in the puzzle."""
    return grid_solid(grid_of(_blocks_in_space(box)), gap, _bevel_for(box, gap, bevel))


def box_parts(box: Box, gap: float, bevel: float, snaps: bool) -> BoxParts:
    """The parts, with the side up that prints best. Without `snaps` they have no tabs."""
    split = min((_split(box, rotation) for rotation in _each_side_up()), key=_Split.awkwardness)
    grid, bevel = split.grid, _bevel_for(box, gap, bevel)
    trays = [grid_solid(grid._replace(cells=frozenset(cells)), gap, bevel) for cells in split.trays]
    lids = [grid_solid(grid._replace(cells=frozenset(cells)), gap, bevel) for cells in split.lids]
    rim = grid.planes[0][split.level]
    inset = inset_of(gap)
    joined: dict[int, list[int]] = {part: [] for part in range(len(trays) + len(lids))}
    for tray, lid in product(range(len(trays)), range(len(lids))):
        contact = split.contact(split.trays[tray], split.lids[lid])
        if not contact:
            continue
        # The walls rise through the clearance to carry the lid, which would otherwise sit too low.
        planes = [(rim - 1, rim + 2 * inset), *grid.planes[1:]]
        trays[tray] += grid_solid(BoxGrid(planes, frozenset((0, *tile) for tile in contact)), gap, bevel)
        if not snaps:
            continue
        for tab in _tabs(grid, contact, gap):
            lids[lid] += tab.solid(rim + inset, 0)
            trays[tray] -= tab.solid(rim + inset, tab.fit)
        joined[tray].append(len(trays) + lid)
        joined[len(trays) + lid].append(tray)
    is_loose = len(components(list(joined), lambda part: joined[part])) > 1
    return BoxParts(trays, lids, bool(split.overhang), is_loose)


def _bevel_for(box: Box, gap: float, bevel: float) -> float:
    return min(bevel, _WIDEST_BEVEL * (float(box.thinnest) - gap))


def _blocks_in_space(box: Box) -> Sequence[Block]:
    """A flat box gets a floor and a lid, each as thick as its thinnest wall."""
    if len(box.size) == 3:
        return box.blocks
    walls = [Block((0, *low), (1, *high)) for low, high in box.blocks]
    low = [1 - thickness for thickness in box.wall]
    high = [side + 1 + thickness for side, thickness in zip(box.size, box.wall, strict=True)]
    plate = min(box.wall)
    return [*walls, Block((-plate, *low), (0, *high)), Block((1, *low), (1 + plate, *high))]


def _each_side_up() -> list[Transform]:
    """A rotation for each side, the top first."""
    found: dict[Cell, Transform] = {(2, 0, 0): ((2, 0, 0), (0, 2, 0), (0, 0, 2))}
    for rotation in CUBE.rotations:
        found.setdefault(rotation[0], rotation)
    return list(found.values())


def _turned(block: Block, rotation: Transform) -> Block:
    ends = [[Fraction(sum(np.multiply(row, end, dtype=object)), 2) for end in block] for row in rotation]
    return Block(tuple(map(min, ends)), tuple(map(max, ends)))


def _split(box: Box, rotation: Transform) -> _Split:
    grid = grid_of([_turned(block, rotation) for block in _blocks_in_space(box)])
    inside = Block((1, 1, 1), tuple(side + 1 for side in box.size))
    if len(box.size) == 2:
        inside = Block((0, 1, 1), (1, *inside.high))
    ceiling, top = _turned(inside, rotation).high[0], len(grid.planes[0]) - 2
    level = min(sum(plane < ceiling - 1e-12 for plane in grid.planes[0]), top + 1)
    standing = _reached(grid.cells, 0, 1)
    hanging = _reached(grid.cells, top, -1)
    lid = {cell for cell in hanging if cell[0] >= level or cell not in standing}
    lids = [set(part) for part in components(sorted(lid), CUBE.neighbours) if not standing.issuperset(part)]
    trays = [set(part) for part in components(sorted(grid.cells.difference(*lids)), CUBE.neighbours)]
    # What neither stands nor hangs stays with its tray. If it touches none, it goes with its lid.
    for part in [part for part in trays if standing.isdisjoint(part)]:
        beside = {other for cell in part for other in CUBE.neighbours(cell)}
        if holder := next((lid for lid in lids if lid & beside), None):
            holder |= part
            trays.remove(part)
    return _Split(grid, level, trays, lids, set(grid.cells - standing - hanging))


def _reached(cells: frozenset[Cell], layer: int, step: int) -> set[Cell]:
    """The cells that an unbroken column joins to a layer, going up or down from it."""
    reached = set[Cell]()
    for tile in {cell[1:] for cell in cells}:
        column = ((height, *tile) for height in count(layer, step))
        reached.update(takewhile(lambda cell: cell in cells, column))
    return reached


def _tabs(grid: BoxGrid, contact: set[Cell], gap: float) -> list[_Tab]:
    """One in the middle of each of the longest straight stretches of wall."""
    tabs = list[_Tab]()
    used = set[Cell]()
    plan = BoxGrid(grid.planes[1:], frozenset(contact))

    def sides_of(stretch: list[Cell]) -> list[float]:
        return [
            high - low - gap
            for low, high in zip(plan.corner(stretch[0]), plan.far_corner(stretch[-1]), strict=True)
        ]

    for stretch in sorted(_stretches(contact), key=lambda stretch: -max(sides_of(stretch))):
        sides = sides_of(stretch)
        thickness = min(sides)
        halves = [min(side, 2 * _LONGEST_TAB) / 4 for side in sides]
        halves[sides.index(thickness)] = _TAB * thickness / 2
        middle = np.add(plan.corner(stretch[0]), plan.far_corner(stretch[-1])) / 2
        tab = _Tab(tuple(middle), tuple(halves), min(_FIT, _LOOSEST_FIT * thickness))
        if not used.issuperset(stretch) and not any(map(tab.meets, tabs)):
            tabs.append(tab)
            used.update(stretch)
    return tabs[:_MOST_TABS]


def _stretches(tiles: set[Cell]) -> Iterator[list[Cell]]:
    """Each unbroken row and column."""
    for start, step in product(sorted(tiles), ((0, 1), (1, 0))):
        if difference(start, step) in tiles:
            continue
        stretch = [start]
        while shifted(stretch[-1], step) in tiles:
            stretch.append(shifted(stretch[-1], step))
        yield stretch
