"""One puzzle's part of a view: what is searched for, and what is then said of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.pictures.layout import Card
from solvers.answers import read_answers
from solvers.engines.search import ANY_COST, Question
from solvers.inquiry import Inquiry
from solvers.runtime.files import PathLike


@dataclass(frozen=True, kw_only=True)
class Request:
    """The options of `view` that other verbs do not have. A view that is not a `page` is a picture."""

    page: bool
    solution: Any = None
    limit: int | None = None
    unsolved: bool = False
    image: PathLike | None = None
    colours: bool = False

    def __post_init__(self) -> None:
        if self.limit is not None and not 1 <= self.limit <= limits.SOLUTIONS_SHOWN:
            raise PuzzleError(f"--limit must be from 1 to {limits.SOLUTIONS_SHOWN:,}, not {self.limit}")
        if self.unsolved and (self.solution is not None or self.limit):
            raise Unsupported("--unsolved shows no solution, so it does not go with --solution or --limit")


class PageKind(NamedTuple):
    """A page that holds puzzles of one kind, and what builds it from their entries."""

    holds: str
    build: Callable[[Sequence[Any]], str]


class Exhibit(ABC):
    """`find` may be stopped at any point. What it has stored by then is true, and can be drawn."""

    page_kind: PageKind
    has_tiles = False

    def __init__(self, puzzle: Any, inquiry: Inquiry, request: Request) -> None:
        self.inquiry, self.request = inquiry, request
        self.puzzle, self.family = puzzle, inquiry.family
        for flag, value in (("--image", request.image), ("--colours", request.colours)):
            if value and not self.has_tiles:
                raise Unsupported(f"{flag} does not apply to this {self.family.noun}", file=inquiry.label)
        if request.page and self.family.cost_noun and (request.limit or 1) > 1:
            raise Unsupported(
                f"--limit does not apply to a {self.family.noun}'s page; write a .svg contact sheet"
            )
        self.title: str = self.puzzle.name or Path(inquiry.label).stem
        self.solutions: list[Any] = [] if request.solution is None else self._handed_in()
        # The cost of the puzzle's cheapest solution, once it is proved.
        self.least_cost: int | None = None

    @property
    def shown(self) -> list[Any]:
        return [] if self.request.unsolved else self.solutions

    def find(self) -> str | None:
        """Search for what is to be shown. If there is no solution, it returns the reason."""
        if self.request.solution is None:
            self._find_solutions()
        if not self.solutions:
            return self.inquiry.why_none()
        if self.family.cost_noun:
            self._find_least_cost()
        return None

    @abstractmethod
    def cards(self, remark: str) -> list[Card]:
        """Pictures for a sheet. `remark` says why there is no solution, or why the search stopped."""

    @abstractmethod
    def entry(self, remark: str) -> Any:
        """What `page_kind` builds a page from."""

    def is_whole(self, solution: Any) -> bool:
        return self.family.fault(self.puzzle, solution) is None

    def cheapest_shown(self) -> Any:
        return min(filter(self.is_whole, self.shown), key=lambda solution: solution.cost, default=None)

    def _handed_in(self) -> list[Any]:
        source = self.request.solution
        solutions = list(dict.fromkeys(answer.solution for answer in read_answers(self.puzzle, source)))
        file = str(source) if isinstance(source, str | Path) else None
        if len(solutions) > limits.SOLUTIONS_SHOWN and not self.request.limit:
            raise PuzzleError(f"{len(solutions):,} solutions are too many to show; add --limit N", file=file)
        for solution in solutions[: self.request.limit]:
            if fault := self.family.partial_fault(self.puzzle, solution):
                raise PuzzleError(f"this {self.family.solution_noun} breaks a rule: {fault}", file=file)
        return solutions[: self.request.limit]

    def _find_solutions(self) -> None:
        if self.inquiry.question.aim == "best" and self.family.cost_noun:
            for bounds in self.inquiry.bounds():
                self.solutions = [] if bounds.best is None else [bounds.best]
            return
        with closing(self.inquiry.solutions()) as solutions:
            for solution in islice(solutions, self.request.limit or 1):
                self.solutions.append(solution)

    def _find_least_cost(self) -> None:
        """It is the whole puzzle's, whichever solutions were asked for."""
        question = self.inquiry.question
        narrowed = self.request.solution is not None or question.given or question.costs != ANY_COST
        if not narrowed and (question.aim == "best" or question.optimal):
            self.least_cost = self.solutions[0].cost
        elif not self.inquiry.obstacle:
            search = self.family.search(self.puzzle, Question("best"), self.inquiry.run)
            self.inquiry.run.heading.setdefault("engine", search.engine)
            costs = [bounds.best.cost for bounds in search.improve() if bounds.best is not None]
            self.least_cost = min(costs, default=None)


def sentences(*parts: str) -> str:
    """The parts that say anything, each with a capital and a full stop."""
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)
