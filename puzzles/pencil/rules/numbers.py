"""The rules of the genres whose answer is a number in each cell."""

import math
from collections.abc import Iterable
from itertools import groupby, takewhile

from puzzles.pencil.rules import Faults, counted, from_side, groups, lines_of, look, marked_cells, unless
from puzzles.pencil.values import WALL, Answer, Cell, Pencil


def _different(answer: Answer, cells: Iterable[Cell], house: str) -> Faults:
    seen = set()
    for cell in cells:
        yield from unless(
            answer.values[cell] not in seen, f"a {house} has two of {answer.values[cell]}", cell
        )
        seen |= {answer.values[cell]} - {0}


def _latin(puzzle: Pencil, answer: Answer, digits: range, givens: bool = True) -> Faults:
    for cell, value in answer.values.items():
        yield from unless(value in digits, f"{value} is not from {digits[0]} to {digits[-1]}", cell)
        yield from unless(
            not givens or puzzle.numbers.get(cell, value) == value, "a given number is changed", cell
        )
    for line in lines_of(puzzle):
        yield from _different(answer, line, "row" if line[0][0] == line[-1][0] else "column")


def sudoku(puzzle: Pencil, answer: Answer) -> Faults:
    """Each row, column and box has each digit once."""
    size = puzzle.rows
    yield from _latin(puzzle, answer, range(1, size + 1), givens=not puzzle.regions)
    height = max(side for side in range(1, size + 1) if size % side == 0 and side * side <= size)
    boxes: dict[Cell, list[Cell]] = {}
    for row, column in puzzle.cells:
        boxes.setdefault((row // height, column * height // size), []).append((row, column))
    for box in boxes.values():
        yield from _different(answer, box, "box")


def killer(puzzle: Pencil, answer: Answer) -> Faults:
    """Each row, column and box has each digit once. A cage's digits differ, and add up to its clue."""
    yield from sudoku(puzzle, answer)
    for cage in puzzle.rooms:
        yield from _different(answer, cage, "cage")
        yield from counted(puzzle, cage[0], sum(answer.values[cell] for cell in cage), "as its sum")


def jigsaw(puzzle: Pencil, answer: Answer) -> Faults:
    """Each row, column and region has each digit once."""
    yield from _latin(puzzle, answer, range(1, puzzle.rows + 1))
    for room in puzzle.rooms:
        yield from _different(answer, room, "region")


def kakuro(puzzle: Pencil, answer: Answer) -> Faults:
    """Each run has different digits from 1 to 9, which add up to the clue above it or on its left."""
    for cell, value in answer.values.items():
        yield from unless(1 <= value <= 9, f"{value} is not a digit from 1 to 9", cell)
    for line in lines_of(puzzle):
        for is_run, cells in groupby(line, answer.values.__contains__):
            yield from _different(answer, cells, "run") if is_run else ()
    for cell, token in puzzle.clues.items():
        for total, way in zip(token.split("\\"), "se", strict=False):
            found = sum(
                map(answer.values.__getitem__, takewhile(answer.values.__contains__, look(puzzle, cell, way)))
            )
            yield from unless(total in ("", WALL, str(found)), f"the sum is {found}, not {total}", cell)


def kenken(puzzle: Pencil, answer: Answer) -> Faults:
    """Each row and column has each digit once. A cage's digits give its number by its operation."""
    yield from _latin(puzzle, answer, range(1, puzzle.rows + 1), givens=False)
    for cell, token in puzzle.clues.items():
        *rest, largest = sorted(answer.values[each] for each in puzzle.rooms[puzzle.regions[cell]])
        results = {
            "+": largest + sum(rest),
            "-": largest - sum(rest),
            "*": largest * math.prod(rest),
            "/": largest / math.prod(rest),
        }
        allowed = [results[token[-1]]] if token[-1] in results else results.values()
        yield from unless(int(token.rstrip("+-*/")) in allowed, f"the cage does not give {token}", cell)


def skyscrapers(puzzle: Pencil, answer: Answer) -> Faults:
    """Each row and column has each height once. A clue counts the towers seen from there."""
    size, tallest = puzzle.rows, puzzle.setting("tallest", puzzle.rows)
    yield from _latin(puzzle, answer, range(tallest + 1))
    diagonals = [[(n, n) for n in range(size)], [(n, size - 1 - n) for n in range(size)]] * puzzle.setting(
        "diagonals", 0
    )
    for line in lines_of(puzzle) + diagonals:
        heights = sorted(filter(None, map(answer.values.get, line)))
        yield from unless(heights == list(range(1, tallest + 1)), "a line lacks a height", line[0])
    for (side, place), token in puzzle.margins.items():
        heights = [answer.values[cell] for cell in from_side(puzzle, side, place)]
        seen = sum(height > max(heights[:before], default=0) for before, height in enumerate(heights))
        if seen != int(token):
            yield f"the {token} on the {side}, at place {place}, sees {seen}"


def fillomino(puzzle: Pencil, answer: Answer) -> Faults:
    """Equal numbers that touch form a region of just that many cells."""
    for cell, value in answer.values.items():
        yield from counted(puzzle, cell, value, "written over it")
        yield from unless(value <= puzzle.setting("largest", value), "a region is too large", cell)
    for a, b in sorted(puzzle.walls):
        yield from unless(answer.values[a] != answer.values[b], "a region crosses a wall", a)
    for value in sorted(set(answer.values.values())):
        for group in groups(marked_cells(answer, value)):
            yield from unless(len(group) == value, f"a region of {value}s has {len(group)} cells", group[0])
