"""A tool for clues that list the blocks of each line: the setter paints the answer, and the clues follow."""

from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from puzzles.pencil.geometry import Cell
from puzzles.pencil.tools.spots import cell_at
from puzzles.pencil.tools.tool import Drag, Sketch, Tool


class Painter(Tool):
    name = "Picture"
    help = "Click or drag to shade cells, and again to clear them. The clues follow the picture."

    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        margins = sketch.puzzle.margins
        if margins and margins != with_picture(sketch, sketch.painted).puzzle.margins:
            note = (
                "Painting would replace these clues. Choose “Paint on a solution” beside the verdict first."
            )
            return replace(sketch, note=note)
        cells = [cell_at(point) for point in drag.points]
        if cells[0] in sketch.painted:
            return with_picture(sketch, sketch.painted.difference(cells))
        return with_picture(sketch, sketch.painted.union(cells))

    def cleared(self, sketch: Sketch) -> Sketch:
        return sketch.having("margins", {})


def with_picture(sketch: Sketch, shaded: Collection[Cell]) -> Sketch:
    puzzle = sketch.puzzle
    layer = puzzle.genre.clue_layer("margins")
    lists = {}
    for at in layer.places(puzzle):
        runs = groupby(cell in shaded for cell in layer.cells_of(puzzle, at))
        lists[at] = ",".join(str(len(list(run))) for is_shaded, run in runs if is_shaded) or "0"
    return Sketch(puzzle.having(margins=lists), painted=frozenset(cell for cell in shaded if cell in puzzle))
