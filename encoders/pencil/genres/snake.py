from collections.abc import Iterable
from itertools import combinations

from constraints import Literal
from encoders.pencil import IN_LINE, SHADED, ClueEquals, Count, PencilModel, Recipe, single_cells, windows
from encoders.pencil.chooser import Chooser, marked
from puzzles.pencil import Answer, Genre, InCells, Number, Outside, Pencil, Shading, Stone
from puzzles.pencil.geometry import Cell, beside, cell_name
from puzzles.pencil.pzpr import STONES, Link, Margins, TableGrid, Tokens
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule


def _neighbours(filled: Filled, cell: Cell) -> int:
    return len(SHADED.among(filled, beside(cell)))


def _links(model: PencilModel, cell: Cell) -> list[Literal]:
    return [model.cells[other] for other in model.grid.neighbours(cell)]


def _ends(model: PencilModel) -> dict[Cell, Literal]:
    """For each cell, whether it is shaded and has fewer than two shaded neighbours."""
    ends = {}
    for cell, shaded in model.cells.items():
        apart = [~model.all_of(pair) for pair in combinations(_links(model, cell), 2)]
        ends[cell] = model.all_of([shaded, *apart])
    return ends


class OneSnake(Rule):
    sentence = (
        "The shaded cells form one snake: a path, not a loop, in which each cell shares a side with the next."
    )

    def check(self, filled: Filled, place: Place) -> str | None:
        snakes = SHADED.groups(filled)
        if len(snakes) != 1:
            return f"the snake is cut apart, at {cell_name(snakes[1][0])}" if snakes else "there is no snake"
        return None if any(_neighbours(filled, cell) < 2 for cell in snakes[0]) else "the snake has no ends"

    def encode(self, model: PencilModel, place: Place) -> None:
        model.connected(model.cells, model.grid.edges)
        model.between(1, 2, model.shared(_ends).values())


class NoBranch(Rule):
    sentence = "No shaded cell shares a side with more than two others."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return single_cells(puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        is_fork = filled.values[place.at] and _neighbours(filled, place.at) > 2
        return f"the snake branches, at {place}" if is_fork else None

    def encode(self, model: PencilModel, place: Place) -> None:
        for three in combinations(_links(model, place.at), 3):
            model.clause([~model.cells[place.at], *(~each for each in three)])


class NoCornerTouch(Rule):
    sentence = "The snake does not touch itself, not even at a corner, except round a bend."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return windows(puzzle, 2, 2)

    def check(self, filled: Filled, block: Place) -> str | None:
        shades = [filled.values[cell] for cell in block.cells]
        is_touching = shades in ([1, 0, 0, 1], [0, 1, 1, 0], [1, 1, 1, 1])
        return f"the snake touches itself, in {block}" if is_touching else None

    def encode(self, model: PencilModel, block: Place) -> None:
        a, b, c, d = (model.cells[cell] for cell in block.cells)
        for clause in ([~a, b, c, ~d], [a, ~b, ~c, d], [~a, ~b, ~c, ~d]):
            model.clause(clause)


class Circles(ClueRule):
    sentence = "A black circle is an end of the snake. A white one is on it, and is no end."

    def check(self, filled: Filled, clue: Place) -> str | None:
        if not filled.values[clue.at]:
            return f"{clue} is not on the snake"
        wanted, part = (1, "an end") if clue.token == "b" else (2, "a middle part")
        return None if _neighbours(filled, clue.at) == wanted else f"{clue} is not {part} of the snake"

    def encode(self, model: PencilModel, clue: Place) -> None:
        model.clause([model.cells[clue.at]])
        model.exactly(1 if clue.token == "b" else 2, _links(model, clue.at))


class Circle(Stone):
    spellings = {"x": "b"}  # noqa: RUF012


def _circles_on_ends(chooser: Chooser, answer: Answer) -> Pencil:
    snake = marked(answer)
    return chooser.with_clues({cell: "b" for cell in snake if len(snake.intersection(beside(cell))) == 1})


# On a board, 1 and 2 are the circles, to which a shaded cell adds 4 and a dot 8.
_MEANINGS = {
    str(circle + mark): (token, value)
    for circle, token in enumerate(["", "w", "b"])
    for mark, value in ((0, None), (4, 1), (8, 0))
}

GENRE = Genre(
    "snake",
    layers=[Outside(Number(0)), InCells(Circle())],
    answer=Shading(),
    rules=[NoBranch(), NoCornerTouch(), OneSnake(), Circles(), ClueEquals(Count(SHADED, IN_LINE), "margins")],
    link=Link("snake", [Tokens(STONES), Margins()], [TableGrid(_MEANINGS)]),
    recipe=Recipe(8, fit=_circles_on_ends),
    collection="Snake",
)
