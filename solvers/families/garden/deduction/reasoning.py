"""A solver that reasons as people do, always with the weakest technique that gets further.

A look-ahead supposes one step drawn or barred, and follows the direct techniques to a clash. Its depth is
the number of rounds that takes, where a round makes every deduction then in sight. So neither depth nor
grade depends on the order in which cells are looked at.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from puzzles.garden.values import Raking
from solvers.families.garden.deduction.marks import DRAWN, OPEN, Clash, Marks, StepGraph
from solvers.families.garden.deduction.techniques import (
    Move,
    braced_end,
    early_loops,
    narrow_places,
    parity,
    ripples,
    u_turns,
)
from solvers.runtime.budget import Budget

Technique = Callable[[Marks], Iterator[Move]]

# Weakest first. Those that draw come before those that bar, so that a round's moves never undo each other.
_DIRECT: Sequence[Technique] = (narrow_places, ripples, u_turns, braced_end, parity, early_loops)
# `braced_end` and `parity` do not depend on the marks, so they are needed only once.
_RECURRING: Sequence[Technique] = (narrow_places, ripples, u_turns, early_loops)


def deduce(graph: StepGraph, budget: Budget) -> list[Move]:
    """The moves that draw the only raking of a garden, nesting look-aheads as far as it takes."""
    marks = Marks(graph)
    moves = _settle(marks, budget, _DIRECT)
    while marks.undrawn:
        move = _shallowest(marks, budget) or _least_nested(marks, budget)
        if move is None:
            break
        move.make(marks)
        moves += [move, *_settle(marks, budget)]
    return moves


def reach(graph: StepGraph, budget: Budget, deepest: int) -> Marks:
    """The marks that look-ahead to depth `deepest` leads to."""
    marks = Marks(graph)
    _settle(marks, budget, _DIRECT)
    if deepest:
        _look_ahead_greedily(marks, budget, partial(_look_ahead, deepest=deepest))
    return marks


def look_ahead_effort(graph: StepGraph, budget: Budget) -> int:
    """The sum of the depths of the rounds of look-ahead, and 1 for each step that takes nested ones.

    A round makes every look-ahead of the least depth at once, so a mirror image takes the same effort.
    """
    marks = Marks(graph)
    effort = 0
    _settle(marks, budget, _DIRECT)
    while marks.undrawn:
        shallowest = _shallowest(marks, budget)
        if shallowest is None:
            break
        trials = [_look_ahead(*supposed, shallowest.depth) for supposed in _suppositions(marks, budget)]
        for move in trials:
            if move is not None:
                move.make(marks)
        _settle(marks, budget)
        effort += shallowest.depth
    return effort + marks.undrawn


def follow(graph: StepGraph, raking: Raking, budget: Budget) -> list[Move]:
    """Direct deductions, and wherever they run out, the first step of `raking` that is not yet drawn.

    That step is `straight-on` if it adds no turn. Otherwise it is a `choice`.
    """
    marks = Marks(graph)
    moves = _settle(marks, budget, _DIRECT)
    headings = raking.headings
    for index, number in enumerate(graph.steps_of(raking)):
        if marks.states[number] != DRAWN:
            budget.check()
            straight = index + 1 < len(headings) and headings[index] == headings[index + 1]
            moves.append(Move("straight-on" if straight else "choice", raking.path[index], [number], []))
            marks.draw(number)
            moves += _settle(marks, budget)
    return moves


def consequences(graph: StepGraph, started: Raking, budget: Budget) -> tuple[list[Move], Clash | None]:
    """What follows directly from a legal start of a stroke, and the clash that it runs into, if any."""
    marks = Marks(graph)
    marks.rake(started)
    return _settle(marks, budget, _DIRECT), marks.clash


def deduce_step(graph: StepGraph, started: Raking, step: int, budget: Budget) -> list[Move]:
    """Moves that end by drawing `step`, which every raking that completes `started` must take next.

    A look-ahead from the rake itself comes before a shallower one elsewhere, which may be beside the point.
    """
    marks = Marks(graph)
    marks.rake(started)
    moves = _settle(marks, budget, _DIRECT)
    at_rake = graph.steps_at[graph.place[started.path[-1]]]
    while marks.states[step] == OPEN:
        move = (
            _shallowest(marks, budget, at_rake) or _shallowest(marks, budget) or _least_nested(marks, budget)
        )
        assert move is not None
        move.make(marks)
        moves += [move, *_settle(marks, budget)]
    return moves


def _settle(marks: Marks, budget: Budget, techniques: Sequence[Technique] = _RECURRING) -> list[Move]:
    """Apply the weakest technique that makes a move, again and again until none does."""
    moves: list[Move] = []
    while True:
        for technique in techniques:
            if made := _round(marks, [technique]):
                break
        else:
            return moves
        budget.check()
        moves += made


def _round(marks: Marks, techniques: Sequence[Technique]) -> list[Move]:
    """Make every move that is now in sight, and return those that changed the marks."""
    in_sight = [move for technique in techniques for move in technique(marks)]
    return [move for move in in_sight if not marks.clash and move.make(marks)]


def _shallowest(marks: Marks, budget: Budget, steps: Sequence[int] = ()) -> Move | None:
    """The look-ahead of least depth, if there is one: on any of `steps`, or by default on any step."""
    best = None
    deepest = math.inf
    for trial, opposite in _suppositions(marks, budget, steps):
        if deepest < 1:
            break
        if move := _look_ahead(trial, opposite, deepest):
            best, deepest = move, move.depth - 1
    return best


def _look_ahead(trial: Marks, opposite: Move, deepest: float) -> Move | None:
    """If `trial` leads to a clash within `deepest` rounds, the `opposite` move, which that proves."""
    moves: list[Move] = []
    depth = 0
    while depth < deepest and not trial.clash:
        depth += 1
        if not (made := _round(trial, _RECURRING)):
            break
        moves += made
    if trial.clash is None:
        return None
    return opposite._replace(depth=max(depth, 1), trial=tuple(moves), clash=trial.clash)


def _nested(trial: Marks, opposite: Move, budget: Budget, nesting: int) -> Move | None:
    """A look-ahead with others inside it, `nesting` levels deep."""
    if not nesting:
        return _look_ahead(trial, opposite, math.inf)
    moves = _look_ahead_greedily(trial, budget, partial(_nested, budget=budget, nesting=nesting - 1))
    if trial.clash is None:
        return None
    return opposite._replace(technique="nested-look-ahead", trial=tuple(moves), clash=trial.clash)


def _least_nested(marks: Marks, budget: Budget) -> Move | None:
    for nesting in range(1, len(marks.states)):
        for trial, opposite in _suppositions(marks, budget):
            if move := _nested(trial, opposite, budget, nesting):
                return move
    return None


def _look_ahead_greedily(
    marks: Marks, budget: Budget, refute: Callable[[Marks, Move], Move | None]
) -> list[Move]:
    """Make each look-ahead as it is found. This reaches the same marks as shallowest first, but sooner."""
    moves = _settle(marks, budget)
    before = None
    while before != len(moves):
        before = len(moves)
        for trial, opposite in _suppositions(marks, budget):
            if move := refute(trial, opposite):
                move.make(marks)
                moves += [move, *_settle(marks, budget)]
    return moves


def _suppositions(marks: Marks, budget: Budget, steps: Sequence[int] = ()) -> Iterator[tuple[Marks, Move]]:
    """Suppose each open step drawn, and then barred.

    Yields a copy of the marks with that supposition, and the opposite move, which holds if they clash.
    """
    for number in steps or range(len(marks.states)):
        cell, _ = marks.graph.steps[number]
        for draws, bars in ([number], []), ([], [number]):
            if marks.states[number] == OPEN and not marks.clash:
                budget.check()
                trial = marks.copy()
                Move("supposition", cell, draws, bars).make(trial)
                yield trial, Move("look-ahead", cell, bars, draws)
