"""The rule check, and what the genres share of it. Nothing here knows an encoder.

A genre's function yields what an answer breaks, and where. Its docstring is printed in booklets.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from puzzles.graphs import components
from puzzles.pencil.values import STEPS, WALL, Answer, Cell, Pencil

Faults = Iterator[str]


def fault(puzzle: Pencil, answer: Answer) -> str | None:
    genre = puzzle.genre
    for cell in puzzle.cells if genre.kind != "lines" or genre.shades else ():
        if (cell in answer.values) == takes_none(puzzle, cell):
            return f"the cell {list(cell)} " + ("takes no value" if cell in answer.values else "has no value")
    if not completes(puzzle, answer, answer):
        return "its lines do not keep to its own at_most, inside and outside"
    return next(iter(genre.check(puzzle, answer)), None)


def completes(puzzle: Pencil, answer: Answer, given: Answer) -> bool:
    if puzzle.genre.kind == "regions":
        # The given labels must pair off with regions, one to one.
        pairs = {(label, answer.values.get(cell)) for cell, label in given.values.items()}
        labels, regions = {label for label, _ in pairs}, {region for _, region in pairs}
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


def takes_none(puzzle: Pencil, cell: Cell) -> bool:
    token = puzzle.clues.get(cell, "")
    return puzzle.genre.kind in ("numbers", "regions") and (token == WALL or "\\" in token)


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + across) for down, across in STEPS.values()]


def look(puzzle: Pencil, cell: Cell, way: str) -> Iterator[Cell]:
    while (cell := (cell[0] + STEPS[way][0], cell[1] + STEPS[way][1])) in puzzle:
        yield cell


def from_side(puzzle: Pencil, side: str, place: int) -> list[Cell]:
    starts = {
        "top": (-1, place),
        "bottom": (puzzle.rows, place),
        "left": (place, -1),
        "right": (place, puzzle.columns),
    }
    return list(look(puzzle, starts[side], {"top": "s", "bottom": "n", "left": "e", "right": "w"}[side]))


def lines_of(puzzle: Pencil) -> list[list[Cell]]:
    return [
        from_side(puzzle, side, place) for side in ("left", "top") for place in range(puzzle.length(side))
    ]


def groups(cells: Collection[Cell]) -> list[list[Cell]]:
    return [sorted(group) for group in components(sorted(cells), beside)]


def marked_cells(answer: Answer, value: int = 1) -> set[Cell]:
    return {cell for cell, held in answer.values.items() if held == value}


def unless(holds: object, rule: str, cell: Cell) -> Faults:
    if not holds:
        yield f"{rule}, at {list(cell)}"


def counted(puzzle: Pencil, cell: Cell, found: int, what: str) -> Faults:
    if puzzle.numbers.get(cell, found) != found:
        yield f"the {puzzle.numbers[cell]} at {list(cell)} has {found} {what}"


def one_piece(cells: Collection[Cell], what: str) -> Faults:
    for group in groups(cells)[1:]:
        yield f"the {what} cells are cut apart, at {list(group[0])}"


def apart(marked: set[Cell], what: str, corners: bool = False) -> Faults:
    for r, c in sorted(marked):
        around = [(r, c + 1), (r + 1, c), *[(r + 1, c - 1), (r + 1, c + 1)] * corners]
        yield from unless(marked.isdisjoint(around), f"two {what} touch", (r, c))
