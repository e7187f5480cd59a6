from collections.abc import Iterable, Iterator
from itertools import permutations

from encoders.pencil import ACROSS_WALLS, ROOMS, Apart, AsPrinted, ClueEquals, Measure, PencilModel, Recipe
from encoders.pencil.layouts.dominoes import plates_for_poles, random_poles
from encoders.pencil.states import State
from puzzles.pencil import (
    Choice,
    Genre,
    InCells,
    Number,
    Outside,
    PartlyPrinted,
    Pencil,
    Rooms,
    Sign,
    Switch,
    Walls,
)
from puzzles.pencil.figures import FAINT, INK, PENCIL, SHADE, Figure, Stroke, Text, ground
from puzzles.pencil.geometry import SIDES, Point, Turn, beside
from puzzles.pencil.layers.outside import Margin
from puzzles.pencil.pzpr import (
    Borders,
    Holes,
    Link,
    Margins,
    Meaning,
    Packed,
    RoomGrid,
    TableGridWithHoles,
    Tokens,
)
from puzzles.pencil.rows import Row
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks
from puzzles.pencil.values import Content

PLUS = State("+ pole", "+ poles", (1,))
MINUS = State("- pole", "- poles", (2,))
_ACROSS = {"top": "left", "left": "top", "bottom": "right", "right": "bottom"}


def _pole(token: str, colour: str, reach: float = 0.24) -> list[Figure]:
    bars: list[list[Point]] = [[(0, -reach), (0, reach)], [(-reach, 0), (reach, 0)]]
    return [Stroke(bar, colour) for bar in bars[: 2 if token == "+" else 1]]


class PoleCounts(Outside):
    """The top and the left count + poles, however the grid is turned."""

    def places(self, puzzle: Pencil) -> list[Margin]:
        columns = [(side, index) for index in range(puzzle.columns) for side in ("bottom", "top")]
        return columns + [(side, index) for index in range(puzzle.rows) for side in ("right", "left")]

    def image(self, at: Margin, turn: Turn) -> Margin:
        return _ACROSS[at[0]] if turn.transposes else at[0], super().image(at, turn)[1]

    def figures(self, puzzle: Pencil) -> Iterator[Figure]:
        yield from super().figures(puzzle)
        yield Text("+", centre=(-0.4, -0.4))
        yield Text("\N{MINUS SIGN}", centre=(puzzle.rows + 0.4, puzzle.columns + 0.4))


class GivenPoles(InCells):
    """Here - is a pole, so only . is an empty cell."""

    def token(self, puzzle: Pencil, written: str, line: int) -> str:
        return written if written == "-" else super().token(puzzle, written, line)

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        return super().read_tokens(puzzle, rows) if len(rows) == 2 * puzzle.rows else {}


class Poles(Measure):
    words = "how many poles of its kind its row or column has"

    def value(self, filled: Filled, clue: Place) -> int:
        wanted = 1 if clue.at[0] in ("top", "left") else 2
        return [filled.values[cell] for cell in clue.cells].count(wanted)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        poles = (MINUS if clue.at[0] in ("bottom", "right") else PLUS).literals(model)
        model.exactly(number, [poles[cell] for cell in clue.cells])


class OneMagnet(Rule):
    sentence = (
        "Each outlined region is blank, or holds one magnet: a + and a − side by side. "
        "A region of just one cell may hold one pole."
    )

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return [room for room in ROOMS.of(puzzle) if len(room.cells) > 1]

    def check(self, filled: Filled, room: Place) -> str | None:
        poles = [cell for cell in room.cells if filled.values[cell]]
        is_magnet = sorted(filled.values[cell] for cell in poles) == [1, 2] and poles[0] in beside(poles[1])
        return None if is_magnet or not poles else f"{room} is neither blank nor one magnet"

    def demand(self, room: Place, step: StepMarks) -> str:
        return f"{room} is no magnet" if step.is_clash else f"{room} must be blank, or hold one whole magnet"

    def encode(self, model: PencilModel, room: Place) -> None:
        plus = PLUS.literals(model)
        minus = MINUS.literals(model)
        members = set(room.cells)
        for pole, opposite in ((plus, minus), (minus, plus)):
            if len(members) > 2:
                model.at_most(1, [pole[cell] for cell in room.cells])
            for cell in room.cells:
                model.clause([~pole[cell], *(opposite[other] for other in beside(cell) if other in members)])


class OppositesApart(Rule):
    sentence = "Equal poles may share a side, but a + and a − never do across a bold line."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ACROSS_WALLS.of(puzzle)

    def check(self, filled: Filled, pair: Place) -> str | None:
        are_opposite = {filled.values[cell] for cell in pair.cells} == {1, 2}
        return f"opposite poles meet across a bold line, in {pair}" if are_opposite else None

    def encode(self, model: PencilModel, pair: Place) -> None:
        for one, other in permutations(pair.cells):
            model.implies(PLUS.literals(model)[one], MINUS.negations(model)[other])


_EQUALS_APART = [Apart(pole).saying("Equal poles never share a side.") for pole in (PLUS, MINUS)]
_SIGNS = [Sign(pole, f"a {pole} pole", *_pole(pole, INK), droppable=True) for pole in "+-"]
_ON_BOARD: dict[str, Meaning] = {
    "q1": ("+", 1),
    "q2": ("-", 2),
    "#": ("#", None),
    "s2": ("", 0),
    "a1": ("", 1),
    "a2": ("", 2),
}

GENRE = Genre(
    "magnets",
    layers=[
        PoleCounts(Number(0), sides=SIDES),
        GivenPoles(*_SIGNS, Sign("x", "a blank cell; only . is an empty one", ground(FAINT), droppable=True)),
        Rooms(holes=True),
        Walls(),
    ],
    answer=PartlyPrinted(
        "Put + and − poles in some cells, and leave the others blank.",
        Choice("x.", "Leave {} blank", "", [ground(SHADE)]),
        *(Choice(pole, f"Put a {pole} pole at {{}}", pole, _pole(pole, PENCIL)) for pole in "+-"),
    ),
    rules=[
        AsPrinted().saying("A printed pole is part of the answer, and a grey cell is blank."),
        OneMagnet(),
        *_EQUALS_APART,
        ClueEquals(Poles(), "margins").saying(
            "A number above or on the left counts the + poles in its column or row. "
            "One below or on the right counts the − poles."
        ),
    ],
    keys=[Switch("anti", OppositesApart(), instead_of=_EQUALS_APART)],
    link=Link(
        "magnets",
        [Margins(), Borders(), Tokens(Packed(["", "+", "-"], 3)), Holes()],
        [RoomGrid(0), TableGridWithHoles(_ON_BOARD, notes=["s1"])],
        flags={"a": ("anti", "yes")},
    ),
    recipe=Recipe(6, answer=random_poles, fit=plates_for_poles, moves=[], thin="clues"),
    collection="Magnetic",
)
