"""Where puzz.link's boxes are not ours."""

import math

from puzzles.pencil import Pencil


def other_boxes(puzzle: Pencil) -> str | None:
    """puzz.link cuts a grid into squares whatever its size, except at 6. Below 4, boxes add no rule."""
    name, size = puzzle.genre.name, puzzle.rows
    if not puzzle.digits == size == puzzle.columns:
        return f"on puzz.link, a {name} is square and has as many numbers as rows"
    if size in (2, 3, 6) or math.isqrt(size) ** 2 == size:
        return None
    return f"puzz.link gives a {name} of size {size} other boxes; it has ours at square sizes and at 6"
