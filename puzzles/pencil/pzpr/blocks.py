"""The blocks of a pzprv3 board. Each reads its lines into a `Board`, and writes them for a puzzle."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from puzzles.pencil import Answer
from puzzles.pencil.answers.bridges import steps_of
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.geometry import Cell, Edge, inner_edges
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.parts import Borders, Tokens, with_setting, with_walls
from puzzles.pencil.values import Pencil

if TYPE_CHECKING:
    from puzzles.pencil.pzpr.board import Board

# Their tokens and ours, for clues. Numbers stand for themselves.
UNKNOWN = {"-": "?"}
STONE_CLUES = {"1": "w", "2": "b"}
# Their tokens and our values, for what a player enters.
SHADING = {"#": 1, "+": 0}
_NOTES = ("+", "-", "=", "%", "c")


class Block(ABC):
    @abstractmethod
    def read(self, board: Board) -> None: ...

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        """A block of a player's notes comes last, and can be left out."""
        return []

    def version_for(self, puzzle: Pencil) -> int:
        """The version of the format that it needs to write a puzzle."""
        return 0


def grid_lines(
    tokens: Mapping[Cell, object], rows: int, columns: int, corner: Cell = (0, 0), empty: str = "."
) -> list[str]:
    """With no columns the lines are empty, but pzprjs still counts them."""
    top, left = corner
    return [
        "".join(f"{tokens.get((top + r, left + c), empty)} " for c in range(columns)) for r in range(rows)
    ]


def enter(board: Board, cell: Cell, token: str, marks: Mapping[str, int]) -> None:
    if token in marks:
        board.values[cell] = marks[token]
    elif board.puzzle.genre.kind == "numbers" and token.isdecimal():
        board.values[cell] = int(token)
    elif token in _NOTES:
        board.noted.append(cell)
    else:
        raise board.strange(token)


def entered(puzzle: Pencil, answer: Answer, marks: Mapping[str, int]) -> dict[Cell, str]:
    """The tokens for an answer's values, apart from its givens. Only among numbers is a 0 ever marked."""
    layer = puzzle.genre.answer
    tokens = {value: token for token, value in marks.items()}
    givens = layer.givens(puzzle) if isinstance(layer, Numbers) else {}
    marks_zeros = isinstance(layer, Numbers) and 0 in tokens
    return {
        cell: tokens.get(value, str(value))
        for cell, value in answer.values.items()
        if (value or marks_zeros) and cell not in givens
    }


class ClueGrid(Block):
    """A layer of clues in cells or on corners. With `marks`, what a player has entered stands among them."""

    def __init__(
        self,
        spelling: Mapping[str, str] = UNKNOWN,
        marks: Mapping[str, int] | None = None,
        key: str = "clues",
    ) -> None:
        self.spelling = spelling
        self.marks = marks or {}
        self.key = key

    def _shape(self, puzzle: Pencil) -> tuple[int, int]:
        layer = puzzle.genre.layer(self.key)
        assert isinstance(layer, InCells)
        return layer.shape(puzzle)

    def read(self, board: Board) -> None:
        clues = {}
        for cell, token in board.grid(*self._shape(board.puzzle)).items():
            if token in self.marks:
                board.values[cell] = self.marks[token]
            else:
                clues[cell] = self.spelling.get(token, token)
        board.puzzle = board.puzzle.having(**{self.key: clues})

    def spelt(self, puzzle: Pencil) -> dict[Cell, str]:
        theirs = {ours: word for word, ours in reversed(list(self.spelling.items()))}
        return {cell: theirs.get(token) or token for cell, token in puzzle[self.key].items()}

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        marked = entered(puzzle, answer, self.marks) if self.marks else {}
        return grid_lines(marked | self.spelt(puzzle), *self._shape(puzzle))


class EntryGrid(Block):
    """What a player has entered: some `marks`, or numbers. It leaves out `inset` rows and columns."""

    def __init__(self, marks: Mapping[str, int] | None = None, inset: int = 0) -> None:
        self._marks = marks or {}
        self._inset = inset

    def read(self, board: Board) -> None:
        inset, puzzle = self._inset, board.puzzle
        for cell, token in board.grid(puzzle.rows - inset, puzzle.columns - inset, (inset, inset)).items():
            enter(board, cell, token, self._marks)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        inset = self._inset
        tokens = entered(puzzle, answer, self._marks)
        return grid_lines(tokens, puzzle.rows - inset, puzzle.columns - inset, (inset, inset))


def read_edges(
    board: Board, rows: int, columns: int, marks: Collection[str], order: Sequence[int] = (0, 1)
) -> dict[Edge, str]:
    """Two grids with a token for each pair of neighbours: 0, or one of `marks`. Grid 1 is for pairs down."""
    edges = {}
    for down in order:
        for (r, c), token in board.grid(rows - down, columns - 1 + down).items():
            if token in marks:
                edges[(r, c), (r + down, c + 1 - down)] = token
            elif token != "0":
                raise board.strange(token)
    return edges


