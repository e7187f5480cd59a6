"""A pencil puzzle's mirror images."""

import math
from dataclasses import replace

from puzzles.pencil.values import Pencil

_OPPOSITES = (
    {"top": "bottom", "bottom": "top", "n": "s", "s": "n"},
    {"left": "right", "right": "left", "w": "e", "e": "w"},
)
_TRANSPOSED = {"top": "left", "left": "top", "bottom": "right", "right": "bottom"}

_TRANSPOSED_MARKS = {"yajilin": str.maketrans("nswe", "wens"), "galaxies": str.maketrans(">v", "v>")}


def images(puzzle: Pencil) -> list[Pencil]:
    """The puzzle, and each turned or mirrored one that has the same rules."""
    found, name = [puzzle], puzzle.genre.name
    if not puzzle.genre.symmetric:
        return found
    if name not in ("sudoku", "killer") or math.isqrt(puzzle.rows) ** 2 == puzzle.rows:
        found.append(transposed(puzzle))
    # A kakuro's sums stand above their runs, or on the left.
    for axis in (0, 1) if name != "kakuro" else ():
        found += [mirrored(image, axis) for image in found]
    return found


def transposed(puzzle: Pencil) -> Pencil:
    marks = _TRANSPOSED_MARKS.get(puzzle.genre.name, {})
    clues = {
        (c, r): "\\".join(token.translate(marks).split("\\")[::-1]) for (r, c), token in puzzle.clues.items()
    }
    return replace(
        puzzle,
        rows=puzzle.columns,
        columns=puzzle.rows,
        clues=clues,
        margins={(_TRANSPOSED[side], place): token for (side, place), token in puzzle.margins.items()},
        regions={(c, r): region for (r, c), region in puzzle.regions.items()},
        walls={(a[::-1], b[::-1]) for a, b in puzzle.walls},
    )


def mirrored(puzzle: Pencil, axis: int) -> Pencil:
    """Top for bottom on axis 0, and left for right on axis 1."""
    last, opposite = (puzzle.rows, puzzle.columns)[axis] - 1, _OPPOSITES[axis]

    def image(cell: tuple[int, int], between: bool = False) -> tuple[int, int]:
        flipped = last - cell[axis] - between
        return (cell[0], flipped) if axis else (flipped, cell[1])

    clues = {}
    for cell, token in puzzle.clues.items():
        is_between = puzzle.genre.name == "galaxies" and token in ("v+", ">+")[axis]
        is_arrow = puzzle.genre.name == "yajilin"
        clues[image(cell, is_between)] = (
            token[:-1] + opposite.get(token[-1], token[-1]) if is_arrow else token
        )
    margins = {}
    for (side, place), token in puzzle.margins.items():
        if side not in opposite:
            margins[side, last - place] = token
        elif opposite[side] in puzzle.genre.sides:
            margins[opposite[side], place] = token
        else:
            margins[side, place] = ",".join(reversed(token.split(",")))
    regions = {image(cell): region for cell, region in puzzle.regions.items()}
    walls = {(image(a), image(b)) for a, b in puzzle.walls}
    return replace(puzzle, clues=clues, margins=margins, regions=regions, walls=walls)
