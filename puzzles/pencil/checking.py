"""The rule check. Nothing here knows a model."""

from collections import Counter

from puzzles.pencil.rule import Filled
from puzzles.pencil.values import Answer, Pencil


def fault(puzzle: Pencil, answer: Answer) -> str | None:
    """The first rule that a whole answer breaks, and where."""
    if cause := puzzle.genre.answer.fault(puzzle, answer):
        return cause
    if (answer.at_most or answer.inside or answer.outside) and not completes(puzzle, answer, answer):
        return "its lines do not keep to its own at_most, inside and outside"
    filled = Filled(puzzle, answer)
    for rule, places in puzzle.demands:
        for place in places:
            if cause := rule.check(filled, place):
                return cause
    return None


def completes(puzzle: Pencil, answer: Answer, given: Answer) -> bool:
    if puzzle.genre.kind == "regions":
        # The given labels must pair off with regions, one to one.
        pairs = {(label, answer.values.get(cell)) for cell, label in given.values.items()}
        labels = {label for label, _ in pairs}
        regions = {region for _, region in pairs}
        return None not in regions and len(labels) == len(pairs) == len(regions)
    drawn = Counter(answer.lines)

    def is_inside(row: int, column: int) -> bool:
        return sum(drawn[above, column, above, column + 1] for above in range(row + 1)) % 2 == 1

    return (
        given.values.items() <= answer.values.items()
        and Counter(given.lines) <= drawn
        and all(drawn[a, b, c, d] <= most for a, b, c, d, most in given.at_most)
        and all(is_inside(*cell) for cell in given.inside)
        and not any(is_inside(*cell) for cell in given.outside)
    )
