"""A pencil puzzle in the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from rich.text import Text

from puzzles.pencil.geometry import Cell, Edge, Point, border, grid_cells, middle
from puzzles.pencil.values import Answer, Pencil

# By the sum of a joint's arms: 1 to the right, 2 to the left, 4 down and 8 up.
_JOINTS = " ───│┌┐┬│└┘┴│├┤┼"
_EMPTY = "·"


def draw(puzzle: Pencil, answer: Answer | None) -> Text:
    return Text(drawn(puzzle, answer))


def drawn(puzzle: Pencil, answer: Answer | None, *, labelled: bool = False) -> str:
    """If it is `labelled`, its rows and columns have the names that steps call them by."""
    words: dict[Point, str] = {}
    for layer in puzzle.layers:
        words |= layer.words(puzzle)
    shown = puzzle.genre.answer.shown(puzzle, answer) if answer else {}
    is_full = _is_one_mark_a_cell(puzzle, shown, words)
    words = {} if is_full else words | {middle(cell): word for cell, word in shown.items()}
    widest = max(len(word) for token in ["", *puzzle.margins.values()] for word in token.split(","))
    step = (max(3, widest, *map(len, words.values())) | 1) + 1
    canvas = _ruled(puzzle.rows, puzzle.columns, step, _ruling(puzzle, answer))
    lines = canvas.filled_with(shown.values()) if is_full else canvas.lines_with(words)
    if labelled:
        lines = _with_labels(puzzle, lines, step)
    elif puzzle.margins:
        lines = list(_with_margins(puzzle, lines, step))
    lines = list(map(str.rstrip, lines))
    lines += [line for layer in puzzle.layers if layer.repeats for line in layer.write(puzzle)]
    return "\n".join(lines)


def _is_one_mark_a_cell(puzzle: Pencil, shown: Mapping[Cell, str], clues: Mapping[Point, str]) -> bool:
    """Whether an answer has one character for each cell, and so hides every clue. That is quick to draw."""
    if list(shown) != puzzle.cells or set(map(len, shown.values())) != {1}:
        return False
    return _middles(puzzle.rows, puzzle.columns).issuperset(clues)


@lru_cache(maxsize=1)
def _middles(rows: int, columns: int) -> frozenset[Point]:
    return frozenset(map(middle, grid_cells(rows, columns)))


class _Ruling(NamedTuple):
    """Neighbours with a border between them, and an answer's lines, each as often as it is drawn."""

    borders: tuple[Edge, ...]
    lines: tuple[Edge, ...]
    on_corners: bool


def _ruling(puzzle: Pencil, answer: Answer | None) -> _Ruling:
    layer = puzzle.genre.answer
    borders = [clues.borders(puzzle) for clues in puzzle.layers]
    if answer:
        borders.append(layer.borders(puzzle, answer))
    return _Ruling(tuple(chain(*borders)), tuple(answer.edges if answer else ()), layer.on_corners)


@lru_cache(maxsize=1)
def _ruled(rows: int, columns: int, step: int, ruling: _Ruling) -> "_Canvas":
    """The grid with no words yet. The puzzles of a list often share it."""
    canvas = _Canvas(rows, columns, step)
    borders = ruling.borders if ruling.on_corners else (*ruling.borders, *_frame(rows, columns))
    for pair in borders:
        canvas.stroke(*border(*pair), 1)
    for (a, b), times in Counter(ruling.lines).items():
        if ruling.on_corners:
            canvas.stroke(a, b, times)
        else:
            canvas.stroke(middle(a), middle(b), times)
    canvas.join()
    for cell in grid_cells(rows, columns):
        canvas.dot(middle(cell))
    return canvas


def _frame(rows: int, columns: int) -> Iterator[Edge]:
    for row in range(rows):
        yield from (((row, column - 1), (row, column)) for column in (0, columns))
    for column in range(columns):
        yield from (((row - 1, column), (row, column)) for row in (0, rows))


