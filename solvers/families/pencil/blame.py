"""Blame that needs no help from an encoder: take clues out of the puzzle, encode it again, and ask again."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from constraints import Clue
from encoders.pencil import clue, encode, given, margin_clue
from puzzles.errors import PuzzleError
from puzzles.pencil import Pencil
from puzzles.pencil.marks import Mark
from puzzles.pencil.values import WALL, Cell
from solvers.engines.sat import incremental
from solvers.runtime.run import Run


class Suspect(NamedTuple):
    """A clue in a `cell`, a clue in a `margin`, or a player's `marks` of one name."""

    clue: Clue
    cell: Cell | None = None
    margin: tuple[str, int] | None = None
    marks: tuple[Mark, ...] = ()


def clashing(puzzle: Pencil, marks: Sequence[Mark], run: Run) -> list[Clue] | None:
    """The clues and marks that leave no solution, with none to spare. None if there is a solution."""

    def clash(kept: Sequence[Suspect]) -> bool:
        return _outcomes(_reduced(puzzle, kept), kept, None, run) == [False]

    suspects = _suspects(puzzle, marks)
    return [each.clue for each in _minimal(suspects, clash)] if clash(suspects) else None


def forcing(puzzle: Pencil, marks: Sequence[Mark], step: Mark, run: Run) -> list[str]:
    """The clues and marks that force a step, with none to spare. All of them together must force it."""

    def force(kept: Sequence[Suspect]) -> bool:
        return _outcomes(_reduced(puzzle, kept), kept, step, run) == [True, False]

    return [each.clue.name for each in _minimal(_suspects(puzzle, marks), force)]


def forcing_places(puzzle: Pencil, step: Mark, run: Run) -> list[str]:
    """For a step that no clue's number is needed for: the clues that force it by standing there."""

    def force(kept: Sequence[Suspect], cuts: bool) -> bool:
        clues = {each.cell: _blank(puzzle, each.cell) for each in kept if each.cell}
        return _outcomes(replace(puzzle, clues=clues, margins={}), kept, step, run, cuts) == [True, False]

    suspects = [Suspect(clue(puzzle, cell), cell) for cell in puzzle.clues]
    # A grid with few clues is slow to solve in full, and most such steps owe nothing to connectivity.
    cuts = not force(suspects, cuts=False)
    return [each.clue.name for each in _minimal(suspects, partial(force, cuts=cuts))]


def _suspects(puzzle: Pencil, marks: Sequence[Mark]) -> list[Suspect]:
    return [
        *(
            Suspect(clue(puzzle, cell), cell)
            for cell, token in puzzle.clues.items()
            if token not in ("?", WALL)
        ),
        *(Suspect(margin_clue(puzzle, *place), margin=place) for place in puzzle.margins),
        *(
            Suspect(given.clue_of(puzzle, mark), marks=(mark,) * times)
            for mark, times in Counter(marks).items()
        ),
    ]


def _reduced(puzzle: Pencil, kept: Sequence[Suspect]) -> Pencil:
    """Walls stay, and a clue that is taken out leaves a `?` if the genre has that."""
    cells, places = {each.cell for each in kept}, {each.margin for each in kept}
    clues = {}
    for cell, token in puzzle.clues.items():
        if cell in cells or token == WALL:
            clues[cell] = token
        elif re.fullmatch(puzzle.genre.marks, "?"):
            clues[cell] = "?"
    margins = {place: token for place, token in puzzle.margins.items() if place in places}
    return replace(puzzle, clues=clues, margins=margins)


def _blank(puzzle: Pencil, cell: Cell) -> str:
    """The clue without its number, if the genre can write that."""
    blanks = (blank for blank in ("?", WALL) if re.fullmatch(puzzle.genre.marks, blank))
    return next(blanks, puzzle.clues[cell])


def _outcomes(
    puzzle: Pencil, kept: Sequence[Suspect], step: Mark | None, run: Run, cuts: bool = True
) -> list[bool]:
    """Whether the kept marks leave a solution; or, given a step, one with it and one without.

    Without `cuts`, loops and connected sets are held only to their local rules.
    """
    run.budget.check()
    marks = [mark for each in kept for mark in each.marks]
    asked = marks if step is None else [*marks, step]
    try:
        encoding = encode(puzzle)
    except PuzzleError:
        return []  # What is left is no puzzle, as when a pair has lost one end.
    facts = [fact.number for fact in given.facts(encoding.model, puzzle, encoding.unknowns, asked)]
    questions = [facts] if step is None else [facts, [*facts[:-1], -facts[-1]]]
    with incremental(encoding.model.flat, run) as solver:
        solve = solver.solve if cuts else solver.clauses.solve
        return [bool(solve(assumed)) for assumed in questions]


def _minimal(suspects: list[Suspect], suffice: Callable[[Sequence[Suspect]], bool]) -> list[Suspect]:
    """Drop ever smaller runs of suspects while the rest suffice, until no single one can go."""
    kept, size = suspects, len(suspects)
    while True:
        size, before, start = (size + 1) // 2, len(kept), 0
        while start < len(kept):
            if suffice(fewer := kept[:start] + kept[start + size :]):
                kept = fewer
            else:
                start += size
        if size <= 1 and len(kept) == before:
            return kept
        size = min(size, len(kept))
