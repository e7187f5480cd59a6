"""Random black cells, and random shading."""

from dataclasses import dataclass

from encoders.pencil.drafter import Drafter
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, groups
from puzzles.pencil.symbols.symbol import WALL


@dataclass
class ScatteredWalls:
    """A # in about that share of the cells."""

    share: float

    def __call__(self, drafter: Drafter) -> Pencil:
        return drafter.with_clues(dict.fromkeys(drafter.scattered(self.share), WALL))


def random_picture(drafter: Drafter) -> Answer:
    return drafter.marking(drafter.scattered(0.7 if drafter.symmetric else 0.58))


def random_dominoes(drafter: Drafter) -> Answer:
    shaded: set[Cell] = set()
    for pair in drafter.shuffled(drafter.grid.edges):
        if drafter.beside(pair).isdisjoint(shaded):
            shaded.update(pair)
    return drafter.marking(shaded)


def random_sea(drafter: Drafter) -> Answer:
    """Land rises from an open sea until no pool is left."""
    cells = set(drafter.grid.cells)
    pools = drafter.grid.windows(2, 2)
    sea = set(cells)
    for cell in 2 * drafter.shuffled(cells):
        if any(cell in pool and sea.issuperset(pool) for pool in pools) or drafter.rng.random() < 0.2:
            islands = groups(cells - sea | {cell})
            if len(groups(sea - {cell})) == 1 and max(map(len, islands)) < 8:
                sea.discard(cell)
    return drafter.marking(sea)
