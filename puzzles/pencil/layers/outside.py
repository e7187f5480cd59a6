"""Clues outside the grid, each for a row or a column."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from puzzles.errors import PuzzleError
from puzzles.pencil.figures import Figure, Stroke, Text, moved
from puzzles.pencil.geometry import SIDES, STEPS, Cell, Point, Turn, look, middle
from puzzles.pencil.layers.layer import ClueLayer, Sections
from puzzles.pencil.rows import Row, take
from puzzles.pencil.symbols.numbers import Several
from puzzles.pencil.symbols.symbol import UNKNOWN, Symbol
from puzzles.pencil.tools.picture import Painter
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import Content, Pencil
from puzzles.wording import plural

# A side, and a row or a column.
Margin = tuple[str, int]

_INWARDS = {"top": "s", "bottom": "n", "left": "e", "right": "w"}
_SIDE_FACING = {way: side for side, way in _INWARDS.items()}


def beyond(at: Margin, rows: int, columns: int) -> Cell:
    """The cell just outside the grid."""
    side, index = at
    cells = {"top": (-1, index), "bottom": (rows, index), "left": (index, -1), "right": (index, columns)}
    return cells[side]


class Outside(ClueLayer):
    """A clue belongs to the cells of its line, nearest first. A file has a line for each side."""

    key = "margins"
    place_noun = "row or column"

    def __init__(self, *symbols: Symbol, sides: Sequence[str] = ("top", "left")) -> None:
        super().__init__(*symbols)
        self.sides = tuple(sides)
        self.shows_size = {"top", "left"} <= set(sides)

    @staticmethod
    def length(puzzle: Pencil, side: str) -> int:
        return puzzle.columns if side in SIDES[:2] else puzzle.rows

    def places(self, puzzle: Pencil) -> Sequence[Margin]:
        return [(side, index) for side in self.sides for index in range(self.length(puzzle, side))]

    def is_place(self, puzzle: Pencil, at: Margin) -> bool:
        return at[0] in self.sides and 0 <= at[1] < self.length(puzzle, at[0])

    def cells_of(self, puzzle: Pencil, at: Margin) -> Sequence[Cell]:
        return list(look(puzzle, beyond(at, puzzle.rows, puzzle.columns), _INWARDS[at[0]]))

    def anchor(self, puzzle: Pencil, at: Margin) -> Sequence[Cell]:
        return []

    def where(self, at: Margin) -> str:
        side, index = at
        return f"on the {side} of {'column' if side in SIDES[:2] else 'row'} {index + 1}"

    def point(self, puzzle: Pencil, at: Margin) -> Point:
        return middle(beyond(at, puzzle.rows, puzzle.columns))

    def image(self, at: Margin, turn: Turn) -> Margin:
        side = _SIDE_FACING[turn.way(_INWARDS[at[0]])]
        row, column = turn.cell(beyond(at, turn.rows, turn.columns))
        return side, column if side in SIDES[:2] else row

    def turned(self, puzzle: Pencil, turn: Turn) -> Content | None:
        """A clue that lands on a side with no clues goes to its line's other end, and reads backwards."""
        if (turned := super().turned(puzzle, turn)) is None:
            return None
        content = {}
        for (side, index), token in turned.items():
            opposite = SIDES[SIDES.index(side) ^ 1]
            if side in self.sides:
                content[side, index] = token
            elif opposite in self.sides:
                content[opposite, index] = ",".join(reversed(token.split(",")))
            else:
                return None
        return content

    @property
    def file_keys(self) -> Sequence[str]:
        return self.sides

    def size_in(self, sections: Sections) -> tuple[int, int] | None:
        if "top" in sections and "left" in sections:
            return len(sections["left"][0].tokens), len(sections["top"][0].tokens)
        return None

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        content = {}
        for side in (side for side in self.sides if side in sections):
            ((line, tokens),) = sections[side]
            if len(tokens) != (length := self.length(puzzle, side)):
                raise PuzzleError(
                    f"the {side} needs {plural(length, 'clue')}, not {len(tokens)}; write . for none", line
                )
            for index, written in enumerate(tokens):
                token = "" if written == UNKNOWN else self.token(puzzle, written, line)
                if token:
                    content[side, index] = token
        return content

    def write(self, puzzle: Pencil) -> list[str]:
        lines = []
        for side in self.sides:
            tokens = (puzzle.margins.get((side, index), ".") for index in range(self.length(puzzle, side)))
            lines.append(f"{side}: {' '.join(tokens)}")
        return lines

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        return self.read(puzzle, {side: take(rows, 1) or [Row(1, [])] for side in self.sides})

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        """Several numbers stand in line, the last nearest to the grid, and far enough apart to be read."""
        for at, token in puzzle.margins.items():
            down, across = STEPS[_INWARDS[at[0]]]
            distance = -0.42
            for number in reversed(token.split(",")):
                room = 0.62 if down else 0.34 + 0.28 * len(number)
                offset = distance + room / 2
                text = Text(number, 0.47, centre=(-down * offset, -across * offset), bold=False)
                yield from moved([text], self.point(puzzle, at))
                distance += room

    def words(self, puzzle: Pencil) -> Mapping[Point, str]:
        return {}

    def halo(self, puzzle: Pencil, at: Margin) -> Iterable[Stroke]:
        texts = self.figures(puzzle.having(margins={at: puzzle.margins[at]}))
        centres = [text.centre for text in texts if isinstance(text, Text)]
        count = len(puzzle.margins[at].split(","))
        return [Stroke([centres[0], centres[count - 1]], width=0.8)]


class BlockLists(Outside):
    """For each row and column, the lengths of its blocks. A token grid has a line for each list."""

    def __init__(self) -> None:
        super().__init__(Several())

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [*super().tools(blank), Painter()]

    def largest(self, puzzle: Pencil, at: Margin) -> int:
        return len(self.cells_of(puzzle, at))

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        first = rows[0].line if rows else 1
        lists = [",".join(row.tokens) for row in take(rows, len(rows))]
        tops, lefts = lists[: puzzle.columns], lists[puzzle.columns :]
        content = self.read(puzzle, {"top": [Row(first, tops)], "left": [Row(first, lefts)]})
        totals = Counter[str]()
        for (side, _), token in content.items():
            totals[side] += sum(map(int, token.split(",")))
        # Other programs put the sizes or the lines in another order, and this is how that shows.
        if len(content) == len(lists) and totals["left"] != totals["top"]:
            raise PuzzleError(
                f"the rows and columns add up differently, to {totals['left']:,} and {totals['top']:,}; "
                "a token grid gives the number of rows first, but the clues of the columns first",
                first,
            )
        return content
