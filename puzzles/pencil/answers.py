"""Answers to pencil puzzles, from JSON and from token grids."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.pencil.text import grid_of, token_rows
from puzzles.pencil.values import STEPS, Answer, Cell, Pencil
from puzzles.solution import cell_list

_MARKS = {"akari": "o*", "tents": "o*", "starbattle": "x*#", "yajilin": "x#"}
_SHADED = "x#LITS"
# In these a clue's cell is never shaded, so the ? or # of a clue can only be that clue.
_CLEAR_CLUES = ("nurikabe", "kuromasu", "yajilin")


def from_json(puzzle: Pencil, data: Any) -> Answer:
    genre = puzzle.genre
    keys = ["cells"] if genre.kind != "lines" else ["lines", *["cells"] * genre.shades]
    if not isinstance(data, dict) or not data.keys() <= set(keys) or not data:
        raise PuzzleError(f"write an answer to this {genre.name} as an object with {' and '.join(keys)}")
    rows = data.get("cells", [[None] * puzzle.columns] * puzzle.rows)
    if (
        not isinstance(rows, list)
        or [isinstance(row, list) and len(row) for row in rows] != [puzzle.columns] * puzzle.rows
    ):
        raise PuzzleError(f"cells needs {puzzle.rows} rows of {puzzle.columns}")
    values = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row) if value is not None}
    for cell, value in values.items():
        if type(value) is not int or (genre.kind not in ("numbers", "regions") and value not in (0, 1)):
            raise PuzzleError(f"{value!r:.20} at {list(cell)} is not a value of {genre.name}")
    lines = cell_list(data.get("lines", []), 4, "[[row, column, row, column], ...]")
    return with_lines(puzzle, values, [((a, b), (c, d)) for a, b, c, d in lines])


def with_lines(puzzle: Pencil, values: Mapping[Cell, Any], lines: list[tuple[Cell, Cell]]) -> Answer:
    extra = puzzle.genre.on_corners
    for row, column in (end for ends in lines for end in ends):
        if not (0 <= row < puzzle.rows + extra and 0 <= column < puzzle.columns + extra):
            raise PuzzleError(f"a line ends outside the puzzle, at {[row, column]}")
    return Answer.of(puzzle, values, lines)


def from_tokens(puzzle: Pencil, text: str) -> Answer:
    """As collections write them, with or without the line of sizes. `?` is a cell that is still open."""
    genre, rows = puzzle.genre, _picture(text, (puzzle.rows, puzzle.columns))
    tokens: dict[Cell, tuple[str, int]] = {}
    for cell, token, line in grid_of(rows, puzzle.rows, puzzle.columns):
        if genre.name in _CLEAR_CLUES and token == puzzle.clues.get(cell):
            tokens[cell] = "-", line
        elif token != "?":
            tokens[cell] = token, line
    values: dict[Cell, Any] = {}
    lines: set[tuple[Cell, Cell]] = set()
    for cell, (token, line) in tokens.items():
        is_marked = len(token) == 1 and token in _MARKS.get(genre.name, _SHADED)
        if genre.kind in ("numbers", "regions"):
            if token not in "-.#" and genre.kind == "numbers" and not (token.isdecimal() and len(token) < 9):
                raise PuzzleError(f"{token[:20]!r} is not a number", line)
            values[cell] = None if token in "-.#" else token
            continue
        values[cell] = is_marked
        if genre.kind == "lines" and set(token) <= set(STEPS):
            others = [(cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]) for way in token]
            lines.update((min(cell, other), max(cell, other)) for other in others)
        elif not (
            is_marked or token in "-." or cell in puzzle.clues or (genre.name == "hashi" and token in "12ab")
        ):
            raise PuzzleError(f"{token[:20]!r} is not a mark of an answer to {genre.name}", line)
    if genre.name == "hashi":
        return with_lines(
            puzzle, {}, list(_bridges(puzzle, {cell: token for cell, (token, _) in tokens.items()}))
        )
    return with_lines(puzzle, values, list(_outline(puzzle, values)) if genre.on_corners else sorted(lines))


def _picture(text: str, size: tuple[int, int] | None = None) -> list[tuple[int, list[str]]]:
    """Without any line of sizes. Where no row has a space, each character is a cell."""
    rows = token_rows(text)
    if not (size and size[1] == 1) and all(len(tokens) == 1 for _, tokens in rows):
        return [(number, list(tokens[0])) for number, tokens in rows]
    first, last = rows[0][1], rows[-1][1]
    # A first row of numbers may happen to read as the sizes of the rest.
    may_be_row = len(rows) == size[0] if size else len(first) == len(last)
    return rows[first[:2] == [str(len(rows) - 1), str(len(last))] and not may_be_row :]


def size_of(text: str) -> tuple[int, int]:
    """The rows and columns of an answer's picture."""
    rows = _picture(text)
    return len(rows), len(rows[0][1])


def _outline(puzzle: Pencil, inside: Mapping[Cell, bool]) -> Iterator[tuple[Cell, Cell]]:
    for r, c in filter(inside.get, inside):
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        for ends, other in zip(
            pairwise(corners), [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)], strict=True
        ):
            if inside.get(other) is False or other not in puzzle:
                yield ends


def _bridges(puzzle: Pencil, tokens: Mapping[Cell, str]) -> Iterator[tuple[Cell, Cell]]:
    """The water under a bridge has 1 or 2 if that runs across, and a or b if it runs down."""
    used = set()
    for axis, marks in ((0, "12"), (1, "ab")):
        islands = sorted(puzzle.clues, key=lambda cell: (cell[axis], cell))
        for a, b in pairwise(islands):
            water = [(a[0] + step * axis, a[1] + step * (1 - axis)) for step in range(1, sum(b) - sum(a))]
            for times, mark in enumerate(marks, 1):
                if a[axis] == b[axis] and {tokens.get(cell) for cell in water} == {mark}:
                    used.update(water)
                    yield from [(a, b)] * times
    for cell, token in tokens.items():
        if token in "12ab" and cell not in used and cell not in puzzle.clues:
            raise PuzzleError(f"the bridge at {list(cell)} does not join two islands")
