"""Construct a plan for any solvable board without search, the way people do: a row or a column at a time.

The first line of the longer side is put in place and then left alone, until a 2x2 square remains. The last
two tiles of each line, and that square, are finished from small tables made by breadth-first search.
"""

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
    """A plan that starts with the given moves, or None if this method would have to undo the last of them."""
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
    # Flip the grid so that its last corner, which is solved last, is the one nearest to the blank's home.
    grid = in_rows(board.cells, board.columns)
    row, column = divmod(board.homes[BLANK], board.columns)
    if 2 * column < board.columns:
        grid = [line[::-1] for line in grid]
    if 2 * row < board.rows:
        grid = grid[::-1]
    # Aim for the goal with its blank moved to that corner, and undo those moves at the end.
    ending = _Solving(board, board.goal)
    ending.bring_blank([grid[-1][-1]])
    solving = _Solving(board, board.tiles)
    goal = ending.tiles
    while len(grid) + len(grid[0]) > 4:
        if len(grid) < len(grid[0]):
            grid = [list(line) for line in zip(*grid, strict=True)]
        budget.check()
        _finish_first_line(solving, grid, goal, budget)
        grid = grid[1:]
    solving.arrange([*grid[0], *grid[1]], [goal[cell] for cell in (*grid[0], grid[1][0])])
    return [*solving.moves, *reversed(ending.moves)]


def _finish_first_line(solving: _Solving, grid: Grid, goal: Sequence[int], budget: Budget) -> None:
    """Solve the grid's first line.

    Its last two tiles cannot go in one at a time, so they rotate in together.
    """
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
        """Move a tile towards the cell `toward`, until it is in one of the cells `into`."""
        while (cell := self.places[tile]) not in into:
            away = self._distance(cell, toward)
            blank = self.places[BLANK]
            nearer = []
            for other in self._beside[cell]:
                if other not in self.fixed and self._distance(other, toward) < away:
                    # Prefer a zigzag: to reach the opposite side, the blank must go right round the tile.
                    detour = 1 if blank + other == 2 * cell else 0
                    nearer.append((self._distance(blank, other) + detour, other))
            _, best = min(nearer)
            self.bring_blank([best], around=cell)
            self.step_blank(cell)

    def bring_blank(self, into: Sequence[int], around: int = -1) -> None:
        """Move the blank to one of the cells `into`, by a best-first search that avoids the cell `around`."""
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
        while True:
            state = tuple(window.index(self.places[tile]) for tile in (BLANK, *tiles))
            step = steps[state]
            if step is None:
                return
            self.step_blank(window[step])


@cache
def _window_steps(rows: int, count: int) -> dict[tuple[int, ...], int | None]:
    """The blank's next cell, for each placing of the blank and `count` tiles in a window two cells wide.

    It is None once the tiles are in the window's first cells. The table comes from a search back from there.
    """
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
    """Moves that change nothing, and do not start with the tile `avoiding`: three laps round a square."""
    blank, beside = board.blank, board.neighbours
    for first in beside[blank]:
        for last in beside[blank]:
            across = (set(beside[first]) & set(beside[last])) - {blank}
            if first != last and across and board.tiles[first] != avoiding:
                lap = [first, *across, last, blank]
                return list(board.follow([blank, *lap, *lap, *lap]).moves)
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
    """The moves, cut short if they reach the goal early."""
    solving = _Solving(board, board.tiles)
    goal = list(board.goal)
    for tile in moves:
        if solving.places[BLANK] == board.homes[BLANK] and solving.tiles == goal:
            break
        solving.step_blank(solving.places[tile])
    return solving.moves
