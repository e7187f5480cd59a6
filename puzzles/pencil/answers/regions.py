"""Answers that cut the grid into regions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from puzzles.pencil.answers.layer import CellLayer, Entries
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.answers.playing import Playing
from puzzles.pencil.figures import PENCIL, Figure, Level, Stroke
from puzzles.pencil.geometry import Cell, Edge, border, cell_name, groups, inner_edges
from puzzles.pencil.layers.rooms import between
from puzzles.pencil.marks import Mark
from puzzles.pencil.rows import EMPTY
from puzzles.pencil.values import Answer, Pencil


def regions_of(answer: Answer) -> list[list[Cell]]:
    """The cells of each label."""
    regions: dict[int, list[Cell]] = {}
    for cell, label in answer.values.items():
        regions.setdefault(label, []).append(cell)
    return list(regions.values())


def _drawn(pairs: Iterable[Edge]) -> list[Figure]:
    return [Stroke(border(*pair), PENCIL, level=Level.BORDERS) for pair in pairs]


class Regions(CellLayer):
    """A cell's value is the label of its region, and each region is connected."""

    kind = "regions"
    grid = "dashed"
    sentence = "Cut the grid into regions, along its lines."

    def values(self, puzzle: Pencil, cell: Cell) -> range:
        return range(0 if cell in puzzle.blocked else len(puzzle.cells))

    def fault(self, puzzle: Pencil, answer: Answer) -> str | None:
        if cause := super().fault(puzzle, answer):
            return cause
        for region in regions_of(answer):
            if len(parts := groups(region)) > 1:
                return f"a region's cells are cut apart, at {cell_name(parts[1][0])}"
        return None

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        labels: dict[str, int] = {}
        for cell, (token, _) in tokens.items():
            if not (token in EMPTY or (cell in puzzle.blocked and self.is_clue(puzzle, cell, token))):
                yield Mark(cell, labels.setdefault(token, len(labels)))

    def borders(self, puzzle: Pencil, answer: Answer) -> Iterable[Edge]:
        return between(puzzle, answer.values)

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        return _drawn(self.borders(puzzle, answer))

    def playing(self, puzzle: Pencil) -> Playing:
        across, down = inner_edges(puzzle.rows, puzzle.columns)
        pairs = [pair for pair in across + down if all(self.values(puzzle, cell) for cell in pair)]
        return Playing(lines=pairs, are_borders=True, on_corners=True)


class RegionNumbers(Numbers):
    """Numbers, of which equal neighbours make up a region."""

    grid = "dashed"

    def borders(self, puzzle: Pencil, answer: Answer) -> Iterable[Edge]:
        return between(puzzle, answer.values)

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        new = [pair for pair in self.borders(puzzle, answer) if pair not in puzzle.walls]
        return [*_drawn(new), *super().figures(puzzle, answer)]

    def playing(self, puzzle: Pencil) -> Playing:
        return replace(super().playing(puzzle), is_outlined=True)
