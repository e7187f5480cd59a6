"""A garden and its stroke in the terminal."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from rich.text import Text

from puzzles.garden.values import EAST, NORTH, SOUTH, WEST, Cell, Garden, Raking

_WALL = "║"
_FREE_END = "●"
_ARMS = {
    "│": {NORTH, SOUTH},
    "─": {EAST, WEST},
    "╭": {SOUTH, EAST},
    "╮": {SOUTH, WEST},
    "╰": {NORTH, EAST},
    "╯": {NORTH, WEST},
}
_MARK_OF = {frozenset(arms): mark for mark, arms in _ARMS.items()}


def draw(garden: Garden, raking: Raking | None) -> Text:
    return draw_steps(garden, list(pairwise(raking.path)), ()) if raking else _drawing(garden, {}, set())


def draw_steps(
    garden: Garden, drawn: Iterable[tuple[Cell, Cell]], undecided: Iterable[tuple[Cell, Cell]]
) -> Text:
    """A cell that has an `undecided` step is marked `?`."""
    arms = {garden.gate: {SOUTH}}
    for ends in drawn:
        for cell, other in (ends, ends[::-1]):
            arms.setdefault(cell, set()).add((other[0] - cell[0], other[1] - cell[1]))
    return _drawing(garden, arms, {cell for ends in undecided for cell in ends})


def _drawing(garden: Garden, arms: Mapping[Cell, set[Cell]], undecided: set[Cell]) -> Text:
    picture = Text(f"╔{'═' * (2 * garden.columns + 1)}╗\n", style="none")
    for row in range(garden.rows):
        picture.append(f"{_WALL} ")
        for column in range(garden.columns):
            cell = row, column
            onward = "─" if EAST in arms.get(cell, ()) else " "
            if cell in undecided:
                picture.append("?", style="bold red").append(onward, style="yellow")
            elif cell in arms:
                picture.append(_MARK_OF.get(frozenset(arms[cell]), _FREE_END) + onward, style="yellow")
            elif garden.is_sand(cell):
                picture.append(". ", style="dim")
            else:
                picture.append("O " if cell in garden.ripples else "# ", style="bold cyan")
        picture.append(f"{_WALL}\n")
    west = 2 * garden.gate[1]
    east = 2 * (garden.columns - 1 - garden.gate[1])
    return picture.append(f"╚{'═' * west} ").append("G", style="bold red").append(f" {'═' * east}╝")
