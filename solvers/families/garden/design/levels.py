"""A garden that the generator has found, proved afresh and graded."""

from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from puzzles.garden.samon import picture, write_garden
from puzzles.garden.values import Garden, Raking
from solvers.core.grades import EASY, GRADES
from solvers.core.inquiry import EngineFault, Inquiry
from solvers.core.search import Costs, Question
from solvers.families.garden import FAMILY
from solvers.families.garden.deduction.explain import grade_at_par, grade_unique, is_easy, score
from solvers.families.garden.design.request import Request
from solvers.families.garden.sweep.quick_count import Counts, QuickCounter
from solvers.runtime.budget import Budget
from solvers.runtime.options import Options
from solvers.runtime.run import Run

# A level leaves at least one step unused for this many cells of sand. A corridor leaves none.
_CELLS_PER_FORK = 8
_GRADING_EFFORT_PER_CELL = {"easy": 20, "medium": 80, "hard": 80}


@dataclass(frozen=True)
class Level:
    """`solution` is the only raking if `unique` is "raking", and the only one at par if it is "par"."""

    garden: Garden
    solution: Raking
    unique: str
    grade: str
    file: Path | None = None
    proof: Path | None = None

    @cached_property
    def score(self) -> int:
        return score(self.garden, self.solution, self.unique, self.grade, Budget())

    @property
    def summary(self) -> str:
        alone = "One raking" if self.unique == "raking" else "One raking at par"
        return f"{alone}. Par {self.solution.cost}. Grade: {self.grade}."

    @property
    def rows(self) -> list[str]:
        return picture(self.garden)

    def text(self) -> str:
        """The `.samon` file."""
        return f"; {self.summary}\n{write_garden(self.garden)}"

    def to_json(self) -> dict[str, Any]:
        garden = self.garden
        return {
            "name": garden.name,
            "rows": self.rows,
            "rule": garden.rule,
            "stones": len(garden.stones),
            "ripples": len(garden.ripples),
            "unique": self.unique,
            "par": self.solution.cost,
            "grade": self.grade,
            "score": self.score,
            "solution": self.solution.to_json(),
            "file": self.file and str(self.file),
            "proof": self.proof and str(self.proof),
        }


def proved(garden: Garden, counts: Counts, unique: str, prover: Options, budget: Budget) -> Level:
    """Confirm with an engine that a garden is unique, as the quick count says, and grade it.

    The quick count's par need not be trusted: if only one raking is at most that costly, it is the cheapest.
    """
    question = Question("few", Costs(high=counts.par if unique == "par" else None))
    inquiry = Inquiry(FAMILY, garden, question, Run.within(budget, prover))
    with closing(inquiry.solutions()) as solutions:
        rakings = list(islice(solutions, 2))
    if len(rakings) != 1:
        raise EngineFault(f"the engines disagree on whether {'/'.join(picture(garden))} is unique")
    (raking,) = rakings
    if counts.rakings == 1:
        return Level(garden, raking, "raking", grade_unique(garden, budget))
    return Level(garden, raking, "par", grade_at_par(garden, raking, budget))


class Found(NamedTuple):
    """One task's levels, its effort, and how many unique gardens it rejected as dull."""

    levels: list[Level]
    effort: int
    dull: int = 0


class LevelTester:
    """Tests candidate gardens, on one thread. `effort` is its work so far, the same on any machine."""

    def __init__(self, request: Request, budget: Budget) -> None:
        self._request = request
        self._budget = budget
        self._counter = QuickCounter(request.base.rows, request.base.columns)
        self.effort = 0

    def spend(self, effort: int) -> None:
        self._budget.check()
        self.effort += effort

    def distance(self, garden: Garden) -> int:
        """How far a garden is from being a level, which scores 1.

        This is its number of answers, doubled for each turn by which it misses the par that was asked for.
        """
        self.spend(self._request.effort(len(garden.stones)))
        counts = self._counter.read(garden)
        wanted = self._request.par
        missed = 0 if wanted is None or counts.par is None else abs(counts.par - wanted)
        return self._answers(counts) << missed

    def _answers(self, counts: Counts) -> int:
        """How many rakings would solve it as a level."""
        return counts.rakings if self._request.unique == "raking" else counts.at_par

    def is_puzzle(self, garden: Garden) -> bool:
        """Whether a garden with one answer offers real choices, and needs the ripples that were added.

        A sketch may be as narrow as its designer likes.
        """
        forks = len(garden.steps) - (len(garden.sand) - 1)
        if not self._request.sketched and forks * _CELLS_PER_FORK < len(garden.sand):
            return False
        kept = self._request.base.ripples
        unrippled = replace(garden, stones=garden.stones | (garden.ripples - kept), ripples=kept)
        if unrippled == garden:
            return True
        self.spend(self._request.effort(len(unrippled.stones)))
        return self._answers(self._counter.read(unrippled)) != 1

    def too_hard_by(self, garden: Garden) -> int:
        """Positive if a garden with one answer is harder than was asked, and negative if it is easier."""
        wanted = self._request.difficulty
        if wanted is None:
            return 0
        self.spend(_GRADING_EFFORT_PER_CELL[wanted] * len(garden.sand))
        counts = self._counter.read(garden)
        if counts.rakings > 1:
            grade = proved(garden, counts, "par", Options(engine="native"), self._budget).grade
        elif wanted == EASY:
            return 0 if is_easy(garden, self._budget) else 1
        else:
            grade = grade_unique(garden, self._budget)
        return GRADES.index(grade) - GRADES.index(wanted)

    def level(self, garden: Garden) -> Level:
        request = self._request
        return proved(garden, self._counter.read(garden), request.unique, request.prover, self._budget)
