from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from constraints import Literal
from encoders.pencil import IN_LINE, ClueEquals, Count, PencilModel, Recipe, State, windows
from encoders.pencil.chooser import marked
from puzzles.pencil import Answer, Fleet, FleetKey, Genre, InCells, Number, Outside, Pencil, Placing, ShipPart
from puzzles.pencil.answers.playing import Playing
from puzzles.pencil.figures import PENCIL, Figure, moved
from puzzles.pencil.geometry import STEPS, Cell, beside, inner_edges, middle
from puzzles.pencil.layers.fleet import hull, lengths_of
from puzzles.pencil.pzpr import (
    SHADING,
    EntriesBesideClues,
    FleetLines,
    FleetTicks,
    Gaps,
    Link,
    Margins,
    OneOf,
    TableGrid,
    Tokens,
    WithFleet,
    Words,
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


class ShipsApart(Rule):
    """This also keeps each ship straight."""

    sentence = "No two ships touch, not even at a corner."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return windows(puzzle, 2, 2)

    def check(self, filled: Filled, block: Place) -> str | None:
        a, b, c, d = (filled.values[cell] for cell in block.cells)
        return f"ships touch or bend, in {block}" if (a and d) or (b and c) else None

    def encode(self, model: PencilModel, block: Place) -> None:
        water = SHIP.negations(model)
        model.clause([water[cell] for cell in block.cells[::3]])
        model.clause([water[cell] for cell in block.cells[1:3]])


class WholeFleet(Rule):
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
        ship = model.cells
        water = SHIP.negations(model)
        covers: dict[Cell, list[Literal]] = {cell: [] for cell in ship}
        for length, number in Counter(lengths_of(model.puzzle)).items():
            berths = []
            for height, width in sorted({(1, length), (length, 1)}):
                for berth in windows(model.puzzle, height, width):
                    shore = {other for cell in berth.cells for other in model.grid.neighbours(cell)}
                    clear = [water[cell] for cell in sorted(shore.difference(berth.cells))]
                    berths.append(model.all_of([*(ship[cell] for cell in berth.cells), *clear]))
                    for cell in berth.cells:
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
        north, south, west, east = (ship.get(cell, ~model.true) for cell in beside(clue.at))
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
    rules=[ShipsApart(), GivenParts(), ClueEquals(Count(SHIP, IN_LINE), "margins"), WholeFleet()],
    keys=[FleetKey(_FLEET)],
    link=Link(
        "battleship",
        [WithFleet(Margins(), Tokens(OneOf(Words(_THEIRS | {".": "*"}), Gaps("g"))))],
        [FleetLines(), TableGrid(_ON_BOARD), EntriesBesideClues(SHADING), FleetTicks()],
        flags_on_board=False,
    ),
    recipe=Recipe(8, thin="clues"),
    collection="Battleship",
)
