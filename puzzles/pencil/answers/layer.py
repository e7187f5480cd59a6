"""What a layer of an answer provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from operator import contains
from typing import Literal

from puzzles.errors import PuzzleError
from puzzles.pencil.answers.playing import Playing
from puzzles.pencil.figures import Figure
from puzzles.pencil.geometry import Cell, Edge, cell_name
from puzzles.pencil.marks import Mark
from puzzles.pencil.values import Answer, Pencil

Kind = Literal["numbers", "shading", "placing", "lines", "regions"]
# The cells of a token grid that are not open, each with its token and its line.
Entries = Mapping[Cell, tuple[str, int]]


class AnswerLayer(ABC):
    """What a player enters: a value in each cell, lines, or both."""

    kind: Kind
    # The first of the printed rules.
    sentence = ""
    # How the empty grid is printed.
    grid: Literal["solid", "dashed", "dots", "none"] = "solid"
    # False if nothing is ever entered in a cell that has a clue.
    on_clues = True
    # Whether lines join the cells' corners, and not their middles.
    on_corners = False
    # The keys of an answer's JSON, and those that only a partial one has.
    json_keys: Sequence[str] = ("cells",)
    partial_keys: Sequence[str] = ()

    @property
    @abstractmethod
    def in_cells(self) -> CellLayer | None:
        """The part of it that is values in cells."""

    @abstractmethod
    def fault(self, puzzle: Pencil, answer: Answer) -> str | None:
        """Why this is no whole answer, whatever the rules."""

    @abstractmethod
    def read(self, puzzle: Pencil, tokens: Entries) -> Iterable[Mark]:
        """From a token grid."""

    @abstractmethod
    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]: ...

    @abstractmethod
    def playing(self, puzzle: Pencil) -> Playing: ...

    def shown(self, puzzle: Pencil, answer: Answer) -> Mapping[Cell, str]:
        """What the terminal shows in cells."""
        return {}

    def borders(self, puzzle: Pencil, answer: Answer) -> Iterable[Edge]:
        """The neighbours that it draws a bold line between."""
        return ()

    def words(self, puzzle: Pencil) -> str:
        """The sentence, for a layer in which that depends on the puzzle."""
        return self.sentence

    def is_clue(self, puzzle: Pencil, cell: Cell, token: str) -> bool:
        """Whether a token of an answer is only the cell's clue, left standing."""
        if cell not in puzzle.clues:
            return False
        spelt = puzzle.genre.clue_layer("clues").respelt(token.lower())
        return puzzle.clues[cell] in (token, spelt) or (cell in puzzle.blocked and token in ("x", "#"))


class CellLayer(AnswerLayer):
    """A whole number in each cell."""

    # Whether its values are only 0 and 1.
    is_boolean = False

    @property
    def in_cells(self) -> CellLayer:
        return self

    @abstractmethod
    def values(self, puzzle: Pencil, cell: Cell) -> range:
        """What a cell may hold. It is empty for a cell that takes nothing."""

    def ranges(self, puzzle: Pencil) -> list[range]:
        """The `values` of each cell, in reading order."""
        return [self.values(puzzle, cell) for cell in puzzle.cells]

    def givens(self, puzzle: Pencil) -> Mapping[Cell, int]:
        """The clues that are part of the answer."""
        return {}

    def can_show(self, value: int) -> bool:
        """Whether an answer can be written with this value, rightly or not."""
        return True

    def instruction(self, cell: Cell, value: int) -> str:
        return f"Put {value} at {cell_name(cell)}"

    def fault(self, puzzle: Pencil, answer: Answer) -> str | None:
        values, ranges = answer.values, self.ranges(puzzle)
        if list(values) == puzzle.cells and all(map(contains, ranges, values.values())):
            return None
        for cell, allowed in zip(puzzle.cells, ranges, strict=True):
            value = values.get(cell)
            if value is None:
                if allowed:
                    return f"the cell {cell_name(cell)} has no value"
            elif not allowed:
                return f"the cell {cell_name(cell)} takes no value"
            elif value not in allowed:
                return f"{self.misfit(value, allowed)}, at {cell_name(cell)}"
        return None

    def misfit(self, value: int, allowed: range) -> str:
        return f"{value} is not from {allowed[0]} to {allowed[-1]}"


def strange(puzzle: Pencil, token: str, line: int) -> PuzzleError:
    return PuzzleError(f"{token[:20]!r} is not a mark of an answer to {puzzle.genre.name}", line)
