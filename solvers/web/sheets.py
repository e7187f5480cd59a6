"""Sheets: the pictures that the user draws on."""

from typing import Any

from puzzles.garden import Garden
from puzzles.pencil import Pencil
from puzzles.render.pictures.svg import Picture
from solvers.web.drawings import KINDS, understanding
from solvers.web.kinds.garden import garden_sheet
from solvers.web.kinds.kind import Drawing, Part
from solvers.web.pencils import pencil_sheet


def sheet(drawing: Drawing, shape: Part) -> dict[str, Any]:
    """The `sheet` of one part of a drawing. With it may come the list of `parts`, and a `solid` to show."""
    with understanding("a drawing"):
        return KINDS[drawing["kind"]].sheet(drawing, shape)


def with_spots(puzzle: object, picture: Picture | None) -> str:
    """The SVG of a garden's or a pencil puzzle's picture, with its spots added."""
    assert picture is not None
    if isinstance(puzzle, Garden):
        return garden_sheet(puzzle, picture).svg()
    assert isinstance(puzzle, Pencil)
    return pencil_sheet(puzzle, picture).svg()
