"""Boards to set as puzzles: at random, or a chosen number of moves from the goal.

Each function takes the `solved` board, which gives the size and the goal.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from puzzles.board.obstacles import is_line, solvable, swapped
from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan
from solvers.core.search import Question
from solvers.families.board.native import Native
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

Tiles = tuple[int, ...]

_MOST_CELLS_IN_A_LAYER = 250_000
# Past both of these, solving a scrambled board may take too long.
_FEW_CELLS = 16
_FEW_MOVES = 40
_BACKTRACKS_A_MOVE = 20
_STRAIGHT_TRIES = 20
_SPARE_STEPS = 12
# How strongly a random walk prefers a step that takes a tile away from its home.
_OUTWARD_ODDS = 3.0
# The chance of accepting a board that is one move nearer to the goal than the last.
_SETBACK_ODDS = 0.4


def population(solved: Board) -> int:
    """How many boards are solvable."""
    cells = len(solved.cells)
    return cells if is_line(solved) else math.factorial(cells) // 2


def random_board(solved: Board, random: Random) -> Board:
    """A uniformly random solvable board.

    An unsolvable shuffle is mended by one swap, which is a bijection.
    """
    if is_line(solved):
        tiles = [tile for tile in solved.goal if tile != BLANK]
        tiles.insert(random.choice(solved.cells), BLANK)
        return replace(solved, tiles=tuple(tiles))
    board = replace(solved, tiles=tuple(random.sample(solved.goal, len(solved.goal))))
    return board if solvable(board) else swapped(board, 1, 2)


def furthest_layer(solved: Board, moves: int, budget: Budget) -> tuple[int, list[Tiles]] | None:
    """All positions at distance `moves`, or at the greatest distance if that is less, with that distance.

    Returns None if the breadth-first search would be too large.
    """
    beside = solved.neighbours
    nearer = set[Tiles]()
    layer = {solved.goal}
    for distance in range(moves):
        budget.check()
        if len(layer) * len(solved.cells) > _MOST_CELLS_IN_A_LAYER:
            return None
        further = {after for tiles in layer for after in _slid(tiles, beside)} - nearer
        if not further:
            return distance, sorted(layer)
        nearer, layer = layer, further
    return moves, sorted(layer)


def board_at(solved: Board, moves: int, random: Random, budget: Budget) -> Board:
    """A board whose shortest plan has `moves` moves, found by scrambling and solving until one is far enough.

    If there is no such board, only the budget ends the search.
    """
    if len(solved.cells) > _FEW_CELLS and moves > _FEW_MOVES:
        for _ in range(_STRAIGHT_TRIES):
            if board := _straight_walk(solved, moves, random, budget):
                return board
    board = solved
    distance = 0
    while True:
        steps = min(moves - distance, _FEW_MOVES) + random.randrange(_SPARE_STEPS)
        candidate = _wandered(board, steps, random)
        plan = _shortest_plan(candidate, budget)
        if plan.cost >= moves:
            # What is left of a shortest plan is a shortest plan.
            return candidate.after(plan.moves[: plan.cost - moves])
        if random.random() < _SETBACK_ODDS ** (distance - plan.cost):
            board, distance = candidate, plan.cost


def _slid(tiles: Tiles, beside: tuple[Tiles, ...]) -> Iterator[Tiles]:
    blank = tiles.index(BLANK)
    for cell in beside[blank]:
        after = list(tiles)
        after[blank], after[cell] = tiles[cell], BLANK
        yield tuple(after)


def _is_outward(board: Board, tile: int, cell: int, blank: int) -> bool:
    return board.distance(blank, board.homes[tile]) > board.distance(cell, board.homes[tile])


def _straight_walk(solved: Board, moves: int, random: Random, budget: Budget) -> Board | None:
    """Try to scramble so that every move takes a tile further from its home.

    The Manhattan distance then proves that no shorter plan leads back, so the board need not be solved.
    """
    tiles = list(solved.goal)
    trail = [solved.blank]
    backtracks = 0
    untried: list[list[int]] = []
    while len(trail) <= moves:
        budget.check()
        blank = trail[-1]
        if len(untried) < len(trail):
            ways = [
                cell for cell in solved.neighbours[blank] if _is_outward(solved, tiles[cell], cell, blank)
            ]
            untried.append(random.sample(ways, len(ways)))
        if untried[-1]:
            trail.append(untried[-1].pop())
        else:
            backtracks += 1
            if len(trail) == 1 or backtracks > _BACKTRACKS_A_MOVE * moves:
                return None
            untried.pop()
            trail.pop()
        tiles[blank], tiles[trail[-1]] = tiles[trail[-1]], BLANK
    return replace(solved, tiles=tuple(tiles))


def _wandered(board: Board, steps: int, random: Random) -> Board:
    tiles = list(board.tiles)
    blank = board.blank
    left = None
    for _ in range(steps):
        ways = [cell for cell in board.neighbours[blank] if cell != left] or board.neighbours[blank]
        odds = [_OUTWARD_ODDS if _is_outward(board, tiles[cell], cell, blank) else 1 for cell in ways]
        left = blank
        blank = random.choices(ways, odds)[0]
        tiles[left], tiles[blank] = tiles[blank], BLANK
    return replace(board, tiles=tuple(tiles))


def _shortest_plan(board: Board, budget: Budget) -> Plan:
    run = Run.within(budget)
    budget.check()
    return [bounds.best for bounds in Native(board, Question("best"), run).improve() if bounds.best][-1]
