"""A board in the terminal, with moves that someone holding it can follow."""

from itertools import pairwise

from rich.text import Text

from puzzles.board.answers import NO_MOVES, direction
from puzzles.board.slide import picture
from puzzles.board.values import Board, Plan

_MOVES_A_LINE = 5
_WIDEST_PAIR = 78


def draw(board: Board, plan: Plan | None = None) -> Text:
    drawing = Text("\n".join(_start_and_goal(board)))
    drawing.highlight_regex("Start|Goal|_", "dim")
    if plan is not None:
        moves = Text("\n".join(_moves(board, plan)))
        moves.highlight_regex(r"(?m)^ *\d+\.", "dim")
        drawing.append("\n\n").append(moves)
    return drawing


def _start_and_goal(board: Board) -> list[str]:
    start = ["Start", *picture(board.tiles, board.columns)]
    goal = ["Goal", *picture(board.goal, board.columns)]
    width = max(map(len, start))
    if 2 * width + 5 > _WIDEST_PAIR:
        return [*start, "", *goal]
    return [f"{left:{width}}     {right}" for left, right in zip(start, goal, strict=True)]


def _moves(board: Board, plan: Plan) -> list[str]:
    if not plan.moves:
        return [NO_MOVES]
    tile_width = len(str(len(board.cells) - 1))
    number_width = len(str(plan.cost))
    moves = [
        f"{tile:>{tile_width}} {direction(board, cell, blank):5}"
        for tile, (blank, cell) in zip(plan.moves, pairwise(board.trail(plan.moves)), strict=True)
    ]
    lines = [
        f"{first + 1:>{number_width}}.  " + "  ".join(moves[first : first + _MOVES_A_LINE]).rstrip()
        for first in range(0, len(moves), _MOVES_A_LINE)
    ]
    return ["Slide each tile into the blank, reading across:", *lines]
