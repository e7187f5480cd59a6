"""What a tool provides, and what it works on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from puzzles.pencil.figures import Figure
from puzzles.pencil.geometry import Cell, Edge, Point
from puzzles.pencil.tools.spots import Spot, cell_at, on_cells
from puzzles.pencil.values import Content, Pencil


class Pick(NamedTuple):
    """The place in a layer that typed keys go to, whether or not it has a clue."""

    key: str
    at: Any
    part: int | None = None


@dataclass(frozen=True)
class Sketch:
    """A puzzle while it is being drawn.

    `loose` are borders that close no region yet, in a genre that has no walls. `painted` are the cells of a
    picture that the clues were made from. `typed` is what has been typed for the `picked` place so far.
    `note` says what the last step did, or why it did nothing.
    """

    puzzle: Pencil
    loose: frozenset[Edge] = frozenset()
    picked: Pick | None = None
    typed: str = ""
    note: str = ""
    painted: frozenset[Cell] = frozenset()

    @property
    def token(self) -> str:
        """That of the picked clue, if there is one."""
        return self.puzzle[self.picked.key].get(self.picked.at, "") if self.picked else ""

    def having(self, key: str, content: Content) -> Sketch:
        """Clues that are changed by hand are no longer those of a picture."""
        return replace(self, puzzle=self.puzzle.having(**{key: content}), painted=frozenset())

    def picking(self, picked: Pick | None) -> Sketch:
        return replace(self, picked=picked, typed="")


class Drag(NamedTuple):
    """The points of the spots that it has touched, in order. A click has one.

    It is `repeated` if the step before was a click on its first spot. If it `amends`, it adds cells to the
    picked clue or takes them away.
    """

    points: Sequence[Point]
    repeated: bool = False
    amends: bool = False


class Icon(NamedTuple):
    """Figures in a box that is one cell high, and has its corner at the origin."""

    figures: Sequence[Figure]
    width: float = 1


class Tool(ABC):
    name: str
    # How to use it, in a sentence or two.
    help: str
    # The heading that it stands under, among the rules that can be added.
    group = "In cells"
    # Whether it heeds `Drag.amends`.
    can_amend = False
    # How near to a spot's middle, in its widths, a drag must pass to touch it.
    reach = 0.53

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        """Their shapes may depend on the puzzle's size, but not on its clues."""
        return on_cells(puzzle)

    def pick(self, sketch: Sketch, point: Point) -> Pick | None:
        """Where typed keys go when the cursor is at a spot."""
        return cell_clue(sketch.puzzle, point)

    @abstractmethod
    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        """As a drag grows, this is called again with the sketch from before it began."""

    @abstractmethod
    def cleared(self, sketch: Sketch) -> Sketch:
        """Without anything that this tool draws."""

    def icon(self, blank: Pencil) -> Icon | None:
        return None


def cell_clue(puzzle: Pencil, point: Point) -> Pick | None:
    """The genre's usual clue in the cell at a point. It can be typed whatever the tool."""
    cell = cell_at(point)
    if not puzzle.genre.has_layer("clues") or point != (cell[0] + 0.5, cell[1] + 0.5) or cell not in puzzle:
        return None
    at = puzzle.genre.clue_layer("clues").holder(puzzle, cell)
    return None if at is None else Pick("clues", at)
