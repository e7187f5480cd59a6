"""A warm start for the `sat` engine, in plain Python: a beam search for a plan of one length."""

from functools import cache
from itertools import combinations
from typing import Any

from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan
from solvers.runtime.budget import Budget

Tiles = tuple[int, ...]
# The blank's cell, and the trail before it.
Trail = tuple[Any, ...]


def guess(board: Board, given: Plan, length: int, width: int, budget: Budget) -> Plan | None:
    """Each step keeps the `width` positions that are nearest to the goal. None proves nothing."""
    columns = board.columns
    lines = [slice(row * columns, (row + 1) * columns) for row in range(board.rows)]
    lines += [slice(column, None, columns) for column in range(columns)]

    @cache
    def bound(number: int, tiles: Tiles) -> int:
        """A line's share of the Manhattan distance, and two moves more if it has a linear conflict."""
        axis, line = (0, number) if number < board.rows else (1, number - board.rows)
        homes = [divmod(board.homes[tile], columns) for tile in tiles if tile != BLANK]
        conflict = any(a > b for a, b in combinations([home for home in homes if home[axis] == line], 2))
        return sum(abs(home[axis] - line) for home in homes) + 2 * conflict

    trail: Trail = ()
    for cell in board.trail(given.moves):
        trail = cell, trail
    beam, numbers = [(0, board.after(given.moves).tiles, trail)], range(len(lines))
    for left in reversed(range(length - given.cost)):
        budget.check()
        reached: dict[Tiles, Trail] = {}
        for _, tiles, trail in beam:
            for cell in board.neighbours[trail[0]]:
                if cell not in trail[1][:1]:
                    moved = list(tiles)
                    moved[trail[0]], moved[cell] = tiles[cell], BLANK
                    reached[tuple(moved)] = cell, trail
        scored = (
            (sum(map(bound, numbers, map(tiles.__getitem__, lines))), tiles, reached[tiles])
            for tiles in reached
        )
        beam = sorted(entry for entry in scored if min(left, 1) <= entry[0] <= left)[:width]
    cells, trail = [], beam[0][2] if beam else ()
    while trail:
        cell, trail = trail
        cells.append(cell)
    return board.follow(reversed(cells)) if cells else None
