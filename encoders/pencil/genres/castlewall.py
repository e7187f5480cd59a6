from collections.abc import Iterable
from itertools import pairwise

from encoders.pencil import ClueEquals, CluesAre, Measure, OneLoop, PencilModel, Recipe
from encoders.pencil.layouts.loops import RandomLoop
from encoders.pencil.states import INSIDE_LOOP, OUTSIDE_LOOP
from puzzles.pencil import COUNT, WALL, Arrow, Genre, InCells, Lines, Pencil
from puzzles.pencil.figures import FAINT, INK, PAPER, Figure, Level, Stroke, Text, ground
from puzzles.pencil.geometry import STEPS, Cell, Turn, look
from puzzles.pencil.pzpr import ARROW_CLUES, ARROWS, Board, ClueGrid, LineGrids, Link, Tokens, sparse
from puzzles.pencil.rule import Filled, Place

_GREY, _WHITE, _BLACK = "", "o", "x"


class Tower(Arrow):
    """An arrow, a colour or both. A grey one with no arrow is #."""

    pattern = rf"({COUNT}|\?)[nsew][ox]?|[ox#]"
    help = "a number, a way, and o for white, x for black or nothing for grey, as in 2nx; or just o, x or #"

    def blank(self, token: str) -> str:
        return WALL

    def templates(self) -> list[str]:
        return [each + colour for each in super().templates() for colour in (_WHITE, _BLACK)]

    def turned(self, token: str, turn: Turn) -> str:
        return "".join(turn.way(letter) if letter in STEPS else letter for letter in token)

    def figures(self, token: str) -> Iterable[Figure]:
        fill, ink = {_WHITE: (PAPER, INK), _BLACK: (INK, PAPER)}.get(token[-1], (FAINT, INK))
        box = ground(fill)
        yield from (box, Stroke([*box.points, box.points[0]], level=Level.BORDERS))
        if pointer := token.rstrip("ox#"):
            for figure in super().figures(pointer):
                yield (
                    figure._replace(colour=ink)
                    if isinstance(figure, Stroke | Text)
                    else figure._replace(fill=ink)
                )


def _pointed_at(puzzle: Pencil, clue: Place) -> list[Cell]:
    return list(look(puzzle, clue.at, clue.token.rstrip("ox")[-1]))


class StepsAhead(Measure):
    words = (
        "how many steps, from one cell to the next, the loop takes along that row or column, between the "
        "number and the edge that its arrow points to"
    )

    def value(self, filled: Filled, clue: Place) -> int | None:
        if clue.at in filled.links:
            return None
        return sum(b in filled.links.get(a, ()) for a, b in pairwise(_pointed_at(filled.puzzle, clue)))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        model.exactly(number, [model.line(a, b) for a, b in pairwise(_pointed_at(model.puzzle, clue))])

    def worth(self, puzzle: Pencil, clue: Place) -> float:
        return len(_pointed_at(puzzle, clue))


def _coloured(token: str, colour: str) -> str:
    return colour if token == WALL and colour else token + colour


# A colour's number on puzz.link is its place here. On a board, 4 more means that the clue is ticked off.
_COLOURS = list(enumerate([_GREY, _WHITE, _BLACK]))
_WORDS = {
    f"{code}{ARROWS.encode([token])}": _coloured(token, colour)
    for code, colour in _COLOURS
    for token in ARROW_CLUES.values()
}
_CLUES = {
    f"{word},{code + ticked}": _coloured(token, colour)
    for ticked in (0, 4)
    for code, colour in _COLOURS
    for word, token in ARROW_CLUES.items()
}


class TowerGrid(ClueGrid):
    """An empty cell may be written as one whose number is -1."""

    def read(self, board: Board) -> None:
        words = board.grid(board.puzzle.rows, board.puzzle.columns)
        clues = {cell: self.spelling.get(word, word) for cell, word in words.items() if ",-1," not in word}
        board.puzzle = board.puzzle.having(clues=clues)


GENRE = Genre(
    "castlewall",
    title="Castle Wall",
    layers=[InCells(Tower())],
    answer=Lines(on_clues=False),
    rules=[
        OneLoop(),
        CluesAre(INSIDE_LOOP)
        .marked(_WHITE)
        .saying("The loop enters no outlined cell, and encloses the white ones."),
        CluesAre(OUTSIDE_LOOP)
        .marked(_BLACK)
        .saying("Black cells are outside the loop. Grey ones may be on either side."),
        ClueEquals(StepsAhead()),
    ],
    link=Link("castle", [Tokens(sparse(_WORDS, "a"))], [TowerGrid(_CLUES), LineGrids()]),
    recipe=Recipe(answer=RandomLoop(0.62, 0.45)),
    collection="CastleWall",
)