class _Canvas:
    """A cell is two lines high, and `step` characters wide."""

    def __init__(self, rows: int, columns: int, step: int) -> None:
        self._marks = [[" "] * (step * columns + 1) for _ in range(2 * rows + 1)]
        self._arms: Counter[Cell] = Counter()
        self._step = step
        self._middles = _middles(rows, columns)

    def _place(self, point: Point) -> Cell:
        return int(2 * point[0]), int(self._step * point[1])

    def stroke(self, start: Point, end: Point, times: int) -> None:
        (top, left), (bottom, right) = self._place(start), self._place(end)
        single, double = "─═" if top == bottom else "│║"
        for y in range(top, bottom + 1):
            for x in range(left, right + 1):
                self._marks[y][x] = single if times == 1 else double
        self._arms[top, left] |= 1 if top == bottom else 4
        self._arms[bottom, right] |= 2 if top == bottom else 8

    def join(self) -> None:
        for (y, x), arms in self._arms.items():
            self._marks[y][x] = _JOINTS[arms]

    def dot(self, point: Point) -> None:
        y, x = self._place(point)
        if self._marks[y][x] == " ":
            self._marks[y][x] = _EMPTY

    def filled_with(self, marks: Iterable[str]) -> list[str]:
        """With one character for each cell, in reading order."""
        return (self._form % tuple(marks)).split("\n")

    @cached_property
    def _form(self) -> str:
        return "\n".join(self.lines_with(dict.fromkeys(self._middles, "\0"))).replace("\0", "%s")

    def lines_with(self, words: Mapping[Point, str]) -> list[str]:
        """The canvas itself stays as it is."""
        rows = [row.copy() for row in self._marks]
        for point, word in words.items():
            y, x = self._place(point)
            if len(word) == 1:
                rows[y][x] = word
            else:
                start = max(0, x - len(word) // 2)
                rows[y][start : start + len(word)] = word
        return list(map("".join, rows))


def _with_labels(puzzle: Pencil, grid: list[str], step: int) -> list[str]:
    """They stand outside any clues of the margins."""
    lines = list(_with_margins(puzzle, grid, step))
    top = max(len(_margin(puzzle, "top", column).split()) for column in range(puzzle.columns))
    indent = _indent(puzzle)
    names = {top + 2 * row + 1: f"r{row + 1}" for row in range(puzzle.rows)}
    width = len(f"r{puzzle.rows} ")
    columns = "".join(f"c{column + 1}".center(step) for column in range(puzzle.columns))
    heading = " " * (width + indent) + columns
    return [heading, *(names.get(y, "").ljust(width) + line for y, line in enumerate(lines))]


def _margin(puzzle: Pencil, side: str, index: int) -> str:
    return puzzle.margins.get((side, index), "").replace(",", " ")


def _indent(puzzle: Pencil) -> int:
    """The room for the clues on the left."""
    widest = max(len(_margin(puzzle, "left", row)) for row in range(puzzle.rows))
    return widest + 1 if widest else 0


def _with_margins(puzzle: Pencil, lines: list[str], step: int) -> Iterator[str]:
    def across(words: list[str]) -> str:
        return " " * (indent + 1) + " ".join(word.center(step - 1) for word in words)

    indent = _indent(puzzle)
    tops = [_margin(puzzle, "top", column).split() for column in range(puzzle.columns)]
    for depth in range(max(map(len, tops)), 0, -1):
        yield across([top[-depth] if len(top) >= depth else "" for top in tops])
    for y, line in enumerate(lines):
        left, right = (_margin(puzzle, side, y // 2) if y % 2 else "" for side in ("left", "right"))
        yield f"{(left and left + ' ').rjust(indent)}{line} {right}"
    bottoms = [_margin(puzzle, "bottom", column) for column in range(puzzle.columns)]
    if any(bottoms):
        yield across(bottoms)
