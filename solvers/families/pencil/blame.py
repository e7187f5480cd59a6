"""Which clues are to blame for a conflict or a step.

A traced model answers that on one solver. Where a rule reads clues that tracing cannot follow, there is a
slow way that needs nothing of the rules: drop clues from the puzzle, encode it again, and ask again.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from constraints import Clue
from encoders.pencil import PencilEncoding, PencilModel, encode, given
from encoders.pencil.encoding import named
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.marks import Mark, marks_of
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.symbol import UNKNOWN
from solvers.core.search import ANY_COST
from solvers.engines.deducing import minimal_conflict
from solvers.engines.sat import incremental
from solvers.families.pencil.facts import Fact, facts_of
from solvers.runtime.run import Run


class Suspect(NamedTuple):
    """A clue at its `place`, or a player's `marks` of one name."""

    clue: Clue
    place: Place | None = None
    marks: tuple[Mark, ...] = ()


def clashing(puzzle: Pencil, part: Answer, run: Run) -> list[Clue] | None:
    """The clues and marks that leave no solution, with none to spare. None if there is a solution."""
    if is_traceable(puzzle):
        model = encode(puzzle, part, traced=True).model
        clues = minimal_conflict(model.flat, model.flat.clues.values(), ANY_COST, run)
        if clues is not None:
            return _standing_in(puzzle, model, clues, run) + clues

    def clash(kept: Sequence[Suspect]) -> bool:
        if (encoding := _encoded(puzzle, kept, run)) is None:
            return False
        facts = given.facts(encoding.model, encoding.unknowns, [mark for each in kept for mark in each.marks])
        with incremental(encoding.model.flat, run) as solver:
            return solver.solve([fact.number for fact in facts]) is None

    suspects = _suspects(puzzle, marks_of(part))
    return [each.clue for each in _minimal(suspects, clash)] if clash(suspects) else None


def _standing_in(puzzle: Pencil, model: PencilModel, clues: Sequence[Clue], run: Run) -> list[Clue]:
    """Of the clues that are never dropped, such as trees, those whose own rules the conflict needs."""
    standing = {
        index: named(puzzle, place)
        for index, (_, place, clue, *_) in model.origins.items()
        if clue is None and place.key and puzzle[place.key].get(place.at) == place.token
    }
    if not standing:
        return []
    flat = model.flat.without(set(model.flat.clues.values()).difference(clues))
    flat.clues = standing
    return minimal_conflict(flat, standing.values(), ANY_COST, run) or []


def forcing(puzzle: Pencil, premises: Sequence[Fact], conclusions: Sequence[Fact], run: Run) -> list[Clue]:
    """The slow way: clues under which the conclusions follow, with none to spare.

    With no conclusions, the premises clash.
    """

    def force(kept: Sequence[Suspect]) -> bool:
        if (encoding := _encoded(puzzle, kept, run)) is None:
            return False
        literals = {fact: literal for literal, fact in facts_of(encoding.unknowns).items()}
        if not literals.keys() >= set(conclusions):
            return False
        with incremental(encoding.model.flat, run) as solver:
            if conclusions:
                solver.clauses.add([-literals[fact] for fact in conclusions])
            return solver.solve([literals[fact] for fact in premises if fact in literals]) is None

    def distance(suspect: Suspect) -> float:
        cells = [fact.mark.cell for fact in conclusions or premises]
        return min((math.dist(a, b) for a in suspect.clue.cells for b in cells), default=0)

    # The farthest are dropped first.
    suspects = sorted(_suspects(puzzle, ()), key=distance, reverse=True)
    return [each.clue for each in _minimal(suspects, force)]


def without_each_clue(puzzle: Pencil) -> Iterator[tuple[Clue, Pencil]]:
    suspects = _suspects(puzzle, ())
    for index, suspect in enumerate(suspects):
        yield suspect.clue, _reduced(puzzle, suspects[:index] + suspects[index + 1 :])


def is_traceable(puzzle: Pencil) -> bool:
    return not any(rule.is_opaque for rule in puzzle.rules)


def has_clues_to_drop(puzzle: Pencil) -> bool:
    return any(each.place and each.place.token != UNKNOWN for each in _suspects(puzzle, ()))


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


def _encoded(puzzle: Pencil, kept: Sequence[Suspect], run: Run) -> PencilEncoding | None:
    """None if what is left is no puzzle, as when a pair has lost one end."""
    run.budget.check()
    try:
        return encode(_reduced(puzzle, kept))
    except PuzzleError:
        return None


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
