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
    numbers = range(len(lines))

    @cache
    def bound(number: int, tiles: Tiles) -> int:
        """A line's share of the Manhattan distance, and two moves more if it has a linear conflict."""
        axis, line = (0, number) if number < board.rows else (1, number - board.rows)
        homes = [divmod(board.homes[tile], columns) for tile in tiles if tile != BLANK]
        conflict = any(a > b for a, b in combinations([home for home in homes if home[axis] == line], 2))
        distance = sum(abs(home[axis] - line) for home in homes)
        return distance + 2 if conflict else distance

    trail: Trail = ()
    for cell in board.trail(given.moves):
        trail = cell, trail
    beam = [(0, board.after(given.moves).tiles, trail)]
    for left in reversed(range(length - given.cost)):
        budget.check()
        reached: dict[Tiles, Trail] = {}
        for _, tiles, trail in beam:
            blank, earlier = trail
            previous = earlier[0] if earlier else None
            for cell in board.neighbours[blank]:
                if cell != previous:
                    moved = list(tiles)
                    moved[blank], moved[cell] = tiles[cell], BLANK
                    reached[tuple(moved)] = cell, trail
        scored = []
        for tiles, trail in reached.items():
            distance = sum(map(bound, numbers, [tiles[line] for line in lines]))
            # The goal must be within reach, and must not be reached before the last move.
            if min(left, 1) <= distance <= left:
                scored.append((distance, tiles, trail))
        beam = sorted(scored)[:width]
    if not beam:
        return None
    cells = []
    trail = beam[0][2]
    while trail:
        cell, trail = trail
        cells.append(cell)
    return board.follow(reversed(cells))
