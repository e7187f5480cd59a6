import math
from itertools import product

from encoders.pencil.houses import Houses
from encoders.pencil.rules.numbers import Distinct
from encoders.pencil.variants.extra import shaded_area
from puzzles.errors import PuzzleError
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Figure
from puzzles.pencil.keys import Switch
from puzzles.pencil.rule import Place


def _windows(puzzle: Pencil) -> list[Place]:
    side = math.isqrt(puzzle.rows)
    if not side * side == puzzle.rows == puzzle.columns:
        raise PuzzleError("windoku needs a grid of 4x4, 9x9 or 16x16; for other areas, write 'extra:' lines")
    corners = product(range(1, puzzle.rows - side, side + 1), repeat=2)
    return [
        Place(f"window {number}", tuple(product(range(top, top + side), range(left, left + side))))
        for number, (top, left) in enumerate(corners, 1)
    ]


def _draw(puzzle: Pencil) -> list[Figure]:
    return [figure for window in _windows(puzzle) for figure in shaded_area(window.cells)]


VARIANT = Switch("windoku", Distinct(Houses("green area", _windows)), draw=_draw)
