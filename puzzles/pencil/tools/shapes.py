"""Tools for clues that are made of cells: lines, areas, and areas with a copy."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzles.pencil.geometry import Cell, Point, around, groups
from puzzles.pencil.symbols.symbol import BARE
from puzzles.pencil.tools.spots import cell_at
from puzzles.pencil.tools.tool import Drag, Icon, Pick, Sketch, Tool, cell_clue
from puzzles.pencil.values import Pencil

if TYPE_CHECKING:
    from puzzles.pencil.layers.listed import Listed

Cells = tuple[Cell, ...]


class Shapes(Tool):
    """A click on a clue picks it, and another click picks the next clue that has the cell."""

    can_amend = True
    group = "Areas"
    # The cells of its icon.
    sample: Cells = ((0, 0), (0, 1))

    def __init__(self, layer: Listed) -> None:
        self.layer, self.name = layer, layer.key.capitalize()

    def pick(self, sketch: Sketch, point: Point) -> Pick | None:
        """A clue stays picked while the cursor is on it, or on no other."""
        here = self.clues_at(sketch.puzzle, cell_at(point))
        picked = self.picked(sketch)
        is_there = picked in sketch.puzzle[self.layer.key] or not self.layer.is_place(sketch.puzzle, picked)
        if picked and is_there and (picked in here or not here):
            return sketch.picked
        return Pick(self.layer.key, here[0]) if here else cell_clue(sketch.puzzle, point)

    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        cells = [cell_at(point) for point in drag.points]
        picked = self.picked(sketch)
        if drag.amends and picked:
            return self.amended(sketch, picked, cells)
        here = self.clues_at(sketch.puzzle, cells[0])
        if len(cells) > 1 or not here:
            return self.drawn(sketch, cells)
        index = here.index(picked) if picked in here else 0
        if drag.repeated:
            index = (index + 1) % len(here)
        return sketch.picking(Pick(self.layer.key, here[index]))

    @abstractmethod
    def drawn(self, sketch: Sketch, cells: list[Cell]) -> Sketch:
        """After a drag, or a click on a cell that has no such clue."""

    def amended(self, sketch: Sketch, old: Cells, cells: list[Cell]) -> Sketch:
        """The first cell decides whether they are added or taken away."""
        if cells[0] in old:
            return self.replaced(sketch, [old], [cell for cell in old if cell not in cells])
        return self.replaced(sketch, [old], [*old, *dict.fromkeys(cell for cell in cells if cell not in old)])

    def cleared(self, sketch: Sketch) -> Sketch:
        return sketch.having(self.layer.key, {})

    def icon(self, blank: Pencil) -> Icon | None:
        if not all(cell in blank for cell in self.sample):
            return None
        drawn = self.replaced(Sketch(blank), [], self.sample).puzzle
        return Icon(list(self.layer.figures(drawn)), len(set(self.sample)))

    def picked(self, sketch: Sketch) -> Cells:
        return sketch.picked.at if sketch.picked and sketch.picked.key == self.layer.key else ()

    def clues_at(self, puzzle: Pencil, cell: Cell) -> list[Cells]:
        return [at for at in puzzle[self.layer.key] if cell in at]

    def replaced(self, sketch: Sketch, olds: Sequence[Cells], cells: Sequence[Cell]) -> Sketch:
        """A clue of `cells` takes the place and the value of others. Too few cells are only picked."""
        layer = self.layer
        content = dict(sketch.puzzle[layer.key])
        tokens = [content.pop(old) for old in olds if old in content]
        at = layer.standard(cells)
        if layer.is_place(sketch.puzzle, at):
            usual = BARE if layer.symbol(BARE) else layer.samples(sketch.puzzle)[0]
            content.setdefault(at, tokens[0] if tokens else usual)
        return sketch.having(layer.key, content).picking(Pick(layer.key, at) if at else None)


class Lines(Shapes):
    """`marked_ends` is 0 for a plain line, 1 for one with a bulb or the like, and 2 if both ends have one.

    What is drawn must be what it looks like. So plain lines that meet end to end become one, and a line that
    leaves one with a bulb is a branch from that bulb.
    """

    group = "Lines"
    # A drag across a corner must not touch the cells beside it.
    reach = 0.42

    def __init__(self, layer: Listed, marked_ends: int) -> None:
        super().__init__(layer)
        self._marked_ends = marked_ends
        start = "from its start" if marked_ends == 1 else "from end to end"
        self.help = f"Drag {start}, and back to shorten it. Click on one to choose it."

    def drawn(self, sketch: Sketch, cells: list[Cell]) -> Sketch:
        puzzle = sketch.puzzle
        olds, line = self._stem(sketch, cells[0])
        for cell in cells[1:]:
            if line[-2:-1] == [cell]:
                line.pop()
            elif cell in around(line[-1]) and self.layer.is_place(puzzle, (*line, cell)):
                line.append(cell)
        others = [at for at in self.clues_at(puzzle, line[-1]) if at not in olds]
        if len(line) > 1 and any(at[: len(line)] == tuple(line) for at in others):
            return sketch.picking(None)  # It would lie hidden under another.
        for other in others:
            onward = other if other[0] == line[-1] else other[::-1]
            joined = (*line, *onward[1:])
            if self._marked_ends == 0 and onward[0] == line[-1] and self.layer.is_place(puzzle, joined):
                return self.replaced(sketch, [*olds, other], joined)
        return self.replaced(sketch, olds, line)

    def _stem(self, sketch: Sketch, cell: Cell) -> tuple[list[Cells], list[Cell]]:
        """Any line that a drag from this cell replaces, and the cells that the new one starts with."""
        here = sorted(self.clues_at(sketch.puzzle, cell), key=lambda at: at != self.picked(sketch))
        if self._marked_ends == 2:
            return [], [cell]
        for at in here:
            if at[-1] == cell:
                return [at], list(at)
            if self._marked_ends == 1:
                return [], list(at[: at.index(cell) + 1])
            if at[0] == cell:
                return [at], list(reversed(at))
        return [], [cell]


class PillLines(Lines):
    """A line whose first cells are a pill. Its number says how many those are."""

    sample = ((0, 0), (0, 1), (0, 2))

    def __init__(self, layer: Listed) -> None:
        super().__init__(layer, marked_ends=1)
        self.help = "Drag through the pill and on along its arrow. Type 3 for a pill of three cells."

    def _stem(self, sketch: Sketch, cell: Cell) -> tuple[list[Cells], list[Cell]]:
        """Another arrow may leave any cell of a pill."""
        for at in self.clues_at(sketch.puzzle, cell):
            pill = at[: int(sketch.puzzle[self.layer.key][at])]
            if cell in pill:
                return [], [*(each for each in pill if each != cell), cell]
        return super()._stem(sketch, cell)


class Areas(Shapes):
    help = "Drag over the cells of a new one, or out of an old one to enlarge it. Click on one to choose it."

    def drawn(self, sketch: Sketch, cells: list[Cell]) -> Sketch:
        here = self.clues_at(sketch.puzzle, cells[0])
        olds = sorted(here, key=lambda at: at != self.picked(sketch))[:1]
        return self.replaced(sketch, olds, sorted(set(cells).union(*olds)))

    def amended(self, sketch: Sketch, old: Cells, cells: list[Cell]) -> Sketch:
        """An area that is cut in two becomes two, as it then looks."""
        rest = groups(set(old) - set(cells))
        if cells[0] not in old or len(groups(old)) > 1 or len(rest) < 2:
            amended = super().amended(sketch, old, cells)
            if (parts := len(groups(self.picked(amended)))) > 1:
                return replace(amended, note=f"These {parts} separate parts count as one {self.layer.key}.")
            return amended
        for part in rest[1:]:
            sketch = self.replaced(sketch, [], part)
        return self.replaced(sketch, [old], rest[0])


class Patches(Shapes):
    """Cells are painted one by one, and those that touch make one clue."""

    group = "In cells"
    help = "Click or drag to place, and again to take away."
    can_amend = False
    sample = ((0, 0),)

    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        return self.drawn(sketch, [cell_at(point) for point in drag.points])

    def drawn(self, sketch: Sketch, cells: list[Cell]) -> Sketch:
        painted = {cell for at in sketch.puzzle[self.layer.key] for cell in at}
        painted = painted - set(cells) if cells[0] in painted else painted | set(cells)
        content = {tuple(group): BARE for group in groups(painted)}
        picked = next((Pick(self.layer.key, at) for at in content if cells[-1] in at), None)
        return sketch.having(self.layer.key, content).picking(picked)


class Copies(Shapes):
    """A clue has the cells of an area, and then those of its copy. A new copy lies on its area."""

    help = "Drag over the cells of an area. Then drag from inside it, to put its copy in place."
    can_amend = False

    def amended(self, sketch: Sketch, old: Cells, cells: list[Cell]) -> Sketch:
        return self.drawn(sketch, cells)

    def drawn(self, sketch: Sketch, cells: list[Cell]) -> Sketch:
        here = self.clues_at(sketch.puzzle, cells[0])
        if not here:
            drawn = self.replaced(sketch, [], sorted(set(cells)) * 2)
            return replace(drawn, note="Now drag from inside the area, to put its copy in place.")
        old = here[0]
        still, moving = old[: len(old) // 2], old[len(old) // 2 :]
        if cells[0] not in moving:
            still, moving = moving, still
        down, across = cells[-1][0] - cells[0][0], cells[-1][1] - cells[0][1]
        copy = [(row + down, column + across) for row, column in moving]
        if not all(cell in sketch.puzzle for cell in copy):
            return replace(sketch, note="The copy must lie inside the grid.")
        return self.replaced(sketch, [old], [*still, *copy])
