from encoders.pencil import COLUMNS, GIVENS, ROWS, ClueEquals, CountIn, EachOnce, Measure, PencilModel, Recipe
from encoders.pencil.states import State
from puzzles.pencil import Genre, InCells, Key, Number, NumbersOrShade, Outside, Pencil
from puzzles.pencil.geometry import Cell
from puzzles.pencil.pzpr import GIVEN_NUMBERS, FramedGrid, Link, Margins, Tokens
from puzzles.pencil.rows import Row
from puzzles.pencil.rule import Filled, Place
from puzzles.pencil.values import Content

_SHADED = State("shaded cell", "shaded cells", (0,))


def _largest(puzzle: Pencil) -> int:
    return max(puzzle.rows - 2, 0)


def _numbers(puzzle: Pencil, cell: Cell) -> range:
    return range(_largest(puzzle) + 1)


class _Givens(InCells):
    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        """A token grid may end after its margins."""
        return super().read_tokens(puzzle, rows) if rows else {}


class SumBetweenShaded(Measure):
    words = "the sum of the numbers between the two shaded cells of its row or column"

    def value(self, filled: Filled, clue: Place) -> int:
        numbers = [filled.values[cell] for cell in clue.cells]
        first, second = (index for index, number in enumerate(numbers) if not number)
        return sum(numbers[first:second])

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        """A state is the sum so far, or says which side of the shaded cells it is on."""
        values = range(1, _largest(model.puzzle) + 1)
        moves: list[tuple[int | str, int, int | str]] = [("before", 0, 0), (number, 0, "after")]
        moves += [(side, value, side) for side in ("before", "after") for value in values]
        sums = range(min(number, sum(values)))
        moves += [
            (total, value, total + value) for total in sums for value in values if total + value <= number
        ]
        model.automaton(model.numbers(clue.cells), "before", moves, ["after"])


# A token grid states it after its sizes. No other value than the usual one is taken.
_LARGEST = Key("largest", "It cannot be changed.", _largest, pattern="(?!)", in_header=True)

GENRE = Genre(
    "doppelblock",
    layers=[Outside(Number(0)), _Givens(Number())],
    answer=NumbersOrShade(
        _numbers,
        "Shade some cells. In the others, write numbers from 1 to two less than the size of the grid.",
        largest="two less than the size of the grid",
    ),
    rules=[
        CountIn(_SHADED, 2, ROWS, COLUMNS),
        EachOnce("number", ROWS, COLUMNS),
        ClueEquals(SumBetweenShaded(), "margins"),
        GIVENS,
    ],
    keys=[_LARGEST],
    square=True,
    link=Link("doppelblock", [Margins(), Tokens()], [FramedGrid(GIVEN_NUMBERS, {"-": 0})]),
    recipe=Recipe(6, thin="clues"),
    collection="DoppelBlock",
)
