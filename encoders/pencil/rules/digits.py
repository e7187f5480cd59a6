"""What the variants' rules are made of. Each is about the numbers in a few cells."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from typing import TypeVar

from constraints import Integer
from encoders.pencil.model import PencilModel
from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Cell, cell_name, inner_edges
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule
from puzzles.pencil.values import Pencil

S = TypeVar("S", bound=Hashable)


class DigitRule(ClueRule):
    """`holds` is the check and `require` the constraints, both on the numbers in a clue's cells."""

    # It follows the clue's name, as in "does not rise".
    complaint: str

    @abstractmethod
    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil, /) -> bool: ...

    @abstractmethod
    def require(self, model: PencilModel, numbers: list[Integer], clue: Place, /) -> None: ...

    def check(self, filled: Filled, clue: Place) -> str | None:
        numbers = [filled.values[cell] for cell in clue.cells if cell in filled.values]
        if len(numbers) < len(clue.cells):
            return f"{clue} has a cell that takes no number"
        return None if self.holds(numbers, clue, filled.puzzle) else f"{clue} {self.complaint}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        numbers = model.numbers(clue.cells)
        if len(numbers) < len(clue.cells):
            raise PuzzleError(f"{clue} has a cell that takes no number")
        self.require(model, numbers, clue)


class PairRule(Rule):
    """A rule for some pairs of cells all over the grid. It passes over cells that take no number."""

    complaint: str

    @abstractmethod
    def pairs(self, puzzle: Pencil) -> Iterable[tuple[Cell, Cell]]: ...

    @abstractmethod
    def holds(self, low: int, high: int) -> bool: ...

    @abstractmethod
    def require(self, model: PencilModel, one: Integer, other: Integer) -> None: ...

    def places(self, puzzle: Pencil) -> list[Place]:
        return [Place(f"{cell_name(a)} and {cell_name(b)}", (a, b)) for a, b in self.pairs(puzzle)]

    def check(self, filled: Filled, place: Place) -> str | None:
        numbers = sorted(filled.values[cell] for cell in place.cells if cell in filled.values)
        return None if len(numbers) < 2 or self.holds(*numbers) else f"{place} {self.complaint}"

    def encode(self, model: PencilModel, place: Place) -> None:
        if len(numbers := model.numbers(place.cells)) == 2:
            self.require(model, *numbers)


class MoveApart(PairRule):
    """Cells that are one of some steps apart differ."""

    def __init__(self, piece: str, *steps: Cell) -> None:
        self.steps = steps
        self.sentence = f"Cells that are a {piece}'s move apart have different numbers."
        self.complaint = f"are a {piece}'s move apart, and have the same number"

    def pairs(self, puzzle: Pencil) -> list[tuple[Cell, Cell]]:
        moves = (((r, c), (r + down, c + across)) for r, c in puzzle.cells for down, across in self.steps)
        return [(start, end) for start, end in moves if end in puzzle]

    def holds(self, low: int, high: int) -> bool:
        return low != high

    def require(self, model: PencilModel, one: Integer, other: Integer) -> None:
        model.all_different([one, other])


class Unmarked(PairRule):
    """A rule for the neighbours that have no mark of the layer `key` between them."""

    key = ""

    def pairs(self, puzzle: Pencil) -> list[tuple[Cell, Cell]]:
        across, down = inner_edges(puzzle.rows, puzzle.columns)
        return [pair for pair in across + down if pair not in puzzle[self.key]]


def highest(puzzle: Pencil) -> int:
    """The highest number that any cell may hold."""
    layer = puzzle.genre.answer.in_cells
    assert layer is not None
    ranges = (layer.values(puzzle, cell) for cell in puzzle.cells)
    return max((values[-1] for values in ranges if values), default=1)


def require_that(model: PencilModel, numbers: Sequence[Integer], allowed: Callable[..., bool]) -> None:
    """A table of the values of a few numbers that are `allowed`."""
    rows = product(*(number.span.values for number in numbers))
    model.table(numbers, [row for row in rows if allowed(*row)])


def require_reading(
    model: PencilModel,
    numbers: Sequence[Integer],
    start: S,
    step: Callable[[S, int], S | None],
    ends: Iterable[S],
) -> None:
    """An automaton. `step` gives the state after a value, or None where that value is not allowed."""
    values = sorted({value for number in numbers for value in number.span.values})
    arcs = []
    states = [start]
    seen = {start}
    for state in states:
        for value in values:
            if (after := step(state, value)) is not None:
                arcs.append((state, value, after))
                if after not in seen:
                    seen.add(after)
                    states.append(after)
    model.automaton(numbers, start, arcs, [end for end in ends if end in seen])


def require_at_index(model: PencilModel, index: Integer, line: Sequence[Integer], value: int) -> None:
    """The number at a place in the line, counting from 1, has a value."""
    model.require(index >= 1, index <= len(line))
    for place, number in enumerate(line, 1):
        model.implies(index == place, number == value)


def require_cycle(
    model: PencilModel, numbers: Sequence[Integer], kinds: int, kind: Callable[[int], int]
) -> None:
    """Values are of so many kinds, and any so many numbers in a row are of different ones."""
    for place, number in enumerate(numbers):
        for other in numbers[place + 1 : place + kinds]:
            require_that(model, [number, other], lambda a, b: kind(a) != kind(b))
        if place >= kinds:
            require_that(model, [numbers[place - kinds], number], lambda a, b: kind(a) == kind(b))
