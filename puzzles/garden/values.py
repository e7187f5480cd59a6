"""A garden and its rakings."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, product
from typing import Any

from puzzles import limits
from puzzles.checks import rows_of_wholes, settle, whole
from puzzles.display import Displayable
from puzzles.errors import PuzzleError, unknown

Cell = tuple[int, int]

DIRECTIONS = ((-1, 0), (0, 1), (1, 0), (0, -1))
NORTH, EAST, SOUTH, WEST = DIRECTIONS
COMPASS = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}
RULES = ("plain", "wide-rake", "no-u-turn")


def step(cell: Cell, direction: Cell) -> Cell:
    return cell[0] + direction[0], cell[1] + direction[1]


@dataclass(frozen=True)
class Garden(Displayable):
    """Row 0 is the north row. `stones` are the plain ones; `ripples` are stones too."""

    rows: int
    columns: int
    gate: Cell
    stones: frozenset[Cell] = frozenset()
    ripples: frozenset[Cell] = frozenset()
    rule: str = "plain"
    name: str = field(default="", compare=False)
    # In a sketch, the sand on which the generator puts no stone.
    kept: frozenset[Cell] = field(default=frozenset(), compare=False)

    def __post_init__(self) -> None:
        # The generator makes a great many gardens, so skip the conversions where none is needed.
        if not self._has_plain_fields():
            settle(
                self,
                rows=whole(self.rows, "a garden's rows"),
                columns=whole(self.columns, "a garden's columns"),
                gate=rows_of_wholes((self.gate,), "the gate and the stones", 2)[0],
                stones=frozenset(rows_of_wholes(self.stones, "the stones", 2)),
                ripples=frozenset(rows_of_wholes(self.ripples, "the ripple stones", 2)),
                name=str(self.name),
            )
        if self.rows < 1 or self.columns < 1:
            raise PuzzleError("a garden needs at least one row and one column")
        limits.enforce(self.rows * self.columns, limits.GARDEN_CELLS, "cells in the garden")
        if self.rule not in RULES:
            raise unknown("rule", str(self.rule), RULES)
        for row, column in self.stones | self.ripples:
            if not (0 <= row < self.rows and 0 <= column < self.columns):
                raise PuzzleError(f"the stone at {[row, column]} is outside the garden")
        if self.gate[0] != self.rows - 1 or not self.is_sand(self.gate):
            raise PuzzleError("the gate must be sand in the south row")

    def _has_plain_fields(self) -> bool:
        if type(self.gate) is not tuple or type(self.name) is not str:
            return False
        if type(self.stones) is not frozenset or type(self.ripples) is not frozenset:
            return False
        pairs = [(self.rows, self.columns), self.gate, *self.stones, *self.ripples]
        try:
            return all(type(first) is int and type(second) is int for first, second in pairs)
        except (TypeError, ValueError):  # One of them is not a pair.
            return False

    @classmethod
    def empty(cls, rows: int, columns: int) -> Garden:
        return cls(rows, columns, gate=(rows - 1, 0), name=f"garden-{rows}x{columns}")

    def is_sand(self, cell: Cell) -> bool:
        inside = 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns
        return inside and cell not in self.stones and cell not in self.ripples

    @cached_property
    def sand(self) -> tuple[Cell, ...]:
        return tuple(filter(self.is_sand, product(range(self.rows), range(self.columns))))

    @cached_property
    def neighbours(self) -> dict[Cell, tuple[Cell, ...]]:
        """The sand beside each sand cell."""
        return {
            cell: tuple(filter(self.is_sand, (step(cell, way) for way in DIRECTIONS))) for cell in self.sand
        }

    @cached_property
    def steps(self) -> tuple[tuple[Cell, Cell], ...]:
        """Each pair of neighbouring sand cells, once."""
        return tuple((cell, other) for cell in self.sand for other in self.neighbours[cell] if cell < other)

    @cached_property
    def rings(self) -> dict[Cell, frozenset[Cell]]:
        """The sand around each ripple stone."""
        around = list(product((-1, 0, 1), (-1, 0, 1)))
        return {
            stone: frozenset(filter(self.is_sand, (step(stone, way) for way in around)))
            for stone in sorted(self.ripples)
        }


@dataclass(frozen=True)
class Raking:
    """A stroke, from the gate."""

    path: tuple[Cell, ...]

    def __post_init__(self) -> None:
        settle(self, path=rows_of_wholes(self.path, "a raking's cells", 2))

    @property
    def headings(self) -> list[Cell]:
        """The direction in which each cell is entered. The gate is entered from the south."""
        return [NORTH, *((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(self.path))]

    @cached_property
    def cost(self) -> int:
        """The number of turns."""
        return sum(before != after for before, after in pairwise(self.headings))

    def to_json(self) -> dict[str, Any]:
        return {"path": [list(cell) for cell in self.path]}
