"""Pencil puzzles as the editor's page holds them.

A drawing's `clues` go by places: "row,column" for a cell, "side,number" outside the grid, and
"key:row,column,..." in any other layer.
"""

from typing import Any

from encoders.pencil.recipe import Recipe
from encoders.pencil.registry import GENRES
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.tools.resizing import blank
from puzzles.render.pictures.pencil import margins_of
from puzzles.render.pictures.svg import Picture, element, number


def blank_pencil(genre: Genre) -> Pencil:
    side = (genre.recipe or Recipe()).side
    return blank(genre, side, side)


def pencil_drawing(puzzle: Pencil) -> dict[str, Any]:
    clues = {
        _written(key, at): token
        for key, content in puzzle.content.items()
        if key != "regions"
        for at, token in content.items()
    }
    return {
        "kind": "pencil",
        "name": puzzle.name,
        "size": [puzzle.rows, puzzle.columns],
        "genre": puzzle.genre.name,
        "clues": clues,
        "regions": {_written("clues", cell): label for cell, label in puzzle.regions.items()},
        "settings": dict(puzzle.settings),
    }


def drawn_pencil(drawing: dict[str, Any]) -> Pencil:
    genre = GENRES[drawing["genre"]]
    content = {"regions": {_place(genre, name)[1]: label for name, label in drawing["regions"].items()}}
    for name, token in drawing["clues"].items():
        key, at = _place(genre, name)
        content.setdefault(key, {})[at] = token
    rows, columns = drawing["size"]
    return Pencil(genre, rows, columns, content, drawing["settings"], drawing["name"])


def _written(key: str, at: Any) -> str:
    parts = [part for cell in at for part in cell] if isinstance(at[0], tuple) else at
    written = ",".join(map(str, parts))
    return written if key in ("clues", "margins") else f"{key}:{written}"


def _place(genre: Genre, name: str) -> tuple[str, Any]:
    key, _, written = name.rpartition(":")
    first, *rest = written.split(",")
    if first.isalpha():
        return "margins", (first, *map(int, rest))
    numbers = [int(first), *map(int, rest)]
    if not key or genre.layer(key).is_picture:
        return key or "clues", tuple(numbers)
    return key, tuple(zip(numbers[::2], numbers[1::2], strict=True))


def pencil_sheet(puzzle: Pencil, picture: Picture) -> Picture:
    """Its picture, with an empty group at the grid's corner. There the page puts the spots of a tool."""
    top, _, left, _ = margins_of(puzzle)
    corner = element("g", data_grid="", transform=f"translate({number(left)} {number(top)})")
    return Picture(picture.width, picture.height, picture.body + corner)
