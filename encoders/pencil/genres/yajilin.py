from collections.abc import Iterable

from encoders.pencil import (
    POINTED_AT,
    SHADED,
    Apart,
    ClueEquals,
    Count,
    OneLoop,
    PencilModel,
    Recipe,
    inside_loop,
    is_inside_loop,
    single_cells,
)
from encoders.pencil.layouts.cells import ScatteredWalls, walls_in_unused_cells
from puzzles.pencil import WALL, Arrow, Genre, InCells, Lines, Pencil, Shading, Sign, Switch
from puzzles.pencil.pzpr import ARROW_CLUES, ARROWS, SHADING, ClueGrid, EntryGrid, LineGrids, Link, Tokens
from puzzles.pencil.rule import Filled, Place, Rule


class ShadedOrOnLoop(Rule):
    sentence = "Shade each cell that the loop misses, unless it has a clue. The loop visits no clue."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return [place for place in single_cells(puzzle) if place.at not in puzzle.clues]

    def check(self, filled: Filled, place: Place) -> str | None:
        is_one = (place.at in filled.links) != filled.values[place.at]
        return None if is_one else f"{place} must be either shaded or on the loop"

    def encode(self, model: PencilModel, place: Place) -> None:
        model.exactly(1, [model.cells[place.at], model.visits[place.at]])


class ShadedOutside(Rule):
    sentence = "No shaded cell is inside the loop."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return single_cells(puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        is_broken = filled.values[place.at] and is_inside_loop(filled, place.at)
        return f"a shaded cell is inside the loop, at {place}" if is_broken else None

    def encode(self, model: PencilModel, place: Place) -> None:
        model.clause([~model.cells[place.at], ~model.shared(inside_loop)[place.at]])


class BlankClue(Sign):
    """It is drawn as a ?, so that no one takes it for a shaded cell."""

    def note(self, token: str) -> str:
        return "A ? by itself is a clue that tells nothing."


GENRE = Genre(
    "yajilin",
    layers=[InCells(Arrow(), BlankClue(WALL, "a clue with no arrow", word="?", spelt=["x", "@"]))],
    answer=Lines(Shading(on_clues=False), on_clues=False),
    rules=[OneLoop(), ShadedOrOnLoop(), Apart(SHADED), ClueEquals(Count(SHADED, POINTED_AT))],
    keys=[Switch("outside", ShadedOutside())],
    link=Link(
        "yajilin yajirin",
        [Tokens(ARROWS)],
        [ClueGrid(ARROW_CLUES), EntryGrid(SHADING), LineGrids()],
        flags={"o": ("outside", "yes")},
        idle_flags="b",
    ),
    recipe=Recipe(8, layout=ScatteredWalls(0.15), fit=walls_in_unused_cells, share=0.3, symmetric=True),
    collection="Yajilin",
)
