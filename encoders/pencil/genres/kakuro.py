from encoders.pencil import RUNS, Distinct, Recipe, RunsAddUp
from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.layouts.cells import walls_in_unused_cells
from puzzles.pencil import WALL, Answer, Genre, InCells, Numbers, Sums
from puzzles.pencil.geometry import Cell
from puzzles.pencil.pzpr import EntryGrid, Link, SumGrid, SumTokens


def _digits(chooser: Chooser) -> Answer:
    """Digits at the ends of the range make sums that can be reached in few ways."""
    grid = chooser.grid
    walls = chooser.scattered(0.2) | set(grid.rows[0] + grid.columns[0])
    while True:
        runs = [run.cells for run in RUNS.of(chooser.with_clues(dict.fromkeys(walls, WALL)))]
        odd = {run[len(run) // 2] for run in runs if not 1 < len(run) < 6}
        if not odd:
            break
        walls |= odd
    if 3 * len(walls) > 2 * len(grid.cells):
        raise DeadEnd
    digit: dict[Cell, int] = {}
    is_high = {run: chooser.rng.random() < 0.5 for run in runs}
    for cell in sorted(set(grid.cells) - walls):
        own = [run for run in runs if cell in run]
        free = sorted(set(range(1, 10)).difference(digit.get(each) for run in own for each in run))
        lowest_middle_highest = free[0], free[len(free) // 2], free[-1]
        digit[cell] = lowest_middle_highest[sum(is_high[run] for run in own)]
    return Answer.of(chooser.blank, digit)


GENRE = Genre(
    "kakuro",
    layers=[InCells(Sums())],
    answer=Numbers(range(1, 10)),
    rules=[Distinct(RUNS), RunsAddUp()],
    link=Link("kakuro", [SumTokens()], [SumGrid(), EntryGrid(inset=1)], inset=1),
    recipe=Recipe(answer=_digits, fit=walls_in_unused_cells, thin=False),
    collection="Kakuro",
)
