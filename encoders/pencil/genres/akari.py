from collections import defaultdict
from collections.abc import Iterable, Iterator

from constraints import Literal
from encoders.pencil import BESIDE, RUNS, AtMostIn, ClueEquals, Count, PencilModel, Recipe, State, white_cells
from encoders.pencil.layouts.cells import ScatteredWalls
from encoders.pencil.layouts.moves import MoveWall, Redraw
from encoders.pencil.layouts.objects import walls_between_lamps
from puzzles.pencil import BLACK_CELL, WALL, Answer, Genre, InCells, NumberOnBlack, Pencil, Placing
from puzzles.pencil.figures import Figure, Level, ground, moved
from puzzles.pencil.geometry import STEPS, Cell, cell_name, look, middle
from puzzles.pencil.pzpr import SHADING, ClueGrid, Link, Ticks, Tokens, small_numbers
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks
from puzzles.wording import listing

LAMP = State("lamp", "lamps")
_LIGHT = "#dcf2d0"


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


class OneLampToARun(AtMostIn):
    def __init__(self) -> None:
        super().__init__(LAMP, 1, RUNS)
        self.sentence = (
            "A lamp shines across and down, as far as a black cell or the edge. None shines on another."
        )

    def demand(self, place: Place, step: StepMarks) -> str:
        lamps = listing(map(cell_name, LAMP.in_step(step)))
        return (
            f"the lamps at {lamps} shine on each other"
            if step.is_clash
            else f"the lamp at {lamps} shines there"
        )


class AllLit(Rule):
    sentence = "Every white cell is lit."
    legend = "A green cell is lit."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return white_cells(puzzle)

    def demand(self, place: Place, step: StepMarks) -> str:
        return f"nothing can light {place}" if step.is_clash else f"nothing else can light {place}"

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterator[Figure]:
        for cell in sorted(_lit(Filled(puzzle, answer))):
            yield from moved([ground(_LIGHT)._replace(level=Level.TINT)], middle(cell))

    def check(self, filled: Filled, place: Place) -> str | None:
        return None if place.at in filled.shared(_lit) else f"a cell is dark, at {place}"

    def encode(self, model: PencilModel, place: Place) -> None:
        model.clause(model.shared(_beams)[place.at])


GENRE = Genre(
    "akari",
    layers=[InCells(NumberOnBlack(0, 4), BLACK_CELL)],
    answer=Placing("lamp", tokens="oO*", on_clues=False),
    rules=[OneLampToARun(), AllLit(), ClueEquals(Count(LAMP, BESIDE))],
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
