"""Setting a puzzle: make an attempt, keep it if it is unique, and take away the clues that it can spare."""

from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from encoders.pencil.chooser import Chooser, DeadEnd
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, Turn
from puzzles.pencil.values import OUTSIDE
from solvers.core.grades import GRADES
from solvers.core.inquiry import Inquiry
from solvers.core.search import Question
from solvers.families.pencil.attempts import attempt, chooser_for, recipe_of
from solvers.families.pencil.family import FAMILY
from solvers.families.pencil.reasoning import reasoning_of
from solvers.runtime.budget import Budget
from solvers.runtime.options import Options
from solvers.runtime.run import Run

_MOST_RESTARTS = 2
_ATTEMPTS_TO_JUDGE, _ATTEMPTS_TO_COMPARE = 300, 20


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
    """`blank` has the genre, the size and the keys. `drawn` is the solution that is wanted, if any."""

    blank: Pencil
    grade: str | None
    symmetric: bool
    drawn: Answer | None = None

    def hindrance(self, run: Run) -> str | None:
        """Why no puzzle has the drawn solution as its only one, if some attempts show that.

        Raises `PuzzleError` if it breaks a rule in every attempt.
        """
        if self.drawn is None:
            return None
        fault = "no clues fit it"
        attempts = list[Pencil]()
        for number in range(_ATTEMPTS_TO_JUDGE):
            run.budget.check()
            chooser = chooser_for(self.blank, str(number), self.symmetric, run)
            try:
                puzzle = attempt(chooser, self.drawn, run).puzzle
            except DeadEnd:
                continue
            except PuzzleError as error:
                fault = str(error)
                continue
            if broken := FAMILY.fault(puzzle, self.drawn):
                fault = broken
                continue
            attempts.append(puzzle)
            if len(attempts) == _ATTEMPTS_TO_COMPARE:
                break
        if not attempts:
            raise PuzzleError(f"this is no solution of a {self.blank.genre.name}: {fault}")
        if attempts.count(attempts[0]) == _ATTEMPTS_TO_COMPARE and len(_solutions(attempts[0], run)) > 1:
            return "even with every clue, the puzzle has another solution"
        return None

    def __call__(self, seed: str, budget: Budget) -> SetPuzzle | None:
        """One try, which depends on its seed alone."""
        run = Run.within(budget, Options(engine="sat"))
        chooser = chooser_for(self.blank, seed, self.symmetric, run)
        with suppress(DeadEnd):
            layout, puzzle, answer = attempt(chooser, self.drawn, run)
            if FAMILY.fault(puzzle, answer):
                return None
            if recipe_of(puzzle.genre).grow:
                puzzle = _filled(puzzle, chooser, run)
            if self.symmetric:
                puzzle = _balanced(puzzle)
            if self._will_do(puzzle, run):
                if recipe_of(puzzle.genre).thin:
                    puzzle = self._thinned(puzzle, layout, chooser, run)
                grade, score = reasoning_of(puzzle, run).rating
                if self.grade in (None, grade):
                    return SetPuzzle(puzzle, _solutions(puzzle, run)[0], grade, score)
        return None

    def _will_do(self, puzzle: Pencil, run: Run) -> bool:
        if (self.drawn and FAMILY.fault(puzzle, self.drawn)) or len(_solutions(puzzle, run)) != 1:
            return False
        easy_enough = GRADES[: GRADES.index(self.grade or GRADES[-1]) + 1]
        return easy_enough == GRADES or reasoning_of(puzzle, run).grade in easy_enough

    def _thinned(self, puzzle: Pencil, layout: Pencil, chooser: Chooser, run: Run) -> Pencil:
        """Each clue that can be spared gives way to what the layout must keep. Those in cells go first."""
        for layer in sorted(puzzle.clue_layers, key=lambda layer: layer.key != "clues"):
            bare = {at: token for at, token in layout[layer.key].items() if layer.blank(token)}
            tried = set[Any]()
            for at in chooser.shuffled(puzzle[layer.key]):
                if at in tried or puzzle[layer.key][at] == bare.get(at):
                    continue
                gone = {at, layer.image(at, _half_turn(puzzle))} if self.symmetric and not bare else {at}
                tried |= gone
                kept = {place: token for place, token in puzzle[layer.key].items() if place not in gone}
                fewer = puzzle.having(**{layer.key: {**bare, **kept}})
                if self._will_do(fewer, run):
                    puzzle = fewer
        return puzzle


def _half_turn(puzzle: Pencil) -> Turn:
    return Turn(puzzle.rows, puzzle.columns, flips_rows=True, flips_columns=True, transposes=False)


def _balanced(puzzle: Pencil) -> Pencil:
    """Without the clues that could have another opposite them, and have none."""
    for layer in puzzle.clue_layers:
        content = puzzle[layer.key]
        opposites = {at: layer.image(at, _half_turn(puzzle)) for at in content}
        lone = {
            at for at, other in opposites.items() if other not in content and layer.is_place(puzzle, other)
        }
        puzzle = puzzle.having(**{layer.key: {at: token for at, token in content.items() if at not in lone}})
    return puzzle


def _solutions(puzzle: Pencil, run: Run) -> list[Answer]:
    """Up to two, each checked by the rules."""
    with closing(Inquiry(FAMILY, puzzle, Question("few"), run).solutions()) as solutions:
        return list(islice(solutions, 2))


def _filled(puzzle: Pencil, chooser: Chooser, run: Run) -> Pencil:
    """Each cell outside the regions joins one beside it that it gives no second solution."""
    regions = dict(puzzle.regions)
    refused = set[tuple[Cell, int]]()
    stuck = Counter[Cell]()
    while outside := [cell for cell in regions if regions[cell] == OUTSIDE]:
        beside = {cell: {regions[other] for other in chooser.grid.neighbours(cell)} for cell in outside}
        left = {cell: [each for each in beside[cell] if (cell, each) not in refused] for cell in outside}
        moves = [(cell, region) for cell in outside for region in left[cell] if region != OUTSIDE]
        if lost := [cell for cell in outside if not (left[cell] and moves)]:
            # The regions beside it start again, and it goes first.
            cell = chooser.rng.choice(lost)
            stuck[cell] += 1
            bare = {each: puzzle.regions[each] for each in regions if regions[each] in beside[cell]}
            if stuck[cell] > _MOST_RESTARTS or bare.items() <= regions.items():
                raise DeadEnd
            regions |= bare
            refused = {move for move in refused if move[1] not in beside[cell]}
            continue
        cell, region = min(chooser.shuffled(moves), key=lambda move: (-stuck[move[0]], len(left[move[0]])))
        if len(_solutions(puzzle.having(regions={**regions, cell: region}), run)) == 1:
            regions[cell] = region
        else:
            refused.add((cell, region))
    return puzzle.having(regions=regions)
