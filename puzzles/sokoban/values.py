"""A Sokoban level, and the keeper's walks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

from puzzles import limits
from puzzles.cells import WAYS, Cell, cells_by_mark, reached
from puzzles.checks import listed, settle
from puzzles.display import Displayable
from puzzles.errors import PuzzleError
from puzzles.wording import plural

MARKS = "# .$*@+"
# The word for each letter of a walk.
LETTERS = {way[0]: way for way in WAYS}


@dataclass(frozen=True)
class Walk:
    """A letter for each move: left, up, right or down, and a capital for a push."""

    lurd: str

    @property
    def moves(self) -> str:
        return self.lurd

    @property
    def cost(self) -> int:
        return len(self.lurd)

    @property
    def pushes(self) -> int:
        return sum(letter.isupper() for letter in self.lurd)

    def to_json(self) -> dict[str, Any]:
        return {"lurd": self.lurd}


@dataclass(frozen=True)
class Sokoban(Displayable):
    """`rows` has # for a wall, . for a goal, $ for a box and @ for the keeper, or * and + on a goal."""

    rows: tuple[str, ...]
    name: str = field(default="", compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        rows = [str(row).rstrip() for row in listed(self.rows, "a level's rows")]
        check_level(rows)
        margin = min(len(row) - len(row.lstrip()) for row in rows if row)
        settle(
            self, rows=tuple(row[margin:] for row in rows), name=str(self.name), remarks=tuple(self.remarks)
        )

    @cached_property
    def walls(self) -> frozenset[Cell]:
        return frozenset(_cells(self.rows, "#"))

    @cached_property
    def goals(self) -> frozenset[Cell]:
        return frozenset(_cells(self.rows, ".*+"))

    @cached_property
    def boxes(self) -> frozenset[Cell]:
        return frozenset(_cells(self.rows, "$*"))

    @cached_property
    def keeper(self) -> Cell:
        return _cells(self.rows, "@+")[0]

    @cached_property
    def floor(self) -> frozenset[Cell]:
        """Where the keeper could walk if there were no boxes."""
        return frozenset(_floor(self.rows))

    def with_pieces(self, keeper: Cell, boxes: frozenset[Cell]) -> tuple[str, ...]:
        def mark(cell: Cell) -> str:
            plain, on_goal = " ."
            if cell in self.walls:
                return "#"
            if cell == keeper:
                plain, on_goal = "@+"
            elif cell in boxes:
                plain, on_goal = "$*"
            return on_goal if cell in self.goals else plain

        return tuple(
            "".join(mark((row, at)) for at in range(len(marks))) for row, marks in enumerate(self.rows)
        )


def check_level(rows: Sequence[str], lines: Sequence[int] = ()) -> None:
    """`lines` are the numbers of the rows, if they come from a file."""

    def fault(cause: str, row: int = 0) -> PuzzleError:
        return PuzzleError(cause, lines[row] if lines else None)

    width = max(map(len, rows), default=0)
    limits.enforce(len(rows) * width, limits.LEVEL_CELLS, "cells in the level", lines[0] if lines else None)
    for index, marks in enumerate(rows):
        for mark in marks:
            if mark not in MARKS:
                raise fault(
                    f"{mark!r} has no meaning in a level, which is drawn with # . $ * @ + and spaces", index
                )
    keepers = _cells(rows, "@+")
    if not keepers:
        raise fault("this level has no keeper; write @, or + on a goal")
    if len(keepers) > 1:
        raise fault("this level has a second keeper", keepers[1][0])
    for row, column in sorted(_floor(rows)):
        if row in (0, len(rows) - 1) or column == 0 or column >= len(rows[row]):
            raise fault("this level is not closed: the keeper can walk out of it", _leak(rows))
    boxes, goals = len(_cells(rows, "$*")), len(_cells(rows, ".*+"))
    if boxes != goals or not boxes:
        have = f"{plural(boxes, 'box', 'boxes')} and {plural(goals, 'goal')}"
        raise fault(f"this level has {have}; it needs as many of each, and at least one")


def _cells(rows: Sequence[str], marks: str) -> list[Cell]:
    by_mark = cells_by_mark(rows)
    return sorted(cell for mark in marks for cell in by_mark.get(mark, ()))


def _floor(rows: Sequence[str]) -> set[Cell]:
    """It includes the column past the longest row, so that a way out to the right shows."""
    frame = set(product(range(len(rows)), range(max(map(len, rows)) + 1)))
    return reached(_cells(rows, "@+")[0], frame.difference(_cells(rows, "#")))


def _leak(rows: Sequence[str]) -> int:
    """The row of the first cell on the keeper's way out that has no wall beyond it on some side."""
    walls = set(_cells(rows, "#"))
    cells = _cells(rows, "@+")
    seen = set(cells)
    for row, column in cells:
        across = [at for at, mark in enumerate(rows[row]) if mark == "#"]
        down = [at for at in range(len(rows)) if (at, column) in walls]
        if not (across and down and across[0] < column < across[-1] and down[0] < row < down[-1]):
            return row
        beside = [(row + way[0], column + way[1]) for way in WAYS.values()]
        cells += [cell for cell in beside if cell not in walls and cell not in seen]
        seen.update(beside)
    raise AssertionError("the level is closed")
