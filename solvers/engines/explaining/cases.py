"""Where no supposition fails by direct steps: one that fails once a few cases within it are ruled out."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from solvers.engines.explaining.parts import CLASH, Part
from solvers.engines.explaining.reasoner import GLANCE, LONG, SHORT, Cause, Knowledge, Reasoner

_MOST_CASES_TRIED = 5
# At each depth.
_EFFORT_FOR_A_MARK, _EFFORT_FOR_ALL = 2_000, 15_000
# Once searches have spent so much and found no cases, later ones look for none.
_MOST_EFFORT_IN_VAIN = 200_000
_WIDEST = 250


class Case(NamedTuple):
    """What follows from the opposite of `literal`, in order. It has `CLASH` last if that breaks a rule.

    The facts in `said` are steps, and some are shown by a case of their own.
    """

    literal: int
    causes: Mapping[int, "Cause | Case"]
    said: Collection[int]


class _Trial(NamedTuple):
    """A case, with all that is then known, and the parts that it has touched."""

    case: Case
    known: set[int]
    touched: Collection[Part]

    @property
    def fails(self) -> bool:
        return CLASH in self.case.causes


class CaseFinder:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner, self._network = reasoner, reasoner.network
        self._effort = self._effort_in_vain = 0
        self._promise: dict[int, int] = {}

    def refutations(self) -> Iterator[Case]:
        """Of the opposites of the most promising marks, the shallowest first."""
        if self._effort_in_vain > _MOST_EFFORT_IN_VAIN:
            return
        start, is_in_vain = self._effort, True
        self._promise = {mark: self._promise_of(mark) for mark in self._reasoner.open_marks}
        for depth in (GLANCE, SHORT, LONG):
            limit = self._effort + _EFFORT_FOR_ALL
            for literal in chain.from_iterable(map(self._steps_to, self.promising())):
                if self._effort <= limit and (case := self._refutation(literal, depth)):
                    is_in_vain = False
                    yield case
        if is_in_vain:
            self._effort_in_vain += self._effort - start

    def promising(self) -> list[int]:
        """The open marks, as they were last judged."""
        return sorted(self._reasoner.open_marks, key=lambda mark: (-self._promise[mark], abs(mark)))

    def _steps_to(self, mark: int) -> list[int]:
        """An integer gets its value as the others are ruled out."""
        span = self._network.model.span_with(mark) if -mark in self._network.notes else None
        if span is None:
            return [mark]
        return [-each for each in span.variables if each != mark and -each not in self._reasoner.known]

    def _promise_of(self, mark: int) -> int:
        """It is high if much follows from the mark, and from its opposite."""
        one, other = (self._trial(self._reasoner.known, each, SHORT).case.said for each in (mark, -mark))
        return (1 + len(one)) * (1 + len(other))

    def _refutation(self, literal: int, depth: int) -> Case | None:
        limit = self._effort + _EFFORT_FOR_A_MARK
        trial = self._trial(self._reasoner.known, literal, depth)
        for _ in range(_MOST_CASES_TRIED):
            ways_on = []
            for other in self._near(trial):
                if trial.fails or self._effort > limit:
                    break
                if (inner := self._trial(trial.known, -other, depth)).fails:
                    ways_on.append(self._without(trial, inner.case, depth))
                    if ways_on[-1].fails:
                        return ways_on[-1].case
            if not ways_on:
                break
            trial = max(ways_on, key=lambda each: len(each.case.said))
        return trial.case if trial.fails else None

    def _near(self, trial: _Trial) -> list[int]:
        """The open marks of the parts that it has touched. Those of the fullest parts come first."""
        marks, known = self._network.marks, trial.known
        tightness: dict[int, float] = {}
        for part in trial.touched:
            if not part.is_wide:
                free = {abs(each) for each in part.scope if each not in known and -each not in known}
                for variable in free:
                    tightness[variable] = tightness.get(variable, 0) + 1 / len(free)
        order = sorted(tightness, key=lambda variable: (-round(tightness[variable], 6), variable))
        return [each for variable in order for each in (variable, -variable) if each in marks]

    def _without(self, trial: _Trial, failed: Case, depth: int) -> _Trial:
        """It goes on, now that a case has failed."""
        literal, causes, said = trial.case
        rest = self._trial(trial.known, -failed.literal, depth)
        causes = {**causes, failed.literal: failed, **rest.case.causes}
        case = Case(literal, causes, {*said, failed.literal, *rest.case.said})
        return _Trial(case, rest.known, {*trial.touched, *rest.touched})

    def _trial(self, known: set[int], literal: int, depth: int) -> _Trial:
        """Follow the opposite of the literal for so many rounds."""
        self._reasoner.budget.check()
        supposed = Knowledge(self._network, set(known), _WIDEST if depth == LONG else 0)
        supposed.add(-literal)
        said: set[int] = set()
        for _ in range(depth):
            said.update(supposed.accept_all())
            supposed.look()
            if not supposed.sight or CLASH in supposed.sight:
                break
        self._effort += supposed.effort
        causes = dict(supposed.causes)
        if CLASH in supposed.sight:
            causes[CLASH] = supposed.sight[CLASH]
        return _Trial(Case(literal, causes, said), supposed.known, supposed.woken)
