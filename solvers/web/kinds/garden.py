"""Gardens. `marks` has each stone, ripple stone and cell of kept sand."""

from typing import Any

from puzzles.garden import Garden
from puzzles.render.pictures.garden import CELL, MARGIN
from puzzles.render.pictures.svg import Picture, element, polygon
from solvers.families import family_of
from solvers.web.kinds.kind import Drawing, Kind, Part
from solvers.web.spots import cell_of, key_of, require_editable, square, with_grid

_KEPT_SAND = "#e69f00"


def _drawing(garden: Garden) -> Drawing:
    require_editable(garden.rows, garden.columns)
    kinds = ("_", garden.kept), ("#", garden.stones), ("o", garden.ripples)
    return {
        "kind": "garden",
        "name": garden.name,
        "size": [garden.rows, garden.columns],
        "gate": garden.gate[1],
        "rule": garden.rule,
        "marks": {key_of(cell): mark for mark, cells in kinds for cell in sorted(cells)},
    }


def _garden(drawing: Drawing) -> Garden:
    rows, columns = drawing["size"]
    require_editable(rows, columns)
    stones, ripples, kept = (
        frozenset(cell_of(key) for key, each in drawing["marks"].items() if each == mark) for mark in "#o_"
    )
    gate = rows - 1, drawing["gate"]
    return Garden(rows, columns, gate, stones, ripples, drawing["rule"], drawing["name"], kept)


def garden_sheet(garden: Garden, picture: Picture) -> Picture:
    kept = "".join(polygon(square(*cell, CELL)) for cell in sorted(garden.kept))
    tint = element("path", d=kept, fill=_KEPT_SAND, opacity=0.35)
    return with_grid(picture, (garden.rows, garden.columns), CELL, MARGIN, tint)


def _sheet(drawing: Drawing, _: Part) -> dict[str, Any]:
    garden = _garden(drawing)
    return {"sheet": garden_sheet(garden, family_of(garden).picture(garden, None)).svg()}


GARDEN = Kind("garden", Garden, {"garden": lambda: _drawing(Garden(7, 7, (6, 0)))}, _drawing, _garden, _sheet)
