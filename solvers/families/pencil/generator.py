"""Setting a puzzle: draft one, mend it until it is unique, and take away the clues that it can spare."""

from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from constraints import Grid
from puzzles.graphs import components
from puzzles.pencil import Answer, Genre, Pencil
from solvers.core.inquiry import Inquiry
from solvers.core.search import Question
from solvers.families.pencil.drafts import RECIPES, Drafter, NoDraft
from solvers.families.pencil.family import FAMILY
from solvers.families.pencil.reasoning import GRADES, rating
from solvers.runtime.budget import Budget
from solvers.runtime.options import Options
from solvers.runtime.run import Run

_MOST_MENDS = 150


@dataclass(frozen=True)
class SetPuzzle:
    puzzle: Pencil
    solution: Answer
    grade: str
    score: int
    file: Path | None = None

    def to_json(self) -> dict[str, Any]:
        content = {
            "name": self.puzzle.name,
            "text": FAMILY.write(self.puzzle)[1],
            "solution": self.solution.to_json(),
        }
        return content | {"grade": self.grade, "score": self.score, "file": self.file and str(self.file)}


@dataclass(frozen=True)
class Setter:
    genre: Genre
    rows: int
    columns: int
    grade: str | None
    symmetric: bool

    def __call__(self, seed: str, budget: Budget) -> SetPuzzle | None:
        """One try, which depends on its seed alone."""
        run = Run.within(budget, Options(engine="sat"))
        drafter = Drafter(self.genre, Grid(self.rows, self.columns), Random(seed), self.symmetric, run)
        with suppress(NoDraft):
            puzzle = _mended(RECIPES[self.genre.name].draft(drafter), drafter)
            if self.symmetric:
                puzzle = self._balanced(puzzle)
            if self._will_do(puzzle, run):
                puzzle = self._thinned(puzzle, drafter)
                grade, score = rating(puzzle, run)
                if self.grade in (None, grade):
                    return SetPuzzle(puzzle, _solutions(puzzle, run)[0], grade, score)
        return None

    def _opposite(self, cell: tuple[int, int]) -> tuple[int, int]:
        return self.rows - 1 - cell[0], self.columns - 1 - cell[1]

    def _balanced(self, puzzle: Pencil) -> Pencil:
        return replace(
            puzzle,
            clues={
                cell: token for cell, token in puzzle.clues.items() if self._opposite(cell) in puzzle.clues
            },
        )

    def _will_do(self, puzzle: Pencil, run: Run) -> bool:
        if len(_solutions(puzzle, run)) != 1:
            return False
        return self.grade in (None, GRADES[-1]) or GRADES.index(rating(puzzle, run).grade) <= GRADES.index(
            self.grade
        )

    def _thinned(self, puzzle: Pencil, drafter: Drafter) -> Pencil:
        spared = RECIPES[self.genre.name].spared
        for cell in drafter.shuffled(puzzle.clues) if spared is not None else ():
            if not self.symmetric or spared or cell <= self._opposite(cell):
                gone = dict.fromkeys(
                    [cell, *[self._opposite(cell)] * (self.symmetric and not spared)], spared
                )
                fewer = replace(
                    puzzle, clues={at: token for at, token in {**puzzle.clues, **gone}.items() if token}
                )
                puzzle = fewer if self._will_do(fewer, drafter.run) else puzzle
        # A nonogram has a clue for every line, by custom.
        for place in drafter.shuffled(puzzle.margins) if self.genre.kind != "shading" else ():
            fewer = replace(
                puzzle, margins={at: token for at, token in puzzle.margins.items() if at != place}
            )
            puzzle = fewer if self._will_do(fewer, drafter.run) else puzzle
        return puzzle


def _solutions(puzzle: Pencil, run: Run) -> list[Answer]:
    """Up to two, each checked by the rules."""
    with closing(Inquiry(FAMILY, puzzle, Question("few"), run).solutions()) as solutions:
        return list(islice(solutions, 2))


def _mended(puzzle: Pencil, drafter: Drafter) -> Pencil:
    """Where regions are the only clues, a cell that only a rival marks goes to the region beside it."""
    kept, grid = None, drafter.grid
    for _ in range(_MOST_MENDS if puzzle.regions and not puzzle.genre.marks else 0):
        if len(solutions := _solutions(puzzle, drafter.run)) < 2:
            break
        kept = kept or solutions[0]
        rival = solutions[solutions[0] == kept]
        moves = [
            (cell, puzzle.regions[other])
            for cell in puzzle.cells
            if not kept.values[cell]
            and len(components(set(puzzle.rooms[puzzle.regions[cell]]) - {cell}, grid.neighbours)) == 1
            for other in grid.neighbours(cell)
            if puzzle.regions[other] != puzzle.regions[cell]
        ]
        if not (moves := [move for move in moves if rival.values[move[0]]] or moves):
            raise NoDraft
        puzzle = replace(puzzle, regions={**puzzle.regions, **dict([drafter.rng.choice(moves)])})
    return puzzle
