from collections.abc import Iterable, Iterator, Mapping

from encoders.pencil import ROWS, UNLIKE_AROUND, ClueEquals, Distinct, Measure, PencilModel, Recipe
from puzzles.pencil import Genre, InCells, Mark, Number, Numbers, Pencil
from puzzles.pencil.answers.layer import Entries
from puzzles.pencil.figures import Figure, Level, Stroke, ground, moved
from puzzles.pencil.geometry import Cell, look, middle
from puzzles.pencil.rule import Filled, Place


def _is_sum(puzzle: Pencil, cell: Cell) -> bool:
    return cell[0] == puzzle.rows - 1


def _numbers(puzzle: Pencil, cell: Cell) -> range:
    return range(0 if _is_sum(puzzle, cell) else puzzle.columns)


class _AboveSums(InCells):
    def usage(self) -> str:
        return super().usage() + ". The last row has the sums"

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        last = puzzle.rows - 1
        yield Stroke([(last, 0), (last, puzzle.columns)], level=Level.BORDERS)
        for column in range(puzzle.columns):
            yield from moved([ground("#dedad2")], middle((last, column)))
        yield from super().figures(puzzle)


class _Digits(Numbers):
    def words(self, puzzle: Pencil) -> str:
        return f"Write a number from 0 to {puzzle.columns - 1} in each cell above the grey row."

    def givens(self, puzzle: Pencil) -> Mapping[Cell, int]:
        return {cell: number for cell, number in puzzle.numbers.items() if not _is_sum(puzzle, cell)}

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        """An answer may repeat the sums."""
        sums = {
            cell
            for cell, (token, _) in tokens.items()
            if _is_sum(puzzle, cell) and self.is_clue(puzzle, cell, token)
        }
        return super().read(puzzle, {cell: entry for cell, entry in tokens.items() if cell not in sums})


class NumberOrSum(Measure):
    words = "the number in its cell or, in the grey row, the sum of the numbers above it, which may repeat"

    def value(self, filled: Filled, clue: Place) -> int:
        if clue.at in filled.values:
            return filled.values[clue.at]
        return sum(filled.values[cell] for cell in look(filled.puzzle, clue.at, "n"))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        cells = model.grid.columns[clue.at[1]] if _is_sum(model.puzzle, clue.at) else clue.cells
        model.require(sum(model.numbers(cells)) == number)


GENRE = Genre(
    "tenner",
    title="Tenner Grid",
    layers=[_AboveSums(Number(0))],
    answer=_Digits(
        _numbers,
        "Write a number in each cell above the grey row: from 0 to 9, if the grid is ten cells wide.",
    ),
    rules=[Distinct(ROWS).saying("Each row has each number once."), UNLIKE_AROUND, ClueEquals(NumberOrSum())],
    symmetric=False,
    recipe=Recipe(6),
    collection="TennerGrid",
)
