from collections.abc import Iterable

from encoders.pencil import COUNTING_UP, GIVENS, ROOMS, UNLIKE_BESIDE, Distinct, PencilModel, Recipe, windows
from encoders.pencil.layouts.counting import CountingRooms
from encoders.pencil.layouts.rooms import GrownRooms
from puzzles.pencil import BLACK_CELL, Genre, InCells, Number, Pencil, Rooms
from puzzles.pencil.pzpr import NUMBERED_ROOMS, Link
from puzzles.pencil.rule import Filled, Place, Rule


class LargerAbove(Rule):
    sentence = "Where two cells of one region lie one on top of the other, the upper has the larger number."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        white = (pair for pair in windows(puzzle, 2, 1) if puzzle.blocked.isdisjoint(pair.cells))
        return [pair for pair in white if not puzzle.has_wall(*pair.cells)]

    def check(self, filled: Filled, place: Place) -> str | None:
        upper, lower = (filled.values[cell] for cell in place.cells)
        return None if upper > lower else f"{place} has {upper} above {lower}"

    def encode(self, model: PencilModel, place: Place) -> None:
        upper, lower = model.numbers(place.cells)
        model.require(upper > lower)


GENRE = Genre(
    "cojun",
    layers=[InCells(Number(), BLACK_CELL), Rooms()],
    answer=COUNTING_UP,
    rules=[Distinct(ROOMS), UNLIKE_BESIDE, LargerAbove(), GIVENS],
    symmetric=False,
    link=Link("cojun", *NUMBERED_ROOMS),
    recipe=Recipe(6, layout=GrownRooms([3, 4, 5, 6]), fit=CountingRooms(falling=True)),
    collection="Cojun",
)
