"""Clues that a file lists, one to a line: a token if it needs one, and then some cells."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.pencil.figures import Figure, Stroke
from puzzles.pencil.geometry import Cell, Point, Turn, around, cell_name, cell_named, middle
from puzzles.pencil.layers.layer import ClueLayer, Sections
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Several
from puzzles.pencil.symbols.symbol import BARE as BARE
from puzzles.pencil.symbols.symbol import Sign, Symbol
from puzzles.pencil.tools.shapes import Areas, Lines
from puzzles.pencil.tools.spots import area_halo
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import Content, Pencil


class Listed(ClueLayer):
    """A place is a tuple of cells. With no symbols, or with `bare`, a line may leave out the token."""

    repeats = True
    # What its cells must be, for a message.
    shape = "different cells of the grid"

    def __init__(self, *symbols: Symbol, key: str = "", bare: bool = False) -> None:
        if bare or not symbols:
            symbols = (*symbols, Sign(BARE, "no value", droppable=True))
        super().__init__(*symbols, key=key)

    def standard(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        """The place of these cells. A layer in which their order does not matter sorts them."""
        return tuple(cells)

    def places(self, puzzle: Pencil) -> Sequence[Any]:
        """There are too many to list, so these are the ones in use."""
        return list(puzzle[self.key])

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return 0 < len(at) == len(set(at)) and all(cell in puzzle for cell in at)

    def cells_of(self, puzzle: Pencil, at: Sequence[Cell]) -> Sequence[Cell]:
        return at

    def where(self, at: Sequence[Cell]) -> str:
        return "at " + " ".join(map(cell_name, at))

    def point(self, puzzle: Pencil, at: Any) -> Point:
        return middle(at[0])

    def image(self, at: Sequence[Cell], turn: Turn) -> tuple[Cell, ...]:
        return self.standard(map(turn.cell, at))

    def clue(self, puzzle: Pencil, at: Any, token: str) -> Place:
        clue = super().clue(puzzle, at, token)
        return clue._replace(name=f"the {self.key} {self.where(at)}") if token == BARE else clue

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        return super().settled(puzzle, {self.standard(at): token for at, token in content.items()})

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        content: dict[tuple[Cell, ...], str] = {}
        for line, words in sections.get(self.key, []):
            has_token = bool(words) and cell_named(words[0]) is None
            if not (has_token or self.symbol(BARE)):
                raise PuzzleError(f"write {self.help} before the cells of this {self.key}", line)
            token = self.token(puzzle, words[0], line) if has_token else BARE
            names = words[1:] if has_token else words
            at = self.standard(_cell(name, line) for name in names)
            if not self.is_place(puzzle, at):
                raise PuzzleError(f"the cells after '{self.key}:' must be {self.shape}", line)
            if content.setdefault(at, token) != token:
                raise PuzzleError(f"these cells already have another {self.key}; keep one", line)
        return content

    def write(self, puzzle: Pencil) -> list[str]:
        lines = []
        for at, token in puzzle[self.key].items():
            cells = " ".join(map(cell_name, at))
            lines.append(f"{self.key}: {cells}" if token == BARE else f"{self.key}: {token} {cells}")
        return lines

    def usage(self) -> str:
        value = f"{self.help}, and then " if self.value_help else ""
        return f"A line for each, with {value}{self.shape}"

    def words(self, puzzle: Pencil) -> Mapping[Point, str]:
        """The terminal lists them under the grid."""
        return {}

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Areas(self)]

    def largest(self, puzzle: Pencil, at: Any) -> int | None:
        """Several numbers are those of cells, and one alone may be a sum."""
        if isinstance(self.symbols[0], Several):
            return max(puzzle.rows, puzzle.columns)
        return None

    def halo(self, puzzle: Pencil, at: Any) -> Iterable[Stroke]:
        return area_halo(at)


def line_halo(cells: Sequence[Cell]) -> list[Stroke]:
    return [Stroke([middle(cell) for cell in cells], width=0.56)]


class Along(Listed):
    """Lines from cell to cell, also across corners. `draw` gives the figures for a line's points."""

    shape = "two or more different cells of the grid, each touching the one before"

    def __init__(
        self, key: str, draw: Callable[[list[Point]], Iterable[Figure]], *symbols: Symbol, bare: bool = False
    ) -> None:
        super().__init__(*symbols, key=key, bare=bare)
        self._draw = draw

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return len(at) > 1 and super().is_place(puzzle, at) and all(b in around(a) for a, b in pairwise(at))

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        return [figure for at in puzzle[self.key] for figure in self._draw([middle(cell) for cell in at])]

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Lines(self, marked_ends=1)]

    def halo(self, puzzle: Pencil, at: Any) -> Iterable[Stroke]:
        return line_halo(at)


def _cell(word: str, line: int) -> Cell:
    if (cell := cell_named(word)) is None:
        raise PuzzleError(f"{word[:20]!r} is no cell; write its row and column from 1, as in r2c3", line)
    return cell
