"""Sokoban levels. `marks` has the character of each cell that is not bare floor."""

from itertools import product
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.render.pictures.sliding import CELL, RIM, warehouse_scene
from puzzles.sokoban import Sokoban
from solvers.web.kinds.kind import Drawing, Kind, Part
from solvers.web.spots import marks_in, rows_of, with_grid

_FLOOR = " "
_FIRST_LEVEL = ("#######", "#     #", "# @$. #", "#     #", "#     #", "#######")


def _drawing(level: Sokoban) -> Drawing:
    return {
        "kind": "sokoban",
        "name": level.name,
        "size": [len(level.rows), max(map(len, level.rows))],
        "marks": marks_in(level.rows, _FLOOR),
        "remarks": level.remarks,
    }


def _level(drawing: Drawing) -> Sokoban:
    rows = rows_of(drawing["marks"], drawing["size"], _FLOOR)
    if not {"@", "+"}.intersection(drawing["marks"].values()):
        raise PuzzleError("this level has no keeper")
    used = [index for index, row in enumerate(rows) if row.strip()]
    return Sokoban(rows[used[0] : used[-1] + 1], drawing["name"], drawing["remarks"])


def _sheet(drawing: Drawing, _: Part) -> dict[str, Any]:
    rows = rows_of(drawing["marks"], drawing["size"], _FLOOR)
    scene = warehouse_scene(rows, list(product(range(len(rows)), range(len(rows[0])))))
    return {"sheet": with_grid(scene.picture(), drawing["size"], CELL, RIM).svg()}


SOKOBAN = Kind(
    "sokoban", Sokoban, {"sokoban": lambda: _drawing(Sokoban(_FIRST_LEVEL))}, _drawing, _level, _sheet
)
