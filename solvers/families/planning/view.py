"""Sliding blocks or a Sokoban level over its plan in a picture, or as a game."""

from typing import Any

from puzzles.render.pages.sliding import Game, sliding_page
from puzzles.wording import plural
from solvers.core.view import PageKind, View, sentences


class SlidingView(View[Any, Any]):
    page_kind = PageKind("blocks and Sokoban levels", sliding_page)
    is_game = True
    seeks_more = False

    def entry(self, remark: str) -> Game:
        plan = self.cheapest_shown() or next(iter(self.shown), None)
        return Game(self.puzzle, self.title, self.least_cost, plan, sentences(remark))

    def note(self, plan: Any) -> str:
        if plan is None:
            return "" if self.least_cost is None else f"{plural(self.least_cost, 'move')} at the fewest"
        moves = plural(plan.cost, "move")
        if not self.is_whole(plan):
            return f"{moves} so far"
        return f"{moves}: the fewest" if plan.cost == self.least_cost else moves

    def _find_least_cost(self) -> None:
        # A plan is often handed in because the shortest is out of reach, so none is then searched for.
        if not self.request.solutions:
            super()._find_least_cost()
