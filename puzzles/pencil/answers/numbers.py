"""Answers with a number in each cell."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from puzzles.errors import PuzzleError
from puzzles.pencil.answers.layer import CellLayer, Entries
from puzzles.pencil.answers.playing import Playing
from puzzles.pencil.figures import PENCIL, Figure, Text
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.layers.cells import InRooms
from puzzles.pencil.marks import Mark
from puzzles.pencil.rows import EMPTY
from puzzles.pencil.symbols.symbol import UNKNOWN
from puzzles.pencil.values import Answer, Pencil


def up_to_size(puzzle: Pencil, cell: Cell) -> range:
    return range(1, puzzle.digits + 1)


class Numbers(CellLayer):
    """`values` is a range, or gives one for a puzzle and a cell. A cell with a solid clue takes none.

    In a `sentence` of the genre's own, the words `largest` give way to a puzzle's largest value.
    """

    kind = "numbers"

    def __init__(
        self,
        values: range | Callable[[Pencil, Cell], range] = up_to_size,
        sentence: str = "",
        largest: str = "",
    ) -> None:
        self._values = values
        self._largest = largest
        # A sentence of the genre's own is printed as it is. Ours gives way to one with the puzzle's range.
        self._has_own_sentence = bool(sentence)
        if isinstance(values, range):
            self.sentence = sentence or f"Write a number from {values[0]} to {values[-1]} in each white cell."
        else:
            self.sentence = sentence or "Write a number from 1 to the size of the grid in each cell."

    def values(self, puzzle: Pencil, cell: Cell) -> range:
        if cell in puzzle.blocked:
            return range(0)
        return self._values(puzzle, cell) if callable(self._values) else self._values

    def ranges(self, puzzle: Pencil) -> list[range]:
        are_alike = self._values is up_to_size or isinstance(self._values, range)
        if are_alike and not puzzle.blocked and type(self).values is Numbers.values:
            return [self.values(puzzle, (0, 0))] * len(puzzle.cells)
        return super().ranges(puzzle)

    def words(self, puzzle: Pencil) -> str:
        if self._has_own_sentence and not self._largest:
            return self.sentence
        values = [value for cell in puzzle.cells for value in self.values(puzzle, cell)] or [1]
        if self._largest:
            return self.sentence.replace(self._largest, str(max(values)))
        cell = "white cell" if puzzle.blocked else "cell"
        return f"Write a number from {min(values)} to {max(values)} in each {cell}."

    def givens(self, puzzle: Pencil) -> Mapping[Cell, int]:
        if self._has_room_clues(puzzle):
            return {}
        return {cell: number for cell, number in puzzle.numbers.items() if cell not in puzzle.blocked}

    @staticmethod
    def _has_room_clues(puzzle: Pencil) -> bool:
        return any(isinstance(layer, InRooms) for layer in puzzle.layers)

    def _drop(self, puzzle: Pencil) -> float:
        """Numbers stand a little low, to clear a clue in the corner."""
        return 0.1 if self._has_room_clues(puzzle) else 0

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        """Where 0 is no value, people write it for a cell that is open."""
        for cell, (token, line) in tokens.items():
            if token in EMPTY or (cell in puzzle.blocked and self.is_clue(puzzle, cell, token)):
                continue
            if not (token.isdecimal() and len(token) < 9):
                raise PuzzleError(f"{token[:20]!r} is not a number", line)
            if int(token) or 0 in self.values(puzzle, cell):
                yield Mark(cell, int(token))

    def word(self, value: int) -> str:
        return str(value)

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        givens = self.givens(puzzle)
        drop = self._drop(puzzle)
        for cell, value in answer.values.items():
            y, x = middle(cell)
            if puzzle.clues.get(cell) == UNKNOWN:
                yield Text(self.word(value), 0.34, PENCIL, (y + 0.28, x + 0.3), bold=False)
            elif cell not in givens:
                yield Text(self.word(value), 0.53, PENCIL, (y + drop, x), bold=False)

    def shown(self, puzzle: Pencil, answer: Answer) -> Mapping[Cell, str]:
        spelt = {value: self.word(value) for value in set(answer.values.values())}
        words = {cell: spelt[value] for cell, value in answer.values.items()}
        if self._has_room_clues(puzzle):
            words |= {cell: f"{token}:{words[cell]}" for cell, token in puzzle.clues.items() if cell in words}
        return words

    def playing(self, puzzle: Pencil) -> Playing:
        givens = self.givens(puzzle)
        ranges = {cell: self.values(puzzle, cell) for cell in puzzle.cells if cell not in givens}
        cells = {cell: values for cell, values in ranges.items() if values}
        return Playing(cells=cells, givens=givens, is_typed=True, drop=self._drop(puzzle))


class AnyNumbers(Numbers):
    """For a genre whose one rule makes the variables, and checks their range."""

    def __init__(self) -> None:
        super().__init__(range(-(10**18), 10**18), "Write a number in each cell.")
