"""A genre, a puzzle of it, and an answer."""

import re
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from puzzles import limits
from puzzles.checks import settle, whole
from puzzles.display import Displayable
from puzzles.errors import PuzzleError, unknown

Cell = tuple[int, int]
Edge = tuple[Cell, Cell]
Line = tuple[int, int, int, int]

SIDES = ("top", "bottom", "left", "right")
WALL = "#"
NUMBER = "[1-9][0-9]{0,5}"
COUNT = f"0|{NUMBER}"
STEPS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
# How many half cells a galaxy's centre is below, and to the right of, the middle of its cell.
DOTS = {"o": (0, 0), ">": (0, 1), "v": (1, 0), "+": (1, 1)}


@dataclass(frozen=True)
class Genre:
    """`check(puzzle, answer)` yields the broken rules, and `encode(model, grid, puzzle)` states them.

    `marks`, `margins` and the values of `keys` are regular expressions: for a cell's clue, for a clue on one
    of the `sides`, and for a setting. A puzzle has regions if `regions` is set. If that is "clued", each has
    at most one clue, which belongs to all of it.
    """

    name: str
    kind: Literal["numbers", "shading", "placing", "lines", "regions"]
    check: Callable[..., Iterable[str]]
    encode: Callable[..., Any]
    marks: str = ""
    regions: Literal["", "plain", "clued"] = ""
    sides: tuple[str, ...] = ()
    margins: str = COUNT
    keys: Mapping[str, str] = field(default_factory=dict, hash=False)
    square: bool = False
    # Whether lines join the cells' corners, and not their centres.
    on_corners: bool = False
    # Whether cells are shaded beside the lines.
    shades: bool = False
    # False if turning or mirroring the grid changes what a clue means.
    symmetric: bool = True
    # Whether the rules allow for cells outside every region.
    holes: bool = False
    # What each key adds to the rules in a booklet. {} stands for its value.
    key_rules: Mapping[str, str] = field(default_factory=dict, hash=False)
    # Whether the rules heed a wall that parts no two regions.
    walls: bool = False
    # Whether all that a clue's number asks of the model bears the clue's name. That makes hints and
    # conflicts quick. Otherwise clues are blamed by encoding the puzzle again without them.
    names_clues: bool = False


@dataclass(frozen=True)
class Pencil(Displayable):
    """`clues` and `margins` hold tokens as a .pencil file has them. Region -1 is outside the puzzle.

    `walls` stand between neighbours, beside those that part the regions.
    """

    genre: Genre
    rows: int
    columns: int
    clues: Mapping[Cell, str] = field(default_factory=dict, hash=False)
    regions: Mapping[Cell, Any] = field(default_factory=dict, hash=False)
    margins: Mapping[tuple[str, int], str] = field(default_factory=dict, hash=False)
    settings: Mapping[str, str] = field(default_factory=dict, hash=False)
    name: str = field(default="", compare=False)
    walls: Set[Edge] = frozenset()

    def __post_init__(self) -> None:
        genre = self.genre
        settle(self, rows=whole(self.rows, "the rows", 1), columns=whole(self.columns, "the columns", 1))
        require_size(self.rows, self.columns)
        if genre.square and not self.rows == self.columns <= limits.PENCIL_DIGITS:
            raise PuzzleError(f"a {genre.name} is square, and at most {limits.PENCIL_DIGITS} wide")
        settle(self, clues={cell: str(self.clues[cell]) for cell in sorted(self.clues)})
        for cell, token in self.clues.items():
            if cell not in self or not re.fullmatch(genre.marks, token) or not token:
                raise PuzzleError(f"{token[:20]!r} at {list(cell)} is not a clue of {genre.name}")
        for (side, place), token in self.margins.items():
            if (
                side not in genre.sides
                or not re.fullmatch(genre.margins, token)
                or place not in range(self.length(side))
            ):
                raise PuzzleError(f"{token[:20]!r} is not a clue for the {side} of a {genre.name}")
        for key, value in self.settings.items():
            if key not in genre.keys:
                raise unknown("key", key, ["name", *genre.keys])
            if not re.fullmatch(genre.keys[key], value):
                raise PuzzleError(f"{value[:20]!r} is not a value of {key}")
        if self.regions.keys() != (set(self.cells) if genre.regions else set()):
            raise PuzzleError(
                f"a {genre.name} has " + ("a region for each cell" if genre.regions else "no regions")
            )
        self._settle_regions()
        self._settle_walls()
        if self.outside and not genre.holes:
            raise PuzzleError(
                f"each cell of a {genre.name} is in a region, but {list(self.outside[0])} is not"
            )

    def _settle_regions(self) -> None:
        """Regions are numbered in reading order, and a region's clue stands on its first cell."""
        labels: dict[Any, int] = {-1: -1}
        cells = self.cells if self.regions else ()
        settle(self, regions={cell: labels.setdefault(self.regions[cell], len(labels) - 1) for cell in cells})
        if self.genre.regions == "clued":
            moved: dict[Cell, str] = {}
            for cell, token in self.clues.items():
                if self.regions[cell] < 0 or self.rooms[self.regions[cell]][0] in moved:
                    raise PuzzleError(f"the clue at {list(cell)} needs a region of its own")
                moved[self.rooms[self.regions[cell]][0]] = token
            settle(self, clues=dict(sorted(moved.items())))

    def _settle_walls(self) -> None:
        if self.walls and not self.genre.walls:
            raise PuzzleError(f"a {self.genre.name} has no walls")
        walls = {(min(ends), max(ends)) for ends in self.walls}
        for a, b in sorted(walls):
            if a not in self or b not in self or b not in ((a[0], a[1] + 1), (a[0] + 1, a[1])):
                raise PuzzleError(f"a wall stands between two neighbours, not {list(a)} and {list(b)}")
        settle(self, walls=frozenset((a, b) for a, b in walls if self.regions.get(a) == self.regions.get(b)))

    def has_wall(self, a: Cell, b: Cell) -> bool:
        """Between two neighbours: either the border of a region, or one of `walls`."""
        return self.regions.get(a) != self.regions.get(b) or (min(a, b), max(a, b)) in self.walls

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def length(self, side: str) -> int:
        return self.columns if side in SIDES[:2] else self.rows

    @cached_property
    def cells(self) -> list[Cell]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        return {cell: int(token) for cell, token in self.clues.items() if token.isdecimal()}

    @cached_property
    def rooms(self) -> list[list[Cell]]:
        """The cells of each region."""
        rooms: dict[int, list[Cell]] = {}
        for cell, region in self.regions.items():
            rooms.setdefault(region, []).append(cell)
        return [cells for region, cells in rooms.items() if region >= 0]

    @property
    def outside(self) -> list[Cell]:
        return [cell for cell, region in self.regions.items() if region < 0]

    def setting(self, key: str, default: int) -> int:
        """A number, or 1 for yes and 0 for no."""
        value = self.settings.get(key, str(default))
        return int({"yes": "1", "no": "0"}.get(value, value))


