"""A board over its plan in a picture, or as a game."""

from __future__ import annotations

from puzzles.board import Board, Plan
from puzzles.pages.board import Game, board_page
from puzzles.pictures.board import board_picture
from puzzles.pictures.layout import Card
from puzzles.pictures.photo import photo_url
from puzzles.text import plural
from solvers.inquiry import Inquiry
from solvers.views.exhibit import Exhibit, PageKind, Request, sentences


class BoardExhibit(Exhibit):
    page_kind = PageKind("boards", board_page)
    has_tiles = True

    def __init__(self, board: Board, inquiry: Inquiry, request: Request) -> None:
        super().__init__(board, inquiry, request)
        self._image = None if request.image is None else photo_url(request.image, board.rows, board.columns)

    def cards(self, remark: str) -> list[Card]:
        goal = self.puzzle.goal_name or " ".join(map(str, self.puzzle.goal))
        return [
            Card(
                board_picture(self.puzzle, plan, colours=self.request.colours, image=self._image),
                self.title,
                sentences(f"goal: {goal}", *self._facts(plan), remark),
            )
            for plan in self.shown or [None]
        ]

    def entry(self, remark: str) -> Game:
        return Game(
            self.puzzle,
            self.title,
            shortest=self.least_cost,
            plan=self.cheapest_shown(),
            note=sentences(remark),
            colours=self.request.colours,
            image=self._image,
        )

    def _find_least_cost(self) -> None:
        # A plan is often handed in because the shortest is out of reach, so none is then searched for.
        if self.request.solution is None:
            super()._find_least_cost()

    def _facts(self, plan: Plan | None) -> list[str]:
        shortest = (
            "" if self.least_cost is None else f"the shortest plan has {plural(self.least_cost, 'move')}"
        )
        if plan is None:
            return [shortest]
        moves = plural(plan.cost, "move")
        if plan.cost == self.least_cost:
            return [f"{moves}: the fewest"]
        return [moves if self.is_whole(plan) else f"{moves} so far", shortest]
