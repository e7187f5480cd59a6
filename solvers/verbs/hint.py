"""`hint`: what a partial solution is worth, and what to do next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from puzzles.text import plural
from solvers.answers import read_solution
from solvers.engines.search import Costs
from solvers.hints.attempt import Attempt
from solvers.hints.finishing import Finish, Finisher
from solvers.inquiry import COST_OPTIONS, Inquiry
from solvers.loading import Source
from solvers.results import HIDDEN, OPTIONAL, Result


@dataclass(frozen=True, kw_only=True)
class HintResult(Result):
    """`next` follows what is left after `step_back` steps are taken back, and is None if that is whole.

    `cost` is that of the best finish by way of `next`, and `optimal_cost` that of the best solution of all.
    Where steps have no order, taking back only those in `remove` is enough. `advice` says all this in words.
    """

    verdict: Literal["optimal", "finishable", "dead", "unknown"] = "unknown"
    next: Any = None
    step_back: int | None = None
    cost: int | None = None
    optimal_cost: int | None = None
    step_back_to_optimal: int | None = None
    remove: tuple[Any, ...] | None = field(default=None, metadata=OPTIONAL)
    advice: tuple[str, ...] = ()
    # The partial solution once the advice is followed.
    followed: Any = field(default=None, repr=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.status == "solved" and self.verdict != "dead"


def hint(puzzle: Source, partial: Any, **options: Any) -> HintResult:
    """`partial` is a file, a solution value or its JSON. One that breaks a rule is `dead`."""
    inquiry = Inquiry(puzzle, options, "best", verb="hint", without=(*COST_OPTIONS, "given", "checkpoint"))
    attempt = inquiry.family.ability("hint")(inquiry.puzzle, read_solution(inquiry.puzzle, partial))
    return inquiry.conclude(HintResult(), _Coach(inquiry, attempt).drafts())


class _Coach:
    def __init__(self, inquiry: Inquiry, attempt: Attempt[Any, Any, Any]) -> None:
        self._inquiry, self._attempt, self._family = inquiry, attempt, inquiry.family
        self._finisher = Finisher(inquiry, attempt)

    def drafts(self) -> Iterator[HintResult]:
        if self._inquiry.obstacle:
            yield self._hopeless()
            return
        finish = None
        for finish in self._finisher.ever_cheaper(self._attempt.steps):
            yield self._pointing(HintResult(), finish)
        yield from self._alive(finish) if finish else self._dead()

    def _alive(self, finish: Finish) -> Iterator[HintResult]:
        draft = self._pointing(HintResult(verdict="finishable"), finish)
        if (cost := finish.solution.cost) is None:
            yield draft
            return
        steps, least = self._attempt.steps, cost
        for rival in self._finisher.ever_cheaper((), Costs(high=cost - 1)) if steps and cost else ():
            least = rival.solution.cost
            yield draft
        words = self._family.cost_in_words
        if least == cost:
            draft = _advised(draft, f"The best there is, {words(cost)}, is within reach.")
            yield replace(draft, verdict="optimal", optimal_cost=cost, step_back_to_optimal=0)
            return
        yield (draft := replace(draft, optimal_cost=least))
        branch = self._finisher.stepped_back(steps, Costs(least, least))
        assert branch is not None
        back = len(steps) - len(branch.kept)
        advice = f"The best from here is {words(cost)}. For {words(least)}, take back {self._steps(back)}."
        yield replace(_advised(draft, advice), step_back_to_optimal=back)

    def _dead(self) -> Iterator[HintResult]:
        attempt, finisher = self._attempt, self._finisher
        yield (draft := HintResult(verdict="dead"))
        if (finish := finisher.stepped_back(attempt.steps)) is None:
            yield self._hopeless()
            return
        reason = finisher.fault(attempt.steps) or attempt.flaw(self._inquiry.run.budget)
        reason = reason or f"no {self._family.solution_noun} completes this"
        back = len(attempt.steps) - len(finish.kept)
        yield (draft := replace(draft, reason=reason, step_back=back))
        if attempt.any_order:
            finish = finisher.salvaged(finish)
            remove = tuple((Counter(attempt.steps) - Counter(finish.kept)).elements())
            draft = replace(draft, remove=remove)
            advice = f"Take back {', '.join(map(attempt.name, remove))}."
        else:
            *_, finish = finisher.ever_cheaper(finish.kept)
            advice = f"Take back {self._steps(back)}."
        yield _advised(self._pointing(draft, finish), advice)

    def _hopeless(self) -> HintResult:
        engine = self._inquiry.run.heading.get("engine") or self._inquiry.search.engine
        return HintResult(status="unsolvable", verdict="dead", reason=self._inquiry.why_none(), engine=engine)

    def _pointing(self, draft: HintResult, finish: Finish) -> HintResult:
        """The draft with the next step of a way to finish."""
        attempt, kept = self._attempt, finish.kept
        draft = replace(draft, step_back=draft.step_back or 0, cost=finish.solution.cost)
        if self._finisher.is_whole(finish):
            done = f"The {self._family.solution_noun} is complete."
            return replace(draft, advice=(done,), followed=attempt.made_of(kept))
        step = attempt.next_step(kept, finish.solution)
        instruction = attempt.instruction(kept, step, self._inquiry.run.budget)
        return replace(draft, next=step, advice=(instruction,), followed=attempt.made_of([*kept, step]))

    def _steps(self, number: int) -> str:
        return plural(number, self._attempt.step_noun)


def _advised(draft: HintResult, first: str) -> HintResult:
    return replace(draft, advice=(first, *draft.advice))
