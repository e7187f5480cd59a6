"""The tests that show a board to have no plan. A board that passes them has one."""

from dataclasses import replace
from itertools import pairwise

from puzzles.board.tiles import BLANK
from puzzles.board.values import GOALS, Board, with_goal
from puzzles.solution import Obstacle


def obstacle(board: Board) -> Obstacle | None:
    if solvable(board):
        return None
    if is_line(board):
        kind = "order"
        reason = _order_cause(board)
    else:
        kind = "parity"
        reason = _parity_cause(board)
    for goal in GOALS:
        if solvable(with_goal(board, goal)):
            reason += f"; the board is solvable for {goal} (--goal {goal})"
            break
    if board.rows == 1:
        reason += (
            f"; it was read as one row of {board.columns}, "
            "so write 'size: RxC' above it if it has several rows, or remove any extra column"
        )
    return Obstacle(kind, reason)


def is_line(board: Board) -> bool:
    return min(board.rows, board.columns) == 1


def solvable(board: Board) -> bool:
    """Whether the swaps that sort the tiles have the same parity as the blank's distance from home.

    Each move is one swap and one step of the blank, so those two parities change together.
    """
    if is_line(board):
        return _order(board.tiles) == _order(board.goal)
    return (_swaps_to_goal(board) + board.distance(board.blank, board.homes[BLANK])) % 2 == 0


def swapped(board: Board, tile: int, other: int) -> Board:
    exchange = {tile: other, other: tile}
    return replace(board, tiles=tuple(exchange.get(each, each) for each in board.tiles))


def _order(tiles: tuple[int, ...]) -> list[int]:
    return [tile for tile in tiles if tile != BLANK]


def _swaps_to_goal(board: Board) -> int:
    bound_for = [board.homes[tile] for tile in board.tiles]
    swaps = 0
    for cell in board.cells:
        while (home := bound_for[cell]) != cell:
            bound_for[cell], bound_for[home] = bound_for[home], home
            swaps += 1
    return swaps


def _order_cause(board: Board) -> str:
    pairs = pairwise(_order(board.tiles))
    tile, other = next(pair for pair in pairs if board.homes[pair[0]] > board.homes[pair[1]])
    return f"on a board one cell wide no tile can pass another, but tile {tile} must pass tile {other}"


def _parity_cause(board: Board) -> str:
    tile, other = _mending_swap(board)
    goal = f"the {board.goal_name} goal" if board.goal_name else "the goal"
    return f"parity: no slides lead to {goal}; swap tiles {tile} and {other} to mend it"


def _mending_swap(board: Board) -> list[int]:
    """Two tiles to swap. Any two would do, so choose those that bring the board nearest to its goal."""
    places = board.places

    def gain(pair: tuple[int, int]) -> int:
        return sum(
            board.distance(places[tile], board.homes[tile]) - board.distance(places[other], board.homes[tile])
            for tile, other in (pair, pair[::-1])
        )

    misplaced = [
        (tile, owner)
        for tile, owner in zip(board.tiles, board.goal, strict=True)
        if tile != owner and BLANK not in (tile, owner)
    ]
    return sorted(max([*misplaced, *pairwise(_order(board.tiles))], key=gain))
