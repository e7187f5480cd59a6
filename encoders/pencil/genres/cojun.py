from collections.abc import Iterable

from encoders.pencil.houses import ROOMS, windows
from encoders.pencil.layouts.counting import CountingRooms
from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.model import PencilModel
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.neighbours import COUNTING_UP, UNLIKE_BESIDE
from encoders.pencil.rules.numbers import Distinct
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.solids import NUMBERED_ROOMS
from puzzles.pencil.rule import Filled, Place, Rule
from puzzles.pencil.symbols.numbers import Number
from puzzles.pencil.symbols.symbol import BLACK_CELL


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
