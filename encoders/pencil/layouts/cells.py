"""Random black cells, and random shading."""

from collections.abc import Sequence
from dataclasses import dataclass

from encoders.pencil.chooser import Chooser, marked
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, groups
from puzzles.pencil.symbols.symbol import WALL


@dataclass
class ScatteredWalls:
    """A # in about that share of the cells."""

    share: float

    def __call__(self, chooser: Chooser) -> Pencil:
        return chooser.with_clues(dict.fromkeys(chooser.scattered(self.share), WALL))


def walls_in_unused_cells(chooser: Chooser, answer: Answer) -> Pencil:
    """A # in each cell that the answer neither marks nor draws a line through."""
    used = marked(answer).union(*answer.edges)
    return chooser.with_clues({cell: WALL for cell in chooser.grid.cells if cell not in used})


def random_picture(chooser: Chooser) -> Answer:
    """Noise, in which each cell then takes the shade that it and its neighbours mostly have."""
    noise = chooser.scattered(0.5)
    crosses = {cell: [cell, *chooser.grid.neighbours(cell)] for cell in chooser.grid.cells}
    return chooser.marking(
        at for at, cross in crosses.items() if 2 * len(noise.intersection(cross)) >= len(cross)
    )


@dataclass
class ScatteredGroups:
    """Groups of shaded cells of these sizes, which do not touch. They are laid from the top, to pack well."""

    sizes: Sequence[int]

    def __call__(self, chooser: Chooser) -> Answer:
        rng = chooser.rng
        free = set(chooser.grid.cells)
        shaded: set[Cell] = set()
        for start in sorted(chooser.grid.cells, key=lambda cell: cell[0] + 1.5 * rng.random()):
            group, size = {start} & free, rng.choice(self.sizes)
            while len(group) < size and (options := sorted(chooser.beside(group) & free - group)):
                group.add(rng.choice(options))
            if len(group) in self.sizes:
                shaded |= group
                free -= group | chooser.beside(group)
        return chooser.marking(shaded)


def random_sea(chooser: Chooser) -> Answer:
    """Land rises from an open sea until no pool is left. Most islands of one cell then grow."""
    grid, rng = chooser.grid, chooser.rng
    pools = grid.windows(2, 2)
    sea = set(grid.cells)

    def rise(cell: Cell) -> None:
        islands = groups({*grid.cells} - sea | {cell})
        if max(map(len, islands)) < 8 and len(groups(sea - {cell})) == 1:
            sea.discard(cell)

    for cell in 2 * chooser.shuffled(sea):
        if any(cell in pool and sea.issuperset(pool) for pool in pools) or rng.random() < 0.1:
            rise(cell)
    for cell in chooser.shuffled(sea):
        is_beside_islet = any(
            at not in sea and sea.issuperset(grid.neighbours(at)) for at in grid.neighbours(cell)
        )
        if is_beside_islet and rng.random() < 0.5:
            rise(cell)
    return chooser.marking(sea)
