"""One question about one puzzle: what every verb that takes a puzzle is built on."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass, replace
from typing import Generic

from puzzles.caching import cached_property
from puzzles.solution import Obstacle
from solvers.core.family import Family, P
from solvers.core.search import ANY_COST, Bounds, Costs, Question, S, Search
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class EngineFault(RuntimeError):
    """An engine broke a rule, or two disagree. That is a fault in puzzleproof, not in the puzzle."""


@dataclass
class Inquiry(Generic[P, S]):
    """It tries the cheap tests, opens a search, and passes each solution through the puzzle's own rules."""

    family: Family[P, S]
    puzzle: P
    question: Question
    run: Run
    label: str = ""

    @cached_property
    def obstacle(self) -> Obstacle | None:
        return self.family.obstacle(self.puzzle)

    @cached_property
    def search(self) -> Search[S]:
        """The engine's search. What it hands out has not been `checked`."""
        run = self.run
        started = run.budget.elapsed - run.stats.get("compile_seconds", 0)
        search = _NoSolutions(run) if self.obstacle else self.family.search(self.puzzle, self.question, run)
        run.stats["encode_seconds"] = run.budget.elapsed - run.stats.get("compile_seconds", 0) - started
        run.heading["engine"] = search.engine
        return search

    def on_engine(self, engine: str) -> Inquiry[P, S]:
        """The same question within the same limits, for that engine to answer with no cheap tests."""
        run = self.run.aside(engine=engine, solver=None, params={}, checkpoint=None, cluster=None)
        twin = replace(self, run=run)
        twin.obstacle = None
        return twin

    def fault(self, solution: S, costs: Costs | None = None) -> str | None:
        """Why a solution breaks the puzzle's rules, or is not what was asked for."""
        family, given = self.family, self.question.given
        if fault := family.fault(self.puzzle, solution):
            return fault
        if not (costs or self.question.costs).allows(solution.cost):
            cost = family.cost_in_words(solution.cost or 0)
            return f"the {family.solution_noun} has {cost}, not what was asked for"
        if given is not None and not family.completes(self.puzzle, solution, given):
            return f"the {family.solution_noun} does not complete the given part"
        return None

    def checked(self, solution: S, costs: Costs | None = None) -> S:
        if fault := self.fault(solution, costs):
            raise EngineFault(
                f"the {self.run.heading.get('engine', 'sat')} engine gave a wrong solution: {fault}"
            )
        return solution

    def first(self) -> S | None:
        solution = self.search.first(self.question.costs)
        return None if solution is None else self.checked(solution)

    def bounds(self) -> Stream[Bounds[S]]:
        """Ever tighter bounds on the cheapest solution, each with the best that has been seen."""
        best = None
        with closing(self.search.improve(self.question.costs)) as steps:
            for step in steps:
                if step.best is not None and step.best is not best:
                    best = self.checked(step.best)
                yield Bounds(best, step.lower_bound)

    @cached_property
    def costs(self) -> Costs | None:
        """The costs that the question allows. For `optimal` it searches, and is None if nothing is found."""
        if not self.question.optimal:
            return self.question.costs
        best = None
        for bounds in self.bounds():
            best = bounds.best
        return None if best is None else Costs(best.cost, best.cost)

    def solutions(self) -> Stream[S]:
        """Each solution that the question allows, checked against the rules."""
        if (costs := self.costs) is None:
            return
        with closing(self.search.solutions(costs)) as solutions:
            for solution in solutions:
                yield self.checked(solution, costs)

    def why_none(self) -> str:
        """The reason to give once the search has found no solution."""
        family, question = self.family, self.question
        demands = []
        if question.given is not None:
            demands.append("completes the given part")
        if question.costs.high is not None:
            bound = "" if question.costs.low == question.costs.high else "at most "
            demands.append(f"has {bound}{family.cost_in_words(question.costs.high)}")
        if not self.obstacle:
            demands += family.unmet_demands(self.puzzle, question, self.run)
            if demands:
                return f"no {family.solution_noun} {' and '.join(demands)}"
        reason = self.obstacle.reason if self.obstacle else f"a full search finds no {family.solution_noun}"
        typo = family.likely_typo(self.puzzle, self.run)
        return f"{reason}; {typo}" if typo else reason


class _NoSolutions(Search[S]):
    """The search of a puzzle that a cheap test has shown to have no solution."""

    def __init__(self, run: Run) -> None:
        self.engine = "native" if run.options.engine == "auto" else run.options.engine

    def solutions(self, costs: Costs = ANY_COST) -> Stream[S]:
        yield from ()
