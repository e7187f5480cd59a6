"""A plan for any solvable board at once, the way people find one: a row or a column at a time."""

from __future__ import annotations

import heapq
from collections.abc import Container, Sequence
from functools import cache

from puzzles.board.obstacles import is_line
from puzzles.board.rules import fault
from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan, cells_of, in_rows, neighbours
from solvers.runtime.budget import Budget

Grid = list[list[int]]


def construct(board: Board, given: Plan, budget: Budget) -> Plan | None:
    """A plan that starts with the given moves. None if this way of solving could only undo the last."""
    rest = board.after(given.moves)
    moves = _cancelled(_solving_moves(rest, budget))
    if given.moves and moves[:1] == [given.moves[-1]]:
        moves = _cancelled([*_idle_moves(rest, avoiding=moves[0]), *moves])
    plan = Plan((*given.moves, *_up_to_goal(rest, moves)))
    return None if given.moves and fault(board, plan) else plan


def _solving_moves(board: Board, budget: Budget) -> list[int]:
    if is_line(board) or not board.manhattan:
        solving = _Solving(board, board.tiles)
        solving.bring_blank([board.homes[BLANK]])
        return solving.moves
    # The lines are peeled away from the corner nearest to the blank's home, which it leaves last.
    grid = in_rows(board.cells, board.columns)
    row, column = divmod(board.homes[BLANK], board.columns)
    grid = [line[:: 1 if 2 * column >= board.columns else -1] for line in grid]
    grid = grid[:: 1 if 2 * row >= board.rows else -1]
    ending = _Solving(board, board.goal)
    ending.bring_blank([grid[-1][-1]])
    solving, goal = _Solving(board, board.tiles), ending.tiles
    while len(grid) + len(grid[0]) > 4:
        if len(grid) < len(grid[0]):
            grid = [list(line) for line in zip(*grid, strict=True)]
        budget.check()
        _finish_first_line(solving, grid, goal, budget)
        grid = grid[1:]
    solving.arrange([*grid[0], *grid[1]], [goal[cell] for cell in (*grid[0], grid[1][0])])
    return [*solving.moves, *reversed(ending.moves)]


def _finish_first_line(solving: _Solving, grid: Grid, goal: Sequence[int], budget: Budget) -> None:
    """The last two tiles cannot go in one after the other, so they are turned in together."""
    *singles, penultimate, last = grid[0]
    for cell in singles:
        budget.check()
        solving.bring(goal[cell], cell, [cell])
        solving.fixed.add(cell)
    pair = [goal[penultimate], goal[last]]
    if pair != [solving.tiles[penultimate], solving.tiles[last]]:
        window = [cell for line in grid[:3] for cell in line[-2:]]
        solving.bring(pair[0], last, [last])
        solving.fixed.add(last)
        solving.bring(pair[1], window[4], window)
        solving.bring_blank(window, around=solving.places[pair[1]])
        solving.arrange(window, pair)
    solving.fixed.update((penultimate, last))


class _Solving:
    """A board being solved. Nothing but `arrange` moves the tiles in the `fixed` cells."""

    def __init__(self, board: Board, tiles: Sequence[int]) -> None:
        self.tiles = list(tiles)
        self.places = list(cells_of(tiles))
        self.moves: list[int] = []
        self.fixed: set[int] = set()
        self._beside = board.neighbours
        self._distance = board.distance

    def step_blank(self, cell: int) -> None:
        tile, blank = self.tiles[cell], self.places[BLANK]
        self.tiles[blank], self.tiles[cell] = tile, BLANK
        self.places[tile], self.places[BLANK] = blank, cell
        self.moves.append(tile)

    def bring(self, tile: int, toward: int, into: Container[int]) -> None:
        """A tile travels fastest in a zigzag, where the blank need not go right round it."""
        while (cell := self.places[tile]) not in into:
            away, blank = self._distance(cell, toward), self.places[BLANK]
            nearer = [
                (self._distance(blank, other) + (blank + other == 2 * cell), other)
                for other in self._beside[cell]
                if other not in self.fixed and self._distance(other, toward) < away
            ]
            self.bring_blank([min(nearer)[1]], around=cell)
            self.step_blank(cell)

    def bring_blank(self, into: Sequence[int], around: int = -1) -> None:
        cell = self.places[BLANK]
        routes: dict[int, tuple[int, ...]] = {cell: ()}
        fringe: list[tuple[int, int]] = []
        while cell not in into:
            for other in self._beside[cell]:
                if other not in routes and other != around and other not in self.fixed:
                    routes[other] = (*routes[cell], other)
                    heapq.heappush(fringe, (self._distance(other, into[-1]), other))
            cell = heapq.heappop(fringe)[1]
        for step in routes[cell]:
            self.step_blank(step)

    def arrange(self, window: list[int], tiles: list[int]) -> None:
        """Put these tiles in the first cells of a window two cells wide, which holds them and the blank."""
        steps = _window_steps(len(window) // 2, len(tiles))
        while (step := steps[tuple(window.index(self.places[tile]) for tile in (BLANK, *tiles))]) is not None:
            self.step_blank(window[step])


@cache
def _window_steps(rows: int, count: int) -> dict[tuple[int, ...], int | None]:
    """The blank's best step, for all places of the blank and `count` tiles; None once these come first."""
    steps: dict[tuple[int, ...], int | None] = {
        (blank, *range(count)): None for blank in range(count, 2 * rows)
    }
    queue = list(steps)
    for blank, *places in queue:
        for cell in neighbours(rows, 2)[blank]:
            state = (cell, *(blank if place == cell else place for place in places))
            if state not in steps:
                steps[state] = blank
                queue.append(state)
    return steps


def _idle_moves(board: Board, avoiding: int) -> list[int]:
    """Three turns of the blank round a square, which change nothing and do not start with that tile."""
    blank, beside = board.blank, board.neighbours
    for first in beside[blank]:
        for last in beside[blank]:
            across = {*beside[first]} & {*beside[last]} - {blank}
            if first != last and across and board.tiles[first] != avoiding:
                return list(board.follow([blank, *[first, *across, last, blank] * 3]).moves)
    return []


def _cancelled(moves: list[int]) -> list[int]:
    """Without any move that the next one undoes."""
    kept: list[int] = []
    for tile in moves:
        if kept and kept[-1] == tile:
            kept.pop()
        else:
            kept.append(tile)
    return kept


def _up_to_goal(board: Board, moves: list[int]) -> list[int]:
    solving, goal = _Solving(board, board.tiles), list(board.goal)
    for tile in moves:
        if solving.places[BLANK] == board.homes[BLANK] and solving.tiles == goal:
            break
        solving.step_blank(solving.places[tile])
    return solving.moves
