"""Sliding boards to play."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from puzzles.board import Board, Plan
from puzzles.render.pages.page import fill, title_of
from puzzles.render.pictures.board import tile_colour
from puzzles.render.pictures.palette import ink_on
from puzzles.wording import printable


class Game(NamedTuple):
    """`shortest` is None unless it is proved. `image` is a data URL."""

    board: Board
    title: str
    shortest: int | None = None
    plan: Plan | None = None
    note: str = ""
    colours: bool = False
    image: str | None = None


def board_page(games: Sequence[Game]) -> str:
    images = list(dict.fromkeys(game.image for game in games))
    data = {"images": images, "boards": [_data(game) | {"image": images.index(game.image)} for game in games]}
    return fill("board.html", title_of([game.title for game in games], "board"), data)


def _data(game: Game) -> dict[str, Any]:
    board = game.board
    faces = [tile_colour(board, tile, game.colours) for tile in board.cells]
    return {
        "title": printable(game.title),
        "note": game.note,
        "rows": board.rows,
        "columns": board.columns,
        "tiles": board.tiles,
        "goal": board.goal,
        "shortest": game.shortest,
        "plan": game.plan and game.plan.moves,
        "faces": faces,
        "inks": [ink_on(face) for face in faces],
    }
