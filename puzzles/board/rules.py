"""Whether a plan obeys a board's rules. This knows no encoder and no engine."""

from __future__ import annotations

from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan, cells_of
from puzzles.text import plural


def fault(board: Board, plan: Plan) -> str | None:
    """The first rule that a whole plan breaks, if any."""
    if broken := partial_fault(board, plan):
        return broken
    reached = board.after(plan.moves).tiles
    astray = [tile for tile, wanted in zip(reached, board.goal, strict=True) if tile not in (wanted, BLANK)]
    if astray:
        count = plural(len(astray), "tile is", "tiles are")
        return f"the goal is not reached: {count} out of place, starting with tile {astray[0]}"
    return None


def partial_fault(board: Board, plan: Plan) -> str | None:
    """The first rule that a started plan has already broken, if any."""
    places, homes, beside = list(cells_of(board.tiles)), board.homes, board.neighbours
    astray = sum(places[tile] != homes[tile] for tile in board.cells if tile != BLANK)
    last = None
    for number, tile in enumerate(plan.moves, 1):
        if not astray:
            return f"move {number} comes after the goal is reached, where a plan ends"
        if not 0 < tile < len(places):
            return f"move {number}: there is no tile {tile}"
        cell, blank = places[tile], places[BLANK]
        if cell not in beside[blank]:
            return f"move {number}: tile {tile} is not beside the blank"
        if tile == last:
            return f"move {number}: tile {tile} undoes the move before"
        astray += (cell == homes[tile]) - (blank == homes[tile])
        places[tile], places[BLANK], last = blank, cell, tile
    return None


def completes(board: Board, plan: Plan, started: Plan) -> bool:
    return plan.moves[: started.cost] == started.moves
