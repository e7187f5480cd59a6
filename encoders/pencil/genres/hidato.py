from bisect import bisect_left
from itertools import product

from constraints.kinds import Clause
from encoders.pencil import GIVENS, PencilModel, Recipe, Unknowns
from encoders.pencil.layouts.numbers import wandering_chain
from puzzles import limits
from puzzles.pencil import BLACK_CELL, Genre, InCells, Number, Numbers, Pencil
from puzzles.pencil.geometry import Cell, around, cell_name
from puzzles.pencil.rule import Filled, Place, Rule

_MOST_CHOICES = 1_000_000


def _up_to_area(puzzle: Pencil, cell: Cell) -> range:
    return range(1, len(puzzle.cells) - len(puzzle.blocked) + 1)


def _places_of_numbers(puzzle: Pencil) -> dict[int, list[Cell]]:
    """Where each number may stand: within reach of the printed ones before and after it."""
    printed = {number: cell for cell, number in puzzle.numbers.items()}
    order = sorted(printed)
    free = [cell for cell in puzzle.cells if cell not in puzzle.clues]
    places = {}
    for number in _up_to_area(puzzle, (0, 0)):
        cells = [printed[number]] if number in printed else free
        index = bisect_left(order, number)
        for other in order[max(index - 1, 0) : index + 1]:
            row, column = printed[other]
            steps = abs(number - other)
            cells = [(r, c) for r, c in cells if abs(r - row) <= steps and abs(c - column) <= steps]
        places[number] = cells
    return places


class Chain(Rule):
    """It makes the numbers itself, since the clues narrow their ranges a great deal."""

    sentence = "Each number is used once, and touches the next one at a side or a corner."

    def check(self, filled: Filled, place: Place) -> str | None:
        cell_of = {number: cell for cell, number in filled.values.items()}
        for number in range(1, len(filled.values) + 1):
            if number not in cell_of:
                return f"there is no {number}"
            if number > 1 and cell_of[number - 1] not in around(cell_of[number]):
                return f"the {number} at {cell_name(cell_of[number])} does not touch the {number - 1}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        white = [cell for cell in model.grid.cells if cell not in model.puzzle.blocked]
        limits.enforce(len(white) ** 2, _MOST_CHOICES, "numbers that the cells of this hidato may have")
        places = _places_of_numbers(model.puzzle)
        options: dict[Cell, list[int]] = {cell: [] for cell in white}
        for n, cells in places.items():
            for cell in cells:
                options[cell].append(n)
        number = {cell: model.integer(min(ns, default=1), max(ns, default=1)) for cell, ns in options.items()}
        stands = {n: {cell: number[cell].equals(n) for cell in cells} for n, cells in places.items()}
        for literals in stands.values():
            model.exactly(1, literals.values())
        for cell, ns in options.items():
            model.clause([stands[n][cell] for n in ns])
            touching = model.grid.neighbours(cell, diagonal=True)
            onward = {n + step for n in ns for step in (-1, 1)} & stands.keys()
            # These clauses are most of the model, so they are made of plain numbers.
            near = {n: [stands[n][other].number for other in touching if other in stands[n]] for n in onward}
            for n, step in product(ns, (-1, 1)):
                if n + step in near:
                    model.flat.post(Clause((-stands[n][cell].number, *near[n + step])))
        model.adopt(Unknowns(number))


GENRE = Genre(
    "hidato",
    layers=[InCells(Number(), BLACK_CELL)],
    answer=Numbers(
        _up_to_area,
        "Write a number in each white cell, from 1 to as many as there are white cells.",
        "as many as there are white cells",
    ),
    rules=[Chain(), GIVENS],
    recipe=Recipe(6, answer=wandering_chain, symmetric=True),
    collection="Hidoku",
)
