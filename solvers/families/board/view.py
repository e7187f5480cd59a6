"""A board over its plan in a picture, or as a game."""

from puzzles.board import Board, Plan
from puzzles.render.pages.board import Game, board_page
from puzzles.render.pictures.board import board_picture
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.photo import photo_url
from puzzles.wording import plural
from solvers.core.inquiry import Inquiry
from solvers.core.view import PageKind, View, ViewRequest, sentences


class BoardView(View[Board, Plan]):
    page_kind = PageKind("boards", board_page)
    is_game = True
    seeks_more = False

    def __init__(self, inquiry: Inquiry[Board, Plan], request: ViewRequest[Plan]) -> None:
        super().__init__(inquiry, request)
        board = self.puzzle
        options = inquiry.run.options
        self._colours = options.colours
        self._image = None if options.image is None else photo_url(options.image, board.rows, board.columns)

    def cards(self, remark: str) -> list[Card]:
        goal = self.puzzle.goal_name or " ".join(map(str, self.puzzle.goal))
        return [
            Card(
                board_picture(self.puzzle, plan, colours=self._colours, image=self._image),
                self.title,
                sentences(f"goal: {goal}", *self._facts(plan), remark),
            )
            for plan in self.drawn
        ]

    def entry(self, remark: str) -> Game:
        return Game(
            self.puzzle,
            self.title,
            shortest=self.least_cost,
            plan=self.cheapest_shown() or next(iter(self.shown), None),
            note=sentences(remark),
            colours=self._colours,
            image=self._image,
        )

    def _find_least_cost(self) -> None:
        # A plan is often handed in because the shortest is out of reach, so none is then searched for.
        if not self.request.solutions:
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
