"""One puzzle's part of a view: what is searched for, and how it is then drawn."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any, Generic, NamedTuple

from puzzles.errors import Unsupported
from puzzles.render.booklet import Guide
from puzzles.render.pages.gallery import Album, gallery_page
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.svg import Picture
from solvers.core.family import P
from solvers.core.inquiry import Inquiry
from solvers.core.search import ANY_COST, Costs, Question, S
from solvers.runtime.budget import Stopped

_LEAST_SECONDS_FOR_MORE = 5
_HOW_MANY_MORE = {True: "are more", False: "are no more", None: "may be more"}


@dataclass(frozen=True, kw_only=True)
class ViewRequest(Generic[S]):
    """A view that is not a `page` is a picture. `solutions` are the user's own, if there are any."""

    page: bool
    solutions: Sequence[S] = ()
    # The JSON object or the text that each of them came in.
    printed: Mapping[S, Mapping[str, Any] | str] = field(default_factory=dict)
    limit: int | None = None
    unsolved: bool = False
    explain: bool = False


class PageKind(NamedTuple):
    """A page that holds puzzles of one kind, and what builds it from their entries."""

    holds: str
    build: Callable[[Sequence[Any]], str]


class Drawing(NamedTuple):
    """One puzzle's share of a file, as plain data that a worker can send back: cards, or a page's entry."""

    cards: Sequence[Card] = ()
    page_kind: PageKind | None = None
    entry: Any = None


