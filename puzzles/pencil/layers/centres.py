"""Dots in the middles of cells, on their sides and on their corners."""

from collections.abc import Iterable, Mapping
from itertools import product

from puzzles.errors import PuzzleError
from puzzles.pencil.figures import INK, Disc, ground
from puzzles.pencil.geometry import Cell, Turn, cell_name
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.symbols.symbol import WALL, Sign
from puzzles.pencil.tools.spots import Spot, square
from puzzles.pencil.values import Content, Pencil

# How many half cells a dot is below, and to the right of, the middle of the cell that has its token.
OFFSETS = {"o": (0, 0), ">": (0, 1), "v": (1, 0), "+": (1, 1)}
_MEANINGS = ("a dot in the cell", "one on its right side", "one on its lower side", "one on its lower right")


def dots_of(puzzle: Pencil) -> list[Cell]:
    """Each dot, in half cells from the middle of the first cell."""
    return [
        (2 * row + OFFSETS[token][0], 2 * column + OFFSETS[token][1])
        for (row, column), token in puzzle.clues.items()
        if token in OFFSETS
    ]


def touched(dot: Cell) -> list[Cell]:
    y, x = dot
    return sorted(set(product((y // 2, (y + 1) // 2), (x // 2, (x + 1) // 2))))


def dotted(dots: Iterable[Cell], holes: Iterable[Cell] = ()) -> dict[Cell, str]:
    """The content for some dots, and for cells that are outside the puzzle."""
    tokens = {offset: token for token, offset in OFFSETS.items()}
    content = dict.fromkeys(holes, WALL)
    for y, x in dots:
        cell = y // 2, x // 2
        if content.get(cell) == WALL:
            raise PuzzleError(f"the centre at {cell_name(cell)} lies outside the puzzle")
        if cell in content:
            raise PuzzleError("two centres touch one cell")
        content[cell] = tokens[y % 2, x % 2]
    return content


class Centres(InCells):
    """A dot is typed in the first cell that it touches. # is a cell outside the puzzle."""

    def __init__(self) -> None:
        dots = [
            Sign(token, meaning, Disc(0.17, centre=(down / 2, across / 2)), spelt=[str(2 * down + across)])
            for (token, (down, across)), meaning in zip(OFFSETS.items(), _MEANINGS, strict=True)
        ]
        super().__init__(*dots, Sign(WALL, "a cell outside", ground(INK), word="###", is_solid=True))

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        """A dot is placed where it is seen."""
        return [
            Spot((row + 0.5 + down / 2, column + 0.5 + across / 2), (row, column), square(0.5), token)
            for row, column in puzzle.cells
            for token, (down, across) in OFFSETS.items()
            if (row + down, column + across) in puzzle
        ]

    def turned(self, puzzle: Pencil, turn: Turn) -> Content | None:
        halves = turn._replace(rows=2 * turn.rows - 1, columns=2 * turn.columns - 1)
        try:
            content: Mapping[Cell, str] = dotted(
                map(halves.cell, dots_of(puzzle)), map(turn.cell, puzzle.blocked)
            )
        except PuzzleError:
            return None
        return content if all(min(cell) >= 0 for cell in content) else None
