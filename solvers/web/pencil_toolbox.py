"""A genre's tools, as the editor's page shows them. All that it knows of a genre comes from here."""

import string
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.registry import GENRES
from puzzles.errors import PuzzleError
from puzzles.pencil import ClueLayer, Key, Pencil, Switch
from puzzles.pencil.figures import Figure, Text, moved
from puzzles.pencil.geometry import Point
from puzzles.pencil.tools.keyboard import signs_of
from puzzles.pencil.tools.resizing import blank
from puzzles.pencil.tools.spots import Spot
from puzzles.pencil.tools.tool import Icon, Tool
from puzzles.pencil.tools.toolbox import added_tools, keys_of, own_tools
from puzzles.render.pictures.pencil import CELL, markup
from puzzles.render.pictures.svg import Picture, element, polygon
from solvers.web.spots import require_editable

# The formats of other programs that a puzzle is pasted into.
LINKS = ("puzzlink", "fpuzzles", "sudokupad", "iss")
# Icons are drawn on a grid of this size, which has room for each.
_ICON_SIDE = 4


def spot_name(point: Point) -> str:
    """A cell's is its row and column. Others lie between those, or beyond them."""
    return ",".join(f"{round(each - 0.5, 2):g}" for each in point)


@lru_cache(maxsize=16)
def tools_for(genre: str, rows: int, columns: int) -> dict[str, tuple[Tool, Key | None]]:
    """Each tool by its name, with any key that adds its layer."""
    require_editable(rows, columns)
    puzzle = blank(GENRES[genre], rows, columns)
    own: dict[str, tuple[Tool, Key | None]] = {tool.name: (tool, None) for tool in own_tools(puzzle)}
    return own | {tool.name: (tool, key) for key, tool in added_tools(puzzle)}


def toolbox(genre: str, size: list[int]) -> dict[str, Any]:
    """Tools share their sets of `spots`. `layers` has the keypad of each layer of clues."""
    tools = tools_for(genre, *size)
    puzzle = blank(GENRES[genre], *size)
    small = blank(GENRES[genre], _ICON_SIDE, _ICON_SIDE)
    shapes: dict[tuple[Spot, ...], int] = {}
    entries = []
    for tool, key in tools.values():
        spots = tuple(dict.fromkeys(_shape_of(spot) for spot in tool.spots(puzzle)))
        entry = {"name": tool.name, "help": tool.help, "canAmend": tool.can_amend, "reach": tool.reach}
        entry |= {"spots": shapes.setdefault(spots, len(shapes)), "icon": _svg(tool.icon(small))}
        if key:
            entry |= {"key": key.name, "group": tool.group, "rule": _rule(key, puzzle)}
        entries.append(entry)
    keys = keys_of(puzzle)
    layers = [*puzzle.layers, *(key.layer for key in keys if key.layer)]
    return {
        "cell": CELL,
        "square": puzzle.genre.square and puzzle.rows == puzzle.columns,
        "tools": entries,
        "spots": [_spots(each, puzzle) for each in shapes],
        "layers": {layer.key: _keypad(layer, puzzle) for layer in layers if isinstance(layer, ClueLayer)},
        "keys": [_setting(key, puzzle) for key in keys if not key.layer and key.pattern != "(?!)"],
        "takesGivens": GIVENS in puzzle.rules,
        "links": _links(puzzle),
    }


def _links(puzzle: Pencil) -> list[str]:
    """The formats that can hold a blank of this genre."""
    links = ["puzzlink"] if puzzle.genre.link else []
    if not puzzle.genre.variants:
        return links
    for genre in GENRES.values():
        for name in [name for name in LINKS if name in genre.writers]:
            with suppress(PuzzleError):
                genre.writers[name](puzzle, genre)
                links.append(name)
    return links


def _shape_of(spot: Spot) -> Spot:
    """Its `at` says only whether it stands for anything."""
    return Spot(spot.point, spot.at is not None, tuple(spot.outline))


def _spots(spots: Iterable[Spot], puzzle: Pencil) -> dict[str, Any]:
    """Their markup, and the box that the sheet must show. Small ones lie over large ones."""
    paths = []
    xs, ys = [0.0], [0.0]
    for spot in sorted(spots, key=lambda spot: spot.is_small):
        corners = [(CELL * (spot.point[1] + x), CELL * (spot.point[0] + y)) for y, x in spot.outline]
        is_beyond = not (0 <= spot.point[0] <= puzzle.rows and 0 <= spot.point[1] <= puzzle.columns)
        style = {"class": "beyond"} if is_beyond else {}
        paths.append(element("path", d=polygon(corners), data_spot=spot_name(spot.point), **style))
        if is_beyond and spot.is_cell:
            paths.insert(0, _tail(spot.point, puzzle))
        if spot.at:
            xs += [x for x, _ in corners]
            ys += [y for _, y in corners]
    return {"markup": "".join(paths), "box": [min(xs), min(ys), max(xs), max(ys)]}


def _tail(point: Point, puzzle: Pencil) -> str:
    """A clue outside may reach far from the grid, and a click anywhere on it counts."""
    y, x = point
    far = 2 * max(puzzle.rows, puzzle.columns)
    top, bottom = (y - far if y < 0 else y - 0.5), (y + far if y > puzzle.rows else y + 0.5)
    left, right = (x - far if x < 0 else x - 0.5), (x + far if x > puzzle.columns else x + 0.5)
    size = {"width": CELL * (right - left), "height": CELL * (bottom - top)}
    return element("rect", x=CELL * left, y=CELL * top, **size, data_leads=spot_name(point))


def _svg(icon: Icon | None) -> str:
    return Picture(icon.width * CELL, CELL, markup(icon.figures)).svg() if icon else ""


def _rule(key: Key, puzzle: Pencil) -> str:
    sentences = [key.sentence.format("so many"), *(rule.words(puzzle) for rule in key.rules)]
    return " ".join(sentence for sentence in sentences if sentence)


def _setting(key: Key, puzzle: Pencil) -> dict[str, Any]:
    usual = ""
    with suppress(PuzzleError):
        usual = str(key.usual(puzzle) or "")
    return {
        "name": key.name,
        "title": key.title,
        "rule": _rule(key, puzzle),
        "isSwitch": isinstance(key, Switch),
        "isOwn": key.name in puzzle.genre.keys,
        "usual": usual,
    }


def _keypad(layer: ClueLayer, puzzle: Pencil) -> dict[str, Any]:
    if not layer.value_help:
        return {"help": "", "keys": []}
    used = "".join(token for symbol in layer.symbols for token in symbol.samples(10))
    keys = [{"text": digit, "icon": ""} for digit in string.digits[1:] + "0" if digit in used]
    for sign, token in signs_of(layer, puzzle).items():
        figures = list(layer.symbol_of(token).figures(token))
        keys.append({"text": sign, "icon": _svg(_sign_icon(figures))})
    has_commas = any(key["text"] == "," for key in keys)
    return {"help": layer.value_help + (", or with spaces" if has_commas else ""), "keys": keys}


def _sign_icon(figures: list[Figure]) -> Icon | None:
    """A sign is shown without its number. One that is only text needs no icon."""
    drawn = [figure for figure in figures if not isinstance(figure, Text) or not figure.text.isdecimal()]
    if all(isinstance(figure, Text) for figure in drawn):
        return None
    return Icon(moved(drawn, (0.5, 0.5)))
