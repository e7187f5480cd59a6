"""The search for plans of one length, cut into tasks. A task is the list of tiles that a plan starts with."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.board import Board, Plan
from solvers.boards.heuristic import Slice
from solvers.boards.ladder import ladder
from solvers.boards.position import Position, beside
from solvers.runtime.budget import Budget

_TASKS = 200
_DEEPEST_SPLIT = 24


class Found(NamedTuple):
    nodes: int
    plans: list[Plan]
    ends_task: bool


def split(position: Position, length: int) -> list[list[int]]:
    """Starts that cover every plan once, in the order in which one search would reach them."""
    frame = position.frame
    steps = beside(frame.rows, frame.columns).tolist()
    starts = [([position.barred, position.blank], position.tiles, position.board.manhattan)]
    for left in range(length - len(position.moves) - 1, 0, -1)[:_DEEPEST_SPLIT]:
        if len(starts) >= _TASKS:
            break
        parents, starts = starts, []
        for trail, tiles, manhattan in parents:
            barred, blank = trail[-2:]
            for cell in sorted(set(steps[blank]) - {barred, frame.cells}):
                tile = tiles[cell]
                distance = manhattan + frame.distance(blank, tile) - frame.distance(cell, tile)
                if 0 < distance <= left:
                    moved = tiles.copy()
                    moved[blank], moved[cell] = tile, frame.blank_home
                    starts.append(([*trail, cell], moved, distance))
    return [list(position.plan(trail[2:]).moves) for trail, _, _ in starts]


def list_plans(board: Board, length: int, start: list[int], budget: Budget) -> Iterator[Found]:
    position = Position(board, start)
    nodes = 0
    for made, trails in _walk(position, length, budget):
        nodes += made
        if len(trails):
            yield Found(nodes, [position.plan(trail) for trail in trails.tolist()], False)
            nodes = 0
    yield Found(nodes, [], True)


def count_plans(board: Board, length: int, start: list[int], budget: Budget) -> list[int]:
    """How many plans there are, and how many nodes that took."""
    plans = nodes = 0
    for made, trails in _walk(Position(board, start), length, budget):
        plans, nodes = plans + len(trails), nodes + made
    return [plans, nodes]


def _walk(position: Position, length: int, budget: Budget) -> Iterator[Slice]:
    return ladder(position.frame).walk(position, length - len(position.moves), budget)
