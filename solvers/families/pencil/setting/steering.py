"""Bringing a unique puzzle to a grade. Rating one is slow, so each way to do that has only so many tries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from puzzles.pencil import Pencil
from solvers.core.grades import GRADES, HARD, MEDIUM, Rating
from solvers.families.pencil.reasoning import is_within, rating_of
from solvers.families.pencil.setting.attempts import Attempt
from solvers.families.pencil.setting.mending import Mender
from solvers.families.pencil.setting.thinning import Group, Thinner
from solvers.runtime.run import Run

_TRIES_TO_THIN = 30
_BATCH_AFTER_A_MISS = 4
# If no grade is asked for. With all its spare clues gone, a hard puzzle is often too hard to enjoy.
_SHARE_TO_GO_IF_HARD = 0.85
_STEPS_WITHOUT_GAIN = 12
_MOVES_TO_TRY = 30
# How many of its clues a puzzle gets back, to lose others in their place.
_SHARE_TO_SWAP = 0.15


class Rated(NamedTuple):
    """The attempt of `thinner` without the clues that are `gone`."""

    thinner: Thinner
    gone: list[Group]
    rating: Rating

    @property
    def puzzle(self) -> Pencil:
        return self.thinner.without(self.gone)


@dataclass
class Steerer:
    """With no `grade` any will do."""

    grade: str | None
    mender: Mender
    thinner_for: Callable[[Attempt], Thinner]
    run: Run

    def finished(self, attempt: Attempt) -> Rated:
        """A puzzle of the grade from a unique attempt, or else the nearest that was found."""
        best = self._thinned(self.thinner_for(attempt))
        idle = 0
        while self._excess(best) and idle < _STEPS_WITHOUT_GAIN:
            idle += 1
            if trial := self._varied(best):
                if self._distance(trial) < self._distance(best):
                    idle = 0
                if self._distance(trial) <= self._distance(best):
                    best = trial
        return best

    def _excess(self, rated: Rated) -> int:
        """By how many grades it is too hard."""
        return GRADES.index(rated.rating.grade) - GRADES.index(self.grade or rated.rating.grade)

    def _distance(self, rated: Rated) -> tuple[int, int]:
        excess = self._excess(rated)
        return abs(excess), excess * rated.rating.score

    def _rated(self, thinner: Thinner, gone: list[Group], at_most: str) -> Rated | None:
        """None if it is harder than that."""
        rating = rating_of(thinner.without(gone), self.run, thinner.attempt.answer, at_most=at_most)
        return rating and Rated(thinner, gone, rating)

    def _varied(self, rated: Rated) -> Rated | None:
        """With other clues if it is too easy and has a choice of them, and else after a move."""
        chooser, thinner = self.mender.chooser, rated.thinner
        if rated.gone and self._excess(rated) < 0:
            back = [group for group in rated.gone if chooser.rng.random() < _SHARE_TO_SWAP]
            gone = [group for group in rated.gone if group not in back]
            kept = [group for group in thinner.groups(chooser) if group not in rated.gone]
            return self._thinned(thinner, [*gone, *kept, *back])
        for _ in range(_MOVES_TO_TRY):
            if trial := self.mender.moved(thinner.attempt, chooser.rng.choice(chooser.grid.cells)):
                mended = self.mender.mended(trial)
                return mended and self._thinned(self.thinner_for(mended))
        return None

    def _thinned(self, thinner: Thinner, order: list[Group] | None = None) -> Rated:
        """Without its spare clues. If that is too hard, some of them stay."""
        spare = thinner.spare(order or thinner.groups(self.mender.chooser))
        if spare and (sparsest := self._rated(thinner, spare, self.grade or MEDIUM)):
            return sparsest
        if self.grade:
            gone = self._harmless(thinner, spare, self.grade)
        else:
            gone = spare[: round(_SHARE_TO_GO_IF_HARD * len(spare))]
        rated = self._rated(thinner, gone, HARD)
        assert rated, "a thinned attempt is unique"
        return rated

    def _harmless(self, thinner: Thinner, spare: list[Group], grade: str) -> list[Group]:
        """Those that can go and leave it within the grade. They are tried in ever smaller batches."""

        def is_harmless(gone: list[Group]) -> bool:
            return is_within(thinner.without(gone), self.run, thinner.attempt.answer, grade)

        gone: list[Group] = []
        if not (spare and is_harmless(gone)):
            return gone
        size = len(spare)
        for _ in range(_TRIES_TO_THIN):
            size = min(size, (len(spare) + 1) // 2)
            if is_harmless(gone + spare[:size]):
                gone, spare = gone + spare[:size], spare[size:]
            elif size > 1:
                size //= 2
            else:
                spare, size = spare[1:], _BATCH_AFTER_A_MISS
            if not spare:
                break
        return gone
