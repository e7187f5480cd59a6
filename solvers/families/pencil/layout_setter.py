"""Setting a puzzle on a layout of lines and cages: add given numbers, and keep only those that it needs."""

from collections.abc import Mapping

from encoders.pencil.chooser import DeadEnd
from encoders.pencil.measures.numbers import GIVENS
from puzzles.errors import Unsupported
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import Cell
from solvers.families.pencil.attempts import chooser_for
from solvers.families.pencil.generator import SetPuzzle, Setter
from solvers.families.pencil.reasoning import reasoning_of
from solvers.runtime.budget import Budget
from solvers.runtime.options import Options
from solvers.runtime.run import Run


class LayoutSetter(Setter):
    """`blank` is the layout, all of whose clues stay."""

    def hindrance(self, run: Run) -> str | None:
        if GIVENS not in self.blank.rules:
            raise Unsupported(f"a layout gains given numbers, and a {self.blank.genre.name} has none")
        try:
            chooser_for(self.blank, "", self.symmetric, run).solution(self.blank)
        except DeadEnd:
            return "the layout has no solution; `conflict` says why"
        return None

    def __call__(self, seed: str, budget: Budget) -> SetPuzzle | None:
        run = Run.within(budget, Options(engine="sat"))
        chooser = chooser_for(self.blank, seed, self.symmetric, run)
        answer = chooser.solution(self.blank)
        givens = answer.values
        open_cells = [cell for cell in givens if cell not in self.blank.clues]
        for row, column in chooser.shuffled(open_cells):
            gone = {(row, column)}
            if self.symmetric:
                gone.add((self.blank.rows - 1 - row, self.blank.columns - 1 - column))
            fewer = {cell: value for cell, value in givens.items() if cell not in gone}
            if fewer != givens and self._will_do(self._with(fewer), run):
                givens = fewer
        puzzle = self._with(givens)
        grade, score = reasoning_of(puzzle, run).rating
        return SetPuzzle(puzzle, answer, grade, score) if self.grade in (None, grade) else None

    def _with(self, givens: Mapping[Cell, int]) -> Pencil:
        return self.blank.having(clues={**givens, **self.blank.clues})
