"""The geometry of a rectangle of square cells. A cell is (row, column), from (0, 0) at the top left."""

from functools import cached_property

from constraints.expressions import whole

Cell = tuple[int, int]

DIRECTIONS = NORTH, WEST, EAST, SOUTH = (-1, 0), (0, -1), (0, 1), (1, 0)
_CORNERS = (-1, -1), (-1, 1), (1, -1), (1, 1)


class Grid:
    """`rows` and `columns` are lists of lines of cells. Cells are in reading order, except in a ray."""

    def __init__(self, rows: int, columns: int) -> None:
        self.height = whole(rows, "a number of rows")
        self.width = whole(columns, "a number of columns")
        if min(self.height, self.width) < 1:
            raise ValueError(f"a grid needs a row and a column, not {rows}x{columns}")
        self.rows = [[(row, column) for column in range(self.width)] for row in range(self.height)]
        self.columns = [list(line) for line in zip(*self.rows, strict=True)]
        self.cells = [cell for line in self.rows for cell in line]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    @cached_property
    def edges(self) -> list[tuple[Cell, Cell]]:
        """Each pair of cells that share a side."""
        edges = []
        for cell in self.cells:
            row, column = cell
            if column + 1 < self.width:
                edges.append((cell, (row, column + 1)))
            if row + 1 < self.height:
                edges.append((cell, (row + 1, column)))
        return edges

    @cached_property
    def diagonals(self) -> list[list[Cell]]:
        """Every diagonal line, in both directions."""
        lines: dict[tuple[int, int], list[Cell]] = {}
        for r, c in self.cells:
            for line in ((0, r - c), (1, r + c)):
                lines.setdefault(line, []).append((r, c))
        return list(lines.values())

    def neighbours(self, cell: Cell, *, diagonal: bool = False) -> list[Cell]:
        """The cells that share a side with this one, and if `diagonal` those that share a corner too."""
        row, column = cell
        height, width = self.height, self.width
        if not diagonal and 0 < row < height - 1 and 0 < column < width - 1:
            return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
        steps = sorted(DIRECTIONS + _CORNERS) if diagonal else DIRECTIONS
        return [(row + r, column + c) for r, c in steps if 0 <= row + r < height and 0 <= column + c < width]

    def ray(self, cell: Cell, direction: Cell) -> list[Cell]:
        """The cells from just beyond this one to the edge, nearest first."""
        if not any(direction):
            raise ValueError("a ray needs a direction")
        (row, column), (down, across) = cell, direction
        cells = []
        while 0 <= (row := row + down) < self.height and 0 <= (column := column + across) < self.width:
            cells.append((row, column))
        return cells

    def rays(self, cell: Cell) -> list[list[Cell]]:
        """To the north, west, east and south."""
        return [self.ray(cell, direction) for direction in DIRECTIONS]

    def blocks(self, height: int, width: int) -> list[list[Cell]]:
        """The grid cut into rectangles, as a Sudoku's boxes are."""
        if min(height, width) < 1 or self.height % height or self.width % width:
            raise ValueError(f"blocks of {height}x{width} do not tile a grid of {self.height}x{self.width}")
        return [
            cells
            for cells in self.windows(height, width)
            if not (cells[0][0] % height or cells[0][1] % width)
        ]

    def windows(self, height: int, width: int) -> list[list[Cell]]:
        """Every rectangle of a size, overlapping."""
        corners = ((r, c) for r in range(self.height - height + 1) for c in range(self.width - width + 1))
        return [
            [cell for line in self.rows[r : r + height] for cell in line[c : c + width]] for r, c in corners
        ]
