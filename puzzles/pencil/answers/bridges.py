"""Answers that are straight lines from clue to clue."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from puzzles.errors import PuzzleError
from puzzles.pencil.answers.layer import Entries, strange
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.geometry import Cell, Edge, cell_name
from puzzles.pencil.marks import Mark
from puzzles.pencil.values import Pencil

_ACROSS, _DOWN = {"1": 1, "2": 2}, {"a": 1, "b": 2}
_NO_BRIDGE = "-.xX#"


def water(ends: Edge) -> list[Cell]:
    """The cells under a bridge."""
    (top, left), (bottom, right) = ends
    return [(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)][1:-1]


def steps_of(ends: Edge) -> list[Edge]:
    """A straight line, from neighbour to neighbour."""
    return list(pairwise([ends[0], *water(ends), ends[1]]))


class Bridges(Lines):
    """Each clue is an island."""

    sentence = (
        "The circles are islands. Join them by straight bridges, across or down, at most two to a pair."
    )
    grid = "none"
    most = 2
    misdrawn = "this is no bridge"

    def points(self, puzzle: Pencil) -> list[Cell]:
        return list(puzzle.clues)

    def edges(self, puzzle: Pencil) -> list[Edge]:
        """Each two islands that face each other."""
        across = [(a, b) for a, b in pairwise(puzzle.clues) if a[0] == b[0]]
        by_column = sorted(puzzle.clues, key=lambda cell: cell[::-1])
        return across + [(a, b) for a, b in pairwise(by_column) if a[1] == b[1]]

    def joined(self, puzzle: Pencil, steps: Collection[Edge]) -> list[Edge]:
        left = Counter(steps)
        bridges = []
        for ends in self.edges(puzzle):
            while all(left[step] for step in steps_of(ends)):
                left.subtract(steps_of(ends))
                bridges.append(ends)
        return [*bridges, *left.elements()]

    def through(self, puzzle: Pencil, steps: Collection[Edge]) -> list[Edge]:
        taken = set(steps)
        return [ends for ends in self.edges(puzzle) if taken.intersection(steps_of(ends))]

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        """The water under a bridge has 1 or 2 if that runs across, and a or b if it runs down."""
        unused = {}
        for cell, (token, line) in tokens.items():
            if token in _ACROSS | _DOWN and cell not in puzzle.clues:
                unused[cell] = line
            elif not (token in tuple(_NO_BRIDGE) or self.is_clue(puzzle, cell, token)):
                raise strange(puzzle, token, line)
        for a, b in self.edges(puzzle):
            times = _ACROSS if a[0] == b[0] else _DOWN
            under = water((a, b))
            counts = {times.get(tokens[cell][0], 0) for cell in under if cell in tokens}
            if len(counts) != 1:
                continue
            (count,) = counts
            yield from (Mark(a, to=b) for _ in range(count))
            if count < self.most:
                yield Mark(a, count, b)
            if count:
                unused = {cell: line for cell, line in unused.items() if cell not in under}
        for cell, line in unused.items():
            raise PuzzleError(f"the bridge at {cell_name(cell)} does not join two islands", line)