def edge_lines(
    tokens: Mapping[Edge, object], rows: int, columns: int, order: Sequence[int] = (0, 1)
) -> list[str]:
    lines = []
    for down in order:
        by_first_cell = {a: token for (a, b), token in tokens.items() if b[0] - a[0] == down}
        lines += grid_lines(by_first_cell, rows - down, columns - 1 + down, empty="0")
    return lines


def _walls(puzzle: Pencil, mark: str) -> dict[Edge, str]:
    return {pair: mark for pair in chain(*inner_edges(puzzle.rows, puzzle.columns)) if puzzle.has_wall(*pair)}


class RoomGrid(Block):
    """The regions, as their number and their labels. From the version `walled_since` on, as their walls."""

    def __init__(self, walled_since: int | None = None) -> None:
        self._walled_since = walled_since

    def version_for(self, puzzle: Pencil) -> int:
        return self._walled_since if self._walled_since and puzzle.walls else 0

    def read(self, board: Board) -> None:
        rows, columns = board.puzzle.rows, board.puzzle.columns
        if self._walled_since is not None and board.version >= self._walled_since:
            walls = set(read_edges(board, rows, columns, ["1"]))
        else:
            board.line()
            labels = board.grid(rows, columns)
            walls = {(a, b) for a, b in chain(*inner_edges(rows, columns)) if labels.get(a) != labels.get(b)}
        board.puzzle = with_walls(board.puzzle, walls)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        if self._walled_since is not None and self.version_for(puzzle) >= self._walled_since:
            return edge_lines(_walls(puzzle, "1"), puzzle.rows, puzzle.columns)
        return [str(len(puzzle.rooms)), *grid_lines(puzzle.regions, puzzle.rows, puzzle.columns)]


class BorderGrids(Block):
    """X is a wall of the puzzle, 1 a player's border, and -1 a join. -X and 2 have a join as well."""

    def read(self, board: Board) -> None:
        puzzle = board.puzzle
        given = ["X", "-X"] if puzzle.genre.has_layer("walls") else []
        edges = read_edges(board, puzzle.rows, puzzle.columns, ["1", "2", "-1", *given])
        board.puzzle = puzzle.having(walls={edge for edge, token in edges.items() if token in given})
        board.drawn = [edge for edge, token in edges.items() if token in ("1", "2")]
        board.crossed = [edge for edge, token in edges.items() if token == "-1"]

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        borders = dict.fromkeys(puzzle.genre.answer.borders(puzzle, answer), "1")
        return edge_lines(borders | _walls(puzzle, "X"), puzzle.rows, puzzle.columns)


class LineGrids(Block):
    """How many times a player has drawn each step, or -1 for a cross."""

    @staticmethod
    def _shape(puzzle: Pencil) -> tuple[int, int, Sequence[int]]:
        if puzzle.genre.answer.on_corners:
            return puzzle.rows + 1, puzzle.columns + 1, (1, 0)
        return puzzle.rows, puzzle.columns, (0, 1)

    def read(self, board: Board) -> None:
        layer = board.puzzle.genre.answer
        assert isinstance(layer, Lines)
        rows, columns, order = self._shape(board.puzzle)
        edges = read_edges(board, rows, columns, ["-1", *map(str, range(1, layer.most + 1))], order)
        board.drawn = [edge for edge, token in edges.items() for _ in range(int(token))]
        board.crossed = [edge for edge, token in edges.items() if token == "-1"]

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        drawn = Counter(step for ends in answer.edges for step in steps_of(ends))
        return edge_lines(drawn, *self._shape(puzzle))


class SettingLine(Block):
    """A key's number."""

    def __init__(self, key: str) -> None:
        self._key = key

    def read(self, board: Board) -> None:
        if value := board.line():
            board.puzzle = with_setting(board.puzzle, self._key, value)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        return [str(puzzle.setting(self._key))]


class CellNotes(Block):
    """A player's notes in cells. With a `version`, only boards of that version have them."""

    def __init__(self, version: int | None = None) -> None:
        self._version = version

    def read(self, board: Board) -> None:
        if self._version in (None, board.version):
            tokens = board.grid(board.puzzle.rows, board.puzzle.columns)
            board.noted += [cell for cell, token in tokens.items() if token != "0"]


class EdgeNotes(Block):
    def read(self, board: Board) -> None:
        edges = read_edges(board, board.puzzle.rows, board.puzzle.columns, ["-1", "1", "2"])
        board.noted += [cell for cell, _ in edges]


class Ticks(Block):
    """The clues that a player has ticked off, which says nothing of the answer."""

    def read(self, board: Board) -> None:
        for token in board.grid(board.puzzle.rows, board.puzzle.columns).values():
            if token != "-":
                raise board.strange(token)


# What follows the clues in most genres of shading.
SHADED_CELLS = (EntryGrid(SHADING), EdgeNotes())
# The address and the board of a genre of shading that has a number in each region.
SHADED_ROOMS = ((Borders(), Tokens()), (RoomGrid(1), ClueGrid(), *SHADED_CELLS))
