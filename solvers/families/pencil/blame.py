"""Which clues are to blame for a conflict or a step.

A traced model answers that on one solver. Where a rule reads clues that tracing cannot follow, there is a
slow way that needs nothing of the rules: drop clues from the puzzle, encode it again, and ask again.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from constraints import Clue
from encoders.pencil import encode, given
from encoders.pencil.encoding import named
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.marks import Mark, marks_of
from puzzles.pencil.rule import Place
from solvers.core.search import ANY_COST
from solvers.engines.deducing import minimal_conflict
from solvers.engines.sat import incremental
from solvers.runtime.run import Run


class Suspect(NamedTuple):
    """A clue at its `place`, or a player's `marks` of one name."""

    clue: Clue
    place: Place | None = None
    marks: tuple[Mark, ...] = ()


def clashing(puzzle: Pencil, part: Answer, run: Run) -> list[Clue] | None:
    """The clues and marks that leave no solution, with none to spare. None if there is a solution."""
    if _is_traceable(puzzle):
        model = encode(puzzle, part, traced=True).model.flat
        clues = minimal_conflict(model, model.clues.values(), ANY_COST, run)
        if clues is not None:
            return clues

    def clash(kept: Sequence[Suspect]) -> bool:
        return _outcomes(_reduced(puzzle, kept), kept, None, run) == [False]

    suspects = _suspects(puzzle, marks_of(part))
    return [each.clue for each in _minimal(suspects, clash)] if clash(suspects) else None


def forcing(
    puzzle: Pencil, marks: Sequence[Mark], step: Mark, traced: list[str] | None, run: Run
) -> list[str] | None:
    """The clues and marks that force a step, with none to spare, or None if it is not forced.

    `traced` is what the traced model has found.
    """

    def force(kept: Sequence[Suspect]) -> bool:
        return _outcomes(_reduced(puzzle, kept), kept, step, run) == [True, False]

    reasons = traced
    if reasons is None or not _is_traceable(puzzle):
        if not force(suspects := _suspects(puzzle, marks)):
            return None
        reasons = [each.clue.name for each in _minimal(suspects, force)]
    return reasons or _forcing_places(puzzle, step, run)


def without_each_clue(puzzle: Pencil) -> Iterator[tuple[Clue, Pencil]]:
    suspects = _suspects(puzzle, ())
    for index, suspect in enumerate(suspects):
        yield suspect.clue, _reduced(puzzle, suspects[:index] + suspects[index + 1 :])


def _is_traceable(puzzle: Pencil) -> bool:
    return not any(rule.is_opaque for rule in puzzle.rules)


def _forcing_places(puzzle: Pencil, step: Mark, run: Run) -> list[str]:
    """For a step that no clue's number is needed for: the clues that force it by standing there."""
    blanked = puzzle.blanked()

    def force(kept: Sequence[Suspect], cuts: bool) -> bool:
        clues = {each.place.at: blanked.clues[each.place.at] for each in kept if each.place}
        return _outcomes(blanked.having(clues=clues), kept, step, run, cuts) == [True, False]

    standing = [clue for clue in _clues(puzzle) if clue.key == "clues" and clue.at in blanked.clues]
    suspects = [Suspect(named(puzzle, clue), clue) for clue in standing]
    # A grid with few clues is slow to solve in full, and most such steps owe nothing to connectivity.
    cuts = not force(suspects, cuts=False)
    return [each.clue.name for each in _minimal(suspects, partial(force, cuts=cuts))]


def _clues(puzzle: Pencil) -> list[Place]:
    return [layer.clue(puzzle, *each) for layer in puzzle.clue_layers for each in puzzle[layer.key].items()]


def _suspects(puzzle: Pencil, marks: Sequence[Mark]) -> list[Suspect]:
    blanked = puzzle.blanked()
    droppable = [clue for clue in _clues(puzzle) if blanked[clue.key].get(clue.at) != clue.token]
    suspects = [Suspect(named(puzzle, clue), clue) for clue in droppable]
    for mark, times in Counter(marks).items():
        suspects.append(Suspect(given.clue_of(puzzle, mark), marks=(mark,) * times))
    return suspects


def _reduced(puzzle: Pencil, kept: Sequence[Suspect]) -> Pencil:
    """The puzzle with all other clues dropped."""
    content = {layer.key: dict(layer.blanked(puzzle)) for layer in puzzle.clue_layers}
    for _, clue, _ in kept:
        if clue:
            content[clue.key][clue.at] = clue.token
    return puzzle.having(**content)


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
    facts = [fact.number for fact in given.facts(encoding.model, encoding.unknowns, asked)]
    questions = [facts] if step is None else [facts, [*facts[:-1], -facts[-1]]]
    with incremental(encoding.model.flat, run) as solver:
        solve = solver.solve if cuts else solver.clauses.solve
        return [bool(solve(assumed)) for assumed in questions]


def _minimal(suspects: list[Suspect], suffice: Callable[[Sequence[Suspect]], bool]) -> list[Suspect]:
    """Drop ever smaller runs of suspects while the rest suffice, until no single one can go."""
    kept = suspects
    size = len(suspects)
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
