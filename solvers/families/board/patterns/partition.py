"""Partitions of the tiles into patterns, for each size of pattern database."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solvers.families.board.patterns.orders import SLOTS
from solvers.families.board.position import Frame

_MOST_CELLS = 30
# Tables that are built in a moment, in a second, and the largest that fit in well under a gigabyte.
_MOST_STATES = (30_000_000, 150_000_000, 600_000_000)


@dataclass(frozen=True)
class Pattern:
    """The tiles whose homes are `homes`."""

    frame: Frame
    homes: tuple[int, ...]


class Split(NamedTuple):
    """The last `loners` tiles stand alone, and the others form `groups` patterns of nearly one size."""

    groups: int
    loners: int = 0

    def patterns(self, frame: Frame) -> list[Pattern]:
        homes = [cell for cell in range(frame.cells) if cell != frame.blank_home]
        loners = [[homes.pop()] for _ in range(self.loners)]
        groups = _halved(homes, self.groups, frame.columns)
        return [Pattern(frame, tuple(sorted(group))) for group in groups + loners]

    def sizes(self, frame: Frame) -> list[int]:
        return [len(pattern.homes) for pattern in self.patterns(frame)]

    def states(self, frame: Frame) -> int:
        return sum(math.perm(frame.cells, size) for size in self.sizes(frame))


def splits(frame: Frame) -> list[Split]:
    """From weakest to strongest. On 4x4 they are 5-5-5, 7-7-1 and 7-8."""
    if frame.columns == 1 or frame.cells > _MOST_CELLS:
        return []

    def pairs_together(split: Split) -> int:
        return sum(math.comb(size, 2) for size in split.sizes(frame))

    states = {split: split.states(frame) for split in _candidates(frame)}
    affordable = ([split for split in states if states[split] <= most] for most in _MOST_STATES)
    return list(dict.fromkeys(max(choice, key=pairs_together) for choice in affordable))


def _candidates(frame: Frame) -> Iterator[Split]:
    for loners in (0, 1):
        grouped = frame.cells - 1 - loners
        for groups in range(math.ceil(grouped / SLOTS), grouped):
            yield Split(groups, loners)


def _halved(cells: list[int], count: int, width: int) -> list[list[int]]:
    """Split cells into `count` compact groups of nearly one size, by halving across the longer side.

    Compact patterns give better bounds, since tiles whose homes are close hinder each other most.
    """
    if count == 1:
        return [cells]
    wide = len({cell % width for cell in cells}) > len({cell // width for cell in cells})
    cells = sorted(cells, key=lambda cell: (cell % width if wide else 0, cell))
    half = count // 2
    cut = len(cells) * half // count
    return _halved(cells[:cut], half, width) + _halved(cells[cut:], count - half, width)
