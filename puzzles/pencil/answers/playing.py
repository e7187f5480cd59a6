"""How a page lets a player enter an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzles.pencil.figures import Figure
from puzzles.pencil.geometry import Cell, Edge


class Look(NamedTuple):
    """A value's name on its button, and its figures round the origin. With no figures the name is written."""

    name: str
    figures: Sequence[Figure] = ()


@dataclass(frozen=True, kw_only=True)
class Playing:
    """What may be entered in cells, and the lines that may be drawn."""

    cells: Mapping[Cell, range] = field(default_factory=dict)
    # The values that the puzzle has printed.
    givens: Mapping[Cell, int] = field(default_factory=dict)
    # Whether values are typed, and not put down with a pen.
    is_typed: bool = False
    # A value with no look is written as a number.
    looks: Mapping[int, Look] = field(default_factory=dict)
    # The value that a cell with no mark has in a finished answer, if any.
    blank: int | None = None
    # How far below a cell's middle a value is written.
    drop: float = 0
    # Whether a border appears between neighbours that have different values.
    is_outlined: bool = False
    # Neighbours between which a stroke of this width appears once both are filled.
    joints: Mapping[Edge, float] = field(default_factory=dict)

    # The ends of each line, or with `are_borders` the two cells that it parts.
    lines: Sequence[Edge] = ()
    are_borders: bool = False
    on_corners: bool = False
    most: int = 1
