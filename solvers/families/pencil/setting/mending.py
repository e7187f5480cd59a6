"""A local search that changes an attempt until its answer is the only one.

A rival is another solution. A mark of the answer is in doubt if some rival lacks it. Each step makes one of
the recipe's moves at such a mark, and is kept if that leaves about as few in doubt, or fewer.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from encoders.pencil import encode
from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.layouts.moves import Move
from puzzles.pencil import Answer, checking
from puzzles.pencil.geometry import Cell
from solvers.engines.clause_solver import TooHard
from solvers.engines.sat import incremental
from solvers.families.pencil.setting.attempts import Attempt, attempt_at
from solvers.runtime.run import Run

_CONFLICTS_FOR_EACH_CELL = 30
_MOVES_TO_TRY = 50
_STEPS_FOR_NO_MOVE = 10
# A step may add about so many marks in doubt, to get out of a dead end.
_SLACK = 1.5
_CHANCE_TO_TAKE_RIVAL = 0.25


class Rival(NamedTuple):
    """`doubts` has a cell for each mark that it is the first to put in doubt."""

    answer: Answer
    doubts: list[Cell]


@dataclass
class Mender:
    """If the answer `is_drawn`, no step changes it."""

    chooser: Chooser
    moves: Sequence[Move]
    is_drawn: bool
    run: Run

    def mended(self, attempt: Attempt, patience: int) -> Attempt | None:
        """None if so many steps in a row gain nothing."""
        rivals = self._rivals(attempt, math.inf)
        if rivals is None:
            return None
        fewest = _doubts(rivals)
        idle = 0
        while rivals and idle < patience:
            idle += 1
            if (trial := self._against(attempt, rivals)) is None:
                idle += _STEPS_FOR_NO_MOVE
                continue
            found = self._rivals(trial, _doubts(rivals) + self.chooser.rng.expovariate(1 / _SLACK))
            if found is not None:
                attempt, rivals = trial, found
                if _doubts(rivals) < fewest:
                    fewest, idle = _doubts(rivals), 0
        return None if rivals else attempt

    def moved(self, attempt: Attempt, cell: Cell) -> Attempt | None:
        """After a random move at a cell. None if that breaks a rule or changes nothing."""
        if not self.moves:
            return None
        move = self.chooser.rng.choice(self.moves)
        # A line may end on a corner past the last cell.
        cell = min(cell[0], attempt.puzzle.rows - 1), min(cell[1], attempt.puzzle.columns - 1)
        near = self.chooser.near(cell, 1)
        earlier = {
            key: {at: token for at, token in content.items() if at not in near}
            for key, content in attempt.puzzle.content.items()
        }
        with suppress(DeadEnd):
            layout, answer = move(self.chooser, attempt.layout, attempt.answer, cell)
            if answer == attempt.answer or not self.is_drawn:
                trial = attempt_at(layout, answer, earlier, self.chooser, self.run)
                if trial.puzzle != attempt.puzzle and not checking.fault(trial.puzzle, answer):
                    return trial
        return None

    def _against(self, attempt: Attempt, rivals: list[Rival]) -> Attempt | None:
        """After a move that rules out one of the rivals."""
        rng = self.chooser.rng
        for _ in range(_MOVES_TO_TRY):
            ((unwanted, doubts),) = rng.choices(rivals, [len(each.doubts) for each in rivals])
            start = attempt
            # Any solution will do as the answer, and each allows other moves.
            if not self.is_drawn and rng.random() < _CHANCE_TO_TAKE_RIVAL:
                start, unwanted = attempt._replace(answer=unwanted), attempt.answer
            trial = self.moved(start, rng.choice(doubts))
            if trial and checking.fault(trial.puzzle, unwanted):
                return trial
        return None

    def _rivals(self, attempt: Attempt, most: float) -> list[Rival] | None:
        """Enough to show each mark in doubt. None if over `most` are, or if that is too hard to tell."""
        puzzle = attempt.puzzle
        encoding = encode(puzzle)
        marks = encoding.unknowns.marks(attempt.answer)
        rivals: list[Rival] = []
        with incremental(encoding.model.flat, self.run) as solver:
            solver.clauses.allow(_CONFLICTS_FOR_EACH_CELL * len(puzzle.cells))
            while _doubts(rivals) <= most:
                solver.clauses.add([-literal for literal in marks])
                solver.clauses.prefer([-literal for literal in marks])
                try:
                    values = solver.solve()
                except TooHard:
                    return None
                if values is None:
                    return rivals
                lost = [marks.pop(literal) for literal in list(marks) if not values.holds(literal)]
                doubts = [self.chooser.rng.choice(cells) for cells in lost]
                rivals.append(Rival(encoding.decode(values), doubts))
        return None


def _doubts(rivals: list[Rival]) -> int:
    return sum(len(rival.doubts) for rival in rivals)
