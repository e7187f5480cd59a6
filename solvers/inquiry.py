"""One question about one puzzle: what every verb that takes a puzzle is built on."""

from __future__ import annotations

import copy
import os
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeVar

from puzzles.errors import PuzzleError, Unsupported, unknown
from puzzles.solution import Obstacle
from solvers.answers import read_solution
from solvers.engines.search import ANY_COST, Aim, Bounds, Costs, Question, Search
from solvers.families import family_of
from solvers.fingerprint import fingerprint
from solvers.loading import Source, load_one
from solvers.options import Options, flag
from solvers.results import Result
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike
from solvers.runtime.run import Run
from solvers.runtime.threads import close

R = TypeVar("R", bound=Result)

COST_OPTIONS = ("optimal", "cost", "max_cost")
SOLUTION_OPTIONS = (*COST_OPTIONS, "given", "symmetry", "separable")


class EngineFault(RuntimeError):
    """An engine gave a solution that breaks the rules. That is a fault in puzzleproof, not in the puzzle."""


class Inquiry:
    """Loads the puzzle, and refuses options that do not apply to it or that the verb is `without`."""

    def __init__(
        self,
        source: Source,
        keywords: Mapping[str, Any],
        aim: Aim,
        *,
        verb: str,
        without: Collection[str] = ("checkpoint",),
    ) -> None:
        self.options = options = Options.of(keywords).with_implied_engine()
        self.run = Run(options)
        loaded = load_one(source, rule=options.rule, goal=options.goal, problem=options.problem)
        self.label, self.puzzle = loaded.label, loaded.puzzle
        self.run.budget.started -= loaded.seconds
        self.family = family_of(self.puzzle)
        self._refuse(without, verb)
        self._refuse(self._foreign_options(), f"this {self.family.noun}")
        self.question = self._question(aim)
        self.run.identity = partial(fingerprint, self.puzzle, self.question)
        self.run.heading |= {"puzzle": self.label, "subject": self.puzzle, "symmetry": self.question.symmetry}

    @cached_property
    def obstacle(self) -> Obstacle | None:
        return self.family.obstacle(self.puzzle)

    @cached_property
    def search(self) -> Search[Any]:
        """The engine's search. What it hands out has not been `checked`."""
        run = self.run
        started = run.budget.elapsed - run.stats.get("compile_seconds", 0)
        search = _Hopeless(run) if self.obstacle else self.family.search(self.puzzle, self.question, run)
        run.stats["encode_seconds"] = run.budget.elapsed - run.stats.get("compile_seconds", 0) - started
        run.heading["engine"] = search.engine
        return search

    def on_engine(self, engine: str) -> Inquiry:
        """The same question within the same limits, for that engine to answer with no cheap tests."""
        twin = copy.copy(self)
        vars(twin).pop("search", None)
        vars(twin).pop("costs", None)
        twin.obstacle = None
        twin.run = self.run.aside(engine=engine, solver=None, params={}, checkpoint=None, cluster=None)
        return twin

    def checked(self, solution: Any, costs: Costs | None = None) -> Any:
        """The solution, once it has passed the puzzle's own rules and is what was asked for."""
        given = self.question.given
        fault = self.family.fault(self.puzzle, solution)
        if not fault and not (costs or self.question.costs).allows(solution.cost):
            fault = f"its cost, {solution.cost}, is not what was asked for"
        if not fault and given is not None and not self.family.completes(self.puzzle, solution, given):
            fault = "it does not keep to the given part"
        if fault:
            raise EngineFault(f"the {self.search.engine} engine gave a wrong solution: {fault}")
        return solution

    def chosen(self, source: Any) -> Any:
        """The solution that the user names with --solution. One that breaks a rule is bad input."""
        solution = read_solution(self.puzzle, source)
        if fault := self.family.fault(self.puzzle, solution):
            raise PuzzleError(f"this is not a solution of the puzzle: {fault}", file=_file_of(source))
        return solution

    def bounds(self) -> Iterator[Bounds[Any]]:
        """Ever tighter bounds on the cheapest solution, each with the best that has been seen."""
        best = None
        steps = self.search.improve(self.question.costs)
        try:
            for step in steps:
                if step.best is not None and step.best is not best:
                    best = self.checked(step.best)
                yield Bounds(best, step.lower_bound)
        finally:
            close(steps)

    @cached_property
    def costs(self) -> Costs | None:
        """The costs of the solutions that are meant. `optimal` takes a search, which may find none."""
        if not self.question.optimal:
            return self.question.costs
        best = None
        for bounds in self.bounds():
            best = bounds.best
        return None if best is None else Costs(best.cost, best.cost)

    def solutions(self) -> Generator[Any, None, None]:
        """Each solution that is meant, checked."""
        if (costs := self.costs) is None:
            return
        solutions = self.search.solutions(costs)
        try:
            for solution in solutions:
                yield self.checked(solution, costs)
        finally:
            close(solutions)

    def why_none(self) -> str:
        """The reason to give once the search has found no solution."""
        family, question = self.family, self.question
        demands = []
        if question.given is not None:
            demands.append("completes the given part")
        if question.costs.high is not None:
            bound = "" if question.costs.low == question.costs.high else "at most "
            demands.append(f"has {bound}{family.cost_in_words(question.costs.high)}")
        if question.separable and not self.obstacle and self._has_any():
            demands.append("comes apart under straight slides")
        if demands and not self.obstacle:
            return f"no {family.solution_noun} {' and '.join(demands)}"
        reason = self.obstacle.reason if self.obstacle else f"a full search finds no {family.solution_noun}"
        find_slip = family.abilities.get("find-slip")
        slip = find_slip(self.puzzle, self.run) if find_slip else None
        return f"{reason}; {slip}" if slip else reason

    def refuse_unprovable(self, folder: PathLike) -> None:
        """Raise now, before the search, if no certificate could be written."""
        from solvers.proofs.prove import refuse_unprovable

        refuse_unprovable(self, folder)

    def certify(self, claim: str, solution: Any, folder: PathLike) -> None:
        from solvers.proofs.prove import certify

        certify(self, claim, solution, folder)

    def conclude(self, blank: R, drafts: Iterator[R]) -> R:
        """See `solvers.runtime.concluding.conclude`."""
        return conclude(self.run, blank, drafts)

    def _has_any(self) -> bool:
        """Whether there is a solution at all, even one that does not come apart."""
        question = replace(self.question, aim="first", separable=False)
        return self.family.search(self.puzzle, question, self.run.aside(checkpoint=None)).first() is not None

    def _foreign_options(self) -> Iterator[str]:
        if not self.family.cost_noun:
            yield from COST_OPTIONS
        if not self.family.symmetries:
            yield "symmetry"
        if "disassemble" not in self.family.abilities:
            yield "separable"

    def _refuse(self, names: Iterable[str], what: str) -> None:
        for name in names:
            if self.options.is_set(name):
                raise Unsupported(f"{flag(name)} does not apply to {what}", file=self.label)

    def _question(self, aim: Aim) -> Question:
        options, family = self.options, self.family
        if options.symmetry is not None and options.symmetry not in family.symmetries:
            raise unknown("symmetry", options.symmetry, family.symmetries)
        costs = Costs(options.cost, options.max_cost if options.cost is None else options.cost)
        return Question(
            aim=aim,
            costs=costs,
            optimal=options.optimal or (family.cheapest_by_default and costs == ANY_COST),
            given=self._given(),
            symmetry=options.symmetry or next(iter(family.symmetries), None),
            separable=options.separable,
        )

    def _given(self) -> Any:
        if (source := self.options.given) is None:
            return None
        given = read_solution(self.puzzle, source)
        if unlabel := self.family.abilities.get("unlabel"):
            given = unlabel(self.puzzle, given)
        if fault := self.family.partial_fault(self.puzzle, given):
            raise PuzzleError(f"the given part already breaks a rule: {fault}", file=_file_of(source))
        return given


def _file_of(source: Any) -> str | None:
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


class _Hopeless(Search[Any]):
    """The search of a puzzle that a cheap test has shown to have no solution."""

    def __init__(self, run: Run) -> None:
        self.engine = "native" if run.options.engine == "auto" else run.options.engine

    def solutions(self, costs: Costs = ANY_COST) -> Iterator[Any]:
        return iter(())
