"""Tools for regions and walls. What they leave is what it looks like: a region that is cut in two is two."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from itertools import chain

from puzzles.pencil.geometry import Cell, Edge, cell_name, inner_edges, walled
from puzzles.pencil.tools.spots import Spot, cell_at, on_edges
from puzzles.pencil.tools.tool import Drag, Sketch, Tool, cell_clue
from puzzles.pencil.values import OUTSIDE, Content, Pencil

_NEW = "new"


class Painting(Tool):
    """Gives the cells of a drag to one region."""

    def label(self, puzzle: Pencil, first: Cell) -> Hashable:
        return _NEW

    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        puzzle = sketch.puzzle
        cells = [cell_at(point) for point in drag.points]
        label = self.label(puzzle, cells[0])
        taken = {cell for cell in cells if puzzle.regions[cell] != label}
        labels = {**puzzle.regions, **dict.fromkeys(taken, label)}
        walls = [wall for wall in (*puzzle.walls, *sketch.loose) if taken.isdisjoint(wall)]
        changed = {label, *(puzzle.regions[cell] for cell in taken)} if taken else set()
        painted = regrouped(sketch, labels, walls, changed, taken)
        return painted.picking(cell_clue(painted.puzzle, drag.points[-1]))

    def cleared(self, sketch: Sketch) -> Sketch:
        blank = {cell: cell if has_cages(sketch.puzzle) else 0 for cell in sketch.puzzle.cells}
        return _without_borders(sketch, blank)


class NewRegion(Painting):
    name = "New region"
    help = "Drag over its cells, or click twice for a region of one cell."

    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        if len(drag.points) == 1 and not drag.repeated:
            return sketch.picking(cell_clue(sketch.puzzle, drag.points[0]))
        return super().drag(sketch, drag)


class ExtendRegion(Painting):
    name = "Extend region"
    help = "Drag out of a region, over the cells that it is to have."

    def label(self, puzzle: Pencil, first: Cell) -> Hashable:
        return puzzle.regions[first]


class Holes(Painting):
    name = "Cell outside"
    help = "Click or drag to take cells out of the puzzle, and again to bring them back."

    def label(self, puzzle: Pencil, first: Cell) -> Hashable:
        return _NEW if first in puzzle.outside else OUTSIDE

    def cleared(self, sketch: Sketch) -> Sketch:
        puzzle = sketch.puzzle
        labels = {**puzzle.regions, **dict.fromkeys(puzzle.outside, _NEW)}
        return regrouped(sketch, labels, [*puzzle.walls, *sketch.loose], {_NEW})


class Borders(Tool):
    help = "Click on a side of a cell, or drag along the grid's lines. Do so again to take it away."
    reach = 0.3

    def __init__(self, name: str) -> None:
        self.name = name

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        return on_edges(puzzle, chain(*inner_edges(puzzle.rows, puzzle.columns)))

    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        puzzle = sketch.puzzle
        every = {spot.point: spot.at for spot in self.spots(puzzle) if spot.at}
        edges = [every[point] for point in drag.points if point in every]
        edges = [edge for edge in edges if puzzle.outside.isdisjoint(edge)]
        if not edges:
            return sketch.picking(None)
        walls = {edge for edge in every.values() if puzzle.has_wall(*edge)} | sketch.loose
        walls = walls - set(edges) if edges[0] in walls else walls | set(edges)
        if not puzzle.regions:
            return sketch.having("walls", dict.fromkeys(walls, "#")).picking(None)
        touched = {puzzle.regions[cell] for edge in edges for cell in edge}
        labels = {cell: _NEW if label in touched else label for cell, label in puzzle.regions.items()}
        return regrouped(sketch, labels, walls, {_NEW}).picking(None)

    def cleared(self, sketch: Sketch) -> Sketch:
        return _without_borders(sketch, dict.fromkeys(sketch.puzzle.regions, 0))


def has_cages(puzzle: Pencil) -> bool:
    """Whether its regions only carry clues about their numbers, so that a cell can do without one."""
    return puzzle.genre.kind == "numbers" and any(layer.follows_regions for layer in puzzle.clue_layers)


def _without_borders(sketch: Sketch, regions: Mapping[Cell, Hashable]) -> Sketch:
    """The regions' clues go with them."""
    gone: dict[str, Content] = {layer.key: {} for layer in sketch.puzzle.clue_layers if layer.follows_regions}
    return Sketch(sketch.puzzle.having(regions=regions, walls={}, **gone))


def regrouped(
    sketch: Sketch,
    labels: Mapping[Cell, Hashable],
    walls: Collection[Edge],
    changed: Collection[Hashable],
    taken: Collection[Cell] = (),
) -> Sketch:
    """The sketch with other regions. Each connected part of those that have `changed` is one of its own.

    A region's clue stays with its first cell that was not `taken` from it.
    """
    puzzle = sketch.puzzle
    regions = dict(labels)
    for label in set(changed) - {OUTSIDE}:
        parts = walled([cell for cell in labels if labels[cell] == label], set(walls))
        regions |= {cell: (label, part) for cell, part in parts.items()}
    inner = frozenset((a, b) for a, b in walls if regions[a] == regions[b] != OUTSIDE)
    content: dict[str, Content] = {"regions": regions}
    lost: list[str] = []
    for layer in puzzle.clue_layers:
        if layer.follows_regions:
            homes = {
                min(layer.cells_of(puzzle, at), key=lambda cell: (cell in taken, cell)): token
                for at, token in puzzle[layer.key].items()
            }
            content[layer.key], lost = _one_to_a_region(homes, regions, taken)
    if puzzle.genre.has_layer("walls"):
        content["walls"], inner = dict.fromkeys(inner, "#"), frozenset()
    note = f"A region holds one clue, so {' and '.join(lost)} had to go." if lost else ""
    return replace(sketch, puzzle=puzzle.having(**content), loose=inner, note=note)


def _one_to_a_region(
    clues: Mapping[Cell, str], regions: Mapping[Cell, Hashable], taken: Collection[Cell]
) -> tuple[dict[Cell, Hashable], list[str]]:
    """The clues that can stay, and the names of the rest."""
    kept: dict[Cell, Hashable] = {}
    lost = []
    full: set[Hashable] = {OUTSIDE}
    for cell in sorted(clues, key=lambda cell: (cell in taken, cell)):
        if regions[cell] in full:
            lost.append(f"the {clues[cell]} at {cell_name(cell)}")
        else:
            full.add(regions[cell])
            kept[cell] = clues[cell]
    return kept, lost
