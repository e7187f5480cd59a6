from collections.abc import Iterable

from encoders.pencil import COUNTING_UP, GIVENS, Distinct, PencilModel, Recipe
from encoders.pencil.houses import COLUMNS, ROOMS, ROWS, places_of
from encoders.pencil.layouts.counting import CountingAnswer, CountingRooms
from puzzles.pencil import BLACK_CELL, UNTOLD, Genre, InCells, Number, Pencil, Rooms
from puzzles.pencil.geometry import cell_name
from puzzles.pencil.pzpr import NUMBERED_ROOMS, Link
from puzzles.pencil.rule import Filled, Place, Rule


class Ripples(Rule):
    sentence = "Two equal numbers in a row or column have at least that many cells between them."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return places_of([ROWS, COLUMNS], puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        numbers = [filled.values.get(cell) for cell in place.cells]
        for index, number in enumerate(numbers):
            if number and number in numbers[index + 1 : index + 1 + number]:
                return f"{place} has two of {number} too close together, at {cell_name(place.cells[index])}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        printed = model.puzzle.numbers
        numbers = {at: model.cells[cell] for at, cell in enumerate(place.cells) if cell in model.cells}
        for value in range(1, max((each.span.high for each in numbers.values()), default=0) + 1):
            free = {
                at: ~each.equals(value)
                for at, each in numbers.items()
                if value <= each.span.high and printed.get(place.cells[at], value) == value
            }
            for at, here in free.items():
                for other in range(at + 1, at + 1 + value):
                    if other in free:
                        model.clause([here, free[other]])


GENRE = Genre(
    "hakyuu",
    title="Ripple Effect",
    layers=[InCells(Number(), UNTOLD, BLACK_CELL), Rooms()],
    answer=COUNTING_UP,
    rules=[Distinct(ROOMS), Ripples(), GIVENS],
    link=Link("ripple hakyukoka", *NUMBERED_ROOMS),
    recipe=Recipe(6, answer=CountingAnswer([1, 2, 3, 3, 4, 4, 4, 5, 5], [Ripples()]), fit=CountingRooms()),
    collection="Hakyuu",
)
