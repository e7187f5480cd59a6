"""Random ways to cut a grid into dominoes or rectangles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from constraints import Model
from encoders.pencil.chooser import Chooser
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.regions import regions_of
from puzzles.pencil.geometry import Cell
from puzzles.pencil.layers.centres import dotted, touched
from puzzles.pencil.symbols.symbol import UNKNOWN

_TILINGS_TO_COMPARE = 10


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
    """An answer whose regions are rectangles of `least` to `most` cells."""

    least: int
    most: int

    def __call__(self, chooser: Chooser) -> Answer:
        return chooser.labelling(chooser.rectangles(self.most, lambda cells: len(cells) >= self.least))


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
        if cuts and len(rows) * len(columns) > chooser.rng.randint(2, 6):
            points, halves = chooser.rng.choice(cuts)
            ends |= points
            uncut += halves
        else:
            rectangles.append(product(rows, columns))
    return chooser.labelling(rectangles)


def symmetric_regions(chooser: Chooser) -> Answer:
    """Regions that look alike after a half turn. Of several tries, that with the fewest single cells."""
    tilings = [_symmetric_regions(chooser) for _ in range(_TILINGS_TO_COMPARE)]
    return chooser.labelling(min(tilings, key=lambda regions: sum(len(each) == 1 for each in regions)))


def _symmetric_regions(chooser: Chooser) -> list[set[Cell]]:
    """Each grows from its centre by a few pairs of opposite cells."""
    rng = chooser.rng
    free = set(chooser.grid.cells)
    regions = []
    for r, c in chooser.shuffled(chooser.grid.cells):
        if (r, c) not in free:
            continue
        options = []
        for y, x in chooser.shuffled(product(range(2 * r - 1, 2 * r + 2), range(2 * c - 1, 2 * c + 2))):
            if free.issuperset(region := set(touched((y, x)))):
                for _ in range(rng.randint(1, 4)):
                    opposites = [{(a, b), (y - a, x - b)} for a, b in sorted(chooser.beside(region) - region)]
                    region |= rng.choice([pair for pair in opposites if pair <= free] or [set()])
                options.append(region)
        regions.append(next((region for region in options if len(region) > 1), options[0]))
        free -= regions[-1]
    return regions


def dots_at_centres(chooser: Chooser, answer: Answer) -> Pencil:
    ends = [(region[0], region[-1]) for region in regions_of(answer)]
    return chooser.with_clues(dotted((a + c, b + d) for (a, b), (c, d) in ends))


@dataclass
class GrownRegions:
    """An answer whose regions have about these sizes, and none below the least."""

    sizes: Sequence[int]

    def __call__(self, chooser: Chooser) -> Answer:
        return chooser.labelling(chooser.grown(self.sizes, least=min(self.sizes)))


def clues_far_apart(chooser: Chooser, answer: Answer) -> Pencil:
    """Two in each region. The further apart they are, the fewer shapes it can take."""

    def steps(pair: Sequence[Cell]) -> int:
        (a, b), (c, d) = pair
        return abs(a - c) + abs(b - d)

    pairs = (chooser.shuffled(combinations(region, 2)) for region in regions_of(answer))
    return chooser.with_clues({cell: UNKNOWN for each in pairs for cell in max(each, key=steps, default=())})
