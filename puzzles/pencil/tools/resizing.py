"""Blank puzzles, and a sketch on a grid of another size."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from puzzles.pencil.genre import Genre
from puzzles.pencil.geometry import Cell
from puzzles.pencil.keys import DIGITS
from puzzles.pencil.tools.picture import with_picture
from puzzles.pencil.tools.regions import has_cages, regrouped
from puzzles.pencil.tools.tool import Sketch
from puzzles.pencil.values import Content, Pencil
from puzzles.wording import plural


def blank(genre: Genre, rows: int, columns: int) -> Pencil:
    """Its regions add nothing to the rules, where the genre allows that. Otherwise they are one."""
    is_oblong = rows != columns and genre.keys.get(DIGITS.name) is DIGITS
    puzzle = Pencil(
        genre, rows, columns, settings={DIGITS.name: str(max(rows, columns))} if is_oblong else {}
    )
    return puzzle.having(regions={cell: _first_label(puzzle, cell) for cell in puzzle.regions})


def _first_label(puzzle: Pencil, cell: Cell) -> Hashable:
    if has_cages(puzzle):
        return cell
    return cell[0] if puzzle.genre.square else 0


def resized(sketch: Sketch, rows: int, columns: int) -> Sketch:
    old = sketch.puzzle
    new = blank(old.genre, rows, columns)
    if sketch.painted:
        emptied = replace(old, rows=rows, columns=columns, content={})
        return with_picture(Sketch(emptied), sketch.painted)
    content: dict[str, Content] = {"regions": _regions(old, new)}
    for layer in old.clue_layers:
        places = ((layer.resized(old, at, new), token) for at, token in old[layer.key].items())
        content[layer.key] = {at: token for at, token in places if at is not None}
    walls = [(a, b) for a, b in (*old.walls, *sketch.loose) if b in new]
    if not new.regions:
        content["walls"] = dict.fromkeys(walls, "#")
    made = Sketch(Pencil(old.genre, rows, columns, content, old.settings, old.name))
    if regions := made.puzzle.regions:
        cut = {label for cell, label in old.regions.items() if cell not in new}
        changed = {regions[cell] for cell in new.cells if cell not in old or old.regions[cell] in cut}
        made = regrouped(made, regions, walls, changed)
    lost = _count_clues(old) - _count_clues(made.puzzle)
    note = f"The new grid has no room for {plural(lost, 'clue')}. Undo brings all back." if lost else ""
    return Sketch(made.puzzle, made.loose, note=note)


def _regions(old: Pencil, new: Pencil) -> Mapping[Cell, Hashable]:
    """Regions that are still those of a blank stay so. Otherwise new cells have regions of their own."""
    if old.regions == blank(old.genre, old.rows, old.columns).regions:
        return new.regions
    regions: dict[Cell, Hashable] = {cell: ("new", label) for cell, label in new.regions.items()}
    return regions | {cell: label for cell, label in old.regions.items() if cell in new}


def _count_clues(puzzle: Pencil) -> int:
    return sum(len(puzzle[layer.key]) for layer in puzzle.clue_layers)
