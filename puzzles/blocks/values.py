"""A tray of blocks, and its plans."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from puzzles import limits
from puzzles.cells import Cell, cells_by_mark, reached
from puzzles.checks import listed, settle
from puzzles.display import Displayable
from puzzles.errors import PuzzleError, unknown

WALL, GAP = "#", "."
# What counts as one move: one cell, any distance in a line, or any route.
METRICS = STEPS, SLIDES, PATHS = ("steps", "slides", "paths")


@dataclass(frozen=True)
class Slide:
    """A block's move, by how far it ends from where it began."""

    block: str
    down: int
    right: int

    def __str__(self) -> str:
        words = [self.block]
        if self.down:
            words.append(f"{'down' if self.down > 0 else 'up'} {abs(self.down)}")
        if self.right:
            words.append(f"{'right' if self.right > 0 else 'left'} {abs(self.right)}")
        return " ".join(words)

    def to_json(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Slides:
    moves: tuple[Slide, ...]

    @property
    def cost(self) -> int:
        return len(self.moves)

    def to_json(self) -> dict[str, Any]:
        return {"moves": [move.to_json() for move in self.moves]}


@dataclass(frozen=True)
class Blocks(Displayable):
    """`rows` and `goal` are pictures, as in a .blocks file. `moves` is one of `METRICS`.

    With `lanes`, a block that is longer one way than the other moves only that way.
    """

    rows: tuple[str, ...]
    goal: tuple[str, ...]
    moves: str = STEPS
    lanes: bool = False
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        rows, goal = (tuple(map(str, listed(each, "a picture's rows"))) for each in (self.rows, self.goal))
        check_pictures(rows, goal)
        if self.moves not in METRICS:
            raise unknown("kind of move", str(self.moves), METRICS)
        goal = tuple(row.replace(WALL, GAP) for row in goal)
        settle(self, rows=rows, goal=goal, lanes=bool(self.lanes), name=str(self.name))

    @cached_property
    def blocks(self) -> dict[str, tuple[Cell, ...]]:
        """The cells of each block, in reading order."""
        return _blocks_in(self.rows)

    @cached_property
    def homes(self) -> dict[str, tuple[Cell, ...]]:
        """Where the blocks that the goal shows must end."""
        return _blocks_in(self.goal)

    @cached_property
    def floor(self) -> frozenset[Cell]:
        marks = cells_by_mark(self.rows)
        return frozenset(cell for mark, cells in marks.items() if mark != WALL for cell in cells)

    def with_blocks(self, blocks: Mapping[str, Iterable[Cell]]) -> tuple[str, ...]:
        """The picture of the tray with these in it."""
        marks = [[WALL if mark == WALL else GAP for mark in row] for row in self.rows]
        for name, cells in blocks.items():
            for row, column in cells:
                marks[row][column] = name
        return tuple(map("".join, marks))


def shape_of(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """The cells, from the first of them."""
    top, left = cells[0]
    return tuple((row - top, column - left) for row, column in cells)


def check_pictures(rows: Sequence[str], goal: Sequence[str], lines: Sequence[int] = ()) -> None:
    """`lines` are the numbers of the rows and then of the goal's, if they come from a file."""

    def fault(cause: str, row: int) -> PuzzleError:
        return PuzzleError(cause, lines[row] if lines else None)

    if not rows or not rows[0] or not goal:
        raise PuzzleError("a tray of blocks needs a picture of its start, and one of its goal")
    limits.enforce(
        len(rows) * len(rows[0]), limits.TRAY_CELLS, "cells in the tray", lines[0] if lines else None
    )
    for index, row in enumerate([*rows, *goal]):
        for mark in row:
            if not (mark.isalnum() or mark in (WALL, GAP)):
                raise fault(
                    f"{mark!r} is no block; write a letter or a digit, # for a wall or . for a gap", index
                )
        if len(row) != len(rows[0]):
            raise fault(f"this row has {len(row)} cells, but the first has {len(rows[0])}", index)
    if len(goal) != len(rows):
        raise fault(f"the goal has {len(goal)} rows, but the tray has {len(rows)}", len(rows) + len(goal) - 1)
    blocks, homes = _blocks_in(rows), _blocks_in(goal)
    for name, cells in blocks.items():
        if apart := set(cells) - reached(cells[0], set(cells)):
            raise fault(f"block {name} is in several parts; give each block a mark of its own", min(apart)[0])
    if not homes:
        raise fault("the goal shows no block", len(rows))
    for name, cells in homes.items():
        if name not in blocks:
            raise fault(f"the goal shows a block {name}, but the tray has none", len(rows) + cells[0][0])
        if shape_of(cells) != shape_of(blocks[name]):
            raise fault(f"block {name} has another shape in the goal", len(rows) + cells[0][0])
    for index, (row, goal_row) in enumerate(zip(rows, goal, strict=True), len(rows)):
        for mark, wanted in zip(row, goal_row, strict=True):
            if wanted != GAP and (mark == WALL) != (wanted == WALL):
                raise fault("the walls in this row of the goal are not where the tray has them", index)


def _blocks_in(rows: Sequence[str]) -> dict[str, tuple[Cell, ...]]:
    return {mark: cells for mark, cells in sorted(cells_by_mark(rows).items()) if mark not in (WALL, GAP)}
