"""How deep the reasoning for a puzzle goes: direct consequences, then suppositions, then guesses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pysat.solvers import Solver

from constraints import Assignment
from encoders.pencil import encode
from puzzles.pencil import Pencil
from puzzles.pencil.text import write_pencil
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.pencil import pencil_picture
from puzzles.wording import plural
from solvers.core.grades import GRADES, Rating
from solvers.engines.sat import incremental
from solvers.runtime.run import Run

_GUESS = 10


@dataclass(frozen=True)
class Reasoning:
    """The rounds of suppositions and the guesses that a puzzle takes. Only a unique one has a grade."""

    unique: bool
    rounds: int = 0
    guesses: int = 0

    @property
    def grade(self) -> str | None:
        return self.rating.grade if self.unique else None

    @property
    def score(self) -> int | None:
        return self.rating.score if self.unique else None

    @property
    def rating(self) -> Rating:
        return Rating.of(
            GRADES[2 if self.guesses else bool(self.rounds)], self.rounds + _GUESS * self.guesses
        )

    def cards(self, puzzle: Pencil) -> list[Card]:
        return [Card(pencil_picture(puzzle), "The puzzle", *self.lines())]

    def lines(self) -> list[str]:
        if not self.unique:
            return ["No grade: other solutions exist."]
        steps = (
            f"{plural(self.rounds, 'round')} of suppositions and {plural(self.guesses, 'guess', 'guesses')}"
        )
        return [f"Grade: {self.grade}, score {self.score}. Beside direct consequences it takes {steps}."]

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("unique", "grade", "score", "rounds", "guesses")}


def reasoning_of(puzzle: Pencil, run: Run) -> Reasoning:
    """For a puzzle with a solution. Mirror images are all taken as the one whose file sorts first."""
    model = encode(min(replace(puzzle, name="").images(), key=write_pencil)).model.flat
    with incremental(model, run) as solver:
        solution = solver.solve()
        assert solution is not None
        # Proving it unique leaves behind the cuts that matter, which a person sees at a glance.
        switch = solver.lowering.formula.variable()
        solver.lowering.formula.add([-switch, *solver.lowering.blocking_clause(solution.answer)])
        if solver.solve([switch]):
            return Reasoning(unique=False)
        depths = list(_depths(solver.lowering.formula.clauses, model.answer_variables, solution, run))
    return Reasoning(True, depths.count(1), depths.count(_GUESS))


def _depths(clauses: list[list[int]], variables: list[int], solution: Assignment, run: Run) -> Iterator[int]:
    wanted = [variable if variable in solution.true else -variable for variable in variables]
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        while True:
            run.budget.check()
            # A supposition that is already refuted, or already known, propagates nothing.
            outcomes = {literal: solver.propagate([-literal]) for literal in wanted}
            wanted = [literal for literal, (holds, implied) in outcomes.items() if holds or implied]
            if not wanted:
                return
            refuted = [literal for literal in wanted if not outcomes[literal][0]]
            yield 1 if refuted else _GUESS
            solver.append_formula([literal] for literal in refuted or [max(wanted)])
