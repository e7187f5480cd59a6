from collections.abc import Iterable
from itertools import product

from encoders.pencil import GIVENS, Connected, No2x2, NonEmpty, PencilModel, Recipe, up_to_room_size
from encoders.pencil.houses import ACROSS_WALLS, ROOMS
from encoders.pencil.layouts.rooms import GrownRooms, rooms_of_equal_numbers
from puzzles.errors import Unsupported
from puzzles.pencil import Genre, InCells, Number, Pencil, Rooms, SomeNumbers, Walls
from puzzles.pencil.geometry import Cell
from puzzles.pencil.pzpr import Board, Borders, ClueGrid, EntryGrid, Link, RoomGrid, Tokens
from puzzles.pencil.rule import Filled, Place, Rule

_NUMBERED = NonEmpty("numbered cell", "numbered cells")


def _numbers(puzzle: Pencil, cell: Cell) -> range:
    return range(up_to_room_size(puzzle, cell).stop)


class CountsItself(Rule):
    sentence = "Each outlined region has at least one number, and each of its numbers says how many it has."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ROOMS.of(puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        numbers = [filled.values[cell] for cell in place.cells if filled.values[cell]]
        if not numbers:
            return f"{place} has no number"
        return (
            None
            if set(numbers) == {len(numbers)}
            else f"a number in {place} is not {len(numbers)}, their count"
        )

    def encode(self, model: PencilModel, place: Place) -> None:
        numbers = model.numbers(place.cells)
        count = model.integer(1, len(numbers), answer=False)
        model.exactly(count, [~number.equals(0) for number in numbers])
        for number, value in product(numbers, count.span.values):
            model.implies(number.equals(value), count.equals(value))
            model.clause([~count.equals(value), number.equals(0), number.equals(value)])


class UnlikeAcrossBorders(Rule):
    sentence = "Equal numbers never share a side across a bold line."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ACROSS_WALLS.of(puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        one, other = (filled.values[cell] for cell in place.cells)
        return f"{place} has {one} on both sides of a bold line" if one == other != 0 else None

    def encode(self, model: PencilModel, place: Place) -> None:
        one, other = model.numbers(place.cells)
        for value in range(1, min(one.span.high, other.span.high) + 1):
            model.clause([~one.equals(value), ~other.equals(value)])


class _Clues(ClueGrid):
    def read(self, board: Board) -> None:
        clues = board.grid(board.puzzle.rows, board.puzzle.columns)
        if "-" in clues.values():
            raise Unsupported("a nanro with a ? for a number is not supported")
        board.puzzle = board.puzzle.having(clues=clues)


GENRE = Genre(
    "nanro",
    layers=[InCells(Number()), Rooms(), Walls()],
    answer=SomeNumbers(_numbers, "Write a number in some cells."),
    rules=[CountsItself(), UnlikeAcrossBorders(), No2x2(_NUMBERED), Connected(_NUMBERED), GIVENS],
    link=Link("nanro", [Borders(), Tokens()], [RoomGrid(walled_since=1), _Clues(), EntryGrid({"-": 0})]),
    recipe=Recipe(6, layout=GrownRooms([4, 5, 6]), fit=rooms_of_equal_numbers),
    collection="Nanro",
)
