"""What stands between two neighbours: walls, and clues."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from puzzles.errors import PuzzleError
from puzzles.pencil.figures import Figure, Stroke, circled
from puzzles.pencil.geometry import Cell, Edge, Point, Turn, beside, cell_name, edge, inner_edges
from puzzles.pencil.layers.layer import Layer, Sections
from puzzles.pencil.layers.listed import Listed
from puzzles.pencil.tools.places import BETWEEN_CELLS, Places
from puzzles.pencil.tools.regions import Borders
from puzzles.pencil.tools.spots import Spot, on_edges
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import Content, Pencil

_WALL = re.compile(r"([0-9]{1,3}),([0-9]{1,3})-([0-9]{1,3}),([0-9]{1,3})")


def _is_edge(puzzle: Pencil, cells: Sequence[Cell]) -> bool:
    return len(cells) == 2 and cells[0] in puzzle and cells[1] in puzzle and cells[1] in beside(cells[0])


class Walls(Layer):
    """Walls that part no two regions. Its content may be given as a set of edges."""

    key = "walls"

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        walls = sorted(edge(*ends) for ends in content)
        for a, b in walls:
            if not _is_edge(puzzle, (a, b)):
                raise PuzzleError(f"a wall stands between two neighbours, not {list(a)} and {list(b)}")
        return {(a, b): "#" for a, b in walls if puzzle.regions.get(a) == puzzle.regions.get(b)}

    def turned(self, puzzle: Pencil, turn: Turn) -> Content:
        return {(turn.cell(a), turn.cell(b)): "#" for a, b in puzzle.walls}

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        walls = {}
        for line, tokens in sections.get(self.key, []):
            for token in tokens:
                if not (wall := _WALL.fullmatch(token)):
                    raise PuzzleError(
                        f"{token[:20]!r} is no wall; write the cells on its two sides, as in 0,1-0,2", line
                    )
                a, b, c, d = map(int, wall.groups())
                walls[(a, b), (c, d)] = "#"
        return walls

    def write(self, puzzle: Pencil) -> list[str]:
        walls = " ".join(f"{a},{b}-{c},{d}" for (a, b), (c, d) in puzzle.walls)
        return [f"walls: {walls}"] if walls else []

    def borders(self, puzzle: Pencil) -> Iterable[Edge]:
        return puzzle.walls

    def usage(self) -> str:
        return "Any walls that part no two regions, such as 0,1-0,2"

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        """Where there are regions, their own tool draws walls too."""
        return [] if blank.regions else [Borders("Wall")]


class OnEdges(Listed):
    """Clues on the side between two neighbours, typed as `key: w r1c1 r1c2`."""

    key = "edges"
    shape = "two neighbours"

    def places(self, puzzle: Pencil) -> Sequence[Edge]:
        return list(chain(*inner_edges(puzzle.rows, puzzle.columns)))

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return _is_edge(puzzle, at)

    def standard(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(sorted(cells))

    def where(self, at: Sequence[Cell]) -> str:
        return "between " + " and ".join(map(cell_name, at))

    def point(self, puzzle: Pencil, at: Edge) -> Point:
        (a, b), (c, d) = at
        return (a + c + 1) / 2, (b + d + 1) / 2

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        return circled(super().figures(puzzle))

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Places(self, blank, BETWEEN_CELLS)]

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        return on_edges(puzzle, self.places(puzzle))

    def halo(self, puzzle: Pencil, at: Edge) -> Iterable[Stroke]:
        return [Stroke([self.point(puzzle, at)] * 2, width=0.56)]
