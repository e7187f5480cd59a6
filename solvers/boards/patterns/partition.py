"""Which tiles go together, and which sizes of table a board is worth."""

from __future__ import annotations

import math
from dataclasses import dataclass

from solvers.boards.position import Frame

_MOST_CELLS = 30
_MOST_TILES = 8
# Tables come in two sizes: those built in a moment, and the largest that fit in well under a gigabyte.
_MOST_STATES = (30_000_000, 600_000_000)


@dataclass(frozen=True)
class Pattern:
    """The tiles whose homes are `homes`."""

    frame: Frame
    homes: tuple[int, ...]

    @property
    def states(self) -> int:
        return math.perm(self.frame.cells, len(self.homes))


def pattern_counts(frame: Frame) -> list[int]:
    """Into how many patterns to cut the tiles, for each size of table."""
    if frame.columns == 1 or frame.cells > _MOST_CELLS:
        return []
    counts = range(math.ceil((frame.cells - 1) / _MOST_TILES), frame.cells)
    fewest = {next(count for count in counts if states(frame, count) <= most) for most in _MOST_STATES}
    return sorted(fewest, reverse=True)


def states(frame: Frame, count: int) -> int:
    return sum(pattern.states for pattern in partition(frame, count))


def partition(frame: Frame, count: int) -> list[Pattern]:
    homes = [cell for cell in range(frame.cells) if cell != frame.blank_home]
    return [Pattern(frame, tuple(sorted(group))) for group in _halved(homes, count, frame.columns)]


def _halved(cells: list[int], count: int, width: int) -> list[list[int]]:
    """Compact groups of nearly one size, since tiles that live close together hinder each other most."""
    if count == 1:
        return [cells]
    wide = len({cell % width for cell in cells}) > len({cell // width for cell in cells})
    cells = sorted(cells, key=lambda cell: (cell % width if wide else 0, cell))
    half = count // 2
    cut = len(cells) * half // count
    return _halved(cells[:cut], half, width) + _halved(cells[cut:], count - half, width)
