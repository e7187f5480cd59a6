"""`hint`: what a partial solution is worth, and what to do next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

from puzzles.wording import plural
from solvers.core.abilities import Hinting
from solvers.core.hints import Attempt, ModelAttempt
from solvers.core.inquiry import EngineFault
from solvers.core.search import ANY_COST, Aim, Costs, Search
from solvers.runtime.concluding import conclude
from solvers.runtime.threads import Stream
from solvers.verbs.answers import read_solution
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.loading import Source
from solvers.verbs.options import HintOptions, checks_options
from solvers.verbs.results import HintResult


@checks_options
def hint(puzzle: Source, partial: object, **options: Unpack[HintOptions]) -> HintResult:
    """Judge a partial solution, and give a next step.

    `partial` is a file, a solution value or its JSON. One that breaks a rule is `dead`.
    """
    if options.get("turns"):
        options["separable"] = True
    inquiry = inquire(puzzle, options, "best")
    family = inquiry.family
    started = read_solution(inquiry.puzzle, partial)
    if isinstance(family, Hinting):
        attempt = family.attempt(inquiry.puzzle, started)
    else:
        attempt = ModelAttempt(inquiry.puzzle, started, family.encode(inquiry.puzzle, inquiry.question))
    return conclude(inquiry.run, HintResult(), _Hinter(inquiry, attempt).snapshots())


class _Hinter:
    def __init__(self, inquiry: AnyInquiry, attempt: Attempt[Any, Any, Any]) -> None:
        self._inquiry = inquiry
        self._attempt = attempt
        self._family = inquiry.family
        self._finisher = Finisher(inquiry, attempt)

    def snapshots(self) -> Stream[HintResult]:
        if self._inquiry.obstacle:
            yield self._hopeless()
            return
        finish = None
        for finish in self._finisher.ever_cheaper(self._attempt.steps):
            # Where there is no cost, this finish is the only one, and its next step comes with the verdict.
            if self._family.cost_noun:
                yield self._with_next_step(HintResult(), finish, is_final=False)
        if finish:
            yield from self._alive(finish)
        else:
            yield from self._dead()

    def _alive(self, finish: Finish) -> Stream[HintResult]:
        if not self._family.cost_noun:
            yield HintResult(verdict="finishable", step_back=0)
        snapshot = self._with_next_step(HintResult(verdict="finishable"), finish)
        if (cost := finish.solution.cost) is None:
            yield snapshot
            return
        steps = self._attempt.steps
        least = cost
        if steps:
            for rival in self._finisher.ever_cheaper((), Costs(high=cost - 1)):
                least = rival.solution.cost
                yield snapshot
        words = self._family.cost_in_words
        if least == cost:
            snapshot = _advised(snapshot, f"The best there is, {words(cost)}, is within reach.")
            yield replace(snapshot, verdict="optimal", optimal_cost=cost, step_back_to_optimal=0)
            return
        snapshot = replace(snapshot, optimal_cost=least)
        yield snapshot
        branch = self._finisher.stepped_back(steps, Costs(least, least))
        assert branch is not None
        back = len(steps) - len(branch.kept)
        advice = f"The best from here is {words(cost)}. For {words(least)}, take back {self._steps(back)}."
        yield replace(_advised(snapshot, advice), step_back_to_optimal=back)

    def _dead(self) -> Stream[HintResult]:
        attempt, finisher = self._attempt, self._finisher
        snapshot = HintResult(verdict="dead")
        yield snapshot
        if (finish := finisher.stepped_back(attempt.steps)) is None:
            yield self._hopeless()
            return
        reason = finisher.fault(attempt.steps) or attempt.flaw(self._inquiry.run.budget)
        reason = reason or f"no {self._family.solution_noun} completes this"
        back = len(attempt.steps) - len(finish.kept)
        snapshot = replace(snapshot, reason=reason, step_back=back)
        yield snapshot
        if attempt.any_order:
            finish = finisher.salvaged(finish)
            remove = tuple((Counter(attempt.steps) - Counter(finish.kept)).elements())
            snapshot = replace(snapshot, remove=remove)
            advice = f"Take back {', '.join(map(attempt.name, remove))}."
        else:
            advice = f"Take back {self._steps(back)}."
        if finish.solution.cost is not None:
            *_, finish = finisher.ever_cheaper(finish.kept)
        yield _advised(self._with_next_step(snapshot, finish), advice)

    def _hopeless(self) -> HintResult:
        engine = self._inquiry.run.heading.get("engine") or self._inquiry.search.engine
        return HintResult(status="unsolvable", verdict="dead", reason=self._inquiry.why_none(), engine=engine)

    def _with_next_step(self, snapshot: HintResult, finish: Finish, is_final: bool = True) -> HintResult:
        """The snapshot with the next step of a way to finish. Only the final way is given its reasons."""
        attempt, kept = self._attempt, finish.kept
        snapshot = replace(snapshot, step_back=snapshot.step_back or 0, cost=finish.solution.cost)
        if self._finisher.is_whole(finish):
            done = f"The {self._family.solution_noun} is complete."
            return replace(snapshot, advice=(done,), followed=attempt.made_of(kept))
        run = self._inquiry.run.aside(solver=None, params={})
        if is_final and (reasoned := attempt.reasoned_step(kept, finish.solution, run)):
            step, deductions = reasoned
            advice = tuple(attempt.advice(kept, step, deductions, run.budget))
            followed = attempt.made_of([*kept, step])
            return replace(
                snapshot, next=step, advice=advice, deductions=tuple(deductions), followed=followed
            )
        step = attempt.next_step(kept, finish.solution)
        instruction = attempt.instruction(kept, step, self._inquiry.run.budget)
        return replace(snapshot, next=step, advice=(instruction,), followed=attempt.made_of([*kept, step]))

    def _steps(self, number: int) -> str:
        return plural(number, self._attempt.step_noun)


def _advised(snapshot: HintResult, first: str) -> HintResult:
    return replace(snapshot, advice=(first, *snapshot.advice))


class Finish(NamedTuple):
    """Some of a player's steps, and a solution that completes them."""

    kept: Sequence[Any]
    solution: Any


