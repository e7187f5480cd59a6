"""Answers to pencil puzzles, from JSON and from token grids."""

from dataclasses import replace
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.pencil.marks import Mark, answer_of, contradiction
from puzzles.pencil.rows import Row, grid_of, token_rows
from puzzles.pencil.values import Answer, Pencil
from puzzles.solution import cell_list


def from_json(puzzle: Pencil, data: Any) -> Answer:
    genre, layer = puzzle.genre, puzzle.genre.answer
    if not isinstance(data, dict) or not data.keys() <= {*layer.json_keys, *layer.partial_keys} or not data:
        keys = " and ".join(layer.json_keys)
        raise PuzzleError(f"write an answer to this {genre.name} as an object with {keys}")
    rows = data.get("cells", [[None] * puzzle.columns] * puzzle.rows)
    if (
        not isinstance(rows, list)
        or [isinstance(row, list) and len(row) for row in rows] != [puzzle.columns] * puzzle.rows
    ):
        raise PuzzleError(f"cells needs {puzzle.rows} rows of {puzzle.columns}")
    values = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row) if value is not None}
    for cell, value in values.items():
        if type(value) is not int or not (layer.in_cells and layer.in_cells.can_show(value)):
            raise PuzzleError(f"{value!r:.20} at {list(cell)} is not a value of {genre.name}")
    lines = cell_list(data.get("lines", []), 4, "[[row, column, row, column], ...]")
    marks = [Mark(cell, value) for cell, value in values.items()]
    marks += [Mark((a, b), to=(c, d)) for a, b, c, d in lines]
    for a, b, c, d, most in cell_list(data.get("at_most", []), 5, "[[row, column, row, column, lines], ...]"):
        if most < 0:
            raise PuzzleError(f"at_most needs a number of lines, not {most}")
        marks.append(Mark((a, b), most, (c, d)))
    for side in ("inside", "outside"):
        marks += [Mark((r, c), side) for r, c in cell_list(data.get(side, []), 2, "[[row, column], ...]")]
    return from_marks(puzzle, marks)


def from_marks(puzzle: Pencil, marks: list[Mark]) -> Answer:
    extra = puzzle.genre.answer.on_corners
    for cell, _, to in marks:
        if to is None:
            if cell not in puzzle:
                raise PuzzleError(f"the cell {list(cell)} is outside the puzzle")
            continue
        for row, column in (cell, to):
            if not (0 <= row < puzzle.rows + extra and 0 <= column < puzzle.columns + extra):
                raise PuzzleError(f"a line ends outside the puzzle, at {[row, column]}")
    return answer_of(puzzle, marks)


def from_tokens(puzzle: Pencil, text: str) -> Answer:
    """A whole answer, in which the lines that are absent go without saying."""
    part = part_from_tokens(puzzle, text)
    if fault := contradiction(puzzle, part):
        raise PuzzleError(fault)
    return replace(part, at_most=(), inside=(), outside=())


def part_from_tokens(puzzle: Pencil, text: str) -> Answer:
    """As collections write them, with or without the line of sizes. `?` is a cell that is still open."""
    layer = puzzle.genre.answer
    rows = _picture(text, (puzzle.rows, puzzle.columns))
    tokens = {}
    for cell, token, line in grid_of(rows, puzzle.rows, puzzle.columns):
        if not layer.on_clues and layer.is_clue(puzzle, cell, token):
            tokens[cell] = "-", line
        elif token != "?":
            tokens[cell] = token, line
    return from_marks(puzzle, list(layer.read(puzzle, tokens)))


def size_of(text: str) -> tuple[int, int]:
    """The rows and columns of an answer's picture."""
    rows = _picture(text)
    return len(rows), len(rows[0].tokens)


def _picture(text: str, size: tuple[int, int] | None = None) -> list[Row]:
    """Without any line of sizes. Where no row has a space, each character is a cell."""
    rows = token_rows(text)
    if not (size and size[1] == 1) and all(len(row.tokens) == 1 for row in rows):
        return [Row(line, list(tokens[0])) for line, tokens in rows]
    first, last = rows[0].tokens, rows[-1].tokens
    # A first row of numbers may happen to read as the sizes of the rest.
    may_be_row = len(rows) == size[0] if size else len(first) == len(last)
    has_sizes = first[:2] == [str(len(rows) - 1), str(len(last))] and not may_be_row
    return rows[1:] if has_sizes else rows
