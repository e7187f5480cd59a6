from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from constraints import Literal
from encoders.pencil import IN_LINE, AtMostIn, ClueEquals, Count, Houses, PencilModel, Recipe, State, windows
from encoders.pencil.chooser import marked
from puzzles.pencil import (
    Answer,
    Fleet,
    FleetKey,
    Genre,
    InCells,
    Number,
    Outside,
    Pencil,
    Placing,
    Playing,
    ShipPart,
)
from puzzles.pencil.figures import PENCIL, Figure, moved
from puzzles.pencil.geometry import STEPS, Cell, beside, cell_name, inner_edges, middle
from puzzles.pencil.layers.fleet import hull, lengths_of
from puzzles.pencil.pzpr import (
    SHADING,
    EntriesBesideClues,
    FleetLines,
    FleetTicks,
    Link,
    Margins,
    TableGrid,
    Tokens,
    WithFleet,
    sparse,
)
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule

SHIP = State("cell of a ship", "cells of ships")
_FLEET = "The ships of the fleet have the lengths {}."
# What lies to the north, south, west and east of each part: 1 for a ship.
_PARTS = {
    (0, 1, 0, 0): "n",
    (1, 0, 0, 0): "s",
    (0, 0, 0, 1): "w",
    (0, 0, 1, 0): "e",
    (1, 1, 0, 0): "m",
    (0, 0, 1, 1): "m",
    (0, 0, 0, 0): "o",
}


class Ships(Placing):
    def __init__(self) -> None:
        super().__init__("ship", *hull((), PENCIL), tokens="#*nswemo", word="█")
        self.sentence = "Place the fleet in the grid. Each ship is a straight line of cells, across or down."

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterator[Figure]:
        ships = marked(answer)
        for cell in sorted(ships):
            if puzzle.clues.get(cell, "*") == "*":
                onward = [way for way, other in zip(STEPS, beside(cell), strict=True) if other in ships]
                yield from moved(hull(onward, PENCIL), middle(cell))

    def givens(self, puzzle: Pencil) -> dict[Cell, int]:
        return {cell: int(token != "x") for cell, token in puzzle.clues.items()}

    def playing(self, puzzle: Pencil) -> Playing:
        across, down = inner_edges(puzzle.rows, puzzle.columns)
        return replace(super().playing(puzzle), joints=dict.fromkeys(across + down, 0.72))


def _diagonal_pairs(puzzle: Pencil) -> list[Place]:
    pairs = [pair for block in windows(puzzle, 2, 2) for pair in (block.cells[::3], block.cells[1:3])]
    return [Place(f"the diagonal from {cell_name(a)} to {cell_name(b)}", (a, b)) for a, b in pairs]


# This also keeps each ship straight.
_APART = AtMostIn(SHIP, 1, Houses("diagonal pair", _diagonal_pairs))


def _berths(model: PencilModel, length: int) -> Iterator[tuple[list[Cell], list[Cell]]]:
    """The cells of each ship that the numbers outside have room for, and those that end it."""
    grid, margins = model.grid, model.puzzle.margins
    if length == 1:
        yield from (([cell], grid.neighbours(cell)) for cell in grid.cells)
        return
    for side, lines in (("left", grid.rows), ("top", grid.columns)):
        for index, line in enumerate(lines):
            if int(margins.get((side, index), length)) >= length:
                for start in range(len(line) - length + 1):
                    ends = [line[at] for at in (start - 1, start + length) if 0 <= at < len(line)]
                    yield line[start : start + length], ends


class WholeFleet(Rule):
    """It comes after the rule that keeps ships straight."""

    def words(self, puzzle: Pencil) -> str:
        return _FLEET.format(",".join(map(str, lengths_of(puzzle))))

    def check(self, filled: Filled, place: Place) -> str | None:
        found = Counter(map(len, SHIP.groups(filled)))
        wanted = Counter(lengths_of(filled.puzzle))
        for length in sorted(found | wanted):
            if found[length] != wanted[length]:
                return f"the number of ships of length {length} is {found[length]}, not {wanted[length]}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        ship, water = model.cells, SHIP.negations(model)
        covers: dict[Cell, list[Literal]] = {cell: [] for cell in ship}
        for length, number in Counter(lengths_of(model.puzzle)).items():
            berths = []
            for cells, ends in _berths(model, length):
                berths.append(
                    model.all_of([*(ship[cell] for cell in cells), *(water[cell] for cell in ends)])
                )
                for cell in cells:
                    covers[cell].append(berths[-1])
            model.exactly(number, berths)
        for cell, literals in covers.items():
            model.clause([water[cell], *literals])


class GivenParts(ClueRule):
    sentence = (
        "Waves are water. A circle is a ship of one cell, a square is a middle part of a ship, "
        "and a half-round part is an end, whose ship goes on from its flat side."
    )

    def candidates(self, filled: Filled, at: Any, rng: Random) -> list[str]:
        return [_part(filled, at)]

    def check(self, filled: Filled, clue: Place) -> str | None:
        is_kept = filled.values[clue.at] if clue.token == "*" else _part(filled, clue.at) == clue.token
        return None if is_kept else f"{clue} is not kept"

    def encode(self, model: PencilModel, clue: Place) -> None:
        ship = model.cells
        model.clause([~ship[clue.at] if clue.token == "x" else ship[clue.at]])
        north, south, west, east = (ship.get(cell, model.false) for cell in beside(clue.at))
        if clue.token == "m":
            model.require(north == south, west == east, north != west)
        elif clue.token not in "x*":
            for end, onward in (("n", south), ("s", north), ("w", east), ("e", west)):
                model.clause([onward if clue.token == end else ~onward])


def _part(filled: Filled, cell: Cell) -> str:
    if not filled.values[cell]:
        return "x"
    north, south, west, east = (filled.values.get(other, 0) for other in beside(cell))
    return _PARTS.get((north, south, west, east), "*")


_THEIRS = dict(zip("0123456", "xnswemo", strict=True))
_ON_BOARD = {number: (part, int(part != "x")) for number, part in (_THEIRS | {"-": "*"}).items()}

GENRE = Genre(
    "battleship",
    layers=[Outside(Number(0)), InCells(ShipPart()), Fleet()],
    answer=Ships(),
    rules=[
        _APART.saying("No two ships touch, not even at a corner."),
        GivenParts(),
        ClueEquals(Count(SHIP, IN_LINE), "margins"),
        WholeFleet(),
    ],
    keys=[FleetKey(_FLEET)],
    link=Link(
        "battleship",
        [WithFleet(Margins(), Tokens(sparse(_THEIRS | {".": "*"})))],
        [FleetLines(), TableGrid(_ON_BOARD), EntriesBesideClues(SHADING), FleetTicks()],
        flags_on_board=False,
    ),
    recipe=Recipe(8, thin="clues"),
    collection="Battleship",
)
