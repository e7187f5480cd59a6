"""Random ways to cut a grid into dominoes or rectangles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from constraints import Model
from encoders.pencil.chooser import Chooser
from puzzles.pencil import Answer
from puzzles.pencil.geometry import Cell


def domino_tiling(
    chooser: Chooser, fits: Callable[[Cell, Cell], bool] = lambda *_: True
) -> list[Sequence[Cell]]:
    """Dominoes on pairs that it `fits`. If the grid has an odd number of cells, one stays alone."""
    model = Model()
    cells = chooser.grid.cells
    tiles: list[Sequence[Cell]] = [pair for pair in chooser.grid.edges if fits(*pair)]
    alone = [(cell,) for cell in cells] if len(cells) % 2 else []
    chosen = model.exact_cover({tile: tile for tile in [*tiles, *alone]}, cells)
    model.at_most(1, [chosen[tile] for tile in alone])
    values = chooser.sample(model, 0.5)
    return [tile for tile, literal in chosen.items() if values[literal]]


@dataclass
class RandomRectangles:
    """An answer whose regions are rectangles of at most so many cells."""

    most: int

    def __call__(self, chooser: Chooser) -> Answer:
        return chooser.labelling(chooser.rectangles(self.most))


def uncrossed_rectangles(chooser: Chooser) -> Answer:
    """No four meet at a point, since no cut ends where another has."""
    rectangles = []
    ends = set[Cell]()
    uncut = [(range(chooser.grid.height), range(chooser.grid.width))]
    while uncut:
        rows, columns = uncut.pop()
        cuts: list[tuple[set[Cell], list[tuple[range, range]]]] = []
        for n in range(1, len(rows)):
            points = {(rows[n], columns.start), (rows[n], columns.stop)}
            cuts.append((points, [(rows[:n], columns), (rows[n:], columns)]))
        for n in range(1, len(columns)):
            points = {(rows.start, columns[n]), (rows.stop, columns[n])}
            cuts.append((points, [(rows, columns[:n]), (rows, columns[n:])]))
        cuts = [(points, halves) for points, halves in cuts if ends.isdisjoint(points)]
        if cuts and len(rows) * len(columns) > chooser.rng.randint(2, 9):
            points, halves = chooser.rng.choice(cuts)
            ends |= points
            uncut += halves
        else:
            rectangles.append(product(rows, columns))
    return chooser.labelling(rectangles)
