from collections.abc import Iterator, Sequence
from itertools import product

from constraints import Literal
from encoders.pencil import BESIDE, ClueEquals, Count, NonEmpty, PencilModel, Recipe, State
from encoders.pencil.chooser import Chooser
from puzzles.pencil import (
    BLACK_CELL,
    NOTHING,
    WALL,
    Answer,
    Choice,
    Choices,
    Genre,
    InCells,
    NumberOnBlack,
    Pencil,
    checking,
)
from puzzles.pencil.figures import PENCIL, Level, Polygon
from puzzles.pencil.geometry import STEPS, Cell, cell_name
from puzzles.pencil.pzpr import ClueGrid, EntryGrid, Link, Tokens, small_numbers
from puzzles.pencil.rule import Filled, Place, Rule

# A triangle goes by the corner of its cell that it fills, and covers the two sides that meet there.
_CORNERS = {"nw": "top left", "ne": "top right", "se": "bottom right", "sw": "bottom left"}
_NAMES = ["", *_CORNERS]
TRIANGLE = NonEmpty("triangle", "triangles")
_COVERING = {
    side: State(side, side, tuple(n for n, name in enumerate(_NAMES) if side in name)) for side in STEPS
}
# Clockwise round a point: the step to each cell, and its two sides that end there.
_ROUND = [((-1, -1), "se"), ((-1, 0), "ws"), ((0, 0), "nw"), ((0, -1), "en")]


class WhiteRectangles(Rule):
    """An area is a rectangle just when each of its angles is right or straight."""

    sentence = "Every area that stays white is a rectangle or a square, upright or tilted by 45 degrees."

    def places(self, puzzle: Pencil) -> Iterator[Place]:
        for row, column in product(range(puzzle.rows + 1), range(puzzle.columns + 1)):
            cells = tuple(cell for cell in product((row - 1, row), (column - 1, column)) if cell in puzzle)
            yield Place(f"corner {cell_name((row, column))}", cells, at=(row, column))

    def check(self, filled: Filled, point: Place) -> str | None:
        eighths = ""
        for (down, across), sides in _ROUND:
            cell = point.at[0] + down, point.at[1] + across
            is_black = cell not in point.cells or cell in filled.puzzle.clues
            covered = sides if is_black else _NAMES[filled.values[cell]]
            eighths += "".join("#" if side in covered else "." for side in sides)
        before, black, after = eighths.partition("#")
        if black and any(len(angle) not in (0, 2, 4) for angle in (after + before).split("#")):
            return f"a white area is no rectangle, at {point}"
        return None

    def encode(self, model: PencilModel, point: Place) -> None:
        white = model.shared(_white_sides)
        row, column = point.at
        ring = [white.get((row + r, column + c, side)) for (r, c), sides in _ROUND for side in sides]
        for start in range(8):
            before, first, second, third, fourth, fifth = (ring[(start + n) % 8] for n in range(6))
            # A white angle that begins here is not of one eighth of a turn, nor of three, nor of over four.
            _forbid(model, [first], [before, second])
            _forbid(model, [first, third], [before, fourth])
            _forbid(model, [first, third, fifth], [before])


def _white_sides(model: PencilModel) -> dict[tuple[int, int, str], Literal]:
    free = [cell for cell in model.puzzle.cells if cell not in model.puzzle.clues]
    white = {side: state.negations(model) for side, state in _COVERING.items()}
    return {(*cell, side): white[side][cell] for cell in free for side in white}


def _forbid(model: PencilModel, white: Sequence[Literal | None], black: Sequence[Literal | None]) -> None:
    """None stands for a side that is always black."""
    ways_out = [~side for side in white if side is not None]
    if len(ways_out) == len(white):
        model.clause([*ways_out, *(side for side in black if side is not None)])


def _triangle(name: str, word: str) -> Choice:
    y, x = (STEPS[name[0]][0] / 2, STEPS[name[1]][1] / 2)
    figure = Polygon([(y, x), (-y, x), (y, -x)], PENCIL, Level.GROUND)
    return Choice([name], f"Fill the {_CORNERS[name]} half of {{}}", word, [figure])


def _tilted_rectangles(chooser: Chooser) -> Answer:
    values: dict[Cell, int] = {}
    for row, column in chooser.shuffled(chooser.grid.cells):
        left, right = chooser.rng.choices([1, 1, 2, 2, 3], k=2)
        tilted: dict[Cell, int] = {}
        for n in range(left + right):
            first, west = (column - 1 - n, 1) if n < left else (column - 2 * left + n, 4)
            last, east = (column + n, 2) if n < right else (column + 2 * right - 1 - n, 3)
            tilted |= {(row + n, c): 0 for c in range(first, last)}
            tilted |= {(row + n, first): west, (row + n, last): east}
        if all(cell in chooser.blank and cell not in values for cell in tilted):
            values |= tilted
    return Answer.of(chooser.blank, dict.fromkeys(chooser.grid.cells, 0) | values)


def _walls_for(chooser: Chooser, answer: Answer) -> Pencil:
    """Every cell outside the tilted rectangles is black, and then those that can be spared are white."""
    walls = set()
    is_inside = False
    for cell, value in answer.values.items():
        if value:
            is_inside = "w" in _NAMES[value]
        elif not is_inside:
            walls.add(cell)
    for cell in chooser.shuffled(walls):
        fewer = chooser.with_clues(dict.fromkeys(walls - {cell}, WALL))
        if chooser.rng.random() < 0.8 and not checking.fault(fewer, answer):
            walls.remove(cell)
    return chooser.with_clues(dict.fromkeys(walls, WALL))


GENRE = Genre(
    "shakashaka",
    layers=[InCells(NumberOnBlack(0, 4), BLACK_CELL.also_spelt({"5": WALL}))],
    answer=Choices(
        "Fill half of some white cells with a triangle, which runs from corner to corner.",
        NOTHING,
        *map(_triangle, _CORNERS, "◤◥◢◣"),
        on_clues=False,
    ),
    rules=[ClueEquals(Count(TRIANGLE, BESIDE)), WhiteRectangles()],
    link=Link(
        "shakashaka",
        [Tokens(small_numbers(WALL))],
        [ClueGrid({"5": WALL}), EntryGrid({"+": 0, "-": 0, "5": 1, "4": 2, "3": 3, "2": 4})],
    ),
    recipe=Recipe(8, answer=_tilted_rectangles, fit=_walls_for),
    collection="Shakashaka",
)