class Finisher:
    """Searches for ways to finish some of a player's steps."""

    def __init__(self, inquiry: AnyInquiry, attempt: Attempt[Any, Any, Any]) -> None:
        self._inquiry, self._attempt = inquiry, attempt
        self._puzzle, self._family = inquiry.puzzle, inquiry.family

    def fault(self, steps: Sequence[Any]) -> str | None:
        """The rule that the steps already break, if any."""
        return self._family.partial_fault(self._puzzle, self._attempt.made_of(steps)) if steps else None

    def is_whole(self, finish: Finish) -> bool:
        """Whether the steps that are kept need no more."""
        steps = self._attempt.steps_of(finish.solution)
        if self._inquiry.run.options.separable:
            return len(finish.kept) == len(steps)
        if Counter(steps) <= Counter(finish.kept):
            return True
        # They may be another solution than the one that was found, and as cheap.
        made = self._attempt.made_of(finish.kept)
        return self._family.fault(self._puzzle, made) is None and made.cost == finish.solution.cost

    def first(self, steps: Sequence[Any], costs: Costs = ANY_COST) -> Finish | None:
        """Any way to finish."""
        if self.fault(steps):
            return None
        return self._checked(steps, self._search(steps, "first", costs).first(costs), costs)

    def ever_cheaper(self, steps: Sequence[Any], costs: Costs = ANY_COST) -> Iterator[Finish]:
        """Ways to finish, of which the last is the cheapest. Where there is no cost, there is at most one."""
        if not self._family.cost_noun:
            if finish := self.first(steps):
                yield finish
        elif not self.fault(steps):
            with closing(self._search(steps, "best", costs).improve(costs)) as improvements:
                for bounds in improvements:
                    if finish := self._checked(steps, bounds.best, costs):
                        yield finish

    def stepped_back(self, steps: Sequence[Any], costs: Costs = ANY_COST) -> Finish | None:
        """For steps that cannot be finished, take back as few as possible from the end, and finish the rest.

        It is None if the puzzle has no solution within `costs`.
        A search is quicker the more is given, so this backs off in growing strides, and then bisects.
        """
        dead = len(steps)  # The shortest start that is known to have no finish.
        stride = 1
        finish = None
        while finish is None:
            if dead == 0:
                return None
            length = max(0, dead - stride)
            if (finish := self.first(steps[:length], costs)) is None:
                dead = length
                stride *= 2
        while len(finish.kept) + 1 < dead:
            middle = (len(finish.kept) + dead) // 2
            if longer := self.first(steps[:middle], costs):
                finish = longer
            else:
                dead = middle
        return finish

    def salvaged(self, finish: Finish) -> Finish:
        """For steps that have no order: put back each of the later ones that still allows a finish."""
        for step in self._attempt.steps[len(finish.kept) + 1 :]:
            finish = self.first([*finish.kept, step]) or finish
        return finish

    def _search(self, steps: Sequence[Any], aim: Aim, costs: Costs) -> Search[Any]:
        inquiry = self._inquiry
        inquiry.run.budget.check()
        given = self._attempt.made_of(steps) if steps else None
        symmetry = self._family.no_symmetry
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
