"""Sliding boards. `tiles` and `goal` go row by row, with 0 for the blank."""

import random
from dataclasses import replace
from typing import Any

from puzzles.board import Board, obstacles
from puzzles.board.tiles import read_tiles
from puzzles.board.values import GOALS, SPIRALS, read_goal, require_size, with_goal
from puzzles.render.pictures.board import RIM, TILE, board_picture
from puzzles.render.pictures.svg import FAINT_INK
from solvers.web.kinds.kind import Drawing, Kind, Part
from solvers.web.spots import with_grid

_GOALS = (*GOALS, SPIRALS[0])
_PARTS = [
    {"part": "start", "name": "Start", "colour": FAINT_INK},
    {"part": "goal", "name": "Goal", "colour": FAINT_INK},
]


def _drawing(board: Board) -> Drawing:
    size = [board.rows, board.columns]
    return {"kind": "board", "name": board.name, "size": size, "tiles": board.tiles, "goal": board.goal}


def _board(drawing: Drawing) -> Board:
    rows, columns = drawing["size"]
    return Board(rows, columns, drawing["tiles"], drawing["goal"], drawing["name"])


def _solved(rows: int, columns: int, goal: str) -> Board:
    require_size(rows, columns)
    tiles = read_goal(goal, rows, columns)
    return Board(rows, columns, tiles, tiles)


def _goal_name(board: Board) -> str | None:
    return next((name for name in _GOALS if board.goal == read_goal(name, board.rows, board.columns)), None)


def arrange(
    drawing: Drawing,
    size: list[int] | None = None,
    goal: str | None = None,
    tiles: str | None = None,
    shuffle: bool = False,
) -> Drawing:
    """The drawing with another size, goal or tiles. A board of a new size is solved."""
    board = _board(drawing)
    if size and size != drawing["size"]:
        rows, columns = size
        board = replace(_solved(rows, columns, _goal_name(board) or "blank-last"), name=board.name)
    if goal is not None:
        board = with_goal(board, goal)
    if tiles is not None:
        board = replace(board, tiles=tuple(read_tiles(tiles)))
    return _drawing(_shuffled(board) if shuffle else board)


def _shuffled(board: Board) -> Board:
    """Each board that can be solved is equally likely."""
    if obstacles.is_line(board):
        tiles = [tile for tile in board.goal if tile]
        tiles.insert(random.choice(board.cells), 0)
        return replace(board, tiles=tuple(tiles))
    board = replace(board, tiles=tuple(random.sample(board.tiles, len(board.tiles))))
    return board if obstacles.solvable(board) else obstacles.swapped(board, 1, 2)


def _sheet(drawing: Drawing, part: Part) -> dict[str, Any]:
    board = _board(drawing)
    shown = replace(board, tiles=board.goal) if part == "goal" else board
    picture = with_grid(board_picture(shown), drawing["size"], TILE, RIM)
    return {"sheet": picture.svg(), "parts": _PARTS, "goals": _GOALS, "goal_name": _goal_name(board)}


BOARD = Kind(
    "board", Board, {"board": lambda: _drawing(_solved(3, 3, "blank-last"))}, _drawing, _board, _sheet
)
