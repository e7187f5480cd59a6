"""Layouts for genres in which things are placed or filled."""

from itertools import pairwise

from encoders.pencil.chooser import Chooser, marked
from encoders.pencil.houses import RUNS
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, around, beside
from puzzles.pencil.layers.listed import BARE
from puzzles.pencil.symbols.symbol import WALL


def walls_between_lamps(chooser: Chooser, answer: Answer) -> Pencil:
    """Walls go between lamps that see each other, and where no light falls."""

    def runs() -> list[tuple[Cell, ...]]:
        return [run.cells for run in RUNS.of(chooser.with_clues(dict.fromkeys(walls, WALL)))]

    lamps = marked(answer)
    walls = chooser.scattered(0.1) - lamps
    for run in runs():
        places = [place for place, cell in enumerate(run) if cell in lamps]
        walls |= {
            chooser.rng.choice(run[first + 1 : last] or [run[last]]) for first, last in pairwise(places)
        }
    lit = {cell for run in runs() if lamps.intersection(run) for cell in run}
    return chooser.with_clues({cell: WALL for cell in chooser.grid.cells if cell not in lit})


def trees_for_tents(chooser: Chooser, answer: Answer | None = None) -> Pencil:
    """A tree for each of the answer's tents, or else for as many tents as fit."""
    tree_of: dict[Cell, Cell] = {}
    for tent in chooser.shuffled(marked(answer) if answer else chooser.grid.cells):
        free = sorted(chooser.beside([tent]).difference(tree_of.values()))
        if free and tent not in tree_of.values() and tree_of.keys().isdisjoint(around(tent)):
            tree_of[tent] = chooser.rng.choice(free)
    return chooser.with_clues(dict.fromkeys(tree_of.values(), "T"))


def random_tubes(chooser: Chooser, answer: Answer | None = None) -> Pencil:
    """Each cell that is still alone joins an end of a thermometer beside it, if that suits any answer."""
    values = answer.values if answer else dict.fromkeys(chooser.grid.cells, 0)
    tubes: dict[Cell, tuple[Cell, ...]] = {cell: (cell,) for cell in chooser.grid.cells}
    for cell in 2 * chooser.shuffled(tubes):
        options = []
        for tube in (tubes[other] for other in chooser.grid.neighbours(cell)):
            if tube[-1] in beside(cell) and values[cell] <= values[tube[-1]]:
                options.append((*tube, cell))
            if tube[0] in beside(cell) and values[cell] >= values[tube[0]]:
                options.append((cell, *tube))
        if len(tubes[cell]) == 1 and options:
            (joined,) = chooser.rng.choices(options, [20 if 2 < len(each) < 6 else 1 for each in options])
            tubes |= dict.fromkeys(joined, joined)
    return chooser.blank.having(thermo=dict.fromkeys(tubes.values(), BARE))


def circles_on_ends(chooser: Chooser, answer: Answer) -> Pencil:
    snake = marked(answer)
    return chooser.with_clues({cell: "b" for cell in snake if len(snake.intersection(beside(cell))) == 1})
