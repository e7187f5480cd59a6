"""Pencil puzzles in the editor. All that its page knows of a genre comes from the genre's layers.

A drawing's `clues` go by spots: "row,column" for a cell, "side,number" outside the grid, and
"key:row,column,..." in any other layer.
"""

from collections.abc import Iterator
from typing import Any

from encoders.pencil.registry import GENRES
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.geometry import middle
from puzzles.render.pictures.pencil import CELL, margins_of
from puzzles.render.pictures.svg import Picture, element, polygon

_SIDE = 6


def described(genre: Genre) -> dict[str, Any]:
    keys = [*genre.keys.values(), *(key for name, key in genre.variants.items() if name not in genre.keys)]
    layers = [*genre.layers, *(key.layer for key in keys if key.layer)]
    return {
        "layers": [{"key": layer.key, **tool} for layer in layers if (tool := layer.editing())],
        "keys": {key.name: key.pattern for key in keys if not key.layer},
        "square": genre.square,
        "rules": " ".join(Pencil(genre, _SIDE, _SIDE).instructions(any_size=True)),
    }


def blank_pencil(genre: Genre) -> Pencil:
    blank = Pencil(genre, _SIDE, _SIDE)
    return blank.having(regions={cell: cell[0] for cell in blank.regions})


def pencil_drawing(puzzle: Pencil) -> dict[str, Any]:
    clues = {
        spot_of(key, at): token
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
        "regions": {spot_of("clues", cell): label for cell, label in puzzle.regions.items()},
        "settings": dict(puzzle.settings),
    }


def drawn_pencil(drawing: dict[str, Any]) -> Pencil:
    genre = GENRES[drawing["genre"]]
    content = {"regions": {_place(genre, spot)[1]: label for spot, label in drawing["regions"].items()}}
    for spot, token in drawing["clues"].items():
        key, at = _place(genre, spot)
        content.setdefault(key, {})[at] = token
    rows, columns = drawing["size"]
    return Pencil(genre, rows, columns, content, drawing["settings"], drawing["name"])


def spot_of(key: str, at: Any) -> str:
    parts = [part for cell in at for part in cell] if isinstance(at[0], tuple) else at
    written = ",".join(map(str, parts))
    return written if key in ("clues", "margins") else f"{key}:{written}"


def _place(genre: Genre, spot: str) -> tuple[str, Any]:
    key, _, written = spot.rpartition(":")
    first, *rest = written.split(",")
    if first.isalpha():
        return "margins", (first, *map(int, rest))
    numbers = [int(first), *map(int, rest)]
    if not key or genre.layer(key).is_picture:
        return key or "clues", tuple(numbers)
    return key, tuple(zip(numbers[::2], numbers[1::2], strict=True))


def pencil_sheet(puzzle: Pencil, picture: Picture) -> Picture:
    """Its picture, with room round it for each spot whether or not a clue stands there."""
    spots = list(_spots(puzzle))
    ys = [CELL * (y + way * width / 2) for _, (y, _), width in spots for way in (-1, 1)]
    xs = [CELL * (x + way * width / 2) for _, (_, x), width in spots for way in (-1, 1)]
    needed = [-min(ys), max(ys) - CELL * puzzle.rows, -min(xs), max(xs) - CELL * puzzle.columns]
    own = margins_of(puzzle)
    top, bottom, left, right = (max(room, need + 2) for room, need in zip(own, needed, strict=True))
    shapes = []
    for spot, (y, x), width in spots:
        corners = [(x + a * width / 2, y + b * width / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        shapes.append(element("path", d=polygon((CELL * a, CELL * b) for a, b in corners), data_spot=spot))
    body = picture.at(left - own[2], top - own[0]) + Picture(0, 0, "".join(shapes)).at(left, top)
    return Picture(left + puzzle.columns * CELL + right, top + puzzle.rows * CELL + bottom, body)


def _spots(puzzle: Pencil) -> Iterator[tuple[str, tuple[float, float], float]]:
    yield from ((spot_of("clues", cell), middle(cell), 1) for cell in puzzle.cells)
    for layer in puzzle.layers:
        yield from ((spot_of(layer.key, at), point, width) for at, point, width in layer.spots(puzzle))
