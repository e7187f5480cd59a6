from collections.abc import Iterable
from random import Random

from encoders.pencil import ClueEquals, Distinct, OwnNumber, PencilModel, Recipe, require_one_of
from encoders.pencil.houses import COLUMNS, ROWS, RUNS
from encoders.pencil.layouts.numbers import numbers_and_walls, numbers_between_walls
from puzzles.errors import PuzzleError
from puzzles.pencil import BLACK_CELL, NUMBER, WALL, Genre, InCells, Number, Numbers, Pencil, Symbol
from puzzles.pencil.figures import INK, PAPER, Figure, fitted, ground
from puzzles.pencil.geometry import STEPS, Cell, cell_name, look
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule


class BlackNumber(Symbol):
    pattern = f"{NUMBER}x"
    help = "a number and x for one in a black cell, such as 4x"
    is_solid = True

    def blank(self, token: str) -> str:
        return WALL

    def templates(self) -> list[str]:
        return ["?x"]

    def word(self, token: str) -> str:
        return f"#{token[:-1]}#"

    def figures(self, token: str) -> Iterable[Figure]:
        return [ground(INK), fitted(token[:-1], PAPER)]


class _Numbers(Numbers):
    def is_clue(self, puzzle: Pencil, cell: Cell, token: str) -> bool:
        """An answer may repeat the number of a black cell."""
        return super().is_clue(puzzle, cell, token) or puzzle.clues.get(cell) == f"{token}x"


class Straights(Rule):
    sentence = (
        "Each run of white cells, across or down, has consecutive numbers in any order, such as 4, 2, 3."
    )

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return [run for run in RUNS.of(puzzle) if 1 < len(run.cells) < puzzle.rows]

    def check(self, filled: Filled, place: Place) -> str | None:
        numbers = [filled.values[cell] for cell in place.cells]
        return None if max(numbers) - min(numbers) < len(numbers) else f"{place} skips a number"

    def encode(self, model: PencilModel, place: Place) -> None:
        length = len(place.cells)
        straights = [range(low, low + length) for low in range(1, model.grid.height - length + 2)]
        require_one_of(model, model.numbers(place.cells), straights)


class BlackNumbersAreTaken(ClueRule):
    sentence = "A number in a black cell is in no run, and stands nowhere else in its row or column."

    def applies_to(self, clue: Place) -> bool:
        return isinstance(clue.symbol, BlackNumber)

    def check(self, filled: Filled, clue: Place) -> str | None:
        for cell in (cell for way in STEPS for cell in look(filled.puzzle, clue.at, way)):
            if filled.values.get(cell) == clue.number or filled.puzzle.clues.get(cell) == clue.token:
                return f"{clue} is there again at {cell_name(cell)}"
        return None

    def encode(self, model: PencilModel, clue: Place) -> None:
        in_line = [cell for ray in model.grid.rays(clue.at) for cell in ray]
        if any(model.puzzle.clues.get(cell) == clue.token for cell in in_line):
            raise PuzzleError(f"{clue} is printed twice in its row or column")
        model.require(number != clue.number for number in model.numbers(in_line))

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> Iterable[str]:
        size = filled.puzzle.rows
        return [f"{n}x" for n in rng.sample(range(1, size + 1), size) if at in filled.puzzle.blocked]


GENRE = Genre(
    "str8ts",
    layers=[InCells(Number(), BLACK_CELL, BlackNumber())],
    answer=_Numbers(
        sentence="Write a number from 1 to the size of the grid in each white cell.",
        largest="the size of the grid",
    ),
    rules=[
        Distinct(ROWS, COLUMNS),
        Straights(),
        BlackNumbersAreTaken(),
        ClueEquals(OwnNumber(), only=Number).saying(
            "The numbers printed in white cells are part of the answer."
        ),
    ],
    square=True,
    recipe=Recipe(6, answer=numbers_between_walls, fit=numbers_and_walls),
    collection="Str8t",
)
