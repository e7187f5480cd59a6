"""A pencil puzzle in the terminal."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from puzzles.pencil.geometry import Cell, Edge, Point, border, middle
from puzzles.pencil.values import Answer, Pencil

# By the sum of a joint's arms: 1 to the right, 2 to the left, 4 down and 8 up.
_JOINTS = " ───│┌┐┬│└┘┴│├┤┼"
_EMPTY = "·"


def draw(puzzle: Pencil, answer: Answer | None) -> Text:
    words: dict[Point, str] = {middle(cell): _EMPTY for cell in puzzle.cells}
    for layer in puzzle.layers:
        words |= layer.words(puzzle)
    if answer:
        words |= {middle(cell): word for cell, word in puzzle.genre.answer.shown(puzzle, answer).items()}
    widest = max(len(word) for token in ["", *puzzle.margins.values()] for word in token.split(","))
    step = (max(3, widest, *map(len, words.values())) | 1) + 1
    canvas = _Canvas(puzzle, step)
    for ends, times in _strokes(puzzle, answer):
        canvas.stroke(*ends, times)
    canvas.join()
    for point, word in words.items():
        canvas.write(point, word)
    lines = [line.rstrip() for line in _with_margins(puzzle, canvas.lines(), step)]
    lines += [line for layer in puzzle.layers if layer.repeats for line in layer.write(puzzle)]
    return Text("\n".join(lines))


def _strokes(puzzle: Pencil, answer: Answer | None) -> Iterator[tuple[tuple[Point, Point], int]]:
    """The frame, the borders and the answer's lines, each with the number of times that it is drawn."""
    layer = puzzle.genre.answer
    borders = {each for clues in puzzle.layers for each in clues.borders(puzzle)}
    if answer:
        borders.update(layer.borders(puzzle, answer))
    if not layer.on_corners:
        borders.update(_frame(puzzle))
    yield from ((border(*pair), 1) for pair in borders)
    for (a, b), times in Counter(answer.edges if answer else ()).items():
        yield ((a, b) if layer.on_corners else (middle(a), middle(b))), times


def _frame(puzzle: Pencil) -> Iterator[Edge]:
    for row in range(puzzle.rows):
        yield from (((row, column - 1), (row, column)) for column in (0, puzzle.columns))
    for column in range(puzzle.columns):
        yield from (((row - 1, column), (row, column)) for row in (0, puzzle.rows))


class _Canvas:
    """A cell is two lines high, and `step` characters wide."""

    def __init__(self, puzzle: Pencil, step: int) -> None:
        self._step = step
        self._marks = [[" "] * (step * puzzle.columns + 1) for _ in range(2 * puzzle.rows + 1)]
        self._arms: Counter[Cell] = Counter()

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

    def write(self, point: Point, word: str) -> None:
        y, x = self._place(point)
        start = max(0, x - len(word) // 2)
        if word != _EMPTY or self._marks[y][start] == " ":
            self._marks[y][start : start + len(word)] = word

    def lines(self) -> list[str]:
        return ["".join(row) for row in self._marks]


def _with_margins(puzzle: Pencil, lines: list[str], step: int) -> Iterator[str]:
    def clue(side: str, index: int) -> str:
        return puzzle.margins.get((side, index), "").replace(",", " ")

    def across(words: list[str]) -> str:
        return " " * (indent + 1) + " ".join(word.center(step - 1) for word in words)

    indent = max(len(clue("left", row)) for row in range(puzzle.rows))
    if indent:
        indent += 1
    tops = [clue("top", column).split() for column in range(puzzle.columns)]
    for depth in range(max(map(len, tops)), 0, -1):
        yield across([top[-depth] if len(top) >= depth else "" for top in tops])
    for y, line in enumerate(lines):
        left, right = (clue(side, y // 2) if y % 2 else "" for side in ("left", "right"))
        yield f"{(left and left + ' ').rjust(indent)}{line} {right}"
    bottoms = [clue("bottom", column) for column in range(puzzle.columns)]
    if any(bottoms):
        yield across(bottoms)
