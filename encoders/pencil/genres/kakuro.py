from encoders.pencil import RUNS, Distinct, Recipe, RunsAddUp
from encoders.pencil.layouts.cells import walls_in_unused_cells
from encoders.pencil.layouts.moves import change_cell
from encoders.pencil.layouts.sums import crossword_of_digits
from puzzles.pencil import Genre, InCells, Numbers, Sums
from puzzles.pencil.pzpr import EntryGrid, Link, SumGrid, SumTokens

GENRE = Genre(
    "kakuro",
    layers=[InCells(Sums())],
    answer=Numbers(range(1, 10)),
    rules=[Distinct(RUNS), RunsAddUp()],
    link=Link("kakuro", [SumTokens()], [SumGrid(), EntryGrid(inset=1)], inset=1),
    recipe=Recipe(
        answer=crossword_of_digits, fit=walls_in_unused_cells, moves=[change_cell], thin=False, patience=2
    ),
    collection="Kakuro",
)
