from collections import defaultdict
from itertools import product

from encoders.pencil import ClueEquals, Measure, PencilModel, State
from puzzles.pencil import NOTHING, Choice, Choices, Genre, Number, OnCorners, Pencil
from puzzles.pencil.figures import PENCIL, Level, Stroke
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.pzpr import ClueGrid, EntryGrid, Link, Tokens, small_numbers
from puzzles.pencil.rule import Filled, Place, Rule

FALLING = State("falling diagonal", "falling diagonals", (1,))


class Diagonals(Choices):
    def values(self, puzzle: Pencil, cell: Cell) -> range:
        return range(1, 3)

    def misfit(self, value: int, allowed: range) -> str:
        return "a cell has no diagonal"


class DiagonalsMeeting(Measure):
    words = "how many diagonals end at its point"

    def value(self, filled: Filled, clue: Place) -> int:
        return sum(clue.at in _ends(filled, cell) for cell in clue.cells)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        falls = FALLING.literals(model)
        row, column = clue.at
        model.exactly(number, [falls[r, c] if r - row == c - column else ~falls[r, c] for r, c in clue.cells])


class NoLoop(Rule):
    sentence = "The diagonals never close into a loop."

    def check(self, filled: Filled, place: Place) -> str | None:
        trees: dict[Cell, list[Cell]] = {}
        for cell in filled.puzzle.cells:
            smaller, larger = sorted((trees.setdefault(end, [end]) for end in _ends(filled, cell)), key=len)
            if smaller is larger:
                return f"the diagonals close into a loop, at {cell_name(cell)}"
            larger += smaller
            trees |= dict.fromkeys(smaller, larger)
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        """A loop would cut some point off from the rim, so every point is joined to that."""
        falling, rim = FALLING.literals(model), (0, 0)
        inner = list(product(range(1, model.grid.height), range(1, model.grid.width)))
        points = dict.fromkeys([rim, *inner], model.true)
        ways = defaultdict(list)
        for (r, c), falls in falling.items():
            for ends, is_drawn in ((((r, c), (r + 1, c + 1)), falls), (((r, c + 1), (r + 1, c)), ~falls)):
                a, b = sorted(end if end in points else rim for end in ends)
                ways[a, b].append(is_drawn)
        model.connected(points, {ends: model.any_of(drawn) for ends, drawn in ways.items()})
        # Most loops that a solver would try go round just one point.
        for block in model.grid.windows(2, 2):
            top_left, top_right, bottom_left, bottom_right = (falling[cell] for cell in block)
            model.clause([top_left, ~top_right, ~bottom_left, bottom_right])


def _ends(filled: Filled, cell: Cell) -> list[Cell]:
    row, column = cell
    if FALLING.holds(filled, cell):
        return [(row, column), (row + 1, column + 1)]
    return [(row, column + 1), (row + 1, column)]


def _diagonal(token: str, way: str, across: float) -> Choice:
    line = Stroke([(-0.5, -across), (0.5, across)], PENCIL, level=Level.LINES)
    return Choice([token], f"Draw a {way} diagonal, {token}, at {{}}", token, [line])


GENRE = Genre(
    "slant",
    layers=[OnCorners(Number(0, 4, unknown=True))],
    answer=Diagonals(
        "Draw one diagonal in every cell.",
        NOTHING,
        _diagonal("\\", "falling", 0.5),
        _diagonal("/", "rising", -0.5),
    ),
    rules=[ClueEquals(DiagonalsMeeting(), "corners"), NoLoop()],
    link=Link(
        "gokigen",
        [Tokens(small_numbers(), "corners")],
        [ClueGrid(key="corners"), EntryGrid({"1": 1, "2": 2})],
        idle_flags="c",
    ),
    collection="GokigenNaname",
)
