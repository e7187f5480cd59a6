"""Sliding boards by plain search, sharing nothing with the engines."""

from collections import Counter
from functools import cache

from puzzles.board import Board, Plan


def slides(tiles, columns):
    """Each tile that can slide, with the position that follows."""
    row, column = divmod(blank := tiles.index(0), columns)
    for other_row, other_column in (
        (row - 1, column),
        (row + 1, column),
        (row, column - 1),
        (row, column + 1),
    ):
        if 0 <= other_row < len(tiles) // columns and 0 <= other_column < columns:
            after, cell = list(tiles), other_row * columns + other_column
            after[blank], after[cell] = tiles[cell], 0
            yield tiles[cell], tuple(after)


@cache
def distances(goal, columns, most=None):
    """The distance of each position that is within `most` moves of the goal."""
    found, queue = {goal: 0}, [goal]
    for tiles in queue:
        if found[tiles] == most:
            break
        for _, after in slides(tiles, columns):
            if after not in found:
                found[after] = found[tiles] + 1
                queue.append(after)
    return found


def plans(board, most):
    """Every plan of at most `most` moves."""
    near = distances(board.goal, board.columns, reach := (most + 1) // 2)

    def onward(tiles, moves):
        if tiles == board.goal:
            yield Plan(moves)
        elif len(moves) + near.get(tiles, reach + 1) <= most:
            for tile, after in slides(tiles, board.columns):
                if moves[-1:] != (tile,):
                    yield from onward(after, (*moves, tile))

    return set(onward(board.tiles, ()))


def by_cost(found):
    return dict(Counter(plan.cost for plan in found))


def scrambled(random, rows, columns, steps):
    """A board with a random goal, at most `steps` moves from it."""
    tiles = goal = tuple(random.sample(range(rows * columns), rows * columns))
    last = None
    for _ in range(steps):
        if ways := [way for way in slides(tiles, columns) if way[0] != last]:
            last, tiles = random.choice(ways)
    return Board(rows, columns, tiles, goal)
