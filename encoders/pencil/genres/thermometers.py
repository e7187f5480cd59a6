import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from encoders.pencil import IN_LINE, ClueEquals, Count, Falling, Houses, NoCellIs, Recipe, State, single_cells
from encoders.pencil.layouts.objects import random_tubes
from puzzles.errors import PuzzleError
from puzzles.pencil import (
    BARE,
    Along,
    Answer,
    Genre,
    Listed,
    Look,
    Number,
    Outside,
    Pencil,
    Playing,
    Shading,
    Sign,
)
from puzzles.pencil.figures import INK, PAPER, PENCIL, Disc, Figure, Stroke
from puzzles.pencil.geometry import Cell, Point, beside, middle
from puzzles.pencil.rows import EMPTY, Row, grid_of, take
from puzzles.pencil.rule import Place
from puzzles.pencil.values import Content

FILLED = State("filled cell", "filled cells")
_PART = re.compile(r"([0-9]{1,6})\.([0-9]{1,6})")


def _tube(points: Sequence[Point], colour: str, width: float) -> list[Figure]:
    return [Stroke(points, colour, width), Disc(width / 2 + 0.13, colour, colour, points[0])]


class Thermometers(Along):
    shape = "its cells from the bulb on, each beside the one before"

    def __init__(self) -> None:
        super().__init__(
            "thermo",
            lambda points: _tube(points, INK, 0.46) + _tube(points, PAPER, 0.37),
            Sign(BARE, "no value"),
        )

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return Listed.is_place(self, puzzle, at) and all(b in beside(a) for a, b in pairwise(at))

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        """3.1 is the bulb of the third thermometer, and 3.2 its next cell."""
        parts = defaultdict(list)
        for cell, token, line in grid_of(take(rows, puzzle.rows), puzzle.rows, puzzle.columns):
            if found := _PART.fullmatch(token):
                parts[int(found[1])].append((int(found[2]), cell, line))
            elif token not in EMPTY:
                raise PuzzleError(f"{token[:20]!r} is no part of a thermometer, such as 3.1", line)
        content = {}
        for number, found_parts in parts.items():
            steps, cells, lines = zip(*sorted(found_parts), strict=True)
            if steps != tuple(range(1, len(steps) + 1)) or not self.is_place(puzzle, cells):
                raise PuzzleError(
                    f"the cells of thermometer {number} do not follow each other from 1", lines[0]
                )
            content[cells] = BARE
        return content


class Mercury(Shading):
    def __init__(self) -> None:
        super().__init__()
        self.sentence = "Fill some cells of the thermometers, by shading them."

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterator[Figure]:
        for cells in puzzle["thermo"]:
            for before, cell in pairwise([cells[0], *cells]):
                if answer.values.get(cell):
                    start = before if answer.values.get(before) else cell
                    yield Stroke([middle(start), middle(cell)], PENCIL, 0.27)
            if answer.values.get(cells[0]):
                yield Disc(0.26, PENCIL, PENCIL, middle(cells[0]))

    def playing(self, puzzle: Pencil) -> Playing:
        looks = {0: Look("Leave empty"), 1: Look("Fill", [Disc(0.2, PENCIL, PENCIL)])}
        joints = {pair: 0.27 for cells in puzzle["thermo"] for pair in pairwise(cells)}
        return replace(super().playing(puzzle), looks=looks, joints=joints)


def _bare_cells(puzzle: Pencil) -> list[Place]:
    inside = {cell for cells in puzzle["thermo"] for cell in cells}
    return [place for place in single_cells(puzzle) if place.at not in inside]


_TUBES = Houses("thermometer", lambda puzzle: puzzle.clues_of("thermo"))
_FILLING = "A thermometer fills from its round bulb with no gap. It may be empty, partly filled or full."

GENRE = Genre(
    "thermometers",
    layers=[Outside(Number(0)), Thermometers()],
    answer=Mercury(),
    rules=[
        Falling(_TUBES, or_level=True).saying(_FILLING),
        NoCellIs(FILLED, _bare_cells).saying("Nothing outside a thermometer is filled."),
        ClueEquals(Count(FILLED, IN_LINE), "margins"),
    ],
    recipe=Recipe(6, layout=random_tubes, fit=random_tubes, thin=False),
    collection="Thermometer",
)
