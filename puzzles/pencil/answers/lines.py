"""Answers that are lines: between the middles of cells, or between their corners."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, product

from puzzles.pencil.answers.choices import Choices, Shading
from puzzles.pencil.answers.layer import AnswerLayer, Entries, strange
from puzzles.pencil.answers.playing import Playing
from puzzles.pencil.figures import PAPER, PENCIL, Figure, Level, Stroke
from puzzles.pencil.geometry import STEPS, Cell, Edge, cell_name, edge, middle
from puzzles.pencil.marks import Mark
from puzzles.pencil.values import Answer, Pencil

_SHADING = Shading()


class Lines(AnswerLayer):
    """Steps between neighbouring points. Whether they may branch or cross is for the rules to say.

    `cells` is what is entered in cells as well.
    """

    kind = "lines"
    sentence = "Draw lines across and down, between the middles of neighbouring cells."
    partial_keys: tuple[str, ...] = ("at_most",)
    # How many times an edge may be drawn.
    most = 1
    misdrawn = "a line must join two neighbours that it may visit, once"

    def __init__(self, cells: Choices | None = None, *, on_clues: bool = True) -> None:
        self._cells, self.on_clues = cells, on_clues
        self.json_keys = ("lines", "cells") if cells else ("lines",)

    @property
    def in_cells(self) -> Choices | None:
        return self._cells

    def points(self, puzzle: Pencil) -> list[Cell]:
        """Where lines can end."""
        barred = puzzle.outside if self.on_clues else {*puzzle.outside, *puzzle.clues}
        return [cell for cell in puzzle.cells if cell not in barred]

    def edges(self, puzzle: Pencil) -> list[Edge]:
        """The lines that can be drawn."""
        points = dict.fromkeys(self.points(puzzle))
        return [((r, c), end) for r, c in points for end in ((r, c + 1), (r + 1, c)) if end in points]

    def joined(self, puzzle: Pencil, steps: Collection[Edge]) -> list[Edge]:
        """The lines that some single steps make up, as a pzprv3 board has them."""
        return list(steps)

    def through(self, puzzle: Pencil, steps: Collection[Edge]) -> list[Edge]:
        """The lines that would take any of these steps."""
        return list(steps)

    def fault(self, puzzle: Pencil, answer: Answer) -> str | None:
        possible = set(self.edges(puzzle))
        for ends, times in Counter(answer.edges).items():
            if ends not in possible or times > self.most:
                return f"{self.misdrawn}, at {cell_name(ends[0])}"
        return self._cells.fault(puzzle, answer) if self._cells else None

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        """A cell has no line but those that it names. One way alone may be a line that is half drawn."""
        lines: set[Edge] = set()
        for cell, (token, line) in tokens.items():
            if token == puzzle.clues.get(cell):
                continue
            value = (self._cells or _SHADING).value_of(token)
            ways = set(token) if value is None else set()
            if not ways <= STEPS.keys():
                raise strange(puzzle, token, line)
            if self._cells:
                yield Mark(cell, value or 0)
            for way, (down, across) in STEPS.items():
                other = cell[0] + down, cell[1] + across
                if way in ways:
                    lines.add(edge(cell, other))
                elif len(ways) != 1 and other in puzzle:
                    yield Mark(cell, 0, other)
        yield from (Mark(a, to=b) for a, b in lines)

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        if self._cells:
            yield from self._cells.figures(puzzle, answer)
        for ends, times in Counter(answer.edges).items():
            points = ends if self.on_corners else [middle(end) for end in ends]
            if times == 1:
                yield Stroke(points, PENCIL, 0.085, Level.LINES)
            else:
                yield from (
                    Stroke(points, PENCIL, 0.28, Level.LINES),
                    Stroke(points, PAPER, 0.11, Level.LINES),
                )

    def shown(self, puzzle: Pencil, answer: Answer) -> Mapping[Cell, str]:
        return self._cells.shown(puzzle, answer) if self._cells else {}

    def playing(self, puzzle: Pencil) -> Playing:
        in_cells = self._cells.playing(puzzle) if self._cells else Playing()
        return replace(in_cells, lines=self.edges(puzzle), most=self.most, on_corners=self.on_corners)


class Fences(Lines):
    """Lines along the sides of cells. A token grid shades the cells inside the loop."""

    sentence = "Draw lines across and down, between neighbouring dots."
    grid = "dots"
    on_corners = True
    partial_keys = ("at_most", "inside", "outside")

    def points(self, puzzle: Pencil) -> list[Cell]:
        return list(product(range(puzzle.rows + 1), range(puzzle.columns + 1)))

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        inside = {mark.cell: bool(mark.value) for mark in _SHADING.read(puzzle, tokens)}
        for (r, c), is_inside in inside.items():
            yield Mark((r, c), "inside" if is_inside else "outside")
            corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
            others = [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]
            for (a, b), other in zip(pairwise(corners), others, strict=True):
                if is_inside and (inside.get(other) is False or other not in puzzle):
                    yield Mark(a, to=b)
