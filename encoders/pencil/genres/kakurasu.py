from collections.abc import Iterator

from encoders.pencil import SHADED, ClueEquals, Measure, PencilModel, Recipe
from encoders.pencil.layouts.moves import change_cell
from puzzles.pencil import Genre, Layer, Number, Outside, Pencil, Shading
from puzzles.pencil.figures import Figure, Text
from puzzles.pencil.rule import Filled, Place


class Weights(Layer):
    """The number of each row and column, across the grid from its clue."""

    key = "weights"
    file_keys = ()

    def figures(self, puzzle: Pencil) -> Iterator[Figure]:
        for row in range(puzzle.rows):
            yield Text(str(row + 1), 0.32, centre=(row + 0.5, puzzle.columns + 0.3), bold=False)
        for column in range(puzzle.columns):
            yield Text(str(column + 1), 0.32, centre=(puzzle.rows + 0.3, column + 0.5), bold=False)

    def notes(self, puzzle: Pencil) -> list[str]:
        return ["The small numbers on the right and below are no clues: they show what each cell is worth."]


class SumOfPlaces(Measure):
    words = (
        "the sum of the shaded cells in its row or column, where the nearest is worth 1, the next 2 and so on"
    )

    def value(self, filled: Filled, clue: Place) -> int:
        return sum(clue.cells.index(cell) + 1 for cell in SHADED.among(filled, clue.cells))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        model.linear(enumerate((model.cells[cell] for cell in clue.cells), 1), number, number)


GENRE = Genre(
    "kakurasu",
    layers=[Outside(Number(0)), Weights()],
    answer=Shading(),
    rules=[ClueEquals(SumOfPlaces(), "margins")],
    symmetric=False,
    recipe=Recipe(6, share=0.32, moves=[change_cell], thin=False),
    collection="Kakurasu",
)
