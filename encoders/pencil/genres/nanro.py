from collections.abc import Iterable
from itertools import product

from constraints import Integer
from encoders.pencil import GIVENS, CluesAre, Connected, Distinct, No2x2, Recipe, Unknowns, up_to_room_size
from encoders.pencil.houses import ACROSS_WALLS, ROOMS
from encoders.pencil.layouts.rooms import GrownRooms, rooms_of_equal_numbers
from encoders.pencil.model import PencilModel
from encoders.pencil.states import NonEmpty
from puzzles.pencil import UNKNOWN, UNTOLD, Genre, InCells, Number, Pencil, Rooms, SomeNumbers, Walls
from puzzles.pencil.geometry import Cell
from puzzles.pencil.pzpr import (
    SOME_NUMBER,
    Borders,
    ClueGrid,
    EntryGrid,
    HiddenNumbers,
    Link,
    RoomGrid,
    Tokens,
    their_count,
)
from puzzles.pencil.rule import Filled, Place, Rule

_NUMBERED = NonEmpty("numbered cell", "numbered cells")


def _numbers(puzzle: Pencil, cell: Cell) -> range:
    return range(up_to_room_size(puzzle, cell).stop)


def _variables(model: PencilModel) -> dict[Cell, Integer]:
    """No number in a region is larger than one that is printed there."""
    numbers = model.puzzle.numbers
    variables: dict[Cell, Integer] = {}
    for room in model.puzzle.rooms:
        variables |= model.integers(room, 0, min(len(room), *(numbers.get(cell, len(room)) for cell in room)))
    model.adopt(Unknowns(variables))
    return variables


class CountsItself(Rule):
    sentence = "Each outlined region has at least one number, and each of its numbers says how many it has."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ROOMS.of(puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        numbers = [filled.values[cell] for cell in place.cells if filled.values[cell]]
        if not numbers:
            return f"{place} has no number"
        if set(numbers) != {len(numbers)}:
            return f"a number in {place} is not {len(numbers)}, their count"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        variables = model.shared(_variables)
        numbers = [variables[cell] for cell in place.cells]
        most = numbers[0].span.high
        is_printed = not model.puzzle.numbers.keys().isdisjoint(place.cells)
        count = model.integer(most if is_printed else 1, most, answer=False)
        model.exactly(count, [~number.equals(0) for number in numbers])
        for number, value in product(numbers, count.span.values):
            model.implies(number.equals(value), count.equals(value))
            model.clause([~count.equals(value), number.equals(0), number.equals(value)])


GENRE = Genre(
    "nanro",
    layers=[InCells(Number(), UNTOLD), Rooms(), Walls()],
    answer=SomeNumbers(_numbers, "Write a number in some cells."),
    rules=[
        CountsItself(),
        Distinct(ACROSS_WALLS, but=0).saying("Equal numbers never share a side across a bold line."),
        No2x2(_NUMBERED),
        Connected(_NUMBERED),
        CluesAre(_NUMBERED).marked(UNKNOWN).saying(GIVENS.sentence),
        GIVENS,
    ],
    link=Link(
        "nanro",
        [Borders(), Tokens()],
        [
            RoomGrid(walled_since=1),
            ClueGrid(),
            EntryGrid({"-": 0, "+": SOME_NUMBER}),
            HiddenNumbers(their_count),
        ],
    ),
    recipe=Recipe(6, layout=GrownRooms([4, 5, 6]), fit=rooms_of_equal_numbers),
    collection="Nanro",
)
