from collections.abc import Iterator
from itertools import product

from constraints import Literal
from encoders.pencil import BESIDE, ClueEquals, Count, NonEmpty, PencilModel, Recipe, State
from encoders.pencil.layouts.moves import MoveWall
from encoders.pencil.layouts.tilted import tilted_rectangles, walls_round_tilted
from puzzles.pencil import BLACK_CELL, NOTHING, WALL, Choice, Choices, Genre, InCells, NumberOnBlack, Pencil
from puzzles.pencil.figures import PENCIL, Level, Polygon
from puzzles.pencil.geometry import STEPS, cell_name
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
        # None stands for a side that is always black.
        ring = [white.get((row + r, column + c, side)) for (r, c), sides in _ROUND for side in sides]
        for start in range(8):
            before, *angle = (ring * 2)[start : start + 6]
            # A white angle that begins here is not of one eighth of a turn, nor of three, nor of over four.
            ways_out = [] if before is None else [before]
            for last, following in zip(angle[::2], [*angle[1::2], None], strict=True):
                if last is None:
                    break
                ways_out.append(~last)
                model.clause(ways_out if following is None else [*ways_out, following])


def _white_sides(model: PencilModel) -> dict[tuple[int, int, str], Literal]:
    free = [cell for cell in model.puzzle.cells if cell not in model.puzzle.clues]
    white = {side: state.negations(model) for side, state in _COVERING.items()}
    return {(*cell, side): white[side][cell] for cell in free for side in white}


def _triangle(name: str, word: str) -> Choice:
    y, x = (STEPS[name[0]][0] / 2, STEPS[name[1]][1] / 2)
    figure = Polygon([(y, x), (-y, x), (y, -x)], PENCIL, Level.GROUND)
    return Choice([name], f"Fill the {_CORNERS[name]} half of {{}}", word, [figure])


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
    recipe=Recipe(8, answer=tilted_rectangles, fit=walls_round_tilted, moves=[MoveWall(0.2)]),
    collection="Shakashaka",
)
