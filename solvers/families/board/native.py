"""Boards on the native engine: IDA*."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property, partial
from typing import NamedTuple

from puzzles.board import Board, Plan
from solvers.families.board.beam import beam_search
from solvers.families.board.deepening import Deepening
from solvers.families.board.heuristic import Slice
from solvers.families.board.patterns.database import Database
from solvers.families.board.position import Position, beside
from solvers.families.board.schedule import schedule
from solvers.runtime.budget import Budget
from solvers.runtime.threads import Stream

# Once a length takes this many nodes, the next is shared among the workers, and a beam search is tried.
_MANY_NODES = 300_000
# Which plan a beam finds depends on the tables at hand. So it replaces the first plan in search order only
# where finding that would take over this many nodes.
_TOO_MANY_NODES = 30_000_000
# A beam takes about this share of the time that the last length took.
_BEAM_SHARE = 0.1
_TASKS = 200
_DEEPEST_SPLIT = 24


class Native(Deepening):
    engine = "native"
    _last_length = 0
    _last_nodes = 0
    _beam_plan: Plan | None = None

    @cached_property
    def _position(self) -> Position:
        return Position(self.board, self.given.moves)

    def lower_bound(self) -> int:
        return self.given.cost + schedule(self._position.frame).heuristic.lower_bound(self._position)

    def plans(self, length: int) -> Generator[Plan, None, None]:
        work = partial(list_plans, self.board, length)
        starts = self._starts(length)
        outcomes = work(starts[0], self.run.budget) if len(starts) == 1 else self.run.stream(work, starts)
        self._last_length = length
        self._last_nodes = 0
        done = 0
        with closing(outcomes):
            for nodes, plans, ends_task in outcomes:
                self.run.add("nodes", nodes)
                self._last_nodes += nodes
                if ends_task:
                    done += 1
                if len(starts) > 1:
                    self.run.budget.report(f"Trying plans of {length} moves", done, len(starts))
                yield from plans

    def one_plan(self, length: int) -> Plan | None:
        if self._beam_plan and self._beam_plan.cost == length and self._last_nodes > _TOO_MANY_NODES:
            return self._beam_plan
        with closing(self.plans(length)) as plans:
            return next(plans, None)

    def count_plans(self, length: int) -> int:
        work = partial(count_plans, self.board, length)
        outcomes = self.run.gather(f"Counting plans of {length} moves", work, partial(self._starts, length))
        self._last_length = length
        self._last_nodes = sum(nodes for _, nodes in outcomes)
        self.run.add("nodes", self._last_nodes)
        return sum(plans for plans, _ in outcomes)

    def shorter_plan(self, than: int) -> Plan | None:
        heuristic = schedule(self._position.frame).heuristic
        if self._last_nodes > _MANY_NODES and isinstance(heuristic, Database):
            most = than - 1 - self.given.cost
            effort = int(self._last_nodes * _BEAM_SHARE)
            found = beam_search(heuristic, self._position, most, effort, self.run.budget)
            self._beam_plan = found or self._beam_plan
        return self._beam_plan

    def _starts(self, length: int) -> list[list[int]]:
        """The opening moves of each task: one task if the search is known to be small, and otherwise many."""
        follows_on = length <= self._last_length + 2 or length <= self.lower_bound()
        if follows_on and self._last_nodes <= _MANY_NODES and not self.run.options.checkpoint:
            return [list(self.given.moves)]
        return split(self._position, length)


class Found(NamedTuple):
    nodes: int
    plans: list[Plan]
    ends_task: bool


def split(position: Position, length: int) -> list[list[int]]:
    """Openings such that every plan starts with exactly one, in the order in which a search meets them."""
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


def list_plans(board: Board, length: int, start: list[int], budget: Budget) -> Stream[Found]:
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
        plans += len(trails)
        nodes += made
    return [plans, nodes]


def _walk(position: Position, length: int, budget: Budget) -> Iterator[Slice]:
    return schedule(position.frame).walk(position, length - len(position.moves), budget)
