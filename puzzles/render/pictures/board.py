"""A sliding board with plain tiles, coloured tiles, or a photograph cut into them."""

import colorsys
import hashlib

from puzzles.board import Board, Plan
from puzzles.render.pictures.layout import legible, lines, stack
from puzzles.render.pictures.palette import ink_on
from puzzles.render.pictures.svg import PAPER, Picture, element, label

TILE = 64
_GAP = 2
RIM = 9
_FRAME, _IVORY = "#54453a", "#f3e9d2"


def board_picture(
    board: Board, plan: Plan | None = None, *, colours: bool = False, image: str | None = None
) -> Picture:
    """The board as it starts, over the plan's moves. `image` is a data URL in the board's proportions."""
    tray = _tray(board, colours, image)
    if plan is None:
        return tray
    moves = lines(
        ", ".join(map(str, plan.moves)), max(tray.width, 260), max(13, legible(tray.width)), most=200
    )
    return stack([tray, stack(moves, 0)], 10) if moves else tray


def _tray(board: Board, colours: bool, image: str | None) -> Picture:
    width, height = board.columns * TILE, board.rows * TILE
    # The id is a hash of the content, so that pictures in one page cannot take each other's image.
    source = image and "image-" + hashlib.sha256(f"{width} {height} {image}".encode()).hexdigest()[:12]
    parts = [element("rect", width=width + 2 * RIM, height=height + 2 * RIM, rx=12, fill=_FRAME)]
    for cell, tile in enumerate(board.tiles):
        if tile:
            face = _cutting(board, tile, source) if source else _face(tile, tile_colour(board, tile, colours))
            row, column = divmod(cell, board.columns)
            parts.append(Picture(TILE, TILE, face).at(RIM + column * TILE, RIM + row * TILE))
    defs = []
    if image and source:
        defs.append(
            element("image", id=source, href=image, width=width, height=height, preserveAspectRatio="none")
        )
    return Picture(width + 2 * RIM, height + 2 * RIM, "".join(parts), frozenset(defs))


def tile_colour(board: Board, tile: int, colours: bool) -> str:
    """With `colours`, the goal is a smooth gradient: hue shows a tile's column, and lightness its row."""
    if not colours:
        return _IVORY
    row, column = divmod(board.homes[tile], board.columns)
    across = column / max(board.columns - 1, 1)
    down = row / max(board.rows - 1, 1)
    shade = colorsys.hls_to_rgb((0.12 - 0.55 * across) % 1, 0.84 - 0.44 * down, 0.48)
    return "#" + bytes(round(255 * channel) for channel in shade).hex()


def _face(tile: int, colour: str) -> str:
    side = TILE - 2 * _GAP
    square = element("rect", x=_GAP, y=_GAP, width=side, height=side, rx=6, fill=colour)
    return square + label(str(tile), (TILE / 2, TILE / 2), 26 if tile < 1000 else 21, ink_on(colour), 600)


def _cutting(board: Board, tile: int, source: str) -> str:
    """The part of the photograph that belongs on a tile, with the tile's number in a corner."""
    row, column = divmod(board.homes[tile], board.columns)
    side = TILE - 2
    window = f"{column * TILE + 1} {row * TILE + 1} {side} {side}"
    cutting = element(
        "svg", element("use", href=f"#{source}"), x=1, y=1, width=side, height=side, viewBox=window
    )
    badge = element("rect", x=3, y=3, width=26, height=17, rx=4, fill="#000000", opacity=0.55)
    return cutting + badge + label(str(tile), (16, 11.5), 13, PAPER, 600)
