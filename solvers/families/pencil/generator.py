"""One try at a puzzle, from its seed to its proof."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.rules.homes import placers_of
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil
from solvers.core.grades import EASY, HARD, MEDIUM
from solvers.families.pencil.family import FAMILY
from solvers.families.pencil.setting.attempts import Attempt, chooser_for, first_attempt, recipe_of
from solvers.families.pencil.setting.mending import Mender
from solvers.families.pencil.setting.sampling import is_soon_refuted
from solvers.families.pencil.setting.steering import Steerer
from solvers.families.pencil.setting.thinning import Thinner, solutions_of
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.options import Options
from solvers.runtime.run import Run

_ATTEMPTS_TO_JUDGE, _ATTEMPTS_TO_COMPARE = 300, 20
# A clue stays if the solver needs more conflicts than this to do without it. So would a person.
_CONFLICTS = {EASY: 15, MEDIUM: 50, HARD: 200}
_FEWEST_CONFLICTS = 4
# So few cells may have no room for all that a recipe `shows`.
_TINY = 20
_NO_ANSWER = "found no answer to start from"
_NOT_UNIQUE = "could not be made unique"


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
    patience: float
    drawn: Answer | None = None

    def hindrance(self, run: Run) -> str | None:
        """Why there is no such puzzle, if that is quickly seen."""
        if self.drawn:
            return self._objection_to(self.drawn, run)
        recipe = recipe_of(self.blank.genre)
        starts_blank = not (recipe.layout or recipe.answer or self.blank.regions or placers_of(self.blank))
        if starts_blank and is_soon_refuted(self.blank, run):
            size = f"{self.blank.rows}x{self.blank.columns}"
            return f"no answer keeps the rules on an empty {size} grid; try another --size or --key"
        return None

    def _objection_to(self, drawn: Answer, run: Run) -> str | None:
        """Raises `PuzzleError` if the answer breaks a rule in every attempt."""
        fault = "no clues fit it"
        attempts = list[Pencil]()
        for number in range(_ATTEMPTS_TO_JUDGE):
            run.budget.check()
            chooser = chooser_for(self.blank, str(number), self.symmetric, run)
            try:
                puzzle = first_attempt(chooser, drawn, run).puzzle
            except DeadEnd:
                continue
            except PuzzleError as error:
                fault = str(error)
                continue
            if broken := FAMILY.fault(puzzle, drawn):
                fault = broken
                continue
            attempts.append(puzzle)
            if len(attempts) == _ATTEMPTS_TO_COMPARE:
                break
        if not attempts:
            raise PuzzleError(f"this is no solution of a {self.blank.genre.name}: {fault}")
        if attempts.count(attempts[0]) == _ATTEMPTS_TO_COMPARE and len(solutions_of(attempts[0], run)) > 1:
            return "even with every clue, the puzzle has another solution"
        return None

    def __call__(self, seed: str, budget: Budget) -> SetPuzzle | str:
        """One try, which depends on its seed alone. A failure is the end of a sentence: "came out easy"."""
        patient = budget.child(self.patience)
        try:
            return self._tried(seed, Run.within(patient, Options(engine="sat")))
        except Stopped:
            if patient.seconds_left or budget.seconds_left == 0:
                raise
            return "ran out of time"

    def _tried(self, seed: str, run: Run) -> SetPuzzle | str:
        chooser = chooser_for(self.blank, seed, self.symmetric, run, self.grade)
        try:
            attempt = self.attempt(chooser, run)
        except DeadEnd:
            return _NO_ANSWER
        if FAMILY.fault(attempt.puzzle, attempt.answer):
            return _NO_ANSWER
        mender = self.mender(chooser, run)
        # The larger the grid, the more it costs to start again.
        if (mended := mender.mended(attempt, len(self.blank.cells) // 2)) is None:
            return _NOT_UNIQUE
        steerer = Steerer(self.grade, self.conflicts(), mender, partial(self.thinner, run=run), run)
        rated = steerer.finished(mended)
        if self.grade not in (None, rated.rating.grade):
            return f"came out {rated.rating.grade}"
        if self.drawn is None and len(self.blank.cells) > _TINY:
            for token in recipe_of(self.blank.genre).shows:
                if token not in rated.puzzle.clues.values():
                    return f"had no {token}"
        answer = rated.thinner.attempt.answer
        if solutions_of(rated.puzzle, run) != [answer]:
            return _NOT_UNIQUE
        return SetPuzzle(rated.puzzle, answer, *rated.rating)

    def conflicts(self) -> int:
        if self.grade:
            return _CONFLICTS[self.grade]
        # A large puzzle takes long to solve and to grade, even if its steps are plain.
        return max(_FEWEST_CONFLICTS, _CONFLICTS[EASY] * 100 // max(100, len(self.blank.cells)))

    def attempt(self, chooser: Chooser, run: Run) -> Attempt:
        return first_attempt(chooser, self.drawn, run)

    def mender(self, chooser: Chooser, run: Run) -> Mender:
        return Mender(chooser, recipe_of(self.blank.genre).moves, self.drawn is not None, run)

    def thinner(self, attempt: Attempt, run: Run) -> Thinner:
        """In the layers that are thinned, only what shapes the layout must stay."""
        thin = recipe_of(self.blank.genre).thin
        bare = {}
        for layer in attempt.puzzle.clue_layers:
            if thin in (True, layer.key):
                layout, clues = attempt.layout[layer.key], attempt.puzzle[layer.key]
                bare[layer.key] = {
                    at: token for at, token in layout.items() if at in clues and layer.blank(token)
                }
        return Thinner(attempt, attempt.puzzle.having(**bare), run)
