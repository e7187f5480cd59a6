from collections import defaultdict
from collections.abc import Iterable

from constraints import Literal
from encoders.pencil import BESIDE, RUNS, AtMostIn, ClueEquals, Count, PencilModel, Recipe, State, white_cells
from encoders.pencil.layouts.cells import ScatteredWalls
from encoders.pencil.layouts.moves import MoveWall, Redraw
from encoders.pencil.layouts.objects import walls_between_lamps
from puzzles.pencil import BLACK_CELL, WALL, Genre, InCells, NumberOnBlack, Pencil, Placing
from puzzles.pencil.geometry import STEPS, Cell, look
from puzzles.pencil.pzpr import SHADING, ClueGrid, Link, Ticks, Tokens, small_numbers
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks

LAMP = State("lamp", "lamps")
_SHINING = "A lamp shines across and down, as far as a black cell or the edge. None shines on another."


def _beams(model: PencilModel) -> dict[Cell, list[Literal]]:
    """For each white cell, whether a lamp stands in its run across, and in its run down."""
    beams = defaultdict(list)
    for run in RUNS.of(model.puzzle):
        is_lit = model.any_of([model.cells[cell] for cell in run.cells])
        for cell in run.cells:
            beams[cell].append(is_lit)
    return beams


def _lit(filled: Filled) -> set[Cell]:
    white = set(filled.puzzle.cells) - filled.puzzle.blocked
    lamps = LAMP.among(filled, white)
    return {*lamps, *(cell for lamp in lamps for way in STEPS for cell in look(white, lamp, way))}


class AllLit(Rule):
    sentence = "Every white cell is lit."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return white_cells(puzzle)

    def demand(self, place: Place, step: StepMarks) -> str:
        return f"{place} needs light"

    def check(self, filled: Filled, place: Place) -> str | None:
        return None if place.at in filled.shared(_lit) else f"a cell is dark, at {place}"

    def encode(self, model: PencilModel, place: Place) -> None:
        model.clause(model.shared(_beams)[place.at])


GENRE = Genre(
    "akari",
    layers=[InCells(NumberOnBlack(0, 4), BLACK_CELL)],
    answer=Placing("lamp", tokens="oO*", on_clues=False),
    rules=[AtMostIn(LAMP, 1, RUNS).saying(_SHINING), AllLit(), ClueEquals(Count(LAMP, BESIDE))],
    link=Link(
        "akari lightup bijutsukan",
        [Tokens(small_numbers(WALL))],
        [ClueGrid({"-": WALL}, SHADING), Ticks()],
        saved_as="lightup",
    ),
    recipe=Recipe(
        10,
        layout=ScatteredWalls(0.23),
        fit=walls_between_lamps,
        moves=[MoveWall(0.23), Redraw()],
        symmetric=True,
    ),
    collection="Akari",
)
