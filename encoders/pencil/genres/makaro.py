from collections.abc import Iterable
from random import Random

from encoders.pencil import COUNTING_UP, GIVENS, ROOMS, UNLIKE_BESIDE, Distinct, PencilModel, Recipe
from encoders.pencil.layouts.counting import CountingAnswer, CountingRooms
from puzzles.pencil import BLACK_CELL, UNTOLD, WALL, Genre, InCells, Number, Pointer, Rooms
from puzzles.pencil.figures import INK, PAPER, Figure, Polygon, ground
from puzzles.pencil.geometry import STEPS, Cell, beside, cell_name, look
from puzzles.pencil.pzpr import (
    Borders,
    ClueGridAmongRooms,
    EntryGrid,
    HiddenNumbers,
    Link,
    RoomGrid,
    TokensAmongRooms,
    missing_numbers,
    sparse,
)
from puzzles.pencil.rule import ClueRule, Filled, Place


class BlackPointer(Pointer):
    is_solid = True

    def blank(self, token: str) -> str:
        return WALL

    def word(self, token: str) -> str:
        return f"#{super().word(token)}#"

    def figures(self, token: str) -> Iterable[Figure]:
        down, across = STEPS[token]
        half = [(-0.33, 0.07), (0.03, 0.07), (0.03, 0.22), (0.36, 0)]
        outline = half + [(along, -aside) for along, aside in reversed(half)]
        return [
            ground(INK),
            Polygon([(a * down + b * across, a * across + b * down) for a, b in outline], PAPER),
        ]


class PointsAtLargest(ClueRule):
    sentence = (
        "An arrow points at the largest number that shares a side with its cell. No other may tie with it."
    )

    def applies_to(self, clue: Place) -> bool:
        return isinstance(clue.symbol, BlackPointer)

    def check(self, filled: Filled, clue: Place) -> str | None:
        target = next(look(filled.values, clue.at, clue.token), None)
        others = [filled.values.get(cell, 0) for cell in beside(clue.at) if cell != target]
        if target is None or filled.values[target] <= max(others):
            return f"the arrow at {cell_name(clue.at)} does not point at the one largest number"
        return None

    def encode(self, model: PencilModel, clue: Place) -> None:
        (row, column), (down, across) = clue.at, STEPS[clue.token]
        numbers = {cell: model.cells[cell] for cell in model.grid.neighbours(clue.at) if cell in model.cells}
        largest = numbers.pop((row + down, column + across), None)
        if largest is None:
            model.require(False)
        else:
            model.require(largest > other for other in numbers.values())

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> Iterable[str]:
        return STEPS if at in filled.puzzle.blocked else ()


_NUMBERS = {str(n - 1): str(n) for n in range(1, 11)} | {f"-{n - 1}": str(n) for n in range(11, 100)}
_CODE = sparse(_NUMBERS | dict(zip("abcde", "#nswe", strict=True)))
_CLUES = ClueGridAmongRooms(dict(zip("tblr-", "nswe?", strict=True)))

GENRE = Genre(
    "makaro",
    layers=[InCells(Number(), UNTOLD, BLACK_CELL, BlackPointer()), Rooms()],
    answer=COUNTING_UP,
    rules=[Distinct(ROOMS), UNLIKE_BESIDE, PointsAtLargest(), GIVENS],
    link=Link(
        "makaro",
        [Borders(), TokensAmongRooms(_CODE)],
        [RoomGrid(), _CLUES, EntryGrid(), HiddenNumbers(missing_numbers)],
    ),
    recipe=Recipe(
        answer=CountingAnswer([2, 3, 3, 4, 4, 5], [UNLIKE_BESIDE], black=0.18), fit=CountingRooms()
    ),
    collection="Makaro",
)
