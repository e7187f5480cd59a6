"""Bringing a unique puzzle to a grade. Rating one is slow, so each way to do that has only so many tries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell
from solvers.core.grades import EASY, GRADES, HARD, Rating
from solvers.engines.explaining.entailing import Shapes
from solvers.engines.explaining.scoring import estimate, is_solved_within
from solvers.families.pencil.reasoning import rating_of
from solvers.families.pencil.setting.attempts import Attempt, recipe_of
from solvers.families.pencil.setting.mending import Mender
from solvers.families.pencil.setting.thinning import Group, Thinner
from solvers.families.pencil.study import Study
from solvers.runtime.run import Run

_TRIES_TO_THIN = 30
_BATCH_AFTER_A_MISS = 4
_STEPS_WITHOUT_EASING = 50
_STEPS_TO_MEND = 4
_MOVES_TO_TRY = 30
# How many of its clues a puzzle gets back, to lose others in their place.
_SHARE_TO_SWAP = 0.15


class Rated(NamedTuple):
    """The attempt of `thinner` without the clues that are `gone`. Off the grade, `rating` is an estimate."""

    thinner: Thinner
    gone: list[Group]
    rating: Rating

    @property
    def puzzle(self) -> Pencil:
        return self.thinner.without(self.gone)


@dataclass
class Steerer:
    """With no `grade` any will do. `conflicts` is as for `Thinner.spare`."""

    grade: str | None
    conflicts: int
    mender: Mender
    thinner_for: Callable[[Attempt], Thinner]
    run: Run
    _shapes: Shapes = field(default_factory=dict)

    def finished(self, attempt: Attempt) -> Rated:
        """A puzzle of the grade from a unique attempt, or else the nearest that was found."""
        if self.grade and self.grade != HARD:
            attempt = self._eased(attempt, self.grade)
        thinner = self.thinner_for(attempt)
        rated = self._thinned(thinner, thinner.groups(self.mender.chooser))
        return self._hardened(rated, self.grade) if self.grade else rated

    def _eased(self, attempt: Attempt, grade: str) -> Attempt:
        """Moves are made where steps of that grade get stuck, and kept if those steps then get as far.

        Steps that reach every mark prove it unique, so it need not stay so on the way.
        """
        unique = attempt
        unreached = self._unreached(attempt, grade)
        idle = 0
        while unreached and idle < _STEPS_WITHOUT_EASING:
            idle += 1
            if trial := self._any_move(attempt, unreached):
                left = self._unreached(trial, grade)
                if len(left) < len(unreached):
                    idle = 0
                if len(left) <= len(unreached):
                    attempt, unreached = trial, left
        return unique if unreached else attempt

    def _unreached(self, attempt: Attempt, grade: str) -> list[Cell]:
        """A cell for each mark that steps of that grade do not reach."""
        study = self._study(attempt.puzzle, attempt.answer)
        reasoner = study.reasoner()
        is_solved_within(reasoner, grade)
        return sorted(study.facts[literal].mark.cell for literal in reasoner.open_marks)

    def _study(self, puzzle: Pencil, answer: Answer) -> Study:
        return Study(puzzle, answer, self.run, shapes=self._shapes)

    def _hardened(self, best: Rated, grade: str) -> Rated:
        """While it is too easy, it climbs on the score."""
        idle, patience = 0, recipe_of(best.puzzle.genre).patience
        while GRADES.index(best.rating.grade) < GRADES.index(grade) and idle < patience:
            idle += 1
            trial = self._varied(best)
            if trial and GRADES.index(trial.rating.grade) <= GRADES.index(grade):
                if trial.rating.score > best.rating.score:
                    idle = 0
                if trial.rating.score >= best.rating.score:
                    best = trial
        return best

    def _varied(self, rated: Rated) -> Rated | None:
        """After a move, or with some clues exchanged for others, or both."""
        chooser, thinner = self.mender.chooser, rated.thinner
        if not rated.gone or chooser.rng.random() < 0.5:
            if moved := self._moved(thinner.attempt, chooser.grid.cells):
                thinner = self.thinner_for(moved)
            elif not rated.gone:
                return None
        was_gone = set(rated.gone)

        def turn(group: Group) -> int:
            if group not in was_gone:
                return 1
            return 2 if chooser.rng.random() < _SHARE_TO_SWAP else 0

        return self._thinned(thinner, sorted(thinner.groups(chooser), key=turn))

    def _moved(self, attempt: Attempt, cells: Sequence[Cell]) -> Attempt | None:
        """Another unique attempt, by a move at one of the cells."""
        trial = self._any_move(attempt, cells)
        return trial and self.mender.mended(trial, _STEPS_TO_MEND)

    def _any_move(self, attempt: Attempt, cells: Sequence[Cell]) -> Attempt | None:
        for _ in range(_MOVES_TO_TRY):
            if trial := self.mender.moved(attempt, self.mender.chooser.rng.choice(cells)):
                return trial
        return None

    def _thinned(self, thinner: Thinner, order: list[Group]) -> Rated:
        """Without its spare clues. If that is too hard, some of them stay."""
        gone = thinner.spare(order, self.conflicts)
        if self.grade in (None, EASY):
            gone = thinner.leaving(gone, recipe_of(thinner.bare.genre).density)
        if gone and self.grade and self.grade != HARD and not self._is_within(thinner, gone, self.grade):
            gone = self._harmless(thinner, gone, self.grade)
        return Rated(thinner, gone, self._rating(thinner.without(gone), thinner.attempt.answer))

    def _rating(self, puzzle: Pencil, answer: Answer) -> Rating:
        if self.grade and (rough := estimate(self._study(puzzle, answer).reasoner())).grade != self.grade:
            return rough
        rating = rating_of(puzzle, self.run, answer)
        assert rating, "a thinned attempt is unique"
        return rating

    def _is_within(self, thinner: Thinner, gone: list[Group], grade: str) -> bool:
        return is_solved_within(self._study(thinner.without(gone), thinner.attempt.answer).reasoner(), grade)

    def _harmless(self, thinner: Thinner, spare: list[Group], grade: str) -> list[Group]:
        """Those that can go and leave it within the grade. They are tried in ever smaller batches."""
        gone: list[Group] = []
        if not self._is_within(thinner, gone, grade):
            return gone
        size = len(spare)
        for _ in range(_TRIES_TO_THIN):
            size = min(size, (len(spare) + 1) // 2)
            if self._is_within(thinner, gone + spare[:size], grade):
                gone, spare = gone + spare[:size], spare[size:]
            elif size > 1:
                size //= 2
            else:
                spare, size = spare[1:], _BATCH_AFTER_A_MISS
            if not spare:
                break
        return gone
