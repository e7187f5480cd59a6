"""Answers to pencil puzzles, from JSON and from token grids."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.pencil.marks import Mark, answer_of, contradiction
from puzzles.pencil.rules import takes_none
from puzzles.pencil.text import SPELLINGS, grid_of, token_rows
from puzzles.pencil.values import STEPS, WALL, Answer, Cell, Edge, Pencil
from puzzles.solution import cell_list

_OPEN = "?"
_EMPTY = ("-", ".")
_MARKS = {"akari": "oO*", "tents": "oO*", "starbattle": "xX*#", "yajilin": "xX#"}
_SHADED = "xX#LITS"
# In these a clue's cell is never marked, so the ? or # of a clue can only be that clue.
_CLEAR_CLUES = ("nurikabe", "kuromasu", "yajilin", "akari", "tents")
# In these 0 is no value, and people write it for a cell that is open.
_NO_ZERO = ("sudoku", "killer", "jigsaw", "kakuro", "kenken", "fillomino", "skyscrapers")


def from_json(puzzle: Pencil, data: Any) -> Answer:
    genre = puzzle.genre
    keys = ["cells"] if genre.kind != "lines" else ["lines", *["cells"] * genre.shades]
    partial_keys = ["at_most"] if genre.kind == "lines" else []
    if genre.on_corners:
        partial_keys += ["inside", "outside"]
    if not isinstance(data, dict) or not data.keys() <= {*keys, *partial_keys} or not data:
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
    extra = puzzle.genre.on_corners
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
    genre, rows = puzzle.genre, _picture(text, (puzzle.rows, puzzle.columns))
    tokens: dict[Cell, tuple[str, int]] = {}
    for cell, token, line in grid_of(rows, puzzle.rows, puzzle.columns):
        is_wall = genre.name == "akari" and cell in puzzle.clues and token in ("x", WALL)
        if is_wall or (genre.name in _CLEAR_CLUES and _is_clue(puzzle, cell, token)):
            tokens[cell] = "-", line
        elif token != _OPEN:
            tokens[cell] = token, line
    if genre.kind in ("numbers", "regions"):
        marks = _values(puzzle, tokens)
    elif genre.name == "hashi":
        marks = _bridges(puzzle, tokens)
    elif genre.kind != "lines":
        marks = (Mark(cell, int(marked)) for cell, marked in _marked(puzzle, tokens).items())
    elif genre.on_corners:
        marks = _outline(puzzle, _marked(puzzle, tokens))
    else:
        marks = _ways_out(puzzle, tokens)
    return from_marks(puzzle, list(marks))


def _is_clue(puzzle: Pencil, cell: Cell, token: str) -> bool:
    return puzzle.clues.get(cell) in (token, SPELLINGS.get(puzzle.genre.name, {}).get(token.lower(), token))


def _is_mark(puzzle: Pencil, token: str) -> bool:
    return len(token) == 1 and token in _MARKS.get(puzzle.genre.name, _SHADED)


def _strange(puzzle: Pencil, token: str, line: int) -> PuzzleError:
    return PuzzleError(f"{token[:20]!r} is not a mark of an answer to {puzzle.genre.name}", line)


def _values(puzzle: Pencil, tokens: Mapping[Cell, tuple[str, int]]) -> Iterator[Mark]:
    """Numbers, or the labels of regions."""
    has_zero = puzzle.genre.name not in _NO_ZERO or puzzle.setting("tallest", puzzle.rows) < puzzle.rows
    labels: dict[str, int] = {}
    for cell, (token, line) in tokens.items():
        if token in _EMPTY or (takes_none(puzzle, cell) and token in (WALL, puzzle.clues[cell])):
            continue
        if puzzle.genre.kind == "regions":
            yield Mark(cell, labels.setdefault(token, len(labels)))
        elif not (token.isdecimal() and len(token) < 9):
            raise PuzzleError(f"{token[:20]!r} is not a number", line)
        elif int(token) or has_zero:
            yield Mark(cell, int(token))


def _marked(puzzle: Pencil, tokens: Mapping[Cell, tuple[str, int]]) -> dict[Cell, bool]:
    """In a whole answer, a clue that is left standing is a cell with no mark."""
    is_whole = len(tokens) == len(puzzle.cells)
    for cell, (token, line) in tokens.items():
        if _is_mark(puzzle, token) or token in _EMPTY:
            continue
        if not _is_clue(puzzle, cell, token):
            raise _strange(puzzle, token, line)
        if not is_whole:
            raise PuzzleError(
                f"write - in place of the clue at {list(cell)} if its cell has no mark, or ? if it is open",
                line,
            )
    return {cell: _is_mark(puzzle, token) for cell, (token, _) in tokens.items()}


def _ways_out(puzzle: Pencil, tokens: Mapping[Cell, tuple[str, int]]) -> Iterator[Mark]:
    """A cell has no line but those that it names. One way alone may be a line that is half drawn."""
    lines: set[Edge] = set()
    for cell, (token, line) in tokens.items():
        if token == puzzle.clues.get(cell):
            continue
        ways = set() if _is_mark(puzzle, token) or token in _EMPTY else set(token)
        if not ways <= STEPS.keys():
            raise _strange(puzzle, token, line)
        if puzzle.genre.shades:
            yield Mark(cell, int(_is_mark(puzzle, token)))
        for way, (down, across) in STEPS.items():
            other = cell[0] + down, cell[1] + across
            if way in ways:
                lines.add((min(cell, other), max(cell, other)))
            elif len(ways) != 1 and other in puzzle:
                yield Mark(cell, 0, other)
    yield from (Mark(a, to=b) for a, b in lines)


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


def _outline(puzzle: Pencil, inside: Mapping[Cell, bool]) -> Iterator[Mark]:
    for (r, c), is_inside in inside.items():
        yield Mark((r, c), "inside" if is_inside else "outside")
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        others = [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]
        for (a, b), other in zip(pairwise(corners), others, strict=True):
            if is_inside and (inside.get(other) is False or other not in puzzle):
                yield Mark(a, to=b)


def _bridges(puzzle: Pencil, tokens: Mapping[Cell, tuple[str, int]]) -> Iterator[Mark]:
    """The water under a bridge has 1 or 2 if that runs across, and a or b if it runs down."""
    unused = {}
    for cell, (token, line) in tokens.items():
        if token in ("1", "2", "a", "b") and cell not in puzzle.clues:
            unused[cell] = line
        elif not (token in _EMPTY or _is_mark(puzzle, token) or _is_clue(puzzle, cell, token)):
            raise _strange(puzzle, token, line)
    for a, b, between in spans(puzzle):
        times = {"1": 1, "2": 2} if a[0] == b[0] else {"a": 1, "b": 2}
        counts = {times.get(tokens[cell][0], 0) for cell in between if cell in tokens}
        if len(counts) == 1:
            (count,) = counts
            yield from [Mark(a, to=b)] * count
            if count < 2:
                yield Mark(a, count, b)
            for cell in between:
                if count:
                    unused.pop(cell, None)
    for cell, line in unused.items():
        raise PuzzleError(f"the bridge at {list(cell)} does not join two islands", line)


def spans(puzzle: Pencil) -> Iterator[tuple[Cell, Cell, list[Cell]]]:
    """Each two islands that face each other, and the water between them."""
    for axis in (0, 1):
        for a, b in pairwise(sorted(puzzle.clues, key=lambda cell: (cell[axis], cell))):
            if a[axis] == b[axis]:
                steps = range(1, sum(b) - sum(a))
                yield a, b, [(a[0] + step * axis, a[1] + step * (1 - axis)) for step in steps]
