"""A garden and its stroke in the terminal."""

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
    arms = _arms(raking) if raking else {}
    picture = Text(f"╔{'═' * (2 * garden.columns + 1)}╗\n", style="none")
    for row in range(garden.rows):
        picture.append(f"{_WALL} ")
        for column in range(garden.columns):
            cell = row, column
            if cell in arms:
                onward = "─" if EAST in arms[cell] else " "
                picture.append(_MARK_OF.get(frozenset(arms[cell]), _FREE_END) + onward, style="yellow")
            elif garden.is_sand(cell):
                picture.append(". ", style="dim")
            else:
                picture.append("O " if cell in garden.ripples else "# ", style="bold cyan")
        picture.append(f"{_WALL}\n")
    west, east = 2 * garden.gate[1], 2 * (garden.columns - 1 - garden.gate[1])
    return picture.append(f"╚{'═' * west} ").append("G", style="bold red").append(f" {'═' * east}╝")


def _arms(raking: Raking) -> dict[Cell, set[Cell]]:
    arms: dict[Cell, set[Cell]] = {cell: set() for cell in raking.path}
    arms[raking.path[0]].add(SOUTH)
    for (cell, following), (down, across) in zip(pairwise(raking.path), raking.headings[1:], strict=True):
        arms[cell].add((down, across))
        arms[following].add((-down, -across))
    return arms
