"""Rules on the numbers in a house."""

from collections import Counter
from collections.abc import Callable, Iterable

from encoders.pencil.houses import Houses, listed, places_of
from encoders.pencil.model import PencilModel
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.rule import Filled, Place, Rule
from puzzles.pencil.values import Pencil


class Distinct(Rule):
    def __init__(self, *houses: Houses) -> None:
        self.houses = houses
        self.sentence = f"No {listed(houses, 'or')} has a number twice."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return places_of(self.houses, puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        seen = set()
        for cell in place.cells:
            value = filled.values.get(cell)
            if value is not None and value in seen:
                return f"{place} has two of {value}, at {cell_name(cell)}"
            seen.add(value)
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        model.all_different(model.numbers(place.cells))


class EachOnce(Rule):
    """Each house has once each value that its cells may hold, apart from 0, which fills the rest."""

    def __init__(self, noun: str, *houses: Houses) -> None:
        self.noun, self.houses = noun, houses
        self.sentence = f"Each {listed(houses, 'and')} has each {noun} once."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return places_of(self.houses, puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        layer = filled.puzzle.genre.answer.in_cells
        assert layer is not None
        times = Counter(filled.values[cell] for cell in place.cells)
        for value in layer.values(filled.puzzle, place.cells[0]):
            if value and times[value] != 1:
                return f"{place} has the {self.noun} {value} {times[value]} times"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        numbers = model.numbers(place.cells)
        values = [value for value in numbers[0].span.values if value]
        if len(values) > len(numbers):
            # A solver would take very long to see this.
            model.require(False)
        elif len(values) == len(numbers) == len(numbers[0].span.values):
            model.all_different(numbers)
        else:
            for value in values:
                model.exactly(1, [number.equals(value) for number in numbers])


def up_to_key(key: str) -> Callable[[Pencil, Cell], range]:
    """The values for `EachOnce`: 1 to the key's number, and 0 if those are too few to fill a row."""

    def values(puzzle: Pencil, cell: Cell) -> range:
        highest = puzzle.setting(key)
        return range(0 if highest < puzzle.rows else 1, highest + 1)

    return values
