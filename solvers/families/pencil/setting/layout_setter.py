"""Setting a puzzle on a layout of lines and cages: add given numbers, and keep only those that it needs."""

import sys

from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.measures.numbers import GIVENS
from puzzles.errors import Unsupported
from solvers.families.pencil.generator import Setter
from solvers.families.pencil.setting.attempts import Attempt
from solvers.families.pencil.setting.mending import Mender
from solvers.families.pencil.setting.thinning import Thinner, solutions_of
from solvers.runtime.run import Run


class LayoutSetter(Setter):
    """`blank` is the layout, all of whose clues stay."""

    def hindrance(self, run: Run) -> str | None:
        if GIVENS not in self.blank.rules:
            raise Unsupported(f"a layout gains given numbers, and a {self.blank.genre.name} has none")
        if not solutions_of(self.blank, run.aside(engine="sat")):
            return "the layout has no solution; `conflict` says why"
        return None

    def conflicts(self) -> int:
        """Unless a grade is asked for, no given stays that can go."""
        return super().conflicts() if self.grade else sys.maxsize

    def attempt(self, chooser: Chooser, run: Run) -> Attempt:
        try:
            answer = chooser.solution(self.blank)
        except DeadEnd:  # It is too hard to find a random one.
            answer = solutions_of(self.blank, run)[0]
        return Attempt(self.blank, self.blank.having(clues={**answer.values, **self.blank.clues}), answer)

    def mender(self, chooser: Chooser, run: Run) -> Mender:
        return Mender(chooser, (), is_drawn=False, run=run)

    def thinner(self, attempt: Attempt, run: Run) -> Thinner:
        return Thinner(attempt, self.blank, run)
