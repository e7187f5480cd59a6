"""Pencil puzzles, of every genre."""

from typing import Any

from puzzles.pencil import Pencil
from solvers.families import family_of
from solvers.web.kinds.kind import Drawing, Kind, Part
from solvers.web.pencils import drawn_pencil, pencil_drawing, pencil_sheet
from solvers.web.spots import require_editable


def _drawing(puzzle: Pencil) -> Drawing:
    require_editable(puzzle.rows, puzzle.columns)
    return pencil_drawing(puzzle)


def _pencil(drawing: Drawing) -> Pencil:
    require_editable(*drawing["size"])
    return drawn_pencil(drawing)


def _sheet(drawing: Drawing, _: Part) -> dict[str, Any]:
    puzzle = _pencil(drawing)
    return {"sheet": pencil_sheet(puzzle, family_of(puzzle).picture(puzzle, None)).svg()}


# Each genre has a blank, and plugins add genres, so `drawings.blank` looks those up.
PENCIL = Kind("pencil", Pencil, {}, _drawing, _pencil, _sheet)
