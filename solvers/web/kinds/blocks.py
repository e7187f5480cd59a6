"""Sliding blocks. `homes` says how many rows and columns each block of the goal must end from its start."""

from typing import Any

from puzzles.blocks import Blocks
from puzzles.blocks.rush_hour import RED_CAR, SIDE, rush_hour
from puzzles.blocks.values import GAP, STEPS, WALL
from puzzles.cells import Cell, cells_by_mark, shifted
from puzzles.errors import PuzzleError
from puzzles.render.pictures.sliding import CELL, RIM, tray_scene
from puzzles.render.pictures.svg import INK, label, polyline, stroke
from solvers.web.kinds.kind import Drawing, Kind, Part
from solvers.web.spots import LEAST_TEXT, key_of, marks_in, rows_of, square, with_grid


def _drawing(puzzle: Blocks) -> Drawing:
    homes = {
        name: [end - start for start, end in zip(puzzle.blocks[name][0], cells[0], strict=True)]
        for name, cells in puzzle.homes.items()
    }
    return {
        "kind": "blocks",
        "name": puzzle.name,
        "size": [len(puzzle.rows), len(puzzle.rows[0])],
        "marks": marks_in(puzzle.rows, GAP),
        "homes": homes,
        "moves": puzzle.moves,
        "lanes": puzzle.lanes,
    }


def _empty_tray() -> Drawing:
    return _rush_hour() | {"size": [5, 4], "marks": {}, "homes": {}, "moves": STEPS, "lanes": False}


def _rush_hour() -> Drawing:
    rows = [GAP * SIDE] * SIDE
    rows[2] = (2 * RED_CAR).ljust(SIDE, GAP)
    return _drawing(rush_hour(rows))


def _homes(drawing: Drawing, rows: tuple[str, ...]) -> dict[str, list[Cell]]:
    blocks = cells_by_mark(rows)
    return {name: [shifted(cell, way) for cell in blocks[name]] for name, way in drawing["homes"].items()}


def _blocks(drawing: Drawing) -> Blocks:
    rows = rows_of(drawing["marks"], drawing["size"], GAP)
    if not drawing["homes"]:
        raise PuzzleError("no block has a goal; draw a block, and drag it with the tool Goal")
    goal: dict[str, str] = {}
    for name, cells in _homes(drawing, rows).items():
        for cell in cells:
            if not _is_within(cell, drawing) or rows[cell[0]][cell[1]] == WALL:
                raise PuzzleError(f"the goal of block {name} is not all on the floor of the tray")
            if other := goal.get(key_of(cell)):
                raise PuzzleError(f"the goals of blocks {other} and {name} overlap")
            goal[key_of(cell)] = name
    return Blocks(
        rows, rows_of(goal, drawing["size"], GAP), drawing["moves"], drawing["lanes"], drawing["name"]
    )


def _is_within(cell: Cell, drawing: Drawing) -> bool:
    return all(0 <= place < side for place, side in zip(cell, drawing["size"], strict=True))


def _outline(name: str, cells: list[Cell]) -> str:
    """A goal shows over the blocks that now stand on it."""
    sides = []
    for cell in cells:
        corners = square(*cell, CELL)
        for index, way in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1))):
            if shifted(cell, way) not in cells:
                sides.append(polyline([corners[index], corners[(index + 1) % 4]]))
    left, top = square(*cells[0], CELL)[0]
    tag = label(name, (left + 11, top + 13), LEAST_TEXT * CELL, INK)
    return stroke("".join(sides), INK, 2.5, stroke_dasharray="6 6") + tag


def _sheet(drawing: Drawing, _: Part) -> dict[str, Any]:
    rows = rows_of(drawing["marks"], drawing["size"], GAP)
    homes = {
        name: [cell for cell in cells if _is_within(cell, drawing)]
        for name, cells in _homes(drawing, rows).items()
    }
    outlines = "".join(_outline(name, cells) for name, cells in homes.items() if cells)
    picture = with_grid(tray_scene(rows, homes).picture(), drawing["size"], CELL, RIM, outlines)
    return {"sheet": picture.svg()}


BLOCKS = Kind("blocks", Blocks, {"blocks": _empty_tray, "rushhour": _rush_hour}, _drawing, _blocks, _sheet)
