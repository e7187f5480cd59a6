"""A grid whose clues and lines are on its crossings. In files and answers, each crossing is a cell."""

from collections.abc import Iterable

from puzzles.pencil import Pencil
from puzzles.pencil.figures import FAINT, THIN, Figure, Level, Stroke
from puzzles.pencil.geometry import middle
from puzzles.pencil.layers.layer import Layer


class Lattice(Layer):
    """Dashed lines through the middles of the cells. It goes with `LatticeLines`."""

    key = "lattice"
    file_keys = ()

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        ends = [((r, 0), (r, puzzle.columns - 1)) for r in range(puzzle.rows)]
        ends += [((0, c), (puzzle.rows - 1, c)) for c in range(puzzle.columns)]
        return [Stroke([middle(a), middle(b)], FAINT, THIN, Level.GRID, dashed=True) for a, b in ends]