@dataclass(frozen=True)
class Answer:
    """`cells` has rows of numbers, with None for a cell that takes none or is still open.

    Shading and placing are 1 and 0, and regions are numbered in reading order. `lines` are sorted.
    Only a partial answer has the rest: `at_most`, each a line and the most times that it is drawn,
    and the cells that are `inside` and `outside` a loop that joins corners.
    """

    cells: tuple[tuple[int | None, ...], ...] | None = None
    lines: tuple[Line, ...] | None = None
    at_most: tuple[tuple[int, int, int, int, int], ...] = ()
    inside: tuple[Cell, ...] = ()
    outside: tuple[Cell, ...] = ()
    cost = None

    @classmethod
    def of(
        cls, puzzle: Pencil, values: Mapping[Cell, Any], lines: Iterable[tuple[Cell, Cell]] = ()
    ) -> "Answer":
        genre = puzzle.genre
        if genre.kind == "regions":
            labels: dict[Any, int] = {}
            known = (cell for cell in puzzle.cells if values.get(cell) is not None)
            values = {cell: labels.setdefault(values[cell], len(labels)) for cell in known}
        rows = tuple(
            tuple(
                None if (value := values.get((row, column))) is None else int(value)
                for column in range(puzzle.columns)
            )
            for row in range(puzzle.rows)
        )
        if genre.kind != "lines":
            return cls(rows)
        return cls(rows if genre.shades else None, tuple(sorted((*min(ends), *max(ends)) for ends in lines)))

    @cached_property
    def values(self) -> dict[Cell, int]:
        rows = enumerate(self.cells or ())
        return {(r, c): value for r, row in rows for c, value in enumerate(row) if value is not None}

    @cached_property
    def edges(self) -> list[tuple[Cell, Cell]]:
        return [(line[:2], line[2:]) for line in self.lines or ()]

    def to_json(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"cells": self.cells, "lines": self.lines}
        parts |= {key: getattr(self, key) or None for key in ("at_most", "inside", "outside")}
        return {key: list(map(list, rows)) for key, rows in parts.items() if rows is not None}


def require_size(rows: int, columns: int, line: int | None = None) -> None:
    if min(rows, columns) < 1:
        raise PuzzleError("a puzzle needs at least one row and one column", line)
    limits.enforce(max(rows, columns), limits.PENCIL_SIDE, "cells on a side", line)