class View(Generic[P, S]):
    """`find` may be stopped at any point. What it has stored by then is true, and can be drawn."""

    page_kind = PageKind("flat puzzles", gallery_page)
    # Whether the page is a game, which holds one solution.
    is_game = False
    # Whether to look for one more solution than is shown.
    seeks_more = True

    def __init__(self, inquiry: Inquiry[P, S], request: ViewRequest[S]) -> None:
        self.inquiry, self.request = inquiry, request
        self.puzzle, self.family = inquiry.puzzle, inquiry.family
        if request.page and self.is_game and (request.limit or 1) > 1:
            noun = self.family.noun
            raise Unsupported(f"--limit does not apply to a {noun}'s page; write a .svg contact sheet")
        self.title: str = getattr(self.puzzle, "name", "") or Path(inquiry.label).stem
        self.solutions = list(request.solutions)
        # The cost of the puzzle's cheapest solution, once it is proved.
        self.least_cost: int | None = None
        # Whether there are solutions beside those that were found, once that is known.
        self.has_more: bool | None = None
        self.reasoning: Sequence[Card] = ()

    @property
    def shown(self) -> list[S]:
        return [] if self.request.unsolved else self.solutions

    @property
    def is_unique(self) -> bool | None:
        """Whether the question has just one solution, or one of the least cost. None until that is known."""
        if len(self.solutions) > 1:
            return False
        return None if self.has_more is None else not self.has_more

    @property
    def is_narrowed(self) -> bool:
        """Whether only some of the puzzle's solutions are asked for."""
        question = self.inquiry.question
        return bool(self.request.solutions or question.given or question.costs != ANY_COST)

    @property
    def drawn(self) -> Sequence[S | None]:
        """With no solution to show, the puzzle is drawn alone."""
        return self.shown or [None]

    def find(self) -> str | None:
        """Search for what is to be shown. If there is no solution, it returns the reason."""
        if self.request.unsolved and not self.is_game:
            return None
        if not self.request.solutions:
            self._find_solutions()
        if self.is_game and (self.solutions or self.is_narrowed):
            self._find_least_cost()
        is_told = self.seeks_more and self.shown and not (self.is_game and self.request.page)
        if is_told and not self.request.solutions and self.has_more is None:
            self._look_for_more()
        return None if self.solutions else self.inquiry.why_none()

    def drawing(self, remark: str) -> Drawing:
        """`remark` says why there is no solution, or why the search stopped."""
        if self.request.explain:
            steps = [*self.reasoning, *self.cards(remark)]
            if self.request.page:
                return Drawing(page_kind=View.page_kind, entry=Album(self.title, "", steps, ()))
            return Drawing(steps)
        if self.request.page:
            return Drawing(page_kind=self.page_kind, entry=self.entry(remark))
        cards = self.cards(remark)
        if len(cards) > 1:
            cards = [
                card._replace(title=f"{card.title}, no. {number}") for number, card in enumerate(cards, 1)
            ]
        if not self.request.solutions:
            cards[-1] = cards[-1]._replace(note=f"{cards[-1].note}\n{sentences(self.tally())}".strip())
        return Drawing(cards)

    def guide(self) -> Guide | str:
        """How to build the first solution that was found, for paper; or why it cannot be built."""
        raise self.family.refusal("a guide")

    def cards(self, remark: str) -> list[Card]:
        return [
            Card(
                self.family.picture(self.puzzle, solution), self.title, sentences(self.note(solution), remark)
            )
            for solution in self.drawn
        ]

    def printed_answer(self, solution: S) -> Picture:
        """For a booklet, where it is small and may be printed in black and white."""
        return self.family.picture(self.puzzle, solution)

    def entry(self, remark: str) -> object:
        """What `page_kind` builds a page from."""
        return self.album(remark)

    def album(self, remark: str) -> Album:
        figures = [
            Card(
                self.family.picture(self.puzzle, solution),
                note=f"No. {ordinal} {self.note(solution)}".strip(),
            )
            for ordinal, solution in enumerate(self.shown, 1)
        ]
        note = sentences(self.tally(), remark)
        return Album(self.title, note, figures or [Card(self.family.picture(self.puzzle, None))], ())

    def note(self, solution: S | None) -> str:
        return "" if solution is None or self.is_whole(solution) else "unfinished"

    def is_whole(self, solution: S) -> bool:
        return self.family.fault(self.puzzle, solution) is None

    def cheapest_shown(self) -> S | None:
        return min(filter(self.is_whole, self.shown), key=lambda solution: solution.cost or 0, default=None)

    def tally(self) -> str:
        """How many solutions are shown, and whether there are others."""
        if not self.shown or (self.has_more is None and not self.seeks_more):
            return ""
        family = self.family
        number = family.solutions_in_words(len(self.shown))
        if self.request.solutions:
            return number if len(self.shown) > 1 else ""
        which = f" ({self.inquiry.question.symmetry})" if family.symmetries else ""
        if self._is_cheapest:
            which += f" with {family.cost_in_words(self.solutions[0].cost or 0)}"
        if self.is_narrowed:
            which += ", among those asked for"
        if self.is_unique:
            return f"the only {family.solution_noun}{which}"
        if self.has_more and len(self.shown) == 1:
            return f"one {family.solution_noun} of several{which}"
        return f"{number}{which}; there {_HOW_MANY_MORE[self.has_more]}"

    @property
    def _is_cheapest(self) -> bool:
        """Whether only the cheapest solutions are sought."""
        question = self.inquiry.question
        return bool(self.family.cost_noun) and (question.aim == "best" or question.optimal)

    def _find_solutions(self) -> None:
        if self.inquiry.question.aim == "best" and self.family.cost_noun:
            for bounds in self.inquiry.bounds():
                self.solutions = [] if bounds.best is None else [bounds.best]
            return
        with closing(self.inquiry.solutions()) as solutions:
            for solution in islice(solutions, self.request.limit or 1):
                self.solutions.append(solution)
        if len(self.solutions) < (self.request.limit or 1):
            self.has_more = False

    def _look_for_more(self) -> None:
        """That can take far longer than the search so far, so it gets a few times as long and no more."""
        question, run = self.inquiry.question, self.inquiry.run
        brief = run.briefly(max(_LEAST_SECONDS_FOR_MORE, 3 * run.budget.elapsed))
        cost = self.solutions[0].cost
        costs = Costs(cost, cost) if self._is_cheapest else question.costs
        wanted = len(self.solutions) + 1
        question = replace(question, aim="few" if wanted == 2 else "all", costs=costs, optimal=False)
        try:
            with closing(replace(self.inquiry, question=question, run=brief).solutions()) as solutions:
                self.has_more = len(list(islice(solutions, wanted))) == wanted
        except Stopped:
            run.budget.check()

    def _find_least_cost(self) -> None:
        """Find the least cost of the whole puzzle, even if only some solutions were asked for."""
        question = self.inquiry.question
        if not self.is_narrowed and (question.aim == "best" or question.optimal):
            self.least_cost = self.solutions[0].cost
        elif not self.inquiry.obstacle:
            search = self.family.search(self.puzzle, Question("best"), self.inquiry.run)
            self.inquiry.run.heading.setdefault("engine", search.engine)
            costs = [bounds.best.cost or 0 for bounds in search.improve() if bounds.best is not None]
            self.least_cost = min(costs, default=None)


def sentences(*parts: str) -> str:
    """The parts that say anything, each with a capital and a full stop."""
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)
