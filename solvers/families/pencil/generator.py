"""Setting a puzzle: draft one, keep it if it is unique, and take away the clues that it can spare."""

from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from constraints import Grid
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Genre, Pencil
from puzzles.pencil.values import SIDES, Cell
from solvers.core.grades import GRADES
from solvers.core.inquiry import Inquiry
from solvers.core.search import Question
from solvers.families.pencil.drafter import Drafter, NoDraft
from solvers.families.pencil.drafts import recipe_for
from solvers.families.pencil.family import FAMILY
from solvers.families.pencil.reasoning import reasoning_of
from solvers.runtime.budget import Budget
from solvers.runtime.options import Options
from solvers.runtime.run import Run

_MOST_RESTARTS = 2
_DRAFTS_TO_JUDGE, _DRAFTS_TO_COMPARE = 300, 20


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
    drawn: Answer | None = None

    def drafter(self, seed: str, run: Run) -> Drafter:
        return Drafter(
            self.genre, Grid(self.rows, self.columns), Random(seed), self.symmetric, run, self.drawn
        )

    def hindrance(self, run: Run) -> str | None:
        """Why no puzzle has the drawn solution as its only one, if some drafts show that.

        Raises `PuzzleError` if it breaks a rule in every draft.
        """
        fault, drafts = "no clues fit it", list[Pencil]()
        for number in range(_DRAFTS_TO_JUDGE if self.drawn else 0):
            run.budget.check()
            try:
                puzzle = recipe_for(self.genre).draft(self.drafter(str(number), run))
            except NoDraft:
                continue
            except PuzzleError as error:
                fault = str(error)
                continue
            if broken := self._fault(puzzle):
                fault = broken
            elif len(drafts := [*drafts, puzzle]) == _DRAFTS_TO_COMPARE:
                break
        if self.drawn and not drafts:
            raise PuzzleError(f"this is no solution of a {self.genre.name}: {fault}")
        is_settled = drafts and drafts.count(drafts[0]) == _DRAFTS_TO_COMPARE
        if is_settled and len(_solutions(drafts[0], run)) > 1:
            return "even with every clue, the puzzle has another solution"
        return None

    def _fault(self, puzzle: Pencil) -> str | None:
        return FAMILY.fault(puzzle, self.drawn) if self.drawn else None

    def __call__(self, seed: str, budget: Budget) -> SetPuzzle | None:
        """One try, which depends on its seed alone."""
        run = Run.within(budget, Options(engine="sat"))
        drafter = self.drafter(seed, run)
        with suppress(NoDraft):
            if self._fault(puzzle := recipe_for(self.genre).draft(drafter)):
                return None
            puzzle = _filled(puzzle, drafter)
            if self.symmetric:
                puzzle = self._balanced(puzzle)
            if self._will_do(puzzle, run):
                puzzle = self._thinned(puzzle, drafter)
                grade, score = reasoning_of(puzzle, run).rating
                if self.grade in (None, grade):
                    return SetPuzzle(puzzle, _solutions(puzzle, run)[0], grade, score)
        return None

    def _opposite(self, cell: tuple[int, int]) -> tuple[int, int]:
        return self.rows - 1 - cell[0], self.columns - 1 - cell[1]

    @staticmethod
    def _opposite_margin(puzzle: Pencil, side: str, place: int) -> tuple[str, int]:
        return SIDES[SIDES.index(side) ^ 1], puzzle.length(side) - 1 - place

    def _balanced(self, puzzle: Pencil) -> Pencil:
        return replace(
            puzzle,
            clues={
                cell: token for cell, token in puzzle.clues.items() if self._opposite(cell) in puzzle.clues
            },
        )

    def _will_do(self, puzzle: Pencil, run: Run) -> bool:
        if self._fault(puzzle) or len(_solutions(puzzle, run)) != 1:
            return False
        easy_enough = GRADES[: GRADES.index(self.grade or GRADES[-1]) + 1]
        return easy_enough == GRADES or reasoning_of(puzzle, run).grade in easy_enough

    def _thinned(self, puzzle: Pencil, drafter: Drafter) -> Pencil:
        spared = recipe_for(self.genre).spared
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
            pair = {place, self._opposite_margin(puzzle, *place) if self.symmetric else place}
            fewer = replace(
                puzzle, margins={at: token for at, token in puzzle.margins.items() if at not in pair}
            )
            puzzle = fewer if self._will_do(fewer, drafter.run) else puzzle
        return puzzle


def _solutions(puzzle: Pencil, run: Run) -> list[Answer]:
    """Up to two, each checked by the rules."""
    with closing(Inquiry(FAMILY, puzzle, Question("few"), run).solutions()) as solutions:
        return list(islice(solutions, 2))


def _filled(puzzle: Pencil, drafter: Drafter) -> Pencil:
    """Each cell outside the regions joins one beside it that it gives no second solution."""
    regions, refused, stuck = dict(puzzle.regions), set[tuple[Cell, int]](), Counter[Cell]()
    while outside := [cell for cell in regions if regions[cell] < 0]:
        beside = {cell: {regions[other] for other in drafter.grid.neighbours(cell)} for cell in outside}
        left = {cell: [each for each in beside[cell] if (cell, each) not in refused] for cell in outside}
        moves = [(cell, region) for cell in outside for region in left[cell] if region >= 0]
        if lost := [cell for cell in outside if not (left[cell] and moves)]:
            # The regions beside it start again, and it goes first.
            stuck[cell := drafter.rng.choice(lost)] += 1
            bare = {each: puzzle.regions[each] for each in regions if regions[each] in beside[cell]}
            if stuck[cell] > _MOST_RESTARTS or bare.items() <= regions.items():
                raise NoDraft
            regions |= bare
            refused = {move for move in refused if move[1] not in beside[cell]}
            continue
        cell, region = min(drafter.shuffled(moves), key=lambda move: (-stuck[move[0]], len(left[move[0]])))
        if len(_solutions(replace(puzzle, regions={**regions, cell: region}), drafter.run)) == 1:
            regions[cell] = region
        else:
            refused.add((cell, region))
    return replace(puzzle, regions=regions)
