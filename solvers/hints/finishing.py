"""The searches behind a hint: whether some steps can be finished, how cheaply, and how many can stay."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from solvers.engines.search import ANY_COST, Aim, Costs, Search
from solvers.hints.attempt import Attempt
from solvers.inquiry import EngineFault, Inquiry
from solvers.runtime.threads import close


class Finish(NamedTuple):
    """Some of a player's steps, and a solution that completes them."""

    kept: Sequence[Any]
    solution: Any


class Finisher:
    def __init__(self, inquiry: Inquiry, attempt: Attempt[Any, Any, Any]) -> None:
        self._inquiry, self._attempt = inquiry, attempt
        self._puzzle, self._family = inquiry.puzzle, inquiry.family

    def fault(self, steps: Sequence[Any]) -> str | None:
        """The rule that the steps already break, if any."""
        return self._family.partial_fault(self._puzzle, self._attempt.made_of(steps)) if steps else None

    def is_whole(self, finish: Finish) -> bool:
        """Whether the steps that are kept need no more."""
        if self._inquiry.question.separable:
            return len(finish.kept) == len(self._attempt.steps_of(finish.solution))
        return self._family.fault(self._puzzle, self._attempt.made_of(finish.kept)) is None

    def first(self, steps: Sequence[Any], costs: Costs = ANY_COST) -> Finish | None:
        """Any way to finish."""
        if self.fault(steps):
            return None
        return self._checked(steps, self._search(steps, "first", costs).first(costs), costs)

    def ever_cheaper(self, steps: Sequence[Any], costs: Costs = ANY_COST) -> Iterator[Finish]:
        """Ways to finish, of which the last is the cheapest. Where there is no cost, there is at most one."""
        if not self._family.cost_noun:
            yield from filter(None, [self.first(steps)])
        elif not self.fault(steps):
            bounds = self._search(steps, "best", costs).improve(costs)
            try:
                yield from filter(None, (self._checked(steps, bound.best, costs) for bound in bounds))
            finally:
                close(bounds)

    def stepped_back(self, steps: Sequence[Any], costs: Costs = ANY_COST) -> Finish | None:
        """The longest start that can be finished, of steps that cannot. None if not even the empty one can.

        A search is quicker the more is given, so this backs off in growing strides, and then bisects.
        """
        dead, stride, finish = len(steps), 1, None
        while finish is None:
            if dead == 0:
                return None
            length = max(0, dead - stride)
            if (finish := self.first(steps[:length], costs)) is None:
                dead, stride = length, 2 * stride
        while len(finish.kept) + 1 < dead:
            middle = (len(finish.kept) + dead) // 2
            if longer := self.first(steps[:middle], costs):
                finish = longer
            else:
                dead = middle
        return finish

    def salvaged(self, finish: Finish) -> Finish:
        """Where order is free: a longest start, with each later step that can stay as well."""
        for step in self._attempt.steps[len(finish.kept) + 1 :]:
            finish = self.first([*finish.kept, step]) or finish
        return finish

    def _search(self, steps: Sequence[Any], aim: Aim, costs: Costs) -> Search[Any]:
        inquiry = self._inquiry
        inquiry.run.budget.check()
        given = self._attempt.made_of(steps) if steps else None
        symmetry = "fixed" if self._family.symmetries else None
        question = replace(
            inquiry.question, aim=aim, costs=costs, optimal=False, given=given, symmetry=symmetry
        )
        search = self._family.search(self._puzzle, question, inquiry.run)
        inquiry.run.heading["engine"] = search.engine
        return search

    def _checked(self, steps: Sequence[Any], solution: Any, costs: Costs) -> Finish | None:
        if solution is None:
            return None
        if steps and not self._family.completes(self._puzzle, solution, self._attempt.made_of(steps)):
            raise EngineFault("an engine gave a solution that does not keep to the player's steps")
        return Finish(steps, self._inquiry.checked(solution, costs))
