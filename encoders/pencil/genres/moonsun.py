import math
from collections import defaultdict
from collections.abc import Iterable

from constraints import Literal
from encoders.pencil import BETWEEN_ROOMS, ROOMS, OneLoop, PencilModel, Recipe, VisitsEachRoom
from encoders.pencil.layouts.loops import RandomLoop, SignedStretches
from encoders.pencil.layouts.moves import ShiftCell, add_clue, swap_clues
from puzzles.pencil import Genre, InCells, Lines, Pencil, Rooms, Sign, Walls
from puzzles.pencil.figures import Disc, Level, Polygon
from puzzles.pencil.geometry import cell_name
from puzzles.pencil.pzpr import Borders, CellNotes, ClueGrid, LineGrids, Link, Packed, RoomGrid, Tokens
from puzzles.pencil.rule import Filled, Place, Rule

_SUN, _MOON = "o", "m"


def _signs_passed(filled: Filled) -> dict[int, set[str]]:
    passed = defaultdict[int, set[str]](set)
    for cell, sign in filled.puzzle.clues.items():
        if cell in filled.links:
            passed[filled.puzzle.regions[cell]].add(sign)
    return passed


def _is_sunny(model: PencilModel) -> dict[int, Literal]:
    return model.variables(range(len(model.puzzle.rooms)), answer=False)


class SunsOrMoons(Rule):
    sentence = (
        "In each region the loop passes through all the suns (white discs) and no moon, or all the moons "
        "and no sun. It passes through at least one."
    )

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ROOMS.of(puzzle)

    def check(self, filled: Filled, room: Place) -> str | None:
        clues = filled.puzzle.clues
        passed = {clues[cell] for cell in room.cells if cell in clues and cell in filled.links}
        missed = {clues[cell] for cell in room.cells if cell in clues and cell not in filled.links}
        is_right = len(passed) == 1 and passed.isdisjoint(missed)
        return None if is_right else f"the loop must take just the suns or just the moons of {room}"

    def encode(self, model: PencilModel, room: Place) -> None:
        is_sunny = model.shared(_is_sunny)[model.puzzle.regions[room.cells[0]]]
        signs = {cell: model.puzzle.clues[cell] for cell in room.cells if cell in model.puzzle.clues}
        model.clause([model.visits[cell] for cell in signs])
        for cell, sign in signs.items():
            model.require(model.visits[cell] == (is_sunny if sign == _SUN else ~is_sunny))


class Alternating(Rule):
    sentence = (
        "From a region where it takes suns, the loop goes to one where it takes moons, and the reverse."
    )

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return BETWEEN_ROOMS.of(puzzle)

    def check(self, filled: Filled, pair: Place) -> str | None:
        a, b = pair.cells
        passed = filled.shared(_signs_passed)
        regions = filled.puzzle.regions
        if b in filled.links.get(a, ()) and passed[regions[a]] == passed[regions[b]]:
            return f"the loop takes the same sign in two regions in a row, at {cell_name(a)}"
        return None

    def encode(self, model: PencilModel, pair: Place) -> None:
        one, other = (model.shared(_is_sunny)[model.puzzle.regions[cell]] for cell in pair.cells)
        model.clause([~model.line(*pair.cells), one, other])
        model.clause([~model.line(*pair.cells), ~one, ~other])


_SIGN_RULES = [SunsOrMoons(), Alternating()]


def _crescent() -> Polygon:
    """Half a circle, less half an ellipse, and tilted."""
    angles = [math.pi * step / 12 for step in range(13)]
    outline = [(math.cos(angle), math.sin(angle)) for angle in angles]
    outline += [(down, 0.3 * across) for down, across in reversed(outline)]
    return Polygon([(0.34 * y + 0.17 * x - 0.06, 0.34 * x - 0.17 * y - 0.12) for y, x in outline])


GENRE = Genre(
    "moonsun",
    title="Moon or Sun",
    layers=[
        InCells(
            Sign(_SUN, "a sun", Disc(0.33, level=Level.BORDERS)),
            Sign(_MOON, "a moon", _crescent(), spelt=["x"]),
        ),
        Rooms(),
        Walls(),
    ],
    answer=Lines(),
    rules=[OneLoop(), VisitsEachRoom(1), *_SIGN_RULES],
    link=Link(
        "moonsun",
        [Borders(), Tokens(Packed(["", _SUN, _MOON], 3))],
        [RoomGrid(2), ClueGrid({"1": _SUN, "2": _MOON}), LineGrids(), CellNotes()],
        flags_on_board=False,
    ),
    recipe=Recipe(
        answer=RandomLoop(0.8, 0.6),
        fit=SignedStretches(_MOON + _SUN),
        moves=[add_clue, swap_clues, ShiftCell()],
    ),
    collection="MoonSun",
)
