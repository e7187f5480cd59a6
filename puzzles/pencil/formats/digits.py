"""The cells of a square grid with boxes, as people write them."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from puzzles.errors import PuzzleError, warn
from puzzles.pencil.genre import Genre
from puzzles.pencil.geometry import grid_cells
from puzzles.pencil.values import Pencil

EMPTY_MARKS = frozenset(["", *".0-_*"])
_SYMBOLS = "0123456789ABCDEFGHIJKLMNOP"


def puzzle_of(genre: Genre, marks: Sequence[str], lines: Sequence[int], name: str = "") -> Pencil:
    """`marks` has one for each cell, in reading order. `lines` has each row's line in the file."""
    side = math.isqrt(len(marks))
    tokens = _tokens(side, _counts_from_zero(marks, lines[0]))
    clues = {}
    for cell, mark in zip(grid_cells(side, side), marks, strict=True):
        if token := tokens.get(mark):
            clues[cell] = token
        elif mark not in EMPTY_MARKS:
            raise PuzzleError(
                f"{mark[:20]!r} in column {cell[1] + 1} is not a mark of a {side}x{side} {genre.name}",
                lines[cell[0]],
            )
    return Pencil(genre, side, side, {"clues": clues}, name=name)


@cache
def _tokens(side: int, from_zero: bool) -> dict[str, str]:
    """The number that each mark stands for."""
    symbols = _SYMBOLS if from_zero else _SYMBOLS[1:]
    tokens = {symbol: str(number) for number, symbol in enumerate(symbols[:side], 1)}
    tokens |= {symbol.lower(): token for symbol, token in tokens.items()}
    return tokens | {str(number): str(number) for number in range(10, side + 1)}


def _counts_from_zero(marks: Sequence[str], line: int) -> bool:
    """Whether 0 is a digit, and no empty cell. That happens where letters follow the digits."""
    side = math.isqrt(len(marks))
    if side < 10 or "0" not in marks:
        return False
    counts = Counter(mark.upper() for mark in marks)
    has_gaps = any(counts[mark] for mark in EMPTY_MARKS - {"0"})
    has_letters = any(counts[letter] for letter in _SYMBOLS[10:])
    last = _SYMBOLS[side : side + 1]
    if not has_gaps and (counts[last] or counts["0"] > side or not has_letters):
        return False
    is_full = all(counts[symbol] == side for symbol in _SYMBOLS[:side])
    has_numbers = any(len(mark) > 1 for mark in counts)
    if counts[last] or counts["0"] > side or has_numbers or not (has_gaps or is_full):
        raise PuzzleError(
            "0 may be a digit here, or an empty cell; write . for each empty cell, "
            f"and either 1 to {last} or 0 to {_SYMBOLS[side - 1]}",
            line,
        )
    warn(f"0 to {_SYMBOLS[side - 1]} are shown as 1 to {side}")
    return True
