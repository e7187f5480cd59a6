"""Clues that a file has as a picture: in cells, in regions, and on corners."""

from collections.abc import Iterable, Sequence
from itertools import product

from puzzles.errors import PuzzleError
from puzzles.pencil.figures import PAPER, Figure, Polygon, Stroke, Text, circled, moved
from puzzles.pencil.geometry import Cell, Point, Turn, cell_name, middle
from puzzles.pencil.layers.layer import ClueLayer, Sections
from puzzles.pencil.rows import Row, grid_of, picture_lines, take
from puzzles.pencil.symbols.symbol import WALL, Symbol
from puzzles.pencil.tools.places import Places, Stamp
from puzzles.pencil.tools.spots import Spot, area_halo, square
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import OUTSIDE, Content, Pencil


class InCells(ClueLayer):
    """Set `full` if every cell usually has a clue."""

    key = "clues"
    is_picture = shows_size = True
    # How many more rows and columns its picture has than the grid.
    extra = 0

    def __init__(self, *symbols: Symbol, key: str = "", full: bool = False) -> None:
        super().__init__(*symbols, key=key)
        self.is_full = full

    def shape(self, puzzle: Pencil) -> tuple[int, int]:
        return puzzle.rows + self.extra, puzzle.columns + self.extra

    def places(self, puzzle: Pencil) -> Sequence[Cell]:
        height, width = self.shape(puzzle)
        return list(product(range(height), range(width)))

    def is_place(self, puzzle: Pencil, at: Cell) -> bool:
        return 0 <= at[0] < puzzle.rows + self.extra and 0 <= at[1] < puzzle.columns + self.extra

    def cells_of(self, puzzle: Pencil, at: Cell) -> Sequence[Cell]:
        return [at]

    def where(self, at: Cell) -> str:
        return f"at {cell_name(at)}"

    def point(self, puzzle: Pencil, at: Cell) -> Point:
        return middle(at)

    def image(self, at: Cell, turn: Turn) -> Cell:
        return turn.cell(at)

    def size_in(self, sections: Sections) -> tuple[int, int] | None:
        if not (rows := sections.get(self.key)):
            return None
        return len(rows) - self.extra, len(rows[0].tokens) - self.extra

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        if self.key not in sections:
            return {}
        cells = grid_of(sections[self.key], *self.shape(puzzle))
        tokens = {cell: self.token(puzzle, written, line) for cell, written, line in cells}
        return {cell: token for cell, token in tokens.items() if token}

    def write(self, puzzle: Pencil) -> list[str]:
        return picture_lines(puzzle[self.key], *self.shape(puzzle))

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        taken = take(rows, self.shape(puzzle)[0])
        respelt = [Row(line, [self.respelt(token) for token in tokens]) for line, tokens in taken]
        return self.read(puzzle, {self.key: respelt})

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        """Black cells come in runs, so they can be painted as well."""
        places = Places(self, blank)
        black = self.symbol(WALL)
        if black and black.is_solid and places.cycle != [WALL]:
            return [places, Stamp(self, WALL, "Black cell")]
        return [places]

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        if not (parts := self.symbols[0].parts):
            return super().spots(puzzle)
        return [
            spot.portion(outline, part)
            for spot in super().spots(puzzle)
            for part, outline in enumerate(parts)
        ]

    def holder(self, puzzle: Pencil, cell: Cell) -> Cell | None:
        return cell if self.is_place(puzzle, cell) else None

    def largest(self, puzzle: Pencil, at: Cell) -> int | None:
        answer = puzzle.genre.answer.in_cells
        if answer and answer.kind == "numbers":
            values = answer.values(puzzle, at)
            return values[-1] if values else None
        return len(puzzle.cells)


class InRooms(InCells):
    """At most one clue to a region. It may be typed in any of its cells, and moves to the first."""

    place_noun = "region, in any one of its cells"
    follows_regions = True

    def places(self, puzzle: Pencil) -> Sequence[Cell]:
        return [room[0] for room in puzzle.rooms]

    def cells_of(self, puzzle: Pencil, at: Cell) -> Sequence[Cell]:
        return puzzle.rooms[puzzle.regions[at]]

    def anchor(self, puzzle: Pencil, at: Cell) -> Sequence[Cell]:
        return [at]

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        tokens = {}
        for cell, token in super().settled(puzzle, content).items():
            if puzzle.regions[cell] == OUTSIDE or self.cells_of(puzzle, cell)[0] in tokens:
                raise PuzzleError(f"the clue at {cell_name(cell)} needs a region of its own")
            tokens[self.cells_of(puzzle, cell)[0]] = token
        return dict(sorted(tokens.items()))

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        """Where the cell must hold a number as well, the clue is small and stands in its corner."""
        if puzzle.genre.kind != "numbers":
            yield from super().figures(puzzle)
            return
        for cell, token in puzzle[self.key].items():
            for figure in self.symbol_of(token).figures(token):
                assert isinstance(figure, Text)
                width = 0.21 * len(figure.text)
                backing = [(0.05, 0.05), (0.05, 0.1 + width), (0.39, 0.1 + width), (0.39, 0.05)]
                small = Text(figure.text, 0.36, centre=(0.21, 0.08 + width / 2), bold=False)
                yield from moved([Polygon(backing, PAPER), small], cell)

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        return [Spot(middle(cell), self.holder(puzzle, cell)) for cell in puzzle.cells]

    def holder(self, puzzle: Pencil, cell: Cell) -> Cell | None:
        return None if cell in puzzle.outside else self.cells_of(puzzle, cell)[0]

    def largest(self, puzzle: Pencil, at: Cell) -> None:
        return None

    def resized(self, puzzle: Pencil, at: Cell, blank: Pencil) -> Cell | None:
        return next((cell for cell in self.cells_of(puzzle, at) if cell in blank), None)

    def halo(self, puzzle: Pencil, at: Cell) -> Iterable[Stroke]:
        return area_halo(self.cells_of(puzzle, at))


class OnCorners(InCells):
    """Where grid lines meet, the frame included. A corner goes by the cell on its lower right."""

    key = "corners"
    place_noun = "corner"
    extra = 1

    def cells_of(self, puzzle: Pencil, at: Cell) -> Sequence[Cell]:
        row, column = at
        return [cell for cell in product((row - 1, row), (column - 1, column)) if cell in puzzle]

    def where(self, at: Cell) -> str:
        return f"at corner {cell_name(at)}"

    def point(self, puzzle: Pencil, at: Cell) -> Point:
        return at

    def image(self, at: Cell, turn: Turn) -> Cell:
        return turn.corner(at)

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        return circled(super().figures(puzzle))

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        outline = square(0.56) if puzzle.genre.has_layer("clues") else square(1)
        return [Spot(corner, corner, outline) for corner in self.places(puzzle)]

    def largest(self, puzzle: Pencil, at: Cell) -> None:
        return None
