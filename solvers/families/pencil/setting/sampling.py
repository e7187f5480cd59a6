"""A random solution of a model."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from constraints import Assignment, Model
from encoders.pencil import encode
from encoders.pencil.chooser import DeadEnd
from puzzles.pencil import Pencil
from solvers.engines.clause_solver import TooHard
from solvers.engines.sat import incremental
from solvers.runtime.run import Run

_CONFLICTS_FOR_EACH_CELL = 100
_CONFLICTS_TO_HOLD = 100


def sample(
    cells: int, rng: Random, run: Run, declared: Model, share: float, held: Sequence[int]
) -> Assignment:
    """It keeps the `held` literals, and then each of some random ones that still leaves a solution."""
    model = declared.flat
    settled = {abs(literal) for literal in held}
    variables = sorted(model.answers or model.answer_variables)
    tried = rng.sample(variables, min(len(variables), cells))
    wishes = [each if rng.random() < share or not model.answers else -each for each in tried]
    with incremental(model, run) as solver:
        for literal in held:
            solver.clauses.add([literal])
        if not model.answers:
            # Or else the integers that no wish reaches would all lean one way.
            solver.clauses.prefer([rng.choice([each, -each]) for each in variables])
        solver.clauses.allow(_CONFLICTS_FOR_EACH_CELL * cells)
        try:
            values = solver.solve()
        except TooHard:
            raise DeadEnd from None
        if values is None:
            raise DeadEnd
        for literal in wishes:
            if not values.holds(literal) and abs(literal) not in settled:
                solver.clauses.allow(_CONFLICTS_TO_HOLD)
                with suppress(TooHard):
                    values = solver.solve([literal]) or values
            if values.holds(literal):
                solver.clauses.add([literal])
    return values


def is_soon_refuted(puzzle: Pencil, run: Run) -> bool:
    with incremental(encode(puzzle).model.flat, run) as solver, suppress(TooHard):
        solver.clauses.allow(_CONFLICTS_TO_HOLD)
        return not solver.clauses.solve()
    return False
