"""Rules on the numbers in a house."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations, pairwise

from encoders.pencil.houses import Houses, listed, places_of
from encoders.pencil.model import PencilModel
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks
from puzzles.pencil.values import Pencil


class Distinct(Rule):
    """The value `but` may repeat, as that of an empty cell does."""

    def __init__(self, *houses: Houses, but: int | None = None) -> None:
        self.houses, self.but = houses, but
        self.sentence = f"No {listed(houses, 'or')} has a number twice."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return places_of(self.houses, puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        if len(set(map(filled.values.get, place.cells))) == len(place.cells):
            return None
        seen = set()
        for cell in place.cells:
            value = filled.values.get(cell)
            if value in seen and value not in (None, self.but):
                return f"{place} has two of {value}, at {cell_name(cell)}"
            seen.add(value)
        return None

    def demand(self, place: Place, step: StepMarks) -> str:
        values = [value for cell, value in step.rests_on.items() if cell in place.cells]
        twice = [value for value in values if value != self.but and values.count(value) > 1]
        return f"{place} has the same value twice" if step.is_clash and twice else ""

    def encode(self, model: PencilModel, place: Place) -> None:
        numbers = model.numbers(place.cells)
        if self.but is None:
            model.all_different(numbers)
            return
        for one, other in combinations(numbers, 2):
            for value in one.span.values:
                if value != self.but and value in other.span.values:
                    model.clause([~one.equals(value), ~other.equals(value)])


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


class Falling(Rule):
    """Along each house the values fall or, with `or_level`, never rise."""

    def __init__(self, *houses: Houses, or_level: bool = False) -> None:
        self.houses, self.or_level = houses, or_level
        self.sentence = (
            f"Along each {listed(houses, 'and')}, the numbers {'never rise' if or_level else 'fall'}."
        )

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return places_of(self.houses, puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        for before, cell in pairwise(place.cells):
            drop = filled.values[before] - filled.values[cell]
            if drop < 0 or (drop == 0 and not self.or_level):
                return f"{place} is out of order, at {cell_name(cell)}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        for first, second in pairwise(model.numbers(place.cells)):
            model.require(first >= second if self.or_level else first > second)


def up_to_key(key: str) -> Callable[[Pencil, Cell], range]:
    """The values for `EachOnce`: 1 to the key's number, and 0 if those are too few to fill a row."""

    def values(puzzle: Pencil, cell: Cell) -> range:
        highest = puzzle.setting(key)
        return range(0 if highest < puzzle.rows else 1, highest + 1)

    return values
