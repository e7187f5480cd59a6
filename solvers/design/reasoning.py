"""A solver that reasons as people do, always with the weakest technique that gets further.

A look-ahead supposes one step drawn or barred, and follows the direct techniques to a clash. Its depth is
the number of rounds that takes, where a round makes every deduction then in sight. So neither depth nor
grade depends on the order in which cells are looked at.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from puzzles.garden.values import Raking
from solvers.design.pencil import DRAWN, Clash, Pencil, Plan
from solvers.design.techniques import Move, braced_end, early_loops, narrow_places, parity, ripples, u_turns
from solvers.runtime.budget import Budget

Technique = Callable[[Pencil], Iterator[Move]]

# Weakest first. Those that draw come before those that bar, so that a round's moves never undo each other.
_DIRECT: Sequence[Technique] = (narrow_places, ripples, u_turns, braced_end, parity, early_loops)
# The other two have said all they can before anything is supposed or chosen.
_RECURRING: Sequence[Technique] = (narrow_places, ripples, u_turns, early_loops)


def deduce(plan: Plan, budget: Budget, deepest: float = math.inf) -> tuple[list[Move], bool]:
    """The moves that look-ahead to depth `deepest` allows, and whether they draw a whole raking.

    With no limit, look-aheads are nested as far as it takes, so the garden must have just one raking.
    """
    pencil = Pencil(plan)
    moves = _settle(pencil, budget, _DIRECT)
    moves += _reason(pencil, budget, deepest, nesting=len(plan.steps) if deepest == math.inf else 0)
    return moves, not pencil.undrawn and not pencil.clash


def follow(plan: Plan, raking: Raking, budget: Budget) -> list[Move]:
    """Direct deductions, and wherever they run out, the first step of `raking` that is not yet drawn.

    That step is `straight-on` if it adds no turn. Otherwise it is a `choice`.
    """
    pencil = Pencil(plan)
    moves = _settle(pencil, budget, _DIRECT)
    headings = raking.headings
    for index, number in enumerate(plan.steps_of(raking)):
        if pencil.marks[number] != DRAWN:
            budget.check()
            straight = index + 1 < len(headings) and headings[index] == headings[index + 1]
            moves.append(Move("straight-on" if straight else "choice", raking.path[index], [number], []))
            pencil.draw(number)
            moves += _settle(pencil, budget)
    return moves


def consequences(plan: Plan, started: Raking, budget: Budget) -> tuple[list[Move], Clash | None]:
    """What follows directly from a legal start of a stroke, and the clash that it runs into, if any."""
    pencil = Pencil(plan)
    for ends in pairwise(started.path):
        pencil.draw(plan.number[ends])
    return _settle(pencil, budget, _DIRECT), pencil.clash


def _settle(pencil: Pencil, budget: Budget, techniques: Sequence[Technique] = _RECURRING) -> list[Move]:
    moves: list[Move] = []
    while made := next(filter(None, (_round(pencil, [technique]) for technique in techniques)), None):
        budget.check()
        moves += made
    return moves


def _round(pencil: Pencil, techniques: Sequence[Technique]) -> list[Move]:
    in_sight = [move for technique in techniques for move in technique(pencil)]
    return [move for move in in_sight if not pencil.clash and move.make(pencil)]


def _reason(pencil: Pencil, budget: Budget, deepest: float, nesting: int) -> list[Move]:
    moves = _settle(pencil, budget)
    while deepest and pencil.undrawn and not pencil.clash:
        move = _shallowest(pencil, budget, deepest) or next(_nested(pencil, budget, nesting), None)
        if not move:
            break
        move.make(pencil)
        moves += [move, *_settle(pencil, budget)]
    return moves


def _shallowest(pencil: Pencil, budget: Budget, deepest: float) -> Move | None:
    """The look-ahead of least depth, if there is one."""
    best = None
    for trial, opposite in _suppositions(pencil, budget):
        moves: list[Move] = []
        depth = 0
        while depth < deepest and not trial.clash:
            depth += 1
            moves += (made := _round(trial, _RECURRING))
            if not made:
                break
        if trial.clash:
            best = opposite._replace(depth=max(depth, 1), trial=tuple(moves), clash=trial.clash)
            deepest = depth - 1
            if deepest < 1:
                break
    return best


def _nested(pencil: Pencil, budget: Budget, nesting: int) -> Iterator[Move]:
    """Look-aheads that need others inside them, the least nested first."""
    for inner in range(nesting):
        for trial, opposite in _suppositions(pencil, budget):
            moves = _reason(trial, budget, math.inf, inner)
            if trial.clash:
                yield opposite._replace(technique="nested-look-ahead", trial=tuple(moves), clash=trial.clash)


def _suppositions(pencil: Pencil, budget: Budget) -> Iterator[tuple[Pencil, Move]]:
    """For each open step, drawn and then barred: the marks so changed, and the move if they clash."""
    for number in pencil.open_steps(range(len(pencil.marks))):
        budget.check()
        cell = pencil.plan.steps[number][0]
        drawn, barred = pencil.copy(), pencil.copy()
        drawn.draw(number)
        yield drawn, Move("look-ahead", cell, [], [number])
        barred.bar(number)
        yield barred, Move("look-ahead", cell, [number], [])
