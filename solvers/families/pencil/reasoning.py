"""How deep the reasoning for a puzzle goes: direct consequences, then suppositions, then guesses."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pysat.solvers import Solver

from constraints import Assignment
from encoders.pencil import encode
from puzzles.pencil import Pencil
from puzzles.pencil.text import write_pencil
from solvers.engines.sat import incremental
from solvers.runtime.run import Run

GRADES = ("easy", "medium", "hard")
_GUESS = 10
_OPPOSITES = (
    {"top": "bottom", "bottom": "top", "n": "s", "s": "n"},
    {"left": "right", "right": "left", "w": "e", "e": "w"},
)


class Rating(NamedTuple):
    """`score` is 0 if direct consequences suffice. A round of suppositions adds 1, and a guess adds 10."""

    grade: str
    score: int


def rating(puzzle: Pencil, run: Run) -> Rating:
    """For a puzzle with one solution. Mirror images are rated as the one whose file sorts first."""
    images = [puzzle] if puzzle.genre.name == "kakuro" else [puzzle, mirrored(puzzle, 0)]
    images += [mirrored(image, 1) for image in images if len(images) > 1]
    model = encode(min((replace(image, name="") for image in images), key=write_pencil)).model
    with incremental(model, run) as solver:
        solution = solver.solve()
        assert solution is not None
        # Proving it unique leaves behind the cuts that matter, which a person sees at a glance.
        solver.lowering.formula.add(
            [
                -(switch := solver.lowering.formula.variable()),
                *solver.lowering.blocking_clause(solution.answer),
            ]
        )
        solver.solve([switch])
        depths = list(_depths(solver.lowering.formula.clauses, model.answer_variables, solution, run))
    return Rating(GRADES[2 if _GUESS in depths else bool(depths)], sum(depths))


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


def mirrored(puzzle: Pencil, axis: int) -> Pencil:
    """Top for bottom on axis 0, and left for right on axis 1."""
    last, opposite = (puzzle.rows, puzzle.columns)[axis] - 1, _OPPOSITES[axis]

    def image(cell: tuple[int, int], between: bool = False) -> tuple[int, int]:
        flipped = last - cell[axis] - between
        return (cell[0], flipped) if axis else (flipped, cell[1])

    clues = {}
    for cell, token in puzzle.clues.items():
        is_between = puzzle.genre.name == "galaxies" and token in ("v+", ">+")[axis]
        is_arrow = puzzle.genre.name == "yajilin"
        clues[image(cell, is_between)] = (
            token[:-1] + opposite.get(token[-1], token[-1]) if is_arrow else token
        )
    margins = {}
    for (side, place), token in puzzle.margins.items():
        if side not in opposite:
            margins[side, last - place] = token
        elif opposite[side] in puzzle.genre.sides:
            margins[opposite[side], place] = token
        else:
            margins[side, place] = ",".join(reversed(token.split(",")))
    regions = {image(cell): region for cell, region in puzzle.regions.items()}
    return replace(puzzle, clues=clues, margins=margins, regions=regions)
