"""A board and its plans."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from puzzles import limits
from puzzles.board.tiles import BLANK, read_tiles, require_each_once
from puzzles.checks import rows_of_wholes, settle, whole, wholes
from puzzles.display import Displayable
from puzzles.errors import PuzzleError, unknown
from puzzles.reading.text import fold, keyword

T = TypeVar("T")

GOALS = ("blank-first", "blank-last")
SPIRALS = ("snail", "spiral")


@dataclass(frozen=True)
class Plan:
    """The tiles that slide into the blank, in order."""

    moves: tuple[int, ...]

    def __post_init__(self) -> None:
        settle(self, moves=wholes(self.moves, "a plan's moves"))

    @property
    def cost(self) -> int:
        return len(self.moves)

    def to_json(self) -> dict[str, Any]:
        return {"moves": list(self.moves)}


@dataclass(frozen=True)
class Board(Displayable):
    """`tiles` and `goal` go row by row, with 0 for the blank. A cell is an index into them.

    With no `goal`, it is blank-first.
    """

    rows: int
    columns: int
    tiles: tuple[int, ...]
    goal: tuple[int, ...] = ()
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        settle(
            self, rows=whole(self.rows, "a board's rows"), columns=whole(self.columns, "a board's columns")
        )
        require_size(self.rows, self.columns)
        goal = () if self.goal is None else wholes(self.goal, "the goal's tiles")
        settle(
            self, tiles=wholes(self.tiles, "the tiles"), goal=goal or tuple(self.cells), name=str(self.name)
        )
        require_each_once(self.tiles, len(self.cells), "the board")
        require_each_once(self.goal, len(self.cells), "the goal")

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]], goal: str = "blank-first") -> Board:
        """The board with these rows. `goal` is blank-first, blank-last, snail, or the tiles in order."""
        rows = rows_of_wholes(rows, "a board's rows")
        if len({len(row) for row in rows}) != 1:
            raise PuzzleError("a board needs rows of one length")
        return with_goal(cls(len(rows), len(rows[0]), tuple(tile for row in rows for tile in row)), goal)

    @property
    def cells(self) -> range:
        return range(self.rows * self.columns)

    @property
    def blank(self) -> int:
        return self.tiles.index(BLANK)

    @property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        return neighbours(self.rows, self.columns)

    @cached_property
    def places(self) -> tuple[int, ...]:
        """The cell where each tile is."""
        return cells_of(self.tiles)

    @cached_property
    def homes(self) -> tuple[int, ...]:
        """The cell that the goal gives each tile."""
        return cells_of(self.goal)

    @property
    def goal_name(self) -> str | None:
        return next((name for name in GOALS if self.goal == read_goal(name, self.rows, self.columns)), None)

    @cached_property
    def manhattan(self) -> int:
        """The sum of the tiles' distances from home.

        No plan is shorter, and every plan has the same parity.
        """
        return sum(self.distance(cell, self.homes[tile]) for cell, tile in enumerate(self.tiles) if tile)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "tiles": in_rows(self.tiles, self.columns),
            "goal": in_rows(self.goal, self.columns),
        }

    def distance(self, cell: int, other: int) -> int:
        width = self.columns
        return abs(cell // width - other // width) + abs(cell % width - other % width)

    def trail(self, moves: Iterable[int]) -> list[int]:
        """Where the blank is at first and after each move."""
        places = list(self.places)
        trail = [places[BLANK]]
        for tile in moves:
            places[BLANK], places[tile] = places[tile], places[BLANK]
            trail.append(places[BLANK])
        return trail

    def follow(self, trail: Iterable[int]) -> Plan:
        """The plan that takes the blank through these cells, the first being where it stands."""
        tiles = list(self.tiles)
        blank = self.blank
        moves = []
        for cell in trail:
            moves.append(tiles[cell])
            tiles[blank], blank = tiles[cell], cell
        return Plan(tuple(moves[1:]))

    def after(self, moves: Iterable[int]) -> Board:
        """The board once these moves, which must be legal, are made."""
        places = list(self.places)
        for tile in moves:
            places[BLANK], places[tile] = places[tile], places[BLANK]
        return replace(self, tiles=cells_of(places))


def in_rows(cells: Sequence[T], columns: int) -> list[list[T]]:
    return [list(cells[start : start + columns]) for start in range(0, len(cells), columns)]


def cells_of(tiles: Sequence[int]) -> tuple[int, ...]:
    """Where each tile is: the inverse permutation."""
    return tuple(sorted(range(len(tiles)), key=lambda cell: tiles[cell]))


@lru_cache(maxsize=32)
def neighbours(rows: int, columns: int) -> tuple[tuple[int, ...], ...]:
    """The cells beside each cell, in rising order."""
    return tuple(
        tuple(
            (row + down) * columns + column + right
            for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0))
            if 0 <= row + down < rows and 0 <= column + right < columns
        )
        for row in range(rows)
        for column in range(columns)
    )


def require_size(rows: int, columns: int, line: int | None = None) -> None:
    if rows < 1 or columns < 1:
        raise PuzzleError("a board needs at least one row and one column", line)
    limits.enforce(rows * columns, limits.BOARD_CELLS, "cells on the board", line)


def read_size(text: str, line: int | None = None) -> tuple[int, int]:
    size = re.fullmatch(r"([0-9]{1,9})\s*[x×*]\s*([0-9]{1,9})", fold(text).strip().lower())
    if not size:
        raise PuzzleError(f"{text[:20]!r} is not a size; write rows x columns, such as 4x4", line)
    require_size(int(size[1]), int(size[2]), line)
    return int(size[1]), int(size[2])


def read_goal(text: str, rows: int, columns: int, line: int | None = None) -> tuple[int, ...]:
    """A goal by its name, or any other as a list of tiles."""
    name = keyword(text[:100]).strip("\"',;")
    cells = rows * columns
    if name in GOALS:
        return tuple(range(cells)) if name == "blank-first" else (*range(1, cells), BLANK)
    if name in SPIRALS:
        return _spiral(rows, columns)
    if name[:1].isalpha():
        raise unknown("goal", text, GOALS + SPIRALS, line)
    goal = read_tiles(text, line)
    require_each_once(goal, cells, "the goal", [line] * cells)
    return tuple(goal)


def with_goal(board: Board, goal_text: str) -> Board:
    if not isinstance(goal_text, str):
        raise PuzzleError(f"a goal is text, such as 'blank-last' or '1 2 3 0', not {goal_text!r:.60}")
    return replace(board, goal=read_goal(goal_text, board.rows, board.columns))


def _spiral(rows: int, columns: int) -> tuple[int, ...]:
    """The tiles run clockwise and inwards from the top left corner, and the blank comes last."""
    grid = in_rows(range(rows * columns), columns)
    order = []
    while grid:
        # Take the top row, and turn the rest anticlockwise.
        order += grid[0]
        grid = [list(column) for column in zip(*grid[1:], strict=True)][::-1]
    return cells_of([order[-1], *order[:-1]])
